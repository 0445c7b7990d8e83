"""Loads a language's phrases, listed by role in lang/*.toml. The notation is described in lang/common.toml."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from dapraia.analysis.tokens import tokenize, without_accents

Entry = tuple[str, str, str]  # the spelling, the role, and the detail: ("nós", "unit", "knot")


@cache
def data(name: str) -> dict[str, Any]:
    """One of the TOML files of this package."""
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


@dataclass(slots=True)
class Lexicon:
    lang: str
    conventions: dict[str, Any]
    forms: dict[str, list[list[str]]]  # pairs of affixes
    entries: dict[str, list[Entry]] = field(default_factory=dict)  # by folded phrase
    longest: dict[str, int] = field(default_factory=dict)  # in tokens, by first token

    def add(self, spelling: str, role: str, detail: str) -> None:
        key = without_accents(spelling)
        if not key.replace(" ", "").isalpha() or "ª" in spelling or "º" in spelling:
            key = " ".join(token.key for token in tokenize(spelling))
        self.entries.setdefault(key, []).append((spelling, role, detail))
        first, space, rest = key.partition(" ")
        if space and rest.count(" ") + 2 > self.longest.get(first, 1):
            self.longest[first] = rest.count(" ") + 2


def _expand(pattern: str) -> list[str]:
    """Every phrase that a pattern such as "acima {de/dos/}" stands for."""
    head, brace, rest = pattern.partition("{")
    if not brace:
        return [pattern]
    choices, _, tail = rest.partition("}")
    return [head + choice + ending for ending in _expand(tail) for choice in choices.split("/")]


def _phrases(listed: str | list[str]) -> Iterator[str]:
    if isinstance(listed, list):
        yield from listed
        return
    for pattern in listed.replace("\n", ",").split(","):
        for phrase in _expand(pattern):
            if words := phrase.split():
                yield " ".join(words)


@cache
def lexicon(lang: str) -> Lexicon:
    own = data(f"lang/{lang}")
    loaded = Lexicon(lang, own["conventions"], own["forms"])
    for source in (own, data("lang/common")):
        for roles, listed in source["words"].items():
            for detail, phrases in listed.items() if isinstance(listed, dict) else [("", listed)]:
                for phrase in _phrases(phrases):
                    for role in roles.split():
                        loaded.add(phrase, role, detail)
    return loaded
