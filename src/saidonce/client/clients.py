"""The two clients. They share every request and differ only in how they wait for it."""

import asyncio
import hashlib
import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Generic, Self, TypeVar, get_args

from saidonce.address import DEFAULT_URL
from saidonce.client.courier import CLOSING_WAIT, Courier, Errand, Reply, log
from saidonce.client.results import OpenCases, Receipt, Received
from saidonce.core.contract import Contract
from saidonce.core.handoff import Handoff
from saidonce.core.text import one_line
from saidonce.errors import InputError, suggest
from saidonce.protocol import (
    MAX_AUDITED,
    Acceptance,
    Acknowledgement,
    Audit,
    Audited,
    AuditReceipt,
    CallbackRequest,
    Caller,
    Contents,
    Matches,
    Message,
    Offer,
    Outcome,
    Report,
    Reportable,
    Returning,
    Search,
    is_call_id,
    is_reference,
    reference_for,
)

_DROPPED = "%s arrived without %s: the service's contract differs, or the desk had already accepted."

_Result = TypeVar("_Result")
_Message = TypeVar("_Message", bound=Message)


@dataclass(frozen=True)
class _Call(Generic[_Result]):
    """A request under way, and how to read its reply or the lack of one."""

    errand: Errand
    read: Callable[[Reply], _Result]

    def result(self) -> _Result:
        reply = self.errand.reply
        return self.read(reply.result() if reply.done() else Reply(None, self.errand.problem))


