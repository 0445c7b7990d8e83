"""Finds the line of a JSON or TOML text on which a value stands."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

Location = Sequence[str | int]
_BETWEEN_VALUES = re.compile(r"[\s,:]*")
_LONGEST_TOML_SEARCH = 500


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def json_line(text: str, location: Location) -> int:
    """The line of that value in a valid JSON text, or of the nearest one around it that exists."""
    at = _skip(text, 0)
    for step in location:
        found = next((start for key, start in _members(text, at) if key == step), None)
        if found is None:
            break
        at = found
    return line_at(text, at)


def repeated_json_key(text: str) -> tuple[str, int] | None:
    """A key that one object of a valid JSON text has twice, and the line of its second value."""
    waiting = [_skip(text, 0)]
    while waiting:
        seen = set()
        for key, start in _members(text, waiting.pop()):
            if key in seen:
                return str(key), line_at(text, start)
            seen.add(key)
            waiting.append(start)
    return None


def _skip(text: str, at: int) -> int:
    gap = _BETWEEN_VALUES.match(text, at)
    return gap.end() if gap else at


def _members(text: str, at: int) -> Iterator[tuple[str | int, int]]:
    """The key or index of each member of the object or list that starts at `at`, and where its value starts."""
    opening, decoder, index = text[at], json.JSONDecoder(), 0
    if opening not in "{[":
        return
    at = _skip(text, at + 1)
    while text[at] not in "}]":
        key, at = decoder.raw_decode(text, at) if opening == "{" else (index, at)
        at = _skip(text, at)
        yield key, at
        at, index = _skip(text, decoder.raw_decode(text, at)[1]), index + 1


def toml_line(text: str, location: Location) -> int | None:
    """The line that sets that key. tomllib keeps no positions, so ever longer beginnings of the text are read."""
    lines, keys, start = text.split("\n"), [step for step in location if isinstance(step, str)], 0
    for end in range(1, min(len(lines), _LONGEST_TOML_SEARCH) + 1):
        try:
            table: Any = tomllib.loads("\n".join(lines[:end]) + "\n")
        except tomllib.TOMLDecodeError:
            continue
        for key in keys:
            table = table.get(key) if isinstance(table, dict) else None
        if table is not None:
            return start + 1
        start = end
    return None
