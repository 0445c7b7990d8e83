"""The message catalogues: one TOML file an area, with each message's languages side by side."""

import os
import tomllib
from functools import cache
from pathlib import Path

LANGUAGES = ("pt", "en")
FALLBACK_LANGUAGE = "en"
_LANGUAGE_VARIABLES = ("DAPRAIA_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
_chosen: str | None = None


def use_language(lang: str | None) -> None:
    """Set the language of messages that are asked for with none; None goes back to the environment's."""
    global _chosen
    _chosen = lang


def current_language() -> str:
    wanted = _chosen or next(filter(None, map(os.environ.get, _LANGUAGE_VARIABLES)), "")[:2].lower()
    return wanted if wanted in LANGUAGES else FALLBACK_LANGUAGE


@cache
def catalogue(area: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name(f"{area}.toml").read_text(encoding="utf-8"))


def say(key: str, lang: str | None = None, /, **values: object) -> str:
    """The message `area.name`, with its `{placeholders}` filled."""
    area, name = key.split(".", 1)
    wordings = catalogue(area)[name]
    return wordings.get(lang or current_language(), wordings[FALLBACK_LANGUAGE]).format(**values)
