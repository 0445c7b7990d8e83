"""Words what is wrong in a file that a person may have edited: the file, the place and the fault."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from dapraia.errors import InputError
from dapraia.fields import FIELDS
from dapraia.messages import say
from dapraia.phrasing import join, number, plain, quoted
from dapraia.store.places import Location

_LONGEST_QUOTE = 40
# pydantic's error types, by their first word.
_EXPECTED = {
    "bool": "flag", "int": "whole_number", "float": "number", "finite": "number", "string": "text", "path": "text",
    "list": "list", "tuple": "list", "dict": "table", "model": "table", "too": "more", "missing": "key",
    "date": "date", "datetime": "date", "timezone": "date",
}  # fmt: skip


class MistakeError(ValueError):
    """A fault, already worded. Raised in a validator, `within` leads on from the value that is being validated."""

    def __init__(self, fault: str, *within: str | int) -> None:
        super().__init__(fault)
        self.within = within


def mistake_in(path: Path, line: int | None, location: Location, fault: str) -> InputError:
    keys = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:_LONGEST_QUOTE]}" for step in location)
    place = filter(None, (str(path), line and say("files.line", line=line), keys.removeprefix(".")))
    return InputError(plain(say("files.mistake", place=", ".join(map(str, place)), fault=fault)))


def unknown(key: str, name: object, known: Iterable[str]) -> str:
    """The message `key` about a name that does not exist, with the likeliest one that does."""
    near = get_close_matches(str(name), list(known), n=1)
    fault = say(key, name=quoted(str(name)[:_LONGEST_QUOTE]))
    return say("files.perhaps", fault=fault, name=quoted(near[0])) if near else fault


def first_mistake(error: ValidationError, known_keys: Iterable[str]) -> tuple[Location, str]:
    """Where the first fault is, and what it is. No value is repeated, since one may be a token."""
    # A misspelt key is both unknown and missing, and the first says more.
    detail = min(error.errors(), key=lambda detail: detail["type"] != "extra_forbidden")
    location, kind, context = detail["loc"], detail["type"], detail.get("ctx", {})
    if isinstance(own := context.get("error"), MistakeError):
        return (*location, *own.within), str(own)
    if kind == "extra_forbidden":
        return location, unknown("files.unknown_key", location[-1], known_keys)
    if kind == "literal_error":
        return location, say("files.needs_one_of", choices=context["expected"].replace(" or ", ", "))
    if bound := next((name for name in ("ge", "gt", "le") if name in context), None):
        return location, say(f"files.needs_{bound}", bound=number(context[bound], None))
    expected = _EXPECTED.get(kind.partition("_")[0])
    return location, say(f"files.needs_{expected}") if expected else detail["msg"].removeprefix("Value error, ")


def check_limit(rule: dict[str, Any], *within: str | int) -> None:
    """Raises MistakeError where a rule's field is unknown or its value does not suit it."""
    name = rule.get("field")
    if not isinstance(name, str) or "value" not in rule:
        return
    if name not in FIELDS:
        raise MistakeError(unknown("files.unknown_field", name, FIELDS), *within, "field")
    field = FIELDS[name]
    try:
        if field.is_plausible(field.normalise(rule["value"])):
            return
    except ValueError:
        pass
    if field.kind == "number":
        low, high = (number(edge, None, 2) for edge in field.plausible)
        fault = say("files.field_takes_number", field=name, low=low, high=high)
    else:
        fault = say(f"files.field_takes_{field.kind}", field=name, choices=join(map(str, field.choices), None, "or"))
    raise MistakeError(fault, *within, "value")
