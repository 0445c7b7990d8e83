"""Keeps what a person wrote from being anything but text."""

import unicodedata

REPLACEMENT = "\N{REPLACEMENT CHARACTER}"
# They reorder what is shown, so that "15 to 25" could be made to read otherwise.
_BIDI_CONTROLS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def plain(text: object) -> str:
    """The text on one line, with no control character. Its length does not change, so spans still fit it."""
    text = str(text)
    return text if text.isprintable() else "".join(map(_harmless, text))


def quoted(text: object) -> str:
    return f"“{' '.join(plain(text).split())}”"


def _harmless(character: str) -> str:
    if character.isspace():
        return character if unicodedata.category(character) == "Zs" else " "
    if character in _BIDI_CONTROLS or unicodedata.category(character) in ("Cc", "Cs"):
        return REPLACEMENT
    return character
