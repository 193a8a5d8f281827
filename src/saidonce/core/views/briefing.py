"""Instructions for the agent that takes over. Only the contract's words stand outside quotes."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from saidonce.core.spec import DEFAULT_DESK
from saidonce.core.views.request import goal_label, open_questions, worth_raising
from saidonce.core.views.written import level, locked_actions, trust, written, written_attempt, written_items

if TYPE_CHECKING:
    from saidonce.core.handoff import Handoff

# Escaped, these cannot open a template or forge a tag in whatever the prompt passes through.
_MARKUP = re.compile(r"[{}<>`]")


def briefing(handoff: Handoff) -> str:
    wording = handoff.wording
    identity = wording.briefing_verified if handoff.verified else wording.briefing_unverified
    opening = [
        _role(handoff),
        wording.briefing_no_greeting,
        identity.format(trust=trust(handoff)),
    ]
    if handoff.needs_security_check:
        opening.append(wording.briefing_check.format(tier=level(handoff, handoff.required_tier)))
    blocks = [
        " ".join(opening),
        wording.briefing_data,
        _listed(wording.briefing_known, _facts(handoff, partial=False)),
        _listed(wording.briefing_partial, _facts(handoff, partial=True)),
        _listed(wording.tried, (quoted(written_attempt(handoff, attempt)) for attempt in handoff.attempts)),
        _listed(wording.may, handoff.may),
        _listed(wording.may_not, locked_actions(handoff)),
        _listed(f"{wording.withheld}. {wording.withheld_instruction}", map(quoted, handoff.withheld)),
        *_questions(handoff),
    ]
    return "\n\n".join(filter(None, blocks))


def quoted(text: str) -> str:
    """A JSON string, which nothing inside can close."""
    return _MARKUP.sub(lambda mark: f"\\u{ord(mark[0]):04x}", json.dumps(text, ensure_ascii=False))


def _role(handoff: Handoff) -> str:
    name = handoff.desk
    if name == DEFAULT_DESK or name not in handoff.spec.desks:
        return handoff.wording.briefing_no_role
    return handoff.wording.briefing_role.format(desk=handoff.spec.grammar.noun(handoff.desk_spec.label))


def _facts(handoff: Handoff, *, partial: bool) -> Iterable[str]:
    for name, fact in handoff.carried.items():
        if fact.partial != partial or name in ("tier", "attempts"):
            continue
        # The label of a fact that this contract lacks came with the record, so it is data too.
        label = handoff.label(name) if name in handoff.spec.facts else quoted(fact.label)
        if fact.fields:
            yield "\n  - ".join([f"{label}:", *map(quoted, written_items(handoff, fact))])
        else:
            yield f"{label}: {quoted(goal_label(handoff) if name == 'goal' else written(handoff, fact))}"


def _questions(handoff: Handoff) -> list[str]:
    wording, questions = handoff.wording, open_questions(handoff)
    if not questions:
        return [wording.briefing_nothing_open if handoff.complete else wording.goal_undeclared]
    in_order = sorted(questions, key=lambda name: name == "attempts" and not worth_raising(handoff, name))
    first, *rest = (questions[name] for name in in_order)
    return [wording.briefing_next.format(question=first), _listed(wording.briefing_later, rest)]


def _listed(heading: str, items: Iterable[str]) -> str:
    lines = [f"- {item}" for item in items]
    return "\n".join([heading if heading.endswith(".") else f"{heading}:", *lines]) if lines else ""