class _Calls:
    def __init__(
        self,
        contract: Contract,
        *,
        url: str | None = None,
        key: str | None = None,
        budget: float = 1.5,
        retry_for: float = 60,
    ) -> None:
        """`url` and `key` default to `SAIDONCE_URL` and `SAIDONCE_KEY`. Raises `InputError` without a key.

        Every call returns within `budget` seconds. Sends, reports and callbacks go on for `retry_for`.
        """
        url = url or os.environ.get("SAIDONCE_URL") or DEFAULT_URL
        key = (key or os.environ.get("SAIDONCE_KEY", "")).strip()
        if not key or not (key.isascii() and key.isprintable()):
            raise InputError(
                "The client needs a key. Run `saidonce keys add NAME` and set SAIDONCE_KEY to it."
            )
        self.contract = contract
        self.budget = budget
        self._retry_for = max(retry_for, budget)
        self._key = key
        self._courier_of = cache(lambda process: Courier(url, key))
        self._courier_of(os.getpid())  # Now, so that a bad URL fails at start-up.

    @property
    def _courier(self) -> Courier:
        return self._courier_of(os.getpid())

    @classmethod
    def sharing(cls, client: "_Calls") -> Self:
        """A client of this kind on another's connections and retries. Closing either closes both."""
        twin = cls.__new__(cls)
        vars(twin).update(vars(client))
        return twin

    def reference(self, handoff: Handoff, *, call_id: str) -> str:
        """The reference that sending this handoff on this call gets, known without asking the service."""
        if not isinstance(handoff, Handoff):
            raise InputError("That is not a handoff. Make one with `contract.build(state)`.")
        return reference_for(self._key, _usable(call_id), handoff.desk, len(handoff.route))

    def _send(self, handoff: Handoff, call_id: str, previous: str | None) -> _Call[Receipt]:
        reference = self.reference(handoff, call_id=call_id)
        offer = Offer(
            call_id=_usable(call_id),
            handoff=handoff.record,
            previous=previous if is_reference(previous) else None,
            sequence=time.time_ns() // 1000,
        )

        def read(reply: Reply) -> Receipt:
            if (answer := _parsed(Acknowledgement, reply)) is None:
                problem = reply.problem or "the answer did not come from saidonce"
                return Receipt(reference=reference, delivered=False, handoff=handoff, problem=problem)
            held = handoff
            if answer.dropped:
                log.warning(_DROPPED, reference, ", ".join(answer.dropped))
                held = handoff.without(*answer.dropped)
            problem = "" if answer.status.is_open else f"this handoff has already ended as {answer.status}"
            return Receipt(
                reference=reference,
                delivered=not problem,
                handoff=held,
                problem=problem,
                dropped=answer.dropped,
            )

        return _Call(self._start("POST", "/v1/handoffs", offer, persist=True, subject=reference), read)

    def _outcome(self, reference: str) -> _Call[Outcome | None]:
        return _Call(self._start("GET", _path(reference, "outcome")), _outcome_in)

    def _report(self, reference: str, status: Reportable) -> _Call[Outcome | None]:
        if status not in get_args(Reportable):
            raise InputError(f"That status cannot be reported. {suggest(status, get_args(Reportable))}")
        return self._change(reference, "reports", Report(status=status), persist=True)

    def _accept(self, reference: str, by: str) -> _Call[Outcome | None]:
        if not (taker := _short(by)):
            raise InputError("`by` is empty. It is what tells one taker from another.")
        # A taker who was told no must not be given the call later.
        return self._change(reference, "accept", Acceptance(by=taker), persist=False)

    def _call_back(self, reference: str, phone: str | None) -> _Call[Outcome | None]:
        return self._change(reference, "callback", CallbackRequest(phone=_short(phone)), persist=True)

    def _change(
        self, reference: str, action: str, message: Message, *, persist: bool
    ) -> _Call[Outcome | None]:
        errand = self._start("POST", _path(reference, action), message, persist=persist, retry_missing=True)
        return _Call(errand, _outcome_in)

    def _fetch(self, reference: str) -> _Call[Received | None]:
        def read(reply: Reply) -> Received | None:
            contents = _parsed(Contents, reply)
            return self._received(contents) if contents else None

        return _Call(self._start("GET", _path(reference, "contents")), read)

    def _find(self, call_id: str | None, code: str | None) -> _Call[tuple[Outcome, ...]]:
        search = Search(call_id=_usable(call_id) if call_id else None, code=_short(code))
        errand = self._start("POST", "/v1/search", search)
        return _Call(errand, lambda reply: (_parsed(Matches, reply) or Matches()).matches)

    def _returning(self, now: Handoff) -> _Call[OpenCases]:
        phone, customer_id = (_short(now.facts.get(name)) for name in ("caller_phone", "customer_id"))
        caller = Caller(phone=phone, customer_id=customer_id, tier=now.tier)

        def read(reply: Reply) -> OpenCases:
            answer = _parsed(Returning, reply)
            return (
                OpenCases(answer.has_open_case, tuple(map(self._received, answer.cases)))
                if answer
                else OpenCases()
            )

        return _Call(self._start("POST", "/v1/returning", caller), read)

    def _post_audit(self, results: Sequence[Audited]) -> _Call[AuditReceipt | None]:
        if len(results) > MAX_AUDITED:
            raise InputError(f"Post at most {MAX_AUDITED} audit results at a time.")
        errand = self._start("POST", "/v1/audits", Audit(results=tuple(results)))
        return _Call(errand, lambda reply: _parsed(AuditReceipt, reply))

    def _received(self, contents: Contents) -> Received:
        return Received(contents.reference, Handoff(self.contract.spec, contents.handoff).as_arrived())

    def _start(
        self,
        method: str,
        path: str,
        message: Message | None = None,
        *,
        persist: bool = False,
        subject: str = "",
        retry_missing: bool = False,
    ) -> Errand:
        give_up_at = time.monotonic() + (self._retry_for if persist else self.budget)
        body = message.model_dump_json() if message else None
        errand = Errand(method, path, body, give_up_at, subject, retry_missing)
        self._courier.start(errand)
        return errand


