"""What the desk hears in the seconds before the caller joins."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

from saidonce.core.text import capitalised, in_words, mid_sentence
from saidonce.core.views.spoken import speakable, spoken
from saidonce.core.views.summary import security_check, setbacks
from saidonce.core.views.written import goal_label, joined, request_facts, sentence, trust

if TYPE_CHECKING:
    from saidonce.core.handoff import Handoff

# Ten seconds, at the 180 words a minute of a synthesised voice.
MAX_WORDS = 30
_MAX_NAME_WORDS = 8
_MAX_GOAL_WORDS = 14
_MAX_OPEN_NAMED = 2
_DIGITS = re.compile(r"\b\d(?: \d){2,}\b")


def plain(handoff: Handoff) -> str:
    return " ".join(_sentences(handoff))


def ssml(handoff: Handoff) -> str:
    body = "".join(f"<s>{escape(text, quote=False)}</s>" for text in _sentences(handoff))
    digits = _DIGITS.sub(
        lambda run: f'<say-as interpret-as="digits">{run[0].replace(" ", "")}</say-as>', body
    )
    return f"<speak>{digits}</speak>"


def _sentences(handoff: Handoff) -> list[str]:
    """Who, why and any security check are always said. The rest is said while there is time."""
    goal = _if_brief(speakable(handoff, goal_label(handoff)), _MAX_GOAL_WORDS)
    said = [_caller(handoff), sentence(goal) if goal else handoff.wording.whisper_long_goal]
    check = [text] if (text := security_check(handoff)) else []
    words_left = MAX_WORDS - sum(len(text.split()) for text in said + check)
    for detail in _details(handoff):
        if words_left < 2:
            break
        if (words := _words_in(detail)) <= words_left:
            said.append(detail)
            words_left -= words
    return said + check


def _caller(handoff: Handoff) -> str:
    name = _if_brief(speakable(handoff, handoff.text("caller_name")), _MAX_NAME_WORDS)
    template = handoff.wording.whisper_caller if name else handoff.wording.whisper_unnamed
    return template.format(name=name, trust=trust(handoff))


def _details(handoff: Handoff) -> Iterator[str]:
    facts = request_facts(handoff)
    needed = [fact.name for fact in facts if fact.name in handoff.goal_needs]
    yield from _facts(handoff, needed)
    labels = [
        handoff.wording.say.format(fact=mid_sentence(handoff.label(name), handoff.spec.locale))
        for name, _ in handoff.still_to_ask
        if name in handoff.goal_needs
    ]
    if len(labels) > _MAX_OPEN_NAMED:
        yield handoff.wording.whisper_ask_several.format(count=len(handoff.still_to_ask))
    elif labels:
        yield handoff.wording.whisper_ask.format(facts=joined(handoff, labels))
    yield from _facts(handoff, ["note"])
    for setback in setbacks(handoff)[-1:]:
        outcome = ", ".join(in_words(part) for part in (setback.outcome, setback.code) if part)
        said = handoff.wording.whisper_setback.format(action=in_words(setback.action), outcome=outcome)
        yield capitalised(speakable(handoff, said))
    yield from _facts(handoff, [fact.name for fact in facts if fact.name not in needed])


def _facts(handoff: Handoff, names: list[str]) -> Iterator[str]:
    for name in names:
        if name in handoff.carried and (value := spoken(handoff, handoff.carried[name]).rstrip(".")):
            label = speakable(handoff, handoff.label(name))
            yield handoff.wording.whisper_fact.format(label=label, value=value)


def _if_brief(text: str, words: int) -> str:
    """Text is said whole or not at all: half a sentence can mean its opposite."""
    return text if _words_in(text) <= words else ""


def _words_in(text: str) -> int:
    # A long number is one word, and takes as long as many.
    return max(len(text.split()), len(text) // 10)
