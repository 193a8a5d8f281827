import re

import pytest

from saidonce import Contract, ContractError, InputError, Redactor, redact
from tests.redaction.scoring import rates


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("it's double four, uh, two one", "it's [number]"),
        ("The PIN for the card ending 4821 is 7731.", "The PIN for the card ending 4821 is [PIN]."),
        ("PIN for my account is 4821", "PIN for my account is [PIN]"),
        ("pin 4821, 3 tries left", "pin [PIN], 3 tries left"),
        ("7711 is my pin", "[PIN] is my pin"),
        ("Parcel PX-2207. Their passcode is 550912.", "Parcel PX-2207. Their passcode is [code]."),
        ("Maiden name: Kerr. She flies with Delta.", "Maiden name: [security answer]. She flies with Delta."),
        (
            "To Bonanza, is that right? Her password is tulip7.",
            "To Bonanza, is that right? Her password is [password].",
        ),
        ("My PIN is seven three nine one. There are 5 flights.", "My PIN is [PIN]. There are 5 flights."),
        ("Card ending 4821 and 7391 is the PIN", "Card ending 4821 and [PIN] is the PIN"),
        ("New PINs for cards ending 4821 and 7391", "New PINs for cards ending 4821 and 7391"),
        ("Flight BA2490, the PIN is locked", "Flight BA2490, the PIN is locked"),
        ("Order 88213 is late. PIN 7391", "Order 88213 is late. PIN [PIN]"),
        ("Got error 5003. 7391 is the PIN", "Got error 5003. [PIN] is the PIN"),
        ("The PIN was wrong. Booked for 1430", "The PIN was wrong. Booked for 1430"),
        ("The PIN was wrong, policy H77341", "The PIN was wrong, policy H77341"),
        ("I tried 4421 and then 4412 but the PIN failed", "I tried [PIN] but the PIN failed"),
        ("my pin is forty two hundred", "my pin is [PIN]"),
        ("PIN: ٤٢٤٢", "PIN: [PIN]"),
        ("THE CODE IS SIX DOUBLE EIGHT TO SIX SEVEN", "THE CODE IS [code]"),
        ("the code is K7Q-2XM, I think", "the code is [code], I think"),
        ("the code is B four seven X nine two", "the code is [code]"),
        ("4111 1111 1111 1111 exp 12/27 cvv 123", "[card number] exp 12/27 cvv [security code]"),
        ("it's 4111 1111 1111 1112", "it's [card number]"),
        ("order 4111111111111111", "order [card number]"),
        ("123-45-6789, phone 415-555-0132", "[national ID], phone 415-555-0132"),
        ("AB 12 34 56 C or 12345678Z", "[national ID] or [national ID]"),
        ("GB82 WEST 1234 5698 7654 32 is mine", "[IBAN] is mine"),
        ("I changed my password to Summer2024! yesterday", "I changed my password to [password] yesterday"),
        ("password: correct horse battery staple", "password: [password]"),
        ("my password is capital T, r, zero, u and it fails", "my password is [password] and it fails"),
        ("Okonkwo is my mother's maiden name", "[security answer] is my mother's maiden name"),
        ("401 with Bearer abc123def456ghi789.", "401 with Bearer [token]."),
        ("postgres://bob:s3cret@db/x", "postgres://bob:[token]@db/x"),
        ('{"pin":"7319","password":"abc def"}', '{"pin":"[PIN]","password":"[password]"}'),
        ('{"userPin": 4821, "newPassword": "sunshine"}', '{"userPin": [PIN], "newPassword": "[password]"}'),
        ("account holder 123-45-6789", "account holder [national ID]"),
        ("maiden name is alvarado", "maiden name is [security answer]"),
        ("maiden name is De la Cruz", "maiden name is [security answer]"),
        ("my password is mildred", "my password is [password]"),
        ("password is sun with a capital S and then 2024", "password is [password]"),
        ("password is hunter2 or maybe hunter3", "password is [password] or maybe [password]"),
        ("my pin is 4821 each time it fails", "my pin is [PIN] each time it fails"),
        ("my pin is 48, let me think, 21", "my pin is [PIN]"),
        ("card number is 4111 and then 1111 and then 1111 and then 1111", "card number is [card number]"),
        ("the verification code is G-482913", "the verification code is [code]"),
        ("the verification code is XKCDQP", "the verification code is [code]"),
        ("the code is alpha bravo seven four kilo", "the code is [code]"),
        ("4111111111111111 12/27 123", "[card number] 12/27 [security code]"),
        ("MY PASSWOORD WOULD BE PURPLE ELEPHANT", "MY PASSWOORD WOULD BE [password]"),
        ("cvv 2 8 5", "cvv [security code]"),
        ("CVV2 508", "CVV2 [security code]"),
        ("my pin is for oh nine", "my pin is [PIN]"),
        ("my pin is ate ate to won", "my pin is [PIN]"),
        ("The code starts 482 and ends 913.", "The code starts [code]."),
        ("Aadhaar number is 4821 9930 1177", "Aadhaar number is [national ID]"),
        ("OTP is oh one eight seven eight three, valid for 5 mins", "OTP is [code], valid for 5 mins"),
        ("I put 3522 into the cash machine", "I put [number] into the cash machine"),
        ("she says it's 4821", "she says it's [number]"),
        ("I log in with Sunflower88", "I log in with [password]"),
        ("password failed with 'silver canoe' twice", "password failed with '[password]' twice"),
        ("bad password 'tr0ub4dor' for user 'sam'", "bad password '[password]' for user 'sam'"),
        ("My first pet, good old Biscuit", "My first pet, good old [security answer]"),
        ("For security, my first dog was Pepper", "For security, my first dog was [security answer]"),
        ("mi PIN es cuarenta y dos cuarenta y dos", "mi PIN es [PIN]"),
        ("mi contraseña es girasol azul y no funciona", "mi contraseña es [password] y no funciona"),
    ],
)
def test_an_unknown_secret_goes_and_the_rest_stays(said, kept):
    assert redact(said) == kept
    assert redact(kept) == kept


