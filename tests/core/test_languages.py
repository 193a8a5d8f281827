import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import saidonce
from saidonce import Contract
from saidonce.core.spec import BUILT_IN_FACTS
from saidonce.core.views.promise import promised
from saidonce.core.wording import Wording
from saidonce.language import packs
from tests.conftest import DISPUTE, dispute_state

PACKS = [language for language in packs.languages() if packs.load(language, "sentences")]
ENGLISH = packs.load("en", "sentences")
ENGLISH_WORDS = re.compile(
    r"\b(?:the|your?|and|is|to|for|not|ask|needs?|tier|high|medium|failed|yes)\b", re.I
)
DESK_VIEWS = ("screen", "summary", "reason", "whisper", "briefing")
# Its own words belong to no language, so that any English in a view is saidonce's.
NEUTRAL = """
name: x
facts: {aa: {type: money, currency: USD}, bb: {type: datetime}, cc: {type: boolean}, dd: {type: email},
  ee: {}}
secrets: [pin]
goals: {gg: {needs: [aa, bb, ee], tier: high}}
desks: {kk: {may: {high: [Zz]}}}
"""
FULL = {
    "caller_name": "Ana", "tier": "medium", "goal": "gg", "aa": "12.50", "bb": "2026-08-29T14:30:00",
    "cc": True, "dd": "a@b.example", "pin": "4821", "zz": 1,
    "attempts": [{"action": "sms", "outcome": False}],
}  # fmt: skip
STATES = [
    {},
    {"caller_name": "Ana"},
    {"tier": "low"},
    {"goal": "qq"},
    FULL,
    FULL | {"ee": "x", "tier": "high"},
]


def neutral(locale, more=""):
    return Contract(f"{NEUTRAL}locale: {locale}\n{more}")


def heard(handoff):
    closings = [
        handoff.closing(delivered=sent, alone=alone) for sent in (True, False) for alone in (True, False)
    ]
    return " ".join([handoff.promise, handoff.opening, handoff.callback_opening, *closings])


def shown(handoff):
    return "\n".join(getattr(handoff, view) for view in DESK_VIEWS)


def placeholders(sentence):
    return set(re.findall(r"\{\w+\}", sentence))


@pytest.mark.parametrize("language", PACKS)
def test_a_pack_has_every_key_and_only_valid_placeholders(language):
    pack = packs.load(language, "sentences")
    assert pack["sentences"].keys() == Wording.model_fields.keys()
    assert pack["grammar"].keys() == ENGLISH["grammar"].keys()
    assert {name: set(words) for name, words in pack["facts"].items()} == {
        name: {"label", "ask", "say"} for name in BUILT_IN_FACTS
    }
    for sentences in (pack["sentences"], *pack.get("regions", {}).values()):
        Wording.model_validate(sentences)
    for key, sentence in pack["sentences"].items():
        assert placeholders(sentence) >= placeholders(ENGLISH["sentences"][key]) - {"{desk}"}, key


@pytest.mark.parametrize(
    ("language", "risky"),
    [
        ("es", r"(?<!con )\{desk\}|\b(?:a|de) \{(?:facts|fact|goal)\}"),
        ("fr", r"(?<!avec )\{desk\}|\b(?:à|de|que|le|la) \{(?:facts|fact|goal)\}"),
        ("de", r"(?<!: )\{(?:desk|facts)\}|ß"),
    ],
)
def test_no_sentence_needs_a_contraction_or_a_case_of_the_contract_s_words(language, risky):
    sentences = packs.load(language, "sentences")["sentences"]
    # In the briefing, the desk is a label in quotation marks.
    assert [key for key, text in sentences.items() if re.search(risky, text)] == ["briefing_role"]


@pytest.mark.parametrize("locale", ["es", "es_MX", "de", "de_CH", "fr", "fr_CA"])
@pytest.mark.parametrize("state", STATES)
def test_a_locale_with_a_pack_has_no_english(locale, state):
    handoff = neutral(locale).build(state)
    assert not ENGLISH_WORDS.findall(f"{heard(handoff)} {shown(handoff)}")


