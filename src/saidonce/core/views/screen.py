"""The desk's screen, as sections that a terminal or a page can lay out."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from saidonce.core.record import Fact
from saidonce.core.views.request import goal_label, has_details, nothing_open, open_questions, request_facts
from saidonce.core.views.written import (
    ABOUT_THE_CALLER,
    level,
    locked_actions,
    trust,
    written,
    written_attempt,
    written_items,
)

if TYPE_CHECKING:
    from saidonce.core.handoff import Handoff


class Row(NamedTuple):
    text: str
    label: str = ""
    fact: str = ""
    aside: str = ""
    items: tuple[str, ...] = ()
    """The lines of a `records` fact, which stand in place of `text`."""

    def __str__(self) -> str:
        if self.items:
            heading = f"{self.label} ({self.aside}):" if self.aside else f"{self.label}:"
            return "\n    - ".join([heading, *self.items])
        text = f"{self.text} ({self.aside})" if self.aside else self.text
        return f"{self.label}: {text}" if self.label else text


class Section(NamedTuple):
    key: str
    title: str
    rows: list[Row]
    note: str = ""


def sections(handoff: Handoff) -> list[Section]:
    """The sections that have something to say. "Still to ask" is always among them."""
    wording, record = handoff.wording, handoff.record
    questions = [Row(text, fact=fact) for fact, text in open_questions(handoff).items()]
    undeclared = wording.goal_undeclared if handoff.needs_unknown and handoff.goals and questions else ""
    every = [
        Section("who", wording.who, _rows(handoff, *ABOUT_THE_CALLER) or [Row(wording.unknown_caller)]),
        _trust(handoff),
        _wants(handoff),
        Section(
            "tried", wording.tried, [Row(written_attempt(handoff, attempt)) for attempt in handoff.attempts]
        ),
        Section("do_not_ask", wording.do_not_ask, [Row(text, fact=fact) for fact, text in handoff.answered]),
        Section("still_to_ask", wording.still_to_ask, questions or [Row(nothing_open(handoff))], undeclared),
        Section("may", wording.may, [Row(action) for action in handoff.may]),
        Section("may_not", wording.may_not, [Row(action) for action in locked_actions(handoff)]),
        Section(
            "withheld", wording.withheld, [Row(key) for key in record.withheld], wording.withheld_instruction
        ),
        _not_carried(handoff),
    ]
    return [section for section in every if section.rows]


def as_text(screen: list[Section]) -> str:
    blocks = []
    for section in screen:
        lines = [str(row) for row in section.rows]
        lines += [section.note] if section.note else []
        blocks.append("\n  ".join([section.title, *lines]))
    return "\n\n".join(blocks)


def _rows(handoff: Handoff, *names: str) -> list[Row]:
    return [_row(handoff, handoff.carried[name]) for name in names if name in handoff.carried]


def _row(handoff: Handoff, fact: Fact) -> Row:
    label, aside = handoff.label(fact.name), handoff.wording.incomplete if fact.partial else ""
    if fact.fields:
        return Row("", label, fact.name, aside, tuple(written_items(handoff, fact)))
    return Row(written(handoff, fact), label, fact.name, aside)


def _goal(handoff: Handoff) -> list[Row]:
    """Return the row for the goals. Their absence is shown only if nothing else may explain the call."""
    if not handoff.goals and has_details(handoff):
        return []
    names, label = ", ".join(handoff.goals), goal_label(handoff)
    # Beside its label, a goal's name is what the desk's other tools know it by.
    aside = names if names != label and any(" " not in goal for goal in handoff.goals) else ""
    if handoff.goals and not handoff.knows("goal"):
        aside = handoff.wording.incomplete
    return [Row(label, handoff.label("goal"), "goal", aside)]


def _trust(handoff: Handoff) -> Section:
    wording = handoff.wording
    tier = Row(trust(handoff), handoff.label("tier"), "tier")
    note = ""
    if handoff.needs_security_check:
        note = wording.goal_needs_tier.format(tier=level(handoff, handoff.required_tier))
    return Section("trust", wording.trust, [tier, *_rows(handoff, "factors")], note)


def _wants(handoff: Handoff) -> Section:
    details = _rows(handoff, *(fact.name for fact in request_facts(handoff)), "stage", "confirmed", "note")
    redacted = [handoff.label(fact) for fact in handoff.record.redacted]
    note = handoff.wording.redacted.format(facts=handoff.spec.grammar.joined(redacted)) if redacted else ""
    return Section("wants", handoff.wording.wants, [*_goal(handoff), *details], note)


def _not_carried(handoff: Handoff) -> Section:
    wording, record = handoff.wording, handoff.record
    rows = [Row(getattr(wording, f"cause_{gap.cause}"), gap.key) for gap in record.not_carried]
    if record.unlisted:
        rows.append(Row(wording.more_keys.format(count=record.unlisted)))
    return Section("not_carried", wording.not_carried, rows)