class Client(_Calls):
    """For synchronous code. Make one and share it between threads. A call that fails returns nothing."""

    def send(self, handoff: Handoff, *, call_id: str, previous: str | None = None) -> Receipt:
        """Offers the handoff to its desk. Sending again on the same call makes no second handoff.

        `previous` is the reference of the hop that it carries on from.
        """
        return self._wait(self._send(handoff, call_id, previous))

    def outcome(self, reference: str) -> Outcome | None:
        """Where the handoff stands."""
        return self._wait(self._outcome(reference))

    def report(self, reference: str, status: Reportable) -> Outcome | None:
        """Tells the service what the platform saw. Reports may be repeated and come in any order."""
        return self._wait(self._report(reference, status))

    def accept(self, reference: str, *, by: str) -> Outcome | None:
        """Takes the handoff. Returns None if someone else has, or if the service does not answer in time."""
        return self._wait(self._accept(reference, by))

    def call_back(self, reference: str, *, phone: str | None = None) -> Outcome | None:
        """Queues the case for the desk to call the caller, and returns the callback's own outcome."""
        return self._wait(self._call_back(reference, phone))

    def fetch(self, reference: str) -> Received | None:
        """The handoff, for the agent that is taking the call. Once the transfer is over there is none."""
        return self._wait(self._fetch(reference))

    def find(self, *, call_id: str | None = None, code: str | None = None) -> tuple[Outcome, ...]:
        """Every handoff with that call id or spoken code, newest first."""
        return self._wait(self._find(call_id, code))

    def returning(self, now: Handoff) -> OpenCases:
        """The unfinished cases of the caller on this call, given `contract.build(state)` of this call."""
        return self._wait(self._returning(now))

    def post_audit(self, results: Sequence[Audited]) -> AuditReceipt | None:
        """Adds up to `MAX_AUDITED` calls' findings to the desk's report. Posting again changes nothing."""
        return self._wait(self._post_audit(results))

    def close(self, *, wait: float = CLOSING_WAIT) -> None:
        """Gives pending retries `wait` seconds to finish."""
        self._courier.close(wait)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _wait(self, call: _Call[_Result]) -> _Result:
        with suppress(TimeoutError):
            call.errand.reply.result(self.budget)
        return call.result()


class AsyncClient(_Calls):
    """`Client` for asyncio. It belongs to no event loop, and a cancelled call still reaches the service."""

    async def send(self, handoff: Handoff, *, call_id: str, previous: str | None = None) -> Receipt:
        """See `Client.send`."""
        return await self._wait(self._send(handoff, call_id, previous))

    async def outcome(self, reference: str) -> Outcome | None:
        """See `Client.outcome`."""
        return await self._wait(self._outcome(reference))

    async def report(self, reference: str, status: Reportable) -> Outcome | None:
        """See `Client.report`."""
        return await self._wait(self._report(reference, status))

    async def accept(self, reference: str, *, by: str) -> Outcome | None:
        """See `Client.accept`."""
        return await self._wait(self._accept(reference, by))

    async def call_back(self, reference: str, *, phone: str | None = None) -> Outcome | None:
        """See `Client.call_back`."""
        return await self._wait(self._call_back(reference, phone))

    async def fetch(self, reference: str) -> Received | None:
        """See `Client.fetch`."""
        return await self._wait(self._fetch(reference))

    async def find(self, *, call_id: str | None = None, code: str | None = None) -> tuple[Outcome, ...]:
        """See `Client.find`."""
        return await self._wait(self._find(call_id, code))

    async def returning(self, now: Handoff) -> OpenCases:
        """See `Client.returning`."""
        return await self._wait(self._returning(now))

    async def post_audit(self, results: Sequence[Audited]) -> AuditReceipt | None:
        """See `Client.post_audit`."""
        return await self._wait(self._post_audit(results))

    async def close(self, *, wait: float = CLOSING_WAIT) -> None:
        """See `Client.close`."""
        await asyncio.to_thread(self._courier.close, wait)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _wait(self, call: _Call[_Result]) -> _Result:
        await asyncio.wait([asyncio.wrap_future(call.errand.reply)], timeout=self.budget)
        return call.result()


def _parsed(model: type[_Message], reply: Reply) -> _Message | None:
    """A proxy's page that came with status 200 is no answer."""
    with suppress(ValueError):
        return model.model_validate_json(reply.body) if reply.body else None
    return None


def _outcome_in(reply: Reply) -> Outcome | None:
    return _parsed(Outcome, reply)


def _path(reference: str, part: str) -> str:
    """A reference comes from a header that anyone may have written, so it must not choose the path."""
    return f"/v1/handoffs/{reference if is_reference(reference) else 'malformed'}/{part}"


def _short(value: object) -> str | None:
    """What a caller said may be anything, and must not make a call here raise."""
    return one_line(str(value or ""))[:200] or None


def _usable(call_id: str) -> str:
    if not call_id:
        raise InputError("`call_id` is empty. It is what tells one caller's handoff from another's.")
    call_id = str(call_id)
    return call_id if is_call_id(call_id) else hashlib.sha256(call_id.encode(errors="replace")).hexdigest()