@pytest.mark.parametrize("locale", ["it", "pt_BR", "ja", "ar", "ru", "ko"])
def test_a_locale_without_a_pack_is_wholly_english(locale):
    handoff = neutral(locale).build(FULL)
    assert heard(handoff) == heard(neutral("en").build(FULL))
    assert "12.50 US dollars" in handoff.whisper
    assert re.search(r"29 Aug 2026, (14:30|2:30 PM)", handoff.screen)
    assert shown(handoff).replace("\xa0", " ").isascii()


def test_a_currency_symbol_in_another_script_becomes_its_code():
    contract = Contract("name: x\nlocale: ar\nfacts: {fee: {type: money, currency: AED}}")
    assert "Fee: 12.50\xa0AED" in contract.build({"fee": 12.5}).screen


def test_an_amount_is_not_parted_from_its_magnitude():
    assert "$2 millones" in neutral("es_MX").build({"note": "Pide $2 millones"}).whisper


def test_spanish_says_e_before_an_i():
    joined = neutral("es").spec.grammar.joined
    assert [joined(["nota", last]) for last in ("importe", "hielo")] == ["nota e importe", "nota y hielo"]


@pytest.mark.parametrize(
    ("locale", "fact"),
    [("es", "motivo_de_la_llamada"), ("de", "anliegen"), ("fr", "motif"), ("de", "reason_for_call")],
)
def test_a_fact_is_known_as_the_reason_in_the_contract_s_language_or_in_english(locale, fact):
    assert Contract(f"name: x\nlocale: {locale}\nfacts: {{{fact}: }}").build({fact: "Abc"}).reason == "Abc."


@pytest.mark.parametrize(
    ("language", "locale"),
    [
        *[(name, "es") for name in ("es", "ES", "es-AR", "spa", "Spanish", "español", "Espanol", "Spanisch")],
        *[(name, "es_MX") for name in ("es-MX", "es_mx", "Mexican Spanish")],
        *[(name, "de") for name in ("de-CH", "Deutsch", "german", "alemán", "German (Austria)")],
        ("français", "fr"),
        ("fr-CA", "fr_CA"),
        *[(name, "en") for name in ("en-US", "inglés", "it", "Italian", "est", "no Spanish", "../es", "?")],
    ],
)
def test_a_language_is_known_by_its_tag_or_its_name(language, locale):
    assert DISPUTE.build({"language": language}).caller_locale == locale


@pytest.mark.parametrize("language", ["es", "de", "fr"])
@pytest.mark.parametrize("state", STATES)
def test_the_caller_hears_none_of_the_contract_s_words_and_the_desk_only_those(language, state):
    contract = Contract(
        NEUTRAL.replace("kk: {", "kk: {say: the team, ").replace(
            "ee: {}", "ee: , caller_name: {say: your name}"
        )
        + "wording: {closing: Hold the line for me., opening: Thank you for holding.}"
    )
    handoff = contract.build(state | {"language": language})
    assert not ENGLISH_WORDS.findall(heard(handoff))
    assert not re.search(r"\b(?:aa|bb|ee|gg)\b", heard(handoff), re.I)
    for view in ("summary", "reason", "whisper"):
        assert getattr(handoff, view) == getattr(contract.build(state), view)
    assert "Language: " in handoff.screen


def test_an_english_caller_to_a_german_desk_hears_english():
    handoff = neutral("de").build(FULL | {"language": "Englisch"})
    assert handoff.promise == (
        "I'll tell the specialist you're verified and pass on your name, the reason for your call, the steps "
        "we've tried and the details noted so far, so you won't need to go over that again. "
        "They may ask you for a few details. They'll need to do one more security check."
    )


