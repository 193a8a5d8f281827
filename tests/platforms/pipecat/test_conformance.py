import asyncio
from contextlib import asynccontextmanager

from saidonce.adapters.pipecat import Trail, briefed, flow_transfer_function, transfer_function
from tests.adapters.conformance import EXCHANGES, LAST_WORDS, Conformance, Seen
from tests.platforms.billing_line import Carrier
from tests.platforms.pipecat.calls import calling


class OnPipecat(Conformance):
    def transfer(self, client, state, call_id):
        carrier = Carrier()
        call = asyncio.run(self.call(client, state | {"handoff_trail": Trail(call_id)}, carrier))
        sent = str([call.model.inputs, call.context.get_messages(), carrier.moves])
        return Seen(" ".join(carrier.heard), sent, moved=bool(carrier.moves))

    def listen(self, client, arguments):
        return asyncio.run(self.converse(client, arguments))

    async def converse(self, client, arguments):
        async with self.listening(client, carrier := Carrier()) as call:
            for exchange in EXCHANGES:
                await call.say(*exchange)
            await call.say(LAST_WORDS, ("transfer_to_people", arguments))
        [tool] = call.context.tools.standard_tools
        results = [
            message for message in call.context.get_messages() if message["role"] in ("tool", "developer")
        ]
        return Seen(
            " ".join(carrier.heard),
            str([results, [move[:2] for move in carrier.moves]]),
            bool(carrier.moves),
            tool.properties,
        )

    def assert_inert(self, seen):
        assert [mark for mark in ("{{", "${", "%{", "<Hangup", "\\r") if mark in seen.said + seen.sent] == []


class TestTheFunction(OnPipecat):
    def listening(self, client, carrier):
        state = {"handoff_trail": Trail("call-1")}
        return calling(carrier, tools=[transfer_function(client, state, move=carrier.move)])

    async def call(self, client, state, carrier):
        async with calling(carrier, tools=[transfer_function(client, state, move=carrier.move)]) as call:
            await call.say("A person, please.", ("transfer_to_disputes", {}))
        return call


class TestABriefedNode(OnPipecat):
    @asynccontextmanager
    async def listening(self, client, carrier):
        node = {"task_messages": [], "functions": [flow_transfer_function(client, move=carrier.move)]}
        async with calling(carrier) as call:
            call.flow.state["handoff_trail"] = Trail("call-1")
            await call.flow.initialize(briefed(node, call.flow, client.contract, desk="returns"))
            yield call

    async def call(self, client, state, carrier):
        node = {"task_messages": [], "functions": [flow_transfer_function(client, move=carrier.move)]}
        async with calling(carrier) as call:
            call.flow.state.update(state)
            await call.flow.initialize(briefed(node, call.flow, client.contract, desk="fraud"))
            await call.say("A person, please.", ("transfer_to_disputes", {}))
        return call