@pytest.mark.parametrize(
    ("secret", "said"),
    [
        ("4402", "44-02"),
        ("4402", "double four oh two"),
        ("4402", "for for oh two"),
        ("4402", "４４０２"),
        ("4402", "四四〇二"),
        ("4402", "four thousand four hundred and two"),
        ("4402", "cuatro mil cuatrocientos dos"),
        ("4402", "4412"),
        ("4402", "44 of 02"),
        ("5217", "fifty to seventeen"),
        (4402, "84402"),
        ("four four oh two", "4402"),
        ("Blue Lantern", "BLUE-lantern"),
        ("Blue Lantern", "b l u e l a n t e r n"),
        ("marigold", "merry gold"),
        ("hunter2", "Hunter two"),
        ("!Año$", "!ano$"),
    ],
)
def test_a_known_secret_goes_in_any_rendering(secret, said):
    assert re.fullmatch(
        r"she gave \[(secret|number)\] then", redact(f"she gave {said} then", secrets=[secret])
    )


@pytest.mark.parametrize(
    "text",
    [
        "Charged $42.42 at 10:45 on 2026-08-29, card ending 4242.",
        "Call me on four one five five five five four two four two",
        "The code was sent to 415-555-4242",
        "Tracking 9400 1112 0255 5842 7613 04, error code 4013, zip 94107",
        "f47ac10b-58cc-4372-a567-0e02b2c3d479 and 1Z999AA10123456784",
        "between nine thirty and ten fifteen, born in nineteen eighty four",
        "I need a new PIN for card 4821",
        "The code expired after 300 seconds",
        "My password is too short, apparently",
        "Password was reset for user john99",
        "Prose about İstanbul ß 👩‍💻",
        "mi contraseña no funciona",
        "Mi contraseña fue robada anoche",
        "I need to reset my password to access my bills",
        "Password was reset successfully by agent Maria",
        "password_reset: success, has_password=false",
        "I entered my PIN and the machine gave me 300 instead of 400",
        "verify_pin failed: 500 Internal Server Error",
        "OTP expired after 300s",
        "pin_check latency_ms=1234",
        "Sent password reset link to maria.lopez84@example.com",
        "otp sent call_id=8f3a2b1c",
        "my confirmation code is X7K9PQ, use code SAVE20",
        "CPT code 99213",
        "Winter Coat 2024",
        "Patient MRN: 00482913, group number is 482913",
        "paid 4242 dollars",
        "forgot my password ",
        "My first dog was Pepper",
        "The six digit order number is 482913",
        "I'm in 2204, on the 0815 train, and my PIN is blocked",
        "PIN verified. The speed is 1024 down",
        "After the PIN it showed 17.25",
        "I forgot my password, Daniel",
        "A day pass would be great",
    ],
)
def test_what_the_desk_needs_stays(text):
    assert redact(text, secrets=["4242", "1045", "rose"]) == text


