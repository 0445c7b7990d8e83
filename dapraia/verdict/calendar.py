"""The windows of a report as an iCalendar file."""

import uuid
from datetime import UTC, datetime
from pathlib import Path

from icalendar import Calendar, Event

from dapraia.phrasing import plain
from dapraia.verdict.report import Report, Result

_NAMESPACE = uuid.UUID("6f1d3c52-8a47-4d0b-9f6e-2b7c5e91a3d8")
_PRODUCT = "-//dapraia//dapraia//EN"


def is_calendar_or_free(path: Path) -> bool:
    """Whether writing there loses nothing: a slip must not replace someone's own calendar."""
    if not path.exists():
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(1000)
    return not head or _PRODUCT.encode() in head


def to_calendar(report: Report, now: datetime) -> str:
    calendar = Calendar()
    calendar.add("prodid", _PRODUCT)
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Dá praia?")
    for result in report.results:
        for event in _events(result, report.attribution, now):
            calendar.add_component(event)
    return str(calendar.to_ical().decode("utf-8"))


def _events(result: Result, attribution: str | None, now: datetime) -> list[Event]:
    """An id is made of the plan, the spot, the day and the window's place in it, so it outlives a change of hours."""
    events = []
    counts: dict[str, int] = {}
    for window in sorted(result.windows, key=lambda window: window.start):
        counts[window.spot] = counts.get(window.spot, 0) + 1
        identity = repr((result.plan, window.spot, result.day.isoformat(), counts[window.spot]))
        event = Event()
        event.add("uid", f"{uuid.uuid5(_NAMESPACE, identity)}@dapraia")
        event.add("dtstamp", now.astimezone(UTC))
        event.add("dtstart", window.start.astimezone(UTC))
        event.add("dtend", window.end.astimezone(UTC))
        event.add("summary", f"{plain(result.plan)}: {plain(window.spot)}")
        event.add("location", plain(window.spot))
        event.add("description", "\n".join(filter(None, (result.message, attribution))))
        event.add("transp", "TRANSPARENT")  # a chance to go, which must not show its owner as busy
        events.append(event)
    return events
