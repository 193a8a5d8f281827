from saidonce import Contract
from tests.conftest import DISPUTE, dispute_state


def test_a_verified_caller_is_greeted_by_name_and_told_what_is_known():
    assert DISPUTE.build(dispute_state()).opening == (
        "Hello Jordan Rivera, thanks for waiting. I have your request here: dispute a card transaction. "
        "I already have the account and the charge. To finish this, I need to do one more security check."
    )


def test_it_ends_with_the_next_step():
    def opening(**changes):
        return DISPUTE.build(dispute_state(verified_tier="high", **changes)).opening

    assert opening().endswith("Let's pick up from there.")
    assert opening(disputed_txn_label=None).endswith("the account. Which charge do you want to dispute?")
    assert opening(goal=None).endswith("waiting. What are you calling about?")


def test_an_unverified_caller_hears_no_value():
    for goal in ("dispute_transaction", "Close Jordan's Everyday Checking"):
        opening = DISPUTE.build(dispute_state(verified_tier=None, goal=goal)).opening
        assert not any(value in opening for value in ("Jordan", "Everyday", "Northgate", "4821"))
        assert opening.endswith("I need to confirm who you are.")


def test_a_callback_names_nothing_until_whoever_picks_up_is_verified():
    handoff = DISPUTE.build(dispute_state())
    assert handoff.for_new_call().callback_opening == (
        "Hello, I'm returning your call. Before we go on, I need to confirm who you are."
    )
    assert handoff.callback_opening.startswith("Thank you, Jordan Rivera. I have your request here")


def test_the_contract_can_reword_it():
    contract = Contract("name: x\nwording: {opening_named: 'Hola, {name}.'}")
    assert contract.build({"caller_name": "Ana {0}", "tier": "low"}).opening.startswith("Hola, Ana {0}.")
