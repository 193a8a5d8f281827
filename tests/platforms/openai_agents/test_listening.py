from contextlib import closing

import pytest
from agents import Agent
from agents.strict_schema import ensure_strict_json_schema
from pydantic import BaseModel

from saidonce.adapters.openai_agents import Trail, briefed_handoff, transfer_tool
from tests.adapters.conformance import EXCHANGES, LAST_WORDS, LISTENING, SAID, SPOKEN_PIN, TURNS
from tests.platforms.billing_line import Carrier, found, row_of
from tests.platforms.openai_agents.calls import HISTORIES, Chat


@pytest.fixture
def contract():
    return LISTENING


def chat_with(agent, **options):
    return closing(Chat(agent, {"handoff_trail": Trail("call-1")}, **options))


def callers_words(handoff):
    return [turn.text for turn in handoff.transcript if turn.speaker == "caller"]


@pytest.mark.parametrize("history", HISTORIES)
def test_what_was_heard_survives_each_hop_and_no_turn_is_doubled(history, client, store):
    carrier = Carrier()
    last = Agent("last", tools=[transfer_tool(client, say=carrier.say, move=carrier.move)])
    returns = Agent("returns", handoffs=[briefed_handoff(last, LISTENING, desk="people")])
    with chat_with(Agent("intake", handoffs=[briefed_handoff(returns, LISTENING)]), history=history) as chat:
        for exchange in EXCHANGES:
            chat.say(*exchange)
        chat.say(LAST_WORDS, ("transfer_to_returns", SAID), "Was it boxed?")
        assert found([*SAID.values(), SPOKEN_PIN, "Tromso"], chat.shown) == list(SAID.values())
        chat.say("Yes.", ("transfer_to_last", {}), "Shall I get a person?")
        chat.say("Yes.", "Now?")
        chat.say("Please.", ("transfer_to_people", {}), "")
    handoff = row_of(store).handoff(LISTENING)
    assert dict(handoff.facts) == SAID
    earlier = [text.replace(SPOKEN_PIN, "[PIN]") for speaker, text in TURNS if speaker == "caller"]
    assert callers_words(handoff) == [*earlier, "Yes.", "Yes.", "Please."]


def test_the_handoffs_schema_is_strict():
    schema = briefed_handoff(Agent("returns"), LISTENING).input_json_schema
    assert schema == ensure_strict_json_schema(LISTENING.tool_schema("returns"))


@pytest.mark.parametrize("arguments", ['{"order": ', "", "[]"])
def test_arguments_that_are_no_object_stop_neither_kind_of_transfer(client, arguments):
    carrier = Carrier()
    returns = Agent("returns", tools=[transfer_tool(client, say=carrier.say, move=carrier.move)])
    with chat_with(Agent("intake", handoffs=[briefed_handoff(returns, LISTENING)])) as chat:
        chat.say(LAST_WORDS, ("transfer_to_returns", arguments), ("transfer_to_people", arguments), "")
    assert len(carrier.moves) == 1


def test_an_input_type_of_your_own_is_kept():
    class Ticket(BaseModel):
        priority: int

    handoff = briefed_handoff(Agent("returns"), LISTENING, input_type=Ticket, on_handoff=lambda _c, _t: None)
    assert list(handoff.input_json_schema["properties"]) == ["priority"]


def test_what_a_model_tells_an_agent_that_runs_as_a_tool_is_not_the_callers_word(client, store):
    carrier = Carrier()
    tools = [
        Agent("clerk").as_tool("ask_clerk", "Ask."),
        transfer_tool(client, say=carrier.say, move=carrier.move),
    ]
    with chat_with(Agent("intake", tools=tools)) as chat:
        asking = ("ask_clerk", {"input": "My order is 90417."})
        chat.say(LAST_WORDS, asking, "Noted.", ("transfer_to_people", {"order": "90417"}), "")
    handoff = row_of(store).handoff(LISTENING)
    assert (callers_words(handoff), handoff.causes) == ([LAST_WORDS], {"order": "not_said"})
