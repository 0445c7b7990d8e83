"""Words a spot."""

from typing import TYPE_CHECKING

from dapraia.messages import say
from dapraia.phrasing import compass, number, plain, quantity
from dapraia.units import compass_point

if TYPE_CHECKING:
    from dapraia.plan import Spot

_DECIMALS = 4


def position(spot: "Spot", lang: str | None) -> str:
    """With hemisphere letters, which show a lost minus sign at a glance."""
    return say(
        "spots.position",
        lang,
        lat=number(abs(spot.lat), lang, _DECIMALS),
        north_south=compass("S" if spot.lat < 0 else "N", lang),
        lon=number(abs(spot.lon), lang, _DECIMALS),
        east_west=compass("W" if spot.lon < 0 else "E", lang),
    )


def describe_spot(spot: "Spot", lang: str | None) -> str:
    """All that is saved about a spot, on one line."""
    parts = [position(spot, lang)]
    if spot.facing is not None:
        point = compass(compass_point(spot.facing), lang)
        parts.append(say("spots.faces", lang, point=point, degrees=number(spot.facing, lang)))
    if spot.timezone:
        parts.append(spot.timezone)
    for key, minutes in (("spots.low_shift", spot.low_tide_shift_min), ("spots.high_shift", spot.high_tide_shift_min)):
        if minutes:
            time = quantity(abs(minutes), "minute", lang)
            parts.append(say(key, lang, shift=say("spots.later" if minutes > 0 else "spots.earlier", lang, time=time)))
    return plain(f"{spot.name}: {'; '.join(parts)}")
