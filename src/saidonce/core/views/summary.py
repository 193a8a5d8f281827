"""The reason line and the one-paragraph summary."""

from __future__ import annotations

from typing import TYPE_CHECKING

from saidonce.core.text import capitalised, in_words
from saidonce.core.values import Attempt
from saidonce.core.views.written import (
    goal_label,
    nothing_open,
    request_facts,
    sentence,
    trust,
    written,
    written_attempt,
)

if TYPE_CHECKING:
    from saidonce.core.handoff import Handoff

_SETBACKS_NAMED = 2


def reason(handoff: Handoff) -> str:
    """The goal, how far it got, and the latest attempts that did not work and were not made good."""
    line = goal_label(handoff).rstrip(".")
    if stage := handoff.text("stage"):
        line += f": {in_words(stage).rstrip('.')}"
    if named := setbacks(handoff)[-_SETBACKS_NAMED:]:
        line += ". " + capitalised("; ".join(written_attempt(attempt, detail=False) for attempt in named))
    return sentence(line)


def setbacks(handoff: Handoff) -> list[Attempt]:
    latest: dict[str, Attempt] = {}
    for attempt in handoff.attempts:
        latest.pop(attempt.action, None)
        latest[attempt.action] = attempt
    return [attempt for attempt in latest.values() if attempt.outcome and not attempt.succeeded]


def security_check(handoff: Handoff) -> str:
    if not handoff.needs_security_check:
        return ""
    return handoff.wording.needs_extra_check if handoff.verified else handoff.wording.needs_check


def summary(handoff: Handoff) -> str:
    wording = handoff.wording
    facts = request_facts(handoff) + [handoff.carried[name] for name in ("note",) if name in handoff.carried]
    still_to_ask = " ".join(question.text for question in handoff.still_to_ask) or nothing_open(handoff)
    parts = [
        f"{handoff.text('caller_name') or wording.unknown_caller}, {trust(handoff)}",
        reason(handoff),
        *(f"{handoff.label(fact.name)}: {written(handoff, fact)}" for fact in facts),
        security_check(handoff),
        f"{wording.still_to_ask}: {still_to_ask}",
    ]
    if handoff.withheld:
        parts += [f"{wording.withheld}: {', '.join(handoff.withheld)}", wording.withheld_instruction]
    return " ".join(sentence(part) for part in parts if part)
