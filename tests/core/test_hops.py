import pytest

from saidonce import Contract
from saidonce.adapters.trail import Trail
from tests.conftest import DISPUTE, dispute_state, every_output

OTHER_TEAM = Contract("name: other\nsecrets: [pin]")


def test_nothing_from_hop_one_is_lost_at_hop_three():
    first = DISPUTE.build(dispute_state(stray="x"))
    second = OTHER_TEAM.build({"attempts": "call_back|failed", "confirmed": "Accepts the fee"}, after=first)
    third = DISPUTE.build({"goal_stage": "escalated"}, desk="fraud", after=OTHER_TEAM.read(second.to_json()))
    assert third.record.route == ("disputes", "default", "fraud")
    assert third.facts["stage"] == "escalated"
    assert third.facts["confirmed"] == ("Consents to the call being recorded.", "Accepts the fee")
    assert third.attempts[:3] == first.attempts
    assert third.attempts[3].action == "call_back"
    assert (third.withheld, third.not_carried, third.complete) == (first.withheld, ("stray",), True)


def test_a_shared_log_is_not_counted_twice():
    first = DISPUTE.build({"attempts_log": "a|failed"})
    assert len(DISPUTE.build({"attempts_log": "a|failed\na|failed\nb"}, after=first).attempts) == 3


def test_a_secret_learned_later_is_removed_from_earlier_text():
    first = DISPUTE.build({"note": "Kept saying marmalade"})
    second = OTHER_TEAM.build({"pin": "marmalade"}, after=first)
    assert "marmalade" not in every_output(second)
    assert second.redacted == ("note",)


def test_a_fact_that_the_next_contract_calls_secret_stops_there():
    second = Contract("name: x\nsecrets: [charge]").build({}, after=DISPUTE.build(dispute_state()))
    assert "charge" in second.withheld
    assert "Northgate" not in every_output(second)


def test_a_tier_does_not_pass_to_another_customer():
    first = DISPUTE.build(dispute_state())
    assert DISPUTE.build({"customer_id": "cust_00417"}, after=first).tier == "medium"
    assert DISPUTE.build({"customer_id": "cust_2"}, after=first).tier == "unverified"


def test_a_gap_closes_when_a_later_hop_carries_the_key():
    first = DISPUTE.build({"dispute_date": "whenever"})
    assert first.not_carried == ("dispute_date",)
    assert DISPUTE.build({"dispute_date": "2026-08-29"}, after=first).not_carried == ()


def test_a_correction_that_cannot_be_read_reopens_the_question():
    first = DISPUTE.build(dispute_state(dispute_amount="$50"))
    second = DISPUTE.build({"dispute_amount": "much more", "customer_id": ["?"]}, after=first)
    assert "dispute_amount" not in second.facts
    assert second.tier == "unverified"


def test_a_second_try_at_a_later_hop_is_kept():
    first = DISPUTE.build({"attempts_log": "pay|succeeded\npay|failed"})
    assert DISPUTE.build({"attempts_log": "pay|succeeded"}, after=first).attempts[-1].succeeded


def test_a_key_that_an_earlier_hop_carried_is_no_gap():
    state = {"dispute_amount": 5}
    assert OTHER_TEAM.build(state, after=DISPUTE.build(state)).not_carried == ()


def test_an_amendment_passes_the_boundary_and_is_no_hop():
    amended = DISPUTE.amend(DISPUTE.build(dispute_state()), {"charge": "Elm Cafe, PIN 7319", "nothing": 1})
    assert amended.facts["charge"] == "Elm Cafe, PIN [PIN]"
    assert (amended.record.route, amended.not_carried) == (("disputes",), ("nothing",))


SHOP = Contract("name: shop\nfacts: {items: {type: list}, day: {type: date}}\ndesks: {a: , b: , c: }")
CASE = {"caller_name": "Ann", "tier": "low", "items": ["pizza"], "note": "No nuts", "confirmed": ["Fee"]}
DEFAULTS = {"caller_name": "", "tier": "", "items": [], "note": "", "confirmed": []}


