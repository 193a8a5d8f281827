"""Looks up the words in each pack's `values.toml`. A locale has those of English and of its own language.

A key such as `time.noon` names a list or a table. Every word is folded, so match it against folded text.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from saidonce.language import packs
from saidonce.language.tokens import fold

EVERY_PACK = "*"
"""Stands in for a locale where the words of all languages count."""

_KEY = re.compile(r"\{([a-z]\w*\.\w+)\}")
_SYNTAX = {
    "...": r"[\w-]+(?: [\w-]+){0,2}", "(": "(?:", "*": r"\w*", "#": r"\d+", "'": "'?", "-": "[ -]",
}  # fmt: skip
_SYNTAX_MARK = re.compile(r"\.\.\.|[(*#']|-(?!\d)")


def languages_of(locale: str) -> tuple[str, ...]:
    """Return the languages in which a locale reads values, English first."""
    if locale == EVERY_PACK:
        return packs.languages()
    return tuple(dict.fromkeys((packs.ENGLISH, packs.language_of(locale))))


@cache
def words(key: str, locale: str) -> frozenset[str]:
    """Return the entries of a list."""
    return frozenset(entry for text in _found(key, locale) for entry in packs.entries(fold(text)))


@cache
def table(key: str, locale: str) -> dict[str, str]:
    """Return the name of the row that each word of a table is in. The locale's own language wins."""
    return {word: name for name, word in cells(key, locale)}


@cache
def cells(key: str, locale: str) -> tuple[tuple[str, str], ...]:
    """Return each entry of a table, after the name of its row."""
    rows = (row for in_pack in _found(key, locale) for row in in_pack.items())
    return tuple((name, entry) for name, text in rows for entry in packs.entries(fold(text)))


@cache
def pattern(template: str, locale: str) -> re.Pattern[str]:
    """Return the regular expression in which each `{key}` matches any entry of that list or table."""

    def expanded(key: re.Match[str]) -> str:
        is_table = isinstance(next(_found(key[1], locale)), dict)
        return any_word(table(key[1], locale)) if is_table else any_entry(words(key[1], locale))

    return re.compile(_KEY.sub(expanded, template))


def any_word(literals: Iterable[str]) -> str:
    """Return a regular expression for any of these words, exactly as they are."""
    return _either(map(re.escape, literals))


def any_entry(entries: Iterable[str]) -> str:
    """Return a regular expression for any of these entries, in the syntax that the English pack explains."""
    return _either(_SYNTAX_MARK.sub(lambda mark: _SYNTAX[mark[0]], entry) for entry in entries)


def replace(template: str, new: str | Callable[[re.Match[str]], str], text: str, locale: str) -> str:
    """Return the text with each match replaced. The rest keeps its capitals and accents."""
    pieces, done = [], 0
    for found in pattern(template, locale).finditer(fold(text)):
        pieces += [text[done : found.start()], new if isinstance(new, str) else new(found)]
        done = found.end()
    return "".join(pieces) + text[done:]


def _either(alternatives: Iterable[str]) -> str:
    longest_first = sorted(alternatives, key=lambda alternative: (-len(alternative), alternative))
    return f"(?:{'|'.join(longest_first) or '(?!)'})"


def _found(key: str, locale: str) -> Iterator[Any]:
    section, name = key.split(".")
    for language in languages_of(locale):
        if name in (lists := packs.load(language, "values").get(section, {})):
            yield lists[name]
