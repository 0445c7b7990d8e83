"""Lays text out by terminal cells: wrapped paragraphs, and excerpts with the words at fault underlined."""

import re
import textwrap
import unicodedata

from dapraia.cli.terminal import Style, styled, width
from dapraia.phrasing import plain

ELLIPSIS = "…"
_WORD = re.compile(r"\S+\s*|\s+")
# Terminals disagree on how wide these make their neighbours: joiner, emoji selector, skin tones and flags.
_UNCERTAIN_WIDTH = re.compile("[\u200d\ufe0f\U0001f3fb-\U0001f3ff\U0001f1e6-\U0001f1ff]")


def cells(text: str) -> int:
    """How many columns the text takes."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def paragraph(text: str, indent: int, *styles: Style, hanging: int = 0) -> list[str]:
    lines = textwrap.wrap(plain(text), width() - indent - 1, subsequent_indent=" " * hanging, break_on_hyphens=False)
    return [" " * indent + styled(line, *styles) for line in lines]


def shortened(text: str, room: int) -> str:
    """The text, with its middle left out if it is wider than `room`."""
    if cells(text) <= room:
        return text
    head = _fitting(text, room // 2)
    return head + ELLIPSIS + _fitting(text[::-1], room - cells(head) - 1)[::-1]


def underline(text: str, span: tuple[int, int], indent: int, style: Style) -> list[str]:
    """Two lines: the span with as much of its surroundings as fits, and carets under it."""
    start, end = span
    if not 0 <= start < end <= len(text):
        return []
    text = plain(text)
    room = width() - indent - 1
    marked = shortened(text[start:end], room - 2 * len(ELLIPSIS))
    spare = room - cells(marked)
    before = _lead_in(text[:start].lstrip(), max(spare // 2, spare - cells(text[end:])))
    after = _lead_out(text[end:].rstrip(), spare - cells(before))
    margin = " " * indent
    return [
        margin + styled(before, "dim") + styled(marked, "bold") + styled(after, "dim"),
        margin + " " * cells(before) + styled("^" * max(cells(marked), 1), style),
    ]


def _fitting(text: str, room: int) -> str:
    used = 0
    for at, character in enumerate(text):
        used += cells(character)
        if used > room:
            return text[:at]
    return text


def _lead_in(text: str, room: int) -> str:
    """The last words that fit, stopping at any that could push the carets out of line."""
    if cells(text) <= room and _has_sure_width(text):
        return text
    kept = ""
    for word in reversed(_WORD.findall(text)):
        if cells(word + kept) >= room or not _has_sure_width(word):
            break
        kept = word + kept
    return ELLIPSIS + kept


def _lead_out(text: str, room: int) -> str:
    if cells(text) <= room:
        return text
    return _fitting(text, room - len(ELLIPSIS)).rpartition(" ")[0] + ELLIPSIS


def _has_sure_width(text: str) -> bool:
    is_right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)
    return not (is_right_to_left or _UNCERTAIN_WIDTH.search(text))
