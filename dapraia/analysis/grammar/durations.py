"""Whether a number of hours is a time of day or a length of time."""

from dapraia.analysis.grammar.clocks import LONGEST_LIKELY_STAY, as_clock, half_from
from dapraia.analysis.nodes import Amount, Match, Node, Quantity, at, skip

_SHORTEST_STAY_S = 300


def or_clock(nodes: list[Node], index: int) -> Match:
    """Settles "2h", which is a time or a length of time, and a bare number after a word about the clock."""
    time = nodes[index]
    if isinstance(time, Quantity) and time.unit == "s" and time.low.number >= _SHORTEST_STAY_S and not time.high:
        time.roles["duration"] = ""
    if not isinstance(time, Quantity) or time.unit not in (None, "hours", "clock"):
        return None
    lead = skip(nodes, index - 1, "hedge", "article", step=-1)
    before, after = at(nodes, lead), at(nodes, skip(nodes, index + 1, "bound_after"))
    cued = time.has("clock_cue") or before.has("clock_cue") or at(nodes, index - 1).has("at")
    top = (time.high or time.low).number
    if time.unit == "clock":
        lasts = before.has("lasting") or after.has("in_a_row") or before.get("bound") == "min"
        if not (time.has("colon_time") and lasts and not cued and top <= LONGEST_LIKELY_STAY):
            return None
        unit = "hour"
    elif time.unit is None:
        weak = before.has("weak_clock_cue") or not (before.has("clock_cue") or time.has("clock_cue"))
        if not cued or top > 24 or (weak and _follows_subject(nodes, lead + (not before.has("at", "clock_cue")))):
            return None
        if weak and not time.low.digits.startswith("0") and not (time.high and before.has("range_open")):
            time.doubt("subject", "no_subject")
        unit = "clock"
    else:
        unit = _hours_as(nodes, index, time, cued)
    half = "marked" if time.unit == "hours" else None
    time.low = _as(time.low, unit, half)
    time.high = time.high and _as(time.high, unit, half)
    return [time], index + 1


def _as(amount: Amount, unit: str, half: str | None) -> Amount:
    if amount.unit == "minute":
        return amount
    amount = as_clock(amount) if unit == "clock" else amount
    return amount._replace(unit=unit, half=amount.half or half_from(amount.digits) or half)


def _follows_subject(nodes: list[Node], index: int) -> bool:
    lead = at(
        nodes,
        skip(
            nodes,
            index - 1,
            "inert",
            "copula",
            "neg",
            "only",
            "need",
            "want",
            "go",
            "colon",
            "comma",
            "choice",
            "level",
            "bound",
            "compass",
            "shore",
            step=-1,
        ),
    )
    return (lead.has("subject", "measure") and not lead.has("activity")) or (
        at(nodes, index).has("at") and at(nodes, index - 1).has("compass", "shore")
    )


def _hours_as(nodes: list[Node], index: int, time: Quantity, cued: bool) -> str:
    before = at(nodes, skip(nodes, index - 1, "hedge", step=-1))
    following = skip(nodes, index + 1, "bound_after")
    after, owner = at(nodes, following), at(nodes, skip(nodes, following, "of", "place", "article"))
    top = (time.high or time.low).number
    if after.has("tide_relation") and top <= LONGEST_LIKELY_STAY and not before.has("bound", "at"):
        return "hour"  # "preciso das duas horas antes da baixa-mar"
    if before.has("elapsed") and time.has("unit_in_full") and top <= LONGEST_LIKELY_STAY:
        time.roles["elapsed"] = ""  # "depois de 3 horas na estrada"
        return "hour"
    if (
        before.has("clock_cue")
        and (before.has("bound") or not before.has("weak_clock_cue"))
        and not after.has("in_a_row")
    ):
        return "clock"
    if after.has("in_a_row", "travel") or (after.has("tide_relation") and top <= 6 and not before.has("clock_cue")):
        return "hour"
    if cued and not (before.has("weak_clock_cue") and top <= LONGEST_LIKELY_STAY and time.has("unit_in_full")):
        return "clock"
    head = at(nodes, skip(nodes, index - 1, "of", "hedge", "bound", "inert", "copula", "colon", step=-1))
    if before.has("of") and head.has("unknown", "thing", "busy") and not time.high:
        return "hour"  # "turno de 12 horas"
    if top > 8 or (time.high and time.low.number > LONGEST_LIKELY_STAY):
        return "hour" if before.has("lasting") and not time.high else "clock"
    counted = before.get("bound") in ("min", "above", "below") or at(nodes, index + 1).get("bound_after") == "min"
    owned = after.has("of") and owner.has("subject", "activity", "travel", "thing", "vague", "tide_word")
    if before.has("lasting") or head.has("lasting", "need", "travel") or counted or owned:
        return "hour"
    is_short = top <= LONGEST_LIKELY_STAY
    if is_short or not (time.high or before.has("bound") or at(nodes, index + 1).has("bound_after")):
        time.doubt("subject", "clock_or_duration")
    return "hour" if is_short and before.get("bound") != "upto" else "clock"