def test_the_general_phrase_is_said_only_for_facts_that_crossed_and_promises_them_all():
    names = [f"f{n}" for n in range(8)]
    contract = Contract(f"name: x\nfacts: {{{', '.join(names)}}}\ndesks: {{d: {{needs: {names}}}}}")
    empty = contract.build({"language": "es"})
    assert empty.promise == "Voy a pasarle con un especialista. Es posible que le pidan algunos datos."
    assert promised(empty) == []
    most = contract.build(dict.fromkeys(names[:-1], "x") | {"language": "es"})
    assert "compartiré los datos anotados hasta ahora" in most.promise
    assert most.promise.endswith("Es posible que le pidan algunos datos.")
    assert promised(most) == names[:-1]


def test_the_stored_handoff_is_heard_in_the_same_language():
    handoff = DISPUTE.build(dispute_state(language="Deutsch"))
    assert (
        DISPUTE.read(handoff.to_json()).promise == handoff.promise != DISPUTE.build(dispute_state()).promise
    )


def test_a_caller_in_the_contract_s_language_hears_its_own_wording():
    contract = neutral("es_MX", "wording: {closing: Un momentito.}")
    assert contract.build({"language": "Spanish"}).closing(delivered=True).startswith("Un momentito.")


@pytest.mark.parametrize("language", [None, "es", "español", "en"])
def test_spanish_wording_under_an_english_locale_is_kept(language):
    contract = Contract("""
name: x
facts: {caller_name: {say: su nombre}}
desks: {d: {say: mi colega, needs: [caller_name]}}
wording: {promise_carried: "Le paso {facts} a {desk} para que no tenga que repetirlo."}
""")
    state = {"caller_name": "Ana", "language": language}
    assert contract.build(state).promise == "Le paso su nombre a mi colega para que no tenga que repetirlo."
    assert contract.build(state | {"language": "fr"}).promise.startswith("Je vais")


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Passo {facts} così non dovrà ripetere tutto.", "Passo aa e bb così"),
        ("I am passing {facts} to my colleague.", "I am passing aa and bb to"),
    ],
)
def test_lists_follow_the_language_of_the_wording_in_a_locale_without_a_pack(sentence, expected):
    contract = neutral("it", f"wording: {{say: '{{fact}}', promise_carried: '{sentence}'}}")
    handoff = contract.build({"goal": "gg", "aa": 1, "bb": FULL["bb"]})
    assert expected in re.sub(r"the reason for your call, ", "", handoff.promise)


def run(program, cwd=None):
    return subprocess.run(
        [sys.executable, "-c", program], cwd=cwd, check=True, capture_output=True, text=True
    ).stdout.splitlines()


def test_a_language_is_added_with_a_file_alone(tmp_path):
    package = shutil.copytree(Path(saidonce.__file__).parent, tmp_path / "saidonce")
    folder = package / "language" / "data" / "nl"
    folder.mkdir(exist_ok=True)
    (folder / "sentences.toml").write_text("""
[sentences]
desk = "mijn collega"
promise_carried = "Ik geef {facts} door aan {desk}."
[facts]
caller_name = { say = "uw naam" }
goal = { say = "uw vraag" }
""")
    program = """
from saidonce import Contract
for locale, language in ("nl_BE", None), ("en", "Dutch"), ("de", "Nederlands"):
    contract = Contract("{name: x, desks: {d: {needs: [caller_name, goal]}}, locale: %s}" % locale)
    print(contract.build({"caller_name": "Ana", "goal": "x", "language": language}).promise)
"""
    assert run(program, tmp_path) == ["Ik geef uw naam en uw vraag door aan mijn collega."] * 3


def test_importing_saidonce_reads_no_sentences():
    program = """
import sys
sys.addaudithook(lambda event, args: event == "open" and "sentences" in str(args[0]) and print(args[0]))
import saidonce
print("babel" in sys.modules)
"""
    assert run(program) == ["False"]
