"""Numbers in words, decimals said aloud, fractions and signs."""

from dapraia.analysis.nodes import Amount, Match, Node, at, bare, glued, quantity, skip

_COMMON_FRACTIONS = {(1, 2), (1, 4), (3, 4), (1, 3)}


def spelled(nodes: list[Node], index: int) -> Match:
    """ "vinte e cinco", "twenty-two", "one hundred and five"."""
    value, end = float(nodes[index].get("number")), index + 1
    if value < 10 and at(nodes, end).has("multiplier"):
        value, end = value * float(nodes[end].get("multiplier")), end + 1
    for room, smallest in ((1000, 1000), (100, 100), (10, 20)):
        joint = at(nodes, end)
        hyphen = joint.has("dash") and glued(nodes[end - 1], joint)
        after = end + (joint.has("number_joint") or hyphen or (joint.has("and") and room > 10))
        rest = float(at(nodes, after).get("number") or 0)
        if value % (room * 10) >= smallest and value % room == 0 and 0 < rest < room:
            value, end = value + rest, after + 1
    if nodes[index].has("level") and at(nodes, skip(nodes, end, "of")).has("vague"):
        return None  # "zero rain"
    if nodes[index].has("level") and at(nodes, index - 1).has("vague") and at(nodes, end).has("edge", "link"):
        return None  # "vento zero"
    if end == index + 1 and nodes[index].has("one") and not _counts_as_number(nodes, index):
        return None
    number = quantity(nodes[index:end], Amount(value))
    if nodes[index].has("loose_number"):
        number.doubt("amount", "loose_number")
    return [number], end


def _counts_as_number(nodes: list[Node], index: int) -> bool:
    """ "um" and "one" are articles, except beside a unit, another number or a word about the clock."""
    before, after = at(nodes, index - 1), at(nodes, index + 1)
    if after.has("unit", "point", "half_day", "oclock") or before.has("force", "point", "label"):
        return True
    if before.has("article") and not before.has("to", "at", "one") and not before.has("definite"):
        return False  # "qualquer um até 20 km/h"
    if after.has("to", "and", "or", "dash", "past_hour"):
        return at(nodes, index + 2).has("number") or at(nodes, skip(nodes, index + 2, "one", "of")).has(
            "number", "quantity", "fraction", "clock_word"
        )
    if after.has("number"):
        return before.has("clock_cue", "at", "bound") or at(nodes, index + 2).has("half_day")
    ends_phrase = after.has("edge", "link", "bound_after", "with") or (after.has("subject") and before.has("clock_cue"))
    if before.has("to") and not at(nodes, index - 2).has(
        "quantity", "number", "half_day", "unit", "clock_word", "fraction"
    ):
        ends_phrase = ends_phrase and before.has("bound", "clock_cue")
    return ends_phrase and before.has("clock_cue", "at", "bound", "to", "past_hour", "minutes_to")


def decimal(nodes: list[Node], index: int) -> Match:
    """ "um vírgula cinco", "point five", "one point two five"."""
    whole = bare(nodes[index])
    point = index + bool(whole)
    mark, part = at(nodes, point), bare(at(nodes, point + 1))
    if whole and part and mark.has("comma") and not glued(whole, mark) and glued(mark, part) and whole.low.digits:
        spaced = quantity(nodes[index : point + 2], Amount(float(f"{int(whole.low.number)}.{int(part.low.number)}")))
        spaced.doubt("amount", "loose_unit")  # "1 ,5"
        return ([spaced], point + 2) if whole.low.number < 10 > part.low.number else None
    if not at(nodes, point).has("point"):
        return None
    digits, end = "", point + 1
    while (part := bare(at(nodes, end))) and part.low.number.is_integer() and len(digits) < 2:
        digits, end = digits + str(int(part.low.number)), end + 1
    if not digits or (not whole and not at(nodes, end).has("unit", "of")):
        return None
    return [quantity(nodes[index:end], Amount((whole.low.number if whole else 0) + float(f"0.{digits}")))], end


def repeated(nodes: list[Node], index: int) -> Match:
    """Formal writing spells a number out in brackets: "20 (vinte) nós"."""
    number, again = bare(nodes[index]), bare(at(nodes, index + 2))
    is_bracketed = at(nodes, index + 1).has("bracket") and at(nodes, index + 3).has("bracket")
    if number and again and is_bracketed and number.low.number == again.low.number:
        return [quantity(nodes[index : index + 4], number.low)], index + 4
    return None


