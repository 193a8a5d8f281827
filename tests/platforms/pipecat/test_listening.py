import pytest
from pipecat.utils.context.llm_context_summarization import LLMContextSummaryConfig

from saidonce.adapters.pipecat import Trail, briefed, flow_handoff_function, flow_transfer_function
from tests.adapters.conformance import EXCHANGES, LAST_WORDS, LISTENING, SAID, SPOKEN_PIN, TURNS
from tests.platforms.billing_line import found, row_of
from tests.platforms.pipecat.calls import calling
from tests.platforms.pipecat.test_calls import in_a_loop


@pytest.fixture
def contract():
    return LISTENING


@in_a_loop
async def test_what_was_heard_survives_a_hop_and_no_turn_is_doubled(client, store):
    async with calling() as call:
        returns = {"task_messages": [], "functions": [flow_transfer_function(client, move=call.carrier.move)]}
        call.flow.state["handoff_trail"] = Trail("call-1")
        functions = [flow_handoff_function(returns, LISTENING, desk="returns")]
        await call.flow.initialize({"task_messages": [], "functions": functions})
        for exchange in EXCHANGES:
            await call.say(*exchange)
        await call.say(LAST_WORDS, ("transfer_to_returns", SAID), "Was it boxed?")
        assert found([*SAID.values(), SPOKEN_PIN, "Tromso"], call.model.inputs[-1]) == list(SAID.values())
        await call.say("Yes.", ("transfer_to_people", {}))
    handoff = row_of(store).handoff(LISTENING)
    assert dict(handoff.facts) == SAID
    earlier = [text.replace(SPOKEN_PIN, "[PIN]") for speaker, text in TURNS if speaker == "caller"]
    assert [turn.text for turn in handoff.transcript if turn.speaker == "caller"] == [*earlier, "Yes."]


@in_a_loop
async def test_a_models_summary_is_not_the_callers_word():
    summary = LLMContextSummaryConfig().summary_message_template.format(summary="The order is 90417.")
    async with calling() as call:
        call.flow.state["handoff_trail"] = trail = Trail("call-1")
        call.context.add_message({"role": "user", "content": summary})
        briefed({}, call.flow, LISTENING, desk="returns", proposed={"order": "90417"})
    assert trail.handoff.causes == {"order": "not_said"}
