from decimal import Decimal

import pytest

from saidonce.core.spec import FactSpec
from saidonce.core.values.non_answers import identifies_nobody, is_non_answer, is_withheld_number

PLACEHOLDERS = """
N/A | n/a. | #N/A | NA | unknown | UNKNOWN! | (unknown) | Not provided | not_provided | NotProvided | TBD
- | -- | ? | ??? | ... | — | xxx | I don't know | I don’t know. | Sorry, I'm not sure | not sure yet
no name given | Unknown Caller | Name not provided | The caller did not provide a name | I have no idea
[object Object] | NaN | nan | null | NULL | undefined | undefined undefined | [inaudible] | N/A - unknown
{{customer_name}} | {{ a.b }} {{ c }} | ${x} | %{x} | {name} | <customer name> | [NAME] | [Customer Name]
$session.params.x | $.Attributes.name | %(name)s | {!Contact.Name} | I'd rather not say | ["N/A"]
No lo sé | desconocido | sin datos | Ich weiß es nicht | k.A. | Unbekannter Anrufer | keine Angabe
Mr Unknown | first name unknown | I can't remember it off the top of my head
Je ne sais pas | non renseigné | inconnu | à confirmer
"""


def cases(table):
    return [case.strip() for line in table.strip().splitlines() for case in line.split(" | ")]


@pytest.mark.parametrize("text", cases(PLACEHOLDERS))
def test_a_placeholder_answers_no_question(text):
    for name, kind in [("caller_name", "text"), ("reason", "text"), ("order", "id"), ("due", "date")]:
        assert is_non_answer(text, FactSpec(type=kind), name=name), name
    assert identifies_nobody(text)


@pytest.mark.parametrize(
    "name",
    cases("""
    Na | Nan | Nil | Null | Noone | Ms Unknown-Smith | Li Na | Le Na | Nat | Nada | An | My
    Christopher Guest | Mr Null | 李娜 | O'Nan | Ka | A. Noone | Nona | X Æ | Noidea Smith
    """),
)
def test_a_real_name_that_looks_like_a_placeholder_stays(name):
    assert not is_non_answer(name, FactSpec(), name="caller_name")


@pytest.mark.parametrize(
    "text",
    cases("""
    unknown charge on my card | None | nothing | No. | no known allergies | no refund given | pending
    private | not sure why I was charged twice | Hello {{name}} | $5 | $cashtag | [aspirin] | 👍 | +
    phone | declined
    {f47ac10b-58cc-4372-a567-0e02b2c3d479} | <ada@example.com> | not collected | XXL | ninguna | keine
    """),
)
def test_text_that_says_something_is_an_answer(text):
    assert not is_non_answer(text, FactSpec(), name="complaint")
    assert not is_non_answer([text, "N/A"], FactSpec(type="list"), name="complaints")


@pytest.mark.parametrize("text", ["None", "nothing", "no", "I don't have one", "ninguno", "keine", "aucun"])
def test_a_negative_is_no_name_goal_or_typed_value(text):
    for kind in ("id", "phone", "email", "date", "integer", "money", "last4"):
        assert is_non_answer(text, FactSpec(type=kind), name="v")
    for name in ("caller_name", "goal", "last_name"):
        assert is_non_answer(text, FactSpec(), name=name)


def test_the_fact_settles_what_is_an_answer():
    assert not is_non_answer("Unknown.", FactSpec(type="choice", choices=("A+", "unknown")))
    assert is_non_answer("unknown", FactSpec(type="choice", choices=("A+", "A-")))
    assert not is_non_answer("no", FactSpec(type="boolean"))
    assert not is_non_answer("none", FactSpec(), name="tier")
    assert not is_non_answer("NA", FactSpec(), name="country")
    assert not is_non_answer("SIN", FactSpec(type="id"), name="airport")
    assert not is_non_answer("Unknown error", FactSpec(), name="error")
    assert is_non_answer("I don't have my order number", FactSpec(type="id"), name="order")


@pytest.mark.parametrize("raw", [float("nan"), Decimal("NaN"), ["N/A", None, "?"], ("unknown",)])
def test_other_shapes_can_be_non_answers(raw):
    assert is_non_answer(raw, FactSpec(type="list"))


@pytest.mark.parametrize("raw", ["", [], 0, False, {"a": "N/A"}, object()], ids=type)
def test_an_empty_value_and_a_zero_are_not_placeholders(raw):
    assert not is_non_answer(raw, FactSpec())


@pytest.mark.parametrize(
    "customer_id",
    cases("""
    None | 0 | 0000 | -1 | guest | Anonymous | false | guest_user | nil | Null | default | +266696687
    00000000-0000-0000-0000-000000000000 | not_found | new customer
    unverified | no match | error | NO_MATCH | lookup_failed | ERR_NOT_FOUND | error 500 | Not Verified
    """),
)
def test_a_shared_id_identifies_nobody(customer_id):
    assert identifies_nobody(customer_id)
    assert is_non_answer(customer_id, FactSpec(type="id"), name="customer_id")


@pytest.mark.parametrize("customer_id", ["1", "007", "ann", "guest-4821", "cus_NA12", "8656696", "a", "C-0"])
def test_a_real_id_identifies_somebody(customer_id):
    assert not identifies_nobody(customer_id)


@pytest.mark.parametrize(
    "phone",
    cases("""
    +266696687 | 266696687 | +1 (737) 874-2833 | +7378742833 | +2562533 | +8656696 | +86282452253
    000-000-0000
    +10000000000 | sip:anonymous@anonymous.invalid | "Anonymous" <sip:anonymous@anonymous.invalid>;tag=12
    Restricted | Private Number | No Caller ID | tel:+266696687 | sip:%2B266696687@10.0.0.1 | número oculto
    """),
)
def test_a_carriers_stand_in_is_a_withheld_number(phone):
    assert is_withheld_number(phone)
    assert is_non_answer(phone, FactSpec(type="phone"), name="caller_phone")


@pytest.mark.parametrize(
    "phone", ["+14155550100", "+14152562533", '"Anonymous" <sip:+14155550100@a.example>']
)
def test_a_real_number_is_not_withheld(phone):
    assert not is_withheld_number(phone)