def fraction_at(nodes: list[Node], index: int) -> tuple[float, int] | None:
    """The value and the end of "meio", "a half", "three quarters", "½" or "1/2"."""
    first, second, third = (at(nodes, index + offset) for offset in range(3))
    top = bare(first)
    if first.has("fraction"):
        return float(first.get("fraction")), index + 1
    named = index + 1 + (second.has("dash") and third.has("fraction", "divisor"))
    count = top.low.number if top else first.has("one")
    if 0 < count < (divisor := int(at(nodes, named).get("divisor") or 0)):
        return count / divisor, named + 1
    if at(nodes, named).has("counted_fraction") and (first.has("one") or (top and top.low.number in (1, 2, 3))):
        if top and top.low.number > 1 and not nodes[named].has("plural_fraction"):
            return None
        return float(nodes[named].get("fraction")) * (top.low.number if top else 1), named + 1
    bottom = bare(third)
    if top and bottom and second.has("slash") and (top.low.number, bottom.low.number) in _COMMON_FRACTIONS:
        return top.low.number / bottom.low.number, index + 3
    return None


def added_fraction(nodes: list[Node], index: int) -> tuple[float, int] | None:
    """The value and the end of "e meio" or "and a half", unless it opens a quantity of its own ("e meio metro")."""
    joint = skip(nodes, index, "dash")
    return fraction_at(nodes, skip(nodes, joint + 1, "dash")) if at(nodes, joint).has("and") else None


def fraction(nodes: list[Node], index: int) -> Match:
    """ "half a metre", "2 and a half", "1 1/2", "2½"."""
    if alone := fraction_at(nodes, index):
        value, end = alone
        unit = skip(nodes, end, "one", "of", "dash")
        if at(nodes, unit).has("place") or (
            at(nodes, index - 1).has("and") and at(nodes, index - 2).has("unit") and not at(nodes, unit).has("unit")
        ):
            return None  # "an hour and a quarter in the water"
        is_half_past = at(nodes, index - 1).has("and") and at(nodes, index - 2).has("clock_word")
        if not at(nodes, unit).has("unit") and (is_half_past or not _opens_range(nodes, end)):
            return None
        node = quantity(nodes[index:end], Amount(value))
        if end == index + 3 and nodes[index + 1].has("slash") and value != 0.5:
            node.doubt("amount", "fraction_or_range")
        return [node], unit if at(nodes, unit).has("unit") else end
    whole = bare(nodes[index])
    if not whole or not whole.low.number.is_integer():
        return None
    after = index + 1 + (at(nodes, index + 1).has("dash") and at(nodes, index + 3).has("slash"))
    in_digits = fraction_at(nodes, after) if not at(nodes, after).raw.isalpha() else None
    if not (part := in_digits or added_fraction(nodes, index + 1)):
        return None
    return [quantity(nodes[index : part[1]], whole.low._replace(number=whole.low.number + part[0]))], part[1]


def _opens_range(nodes: list[Node], index: int) -> bool:
    """ "de meio a um metro", which "quarter to six" is not."""
    unit = at(nodes, index + 2)
    is_length = unit.get("unit") in ("m", "ft") or unit.has("and")
    return at(nodes, index).has("to", "and", "dash") and at(nodes, index + 1).has("quantity", "one") and is_length


def signed(nodes: list[Node], index: int) -> Match:
    """A minus before a temperature. Elsewhere a dash is a range, a bullet or a pause."""
    sign, number, before = nodes[index], bare(at(nodes, index + 1)), at(nodes, index - 1)
    if not number:
        return None
    if sign.has("plus_sign"):
        is_sign = glued(sign, number) and before.has("bound", "range_open", "to", "and") and not before.has("link")
        return ([number], index + 2) if is_sign else None
    if sign.has("dash"):
        opens_line = before.has("edge") or before.get("link") == "stop"
        follows_value = before.has("quantity", "unit", "half_day") or (glued(before, sign) and before.raw.isalpha())
        if not glued(sign, number) or follows_value or (opens_line and number.low.number > 12):
            return None
    unit = at(nodes, index + 2)
    is_temperature = unit.get("unit") in ("degree", "degC", "degF")
    if not is_temperature and (unit.has("unit") or not before.has("bound", "range_open")):
        return None
    return [quantity([sign, number], Amount(-number.low.number))], index + 2
