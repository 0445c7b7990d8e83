"""The one table of rule fields. The schema, the prompt, the checker and the evaluator all derive from it."""

import math
from dataclasses import dataclass
from typing import Literal

from dapraia.units import COMPASS, DECIMALS

Value = bool | float | str | list[int] | list[str]
Side = Literal["min", "max", "in", "not_in", "is"]
Kind = Literal["number", "list", "choice", "flag"]

SHORES = ("onshore", "side_onshore", "side", "side_offshore", "offshore")
TIDES = ("low", "mid", "high")
WEEKDAYS = (0, 1, 2, 3, 4, 5, 6)


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    subject: str
    side: Side
    kind: Kind
    meaning: str
    unit: str | None = None
    plausible: tuple[float, float] = (-math.inf, math.inf)
    choices: tuple[str, ...] | tuple[int, ...] = ()
    variable: str | None = None  # Open-Meteo's hourly variable; None where the clock or the sun decides

    def normalise(self, value: object) -> Value:
        """The value in its canonical form. Raises ValueError where it is not of this field's type."""
        if self.kind == "number":
            if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e300:
                raise ValueError(f"{self.name} takes a number")
            return round(float(value), DECIMALS)
        if self.kind == "flag":
            if not isinstance(value, bool):
                raise ValueError(f"{self.name} takes true or false")
            return value
        allowed = ", ".join(map(str, self.choices))
        if self.kind == "choice":
            if not isinstance(value, str) or value not in self.choices:
                raise ValueError(f"{self.name} takes one of {allowed}")
            return value
        items = value if isinstance(value, list | tuple) else [value]
        if not items or any(isinstance(item, bool) or item not in self.choices for item in items):
            raise ValueError(f"{self.name} takes a list of {allowed}")
        return [choice for choice in self.choices if choice in items]  # type: ignore[return-value]

    def is_plausible(self, value: Value) -> bool:
        return not isinstance(value, int | float) or self.plausible[0] <= value <= self.plausible[1]


def _bounds(
    name: str, subject: str, unit: str, plausible: tuple[float, float], variable: str, meaning: str
) -> tuple[Field, Field]:
    """A minimum and a maximum; `name` holds a `{}` where the side goes."""
    return (
        Field(name.format("min"), subject, "min", "number", f"lowest {meaning}", unit, plausible, (), variable),
        Field(name.format("max"), subject, "max", "number", f"highest {meaning}", unit, plausible, (), variable),
    )


def _allowed_and_banned(
    name: str, subject: str, choices: tuple[str, ...], variable: str, meaning: str
) -> tuple[Field, Field]:
    """A list of what is wanted and one of what is not; `name` holds a `{}` where "not_" goes."""
    return (
        Field(name.format(""), subject, "in", "list", f"{meaning}, wanted", choices=choices, variable=variable),
        Field(
            name.format("not_"), subject, "not_in", "list", f"{meaning}, avoided", choices=choices, variable=variable
        ),
    )


_SEA_LEVEL = "sea_level_height_msl"

# fmt: off
_ROWS = (
    *_bounds("wind_{}_kmh", "wind", "km/h", (0, 150), "wind_speed_10m", "steady wind speed"),
    *_bounds("gust_{}_kmh", "gust", "km/h", (0, 200), "wind_gusts_10m", "gust speed"),
    *_allowed_and_banned("wind_{}from", "wind_direction", COMPASS, "wind_direction_10m", "where the wind comes from"),
    *_allowed_and_banned("wind_{}shore", "shore", SHORES, "wind_direction_10m", "the wind's angle to the beach"),
    *_bounds("wave_{}_m", "wave", "m", (0, 30), "wave_height", "height of the waves, the sea or the surf"),
    *_bounds("swell_{}_m", "swell", "m", (0, 30), "swell_wave_height", 'height, only where the word is "swell"'),
    *_allowed_and_banned("swell_{}from", "swell_direction", COMPASS, "swell_wave_direction",
                         "where the swell comes from"),
    *_bounds("period_{}_s", "period", "s", (0, 30), "wave_period", "wave period"),
    *_bounds("temp_{}_c", "air", "degC", (-40, 55), "temperature_2m", "air temperature"),
    *_bounds("water_{}_c", "water", "degC", (-2, 40), "sea_surface_temperature", "sea temperature"),
    Field("rain_chance_max", "rain_chance", "max", "number", "highest chance of rain", "percent", (0, 100),
          variable="precipitation_probability"),
    Field("rain_mm_max", "rain_amount", "max", "number", "most rain in one hour", "mm", (0, 100),
          variable="precipitation"),
    *_bounds("uv_{}", "uv", "index", (0, 20), "uv_index", "UV index"),
    *_bounds("cloud_{}", "cloud", "percent", (0, 100), "cloud_cover", "cloud cover"),
    Field("earliest_hour", "clock", "min", "number", "earliest time of day", "clock", (0, 24)),
    Field("latest_hour", "clock", "max", "number", "latest time of day", "clock", (0, 24)),
    Field("min_hours", "duration", "min", "number", "shortest useful stretch, in hours in a row", "hour", (0.01, 24)),
    Field("weekdays", "weekday", "in", "list", "days allowed, 0 is Monday and 6 is Sunday", choices=WEEKDAYS),
    Field("daylight", "daylight", "is", "flag", "true for daylight only, false where the dark is fine too"),
    Field("tide", "tide", "in", "list", "states of the tide allowed", choices=TIDES, variable=_SEA_LEVEL),
    Field("tide_flow", "tide_flow", "is", "choice", "which way the tide moves", choices=("rising", "falling"),
          variable=_SEA_LEVEL),
    Field("tide_hours", "tide_hours", "max", "number", "hours from the listed low or high tide that still count",
          "hour", (0, 7), variable=_SEA_LEVEL),
    Field("tide_side", "tide_side", "is", "choice", "which side of that tide counts; leave out for both",
          choices=("before", "after"), variable=_SEA_LEVEL),
)
# fmt: on

FIELDS: dict[str, Field] = {row.name: row for row in _ROWS}
_BY_SUBJECT_AND_SIDE = {(row.subject, row.side): row for row in _ROWS}
OTHER_SIDE: dict[Side, Side] = {"min": "max", "max": "min", "in": "not_in", "not_in": "in"}


def field_for(subject: str, side: Side) -> Field | None:
    return _BY_SUBJECT_AND_SIDE.get((subject, side))


def opposite(field: Field) -> Field | None:
    """The field that bounds the same subject from the other side."""
    return field_for(field.subject, OTHER_SIDE[field.side]) if field.side in OTHER_SIDE else None
