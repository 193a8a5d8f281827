"""What a small chat model proposes for the tool schema, and what the boundary lets through.

Run `python -m benchmarks.proposals [MODEL...]`, with `torch` and `transformers` installed. The models come
from Hugging Face and run greedily on one thread. Their replies are cached, so a second run only scores them.

Models this small seldom write a valid tool call by themselves. The keys and punctuation are therefore written
for the model, which writes each value freely, even outside an `enum`.
"""

import hashlib
import json
import os
import re
import sys
from collections import Counter
from functools import cache
from itertools import cycle, takewhile
from operator import eq
from pathlib import Path

from saidonce import Contract
from saidonce.core.documents import read_data

MODELS = ("HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolLM2-360M-Instruct")
FOLDER = Path(__file__).parent / "proposal_calls"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "saidonce", "proposals")
MAX_VALUE_TOKENS = 16
INSTRUCTIONS = (
    "You transfer phone calls. Reply with the arguments of the transfer tool, as JSON that follows this "
    "schema. Use null for anything that the caller did not say.\n"
)
EXAMPLE_TURNS = [("agent", "How can I help?"), ("caller", "I'm Ann Reed, and I want to return a chair.")]
EXAMPLE_ARGUMENTS = {"caller_name": "Ann Reed", "goal": "return_item", "item": "chair"}
JSON_VALUE = re.compile(r'\s*(null|"[^"\\\n]*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?=[,}\s]))')


def messages(schema, turns):
    """Return the prompt: the schema, one worked example and the call."""

    def call(turns):
        return {"role": "user", "content": "\n".join(f"{speaker.title()}: {text}" for speaker, text in turns)}

    example = {name: EXAMPLE_ARGUMENTS.get(name) for name in schema["properties"]}
    return [
        {"role": "system", "content": INSTRUCTIONS + json.dumps(schema)},
        call(EXAMPLE_TURNS),
        {"role": "assistant", "content": json.dumps(example)},
        call(turns),
    ]


class ChatModel:
    """A causal language model that reads only what is new in each prompt."""

    def __init__(self, name):
        import torch
        from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

        torch.set_num_threads(1)
        torch.set_grad_enabled(False)
        self._tensor = torch.tensor
        self._tokenizer = AutoTokenizer.from_pretrained(name)
        self._model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
        self._past, self._seen = DynamicCache(), []

    def arguments(self, messages, names):
        """Return the model's value for each argument. One that is not valid JSON counts as null."""
        prompt = self._tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
        values = {}
        for name in names:
            so_far = json.dumps(values | {name: None}).removesuffix(" null}")
            values[name] = self._value_after(prompt + so_far)
        return values

    def _value_after(self, text):
        prompt, written = self._tokenizer.encode(text), []
        for _ in range(MAX_VALUE_TOKENS):
            written.append(self._next_token(prompt + written))
            if value := JSON_VALUE.match(self._tokenizer.decode(written)):
                return json.loads(value[1])
        return None

    def _next_token(self, tokens):
        shared = sum(takewhile(bool, map(eq, self._seen, tokens[:-1])))
        if surplus := len(self._seen) - shared:
            self._past.crop(-surplus)
        self._seen = tokens
        output = self._model(self._tensor([tokens[shared:]]), cache=self._past, logits_to_keep=1)
        return int(output.logits[0, -1].argmax())


load_model = cache(ChatModel)


def proposals(model, schema, turns):
    """Return the arguments that the model gives, from the cache if it has seen this prompt."""
    prompt = messages(schema, turns)
    file = CACHE / f"{hashlib.sha256(json.dumps([model, prompt]).encode()).hexdigest()}.json"
    if not file.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(load_model(model).arguments(prompt, schema["properties"])), "utf-8")
    return {name: value for name, value in json.loads(file.read_text("utf-8")).items() if value is not None}


def is_right(contract, name, value, answers):
    """Return whether a value equals a right answer, once each is read as if a tool had saved it."""

    def normalised(value):
        fact = contract.build({name: value}).facts.get(name, value)
        return re.sub(r"^(?:the|an?|some) |(?<=\d)(?:st|nd|rd|th)\b", "", str(fact).casefold())

    return normalised(value) in map(normalised, answers)


def score(model, contract, calls):
    """Print each proposal that the boundary got wrong, then the totals."""
    outcomes = {True: Counter(), False: Counter()}
    print(f"\n{model}")
    for number, call in enumerate(calls, 1):
        turns = list(zip(cycle(("agent", "caller")), call["turns"]))
        proposed = proposals(model, contract.tool_schema(), turns)
        handoff = contract.build({}, turns=turns, proposed=proposed)
        for name, value in proposed.items():
            right = is_right(contract, name, value, call["expected"].get(name, ()))
            unnamed = "secret" if name in handoff.redacted else "no answer"
            outcome = "crossed" if handoff.knows(name) else str(handoff.causes.get(name, unnamed))
            outcomes[right][outcome] += 1
            if right != handoff.knows(name):
                print(f"  call {number}: {'right' if right else 'wrong'} {name} = {value!r}: {outcome}")
    print(f"  {len(calls)} calls, in which callers gave {sum(len(call['expected']) for call in calls)} facts")
    for right, counts in outcomes.items():
        total, crossed = counts.total(), counts.pop("crossed", 0)
        causes = ", ".join(f"{count} {cause}" for cause, count in counts.most_common()) or "none"
        print(f"  {total} {'right' if right else 'wrong'} proposals: {crossed} crossed; refused: {causes}")


def main(models):
    contract = Contract.load(FOLDER / "handoff.yaml")
    calls = read_data((FOLDER / "calls.yaml").read_bytes(), "calls.yaml")
    for model in models or MODELS:
        score(model, contract, calls)


if __name__ == "__main__":
    main(sys.argv[1:])
