"""Records, times, several goals and incomplete facts on the case page and in its forms."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from saidonce import Contract
from saidonce.store.corrections import amended, editable
from tests.core.trades import TRAVEL, TRIP
from tests.desk.steps import press, row_of
from tests.running import opened

CONTRACT = Contract(TRAVEL)


@pytest.fixture
def store(tmp_path):
    with opened(tmp_path / "saidonce.db", CONTRACT) as store:
        yield store


def accepted(desk, person, state=TRIP):
    with desk.client() as client:
        reference = client.send(desk.store.contract.build(state), call_id="call-1").reference
    person.submit(f"/cases/{reference}/accept")
    return reference


def handoff_at(desk, reference):
    return row_of(desk.store, reference).handoff(desk.store.contract)


@pytest.mark.parametrize("locale", ["en", "en_US", "en_GB", "es_MX", "de", "fr_CA", "ja"])
def test_a_form_that_is_saved_untouched_changes_nothing(locale):
    contract = Contract(TRAVEL.replace("en_GB", locale) + "wording: {'yes': tak, 'no': nie}")
    legs = [
        *TRIP["legs"],
        {"flight": "BA9", "extras": ["a cot, if free"]},
        {"extras": ["No nuts.", "Aisle."]},
    ]
    handoff = contract.build(
        TRIP | {"legs": legs, "slot": "2026-08-29T14:30:00-04:00", "pickup": "05:15:30.5"}
    )
    for name in ("legs", "slot", "pickup", "email"):
        typed = editable(handoff, handoff.carried[name])
        assert amended(contract, handoff, name, typed).facts[name] == handoff.facts[name], typed


@pytest.mark.parametrize(
    ("fact", "value", "message"),
    [
        ("legs", "BA1 tomorrow", "enter one item on each line, as “Flight: …; Departs: …;"),
        ("legs", "Flight: BA1; Fare: lots", "enter one item on each line"),
        ("slot", "whenever", "enter a date and time"),
        ("email", "omar", "enter an email address"),
        ("booking", "4111111111111111", "it is a payment card number"),
        ("caller_name", "unknown", "that is not an answer"),
    ],
)
def test_a_value_that_will_not_do_is_explained_and_changes_nothing(desk, ana, fact, value, message):
    reference = accepted(desk, ana)
    refused = ana.submit(f"/cases/{reference}/correct", fact=fact, value=value)
    assert (refused.status_code, f"was not saved: {message}" in refused.text) == (422, True)
    assert "4111111111111111" not in refused.text
    assert row_of(desk.store, reference).amended is None


def test_a_date_without_its_time_is_saved_and_stays_open(desk, ana):
    reference = accepted(desk, ana)
    assert ana.submit(f"/cases/{reference}/correct", fact="slot", value="3 Sep 2026").status_code == 303
    assert handoff_at(desk, reference).carried["slot"].partial


def test_only_a_carried_fact_can_be_removed_and_never_the_identity_check(desk, ana):
    reference = accepted(desk, ana)
    facts = ("email", "email", "tier")
    assert [ana.submit(f"/cases/{reference}/remove", fact=fact).status_code for fact in facts] == [
        303,
        409,
        422,
    ]
    assert handoff_at(desk, reference).facts.keys() == TRIP.keys() - {"email"}


@pytest.mark.parametrize(("name", "tier"), [("Omar Hadad", "low"), ("Greta Lind", "unverified")])
def test_only_another_persons_name_sets_the_identity_check_aside(desk, ana, name, tier):
    reference = accepted(desk, ana)
    ana.submit(f"/cases/{reference}/correct", fact="caller_name", value=name)
    handoff = handoff_at(desk, reference)
    assert (handoff.tier, handoff.facts["email"]) == (tier, TRIP["email"])


def test_goals_typed_on_separate_lines_stay_separate(desk, ana):
    reference = accepted(desk, ana)
    ana.submit(f"/cases/{reference}/correct", fact="goal", value="Find my coat\r\nAdd a bag")
    assert handoff_at(desk, reference).goals == ("Find my coat", "add_bag")


def test_the_queue_shows_a_stated_reason_as_the_request(desk, ana):
    accepted(desk, ana, {"complaint": "my bag is lost"})
    assert ">My bag is lost<" in ana.get("/").text


@pytest.mark.parametrize("width", [360, 1280])
def test_the_shapes_are_shown_and_corrected_in_a_browser(desk, ana, visit, width):
    reference = accepted(desk, ana)
    page = visit(f"{desk.url}/cases/{reference}", ana.session, viewport={"width": width, "height": 900})
    expect(page.get_by_role("columnheader")).to_have_text(
        ["Flight", "Departs", "Fare", "Extras", "Checked in"]
    )
    expect(page.locator("#fact-complaint")).to_contain_text("Incomplete")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for opens in ("Correct: Legs", "Correct: Request", None):
        page.keyboard.press("Escape")
        if opens:
            press(page, opens)
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()

    press(page, "Correct: Request")
    page.get_by_label("Add a bag").check()
    page.reload()
    press(page, "Save")
    expect(page.locator("#fact-goal")).to_contain_text("Change a flight, make a complaint and add a bag")

    page.get_by_label("What went wrong?").fill("The app locked me out")
    press(page, "Save: Complaint")
    expect(page.locator("#fact-complaint")).not_to_contain_text("Incomplete")

    press(page, "Correct: Legs")
    press(page, "Save")
    expect(page.locator("#history")).to_contain_text("ana recorded Legs")
    assert handoff_at(desk, reference).facts["legs"] == CONTRACT.build(TRIP).facts["legs"]

    press(page, "Correct: Legs")
    press(page, "Remove")
    expect(page.locator("#history")).to_contain_text("ana removed Legs")
    expect(page.locator("#ask-legs textarea")).to_have_accessible_description(re.compile("one item on each"))
