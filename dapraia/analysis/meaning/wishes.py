"""Words that ask for something and gave no mention: "sem muvuca", a stray number, "mar de almirante"."""

from dapraia.analysis.meaning.parts import Part
from dapraia.analysis.mentions import Wish
from dapraia.analysis.nodes import Decoy, Item, Node, at, cover, skip

_REPORTED_DECOYS = ("unmeasured", "tide_height", "unknown_unit")
_ASKING = ("neg", "without", "except", "want", "need", "only", "prefer", "avoid", "no_go", "wish", "with", "excess")


def unmet_wishes(parts: list[Part]) -> list[Wish]:
    return [wish for part in parts if (wish := _wish_in(part))]


def _wish_in(part: Part) -> Wish | None:
    claim = part.claim
    if claim and not claim.subjects:
        return Wish(claim.span, "no_subject")
    if decoy := next((n for n in part.nodes if isinstance(n, Decoy) and n.kind in _REPORTED_DECOYS), None):
        return Wish(_own_words(part, decoy), decoy.kind)
    if part.clause.reports or part.linked("because", "otherwise") or part.indifferent or part.before.indifferent:
        return None
    if unmeasured := next((node for node in part.nodes if node.has("unmeasured")), None):
        return Wish(_own_words(part, unmeasured), "unmeasured")
    if idle := next((node for index, node in enumerate(part.nodes) if _is_idle_subject(part, index)), None):
        return Wish(_own_words(part, idle), "no_limit")
    if claim:
        refusal = next((node for node in part.nodes if node.has("without") and node.start > claim.item.start), None)
        return Wish((refusal.start, part.span[1]), "unknown") if refusal and refusal not in part.stance_words else None
    if part.governed or not (part.before.residue or part.before.clash):
        return None
    strange = [node for node in part.before.residue + part.before.clash if not node.has("thing", "gear", "travel")]
    narrates = part.has("person", "possessive", "decoy", "activity", "calendar", "gear", "travel", "copula", "place")
    is_limit_word = any(
        node.has("tide_level", "flow", "compass", "shore", "fraction", "level", "bound") for node in strange
    )
    if (
        (strange and not narrates and part.index > 0)
        or (is_limit_word and len(part.nodes) <= 4 and not part.has("place_noun"))
        or (part.has(*_ASKING) and (strange or part.has("without")))
    ):
        return Wish(part.span, "unknown")
    return None


def _is_idle_subject(part: Part, index: int) -> bool:
    nodes, node = part.nodes, part.nodes[index]
    if (
        not node.has("subject", "tide_word")
        or isinstance(node, Item)
        or node in part.clause.spent
        or node.has("activity")
    ):
        return False
    if (
        part.claim
        and not node.has("tide_word")
        and (node.get("subject") == "weather" or not at(nodes, index + 1).has("unknown", "of", "quality"))
    ):
        return False
    return not at(nodes, skip(nodes, index - 1, "article", step=-1)).has("place", "purpose", "out_of", "verb", "go")


def _own_words(part: Part, node: Node) -> tuple[int, int]:
    """The part, less the limit that shares it."""
    if part.claim is None:
        return part.span
    start, end = part.claim.span
    same_side = [other for other in part.nodes if (other.end <= start if node.start < start else other.start >= end)]
    return cover(other.span for other in [node, *same_side] if other not in part.clause.spent or other is node)
