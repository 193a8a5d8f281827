import asyncio
import inspect
from dataclasses import dataclass, field
from types import SimpleNamespace

import pytest
from pydantic import BaseModel

from saidonce import Contract
from saidonce.testing import Rehearsal

CONTRACT = Contract("""
name: x
facts: {order: , refund: {type: money}}
secrets: [pin]
goals: {refund: {needs: [order]}}
desks: {returns: {needs: [goal]}}
""")
READY = {"goal": "refund", "order": "A-17"}


def failure(rehearsal, **options):
    with pytest.raises(AssertionError) as caught:
        rehearsal.assert_ready(**options)
    return str(caught.value)


def save(state, key, value):
    state[key] = value


def by_item(context):
    context.state["stray"] = 1  # here


def by_update(context):
    context.state.update(stray=1)  # here


def by_merge(context):
    context.state |= {"stray": 1}  # here


async def by_attribute(context):
    context.userdata.stray = 1  # here


def by_helper(context):
    save(context.state, "stray", 1)  # here


def by_nesting(context):
    details = context.state.setdefault("details", {})
    details["stray"] = 1  # here


def by_slot_event(context):
    events = []
    return [*events, {"event": "slot", "name": "stray", "value": 1}]  # here


def by_swaig_action(context):
    return {"response": "Saved.", "action": [{"set_global_data": {"stray": 1}}]}  # here


@pytest.mark.parametrize(
    "tool",
    [by_item, by_update, by_merge, by_attribute, by_helper, by_nesting, by_slot_event, by_swaig_action],
)
def test_a_stray_key_is_traced_to_its_tool_and_line(tool):
    rehearsal = Rehearsal(CONTRACT, READY)
    rehearsal.assert_ready()
    rehearsal.run(tool, rehearsal.context)
    lines, first = inspect.getsourcelines(tool)
    line = first + next(index for index, text in enumerate(lines) if "# here" in text)
    message = failure(rehearsal)
    assert f"stray', set by {tool.__name__} at " in message
    assert f"test_rehearsal.py:{line}, was not carried" in message
    assert "The desk's screen:\n  Who" in message


@dataclass(slots=True)
class Slotted:
    goal: str = "refund"
    order: str = "A-17"
    stray: int | None = None
    extras: dict = field(default_factory=dict)


class Model(BaseModel):
    goal: str = "refund"
    order: str = "A-17"
    stray: int | None = None


@pytest.mark.parametrize("userdata", [Slotted, Model])
def test_the_users_own_state_class_is_watched(userdata):
    rehearsal = Rehearsal(CONTRACT, userdata())
    rehearsal.assert_ready()
    asyncio.run(rehearsal.arun(by_attribute, rehearsal.context))
    assert isinstance(rehearsal.state, userdata)
    assert "'stray', set by by_attribute at" in failure(rehearsal)


def test_a_real_engines_state_is_read_through_a_function():
    engine = dict(READY)
    rehearsal = Rehearsal(CONTRACT, lambda: engine)
    rehearsal.run(save, engine, "stray", 1)
    assert "'stray', set by save at" in failure(rehearsal)


@pytest.mark.parametrize(
    ("writes", "said"),
    [
        ([], "no tool set 'order'"),
        ([("order", "A-17"), ("order", None)], "'order' was cleared by save"),
        ([("order", {"id": 1})], "is not usable"),
        ([("pin", "7319"), ("order", "7319")], "held nothing but a secret"),
        ([("order", "A-17"), ("goal", "refnud")], "The goal is none of the contract's (refund)"),
    ],
)
def test_an_open_question_comes_with_its_reason(writes, said):
    rehearsal = Rehearsal(CONTRACT, {"goal": "refund"})
    for key, value in writes:
        rehearsal.run(save, rehearsal.state, key, value)
    assert said in failure(rehearsal)


