"""Takes cases through every page and refusal of the desk, with a contract whose own text is Greek."""

from contextlib import contextmanager

import httpx

from saidonce import Contract
from saidonce.core.record import TranscriptTurn
from saidonce.errors import UnavailableError
from saidonce.protocol import Audited, Status
from saidonce.service.dialling import Dialling
from saidonce.service.outbox import DeliveryError, Destination
from saidonce.store.accounts import SYSTEM
from tests.core.heard_cases import with_words
from tests.desk.steps import PHONE, Person
from tests.running import opened, serving, until

# Markup, a closing quote and both kinds of placeholder.
HOSTILE = """<u>Ω</u>"'><u>%(u)s %s {u}"""
CONTRACT = """
name: tour
listen: true
transcript: true
facts:
  order: {type: id, label: Παραγγελία, ask: Ποια παραγγελία;, say: παραγγελία}
  paid: {type: boolean, label: Πληρωμή, ask: Πληρώσατε;}
  price: {type: money, currency: EUR, label: Τιμή}
  day: {type: date, label: Ημέρα}
  slot: {type: datetime, label: Ραντεβού}
  size: {type: choice, choices: [μικρό, μεγάλο], label: Μέγεθος}
  items: {type: records, label: Είδη, fields: {item: {label: Είδος}, gift: {type: boolean, label: Δώρο}}}
secrets: [pin]
goals:
  refund: {label: Επιστροφή, needs: [order, paid, size], tier: high}
desks:
  first:
    label: Πρώτο
    phone: "+14155550198"
    destinations: [crm, erp]
    may: {low: [Απάντηση], high: [Ακύρωση]}
  second: {label: Δεύτερο, phone: "+14155550199", queue: Ουρά, agent: Βοηθός}
"""
STATE = {
    "caller_name": HOSTILE,
    "caller_phone": PHONE,
    "customer_id": "4170",
    "tier": "low",
    "goal": "refund",
    "order": "55210",
    "price": 1234.5,
    "day": "2026-10-03",
    "items": [{"item": HOSTILE, "gift": True}],
    "note": "Σημείωση " * 40,
    "attempts": [{"action": f"Δοκιμή {number}"} for number in range(9)],
    "pin": "7319",
    **{f"κλειδί{number}": 1 for number in range(9)},
}


class Unconfirmed:
    def dial(self, *, desk, caller):
        raise UnavailableError("No answer.")


class Down(Destination):
    """Fails without opening a connection."""

    retry_after: float | None = None

    def render(self, parcel):
        return ""

    async def send(self, http, body, delivery_id):
        raise DeliveryError("No answer", retry_after=self.retry_after)


DESTINATIONS = {
    name: Down(url="http://127.0.0.1", retry_after=wait) for name, wait in (("crm", None), ("erp", 0))
}


@contextmanager
def desk_in(locale, folder):
    with (
        opened(folder / "saidonce.db", Contract(f"{CONTRACT}locale: {locale}")) as store,
        serving(store, dialling=Dialling(Unconfirmed(), ("+1",)), destinations=DESTINATIONS) as desk,
    ):
        yield desk


def send(desk, call_id, **changes):
    with desk.client() as client:
        handoff = desk.store.contract.build(STATE | changes, desk="first")
        return client.send(handoff, call_id=call_id).reference


def tour(desk):
    """Yields each page's response as it is reached."""
    yield from _signing_in(desk)
    with Person(desk.url, desk.add_person("ana")) as ana, Person(desk.url, desk.add_person("ben")) as ben:
        ana.follow_redirects = ben.follow_redirects = True
        yield from map(ana.get, ("/", "/report", "/find"))
        yield from _working_a_case(desk, ana, ben)
        yield from _calling_back(desk, ana)
        yield from _confirming(desk, ana)
        for number in range(2):
            send(desk, f"10{number}", caller_name=None)
        yield from (ana.submit("/find", query=query) for query in (PHONE, "000000"))
        yield from map(ana.get, ("/", "/calls/0", "/cases/0", "/sign-out", "/static/0"))
        yield ana.post("/find")
        yield ana.post("/find", headers={"sec-fetch-site": "cross-site"})
        for query in ("", "desk=0", "first=0", "first=2020-01-01", "first=2020-01-02&last=2020-01-01"):
            yield ana.get(f"/report?{query}")


