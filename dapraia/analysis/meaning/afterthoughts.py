"""Later words that gave no rule may take an earlier limit back: "From 6am. Who am I kidding, 8.\""""

from dapraia.analysis.meaning.parts import Part
from dapraia.analysis.nodes import Doubt, Node, Quantity, Span, at, bare, skip

_REACH = 6  # in words
_WIDEST_CHANGE = 3  # a number this many times larger or smaller is about something else


def mind(nodes: list[Node], by_start: dict[int, Part]) -> None:
    earlier: Part | None = None
    numbered: Part | None = None
    restated: Part | None = None
    earlier_index = 0
    for index, node in enumerate(nodes):
        if node.has("correction") and not node.has("weak_correction") and earlier:
            if _may_correct(nodes, index, earlier_index):
                following = (by_start.get(other.start) for other in nodes[index : index + _REACH])
                for each in (earlier, *filter(None, [restated, *following])):
                    _doubt(each, node.span)
        elif part := by_start.get(node.start):
            if numbered and _is_loose(nodes, index, part) and _may_replace(part, numbered):
                _doubt(numbered, node.span)
            restated = earlier if earlier and _has_same_unit(earlier, part) else None  # "18 graus *20 graus, errei"
            earlier, earlier_index = part, index
            if isinstance(node, Quantity) and any(mention.offered for mention in part.mentions):
                numbered = part


def _doubt(part: Part, span: Span) -> None:
    for mention in part.mentions:
        mention.doubts.append(Doubt("claim", "maybe_corrected", span))


def _may_correct(nodes: list[Node], index: int, limit: int) -> bool:
    between = [
        node for node in nodes[max(limit + 1, index - 3 * _REACH) : index] if not node.has("link", "article", "of")
    ]
    return len(between) < _REACH


def _has_same_unit(*parts: Part) -> bool:
    units = {part.claim.item.unit if part.claim and isinstance(part.claim.item, Quantity) else None for part in parts}
    return len(units) == 1 and None not in units


def _is_loose(nodes: list[Node], index: int, part: Part) -> bool:
    """A number with no unit, no noun and no rule."""
    after = at(nodes, skip(nodes, index + 1, "bound_after", "hedge", "inert"))
    return bool(bare(nodes[index])) and after.has("edge", "link") and not any(each.offered for each in part.mentions)


def _may_replace(part: Part, earlier: Part) -> bool:
    assert part.claim
    assert earlier.claim
    new, old = part.claim.item, earlier.claim.item
    if not isinstance(new, Quantity) or not isinstance(old, Quantity):
        return False
    is_near = part.clause.sentence - earlier.clause.sentence <= 1
    sizes = sorted(abs(each.number) for each in (new.low, old.high or old.low))
    return is_near and sizes[1] <= _WIDEST_CHANGE * sizes[0]
