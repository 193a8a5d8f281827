import json

import pytest

from tests.conftest import DISPUTE, SAMPLES, dispute_state

CONTRACT, STATE = SAMPLES / "handoff.yaml", SAMPLES / "state.json"


def test_it_shows_the_screen_and_what_is_spoken(saidonce):
    handoff, shown = DISPUTE.build(dispute_state()), saidonce("preview", CONTRACT, STATE).stdout
    assert shown.startswith(handoff.screen)
    assert handoff.promise in shown


def test_one_view_for_another_desk_from_yaml_on_stdin(saidonce):
    yaml = b"card_last_four: 0421\ncaller_phone: +14155550100\ndispute_amount: 248.10"
    done = saidonce("preview", CONTRACT, "-", "--view", "screen", "--desk", "fraud", stdin=yaml)
    for expected in ("Card ending: 0421", "+14155550100", "$248.10", "Take a report"):
        assert expected in done.stdout


def test_json_holds_the_views_and_can_be_read_back(saidonce):
    printed = saidonce("preview", CONTRACT, STATE, "--json").stdout
    assert json.loads(printed)["still_to_ask"] == []
    assert DISPUTE.read(printed) == DISPUTE.build(dispute_state())


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("s.json", b'{\n"otp_code": "889134",,}', "s.json:2: not valid JSON"),
        ("s.json", b'{"a": 889134, "a": 2}', "duplicate key 'a'"),
        ("s.yaml", b"a: [889134\nb: 2", "s.yaml:2: not valid YAML"),
        ("s.yaml", b"- 889134", "expected keys and values"),
        ("s.yaml", b"a: \xe9 889134", "Save it as UTF-8"),
    ],
)
def test_a_bad_state_file_exits_2_without_quoting_it(saidonce, tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content)
    done = saidonce("preview", CONTRACT, name)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr
    assert "889134" not in done.stderr


def test_the_demo_compares_three_handoffs(saidonce):
    shown = saidonce("demo").stdout
    assert shown.index("6 of 6") < shown.index("1 of 6") < shown.index("0 of 6")
    _, gap, full, _ = json.loads(saidonce("demo", "--json").stdout).values()
    assert "may ask about the charge" in gap["promise"]
    assert "may ask" not in full["promise"]