def test_the_kind_of_a_fact_decides_how_much_its_name_explains():
    contract = Contract("name: x\nfacts: {text: , id: {type: id}}")
    assert contract.build({"text": "482913", "id": "123-45-6789"}).redacted == ()
    assert contract.build({"text": "123-45-6789", "note": "482913"}).redacted == ("note", "text")


def test_an_attempts_action_is_a_cue_for_its_detail():
    handoff = Contract("name: x").build(
        {"attempts": "verify_pin|failed|30007|Entered 7319, gateway returned 503"}
    )
    assert (handoff.attempts[0].code, handoff.attempts[0].detail) == (
        "30007",
        "Entered [PIN], gateway returned 503",
    )


@pytest.mark.parametrize(
    "stored", ["1961-03-21", "21/03/1961", "March 21st, 1961", "1961-03-21T00:00:00", "3/21/61"]
)
@pytest.mark.parametrize(
    "said",
    [
        "21 March 1961",
        "21st of March, 1961",
        "Mar 21, 1961",
        "March the twenty first nineteen sixty one",
        "twenty-first of march sixty one",
        "veintiuno de marzo de mil novecientos sesenta y uno",
        "03/21/1961",
        "21.3.61",
        "21-MAR-61",
        "1961 March 21",
    ],
)
def test_a_secret_date_goes_in_any_order_and_wording(stored, said):
    assert redact(f"She was born {said} in Leeds", secrets=[stored]) == "She was born [secret] in Leeds"


@pytest.mark.parametrize("said", ["21 March", "21 March 2027", "22 March 1961", "21/04/1961", "March 1961"])
def test_another_date_stays(said):
    assert redact(f"It is dated {said}.", secrets=["1961-03-21"]) == f"It is dated {said}."


def test_one_secret_may_be_given_bare():
    assert redact("none 4821 7730", secrets=[None, b"4821", 7730]).startswith("none [secret]")
    assert redact("said tulip", secrets="tulip") == "said [secret]"


def test_a_contract_adds_cues_patterns_and_labels():
    contract = Contract("""
name: x
redaction:
  cues: {password: [open sesame]}
  patterns: {voucher: 'VC-\\d{4}'}
  keep: [berth]
""")
    handoff = contract.build({"note": "Open sesame is tulip. Used VC-1234. Berth four four two one."})
    assert handoff.facts["note"] == "Open sesame is [password]. Used [voucher]. Berth four four two one."


@pytest.mark.parametrize(
    ("section", "said"),
    [("patterns: {a: '('}", "regular expression"), ("cues: {pni: [a]}", "'pin'"), ("kep: [a]", "'keep'")],
)
def test_a_mistake_in_those_is_found_at_load(section, said):
    with pytest.raises(ContractError, match=f":3: .*{said}"):
        Contract(f"name: x\nredaction:\n  {section}")


def test_languages_can_be_chosen():
    assert Redactor(languages=["en"]).redact("uno dos tres cuatro") == "uno dos tres cuatro"
    with pytest.raises(InputError, match="Choose from: en, de, es, fr"):
        Redactor(languages=["zz"])


def test_accuracy_does_not_fall():
    floors = {"written": 0.99, "recognised": 0.92, "kept": 0.95}
    assert {group: rate for group, rate in rates("tuning").items() if rate < floors[group]} == {}
