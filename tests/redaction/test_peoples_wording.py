"""What people really write: second tries, security questions, two answers in one, and other languages."""

import pytest

from saidonce import Contract, redact, redact_turns


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("My PIN is either 3100 or 3941", "My PIN is either [PIN] or [PIN]"),
        ("pin 3100, no sorry, it's 1934", "pin [PIN], no sorry, it's [PIN]"),
        ("The code is 482913. If that fails try 482931.", "The code is [code]. If that fails try [code]."),
        ("my password is I love you", "my password is [password]"),
        ("my password is tulip or maybe daisy", "my password is [password] or maybe [password]"),
        (
            "My password was telescope and the new one is comet",
            "My password was [password] and the new one is [password]",
        ),
        ("zip 94110 4012 8888 8888 1881", "zip 94110 [card number]"),
        ("order 5521 4012888888881881 thanks", "order 5521 [card number] thanks"),
        ("room 12, 3782 822463 10005 12 27", "room 12, [card number] 12 27"),
        ("5105 10:51 0510 5100", "[card number]"),
        ("my social security number ends in 3816", "my social security number ends in [national ID]"),
        ("the last four of my social are 3816", "the last four of my social are [national ID]"),
        ("pin4821", "pin[PIN]"),
        ("my PIN is 560001", "my PIN is [PIN]"),
        ("Meine Geheimzahl ist sieben drei eins neun", "Meine Geheimzahl ist [PIN]"),
        (
            "Die PIN lautet dreiundsiebzig neunzehn, Kundennummer 482913",
            "Die PIN lautet [PIN], Kundennummer 482913",
        ),
        ("Mein Passwort ist Sonnenblume", "Mein Passwort ist [password]"),
        ("Mon code secret, c'est soixante-treize quatre-vingt-dix-neuf", "Mon code secret, c'est [PIN]"),
        ("Mon mot de passe est tournesol", "Mon mot de passe est [password]"),
        ("Mi PIN es 3100 o 3941", "Mi PIN es [PIN] o [PIN]"),
    ],
)
def test_every_secret_in_a_sentence_goes(said, kept):
    assert redact(said) == kept


@pytest.mark.parametrize(
    "text",
    [
        "j o h n one nine eight four two at gmail dot com",
        "my email is maria dot lopez seven three one nine at example dot org",
        "the VIN is one H G C M eight two six three three A zero zero four three five two",
        "1HGCM82633A004352",
        "nineteen eighty four",
        "two thousand and nineteen",
        "S W one A one A A",
        "Houston Texas seven seven oh two four",
        "4821 Pin Oak Lane, Houston TX 77024",
        "12 MG Road, Bengaluru, PIN 560001",
        "PIN 560001, Karnataka",
        "it was charged on 06272018",
        "06272018",
        "booking PW4W6T and cus_Pw78lpMswrpeyl",
        "Mein Passwort ist abgelaufen, Bestellnummer vier acht zwei neun eins drei",
        "Mon mot de passe ne marche pas, commande 482913",
    ],
)
def test_what_the_desk_needs_stays(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    ("question", "answer", "kept"),
    [
        ("What was the name of your first pet?", "Biscuit", "[security answer]"),
        ("what was the name of your first pet", "um it was biscuit", "um it was [security answer]"),
        ("In what city were you born?", "New Orleans.", "[security answer]."),
        ("What street did you grow up on?", "Elm Street", "[security answer]"),
        ("What was the make of your first car?", "A Honda Civic", "A [security answer]"),
        ("Who was your favourite teacher?", "Mrs Okafor", "[security answer]"),
        ("What is your father's middle name?", "Will", "[security answer]"),
        ("Mother's maiden name", "Young", "[security answer]"),
        ("And your mother's maiden name?", "I can't remember, sorry.", "I can't remember, sorry."),
        ("What's your password?", "I love you", "[password]"),
        ("Account number and PIN?", "85731890 and 3941", "85731890 and [PIN]"),
        ("Your PIN and account number, please.", "3941 85731890", "[PIN] 85731890"),
        ("Can I have your customer number and PIN?", "104172 and 3941", "104172 and [PIN]"),
        ("Your account number?", "85731890", "85731890"),
        ("Your account number?", "Sure, it's 8573", "Sure, it's 8573"),
        ("and your postcode", "seven seven oh two four", "seven seven oh two four"),
        ("What's the PIN code for that address?", "560001", "560001"),
        ("Your PIN?", "12:30", "[PIN]"),
        ("Your PIN?", "It was 1930 or 2012, I think", "It was [PIN] or [PIN], I think"),
        ("Last four of your social?", "It ends in 3816", "It ends in [national ID]"),
        ("What are the last four digits of your card?", "3816", "3816"),
        ("The first and third digits of your PIN?", "four and nine", "[PIN] and [PIN]"),
        ("What is your pet's name?", "Biscuit", "Biscuit"),
        ("What is your favourite cuisine?", "Italian", "Italian"),
        ("For security, what is your pet's name?", "Biscuit", "[security answer]"),
        ("Shall I reset your password?", "Lovely", "Lovely"),
        ("Wie lautet Ihre Geheimzahl?", "sieben drei eins neun", "[PIN]"),
        ("Wie lautet Ihre Kundennummer?", "482913", "482913"),
        ("Wie hieß Ihr erstes Haustier?", "Waldi", "[security answer]"),
        ("Quel est le nom de jeune fille de votre mère ?", "C'est Moreau", "C'est [security answer]"),
        ("¿Cuál es su número de cuenta?", "85731890", "85731890"),
    ],
)
def test_the_question_decides_what_becomes_of_its_answer(question, answer, kept):
    assert redact_turns([("agent", question), ("caller", answer)]) == [question, kept]


def test_a_question_stays_open_while_the_caller_argues():
    turns = ["Your mother's maiden name?", "Why? I just want my balance", "It's the rule.", "fine, Kowalski"]
    assert redact_turns(zip("acac", turns, strict=True)) == [*turns[:3], "fine, [security answer]"]


def test_a_secret_that_was_asked_for_earlier_is_still_expected():
    turns = ["And your PIN?", "I forgot it.", "Your date of birth?", "1963. Oh wait, how about 1534?"]
    assert redact_turns(zip("acac", turns, strict=True))[-1] == "1963. Oh wait, how about [PIN]?"


@pytest.mark.parametrize(
    ("locale", "said"),
    [
        ("de", "sieben drei eins neun"),
        ("de", "siebentausenddreihundertneunzehn"),
        ("fr", "soixante-treize dix-neuf"),
        ("it", "sette tre uno nove"),
        ("pt_BR", "setenta e três dezenove"),
        ("pl", "siedem trzy jeden dziewięć"),
        ("ru", "семь три один девять"),
        ("hi", "सात तीन एक नौ"),
        ("ko", "칠 삼 일 구"),
    ],
)
def test_a_known_secret_is_found_in_the_digit_words_of_any_locale(locale, said):
    contract = Contract(f"name: x\nlocale: {locale}\nsecrets: [pin]")
    note = contract.build({"pin": "7319", "note": f"Ref: K, {said}, Kowalski"}).facts["note"]
    assert note == "Ref: K, [secret], Kowalski"