@pytest.mark.parametrize("junk", ["N/A", "unknown", "not provided", "{{customer_name}}", "null", None])
def test_a_non_answer_replaces_nothing(junk):
    first = SHOP.build(CASE | {"day": "2026-08-29"})
    state = dict.fromkeys(("caller_name", "items", "note", "day"), junk)
    assert SHOP.build(state, after=first).facts == first.facts
    assert SHOP.build(state).facts == {}


def test_a_sentence_given_for_a_date_replaces_nothing():
    first = SHOP.build({"day": "2026-08-29"})
    assert SHOP.build({"day": "may I speak to a manager"}, after=first).facts == first.facts


@pytest.mark.parametrize("rest", [{}, CASE], ids=["alone", "in the whole state"])
def test_an_emptied_value_clears_its_fact(rest):
    second = SHOP.build(rest | {"items": [], "note": "", "confirmed": []}, after=SHOP.build(CASE))
    assert second.facts == {"caller_name": "Ann", "tier": "low"}


def test_a_state_that_still_holds_the_case_clears_facts_of_a_stored_handoff():
    stored = SHOP.read(SHOP.build(CASE).to_json())
    assert "items" not in SHOP.build(CASE | {"items": []}, after=stored).facts


@pytest.mark.parametrize(
    ("arrive", "state"),
    [
        (lambda first: first, DEFAULTS),
        (lambda first: SHOP.read(first.to_json()), {"items": []}),
        (lambda first: first.as_arrived(), DEFAULTS | {"caller_name": "Ann"}),
    ],
)
def test_the_empty_defaults_of_a_new_agent_clear_nothing(arrive, state):
    first = SHOP.build(CASE)
    second = SHOP.build(state, after=arrive(first))
    assert SHOP.build(state, after=second).facts == second.facts == first.facts


def test_a_new_agent_can_clear_what_it_has_since_held():
    second = SHOP.build({"items": ["soup"]}, after=SHOP.build(CASE).as_arrived())
    third = SHOP.build({"items": [], "note": ""}, after=second)
    assert ("items" in third.facts, third.facts["note"]) == (False, "No nuts")


@pytest.mark.parametrize("reset", [DEFAULTS, dict.fromkeys(CASE)], ids=["empty", "None"])
def test_a_shared_state_that_is_reset_forgets_the_caller(reset):
    trail = Trail("call-1")
    trail.hand_over(SHOP, "a", CASE, [])
    assert trail.hand_over(SHOP, "b", reset, []).facts == {}


@pytest.mark.parametrize("nothing", [None, "", []])
def test_an_amendment_can_remove_a_fact(nothing):
    amended = SHOP.amend(SHOP.build(CASE), {"items": nothing, "note": "unknown"})
    assert CASE.keys() - amended.facts.keys() == {"items"}


def test_a_log_past_its_limit_keeps_its_latest_entries_and_every_other_fact():
    first = SHOP.build(CASE | {"confirmed": [f"Term {n}" for n in range(200)]})
    second = SHOP.admit(SHOP.build({"confirmed": ["Last"]}, after=first).record)
    assert second.facts == first.facts | {"confirmed": (*first.facts["confirmed"][1:], "Last")}
    assert second.causes == {"confirmed": "too_large"}


def test_each_fact_knows_its_source_and_the_platform_never_overrules_the_caller():
    line = {"caller_phone": "+14155550100", "channel": "voice"}
    first = SHOP.build({"caller_phone": "+14155550199"}, defaults=line)
    second = SHOP.amend(SHOP.build({}, after=first, defaults=line), {"note": "Upset"})
    sources = {name: fact.source for name, fact in SHOP.admit(second.record).carried.items()}
    assert sources == {"caller_phone": "tool", "channel": "platform", "note": "desk"}
    assert second.facts["caller_phone"] == "+14155550199"
