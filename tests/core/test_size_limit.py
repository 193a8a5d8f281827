from saidonce.core.size_limit import fit
from tests.conftest import DISPUTE, dispute_state

HANDOFF = DISPUTE.build(dispute_state(note="é" * 500))


def facts(handoff, left_out):
    return " ".join(map(str, handoff.facts.values()))


def test_the_least_needed_facts_go_first():
    assert fit(HANDOFF, facts, 5000)[1] == ()
    assert fit(HANDOFF, facts, 1000)[1] == ("note",)
    text, left_out = fit(HANDOFF, facts, 90)
    assert "Northgate" in text
    assert left_out[-1] == "attempts"


def test_what_cannot_fit_is_refused():
    assert fit(HANDOFF, lambda handoff, left_out: handoff.screen, 10) is None
