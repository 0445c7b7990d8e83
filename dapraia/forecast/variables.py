"""The forecast variables that are read, derived from the table of fields and from variables.toml."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from dapraia.fields import FIELDS

Service = Literal["weather", "marine"]
SERVICES: tuple[Service, ...] = ("weather", "marine")
_FACTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

REPLY_UNITS: dict[str, str] = _FACTS["units"]
THUNDERSTORM_CODES = frozenset(_FACTS["thunderstorm_codes"])
WIND = "wind_speed_10m"
GUST = "wind_gusts_10m"
WIND_DIRECTION = "wind_direction_10m"
SEA_LEVEL = "sea_level_height_msl"
WEATHER_CODE = "weather_code"
IS_DAY = "is_day"
_LOWEST_SIGNED = -98


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    subject: str  # the fields' name for what it measures
    unit: str  # the one that its values are kept in
    lowest: float = 0  # below it a value is a fault of the file, as is the -999 that some tools put for a gap

    @property
    def service(self) -> Service:
        return "marine" if self.name.startswith(tuple(_FACTS["marine_prefixes"])) else "weather"

    @property
    def is_of_the_hour_before(self) -> bool:
        return self.name in _FACTS["of_the_hour_before"]


def _from_fields() -> dict[str, Variable]:
    """A variable that several fields share takes the subject of the first."""
    variables: dict[str, Variable] = {}
    for field in FIELDS.values():
        if field.variable and field.variable not in variables:
            lowest = _LOWEST_SIGNED if field.unit and field.plausible[0] < 0 else 0
            variables[field.variable] = Variable(field.variable, field.subject, field.unit or "degree", lowest)
    return variables | {
        SEA_LEVEL: Variable(SEA_LEVEL, "tide", "m", _LOWEST_SIGNED),
        WEATHER_CODE: Variable(WEATHER_CODE, "weather_code", "index"),
        IS_DAY: Variable(IS_DAY, "daylight", "index"),
    }


VARIABLES = _from_fields()


def identify(column: str, names: tuple[str, ...] = tuple(VARIABLES)) -> tuple[str, str] | None:
    """The variable and the model ("" for none) that a column's name stands for, if it is one of `names`."""
    spellings = {name: name for name in names} | {
        old: new for old, new in _FACTS["older_names"].items() if new in names
    }
    if column in spellings:
        return spellings[column], ""
    for spelling, name in spellings.items():
        ending = column.removeprefix(f"{spelling}_")
        first_word = re.match("[a-z]+", ending)
        if ending != column and first_word and first_word[0] not in _FACTS["not_models"]:
            return name, ending
    return None
