"""Make redaction cases from real recogniser output: `python benchmarks/recognise.py FRAMES SEED > CASES`

Each line of FRAMES is a kind, a colon and a sentence. A slot such as `{pin}` is filled with random digits,
and words in square brackets are a word secret. The kind `known` also lists the value under `secrets`.
Piper speaks each sentence once and two recognisers transcribe it, which gives two cases.

Install `torch`, `transformers`, `piper-tts` and `scipy` in a separate virtual environment. The models come
from Hugging Face. Every random choice is seeded with the text SEED, and the models use one thread.
"""

import json
import random
import re
import sys
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig
from scipy.signal import resample_poly
from transformers import pipeline

VOICES = ["en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"]
RECOGNISERS = {
    "openai/whisper-base": {"generate_kwargs": {"language": "en", "num_beams": 1, "max_new_tokens": 96}},
    "facebook/wav2vec2-base-960h": {},
}
SAMPLE_RATE = 16_000
SLOT = re.compile(r"\{(?P<name>\w+)\}|\[(?P<words>.+?)\]")
GROUP_SIZES = {
    "pin": [4],
    "code": [3, 3],
    "cvv": [3],
    "card": [4, 4, 4, 4],
    "ssn": [3, 2, 4],
    "order": [4, 3],
    "phone": [3, 3, 4],
    "zip": [5],
}
DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def random_value(name, rng):
    """Return digits for a slot. They often repeat, so that there is something to call "double"."""
    value = rng.choice(["4", "51", "55", "6011"]) if name == "card" else str(rng.randrange(9))
    while len(value) < sum(GROUP_SIZES[name]):
        value += value[-1] if rng.random() < 0.15 else str(rng.randrange(10))
    return value[:-1] + luhn_digit(value[:-1]) if name == "card" else value


def luhn_digit(digits):
    weighted = (int(digit) * (2 - index % 2) for index, digit in enumerate(reversed(digits)))
    return str(-sum(sum(divmod(number, 10)) for number in weighted) % 10)


def one_by_one(digits):
    return " ".join(DIGITS[int(digit)] for digit in digits)


def with_oh(digits):
    return one_by_one(digits).replace("zero", "oh")


def with_doubles(digits):
    return re.sub(r"\b(\w+) \1\b", r"double \1", re.sub(r"\b(\w+) \1 \1\b", r"triple \1", with_oh(digits)))


def in_pairs(digits):
    """Return the digits in pairs, which Piper reads as numbers: "47" becomes "forty-seven"."""
    pairs = re.findall(r"\d\d?(?=(?:\d\d)*$)", digits)
    return ", ".join(with_oh(pair) if pair.startswith("0") else pair for pair in pairs)


def spoken(name, value, rng):
    """Return the value as a caller might say it, sometimes with a hesitation."""
    style = rng.choice([one_by_one, one_by_one, with_oh, with_doubles, with_doubles, in_pairs, in_pairs])
    sizes = [2, 2, 2] if (name, style) == ("code", in_pairs) else GROUP_SIZES[name]
    groups = re.fullmatch("".join(f"(.{{{size}}})" for size in sizes), value).groups()
    words = ", ".join(map(style, groups)).split()
    gaps = [index for index, word in enumerate(words[:-1]) if word not in ("double", "triple")]
    if rng.random() < 0.2 and gaps:
        index = rng.choice(gaps)
        words[index] = f"{words[index].rstrip(',')}, {rng.choice(['um', 'uh', 'er', 'hang on', 'then'])},"
    return " ".join(words)


def words_to_hide(said, span, text):
    """Return the words of the secret at `span` of `said`, both as said and as heard in `text`.

    A word is left out if the rest of the text contains it, because scoring looks for substrings.
    """
    said, text = said.lower(), text.lower()
    blocks = SequenceMatcher(None, said, text, autojunk=False).get_opcodes()
    position = {i: min(j1 + i - i1, j2) for _, i1, i2, j1, j2 in blocks for i in range(i1, i2)}
    start, end = position[span[0]], position.get(span[1], len(text))
    heard = [word[0] for word in re.finditer(r"\w+", text) if start <= sum(word.span()) / 2 < end]
    rest = " ".join(word for word in re.findall(r"\w+", text) if word not in heard)
    words = dict.fromkeys(said[slice(*span)].split() + heard)
    return " ".join(word for word in words if len(word) > 2 and word not in rest)


def load_voice(name):
    path = f"en/{name.replace('-', '/')}/{name}.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", path + suffix) for suffix in ("", ".json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return PiperVoice(
        session=onnxruntime.InferenceSession(model, options),
        config=PiperConfig.from_dict(json.loads(Path(config).read_text("utf-8"))),
    )


def speak(voice, sentence, rng):
    chunks = voice.synthesize(sentence, SynthesisConfig(length_scale=rng.uniform(0.9, 1.15)))
    audio = np.concatenate([chunk.audio_float_array for chunk in chunks])
    return np.pad(resample_poly(audio, SAMPLE_RATE, voice.config.sample_rate), SAMPLE_RATE // 5)


def cases(line, voices, recognisers, rng):
    """Yield one case per recogniser for a line of the frames file."""
    kind, said = line.split(": ", 1)
    frame, value = SLOT.sub("", said), None
    if slot := SLOT.search(said):
        value = slot["words"] or random_value(slot["name"], rng)
        said = SLOT.sub(slot["words"] or spoken(slot["name"], value, rng), said)
    voice = rng.choice(VOICES)
    audio = speak(voices[voice], said, rng)
    for model, recognise in recognisers.items():
        text = recognise(audio, **RECOGNISERS[model])["text"].strip()
        case = {"kind": kind, "form": f"{model.split('/')[1]}/{voice}", "text": text, "frame": frame}
        case["secrets"] = [value] if kind == "known" else []
        if slot and slot["words"]:
            case["hide"] = words_to_hide(said, (slot.start(), slot.start() + len(value)), text)
        yield case


def main(frames, seed):
    rng = random.Random(seed)
    onnxruntime.disable_telemetry_events()
    onnxruntime.set_seed(rng.randrange(2**31))
    torch.set_num_threads(1)
    voices = {name: load_voice(name) for name in VOICES}
    recognisers = {model: pipeline("automatic-speech-recognition", model) for model in RECOGNISERS}
    lines = frames.read_text("utf-8").splitlines()
    rng.shuffle(lines)
    for line in lines:
        for case in cases(line, voices, recognisers, rng):
            print(json.dumps(case, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
