"""A Zendesk ticket whose first comment is private."""

import asyncio
import json
from html import escape
from typing import Annotated, Any

import httpx
from pydantic import Field, PrivateAttr, field_validator

from saidonce.core.spec import Text, Texts
from saidonce.core.text import inert
from saidonce.core.views.heard import caller_title
from saidonce.core.views.request import goal_label
from saidonce.service.outbox.destination import DeliveryError, Destination, Parcel, Secret, check

_LONGEST_SUBJECT = 150
_TOKEN_SECONDS = 3600


class Zendesk(Destination):
    """Signs in by the client credentials grant. Refresh tokens work once, so replicas could not share one."""

    client_id: Text
    client_secret: Secret
    group_id: int | None = None
    tags: Texts = ()
    max_bytes: Annotated[int, Field(ge=1000, le=64_000)] = 64_000

    _token: str = PrivateAttr("")
    _signing_in: asyncio.Lock = PrivateAttr(default_factory=asyncio.Lock)

    def render(self, parcel: Parcel) -> str:
        """Zendesk reads `body` as Markdown, so this is HTML. It expands Liquid in either, so braces go."""
        handoff = parcel.handoff
        wording = handoff.wording
        subject = (wording.ticket_callback if parcel.callback else wording.ticket).format(
            goal=goal_label(handoff), name=caller_title(handoff)
        )
        notes = (parcel.left_out_notice, wording.ticket_identity if handoff.verified else "")
        text = "\n\n".join(filter(None, (handoff.screen, *notes)))
        link = f'<p><a href="{escape(parcel.url)}">{escape(parcel.url)}</a></p>'
        ticket = {
            "subject": inert(subject)[:_LONGEST_SUBJECT],
            "comment": {"html_body": f"<pre><code>{escape(inert(text))}</code></pre>{link}", "public": False},
            "tags": ["saidonce", *self.tags],
        }
        return json.dumps(ticket | ({"group_id": self.group_id} if self.group_id else {}), ensure_ascii=False)

    async def send(self, http: httpx.AsyncClient, body: str, delivery_id: str) -> str:
        """The key covers a ticket too new to be listed; the look-up, one older than the key's two hours."""
        listing = await self._tickets(http, "GET", params={"external_id": delivery_id})
        for ticket in check(listing, "on looking for the ticket").json()["tickets"]:
            if ticket["external_id"] == delivery_id:
                return f"Ticket {int(ticket['id'])}"
        ticket = json.loads(body) | {"external_id": delivery_id}
        created = await self._tickets(http, "POST", json={"ticket": ticket}, key=delivery_id)
        if created.status_code == 400 and "IdempotentRequestError" in created.text:
            raise DeliveryError("An earlier try made the ticket, which is not listed yet")
        return f"Ticket {int(check(created, 'on making the ticket').json()['ticket']['id'])}"

    async def _tickets(
        self, http: httpx.AsyncClient, method: str, *, key: str = "", **request: Any
    ) -> httpx.Response:
        async def with_token(token: str) -> httpx.Response:
            headers = {"authorization": f"Bearer {token}"} | ({"idempotency-key": key} if key else {})
            return await http.request(method, f"{self.url}/api/v2/tickets", headers=headers, **request)

        token = await self._token_other_than("", http)
        response = await with_token(token)
        if response.status_code == 401:
            return await with_token(await self._token_other_than(token, http))
        return response

    async def _token_other_than(self, stale: str, http: httpx.AsyncClient) -> str:
        async with self._signing_in:
            if self._token == stale:
                grant = {
                    "grant_type": "client_credentials",
                    "client_id": self.client_id,
                    "client_secret": self.client_secret.get_secret_value(),
                    "scope": "tickets:read tickets:write",
                    "expires_in": _TOKEN_SECONDS,
                }
                response = await http.post(f"{self.url}/oauth/tokens", json=grant)
                self._token = check(response, "on signing in").json()["access_token"]
            return self._token

    @field_validator("url")
    @classmethod
    def _is_an_origin(cls, url: str) -> str:
        if httpx.URL(url).raw_path != b"/":
            raise ValueError("give the account's address with no path, such as https://acme.zendesk.com")
        return url.rstrip("/")
