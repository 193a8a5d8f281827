"""A fact that the contract listens for counts as supplied."""

import json

import pytest

from saidonce import Contract

SHOP = (
    "name: shop\nfacts: {order: {from: order_id}, size: {}}\ndesks: {front: {needs: [caller_name, order]}}\n"
)


def test_every_format_names_the_facts_and_none_fails(saidonce, project):
    project.write({"tools.py": "state['caller_name'] = x", "handoff.yaml": SHOP + "listen: true"})
    done = saidonce("check", "handoff.yaml")
    assert done.returncode == 0
    assert "Supplied by listening: 'order' and 'size'." in done.stdout
    assert json.loads(saidonce("check", "handoff.yaml", "--json").stdout)["listened"] == ["order", "size"]
    [run] = json.loads(saidonce("check", "handoff.yaml", "--format", "sarif").stdout)["runs"]
    assert run["results"] == []
    assert "'order' and 'size'" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_only_the_listed_facts_count(project):
    findings = project.findings("", SHOP + "listen: [order]")
    assert {(found.rule.code, found.key) for found in findings} == {
        ("SO101", "caller_name"),
        ("SO103", "size"),
    }


@pytest.mark.parametrize("fact", ["tier", "factors", "customer_id", "confirmed", "note"])
def test_what_cannot_be_heard_must_still_be_written(project, fact):
    [finding] = project.findings("", f"name: shop\nlisten: true\ndesks: {{front: {{needs: [{fact}]}}}}")
    assert (finding.rule.code, finding.key) == ("SO101", fact)


def test_the_suggested_needs_keep_what_is_listened_for(project):
    [finding] = project.findings("", "name: shop\nlisten: true")
    assert "needs: [caller_name, goal, attempts]" in finding.mend


def test_a_renamed_key_still_fails(project):
    [finding] = project.findings("state['order_number'] = x", SHOP + "listen: true")
    assert finding.rule.code == "SO102"
    assert "belongs to 'order'" in finding.message


def test_init_turns_listening_on(saidonce, project, tmp_path):
    project.write("state['caller_name'] = x")
    saidonce("init")
    assert Contract.load(tmp_path / "handoff.yaml").spec.listen is True
