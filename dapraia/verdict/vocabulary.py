"""The few words that a check must know, from words.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from dapraia.forecast.words import words_of
from dapraia.messages import FALLBACK_LANGUAGE
from dapraia.phrasing import plain
from dapraia.plan import Plan


@cache
def vocabulary() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def drifts_offshore(plan: Plan) -> bool:
    """Whether the activity is one that a wind from the land carries out to sea."""
    known = vocabulary()["offshore_activities"]
    names = [words_of(name) for name in (plan.activity, plan.name) if name]
    return any(
        set(words) & set(known["words"]) or any(part in "".join(words) for part in known["parts"]) for words in names
    )


def at_place(name: str, plan: Plan) -> str:
    """A spot's name with its preposition, which in Portuguese has a gender that only use can tell."""
    known = vocabulary()["places"].get(plan.lang) or vocabulary()["places"][FALLBACK_LANGUAGE]
    words, text = words_of(name), f" {' '.join(words_of(plan.text))} "
    written = (word for word in known["as_written"] if words and f" {word} {' '.join(words)} " in text)
    usual = (word for word, firsts in known["by_first_word"].items() if words and words[0] in firsts)
    return f"{next(written, None) or next(usual, known['default'])} {plain(name)}"
