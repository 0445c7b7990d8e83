"""What the grammar works on: words with roles, and the typed spans that productions build from them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Span = tuple[int, int]
Slot = Literal["side", "subject", "amount", "claim"]  # "claim": whether it is a limit at all


class Doubt(NamedTuple):
    """Why a part of a mention is unsure. `kind` names its wording in the catalogue."""

    slot: Slot
    kind: str
    span: Span


@dataclass(slots=True, eq=False)
class Node:
    start: int
    end: int
    roles: dict[str, str] = field(default_factory=dict)  # each role that it may play, with its detail
    raw: str = ""

    def has(self, *roles: str) -> bool:
        return not self.roles.keys().isdisjoint(roles)

    def get(self, role: str) -> str:
        return self.roles.get(role, "")

    @property
    def span(self) -> Span:
        return self.start, self.end


class Amount(NamedTuple):
    number: float
    unit: str | None = None  # a written unit, or one that context settles: "degree", "hours", "km"
    half: str | None = None  # of the day: "am", "pm", "night", "marked" (as in 9h) or "fixed" (beyond doubt)
    digits: str = ""  # as typed, where it was typed in digits
    size: str | None = None  # its entry in the vague table, for "waist high"


_NOTHING = Amount(0.0)


@dataclass(slots=True, eq=False)
class Item(Node):
    """Something that may be a limit."""

    doubts: list[Doubt] = field(default_factory=list)

    def doubt(self, slot: Slot, kind: str) -> None:
        self.doubts.append(Doubt(slot, kind, self.span))


@dataclass(slots=True, eq=False)
class Quantity(Item):
    low: Amount = _NOTHING
    high: Amount | None = None  # the far end of a range

    @property
    def unit(self) -> str | None:
        return self.low.unit


@dataclass(slots=True, eq=False)
class Choice(Item):
    """Values of a field that takes no number: days, compass points, tides."""

    subject: str = ""
    values: tuple[str, ...] = ()
    details: list[Item] = field(default_factory=list)  # what qualifies a tide: its hours, its side, its flow


@dataclass(slots=True, eq=False)
class Vague(Item):
    """Words that stand for a number: "pouco vento", "de manhã"."""

    subject: str = ""
    level: str = ""


@dataclass(slots=True, eq=False)
class Decoy(Node):
    """A number that is no limit. `kind` names its wording in the catalogue."""

    kind: str = ""


EDGE = Node(-1, -1, {"edge": ""})
Match = tuple[Sequence[Node], int] | None  # what replaces the nodes read, and the index after them
Production = Callable[[list[Node], int], Match]


def at(nodes: Sequence[Node], index: int) -> Node:
    return nodes[index] if 0 <= index < len(nodes) else EDGE


def skip(nodes: Sequence[Node], index: int, *roles: str, step: int = 1) -> int:
    """The first index from here on whose node has none of the roles."""
    while at(nodes, index).has(*roles):
        index += step
    return index


def glued(left: Node, right: Node) -> bool:
    return left.end == right.start


def cover(spans: Iterable[Span]) -> Span:
    starts, ends = zip(*spans, strict=True)
    return min(starts), max(ends)


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def bare(node: Node) -> Quantity | None:
    """The node, if it is one number with no unit."""
    return node if isinstance(node, Quantity) and node.unit is None and node.high is None else None


def quantity(parts: Sequence[Node], low: Amount, high: Amount | None = None) -> Quantity:
    """A quantity that spans its parts and keeps their doubts."""
    doubts = [doubt for part in parts if isinstance(part, Item) for doubt in part.doubts]
    return Quantity(parts[0].start, parts[-1].end, {"quantity": ""}, "", doubts, low, high)


def choice(first: Node, last: Node, subject: str, values: Iterable[str]) -> Choice:
    """A choice that spans the two nodes, and keeps the first one's capital."""
    roles = {"choice": "", "name": ""} if first.has("name") else {"choice": ""}
    return Choice(first.start, last.end, roles, subject=subject, values=tuple(values))


def rewrite(nodes: list[Node], production: Production, triggers: frozenset[str]) -> list[Node]:
    """Apply a production from left to right, wherever a node has one of the roles that it starts with."""
    result: list[Node] = []
    index = 0
    while index < len(nodes):
        match = None if triggers.isdisjoint(nodes[index].roles) else production(nodes, index)
        if match:
            result += match[0]
            index = match[1]
        else:
            result.append(nodes[index])
            index += 1
    return result
