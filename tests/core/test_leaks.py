"""Secrets and callers' data stay behind, and masking gives nothing away."""

import dataclasses
import pickle
import tracemalloc

import pytest
from pydantic import SecretStr

from saidonce import Contract
from tests.conftest import every_output

CONTRACT = Contract("""
name: leaks
facts: {city: {from: address.city}, order: {type: id}}
secrets: [pin, dob, security_answer, auth, transcript, "*_token", "answers.*"]
ignore: [cache, debug]
""")


class Plain:
    def __init__(self, **attributes):
        vars(self).update(attributes)


class Slotted:
    __slots__ = ("_pin",)

    def __init__(self, pin):
        self._pin = pin


@pytest.mark.parametrize(
    ("value", "withheld"),
    [
        ({"sertraline": "50mg"}, ()),
        ({"sertraline": {"dose": "50mg", "pin": "7319"}}, ("medications.*.pin",)),
        ({"sertraline": SecretStr("50mg"), "count": 1}, ("medications.*",)),
        ([{"sertraline": "50mg"}], ()),
    ],
)
def test_only_the_top_undeclared_key_is_named(value, withheld):
    handoff = CONTRACT.build({"medications": value})
    assert (handoff.not_carried, handoff.withheld) == (("medications",), withheld)
    assert "sertraline" not in every_output(handoff)


def test_keys_that_a_glob_makes_secret_are_not_named():
    assert CONTRACT.build({"answers": {"hiv_status": "negative"}}).withheld == ("answers.*",)


def test_keys_are_named_inside_a_mapping_that_the_contract_reads():
    handoff = CONTRACT.build({"address": {"city": "Leeds", "zip": "LS1", "visits": {"clinic": 2}}})
    assert (handoff.facts, handoff.not_carried) == ({"city": "Leeds"}, ("address.zip", "address.visits"))


def test_a_mapping_of_nothing_but_secrets_and_ignored_keys_is_no_gap():
    assert CONTRACT.build({"session": {"pin": "7319", "debug": 1, "empty": None}}).not_carried == ()


@pytest.mark.parametrize(
    ("state", "said"),
    [
        ({"pin": 42}, "0042"),
        ({"pin": 421}, "oh four two one"),
        ({"pin": [7, 3, 1, 9]}, "7319"),
        ({"pin": ("73", "19")}, "7319"),
        ({"securityAnswer": "marmalade"}, "marmalade"),
        ({"Security Answer": "marmalade"}, "marmalade"),
        ({"accessToken": "marmalade"}, "marmalade"),
        ({"user": Plain(login=Plain(pin="7319"))}, "7319"),
        ({"users": [Slotted("7319")]}, "7319"),
        ({"auth": Plain(word="marmalade")}, "marmalade"),
        ({"cache": {"old": {"pin": "7319"}}}, "7319"),
        ({"dob": "04031980"}, "3 April 1980"),
        ({"dob": 4031980}, "March 4th, 1980"),
        ({"dob": {"day": 3, "month": 4, "year": 1980}}, "3 April 1980"),
        ({"dob": Plain(birth_day="3", birth_month="April", birth_year="1980")}, "1980-04-03"),
        ({"dob": "19800403"}, "04/03/1980"),
    ],
)
def test_a_secret_is_found_however_the_state_holds_it(state, said):
    handoff = CONTRACT.build(state | {"note": f"She offered {said} twice"})
    assert handoff.facts["note"] == "She offered [secret] twice"


def test_a_secret_of_an_earlier_hop_is_known_at_every_later_one():
    first = CONTRACT.build({"security_answer": "marmalade"})
    third = CONTRACT.build(
        {"note": "Offered marmalade twice"}, after=CONTRACT.build({}, after=first.without("note"))
    )
    assert third.facts["note"] == "Offered [secret] twice"
    assert (
        CONTRACT.amend(first, {"note": "Offered marmalade twice"}).facts["note"] == "Offered [secret] twice"
    )
    assert b"marmalade" not in pickle.dumps(first.memory)
    assert "marmalade" not in repr(dataclasses.asdict(first)) + every_output(first)


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        ("Jordan Rivera is upset", "Jordan Rivera is upset"),
        ("Ms Rivera is upset", "Ms Rivera is upset"),
        ("Hello Jordan Rivera. Her answer was Rivera", "Hello Jordan Rivera. Her answer was [secret]"),
        ("Jordan A. Rivera called", "Jordan A. Rivera called"),
        ("RIVERA, Jordan called", "RIVERA, Jordan called"),
        ("J. Rivera called", "J. Rivera called"),
        ("Thanks Jordan, Rivera is right", "Thanks Jordan, [secret] is right"),
        ("Asked Jordan. Rivera, she said", "Asked Jordan. [secret], she said"),
        ("The PIN of Jordan Rivera is 8264", "The PIN of Jordan Rivera is [PIN]"),
        ("Gave Rivera when challenged", "Gave [secret] when challenged"),
    ],
)
def test_a_secret_that_is_part_of_the_name_is_not_masked_in_the_name(note, shown):
    state = {"caller_name": "Jordan Rivera", "tier": "low", "security_answer": "Rivera", "note": note}
    handoff = CONTRACT.build(state)
    assert "Jordan Rivera" in handoff.opening
    assert handoff.facts["note"] == shown


def test_copies_of_declared_facts_in_a_secret_mapping_are_no_secrets():
    facts = {"caller_name": "Jordan Rivera", "customer_id": "c-1001", "order": "55210"}
    auth = {"user": "Jordan Rivera", "first_name": "Jordan", "sub": "c-1001", "order": 55210}
    auth |= {"status": "verified", "key": "marmalade"}
    handoff = CONTRACT.build(facts | {"auth": auth, "note": "Jordan was verified and said marmalade"})
    assert handoff.facts == facts | {"note": "Jordan was verified and said [secret]"}


def test_a_secret_in_a_secret_mapping_is_no_copy_of_an_id():
    assert CONTRACT.build({"auth": {"pin": "7319"}, "customer_id": "7319"}).facts == {}


TURNS = [("agent", "And your PIN?"), ("caller", "7319"), ("agent", "Anything else?"), ("caller", "refund")]


@pytest.mark.parametrize(
    "transcript",
    [
        TURNS,
        [text for _, text in TURNS],
        [{"role": role, "content": text} for role, text in TURNS],
        "\n".join(f"{role}: {text}" for role, text in TURNS),
        TURNS + [("caller", f"refund number {n}") for n in range(10_000)],
    ],
    ids=["pairs", "texts", "messages", "text", "long"],
)
def test_a_secret_transcript_masks_its_secrets_and_not_its_words(transcript):
    handoff = CONTRACT.build({"transcript": transcript, "note": "The caller wants a refund, said 7319"})
    assert handoff.facts["note"] == "The caller wants a refund, said [secret]"
    assert handoff.withheld == ("transcript",)


def test_a_long_key_is_not_copied_for_each_value_under_it():
    state = {"k" * 100_000: {f"{n}": {"a": 1} for n in range(5000)}, "order": "A-17"}
    tracemalloc.start()
    handoff = CONTRACT.build(state)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert handoff.facts == {"order": "A-17"}
    assert peak < 50_000_000


def test_a_large_ignored_branch_costs_no_fact():
    handoff = CONTRACT.build({"cache": dict.fromkeys(range(300_000), 1), "note": "Fine", "pin": "7319"})
    assert (handoff.facts, handoff.not_carried, handoff.withheld) == ({"note": "Fine"}, (), ("pin",))