def test_a_secret_that_was_overwritten_is_still_sought_and_never_printed():
    rehearsal = Rehearsal(CONTRACT, READY)
    rehearsal.state.update(pin="7319", note="The first was 7319")
    rehearsal.assert_no_secrets()
    rehearsal.state["pin"] = "2280"
    message = failure(rehearsal)
    assert "The value of 'pin' is in the handoff." in message
    assert "7319" not in message


def test_a_secret_in_a_tools_result_or_only_in_speech_is_a_leak():
    def verify(state):
        state.update(pin="7319", note="Said tulip")
        return {"error": "PIN 7319 is wrong"}

    rehearsal = Rehearsal(CONTRACT, READY)
    rehearsal.run(verify, rehearsal.state)
    message = failure(rehearsal, secrets=("tulip",))
    assert "The value of 'pin' is in the result of verify." in message
    assert "A secret that the caller said is in the handoff." in message


def test_an_amount_that_equals_a_secret_is_no_leak():
    assert (
        Rehearsal(CONTRACT, READY | {"pin": "731", "refund": 731}).assert_ready().facts["refund"].amount
        == 731
    )


def test_each_assertion_stands_alone():
    rehearsal = Rehearsal(CONTRACT, READY | {"stray": 1})
    rehearsal.assert_nothing_to_ask()
    with pytest.raises(AssertionError, match="'stray', set before any tool ran"):
        rehearsal.assert_nothing_lost()


def test_writes_to_a_dict_that_the_tools_hold_are_seen():
    held = dict(READY)

    def tool():
        held["stray"] = 1
        del held["order"]

    rehearsal = Rehearsal(CONTRACT, held)
    rehearsal.run(tool)
    message = failure(rehearsal)
    assert f"test_rehearsal.py:{tool.__code__.co_firstlineno + 1}" in message
    assert "'order' was cleared by" in message


def test_global_data_that_is_changed_and_not_sent_back_is_lost():
    def tool(args, raw_data):
        raw_data["global_data"]["order"] = "A-17"
        return {"action": [{"set_global_data": raw_data["global_data"]}] if args["send"] else []}

    rehearsal = Rehearsal(CONTRACT, {"goal": "refund"})
    rehearsal.run(tool, {"send": False}, {"global_data": rehearsal.state})
    assert "no tool set 'order'" in failure(rehearsal)
    rehearsal.run(tool, {"send": True}, raw_data={"global_data": rehearsal.state})
    rehearsal.assert_ready()


def test_a_tool_object_that_only_wraps_its_function_is_run():
    rehearsal = Rehearsal(CONTRACT, READY)
    rehearsal.run(SimpleNamespace(__wrapped__=by_attribute), rehearsal.context.session)
    assert "'stray', set by by_attribute at" in failure(rehearsal)


def test_a_form_s_requested_slot_is_no_loss():
    rehearsal = Rehearsal(CONTRACT, READY)
    rehearsal.run(lambda: [{"event": "slot", "name": "requested_slot", "value": "order"}])
    rehearsal.assert_ready()


def test_one_spoken_secret_need_not_be_in_a_tuple():
    assert "caller said" in failure(Rehearsal(CONTRACT, READY | {"note": "tulip"}), secrets="tulip")


@pytest.fixture
def listening():
    rehearsal = Rehearsal(Contract("{name: x, listen: true, facts: {order: }, desks: {a: {needs: [order]}}}"))
    rehearsal.hear("agent", "What is the order number?")
    rehearsal.hear("caller", "It is 55210.")
    return rehearsal


def test_a_proposal_that_the_caller_said_crosses(listening):
    listening.propose(order="55210")
    assert listening.assert_ready().facts["order"] == "55210"
    listening.start()
    assert (listening.handoff().facts, listening.handoff().heard) == ({}, {})


def test_an_invented_proposal_is_put_down_to_the_model(listening):
    listening.propose(order="90417")
    message = failure(listening)
    assert "the model's proposal was refused" in message
    assert "'order', proposed by the model, was not carried" in message
