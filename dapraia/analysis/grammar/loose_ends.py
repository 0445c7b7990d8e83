"""Doubts a value that may be only a piece of what was written: "1 metro e …", "de sexta a …"."""

from dapraia.analysis.nodes import Choice, Doubt, Item, Match, Node, Quantity, at, bare, glued, skip

_JOINTS = ("and", "or", "to", "slash", "plus_sign", "dash", "minutes_to", "past_hour", "minutes_less")
_FILLERS = ("article", "of", "one")
_BOUNDARIES = (
    "edge",
    "link",
    "with",
    "of",
    "bound_after",
    "half_day",
    "part_of_day",
    "vague_item",
    "place",
    "range_open",
    "subject",
)
_SUBDIVIDED = ("m", "ft", "hour", "clock", "beaufort")
_REACH = 4


def unfinished(nodes: list[Node], index: int) -> Match:
    item = nodes[index]
    if not isinstance(item, Item):
        return None
    if item.has("name") and _may_be_a_name(nodes, index):
        item.doubt("claim", "remark")
    for step in (-1, 1):
        if (
            stray := _stray_piece(nodes, index, step)
            if isinstance(item, Quantity)
            else _stray_value(nodes, index, step)
        ):
            item.doubts.append(Doubt("amount", "unfinished", stray.span))
    return None


def _may_be_a_name(nodes: list[Node], index: int) -> bool:
    """ "Sheffield Wednesday", "Pousada Maré Alta", "my dog Friday"."""
    beside = (at(nodes, index - 1), at(nodes, skip(nodes, index + 1, "of")))
    is_owned = beside[0].has("thing") and at(nodes, index - 2).has("possessive")
    return is_owned or any(node.has("name") and node.has("unknown", "thing", "place_noun", "label") for node in beside)


def _is_strange(node: Node) -> bool:
    return node.has("unknown")


def _stray_piece(nodes: list[Node], index: int, step: int) -> Node | None:
    """A fraction or a bare number that only joints and unknown words part from the quantity."""
    item = nodes[index]
    crossed: list[Node] = []
    for position in range(index + step, index + step * (_REACH + 1), step):
        node = at(nodes, position)
        is_hour = (
            isinstance(node, Quantity) and node.unit == "clock" and any(word.has("minutes_to") for word in crossed)
        )
        is_piece = node.has("fraction") or is_hour or (bare(node) and _is_idle(nodes, position, step))
        touches = len(crossed) == 1 and glued(*(item, crossed[0])[::step]) and glued(*(crossed[0], node)[::step])
        is_fine = isinstance(item, Quantity) and item.unit in _SUBDIVIDED
        if is_piece and (any(map(_is_strange, crossed)) or (is_fine and (touches or node.has("fraction")))):
            return node
        if (
            node.has("decoy")
            and is_fine
            and any(map(_is_strange, crossed))
            and any(word.has(*_JOINTS) for word in crossed)
        ):
            return node
        if not (node.has(*_JOINTS, *_FILLERS) or _is_strange(node) or (node.has("inert") and not node.raw)):
            break
        crossed.append(node)
    if item.has("unit_alone") and step == -1 and _is_strange(at(nodes, index - 1)):
        return nodes[index - 1]
    if isinstance(item, Quantity) and item.unit in _SUBDIVIDED:
        whole = (item.high or item.low).number.is_integer()
        return (
            _joined_stranger(nodes, index, step)
            if whole and (step == 1 or item.unit == "clock" or item.raw.isalpha())
            else None
        )
    return None


def _is_idle(nodes: list[Node], index: int, step: int) -> bool:
    return step == -1 or not at(nodes, index + 1).has("bound_after", "subject")


def _joined_stranger(nodes: list[Node], index: int, step: int) -> Node | None:
    """One unknown word on its own, just across a joint."""
    joint = (
        skip(nodes, index + step, *_FILLERS, step=step) if not at(nodes, index + step).has(*_JOINTS) else index + step
    )
    if not at(nodes, joint).has(*_JOINTS) or (
        nodes[joint].has("dash") and not glued(*(nodes[index], nodes[joint])[::step])
    ):
        return None
    if isinstance(nodes[index], Quantity) and not nodes[joint].has("and", "minutes_to", "past_hour"):
        return None
    if step == -1 and isinstance(nodes[index], Quantity) and not nodes[joint].has("minutes_to", "past_hour"):
        return None
    position = skip(nodes, joint + step, *_FILLERS, step=step)
    word, beyond = at(nodes, position), at(nodes, position + step)
    stands_alone = beyond.has(*_BOUNDARIES, "bound", "activity") or isinstance(beyond, Choice)
    is_odd = _is_strange(word) or (getattr(nodes[index], "subject", "") == "tide" and word.has("bound"))  # "top or …"
    return word if is_odd and (stands_alone or beyond.has("article")) else None


def _stray_value(nodes: list[Node], index: int, step: int) -> Node | None:
    """An unknown word that may be one more value of a list, or the joint before one."""
    word, beyond = at(nodes, index + step), at(nodes, index + 2 * step)
    if getattr(nodes[index], "subject", "") == "direction" and word.has("or", "to", "slash") and beyond.has("compass"):
        return None if beyond.has("article") and at(nodes, index + 3 * step).has("subject", "thing") else beyond
    if _is_strange(word) or (word.has("inert") and not word.raw):
        other = at(nodes, skip(nodes, index + 2 * step, *_JOINTS, *_FILLERS, step=step))
        if (other.has("compass", "weekday", "tide_level") and not other.has("link", "article", "place")) or getattr(
            other, "subject", None
        ) == getattr(nodes[index], "subject", ""):
            return word
    return _joined_stranger(nodes, index, step)
