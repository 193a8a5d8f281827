import pytest

from saidonce.core.values import Attempt


def verdict(outcome, action="do_something"):
    attempt = Attempt(action=action, outcome=outcome)
    return attempt.succeeded, attempt.failed


FAILURES = [
    "failed", "declined", "not_found", "NOT_FOUND", "cardNotFound", "no availability", "timeout", "timed-out",
    "out of stock", "OutOfStock", "error", "ValueError", "404", "HTTP 503", "402 Payment Required",
    "unsuccessful", "unavailable", "unverified", "couldn't book", "not booked", "cancelled",
    "insufficient_funds", "no_match", "unknown customer", "fully booked", "expired", "sent but bounced",
    "reset failed", "still down", "rechazado", "fehlgeschlagen", "échec",
]  # fmt: skip
SUCCESSES = [
    "booked", "Succeeded", "ok", "200", "refunded 450", "no errors", "completed without errors",
    "no issues found", "unlocked", "succeeded after two failures", "paid in full", "replaced lost card",
    "booked at no extra charge", "confirmed: order no 55210",
]  # fmt: skip


@pytest.mark.parametrize("outcome", FAILURES)
def test_an_outcome_that_says_something_went_wrong_is_a_failure(outcome):
    assert verdict(outcome) == (False, True)


@pytest.mark.parametrize("outcome", SUCCESSES)
def test_an_outcome_that_says_it_was_done_is_a_success(outcome):
    assert verdict(outcome) == (True, False)


@pytest.mark.parametrize(
    "outcome", ["", "pending", "under review", "unknown", "3 results", "sent, awaiting reply"]
)
def test_any_other_outcome_is_neither(outcome):
    assert verdict(outcome) == (False, False)


@pytest.mark.parametrize(
    ("action", "outcome", "went_well"),
    [
        ("cancel_order", "cancelled", True),
        ("cancelOrder", "CANCELED", True),
        ("cancel_order", "not cancelled", False),
        ("block_card", "blocked", True),
        ("unblock_card", "blocked", False),
        ("unassign_seat", "unassigned", True),
        ("retry_declined_payment", "declined", False),
    ],
)
def test_an_outcome_is_judged_by_what_the_action_was_for(action, outcome, went_well):
    assert verdict(outcome, action) == (went_well, not went_well)
