"""The desk's first words, which show the caller that they were heard."""

from __future__ import annotations

from typing import TYPE_CHECKING

from saidonce.core.text import mid_sentence
from saidonce.core.views.written import joined

if TYPE_CHECKING:
    from saidonce.core.handoff import Handoff

_MAX_CARRIED_NAMED = 3


def opening(handoff: Handoff) -> str:
    wording = handoff.wording
    # An unverified caller's name may have come from looking up their number.
    name = handoff.text("caller_name") if handoff.verified else ""
    return _with_request(handoff, wording.opening_named.format(name=name) if name else wording.opening)


def on_callback(handoff: Handoff) -> str:
    wording = handoff.wording
    if not handoff.verified:
        return f"{wording.opening_callback} {wording.opening_identity}"
    name = handoff.text("caller_name")
    return _with_request(handoff, wording.opening_callback_named.format(name=name) if name else "")


def to_a_stranger(handoff: Handoff) -> str:
    """For someone who may not be the caller that the handoff is about."""
    return f"{handoff.wording.opening} {handoff.wording.opening_identity}"


def _with_request(handoff: Handoff, greeting: str) -> str:
    wording, said = handoff.wording, [greeting]
    if handoff.goal_specs:
        goal = mid_sentence(handoff.goal_specs[0].label, handoff.spec.locale)
        said.append(wording.opening_goal.format(goal=goal.rstrip(".")))
    carried = [handoff.spec.facts[name].say for name in handoff.goal_needs if handoff.knows(name)]
    if carried:
        said.append(wording.opening_carried.format(facts=joined(handoff, carried[:_MAX_CARRIED_NAMED])))
    return " ".join(filter(None, [*said, _next_step(handoff)]))


def _next_step(handoff: Handoff) -> str:
    wording, open_questions = handoff.wording, dict(handoff.still_to_ask)
    if not handoff.verified and (handoff.needs_security_check or "tier" in open_questions):
        return wording.opening_identity
    if handoff.needs_security_check:
        return wording.opening_extra_check
    if "goal" not in handoff.carried:
        return handoff.spec.facts["goal"].ask
    return next(iter(open_questions.values()), wording.opening_ready if handoff.goal_specs else "")
