"""Finds low and high tides in the hourly sea-level curve."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from dapraia.forecast.minutes import HOUR
from dapraia.forecast.series import Column
from dapraia.plan import Spot

Kind = Literal["low", "high"]
# Levels come rounded to the centimetre, so a smaller swing is noise and no tide.
SMALLEST_SWING_M = 0.025


@dataclass(frozen=True, slots=True)
class Turn:
    kind: Kind
    minute: int
    # A curve's first and last extremes are not seen from both sides: the tide turns then, or further out.
    is_seen: bool = True


def find_turns(level: Column, spot: Spot) -> list[list[Turn]]:
    """The turns of each unbroken stretch of the curve, lows and highs in alternation, moved by the spot's shifts."""
    shifts: dict[Kind, int] = {"low": spot.low_tide_shift_min, "high": spot.high_tide_shift_min}
    curves = []
    for times in _unbroken(sorted(level)):
        heights = [level[time] for time in times]
        extremes = _extremes(heights)
        turns: list[Turn] = []
        for number, (kind, row) in enumerate(extremes):
            is_seen = 0 < number < len(extremes) - 1
            inwards = HOUR // 2 if number == 0 else -HOUR // 2
            minute = times[0] + round(_vertex(heights, row) * HOUR) if is_seen else times[row] + inwards
            earliest = turns[-1].minute if turns else -(2**62)
            turns.append(Turn(kind, max(minute + shifts[kind], earliest), is_seen))
        if turns:
            curves.append(turns)
    return curves


def _unbroken(times: Sequence[int]) -> Iterator[Sequence[int]]:
    start = 0
    for row in range(1, len(times) + 1):
        if row == len(times) or times[row] - times[row - 1] != HOUR:
            yield times[start:row]
            start = row


def _extremes(heights: Sequence[float]) -> list[tuple[Kind, int]]:
    """The rows at which the curve reverses by more than noise, with the extreme at each of its ends."""
    found: list[tuple[Kind, int]] = []
    lowest = highest = 0
    for row, height in enumerate(heights):
        lowest = row if height < heights[lowest] else lowest
        highest = row if height > heights[highest] else highest
        last = found[-1][0] if found else None
        if last != "low" and height - heights[lowest] > SMALLEST_SWING_M:
            found.append(("low", lowest))
            highest = row
        elif last != "high" and heights[highest] - height > SMALLEST_SWING_M:
            found.append(("high", highest))
            lowest = row
    if found:
        found.append(("high", highest) if found[-1][0] == "low" else ("low", lowest))
    return found


def _vertex(heights: Sequence[float], row: int) -> float:
    """Where between the rows the curve turns: by a parabola through three of them, or in the middle of a flat."""
    last = row
    while heights[last + 1] == heights[row]:
        last += 1
    if last > row:
        return (row + last) / 2
    before, at, after = heights[row - 1 : row + 2]
    return row + (before - after) / (2 * (before - 2 * at + after))
