"""Which half of the day a clock time is in."""

from dapraia.analysis.grammar.clocks import as_clock
from dapraia.analysis.lexicon import data
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.parts import Part
from dapraia.analysis.nodes import Amount, Quantity, Vague

_NOON, MIDNIGHT = 12, 24
_EARLIEST_OUTING = 5  # a bare hour before this is more likely the afternoon's
_EARLIEST_SURE_MORNING = 6


def hours_of(item: Quantity, part: Part, parts: list[Part], context: Context, *, is_end: bool) -> list[list[float]]:
    """For each end of the time or the range, the hours that it may be, best first."""
    ends = [_marked(end, item, context) for end in (item.low, item.high) if end]
    told = [_told(end) for end in ends]
    if not any(hour is not None for hour in told) and (half := _half_nearby(part, parts)):
        spoken = -1 if half != "am" else 0
        told[spoken] = _told(ends[spoken]._replace(half=half))
        if len(ends) == 2 and half != "am" and ends[0].number < ends[1].number:
            told[0] = _told(ends[0]._replace(half=half))
    options = _single(ends[0], told[0], is_end) if len(ends) == 1 else _pair(ends, told)
    closing = [is_end] if len(ends) == 1 else [False, True]
    return [[_edge(hour, closes) for hour in hours] for hours, closes in zip(options, closing, strict=True)]


def _marked(end: Amount, item: Quantity, context: Context) -> Amount:
    end = end if end.unit else as_clock(end)  # "between 9.30 and 2"
    is_24_hour = item.has("colon_time") and context.conventions["colon_means_24_hours"]
    return end._replace(half="marked") if is_24_hour and end.half is None else end


def _edge(hour: float, closes: bool) -> float:
    """Midnight is 24 as an end and 0 as a start."""
    hour = round(hour % MIDNIGHT, 3)
    return float(MIDNIGHT) if closes and hour == 0 else hour


def _told(end: Amount) -> float | None:
    """The hour, where the words leave no choice."""
    hour = end.number
    if end.half == "fixed" or hour >= _NOON + 1 or hour < 1:
        return hour + _NOON if end.half in ("pm", "night") and hour < 1 else hour
    if end.half == "am":
        return hour % _NOON
    if end.half == "pm":
        return hour % _NOON + _NOON
    if end.half == "night":
        return hour + _NOON if hour >= _EARLIEST_OUTING else hour
    return hour if hour >= _NOON and end.half == "marked" else None


def _half_nearby(part: Part, parts: list[Part]) -> str | None:
    """The half of the day that "à tarde, depois das 3" speaks of."""
    halves = set()
    index = part.index
    for offset in (-2, -1, 1):
        other = parts[index + offset] if 0 <= index + offset < len(parts) else None
        if not other or not other.claim or other.clause.sentence != part.clause.sentence or other.unwanted:
            continue
        joint = parts[index + max(offset, offset + 1 if offset < 0 else 0)]
        item = other.claim.item
        if (
            isinstance(item, Vague)
            and item.subject == "clock"
            and not item.has("sun_event")
            and not joint.linked("or", "but")
            and not part.linked("or")
        ):
            halves.add(data("vague")["parts_of_day"][item.level][2])
    return halves.pop() or None if len(halves) == 1 else None


def _single(end: Amount, told: float | None, is_end: bool) -> list[list[float]]:
    if told is not None:
        return [[told]]
    hour = end.number
    if hour >= _NOON:
        return [[hour, hour - _NOON]] if is_end else [[hour]]
    if end.half == "marked" and hour >= _EARLIEST_SURE_MORNING:
        return [[hour]]
    if end.half == "marked":
        afternoon = hour < _EARLIEST_OUTING - 1 or (is_end and hour <= _EARLIEST_OUTING)
    else:
        afternoon = hour < _EARLIEST_SURE_MORNING - 0.5 or (is_end and hour < _EARLIEST_SURE_MORNING + 1)
    return [[hour + _NOON, hour] if afternoon else [hour, hour + _NOON]]


def _nearest(hour: float, anchor: float, step: int) -> list[float]:
    """Both halves of the day, the one that comes sooner after (or before) the anchor first."""
    both = [hour % _NOON, hour % _NOON + _NOON]
    return sorted(both, key=lambda option: (step * (option - anchor)) % MIDNIGHT or MIDNIGHT)


def _pair(ends: list[Amount], told: list[float | None]) -> list[list[float]]:
    (first, last), (start, finish) = ends, told
    if start is not None:
        return [[start], [finish if finish is not None else _nearest(last.number, start, 1)[0]]]
    if finish is not None:
        nearest = _nearest(first.number, finish, -1)
        counts_to_24 = last.half in (None, "marked", "fixed") and _NOON < last.number < MIDNIGHT
        if counts_to_24 and first.number >= _EARLIEST_OUTING - 1:
            return [[first.number], [finish]]
        unclear = counts_to_24 or (nearest[0] != first.number and (first.half == "marked" or last.half == "fixed"))
        if unclear and first.half == "marked" and last.half not in ("pm", "night"):
            nearest.sort(key=lambda hour: hour != first.number)
        return [nearest if unclear else nearest[:1], [finish]]
    starts = _single(first, None, is_end=False)[0]
    marked = "marked" in (first.half, last.half)
    if _EARLIEST_OUTING - 1 <= first.number < last.number and marked:
        return [[first.number], [last.number]]
    if first.number >= _EARLIEST_OUTING or (first.number >= _EARLIEST_OUTING - 1 and last.number >= 9):
        starts.sort()
    finishes = [_nearest(last.number, hour, 1)[0] for hour in starts]
    return [starts, finishes]
