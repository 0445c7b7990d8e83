"""Numbers that their very form shows to be no limit. Those with a telling unit are judged in meaning/owners.py."""

from dapraia.analysis.nodes import Decoy, Match, Node, Quantity, at, bare, glued, skip

_NAMES_WEATHER = ("subject", "vague", "measure", "tide_word", "compass", "shore")
_WIDEST_RANGE = 50


def _decoy(parts: list[Node], kind: str) -> list[Node]:
    return [Decoy(parts[0].start, parts[-1].end, {"decoy": "", "thing": ""}, kind=kind)]


def shape(nodes: list[Node], index: int) -> Match:
    """ "2x2", "40th", "$15", "4/3", "12/10/2026"."""
    first, mark, second = (at(nodes, index + offset) for offset in range(3))
    if first.has("shape"):
        return _decoy([first], "shape"), index + 1
    if first.has("currency"):
        is_prefix = bare(mark) and (glued(first, mark) or not bare(at(nodes, index - 1)))  # "20 euros 15 knots"
        return (_decoy([first, mark], "price"), index + 2) if is_prefix else None
    left, right = bare(first), bare(second)
    if mark.has("ordinal_mark") and glued(first, mark):
        return _decoy([first, mark], "shape"), index + 2
    if not left or not right:
        return None
    if mark.has("versus"):
        return _decoy([first, mark, second], "shape"), index + 3
    if mark.has("slash") and glued(first, mark) and glued(mark, second):
        end = index + 3
        if at(nodes, end).has("slash") and bare(at(nodes, end + 1)):
            return _decoy(nodes[index : end + 2], "shape"), end + 2
        is_ratio = right.low.number > _WIDEST_RANGE * left.low.number > 0  # "1/2000 s"
        if is_ratio:
            return _decoy(nodes[index:end], "shape"), end
        if left.low.number > right.low.number or at(nodes, index - 1).has("label"):
            unit = at(nodes, end).get("unit")
            if unit in ("", "mm") or at(nodes, end).has("weak_unit"):
                return _decoy(nodes[index : end + (unit == "mm")], "shape"), end + (unit == "mm")
    return None


def code(nodes: list[Node], index: int) -> Match:
    """ "A22", "N125": a capital and a number, glued."""
    letters, number = nodes[index], bare(at(nodes, index + 1))
    if (
        not number
        or not glued(letters, number)
        or len(letters.raw) > 2
        or letters.has("force", "gust_mark", "subject", "unit")
    ):
        return None
    return None if at(nodes, index + 2).has("unit", "to", "dash") else (_decoy([letters, number], "label"), index + 2)


def numbering(nodes: list[Node], index: int) -> Match:
    """The "2)" or "b)" of a numbered list."""
    number, mark, before = bare(nodes[index]), at(nodes, index + 1), at(nodes, index - 1)
    is_marker = len(number.low.digits if number else nodes[index].raw) == 1
    if not is_marker or not glued(nodes[index], mark) or at(nodes, index + 2).has("edge", "link"):
        return None
    opens_line = (before.has("edge") or before.raw == "\n") and not glued(mark, at(nodes, index + 2))
    unopened = mark.raw == ")" and not any(node.raw == "(" for node in nodes[max(index - 12, 0) : index])
    return (
        ([Node(nodes[index].start, mark.end, {"link": "stop", "item_end": ""})], index + 2)
        if unopened or (number and opens_line and mark.has("stop", "colon"))
        else None
    )


def hashtag(nodes: list[Node], index: int) -> Match:
    tag = at(nodes, index + 1)
    is_tag = tag.has("unknown") and glued(nodes[index], tag)
    return ([Node(nodes[index].start, tag.end, {"inert": ""}, tag.raw)], index + 2) if is_tag else None


def timestamp(nodes: list[Node], index: int) -> Match:
    """The "[07:42]" before a line of a pasted chat."""
    is_stamp = nodes[index].raw == "[" and at(nodes, index + 1).has("colon_time") and at(nodes, index + 2).raw == "]"
    opens_line = at(nodes, index - 1).has("edge", "item_end")
    return (_decoy(nodes[index : index + 3], "label"), index + 3) if is_stamp and opens_line else None


def labelled(nodes: list[Node], index: int) -> Match:
    """ "Posto 6", "court 12", "dia 20"."""
    position = skip(nodes, index + 1, "numbering", "dash")
    number = bare(at(nodes, position))
    if not number:
        return None
    joint, far = at(nodes, position + 1), at(nodes, position + 2)
    opens_range = joint.has("to", "dash") and isinstance(far, Quantity) and far.unit is not None
    if opens_range and (not joint.has("bound") or nodes[index].has("calendar")):
        return None  # "beach day 10 to 4pm"
    end = position + 1 + 2 * bool(joint.has("and", "or", "dash", "to") and bare(far) and not joint.has("bound"))
    return _decoy(nodes[index:end], "label"), end


def counted(nodes: list[Node], index: int) -> Match:
    """ "85 kg", "4 amigos", "Ninety Mile Beach", "somos 8"."""
    number = nodes[index]
    if not isinstance(number, Quantity) or number.unit is not None:
        return None
    position = skip(nodes, index + 1, "dash", "plus_sign") if glued(number, at(nodes, index + 1)) else index + 1
    noun, before = at(nodes, position), at(nodes, index - 1)
    lead = skip(nodes, index - 1, "bound", "hedge", "of", "copula", "range_open", "article", "colon", "inert", step=-1)
    if (
        noun.has("foreign_unit")
        and at(nodes, lead).has("subject")
        and not at(nodes, lead).has("activity")
        and before.has("bound")
    ):
        return _decoy([number, noun], "unknown_unit"), position + 1
    if noun.has("foreign_unit", "currency"):
        return _decoy([number, noun], "price" if noun.has("money") else "other_unit"), position + 1
    if len(number.low.digits) == 4 and number.low.digits[:2] in ("19", "20") and not before.has("clock_cue"):
        return _decoy([number], "label"), index + 1
    if before.has("counting") or (before.has("person") and before.has("unit")):
        return _decoy([number], "count"), index + 1
    if at(nodes, skip(nodes, position, "of")).has("month") or (before.has("month") and not noun.has("to")):
        return _decoy([number], "label"), index + 1
    is_spelled = not number.low.digits and not number.high and not before.has("bound") and not noun.has("to")
    if is_spelled and before.has("clock_cue") and (noun.has("thing", "activity") or at(nodes, index - 2).has("one")):
        return _decoy([number], "count"), index + 1  # "das sete praias", "uma das duas"
    if (
        before.has("elapsed", "weak_clock_cue", "place")
        and not at(nodes, lead).has(*_NAMES_WEATHER)
        and noun.has("unknown", "thing")
        and not number.high
    ):
        return _decoy([number], "count"), index + 1  # "depois de 2 capotadas"
    if at(nodes, lead).has(*_NAMES_WEATHER) or before.has("clock_cue") or number.has("clock_cue"):
        return None
    if noun.has("thing", "gear", "unmeasured") and not noun.has("inert", "want", *_NAMES_WEATHER):
        return _decoy([number, noun], "count"), position + 1
    compared = before.has("bound", "range_open", "at") or noun.has("bound_after") or number.high
    if not compared and (noun.has("unknown", "activity") or before.has("unknown", "name", "capitals", "thing", "gear")):
        guess = _decoy([number], "count" if noun.has("unknown") else "label")
        guess[0].roles["guessed"] = ""
        return guess, index + 1
    return None
