"""Secrets that are easy to explain away, and ordinary talk that is easy to take for one.

«Guillemets» mark what must go. Everything else must stay.
"""

import re

import pytest

from saidonce import Contract, Redactor, redact, redact_turns


def said(marked):
    return re.sub("[«»]", "", marked)


def masked(text):
    return re.sub(r"«.*?»|\[.*?\]", "*", text)


@pytest.mark.parametrize(
    "marked",
    [
        "exp 0927 «4111 1111 1111 1111» «123»",
        "order 8553 «4053 2232 7388 6180» 0927",
        "order «4012 5105 1051 0510 5100»",  # Both the first four groups and the last four are valid.
        "order 9553 «4053 2232 7388 6180»",
        "+1 415 555 0132 «4111 1111 1111 1111»",
        "pay two hundred «4111 1111 1111 1111»",
        "Caller confirmed mother's maiden name «Patel»",
        "mother's maiden name «O'Brien»",
        "security answer («Rex») accepted",
        "password («tulip») rejected",
        "my pin is my birthday «0412»",
        "my pin is the year I was born «1987»",
        "the pin for my debit card, not the credit card, is «5566»",
        "my password is «password»",
        "my password is «my dog has fleas»",
        "my password is «let me in»",
        "my password is «never give up»",
        "my password is either «tulip» or «daisy»",
        "she spelled the password as «m a r i g o l d»",
        "the cvv is «381» oh hang on thats the old card its «902»",
        "mon numéro de sécu est «1 84 03 75 116 001 42»",
        "mi número de pasaporte es «48291344»",
        "Your PIN? «12:30»",
        "my NI number is «JG 10 37 59 A» and my pin is «4821»",
    ],
)
def test_a_secret_goes_whatever_stands_beside_it(marked):
    once = redact(said(marked))
    assert masked(once) == masked(marked)
    assert redact(once) == once


@pytest.mark.parametrize(
    "text",
    [
        "9400 4111 1111 1111 1111 23",
        "tracking 9400 4111 1111 1111 1111",
        "Agent: account number? Caller: 85731890",
        "my password is giving me trouble",
        "my password is acting up",
        "my password is showing as invalid",
        "my password is getting rejected",
        "Caller failed security question twice, transferring",
        "the diagnosis code is J45.909",
        "the procedure code is D1110",
        "I asked for a code at 12:30",
        "otp sent pid 48213",
        "password, voiceprint",
        "Koramangala, PIN 560034",
        "deliver to PIN code 110001",
        "pin code 400050 Bandra West Mumbai",
        "To verify you, what's your favorite food?",
        "The house sold for 450000",
        "Student number 20194482",
        ", ".join(f"Term {number}" for number in range(40)),
    ],
)
def test_ordinary_talk_stays(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    "script",
    [
        "What's your PIN?|which card, the debit?|Yes.|«7319»",
        "What's your PIN?|for the card ending 4821?|Yes, that one.|«7319»",
        "What's your PIN?|which card?|Yes, the debit card.|«7319»",
        "First pet's name?|do you mean the dog?|Yes.|«Rex»",
        "Your PIN?|«3100»|No.|«3941»|Still no.|«3914»",
        "Your PIN?|«3100»|Hmm, not quite.|«3941»",
        "Your PIN?|«3100»|Sorry, you cut out.|«3941»",
        "Your password?|«tulip»|No.|«daisy»",
        "Your PIN?|«3100»|Thanks, that's correct.|It was about 2500",
        "Your PIN?|«3100»|How much shall I send?|2500",
        "Date of birth and PIN?|June 5 1990 «4821»",
        "Date of birth and PIN?|06272018 and «4821»",
        "Phone number and PIN?|415 555 0132 «4821»",
        "Phone number and PIN?|415 555 0132",
        "PIN and phone number?|«4821» 415 555 0132",
        "Your PIN?|$«39.41»",
        "Your PIN?|£«3941»",
        "Your PIN?|«3/9/41»",
        "Your PIN?|its my birthday, «0412»",
        "Your PIN?|I forgot it, I just want to pay $2500",
        "Read me the code we sent|$«482,913»",
        "What's your password?|«let me in»",
        "What's your password?|«hello»",
        "What's your password?|let me check",
        "What elementary school did you attend?|«Lincoln»",
        "What high school did you go to?|«Central»",
        "What was your first job?|«paperboy»",
        "Which school does your son attend?|Lincoln",
        "Mother's maiden name?|«De La Cruz»",
        "To verify you, what's your favorite food?|«pizza»",
        "I don't need your PIN, just the order number.|482913",
        "When did you last change your PIN?|2019",
        "What error do you see after entering the password?|Error 5003 server unavailable",
        "Is this your first pet?|Yes, we got him in March",
        "When you are ready, tell me your password|«tulip»",
        "¿Cuándo cambió su contraseña?|El martes pasado",
        "Wann haben Sie Ihr Passwort geändert?|Letzten Dienstag",
        "Was ist Ihr Passwort?|«Sonnenblume»",
    ],
)
def test_a_question_for_a_secret_holds_until_it_is_settled(script):
    marked = script.split("|")
    once = redact_turns((index % 2, said(turn)) for index, turn in enumerate(marked))
    assert list(map(masked, once)) == list(map(masked, marked))
    assert redact_turns((index % 2, turn) for index, turn in enumerate(once)) == once


@pytest.mark.parametrize(
    ("attempt", "detail"),
    [
        ("security_question|failed||answered Rex", "answered [security answer]"),
        ("verify_password|failed|401|caller said tulip", "caller said [password]"),
        ("verify_password|failed|401|caller tried resetting it", "caller tried resetting it"),
        ("lookup_branch|failed|404|caller said Leeds", "caller said Leeds"),
    ],
)
def test_an_attempts_action_is_a_cue_for_words_too(attempt, detail):
    assert Contract("name: x").build({"attempts": attempt}).attempts[0].detail == detail


def test_a_known_number_goes_though_a_word_splits_it():
    assert redact("Try 660 for 31.", secrets=["660431"]) == "Try [secret]."


def test_nothing_is_found_inside_a_placeholder():
    assert redact("pin two ٤٨٢١was ", secrets=["\0\0\0"]) == "pin two [PIN] "
    assert redact("my pin is [PIN]", secrets=["\0\0\0"]) == "my pin is [PIN]"


def test_a_text_that_never_settles_is_withheld_whole():
    redactor = Redactor(patterns={"x": r"(?<=\])a|^a"})
    assert redactor.redact("aaa") == "[x][x][x]"
    assert redactor.redact("a" * 100) == "[secret]"


def test_half_of_a_known_number_goes_beside_a_misheard_word_unless_it_is_an_amount():
    assert redact("try seventen eighty one", secrets=["7081"]) == "try seventen [secret]"
    assert redact("roughly eighty one dollars", secrets=["7081"]) == "roughly eighty one dollars"