def _signing_in(desk):
    invitation = f"/invitation/{desk.store.accounts.add_person('eva', None)}"
    with httpx.Client(base_url=desk.url) as stranger:
        yield from map(stranger.get, ("/sign-in", invitation, "/invitation/0"))
        yield stranger.post("/sign-in", data={"name": HOSTILE, "password": "0"})
        yield from (stranger.post(invitation, data={"password": "0", "again": again}) for again in "01")


def _working_a_case(desk, ana, ben):
    case = f"/cases/{(reference := send(desk, '1'))}"
    yield from map(ana.get, ("/", case, f"{case}?by=phone", f"{case}/news?since=one"))
    yield ana.submit(f"{case}/accept")
    yield from (ben.submit(f"{case}/{action}") for action in ("accept", "decline", "complete"))
    yield from map(ben.get, ("/", f"{case}/news"))
    for fact in ("paid", "price", "day", "slot", "size", "items", "caller_phone", "tier"):
        yield ana.submit(f"{case}/correct", fact=fact, value="Ω")
    for value in ("4111111111111111", "?", "55211"):
        yield ana.submit(f"{case}/correct", fact="order", value=value)
    yield ana.submit(f"{case}/correct", fact="note", value=HOSTILE)
    for action in ("asked-again", "remove", "remove", "asked-again"):
        yield ana.submit(f"{case}/{action}", fact="price")
    yield ana.submit(f"{case}/asked-again", fact="order")
    yield from (ana.submit(f"{case}/step-up", tier=tier, factor=HOSTILE) for tier in ("", "low", "medium"))
    yield from (ana.submit(f"{case}/missing-question", question=question) for question in ("", HOSTILE))
    with desk.client() as client:
        client.post_audit([Audited(reference=reference, asked_again=["order"], secrets=["pin"])])
    until(lambda: all(delivery.detail for delivery in desk.store.deliveries.of([reference])))
    yield from (ana.submit(f"{case}/replay", destination=name) for name in ("0", "erp", "crm"))
    yield ana.submit(f"{case}/pass-on", desk="second", note=HOSTILE)
    yield ana.get(f"{case}/news")
    yield ana.submit(f"{case}/complete")


def _confirming(desk, ana):
    handoff = with_words(
        desk.store.contract,
        state={"price": 12},
        heard={"goal": "refund", "order": "55210"},
        quotes=dict.fromkeys(("order", "price", "paid", "attempts"), HOSTILE) | {"size": "μικρό"},
        request="Ένας καφές",
        agent_note=HOSTILE,
        transcript=tuple(TranscriptTurn(speaker=speaker, text=HOSTILE) for speaker in ("agent", "caller")),
    )
    with desk.client() as client:
        case = f"/cases/{client.send(handoff, call_id='4').reference}"
    yield ana.get("/")
    yield ana.submit(f"{case}/accept")
    yield from (ana.submit(f"{case}/confirm", fact=fact) for fact in ("order", "order", "size"))


def _calling_back(desk, ana):
    declined, abandoned = send(desk, "2"), send(desk, "3")
    desk.store.lifecycle.report(abandoned, Status.ABANDONED, SYSTEM)
    yield ana.submit(f"/cases/{declined}/decline")
    for reference in (declined, abandoned):
        yield from map(ana.get, (f"/cases/{reference}", f"/cases/{reference}/news"))
    yield ana.submit(f"/cases/{abandoned}/callback")
    yield ana.get(f"/cases/{abandoned}")
    callback = desk.store.lookup.get(abandoned, SYSTEM).next
    yield from (
        ana.submit(f"/cases/{callback}/{action}") for action in ("accept", "dial", "dial", "complete")
    )
