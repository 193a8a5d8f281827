"""Records, `join`, `map` and several goals."""

import json
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal

import pytest

from saidonce import Contract, ContractError, Money
from tests.conftest import every_output

CONTRACT = Contract("""
name: airline
facts:
  caller_name: {from: [first_name, last_name], join: " "}
  tier: {from: authenticated, map: {true: medium}}
  ticket: {type: id, from: [airline, serial], join: "-"}
  cabin: {type: choice, choices: [economy, business], map: {Y: economy, 2: business}}
  slot: {type: datetime}
  boarding: {type: time}
  bags: {type: integer}
  legs:
    type: records
    fields:
      flight: {type: id}
      day: {from: date, type: date}
      fare: {from: price.total, type: money, currency: EUR}
      remark:
secrets: [passport]
goals:
  rebook: {needs: [legs], tier: medium}
  add_bag: {label: Add a bag, needs: [bags], tier: high}
desks: {desk: {needs: []}}
""")
LEGS = [
    {"flight": "BA117", "date": "29 Aug 2026", "price": {"total": 120}},
    {"flight": "PW4W6T", "remark": "Window; or aisle: either"},
]
ITEMS = (
    {"flight": "BA117", "day": date(2026, 8, 29), "fare": Money(amount=Decimal(120), currency="EUR")},
    {"flight": "PW4W6T", "remark": "Window; or aisle: either"},
)


@dataclass
class Leg:
    flight: str
    date: str | None = None


@pytest.mark.parametrize("legs", [LEGS, json.dumps(LEGS), tuple(LEGS)], ids=["list", "json", "tuple"])
def test_records_cross_typed_and_survive_the_wire(legs):
    handoff = CONTRACT.build({"legs": legs, "goal": "rebook"})
    assert (handoff.facts["legs"], handoff.complete, handoff.not_carried) == (ITEMS, True, ())
    assert CONTRACT.admit(CONTRACT.read(handoff.to_json()).record) == handoff
    assert Contract("name: later").read(handoff.to_json()).facts["legs"] == ITEMS
    assert hash(handoff) == hash(CONTRACT.read(handoff.to_json()))
    with pytest.raises(TypeError):
        handoff.facts["legs"][0]["flight"] = "changed"


def test_one_object_is_one_item():
    assert CONTRACT.build({"legs": Leg("BA117")}).facts["legs"] == ({"flight": "BA117"},)


def test_only_declared_fields_cross():
    leg = {"flight": "BA117", "meal": {"coeliac": 1}, "passport": "marmalade", "remark": "Likes marmalade"}
    handoff = CONTRACT.build({"legs": [leg]})
    assert handoff.facts["legs"] == ({"flight": "BA117", "remark": "Likes [secret]"},)
    assert (handoff.causes, handoff.withheld) == ({"legs.meal": "undeclared"}, ("legs.passport",))
    assert "coeliac" not in every_output(handoff)


@pytest.mark.parametrize("legs", [{"sertraline": {"flight": "BA117"}}, ["sertraline"], "sertraline"])
def test_what_holds_no_items_is_named_and_shows_nothing(legs):
    handoff = CONTRACT.build({"legs": legs})
    assert (handoff.facts, handoff.causes) == ({}, {"legs": "wrong_type"})


@pytest.mark.parametrize(
    ("leg", "causes"),
    [
        ({"flight": "BA117", "date": "31 Feb 2026"}, {"legs.date": "wrong_type"}),
        ({"flight": "4111111111111111", "date": "2026-08-29"}, {"legs.flight": "card_number"}),
    ],
)
def test_records_that_lost_a_field_are_shown_but_not_promised(leg, causes):
    handoff = CONTRACT.admit(CONTRACT.build({"legs": [leg], "goal": "rebook"}).record)
    assert (len(handoff.facts["legs"][0]), handoff.causes, handoff.complete) == (1, causes, False)


def test_records_are_read_from_labelled_lines():
    typed = "Flight: BA117; day: 29 Aug 2026; Fare: €120\nflight: PW4W6T; Remark: Window; or aisle: either"
    assert CONTRACT.amend(CONTRACT.build({}), {"legs": typed}).facts["legs"] == ITEMS


