"""Compares names as people type them. The sentence reader has its own tokens, which a nightly check never loads."""

import re

from dapraia.store.names import name_key


def words_of(text: str) -> list[str]:
    """The runs of letters and of digits, in lower case and without accents."""
    return re.findall(r"[^\W\d_]+|\d+", name_key(text))
