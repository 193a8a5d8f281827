"""The desk's screen, as sections that a terminal or a page can lay out."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from saidonce.core.views.written import (
    ABOUT_THE_CALLER,
    goal_label,
    joined,
    locked_actions,
    nothing_open,
    request_facts,
    trust,
    written,
    written_attempt,
)

if TYPE_CHECKING:
    from saidonce.core.handoff import Handoff


class Row(NamedTuple):
    text: str
    label: str = ""
    fact: str = ""
    aside: str = ""

    def __str__(self) -> str:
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
    open_questions = [Row(question.text, fact=question.fact) for question in handoff.still_to_ask]
    undeclared = (
        wording.goal_undeclared
        if handoff.needs_unknown and "goal" in handoff.carried and open_questions
        else ""
    )
    every = [
        Section("who", wording.who, _rows(handoff, *ABOUT_THE_CALLER) or [Row(wording.unknown_caller)]),
        _trust(handoff),
        _wants(handoff),
        Section("tried", wording.tried, [Row(written_attempt(attempt)) for attempt in handoff.attempts]),
        Section("do_not_ask", wording.do_not_ask, [Row(text, fact=fact) for fact, text in handoff.answered]),
        Section(
            "still_to_ask", wording.still_to_ask, open_questions or [Row(nothing_open(handoff))], undeclared
        ),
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
    facts = (handoff.carried[name] for name in names if name in handoff.carried)
    return [Row(written(handoff, fact), handoff.label(fact.name), fact.name) for fact in facts]


def _trust(handoff: Handoff) -> Section:
    wording = handoff.wording
    tier = Row(trust(handoff), handoff.label("tier"), "tier")
    note = wording.goal_needs_tier.format(tier=handoff.required_tier) if handoff.needs_security_check else ""
    return Section("trust", wording.trust, [tier, *_rows(handoff, "factors")], note)


def _wants(handoff: Handoff) -> Section:
    name, label = handoff.text("goal"), goal_label(handoff)
    # Beside its label, a goal's name is what the desk's other tools know it by.
    goal = Row(label, handoff.label("goal"), "goal", aside=name if name != label else "")
    details = _rows(handoff, *(fact.name for fact in request_facts(handoff)), "stage", "confirmed", "note")
    redacted = [handoff.label(fact) for fact in handoff.record.redacted]
    note = handoff.wording.redacted.format(facts=joined(handoff, redacted)) if redacted else ""
    return Section("wants", handoff.wording.wants, [goal, *details], note)


def _not_carried(handoff: Handoff) -> Section:
    wording, record = handoff.wording, handoff.record
    rows = [Row(getattr(wording, f"cause_{gap.cause}"), gap.key) for gap in record.not_carried]
    if record.unlisted:
        rows.append(Row(wording.more_keys.format(count=record.unlisted)))
    return Section("not_carried", wording.not_carried, rows)
