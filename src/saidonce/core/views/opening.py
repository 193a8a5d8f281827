"""The desk's first words, which show the caller, in their language, that they were heard."""

from __future__ import annotations

from typing import TYPE_CHECKING

from saidonce.core.views.request import (
    has_details,
    named_to_caller,
    open_questions,
    request_facts,
    stated_reason,
    worth_raising,
)

if TYPE_CHECKING:
    from saidonce.core.handoff import Handoff

_MAX_CARRIED_NAMED = 3


def opening(handoff: Handoff) -> str:
    wording, name = handoff.caller_wording, _name(handoff)
    return _with_request(handoff, wording.opening_named.format(name=name) if name else wording.opening)


def on_callback(handoff: Handoff) -> str:
    wording = handoff.caller_wording
    if not handoff.verified:
        return f"{wording.opening_callback} {wording.opening_identity}"
    name = _name(handoff)
    return _with_request(handoff, wording.opening_callback_named.format(name=name) if name else "")


def to_a_stranger(handoff: Handoff) -> str:
    """For someone who may not be the caller that the handoff is about."""
    return f"{handoff.caller_wording.opening} {handoff.caller_wording.opening_identity}"


def _name(handoff: Handoff) -> str:
    # An unverified caller's name may have come from looking up their number.
    return handoff.text("caller_name") if handoff.verified and handoff.knows("caller_name") else ""


def _with_request(handoff: Handoff, greeting: str) -> str:
    wording, said = handoff.caller_wording, [greeting, _request(handoff)]
    reason = stated_reason(handoff)
    carried = [
        fact.name
        for fact in request_facts(handoff)
        if fact.name in (handoff.goal_needs or handoff.desk_spec.needs)
        and not fact.partial
        and fact is not reason
    ]
    if carried:
        said.append(
            wording.opening_carried.format(facts=named_to_caller(handoff, carried[:_MAX_CARRIED_NAMED]))
        )
    return " ".join(filter(None, [*said, _next_step(handoff)]))


def _request(handoff: Handoff) -> str:
    """Return the declared goals. Any other request is in the caller's words, and so is not read out."""
    spec, wording = handoff.caller_spec, handoff.caller_wording
    if goals := [spec.goals[name] for name in handoff.goals if name in spec.goals]:
        labels = [spec.grammar.mid_sentence(goal.label).rstrip(".") for goal in goals]
        return wording.opening_goal.format(goal=spec.grammar.joined(labels))
    is_noted = handoff.goals or stated_reason(handoff)
    return wording.opening_reason if is_noted and wording.matches("opening_reason", beside="opening") else ""


def _next_step(handoff: Handoff) -> str:
    wording, questions = handoff.caller_wording, open_questions(handoff)
    if not handoff.verified and (handoff.needs_security_check or "tier" in questions):
        return wording.opening_identity
    if handoff.needs_security_check:
        return wording.opening_extra_check
    is_explained = handoff.goals or stated_reason(handoff)
    if not is_explained and ("goal" in questions or handoff.needs_unknown or not has_details(handoff)):
        return handoff.caller_spec.facts["goal"].ask
    worthwhile = (_question(handoff, name) for name in questions if worth_raising(handoff, name))
    return next(worthwhile, wording.opening_ready)


def _question(handoff: Handoff, name: str) -> str:
    fact = handoff.caller_spec.facts.get(name)
    return fact.ask if fact else handoff.caller_wording.opening_questions
