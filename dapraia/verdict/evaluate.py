"""Judges one plan at one spot on one day. It reads no clock, file or network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import reduce
from operator import and_

from dapraia.fields import FIELDS
from dapraia.forecast.minutes import on_the_clock
from dapraia.forecast.site import Site
from dapraia.forecast.variables import SEA_LEVEL
from dapraia.verdict.conditions import Trial, try_coverage, try_limit, try_thunderstorms
from dapraia.verdict.report import Verdict
from dapraia.verdict.tide_rules import try_tides
from dapraia.verdict.timeline import Mask, Span, Timeline, union
from dapraia.verdict.ways import MIDNIGHT, NOON, Hours, Way, items_of


@dataclass(frozen=True, slots=True)
class Attempt:
    """One way to go, tried. Each of the first four masks narrows the one before it."""

    way: Way
    on_weekday: Mask
    in_hours: Mask
    in_light: Mask
    frame: Mask  # and not yet past
    trials: Sequence[Trial]

    @property
    def holds(self) -> Mask:
        return reduce(and_, (trial.holds for trial in self.trials), self.frame)

    @property
    def may_hold(self) -> Mask:
        return self.frame & ~union(trial.fails for trial in self.trials)


@dataclass(frozen=True, slots=True)
class SpotDay:
    site: Site
    day: date
    timeline: Timeline
    own: Mask  # the minutes that are this day's to tell of
    attempts: Sequence[Attempt]
    windows: Sequence[Span]
    hopes: Sequence[Span]  # what could be windows, were nothing missing

    @property
    def verdict(self) -> Verdict:
        return "go" if self.windows else "unknown" if self.hopes else "no_go"

    @property
    def scraps(self) -> list[Span]:
        """Stretches that no rule is against, but that are too short to be windows."""
        allowed = union(attempt.may_hold for attempt in self.attempts)
        return self.timeline.spans(allowed & ~self.timeline.mask(self.hopes))


def evaluate(ways: Sequence[Way], site: Site, day: date) -> SpotDay:
    def at(hours: float) -> int:
        return on_the_clock(day, hours, site.zone)

    hours = [way.hours for way in ways]
    # With no hours and the dark allowed, a window may run through either midnight, so both nights are looked at.
    is_open_ended = not any(each.is_limited for each in hours) and any(_daylight_rule(way) is False for way in ways)
    if is_open_ended:
        hours = [Hours(-NOON, MIDNIGHT + NOON)] * len(ways)
    timeline = Timeline(at(min(0, *(each.start for each in hours))), at(max(MIDNIGHT, *(each.end for each in hours))))
    light = timeline.mask(site.sun.light(timeline.start, timeline.end))
    future = timeline.between(site.now, timeline.end)
    shared = [try_thunderstorms(site, timeline), try_coverage(site, timeline)]
    limits = {
        id(rule): rule for way in ways for rule in way.rules if FIELDS[rule.field].variable not in (None, SEA_LEVEL)
    }
    tried = {key: try_limit(rule, site, timeline) for key, rule in limits.items()}

    attempts = []
    for way, its_hours in zip(ways, hours, strict=True):
        on_weekday = _on_weekday(way, day, timeline, at(0))
        in_hours = on_weekday & timeline.between(at(its_hours.start), at(its_hours.end))
        in_light = in_hours & light if _needs_light(way, its_hours, bool(in_hours & light)) else in_hours
        trials = [
            *(tried[id(rule)] for rule in way.rules if id(rule) in tried),
            *try_tides(way, site, timeline),
            *shared,
        ]
        attempts.append(Attempt(way, on_weekday, in_hours, in_light, in_light & future, trials))

    def own(mask: Mask) -> Mask:
        return _of_this_day(mask, timeline, at(0), at(MIDNIGHT)) if is_open_ended else mask

    windows = _long_enough(attempts, timeline, lambda group: own(union(each.holds for each in group)))
    hopes = _long_enough(attempts, timeline, lambda group: own(union(each.may_hold for each in group)))
    return SpotDay(site, day, timeline, own(timeline.everything), attempts, windows, hopes)


def _daylight_rule(way: Way) -> bool | None:
    rule = way.find("daylight")
    return bool(rule.value) if rule else None


def _needs_light(way: Way, hours: Hours, has_any_light: bool) -> bool:
    asked = _daylight_rule(way)
    if asked is not None:
        return asked
    return not (hours.has_clock_ends or (hours.is_limited and not has_any_light))


def _on_weekday(way: Way, day: date, timeline: Timeline, midnight: int) -> Mask:
    """A night goes by the day on which it starts."""

    def allows(each: date) -> bool:
        return all(each.weekday() in items_of(rule) for rule in way.rules if rule.field == "weekdays")

    if not allows(day):
        return 0
    return timeline.everything if allows(day - timedelta(days=1)) else timeline.between(midnight, timeline.end)


def _of_this_day(mask: Mask, timeline: Timeline, start: int, end: int) -> Mask:
    """A run within one night, from noon to noon, belongs whole to the day on which it starts. Longer ones are cut."""
    own = []
    for first, last in timeline.spans(mask):
        is_of_last_night = timeline.start < first < start and last < (start + end) // 2
        is_of_tonight = (start + end) // 2 < first < end and last < timeline.end
        if not is_of_last_night:
            own.append((max(first, start), last if is_of_tonight else min(last, end)))
    return timeline.mask(own)


def _long_enough(
    attempts: Sequence[Attempt], timeline: Timeline, mask_of: Callable[[list[Attempt]], Mask]
) -> list[Span]:
    """A window may pass from one option to another, and must be as long as each of those asks."""
    lengths = [attempt.way.shortest for attempt in attempts]
    spans = []
    for length in set(lengths):
        group = [attempt for attempt, asked in zip(attempts, lengths, strict=True) if asked <= length]
        spans += timeline.spans(mask_of(group), length)
    return timeline.spans(timeline.mask(spans))
