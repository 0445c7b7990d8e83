"""The days and the times of day that a report names."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from dapraia.living.remarks import When
from dapraia.living.vocabulary import Phrase, find_phrases
from dapraia.units import convert

NOON = 12
MIDNIGHT = 24
# With no preposition, "2h" is how long and "8h" is when.
_LONGEST_STAY = 4
_KINDS: dict[str | None, Literal["at", "from", "until"]] = {"from": "from", "until": "until", "between": "from"}


@dataclass(frozen=True, slots=True)
class _Clock:
    hours: float
    stop: int  # the index after its last phrase
    is_marked: bool  # it is written as only a time can be
    part: tuple[float, float] | None

    def placed(self, part: tuple[float, float] | None) -> float:
        """On the 24-hour clock, given the part of the day."""
        if part is None or self.hours >= NOON + 1:
            return self.hours
        return self.hours % NOON + (NOON if part[0] >= NOON else 0)


def day_of(phrase: Phrase, today: dt.date) -> dt.date | None:
    """The past day that a phrase names: a weekday is the last one, which may be today."""
    if weekday := phrase.get("weekday"):
        return today - dt.timedelta(days=(today.weekday() - int(weekday)) % 7)
    days_ago = phrase.get("day") or ""
    return today - dt.timedelta(days=int(days_ago)) if days_ago.isdigit() else None


def days_told(text: str, lang: str, today: dt.date) -> list[dt.date]:
    return [day for phrase in find_phrases(text, "outing", lang) if (day := day_of(phrase, today))]


def take_times(phrases: list[Phrase]) -> tuple[list[Phrase], dict[int, When]]:
    """The phrases with each time made into one of role "when", and those times by where they start."""
    rest: list[Phrase] = []
    times = {}
    at = 0
    while at < len(phrases):
        if found := _time_at(phrases, at, _follows_a_subject(rest)):
            when, at = found
            times[when.span[0]] = when
            rest.append(Phrase(*when.span, {"when": ""}))
        else:
            rest.append(phrases[at])
            at += 1
    return rest, times


def _follows_a_subject(before: list[Phrase]) -> bool:
    last = next((phrase for phrase in reversed(before[-4:]) if not phrase.has_any("copula", "inert")), None)
    return last is not None and "subject" in last


def _time_at(phrases: list[Phrase], at: int, follows_a_subject: bool) -> tuple[When, int] | None:
    lead = phrases[at]
    preposition = lead.get("time") if lead.get("time") in ("at", "from", "until", "between") else None
    first = _clock_at(phrases, at + bool(preposition))
    if first is None:
        return _part_of_day_at(phrases, at, preposition)
    joint = _at(phrases, first.stop)
    is_range = "range" in joint or (preposition == "between" and joint.get("link") == "and")
    last = (_clock_at(phrases, first.stop + 1) if is_range else None) or first
    if "unit" in _at(phrases, last.stop) and not last.is_marked:
        return None
    if not (first.is_marked or last.is_marked) and (
        not preposition or ("also_of_measures" in lead and follows_a_subject)
    ):
        return None
    if not preposition and last is first and first.hours <= _LONGEST_STAY and not first.part:
        return None
    span = (lead.start, phrases[last.stop - 1].end)
    start, end = first.placed(first.part or last.part), last.placed(last.part)
    is_known = bool(first.part or last.part) or max(start, end) >= NOON + 1
    if last is first:
        return When(_KINDS.get(preposition, "at"), start, end, span, is_known), last.stop
    if start > end and not first.part and last.part and first.hours < end:
        start = first.hours
    elif end <= start:
        end += NOON if end + NOON > start and not last.part else MIDNIGHT
        is_known = True
    return When("between", start, end, span, is_known), last.stop


def _part_of_day_at(phrases: list[Phrase], at: int, preposition: str | None) -> tuple[When, int] | None:
    stop = at + (1 if "daypart" in phrases[at] or not preposition else 2)
    part = _part(_at(phrases, stop - 1), "daypart")
    if part is None:
        return None
    span = (phrases[at].start, phrases[stop - 1].end)
    if stop == at + 2 and preposition in ("from", "until"):
        return When(_KINDS[preposition], part[0], part[0], span), stop
    return When("during", *part, span), stop


def _clock_at(phrases: list[Phrase], at: int) -> _Clock | None:
    is_half_past = "half_past" in _at(phrases, at)
    at += is_half_past
    digits = _at(phrases, at).get("number") or _at(phrases, at).get("hour")
    if digits is None:
        return None
    hour, _, minute = digits.partition(".")
    at += 1
    is_marked = "clock_mark" in _at(phrases, at) and (
        "link" not in phrases[at] or _minutes(phrases, at + 1) is not None
    )
    if is_marked:
        at += 1
        if not minute and (minute := _minutes(phrases, at) or ""):
            at += 1 + ("clock_mark" in _at(phrases, at + 1) and "link" not in phrases[at + 1])
    if "and_a_half" in _at(phrases, at):
        is_half_past, at = True, at + 1
    if not hour.isdigit() or int(hour) > MIDNIGHT or len(minute) not in (0, 2) or minute >= "60":
        return None
    part = _part(_at(phrases, at), "meridiem") or _part(_at(phrases, at), "daypart")
    hours = int(hour) + (0.5 if is_half_past else convert(int(minute or 0), "minute", "hour"))
    return _Clock(hours, at + bool(part), is_marked or is_half_past or bool(part), part)


def _minutes(phrases: list[Phrase], at: int) -> str | None:
    """Two digits that touch what comes before them, as in "8:30" and "8h30"."""
    digits = _at(phrases, at).get("number") or ""
    return digits if len(digits) == 2 and digits.isdigit() and phrases[at].start == phrases[at - 1].end else None


def _part(phrase: Phrase, role: str) -> tuple[float, float] | None:
    start, _, end = (phrase.get(role) or "").partition("-")
    return (float(start), float(end)) if end else None


def _at(phrases: list[Phrase], at: int) -> Phrase:
    return phrases[at] if at < len(phrases) else Phrase(0, 0, {})
