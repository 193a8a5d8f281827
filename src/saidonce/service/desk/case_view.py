"""What the case page shows of a case, to one person."""

from typing import NamedTuple

from saidonce.core.contract import Contract
from saidonce.core.hops import ACCUMULATING
from saidonce.core.identity import PROOF_OF_IDENTITY
from saidonce.core.values import Tier
from saidonce.core.views import opening, screen
from saidonce.core.views.heard import caller_title, in_quotes, quote_of, unconfirmed
from saidonce.core.views.request import goal_label, label_of_goal
from saidonce.core.views.written import items_of, level, trust, written, written_value
from saidonce.errors import Message
from saidonce.protocol import code_for
from saidonce.store.accounts import Account
from saidonce.store.confirmations import confirmed
from saidonce.store.corrections import editable, editable_value, item_shape
from saidonce.store.lifecycle import can_accept, can_call_back, is_owner
from saidonce.store.lookup import Hop
from saidonce.store.rows import Kind


class Table(NamedTuple):
    """A `records` fact, with a column for each field that some item has."""

    headings: list[str]
    rows: list[list[str]]


class CaseView:
    """`unproven` is for a case that was found by the caller's number.

    Whoever is on the line may then not be who was verified, so it is shown as on a new call.
    """

    def __init__(self, contract: Contract, hops: list[Hop], account: Account, *, unproven: bool) -> None:
        self.spec, self.hops, self.unproven = contract.spec, hops, unproven
        self.row, self._history = hops[-1]
        self._contract, self._account = contract, account
        recorded = self.row.handoff(contract)
        self.handoff = recorded.for_new_call() if unproven else recorded
        self.sections = {section.key: section for section in screen.sections(self.handoff)}
        self.title, self.trust = caller_title(self.handoff), trust(self.handoff)
        self.unconfirmed = unconfirmed(self.handoff)
        self.is_mine = is_owner(self.row, account)
        self.can_accept = can_accept(self.row)
        self.can_call_back = can_call_back(self.row, account) and not (
            self.row.callback and self.row.status == "offered"
        )
        self.asked_again = {event.subject for event in self._history if event.kind == Kind.ASKED_AGAIN}

    def url(self, action: str = "") -> str:
        path = "/".join(filter(None, ["/cases", self.row.reference, action]))
        return f"{path}?by=phone" if self.unproven else path

    @property
    def opening(self) -> str:
        """Empty once there is nobody to say it to."""
        if self.unproven:
            return opening.to_a_stranger(self.handoff)
        if not self.row.status.is_open:
            return ""
        return self.handoff.callback_opening if self.row.callback else self.handoff.opening

    @property
    def language(self) -> str:
        """The language of the opening line, which is the caller's."""
        return self.handoff.caller_locale.replace("_", "-")

    @property
    def stronger_tiers(self) -> list[Tier]:
        return [tier for tier in Tier if not self.handoff.tier.meets(tier)]

    @property
    def other_desks(self) -> list[str]:
        return [name for name in self.spec.desks if name != self.row.desk]

    @property
    def passed_to(self) -> str | None:
        """The desk that has the case now. None if it became a callback, or has not moved on."""
        moves = [event for event in self._history if event.kind in (Kind.PASSED_ON, Kind.CALLBACK)]
        return moves[-1].subject or None if moves else None

    @property
    def next_code(self) -> str:
        return code_for(self.row.next) if self.row.next else ""

    @property
    def may_follow(self) -> bool:
        return self._account.may_see(self.passed_to or self.row.desk)

    @property
    def addable(self) -> list[str]:
        return [
            name
            for name in self.spec.facts
            if name not in PROOF_OF_IDENTITY and (name in ACCUMULATING or name not in self.handoff.carried)
        ]

    def is_correctable(self, fact: str) -> bool:
        """A log only grows, and identity changes only by a step-up."""
        return fact in self.spec.facts and fact not in (*PROOF_OF_IDENTITY, *ACCUMULATING)

    def source_of(self, fact: str) -> str:
        carried = self.handoff.carried.get(fact)
        return (carried and carried.source) or ""

    def quote(self, fact: str) -> str:
        """Return the caller's words for a fact in quotation marks, or an empty string."""
        quote = quote_of(self.handoff, fact)
        return quote and in_quotes(self.handoff, quote)

    def to_confirm(self, fact: str) -> str:
        """Return the value that one click of this person would confirm, or an empty string."""
        may = self.is_mine and fact in self.spec.facts
        if not (may and (handoff := confirmed(self._contract, self.handoff, fact))):
            return ""
        return goal_label(handoff) if fact == "goal" else written(handoff, handoff.carried[fact])

    def value_of(self, fact: str) -> str:
        """As a form takes it back."""
        if not (carried := self.handoff.carried.get(fact)):
            return ""
        if fact == "goal":
            return "\n".join(self.handoff.goals)
        return editable(self.handoff, carried)

    def choices(self, fact: str) -> dict[str, str]:
        """The values that a fact can take, each with its label. Empty if it takes any."""
        spec, wording = self.spec.facts[fact], self.spec.wording
        if fact == "goal" and self.spec.goals:
            return {
                goal: label_of_goal(self.handoff, goal) for goal in (*self.spec.goals, *self.handoff.goals)
            }
        if spec.type == "boolean":
            return {
                editable_value(self.handoff, True): wording.yes,
                editable_value(self.handoff, False): wording.no,
            }
        return {choice: choice for choice in spec.choices}

    def hint(self, fact: str) -> str:
        """How to type a fact whose shape cannot be guessed."""
        shape = item_shape(self.spec.facts[fact])
        return shape and Message("Enter one item on each line, as “%(shape)s”.", shape=shape)

    def table(self, fact: str) -> Table:
        carried = self.handoff.carried[fact]
        items = [dict(item) for item in items_of(carried)]
        columns = [column for column in carried.fields if any(column in item for item in items)]
        rows = [[written_value(self.handoff, item.get(column, "")) for column in columns] for item in items]
        return Table([column.label for column in columns], rows)

    def tier_name(self, tier: Tier) -> str:
        return level(self.handoff, tier)

    def desk_label(self, name: str) -> str:
        return self.spec.desks[name].label if name in self.spec.desks else name

    def reached_at(self, name: str) -> dict[str, str]:
        """Where to transfer a call for that desk."""
        if not (desk := self.spec.desks.get(name)):
            return {}
        ways = {
            Message("Phone"): desk.phone,
            "SIP": desk.sip,
            Message("Queue"): desk.queue,
            Message("Agent"): desk.agent,
        }
        return {way: address for way, address in ways.items() if address}
