"""What every adapter does, written once: build, send, choose the wording and report the outcome."""

import asyncio
import inspect
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from saidonce.adapters.arguments import Proposed, with_guidance, without_proposals
from saidonce.client import AsyncClient, Client, Receipt, Received
from saidonce.core.contract import Contract
from saidonce.core.handoff import Handoff
from saidonce.core.secrets import KnownSecrets
from saidonce.core.text import inert
from saidonce.core.turns import Turn

log = logging.getLogger("saidonce.adapters")

REFERENCE_HEADER = "X-Saidonce-Reference"

# What a transfer tool tells the model.
MOVED = "The caller has been told and the call has been transferred. Say nothing more."
NOT_MOVED = "The call could not be transferred, and the caller is still with you. Tell them so."

Move = Callable[[str, str], object]
"""Given the call id and the reference, moves the call or raises. Sync or async."""

_MOVE_TIMEOUT = 10


@dataclass(frozen=True, kw_only=True, repr=False)
class Call:
    """A call in progress, as an adapter reads it from its platform."""

    id: str
    state: object
    known: Mapping[str, object] = field(default_factory=dict)
    """Facts that the platform knows by itself, such as `caller_phone`. The state's own values win."""
    turns: Iterable[Turn] = ()
    """The `(speaker, text)` of each turn. They show which secrets to remove, and are listened to."""
    proposed: Proposed = field(default_factory=dict)
    """The model's arguments to the transfer tool."""
    secrets: Iterable[str] | KnownSecrets = ()
    """Secret values that the state no longer holds, such as a first, wrong PIN."""
    after: Handoff | Received | None = None
    """The previous hop."""

    def handoff(self, contract: Contract, desk: str | None = None) -> Handoff:
        earlier = self.after.handoff if isinstance(self.after, Received) else self.after
        return contract.build(
            self.state,
            desk=desk,
            after=earlier,
            defaults=self.known,
            secrets=self.secrets,
            turns=without_proposals(self.turns or (), [self.proposed]),
            proposed=self.proposed,
        )

    @property
    def previous(self) -> str | None:
        return self.after.reference if isinstance(self.after, Received) else None


class Transfers:
    """Hands calls to one desk through the service, from sync or async code, with either kind of client.

    Say `promise(call)` before the transfer and `receipt.closing_after(promise)` after it. Each is built from
    the state as it is at that moment, so the closing line corrects a promise that has become outdated.
    """

    def __init__(self, client: Client | AsyncClient, *, desk: str | None = None) -> None:
        """Raises `InputError` if the contract has no such desk, so that no call ever meets that mistake."""
        self.contract = client.contract
        self.desk = self.contract.desk_named(desk)
        self.address = self.contract.spec.desks[self.desk]
        """Has the desk's `phone`, `sip`, `queue` and `agent`."""
        self.client = Client.sharing(client)
        self.async_client = AsyncClient.sharing(client)

    def handoff(self, call: Call) -> Handoff:
        return call.handoff(self.contract, self.desk)

    def promise(self, call: Call) -> str:
        return self.handoff(call).promise

    def send(self, call: Call) -> Receipt:
        """Never raises on an outage, and a repeat on the same call makes no second handoff."""
        return self.client.send(self.handoff(call), call_id=call.id, previous=call.previous)

    async def asend(self, call: Call) -> Receipt:
        return await self.async_client.send(self.handoff(call), call_id=call.id, previous=call.previous)

    async def take(self, reference: str | None, *, call_id: str) -> Received | None:
        """Accepts a handoff as this desk. None if it is another desk's, taken or over, or in an outage."""
        # Fetched first: accepting would reopen a transfer that is over, with its identity check.
        received = await self.async_client.fetch(reference) if reference else None
        if not received or received.handoff.desk != self.desk:
            return None
        accepted = await self.async_client.accept(received.reference, by=f"{self.desk} ({call_id})")
        return received if accepted else None

    async def move(self, hook: Move, call_id: str, reference: str) -> bool:
        """Whether the hook moved the call. If not the desk is told, so that it can call back."""
        if failure := await run_hook(hook, call_id, reference, within=_MOVE_TIMEOUT):
            log.error("The hook did not move the call of handoff %s: %s", reference, failure)
            await self.async_client.report(reference, "unanswered")
        return not failure


async def run_hook(hook: Callable[..., object], *arguments: str, within: float) -> str | None:
    """Runs a user's sync or async function, and names the type of its error if it fails or takes too long.

    The error's text is dropped: a carrier's may quote credentials or the caller's number.
    """
    try:
        async with asyncio.timeout(within):
            # On a thread, as the loop carries the audio of every call. An async hook only starts there.
            result = await asyncio.to_thread(hook, *arguments)
            if inspect.isawaitable(result):
                await result
    except Exception as error:
        return type(error).__name__
    return None


def describe_tool(contract: Contract, desk: str) -> tuple[str, str]:
    """The name and description of a desk's transfer tool. Raises `InputError` for an unknown desk."""
    spec = contract.spec.desks[contract.desk_named(desk)]
    description = (
        f"Transfer the caller to {spec.label} ({spec.say}). It tells the caller itself, "
        "so do not announce the transfer or promise what will be passed on."
    )
    return tool_name(desk), with_guidance(contract, inert(description))


def tool_name(desk: str) -> str:
    """Return the name of the tool that transfers to a desk."""
    return "transfer_to_" + re.sub(r"\W", "_", desk, flags=re.ASCII)


def sip_headers(reference: str) -> dict[str, str]:
    """The reference in both of the headers that carriers pass on. Nothing else ever goes in one."""
    return {REFERENCE_HEADER: reference, "User-to-User": f"{reference};encoding=hex"}


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around an adapter's imports of its SDK, so that a missing one names the extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error}. Install saidonce with its `{extra}` extra.", name=error.name
        ) from None
