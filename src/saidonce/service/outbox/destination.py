"""What a destination is: its settings, how it writes a handoff, and how it sends one."""

import os
import re
import time
from abc import abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Annotated

import httpx
from pydantic import BeforeValidator, ConfigDict, Field, SecretStr, ValidationInfo, field_validator

from saidonce.core.handoff import Handoff
from saidonce.core.spec import Section, Text
from saidonce.errors import SaidonceError

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# These refuse the request itself. A 401, 403 or 404 is often mended while the retries last.
_FINAL_STATUSES = (400, 410, 413, 415, 422)


class DeliveryError(SaidonceError):
    """A try failed. The message is stored and logged, so it must quote neither a response nor a caller.

    The next try is at least `retry_after` seconds away. With None there is no next try.
    """

    code = "not_delivered"

    def __init__(self, message: str, *, retry_after: float | None = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def check(response: httpx.Response, during: str = "") -> httpx.Response:
    """The response, if it is a success. Otherwise raises the `DeliveryError` that its status calls for."""
    if response.is_success:
        return response
    status = response.status_code
    message = f"HTTP {status} {during}".strip()
    if status < 400:
        raise DeliveryError(f"{message}, a redirect, which is never followed", retry_after=None)
    wait = None if status in _FINAL_STATUSES else _seconds(response.headers.get("retry-after", ""))
    raise DeliveryError(message, retry_after=wait)


def _seconds(retry_after: str) -> float:
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return 0


def _from_environment(given: object) -> str:
    if not (variable := re.fullmatch(r"\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*)\}", str(given))):
        raise ValueError("a secret does not belong in this file. Name an environment variable, as in $TOKEN")
    name = variable[1] or variable[2]
    if not (value := os.environ.get(name, "").strip()):
        raise ValueError(f"the environment variable {name} is not set")
    return value


Secret = Annotated[SecretStr, BeforeValidator(_from_environment)]
"""A setting that is written as `$NAME` and read from the environment."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Parcel:
    """A handoff on its way to a destination."""

    handoff: Handoff
    """As it stands now, less the facts in `left_out`."""
    left_out: tuple[str, ...] = ()
    reference: str
    case: str
    """The reference of the first handoff in its case."""
    code: str
    call_id: str | None
    callback: bool
    offered_at: datetime
    url: str
    """Its page on the desk."""

    @property
    def left_out_notice(self) -> str:
        """The sentence that names what did not fit. Empty if everything did."""
        handoff = self.handoff
        labels = [handoff.label(name) for name in self.left_out]
        return handoff.wording.left_out.format(facts=handoff.spec.grammar.joined(labels)) if labels else ""


class Destination(Section):
    """Somewhere that handoffs are delivered. Its fields are its keys in the operator's file."""

    model_config = ConfigDict(hide_input_in_errors=True)

    allow_http: bool = False
    """Whether callers' data may go to another machine unencrypted."""
    url: Text = Field(repr=False)
    max_bytes: Annotated[int, Field(ge=1000)] = 1_000_000
    """The most that `render` may return. The least needed facts are left out until it fits."""

    @abstractmethod
    def render(self, parcel: Parcel) -> str:
        """What to send. It may be called many times, with fewer facts each time."""

    @abstractmethod
    async def send(self, http: httpx.AsyncClient, body: str, delivery_id: str) -> str | None:
        """Sends what `render` returned, and may return a few words for the case page, such as "Ticket 35".

        It is called again with the same id whenever the result is in doubt, and must then make no duplicate.
        Raise `DeliveryError` to fail; any other error is retried.
        """

    @field_validator("url")
    @classmethod
    def _is_safe(cls, given: str, info: ValidationInfo) -> str:
        try:
            url = httpx.URL(given)
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
            raise ValueError("write a whole URL, such as https://example.com")
        if url.userinfo:
            raise ValueError("a password does not belong in this file. Take it out of the URL")
        if url.scheme == "http" and url.host not in _LOOPBACK and not info.data.get("allow_http"):
            raise ValueError("callers' data would go unencrypted. Use https://, or add `allow_http: true`")
        return given
