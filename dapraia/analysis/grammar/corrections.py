"""Self-corrections: in "até 30, não, pera, 25 km/h" the second value takes the place of the first."""

from dapraia.analysis.measures import dimension
from dapraia.analysis.nodes import Choice, Decoy, Item, Match, Node, Quantity, at, skip

_PAUSES = ("comma", "dash", "ellipsis", "stop", "inert", "hedge", "correction", "neg")
_LEAD_IN = (
    "bound",
    "range_open",
    "of",
    "at",
    "copula",
    "article",
    "place",
    "inert",
    "hedge",
    "comma",
    "want",
    "wish",
    "need",
)


def retracted(nodes: list[Node], index: int) -> Match:
    old = nodes[index]
    tail = skip(nodes, index + 1, "bound_after")
    resumed = skip(nodes, tail, *_PAUSES)
    pause = nodes[tail:resumed]
    markers = [word for word in pause if word.has("correction")]
    if not any(word.has("correction", "bare_no") for word in pause):
        return None
    position = skip(nodes, resumed, *_LEAD_IN)
    if at(nodes, position).has("subject") and _names_same_subject(nodes, index, nodes[position]):
        position = skip(nodes, position + 1, *_LEAD_IN)
    new = at(nodes, position)
    if not isinstance(old, Item) or not isinstance(new, Item) or not _same_kind(old, new):
        return None
    bounds = [word for word in nodes[resumed:position] if word.has("bound")]
    earlier = at(nodes, skip(nodes, index - 1, "hedge", "of", "article", step=-1))
    if not markers and (isinstance(new, Choice) or (bounds and bounds[0].get("bound") != earlier.get("bound"))):
        return None  # "15 nós, não mais de 25" denies the second, not the first
    if bounds and earlier.has("bound") and _is_upper(bounds[0]) != _is_upper(earlier):
        return None
    if isinstance(old, Quantity) and isinstance(new, Quantity):
        if not old.high and at(nodes, position + 1).has("to", "dash") and at(nodes, position + 2).has("quantity"):
            return None  # wait until the ranges have formed
        _inherit(old, new)
    if not markers or all(word.has("weak_correction") for word in markers):
        new.doubt("claim", "corrected")
    kept = [] if earlier.has("bound") else bounds
    return [
        Decoy(old.start, old.end, {"decoy": "", "inert": ""}, kind="retracted"),
        *kept,
        new,
        *nodes[index + 1 : tail],
    ], position + 1


def amended(nodes: list[Node], index: int) -> Match:
    """Only the unit or the comparator is taken back: "até 30 km/h, perdão, nós", "at least 29°C. Oops, at most"."""
    old, resumed = nodes[index], skip(nodes, index + 1, *_PAUSES, "copula", "past", "place")
    word = at(nodes, resumed)
    pause = nodes[index + 1 : resumed]
    is_marked = any(node.has("correction") and not node.has("weak_correction") for node in pause)
    if not isinstance(old, Quantity) or not is_marked or not at(nodes, resumed + 1).has("edge", "link"):
        return None
    earlier = at(nodes, skip(nodes, index - 1, "hedge", "of", "article", step=-1))
    if word.has("unit") and dimension(old.unit) in (None, dimension(word.get("unit"))):
        old.low = old.low._replace(unit=word.get("unit"))
        old.high = old.high and old.high._replace(unit=word.get("unit"))
        old.end = word.end
        return [old], resumed + 1
    if word.has("bound") and earlier.has("bound") and not old.high:
        earlier.roles = {"inert": ""}
        return [old, Node(*word.span, {"bound_after": word.get("bound")})], resumed + 1
    return None


def _is_upper(bound: Node) -> bool:
    return bound.get("bound") in ("below", "upto", "max")


def _names_same_subject(nodes: list[Node], index: int, subject: Node) -> bool:
    earlier = [word for word in nodes[max(index - 5, 0) : index] if word.has("subject")]
    return bool(earlier) and earlier[-1].get("subject") == subject.get("subject")


def _same_kind(old: Item, new: Item) -> bool:
    if isinstance(old, Choice) and isinstance(new, Choice):
        return old.subject == new.subject
    if not isinstance(old, Quantity) or not isinstance(new, Quantity):
        return False
    kinds = {dimension(old.unit), dimension(new.unit)} - {None}
    return len(kinds) <= 1 or kinds in ({"clock", "hours"}, {"duration", "hours"})


def _inherit(old: Quantity, new: Quantity) -> None:
    if new.unit is None:
        half = old.low.half if old.low.half != "fixed" else None
        new.low = new.low._replace(unit=old.unit, half=half)
        new.high = new.high and new.high._replace(unit=old.unit)
