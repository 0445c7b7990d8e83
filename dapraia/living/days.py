"""Which day an outing took place, by the beach's own clock."""

import datetime as dt
from dataclasses import dataclass

from dapraia.errors import InputError
from dapraia.forecast.minutes import zone_named
from dapraia.living.times import day_of, days_told
from dapraia.living.vocabulary import find_phrases
from dapraia.messages import LANGUAGES, say
from dapraia.phrasing import quoted
from dapraia.plan import Plan
from dapraia.store.spots import find_spot
from dapraia.verdict.days import parse_days, parse_now
from dapraia.verdict.kept import load_kept


@dataclass(frozen=True, slots=True)
class Days:
    today: dt.date
    outing: dt.date
    told: dt.date  # the outing's day as the report's own words have it, which `--day` may overrule


def find_days(plan: Plan, text: str, day: str | None, now: str | None, lang: str) -> Days:
    """Of several days in a report the outing's is the latest, since people compare with earlier ones."""
    today = _today(plan, parse_now(now))
    named = days_told(text, lang, today)
    outing = _read_day(day, today, lang) if day is not None else max(named, default=today)
    return Days(today, outing, outing if outing in named else max(named, default=outing))


def _today(plan: Plan, now: dt.datetime) -> dt.date:
    if now.tzinfo is None:
        return now.date()
    spot = find_spot(plan.spots[0]) if plan.spots else None
    if zone := zone_named(spot.timezone if spot else None):
        return now.astimezone(zone).date()
    nearby = (load_kept(plan.name, now.date() + dt.timedelta(days=days)) for days in (0, -1, 1, -2))
    hours = [hour for kept in nearby if kept for kept_spot in kept.spots for hour in kept_spot.hours]
    return now.astimezone(hours[0].start.tzinfo if hours else None).date()


def _read_day(text: str, today: dt.date, lang: str) -> dt.date:
    """As for `check`, but a weekday is the last one and not the next."""
    for language in LANGUAGES:
        phrases = find_phrases(text, "outing", language)
        if len(phrases) == 1 and (day := day_of(phrases[0], today)):
            return day
    try:
        day = parse_days(text, 1, lang).first(today)
    except InputError:
        raise InputError(say("outing.bad_day", lang, day=quoted(text))) from None
    is_a_weekday = day > today + dt.timedelta(days=1) and not any(character.isdigit() for character in text)
    return day - dt.timedelta(weeks=1) if is_a_weekday else day
