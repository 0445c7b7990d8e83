"""Finds the JSON in the text of a reply, in one pass. It is parsed strictly and never repaired."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from dapraia.readers.model_fault import BrokenReplyError

DEEPEST = 64
MOST_PIECES = 1000

_THOUGHT_OPENS = r"<think(?:ing)?>|<\|channel>|<\|channel\|>analysis|\Athought\n(?!\s*+[{\[`])"
_THOUGHT_CLOSES = r"</think(?:ing)?>|<channel\|>|<\|channel\|>final"
_GEMMA_CALL = r"<\|tool_call>call:[\w.-]++(?=\{)"
_GEMMA_QUOTE = '<|"|>'
_SCALAR = r"(?:-?\d[\d.eE+-]*+|true|false|null)"
# A bracket opens JSON, whole or broken, only by what follows it. "{like this}" and "[0, 24)" are prose.
_OBJECT_OPENS = rf"""\{{\s*+(?:["'}}]|/[/*]|\w++\s*+:\s*+(?:["'\[{{]|{_SCALAR}))"""
_ARRAY_OPENS = rf"""\[\s*+(?:["\[\]{{]|{_SCALAR}\s*+(?:\]|\Z|,(?!\s*+{_SCALAR}\))))"""
_LANDMARK = re.compile(
    rf"(?P<thought>{_THOUGHT_OPENS})|(?P<answer>{_THOUGHT_CLOSES})|(?P<call>{_GEMMA_CALL})"
    rf"|(?P<json>(?={_OBJECT_OPENS}|{_ARRAY_OPENS}))"
)
_THOUGHT_END = re.compile(_THOUGHT_CLOSES)
_INSIDE_JSON = re.compile(
    rf"""(?P<string>"(?:[^"\\\n]|\\.)*+"?)|(?P<opens>[{{\[])|(?P<closes>[}}\]])"""
    rf"|(?P<stop>```|{_THOUGHT_CLOSES})|(?P<gap>\.\.\.|…|<\w[\w ]*+>)"
)
_INSIDE_GEMMA_CALL = re.compile(r'<\|"\|>(?P<text>.*?)(?:<\|"\|>|\Z)|(?P<key>\w++)(?P<colon>\s*+:)?', re.DOTALL)
_FENCE_BEFORE = re.compile(r"```\w*\s*\Z")
_MEMBER_BEFORE = re.compile(r"""(?:["']:|\[|[}\]"\d],)\s*\Z""")
_MEMBER_AFTER = re.compile(r"\s*+[,}\]]")
_ANSWER_NOT_BEGUN = re.compile(r"```json\s*+[{\[]?\s*+\Z", re.IGNORECASE)
_LOOK_AROUND = 200
_BROKEN = object()


@dataclass(frozen=True, slots=True)
class _Piece:
    """A stretch of the reply that looks like JSON. The higher its rank, the likelier that it is the answer."""

    start: int
    length: int
    rank: tuple[bool, ...]
    value: Any
    is_cut: bool


def parse_strictly(text: str) -> Any:
    """`json.loads` without its extensions. Raises ValueError, for deep nesting too."""

    def finite(written: str) -> float:
        if not math.isfinite(number := float(written)):
            raise ValueError(written)
        return number

    try:
        return json.loads(text, parse_float=finite, parse_constant=finite)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def has_thought(text: str) -> bool:
    return re.search(f"{_THOUGHT_OPENS}|{_THOUGHT_CLOSES}", text) is not None


def find_json(reply: str) -> Any:
    text = reply.strip().lstrip("\ufeff").lstrip()
    if not text:
        raise BrokenReplyError("empty_content")
    pieces = _pieces(text)
    if any(piece.is_cut for piece in pieces) or _ANSWER_NOT_BEGUN.search(text):
        raise BrokenReplyError("truncated")
    if pieces:
        return _the_answer(pieces)
    if (scalar := _parsed(text)) is _BROKEN:
        raise BrokenReplyError("truncated" if text.endswith(("{", "[")) else "no_json")
    return scalar


def _the_answer(pieces: list[_Piece]) -> Any:
    best = max(piece.rank for piece in pieces)
    rivals = [piece for piece in pieces if piece.rank == best]
    whole = [piece for piece in rivals if piece.value is not _BROKEN]
    # Something longer and broken that follows is the answer, and what parsed was only an example.
    if not whole or any(
        piece.value is _BROKEN and piece.start > whole[-1].start and piece.length > whole[-1].length for piece in rivals
    ):
        raise BrokenReplyError("invalid_json")
    if any(piece.value != whole[0].value for piece in whole):
        raise BrokenReplyError("several_values")
    return whole[0].value


def _pieces(text: str) -> list[_Piece]:
    pieces: list[_Piece] = []
    position = 0
    for _ in range(MOST_PIECES):
        landmark = _LANDMARK.search(text, position)
        if landmark is None:
            return pieces
        position = landmark.end()
        if landmark["thought"]:
            if (end := _THOUGHT_END.search(text, position)) is None:
                raise BrokenReplyError("truncated")
            position = end.end()
        elif landmark["answer"]:
            pieces.clear()  # all so far was a thought whose opening mark was lost
        elif landmark["call"]:
            position = _add_gemma_call(text, position, pieces)
        else:
            position = _add_bracketed(text, position, pieces)
    raise BrokenReplyError("too_large")


def _add_bracketed(text: str, start: int, pieces: list[_Piece]) -> int:
    """Take the brackets that open at `start` as one piece, so that nothing inside them can pass for the answer."""
    depth, end, is_template, is_cut = 0, len(text), False, True
    for token in _INSIDE_JSON.finditer(text, start):
        depth += bool(token["opens"]) - bool(token["closes"])
        if depth > DEEPEST:
            raise BrokenReplyError("too_large")
        is_template |= bool(token["gap"])
        if token["stop"] or depth == 0:
            end, is_cut = (token.start() if token["stop"] else token.end()), False
            break
    if is_template and depth == 0:
        return end  # {"rules": [...]} describes an answer, and is none
    written = text[start:end]
    before, after = text[max(start - _LOOK_AROUND, 0) : start], text[end : end + _LOOK_AROUND]
    is_member = _MEMBER_BEFORE.search(before) and _MEMBER_AFTER.match(after)
    rank = (
        '"rules"' in written,
        "{" in written and '"' in written,
        _FENCE_BEFORE.search(before) is not None,
        not before.rpartition("\n")[2].strip() and not after.partition("\n")[0].strip(),
        written.startswith("{"),
    )
    pieces.append(_Piece(start, len(written), rank, _BROKEN if is_member else _parsed(written), is_cut))
    return end


def _add_gemma_call(text: str, start: int, pieces: list[_Piece]) -> int:
    """Gemma writes a call's arguments with bare keys and its own quotation mark. Only those two are translated."""
    end = text.find("<tool_call|>", start)
    if end < 0:
        raise BrokenReplyError("truncated")
    arguments = "".join(_as_json(text[start:end]))
    found: list[_Piece] = []
    if _add_bracketed(arguments, 0, found) < len(arguments.rstrip()):
        raise BrokenReplyError("invalid_json")
    pieces.extend(found)
    return end


def _as_json(arguments: str) -> Iterator[str]:
    position = 0
    for token in _INSIDE_GEMMA_CALL.finditer(arguments):
        yield arguments[position : token.start()]
        position = token.end()
        if token["key"] is None:
            yield json.dumps(token["text"]) if token[0].count(_GEMMA_QUOTE) == 2 else '"'
        else:
            yield f'"{token["key"]}":' if token["colon"] else token[0]
    yield arguments[position:]


def _parsed(written: str) -> Any:
    try:
        return parse_strictly(written)
    except ValueError:
        return _BROKEN
