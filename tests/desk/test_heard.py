"""Heard facts, quotes and the transcript on the desk."""

import csv
import secrets

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from saidonce.core.record import TranscriptTurn
from tests.core.heard_cases import QUOTES, REPAIRS, VALUES, with_words
from tests.desk.steps import PHONE, press
from tests.desk.test_languages import OVERFLOWING
from tests.running import opened

MARKUP = "<img src=x onerror=alert(1)><b>Bo</b> {{7*7}} %(x)s"
MIXED = {
    "state": {"seats": 2, "caller_phone": PHONE},
    "heard": {"caller_name": "Dana Reyes", "goal": "repair"},
    "quotes": QUOTES | {"seats": "no, make it 3", "company": "Acme Ltd", "attempts": "I rebooted it twice"},
    "request": "can you send an engineer today?",
    "agent_note": "The caller is hard of hearing.",
}


@pytest.fixture
def store(location):
    with opened(location, REPAIRS) as store:
        yield store


def send(desk, **words):
    with desk.client() as client:
        return f"/cases/{client.send(with_words(**words), call_id=secrets.token_hex(4)).reference}"


def accepted(desk, ana, **words):
    case = send(desk, **words)
    ana.submit(f"{case}/accept")
    return case


def test_the_owner_confirms_or_corrects_what_was_heard(desk, ana, visit):
    page = visit(desk.url + accepted(desk, ana, **MIXED), ana.session)
    expect(page.locator("#fact-caller_phone")).to_contain_text("from a tool")
    expect(page.locator("#fact-caller_name")).to_contain_text("The caller said “this is Dana Reyes”")
    expect(page.locator(".remark")).to_contain_text(["the caller\u2019s words", "the agent's wording"])

    press(page, "Confirm (Name)")
    expect(page.locator("#fact-caller_name")).to_contain_text("from the desk")
    expect(page.locator("#history")).to_contain_text("ana confirmed Name: Dana Reyes")
    press(page, "Confirm: 55210 (Order)")
    expect(page.locator("#do_not_ask")).to_contain_text("Can you tell me the order?")
    press(page, "Confirm: I rebooted it twice (Already tried)")
    expect(page.locator("#fact-attempts")).to_contain_text("from the desk")

    expect(page.locator("#fact-seats .confirm")).to_have_text("Keep: 2 (Seats)")
    press(page, "Correct: Seats")
    expect(page.get_by_role("dialog")).to_contain_text("The caller said “no, make it 3”")
    page.get_by_role("textbox", name="Seats").fill("3")
    press(page, "Save")
    expect(page.locator("#fact-seats")).to_contain_text("3 from the desk")
    press(page, "Correct: Company")
    press(page, "Remove")
    expect(page.locator("#fact-company")).to_have_count(0)

    expect(page.locator("#transcript li").first).to_be_hidden()
    page.get_by_text("2 turns").click()
    expect(page.locator("#transcript strong")).to_have_text(["Agent", "Caller"])


def test_a_quote_that_is_no_value_stands_beside_the_answer_box(desk, ana, visit):
    case = send(desk, quotes=QUOTES)
    assert "/confirm" not in ana.get(case).text
    page = visit(desk.url, ana.session)
    expect(page.locator(".row-request")).to_have_text("“my router keeps dropping out”")
    expect(page.locator(".row .to-ask")).to_have_text("3 to confirm")
    press(page, "Accept “this is Dana Reyes”")
    expect(page.locator("#ask-caller_name .confirm")).to_have_count(0)
    page.get_by_label("Name, to confirm: “this is Dana Reyes”").fill("Dana Reyes")
    press(page, "Save: Name")
    expect(page.locator("h1")).to_have_text("Dana Reyes")


def test_the_queue_never_shows_half_a_quote(desk, ana):
    send(desk, quotes={"goal": "cancel it " * 15 + "no, keep it"})
    assert "cancel it" not in ana.get("/").text


def test_the_report_shows_how_often_heard_facts_were_right(desk, ana):
    cases = [accepted(desk, ana, heard=VALUES, quotes=QUOTES) for _ in range(4)]
    for case in cases[:2]:
        ana.submit(f"{case}/confirm", fact="order")
    ana.submit(f"{cases[2]}/correct", fact="order", value="55219")
    page, export = ana.get("/report").text, ana.get("/report.csv").text
    assert "2 of 3 · Not checked: 1" in page
    lines = [line[3:7] for line in csv.reader(export.splitlines()) if line[3].startswith("heard")]
    assert [line for line in lines if line[1] == "order"] == [
        ["heard", "order", "4", "4"], ["heard_right", "order", "2", "3"], ["heard_wrong", "order", "1", "3"],
    ]  # fmt: skip
    assert "Dana" not in page + export


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_hostile_words_stay_text_and_the_pages_are_accessible(desk, ana, visit, width, scheme):
    hostile = accepted(
        desk,
        ana,
        heard={"order": "1"},
        quotes=dict.fromkeys(("order", "company", "goal", "attempts"), MARKUP) | {"caller_name": "<b>Bo</b>"},
        request="w" * 200 + MARKUP,
        agent_note=MARKUP,
        transcript=(TranscriptTurn(speaker="caller", text=MARKUP + "w" * 200),),
    )
    mixed = accepted(desk, ana, **MIXED)
    ana.submit(f"{mixed}/confirm", fact="goal")
    page = visit(desk.url, ana.session, viewport={"width": width, "height": 900}, color_scheme=scheme)
    for path in ("/", "/report", mixed, hostile):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((fold) => { fold.open = true; })")
        assert page.locator("main img, bdi b, label b").count() == 0
        assert page.evaluate(OVERFLOWING) == [], path
        assert Axe().run(page).response["violations"] == [], path
    for part in ("#fact-order", "#fact-company", "#ask-goal", "#fact-attempts", "#transcript"):
        expect(page.locator(part)).to_contain_text(MARKUP)
