"""The conversation and a model's proposals on the command line."""

import json

import pytest

from saidonce import Contract

SHOP = (
    "name: shop\nfacts: {order: {type: id}}\ndesks: {front: {needs: [caller_name]}, back: {needs: order}}\n"
)
TURNS = """
- [agent, "What is your password?"]
- [caller, Marmalade]
- {role: assistant, content: "And the order number?"}
- {role: "Caller: ", content: 55210}
"""


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "handoff.yaml").write_text(SHOP + "listen: true", "utf-8")
    (tmp_path / "deaf.yaml").write_text(SHOP, "utf-8")
    (tmp_path / "turns.yaml").write_text(TURNS, "utf-8")


def test_preview_shows_what_was_heard_and_refused(saidonce):
    options = ("--turns", "turns.yaml", "--proposed", "-", "--json")
    done = saidonce("preview", "handoff.yaml", *options, stdin=b'{"order": "55210", "caller_name": "Ada"}')
    shown = json.loads(done.stdout)
    assert [(fact["value"], fact["source"]) for fact in shown["facts"]] == [("55210", "caller")]
    assert [(heard["name"], heard["quote"]) for heard in shown["heard"]] == [("order", "55210")]
    assert shown["not_carried"] == [{"key": "caller_name", "cause": "not_said"}]
    assert (shown["agent_note"], shown["transcript"]) == ("", [])
    assert "Marmalade" not in done.stdout


def test_without_listening_the_turns_only_reveal_secrets(saidonce):
    done = saidonce(
        "preview", "deaf.yaml", "-", "--turns", "turns.yaml", stdin=b"note: Caller gave Marmalade"
    )
    assert "Caller gave" in done.stdout
    assert [text for text in ("Marmalade", "55210") if text in done.stdout] == []
    assert "`listen: true`" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "stdin", "said"),
    [
        ((), b"", "Give a STATE file, --turns or both"),
        (("-", "--turns", "-"), b"{}", "Only one file"),
        (("--turns", "-"), b"caller: Byron", "<stdin>: Expected a list of turns"),
        (("--turns", "-"), b"- [caller, Hello, Byron]", "<stdin>: Turn 1 is not a speaker and text"),
        (("--turns", "turns.yaml", "--proposed", "-"), b"[Byron]", "expected keys and values"),
    ],
)
def test_bad_input_exits_2_without_quoting_it(saidonce, arguments, stdin, said):
    done = saidonce("preview", "handoff.yaml", *arguments, stdin=stdin)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr
    assert "Byron" not in done.stderr


def test_schema_prints_a_desk_s_tool_arguments(saidonce):
    printed = json.loads(saidonce("schema", "tool", "--desk", "front").stdout)
    assert printed == Contract(SHOP + "listen: true").tool_schema("front")
    assert "order" in json.loads(saidonce("schema", "tool").stdout)["properties"]
    assert "`listen: true`" in saidonce("schema", "tool", "--contract", "deaf.yaml").stderr


def test_the_demo_s_agent_with_no_tools_hands_over_a_complete_case(saidonce):
    printed = saidonce("demo", "--json").stdout
    case = json.loads(printed)["An agent with no tools"]
    heard = {fact["name"] for fact in case["facts"] if fact["source"] == "caller"}
    assert heard == {"caller_name", "goal", "account", "amount", "payee"}
    assert case["still_to_ask"] == []
    assert case["not_carried"] == [{"key": "card_last_four", "cause": "not_said"}]
    assert "7319" not in printed
    assert "An agent with no tools" in saidonce("demo").stdout
