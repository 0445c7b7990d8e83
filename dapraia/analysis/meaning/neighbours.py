"""The last net. An unknown word may have broken a phrase in two, so that each half reads as something else."""

from collections.abc import Collection

from dapraia.analysis.meaning.parts import Part
from dapraia.analysis.mentions import Mention
from dapraia.analysis.nodes import Decoy, Doubt, Item, Node, Quantity, Span, at, skip

_GLUE = ("of", "article", "one")
_OPERATORS = (
    "bound", "bound_after", "tide_relation", "correction", "fraction", "unit", "except", "or", "tide_level", "flow",
    "half_day", "particle", "compass", "oh", "shore", "weekday",
)  # fmt: skip
_ORDINARY = ("place", "article", "of", "and", "with", "copula", "want", "neg", "person", "only", "calendar")
_WINDOW = 2  # how near a leftover must be to the unknown word
_REACH = 5  # how near a limit must be to suffer from the two


def mind(nodes: list[Node], parts: list[Part], by_start: dict[int, Part], slips: list[Span]) -> None:
    spent = {word.start: claim for clause in {part.clause for part in parts} for word, claim in clause.spent.items()}
    for part in parts:
        for slip in (
            slip for slip in slips if part.claim and part.clause.nodes[0].start <= slip[0] < part.clause.nodes[-1].end
        ):
            for mention in part.mentions:
                mention.doubts.append(Doubt("claim", "misspelt", slip))
                if mention.vague and mention.core == slip and not part.stance_words:
                    mention.withdraw(None)  # "hear" is more likely itself than "heat"
    for index, word in enumerate(nodes):
        if not word.has("unknown") or word.has("name"):
            continue
        beside = [at(nodes, skip(nodes, index + step, *_GLUE, step=step)) for step in (-1, 1)]
        is_noun = at(nodes, index - 1).has("definite", "possessive") and not at(nodes, index - 1).has("to")
        starts = [
            node.start if isinstance(node, Item) else spent[node.start].item.start
            for node in (() if is_noun else beside)
            if isinstance(node, Item) or (node.start in spent and not node.has("activity"))
        ]
        if any(_is_leftover(node, by_start, spent.keys()) for node in _around(nodes, index, _WINDOW)):
            starts += [node.start for node in _around(nodes, index, _REACH)]
        for start in starts:
            for mention in by_start[start].mentions if start in by_start else ():
                if not mention.vague and all(doubt.slot == "amount" for doubt in mention.doubts):
                    mention.doubts.append(Doubt("claim", "unknown_words", word.span))


def _around(nodes: list[Node], index: int, reach: int) -> list[Node]:
    """The nodes to each side, as far as the ends of the sentence. Articles and commas take up no room."""
    found = []
    for step in (-1, 1):
        position, room = index + step, reach
        while room and not (node := at(nodes, position)).has("edge", "stop") and abs(position - index) < 2 * reach + 2:
            found.append(node)
            position, room = position + step, room - (not node.has(*_GLUE, "comma"))
    return found


def _is_leftover(node: Node, by_start: dict[int, Part], spent: Collection[int]) -> bool:
    if isinstance(node, Quantity):
        part = by_start.get(node.start)
        return part is not None and not any(mention.offered and not mention.weak for mention in part.mentions)
    if isinstance(node, Decoy):
        return node.has("guessed")
    return node.has(*_OPERATORS) and not node.has(*_ORDINARY) and node.start not in spent


def share_doubts(mentions: list[Mention]) -> None:
    """An alternative is only as sure as its least sure option."""
    doubted = {
        m.option[0]: d
        for m in mentions
        if m.option and m.offered
        for d in m.doubts
        if d.slot != "amount" or d.kind == "unfinished"
    }
    for mention in mentions:
        if mention.option and mention.option[0] in doubted and not mention.doubts and not mention.vague:
            mention.doubts.append(Doubt("claim", "unsure_option", doubted[mention.option[0]].span))