def test_times_survive_the_wire():
    handoff = CONTRACT.build({"slot": "2026-08-29T14:30:00+01:00", "boarding": "2:30 pm"})
    expected = {"slot": datetime.fromisoformat("2026-08-29T14:30+01:00"), "boarding": time(14, 30)}
    assert CONTRACT.admit(CONTRACT.read(handoff.to_json()).record).facts == expected


def test_a_datetime_without_its_time_is_not_known():
    handoff = CONTRACT.read(CONTRACT.build({"slot": "2026-08-29"}).to_json())
    assert (handoff.facts, handoff.knows("slot")) == ({"slot": date(2026, 8, 29)}, False)


@pytest.mark.parametrize(
    ("state", "facts"),
    [
        ({"first_name": "Ada", "last_name": "King"}, {"caller_name": "Ada King"}),
        ({"first_name": "Ada", "last_name": "N/A"}, {"caller_name": "Ada"}),
        ({"first_name": "{{first}}", "last_name": None}, {}),
        ({"airline": 125, "serial": "0042"}, {"ticket": "125-0042"}),
        ({"airline": 125}, {}),
    ],
)
def test_join(state, facts):
    assert CONTRACT.admit(CONTRACT.build(state).record).facts == facts


@pytest.mark.parametrize(
    ("state", "facts"),
    [
        ({"authenticated": True}, {"tier": "medium"}),
        ({"authenticated": "TRUE"}, {"tier": "medium"}),
        ({"authenticated": False}, {}),
        ({"authenticated": "high"}, {}),
        ({"authenticated": {"ok": True}}, {}),
        ({"cabin": "y"}, {"cabin": "economy"}),
        ({"cabin": 2}, {"cabin": "business"}),
    ],
)
def test_map(state, facts):
    handoff = CONTRACT.admit(CONTRACT.build(state).record)
    assert (handoff.facts, handoff.not_carried) == (facts, ())


def test_a_flag_that_is_lowered_takes_the_tier_with_it():
    first = CONTRACT.build({"authenticated": True})
    assert CONTRACT.build({"authenticated": False}, after=first).tier == "unverified"
    assert CONTRACT.build({"authenticated": False}, after=first.as_arrived()).tier == "medium"


@pytest.mark.parametrize(
    "goal", [["rebook", "Add a bag"], "rebook, add_bag", '["rebook", "add_bag", "rebook"]']
)
def test_several_goals_add_their_needs_and_take_the_strongest_tier(goal):
    handoff = CONTRACT.admit(CONTRACT.build({"goal": goal, "bags": 1}).record)
    assert (handoff.goals, handoff.required_tier) == (("rebook", "add_bag"), "high")
    assert [question.fact for question in handoff.still_to_ask] == ["legs"]


def test_one_undeclared_goal_among_several_leaves_the_needs_unknown():
    assert not CONTRACT.build({"goal": ["add_bag", "complain"], "bags": 1}).complete
    assert CONTRACT.build({"goal": "rebook, if it is free"}).goals == ("rebook, if it is free",)
    assert CONTRACT.build({"goal": ["rebook"]}).facts["goal"] == "rebook"


@pytest.mark.parametrize(
    ("state", "number"),
    [({"bags": 1, "goal": "rebook"}, 1), ({"legs": LEGS}, 2), ({"goal": ["rebook", "add_bag"]}, 2)],
)
def test_a_record_is_written_in_the_oldest_format_that_holds_it(state, number):
    assert json.loads(CONTRACT.build(state).to_json())["format"] == number


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ("a: {type: records}", "records need `fields`"),
        ("a: {fields: {b: }}", "Add `type: records`"),
        ("a: {type: records, fields: {b: {type: records}}}", "cannot be nested"),
        ("a: {type: records, fields: {b: {typ: id}}}", "Did you mean 'type'"),
        ("a: {type: records, fields: {pin: }}", "both a secret and a source"),
        ("a: {join: ' '}", "nothing to join"),
        ("tier: {map: {true: meduim}}", "Did you mean 'medium'"),
        ("a: {type: integer, map: {x: lots}}", "not a valid integer"),
        ("a: {allow_card_number: true}", "Add `type: id`"),
    ],
)
def test_mistakes_in_the_new_keys_are_found_at_load(facts, said):
    with pytest.raises(ContractError, match=said):
        Contract(f"name: x\nsecrets: [pin]\nfacts:\n  {facts}")
