"""One thing chosen over another: "offshore instead of onshore", "prefiro terral a maral"."""

from dapraia.analysis.nodes import Match, Node, at, skip

_NAMING = ("shore", "tide_level", "flow", "weekday", "compass")
_AROUND_A_NAME = ("article", "subject", "tide_word", "measure")
_LEADING = (
    *_AROUND_A_NAME,
    "possessive",
    "of",
    "at",
    "place",
    "with",
    "on_day",
    "hedge",
    "bound",
    "between",
    "clock_cue",
)
# Nobody means a range between these: it would take in everything, or nothing but its ends.
_RIVALS = ({"onshore", "offshore"}, {"low", "high"}, {"rising", "falling"}, {"5", "6"}, {"N", "S"}, {"E", "W"})


def rivals(nodes: list[Node], index: int) -> Match:
    """The "to" of "I prefer low tide to high tide" means "rather than"."""
    first = _name(nodes, index + 1)
    joint = first + 1
    while at(nodes, joint).has(*_AROUND_A_NAME) and not nodes[joint].has("to"):
        joint += 1
    if not at(nodes, joint).has("to") or at(nodes, joint).has("bound"):
        return None
    ends = at(nodes, first), at(nodes, _name(nodes, joint + 1))
    if not any({end.get(role) for end in ends} in _RIVALS for role in _NAMING):
        return None
    return [*nodes[index:joint], _giving_up(nodes[joint])], joint + 1


def _giving_up(word: Node) -> Node:
    return Node(*word.span, {"link": "but", "given_up": ""}, word.raw)


def _name(nodes: list[Node], index: int) -> int:
    while at(nodes, index).has(*_AROUND_A_NAME) and (not nodes[index].has(*_NAMING) or nodes[index].has("article")):
        index += 1
    return index


def replacement(nodes: list[Node], index: int) -> Match:
    """Before a value, "instead of" opens a part of its own. Before a verb it stays a word that casts doubt."""
    position = skip(nodes, index + 1, *_LEADING)
    if not at(nodes, position).has("quantity", "choice", "vague_item"):
        return None
    return [_giving_up(nodes[index]), *nodes[index + 1 : position]], position
