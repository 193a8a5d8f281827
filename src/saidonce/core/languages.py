"""Chooses the language pack for a locale, for a caller and for a contract's own sentences."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

from saidonce.language import packs
from saidonce.language.packs import ENGLISH, language_of

_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}|\d{3}))?(?:[-_.]\S*)?")
_WORD = re.compile(r"\{\w*\}|([^\W\d_]+)")
# Fewer words than this, such as a desk's name alone, do not show what language they are in.
_FEWEST_WORDS = 4


def has_pack(locale: str) -> bool:
    """Return whether there are sentences in the language of a locale."""
    return bool(packs.load(language_of(locale), "sentences"))


def pack_language(locale: str) -> str:
    """Return the language of the default sentences in a locale."""
    return language_of(locale) if has_pack(locale) else ENGLISH


@cache
def table(language: str, name: str) -> dict[str, Any]:
    """Return a table of a pack's `sentences.toml`, with English for the keys that it lacks."""
    english, own = (packs.load(code, "sentences").get(name, {}) for code in (ENGLISH, language))
    return {
        key: entry | own.get(key, {}) if isinstance(entry, dict) else own.get(key, entry)
        for key, entry in (own | english).items()
    }


def default_sentences(locale: str) -> dict[str, str]:
    """Return the sentences of a locale's pack, with any that its region says differently."""
    language = pack_language(locale)
    regional: dict[str, str] = table(language, "regions").get(locale.rpartition("_")[2], {})
    return table(language, "sentences") | regional


def locale_named(text: str) -> str | None:
    """Return the pack that a tag or name means: `es_MX` for "es-MX", `de` for "German". None if none."""
    name = _folded(text.partition("(")[0])
    tag = _TAG.fullmatch(name)
    if tag and has_pack(tag[1]):
        region = (tag[2] or "").upper()
        return f"{tag[1]}_{region}" if region in table(tag[1], "regions") else tag[1]
    return locale_named(code) if len(name) > 2 and (code := _codes_by_name().get(name)) else None


def is_translation(sentences: Iterable[str]) -> bool:
    """Return whether a contract's own sentences are plainly not English."""
    words = _words(sentences)
    return len(words) >= _FEWEST_WORDS and _share_in_pack(words, ENGLISH) < 0.25


def is_written_in(sentences: Iterable[str], language: str) -> bool:
    """Return whether a contract's own sentences are in the language of a pack, rather than in English."""
    words = _words(sentences)
    share = _share_in_pack(words, language) if len(words) >= _FEWEST_WORDS else 0
    return share >= 0.4 and all(share >= _share_in_pack(words, other) for other in packs.languages())


@cache
def _codes_by_name() -> dict[str, str]:
    """Return each pack's code by its names, and those of its regions, in every language that has a pack."""
    from babel import Locale, localedata

    languages = [code for code in packs.languages() if has_pack(code)]
    codes = {
        _folded(name): code
        for language in filter(localedata.exists, languages)
        for code, name in Locale.parse(language).languages.items()
        if language_of(code) in languages
    }
    for code in languages:
        names = packs.load(code, "sentences").get("grammar", {}).get("names", "")
        codes |= dict.fromkeys(map(_folded, packs.entries(names)), code)
    return codes


def _folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).strip(" .")


def _words(sentences: Iterable[str]) -> list[str]:
    return [word for sentence in sentences for word in _WORD.findall(sentence.lower()) if word]


def _share_in_pack(words: list[str], language: str) -> float:
    known = set(_words(packs.load(language, "sentences").get("sentences", {}).values()))
    return sum(word in known for word in words) / len(words)
