"""What the caller is told. Only the contract's words are used, so no value is ever spoken."""

from __future__ import annotations

from typing import TYPE_CHECKING

from saidonce.core.text import capitalised
from saidonce.core.views.written import joined

if TYPE_CHECKING:
    from saidonce.core.handoff import Handoff

# A listener loses track of longer lists.
_MAX_CARRIED_NAMED = 6
_MAX_OPEN_NAMED = 3


def promised(handoff: Handoff) -> list[str]:
    """The facts that the promise names. Asking for one of them again breaks it."""
    # When the list must be cut, what the caller said about the request matters most.
    by_weight = sorted(
        (name for name, _ in handoff.answered), key=lambda name: name not in handoff.goal_needs
    )
    return [name for name, _ in handoff.answered if name in by_weight[:_MAX_CARRIED_NAMED]]


def promise(handoff: Handoff) -> str:
    wording, carried = handoff.wording, promised(handoff)
    opening = _say(handoff, wording.promise_carried if carried else wording.promise_nothing, carried)
    may_ask = _open(handoff, named=wording.may_ask, several=wording.may_ask_several)
    return " ".join(filter(None, [opening, may_ask, _identity(handoff)]))


def closing(handoff: Handoff, *, delivered: bool) -> str:
    wording = handoff.wording
    if not handoff.answered:
        outlook = _open(handoff, named=wording.may_ask, several=wording.may_ask_several)
    elif not delivered:
        outlook = _say(handoff, wording.closing_undelivered)
    elif handoff.complete:
        outlook = _say(handoff, wording.closing_complete)
    else:
        outlook = _open(handoff, named=wording.closing_open, several=wording.closing_open_several)
        outlook = outlook or _say(handoff, wording.closing_delivered)
    return " ".join(filter(None, [wording.closing, outlook, _identity(handoff, delivered=delivered)]))


def _open(handoff: Handoff, *, named: str, several: str) -> str:
    """What the desk may ask about. Identity has a sentence of its own."""
    names = [name for name, _ in handoff.still_to_ask if name != "tier"]
    if len(names) > _MAX_OPEN_NAMED or (handoff.needs_unknown and "goal" not in names):
        return _say(handoff, several)
    return _say(handoff, named, names) if names else ""


def _identity(handoff: Handoff, *, delivered: bool = True) -> str:
    wording = handoff.wording
    if handoff.needs_security_check:
        # A desk that never got the handoff cannot count the check that was passed.
        return _say(handoff, wording.extra_check if handoff.verified and delivered else wording.first_check)
    if any(name == "tier" for name, _ in handoff.still_to_ask):
        alone = len(handoff.still_to_ask) == 1 and not handoff.needs_unknown and delivered
        return _say(handoff, wording.may_ask_identity if alone else wording.may_ask_identity_too)
    return ""


def _say(handoff: Handoff, template: str, names: list[str] | None = None) -> str:
    facts = joined(handoff, [handoff.spec.facts[name].say for name in names]) if names else ""
    return capitalised(template.format(desk=handoff.desk_spec.say, facts=facts))
