"""Twilio's side of a call: it signs requests with the real SDK and follows the TwiML that it gets."""

import asyncio
import json
import warnings
from xml.etree import ElementTree

from fastapi import FastAPI
from twilio.request_validator import RequestValidator

from saidonce import Contract
from saidonce.adapters.twilio import Handoffs
from tests.conftest import DISPUTE_YAML

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "Using `httpx`")  # Starlette would rather have httpx2.
    from fastapi.testclient import TestClient

PUBLIC_URL = "https://agents.example.com"
AUTH_TOKEN, SHARED_KEY = "an auth token", "a shared key"
CALLER = "+14155550123"
PHONE, SIP, FLEX = 'phone: "+14155550199"', "sip: sip:desk@example.com", f"queue: WW{'ab' * 16}"


def signed(url, form, key=AUTH_TOKEN, algorithm=None):
    settings = {"X-Twilio-Webhooks-Signature-Settings": f"key=k1,algorithm={algorithm}"} if algorithm else {}
    return settings | {"X-Twilio-Signature": RequestValidator(key).compute_signature(url, form, algorithm)}


def dispute_line(client, address=PHONE, call_id="call-1", **options):
    client.contract = Contract(DISPUTE_YAML.replace("  disputes:\n", f"  disputes:\n    {address}\n"))
    return line_to(client, "disputes", call_id, **options)


def line_to(client, desk, call_id="call-1", **options):
    handoffs = Handoffs(client, to=desk, public_url=PUBLIC_URL, **options)
    app = FastAPI()
    app.include_router(handoffs.router)
    return Line(app, call_id, handoffs)


class Line:
    def __init__(self, app, call_id="call-1", handoffs=None):
        self.http, self.handoffs = TestClient(app), handoffs
        self.setup = {"type": "setup", "callSid": call_id, "from": CALLER, "direction": "inbound"}
        self.given, self.heard, self.signing = [], [], {}

    def post(self, url, **fields):
        form = {"CallSid": self.setup["callSid"], "CallStatus": "in-progress", "CallerName": ""} | fields
        response = self.http.post(
            url.removeprefix(PUBLIC_URL), data=form, headers=signed(url, form, **self.signing)
        )
        assert (response.status_code, response.headers["content-type"]) == (200, "text/xml; charset=utf-8")
        self.given.append(response.text)
        return ElementTree.fromstring(response.text)

    def to_caller(self, url, **fields):
        self.twiml = self.post(url, **fields)
        self.heard += [say.text for say in self.twiml.iter("Say")]
        return self.twiml

    def hand_over(self, state, desk="disputes", **options):
        message = asyncio.run(self.handoffs.end_message(self.setup, state, desk=desk, **options))
        self.end(message, self.handoffs.action_url)
        return self

    def end(self, message, action):
        assert message.keys() == {"type", "handoffData"}
        assert message["type"] == "end"
        self.data = message["handoffData"]
        self.given.append(self.data)
        self.moving = self.to_caller(action, SessionStatus="ended", HandoffData=self.data)[-1]

    def answer(self):
        """The desk picks up, and this is what it hears."""
        self.screening = self.post(self.moving[0].get("url"))
        return self.screening.find("Gather/Say").text

    def press(self, digits):
        """Whether the desk is joined to the caller."""
        twiml = self.post(self.screening[0].get("action"), Digits=digits) if digits else self.screening
        return twiml.find("Hangup") is None

    def finish(self, **fields):
        return self.to_caller(self.moving.get("action"), **fields)

    def caller_presses(self, digits):
        self.to_caller(self.twiml.find("Gather").get("action"), Digits=digits)

    @property
    def task(self):
        return json.loads(self.moving.find("Task").text)
