"""The reason line and the one-paragraph summary."""

from __future__ import annotations

from typing import TYPE_CHECKING

from saidonce.core.text import capitalised, in_words
from saidonce.core.views.caching import cached_on_handoff
from saidonce.core.views.request import (
    goal_label,
    nothing_open,
    open_questions,
    request_facts,
    setbacks,
    stated_reason,
)
from saidonce.core.views.written import sentence, trust, written, written_attempt

if TYPE_CHECKING:
    from saidonce.core.handoff import Handoff

_SETBACKS_NAMED = 2


def reason(handoff: Handoff) -> str:
    """Return the request, how far it got, and the latest attempts that failed and were not made good."""
    return _progress(handoff) or sentence(goal_label(handoff))


def security_check(handoff: Handoff) -> str:
    if not handoff.needs_security_check:
        return ""
    return handoff.wording.needs_extra_check if handoff.verified else handoff.wording.needs_check


def summary(handoff: Handoff) -> str:
    wording, stated = handoff.wording, stated_reason(handoff)
    facts = [fact for fact in request_facts(handoff) if fact is not stated]
    facts += [handoff.carried[name] for name in ("note",) if name in handoff.carried]
    still_to_ask = " ".join(open_questions(handoff).values()) or nothing_open(handoff)
    name = _marked(handoff, "caller_name", handoff.text("caller_name") or wording.unknown_caller)
    parts = [
        f"{name}, {trust(handoff)}",
        _progress(handoff),
        *(
            _marked(handoff, fact.name, f"{handoff.label(fact.name)}: {written(handoff, fact)}")
            for fact in facts
        ),
        security_check(handoff),
        f"{wording.still_to_ask}: {still_to_ask}",
    ]
    if handoff.withheld:
        parts += [f"{wording.withheld}: {', '.join(handoff.withheld)}", wording.withheld_instruction]
    return " ".join(sentence(part) for part in parts if part)


@cached_on_handoff
def _progress(handoff: Handoff) -> str:
    """Return the reason line without a stand-in for a missing request, so that it may be empty."""
    source = stated_reason(handoff) or handoff.carried.get("goal")
    request = _marked(handoff, source.name, goal_label(handoff).rstrip(".")) if source else ""
    stage = in_words(handoff.text("stage")).rstrip(".")
    if stage:
        request = f"{request or handoff.label('stage')}: {stage}"
    failed = "; ".join(
        written_attempt(handoff, step, detail=False) for step in setbacks(handoff)[-_SETBACKS_NAMED:]
    )
    return " ".join(sentence(part) for part in (request, capitalised(failed)) if part)


def _marked(handoff: Handoff, name: str, text: str) -> str:
    """Return the text of a fact, marked if the fact is shown and yet is still to be asked for."""
    is_open = name in handoff.carried and name in dict(handoff.still_to_ask)
    return f"{text} ({handoff.wording.incomplete})" if is_open else text
