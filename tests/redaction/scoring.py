"""Scores the redactor on the labelled cases, by the rule in cases/README.md."""

import json
import re
from collections import Counter
from pathlib import Path

from saidonce import redact

CASES = Path(__file__).with_name("cases")
NUMERAL = re.compile(
    r"\d|\b(?:zero|oh|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|"
    r"(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b"
)


def is_right(case, slack):
    output = redact(case["text"], secrets=case["secrets"])
    if case["kind"] == "ordinary":
        return output == case["text"]
    rest = re.sub(r"\[.*?\]", "", output).lower()
    if "hide" in case:
        return not any(word in rest for word in case["hide"].lower().split())
    return (
        output != case["text"]
        and len(NUMERAL.findall(rest)) <= len(NUMERAL.findall(case["frame"].lower())) + slack
    )


def cases(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text("utf-8").splitlines()]


def rates(name, slack=1):
    """The share that is right in each group. `slack` is how many digits of a secret may be left."""
    total, right = Counter(), Counter()
    for case in cases(name):
        group = (
            "kept" if case["kind"] == "ordinary" else "recognised" if "-base" in case["form"] else "written"
        )
        total[group] += 1
        right[group] += is_right(case, slack)
    return {group: right[group] / total[group] for group in total}
