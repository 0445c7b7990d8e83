"""A saved plan, and the spots that plans share."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from dapraia.reading import AnyOf, Rule, Unread


class Spot(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    name: str
    lat: float = Field(ge=-90, le=90)
    lon: float = Field(ge=-180, le=180)
    facing: float | None = Field(default=None, ge=0, le=360)  # degrees, looking out to sea
    timezone: str | None = None
    low_tide_shift_min: int = Field(default=0, ge=-180, le=180)
    high_tide_shift_min: int = Field(default=0, ge=-180, le=180)


class Plan(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    version: Literal[1] = 1
    name: str
    lang: str
    text: str = ""
    activity: str | None = None
    spots: list[str] = []  # names of saved spots
    rules: list[Rule] = []
    any_of: list[AnyOf] = []
    unread: list[Unread] = []
    paused: bool = False
