"""The case page, and all that a person can do on it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import HTMLResponse

from saidonce.core.values import Tier
from saidonce.errors import ConflictError, InputError, Message
from saidonce.service.context import TheService
from saidonce.service.desk.case_view import CaseView
from saidonce.service.desk.pages import fragment, go_to, page
from saidonce.service.desk.session import TheViewer
from saidonce.service.problems import describe
from saidonce.store import Store
from saidonce.store.accounts import Account
from saidonce.store.lifecycle import can_accept

Field = Annotated[str, Form()]

router = APIRouter(prefix="/cases/{reference}")


class Refusal(NamedTuple):
    message: str
    form: str
    """The form to show again, if there is something in it to mend."""
    typed: dict[str, str]


@dataclass
class Visit:
    """One person's request about one case."""

    request: Request
    store: Store
    account: Account
    reference: str
    unproven: bool

    def show(self, refusal: Refusal | None = None, status: int = 200) -> Response:
        hops = self.store.lookup.open_case(self.reference, self.account)
        case = CaseView(self.store.contract, hops, self.account, unproven=self.unproven)
        dials = self.request.app.state.service.settings.dialling is not None
        deliveries = self.store.deliveries.of([hop.row.reference for hop in hops])
        return page(
            self.request,
            "case.html",
            status=status,
            case=case,
            deliveries=deliveries,
            refusal=refusal,
            dials=dials,
        )

    def here(self, done: str = "", fact: str = "") -> str:
        """The case page, at the fact that was just dealt with, so that the keyboard keeps its place."""
        query = urlencode(({"by": "phone"} if self.unproven else {}) | ({"done": done} if done else {}))
        return f"/cases/{self.reference}" + (query and f"?{query}") + (fact and f"#fact-{quote(fact)}")

    def do(self, action: Callable[[], object], then: str, form: str = "", **typed: str) -> Response:
        """Goes on to `then`, or shows the case again with the reason why not."""
        # Another desk's case is missing, whatever is sent.
        self.store.lookup.get(self.reference, self.account)
        try:
            action()
        except (InputError, ConflictError) as error:
            status, _, message = describe(error)
            # What was typed comes back to be mended, but never a secret.
            kept = {
                name: self.store.contract.spec.redactor.redact(text[:5000]) for name, text in typed.items()
            }
            return self.show(Refusal(message, form if status == 422 else "", kept), status)
        return go_to(then)


async def _visit(
    request: Request, reference: str, viewer: TheViewer, service: TheService, by: str = ""
) -> Visit:
    return Visit(request, service.store, viewer.account, reference.lower(), unproven=by == "phone")


TheVisit = Annotated[Visit, Depends(_visit)]


@router.get("")
def case_page(visit: TheVisit) -> Response:
    return visit.show()


@router.get("/news")
def case_news(visit: TheVisit, since: int = 0) -> Response:
    """What has become of the case since a version of it. It holds no facts, so it is not logged as a read."""
    row = visit.store.lookup.get(visit.reference, visit.account)
    if row.version == since:
        return Response(status_code=204)
    values = {"row": row, "me": visit.account.name, "can_accept": can_accept(row), "url": visit.here()}
    return HTMLResponse(fragment(visit.store.contract.spec.locale, "news.html", **values))


@router.post("/accept")
def accept_case(visit: TheVisit) -> Response:
    def accept() -> None:
        visit.store.lifecycle.accept(visit.reference, visit.account, unproven=visit.unproven)

    return visit.do(accept, visit.here())


@router.post("/decline")
def decline_case(visit: TheVisit) -> Response:
    return visit.do(lambda: visit.store.lifecycle.decline(visit.reference, visit.account), "/?done=declined")


@router.post("/complete")
def complete_case(visit: TheVisit) -> Response:
    return visit.do(
        lambda: visit.store.lifecycle.complete(visit.reference, visit.account), "/?done=completed"
    )


@router.post("/correct")
def correct_fact(
    visit: TheVisit, fact: Field = "", value: Annotated[list[str] | None, Form()] = None
) -> Response:
    """Several goals come as a `value` for each ticked box, or as a line for each."""
    text = "\n".join(value or ())

    def correct() -> None:
        given = text.splitlines() if fact == "goal" and "\n" in text else text
        visit.store.casework.correct(visit.reference, fact, given, visit.account)

    return visit.do(correct, visit.here("saved", fact), f"correct-{fact}", value=text)


@router.post("/confirm")
def confirm_fact(visit: TheVisit, fact: Field = "") -> Response:
    return visit.do(
        lambda: visit.store.casework.confirm(visit.reference, fact, visit.account), visit.here("saved", fact)
    )


@router.post("/remove")
def remove_fact(visit: TheVisit, fact: Field = "") -> Response:
    return visit.do(
        lambda: visit.store.casework.remove(visit.reference, fact, visit.account), visit.here("saved")
    )


@router.post("/step-up")
def step_up(visit: TheVisit, tier: Field = "", factor: Field = "") -> Response:
    def record() -> None:
        if tier not in list(Tier):
            raise InputError(Message("Choose the tier that the check reaches."))
        visit.store.casework.step_up(
            visit.reference, Tier(tier), factor, visit.account, unproven=visit.unproven
        )

    # The person has now checked who is on the line, however the case was found.
    return visit.do(record, f"/cases/{visit.reference}?done=saved", "step-up", tier=tier, factor=factor)


@router.post("/asked-again")
def asked_again(visit: TheVisit, fact: Field = "") -> Response:
    return visit.do(
        lambda: visit.store.casework.asked_again(visit.reference, fact, visit.account),
        visit.here("noted", fact),
    )


@router.post("/missing-question")
def missing_question(visit: TheVisit, question: Field = "") -> Response:
    def record() -> None:
        visit.store.casework.missing_question(visit.reference, question, visit.account)

    return visit.do(record, visit.here("noted"), "missing-question", question=question)


@router.post("/pass-on")
def pass_on(visit: TheVisit, desk: Field = "", note: Field = "") -> Response:
    def offer() -> None:
        visit.store.lifecycle.pass_on(
            visit.reference, desk, visit.account, note=note, unproven=visit.unproven
        )

    return visit.do(offer, visit.here(), "pass-on", desk=desk, note=note)


@router.post("/dial")
def dial_callback(visit: TheVisit, service: TheService) -> Response:
    def dial() -> None:
        if not service.settings.dialling:
            raise ConflictError(Message("Dialling is not set up here. Call on your own phone."))
        service.settings.dialling.dial(visit.store, visit.reference, visit.account)

    return visit.do(dial, visit.here("dialled"))


@router.post("/replay")
def replay_delivery(visit: TheVisit, destination: Field = "") -> Response:
    return visit.do(
        lambda: visit.store.deliveries.replay(visit.reference, destination, visit.account),
        visit.here("replayed"),
    )


@router.post("/callback")
def queue_callback(visit: TheVisit, phone: Field = "") -> Response:
    def queue() -> None:
        visit.store.lifecycle.call_back(visit.reference, visit.account, phone=phone.strip() or None)

    return visit.do(queue, "/?done=callback", "callback", phone=phone)
