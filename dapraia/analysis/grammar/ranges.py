"""Two quantities become one: the ends of a range, or a value said again in another unit."""

from dapraia.analysis.grammar.clocks import as_clock
from dapraia.analysis.measures import dimension, to_base
from dapraia.analysis.nodes import Amount, Match, Node, Quantity, at, glued, quantity, skip
from dapraia.units import DECIMALS

_RESTATEMENT_TOLERANCE = 0.15


def between(nodes: list[Node], index: int) -> Match:
    """ "entre 15 e 25 nós", "das 2 às 5 da tarde", "3-5 ft". The opening word stays, to be claimed as a comparator."""
    first, joint = nodes[index], at(nodes, index + 1)
    position = index + 2
    while at(nodes, position).has("hedge", "article", "at", "to") or (
        joint.has("to") and at(nodes, position).get("bound") in ("max", "upto")
    ):
        position += 1
    last = at(nodes, position)
    if not isinstance(first, Quantity) or not isinstance(last, Quantity):
        return None
    if first.has("decade") and last.has("decade") and joint.has("to", "dash", "or", "and"):
        return [quantity([first, last], first.low, last.high)], position + 1
    if first.high or last.high:
        return None
    opener = at(nodes, skip(nodes, index - 1, "hedge", "article", step=-1))
    is_pair = joint.has("and") and at(nodes, skip(nodes, position + 1, "comma")).has("respectively")
    if is_pair and (ends := _shared_unit(first.low, last.low)):
        pair = quantity([first, last], *ends)
        pair.doubt("side", "loose_range")
        return [pair], position + 1
    loose = joint.has("or", "slash") or (joint.has("and") and not opener.has("between"))
    dotted = joint.has("ellipsis") and glued(first, joint) and glued(joint, last)
    if not (joint.has("to", "dash") or dotted or loose or joint.has("and")) or not (
        ends := _shared_unit(first.low, last.low)
    ):
        return None
    low, high = ends
    if loose and bool(low.size) != bool(high.size):
        return None
    is_time = low.unit in ("clock", "hours") or opener.has("clock_cue") or joint.has("clock_cue")
    if joint.has("bound") and opener.has("bound") and not opener.has("range_open"):
        return None  # "acima de 15 até 25" is two bounds, each with its own word
    falls = not is_time and low.unit is not None and not low.size and to_base(low) > to_base(high)
    if loose and (
        (first.low.unit and is_time and joint.has("and"))
        or low.unit != high.unit
        or low.number >= high.number
        or _opens_more(nodes, position, joint)
    ):
        return None
    if falls and (first.unit is None or joint.has("dash")) and not opener.has("range_open"):
        return None
    node = quantity([first, last], *((high, low) if falls else (low, high)))
    node.roles |= first.roles | last.roles
    if any(word.has("clock_cue") and not word.has("weak_clock_cue") for word in nodes[index + 1 : position]):
        node.roles["clock_cue"] = ""
    if falls or (loose and not joint.has("slash")):
        node.doubt("side", "loose_range")
    return [node], position + 1


def _opens_more(nodes: list[Node], last: int, joint: Node) -> bool:
    """Whether the second number belongs to what follows: "até 20 e 30% de nuvens", "7-9 or 16-18"."""
    first = nodes[last - 2]
    owns_unit = isinstance(first, Quantity) and first.unit not in (None, "beaufort") and not joint.has("slash")
    return owns_unit or at(nodes, last + 1).has("to", "dash", "bound_after")


def _shared_unit(low: Amount, high: Amount) -> tuple[Amount, Amount] | None:
    """A unit on one end covers both."""
    units = {low.unit, high.unit}
    if "clock" in units and units <= {"clock", "hours", None}:
        low, high = (as_clock(end)._replace(half="marked") if end.unit == "hours" else end for end in (low, high))
        return (as_clock(low), as_clock(high)) if low.number < 25 > high.number else None
    if low.unit is None or (low.unit == "degree" and dimension(high.unit) == "temperature"):
        return low._replace(unit=high.unit), high
    if high.unit is None or (high.unit == "degree" and dimension(low.unit) == "temperature"):
        return low, high._replace(unit=low.unit)
    if units == {"minute", "hours"}:
        return (low, high._replace(unit="hour")) if low.unit == "minute" else None
    return (low, high) if dimension(low.unit) == dimension(high.unit) else None


def margin(nodes: list[Node], index: int) -> Match:
    """ "18 knots, plus or minus 3" is a range."""
    middle, mark = nodes[index], skip(nodes, index + 1, "comma", "bracket", "with")
    position = skip(nodes, mark + 1, "of")
    width = at(nodes, position)
    if not isinstance(middle, Quantity) or not isinstance(width, Quantity) or middle.high or width.high:
        return None
    unit = middle.unit or width.unit
    is_weather = dimension(unit) not in (None, "clock", "hours", "duration") and width.unit in (None, unit)
    if not is_weather or not at(nodes, mark).has("give_or_take", "margin") or width.low.number >= middle.low.number:
        return None
    ends = (Amount(round(middle.low.number + sign * width.low.number, DECIMALS), unit) for sign in (-1, 1))
    node = quantity([middle, width], *ends)
    node.doubt("amount", "loose_range")
    return [node], position + 1 + at(nodes, position + 1).has("tide_relation")


def restated(nodes: list[Node], index: int) -> Match:
    """ "20 nós (37 km/h)", "1 m, that's about 3 ft": the first number stands."""
    first = nodes[index]
    position = skip(
        nodes, index + 1, "bracket", "comma", "or", "slash", "dash", "restating", "hedge", "copula", "inert"
    )
    again = at(nodes, position)
    if not isinstance(first, Quantity) or not isinstance(again, Quantity) or position == index + 1:
        return None
    kind = dimension(first.unit)
    if kind in (None, "clock", "hours") or first.unit == again.unit or kind != dimension(again.unit):
        return None
    end = position + 1
    if first.low.size and not again.low.size:
        first, again = again, first
    ours, theirs = to_base(first.low), to_base(again.low)
    loose = "beaufort" in (first.unit, again.unit) or "degree" in (first.unit, again.unit) or again.low.size
    agrees = bool(loose) or abs(ours - theirs) <= _RESTATEMENT_TOLERANCE * max(abs(ours), abs(theirs), 1)
    bracketed = nodes[index + 1].has("bracket")
    if not (agrees or bracketed) or (loose and not bracketed and not nodes[position - 1].has("restating", "hedge")):
        return None
    if bracketed and at(nodes, closing := skip(nodes, end, "inert", "hedge", "bound_after")).has("bracket"):
        end = closing + 1
    low, high = first.low, first.high
    if low.unit == "degree":
        scale = "degF" if again.unit == "degC" and low.number > again.low.number + 10 else "degC"
        low, high = low._replace(unit=scale), high and high._replace(unit=scale)
    node = quantity(nodes[index:end], low, high)
    if not agrees:
        node.doubt("amount", "restated_differently")
    return [node], end
