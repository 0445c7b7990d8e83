"""A number meets its unit."""

from dapraia.analysis.grammar.numerals import added_fraction
from dapraia.analysis.nodes import Amount, Decoy, Doubt, Match, Node, Quantity, at, bare, glued, quantity, skip
from dapraia.units import STRONGEST_FORCE, convert

_SMALLER_UNIT = {"m": "cm", "ft": "inch", "hour": "minute", "hours": "minute"}
_PER_TIME = {("m", "s"): "m/s", ("km", "hour"): "km/h", ("km", "hours"): "km/h"}
_COUNTED_IN_THOUSANDS = ("mm", "s")
_ENDS_A_PHRASE = ("edge", "link", "bound_after", "bound", "to", "subject", "of", "with", "compass", "purpose")


def force(nodes: list[Node], index: int) -> Match:
    """ "força 4", "F4", "Beaufort 3"."""
    word, position = nodes[index], skip(nodes, index + 1, "of")
    number = bare(at(nodes, position))
    if not number or number.low.number > STRONGEST_FORCE or (len(word.raw) == 1 and not glued(word, number)):
        return None
    unit = at(nodes, position + 1)
    if bare(at(nodes, index - 1)) and glued(nodes[index - 1], word):
        return None
    if unit.has("unit") and not unit.has("weak_unit") and unit.get("unit") != "beaufort":
        return None
    end = position + 1 + (unit.get("unit") == "beaufort")
    return [quantity(nodes[index:end], Amount(number.low.number, "beaufort"))], end


def gusting(nodes: list[Node], index: int) -> Match:
    """The aviation form "15G25 kt": a wind and its gust under one comparator."""
    wind, mark, gust = bare(nodes[index]), at(nodes, index + 1), bare(at(nodes, index + 2))
    if not (wind and gust and mark.has("gust_mark")):
        return None
    unit = at(nodes, index + 3).get("unit") or None
    end = index + 3 + bool(unit)
    pair = quantity(nodes[index:end], wind.low._replace(unit=unit), gust.low._replace(unit=unit))
    pair.roles["gusting"] = ""
    return [pair], end


def decade(nodes: list[Node], index: int) -> Match:
    """ "the 80s" and "low 20s" are loose ranges."""
    part = nodes[index].get("decade_part")
    position = skip(nodes, index + bool(part), "dash")
    number, plural = bare(at(nodes, position)), at(nodes, position + 1)
    if not number or number.low.number % 10 or not plural.has("plural_mark") or not glued(number, plural):
        return None
    if not part and not at(nodes, index - 1).has("article"):
        return None
    first, last = (number.low.number + int(year) for year in (part or "0 9").split())
    node = quantity(nodes[index : position + 2], Amount(first), Amount(last))
    node.doubt("amount", "loose_number")
    node.roles["decade"] = ""
    return [node], position + 2


def _has_a_rate(node: Node) -> bool:
    """ "0.1 inches of rain an hour", "$45 an hour", "ten bucks an hour"."""
    is_price = node.has("money") or (isinstance(node, Decoy) and node.kind == "price")
    return is_price or node.get("subject").startswith("rain")


def with_unit(nodes: list[Node], index: int) -> Match:
    """ "15 nós", "a metre", "15+ knots", "15-knot", "82 degrees Fahrenheit", "metro e meio", "waist high"."""
    first = nodes[index]
    if first.has("size"):
        return _body_size(nodes, index)
    if first.has("unit") and not first.has("one"):
        is_compared = first.has("unit_after_bound") and at(nodes, index - 1).has("bound")  # "que passe de metro"
        counts_itself = (
            first.has("unit_alone")
            or is_compared
            or (first.get("unit") in _SMALLER_UNIT and added_fraction(nodes, index + 1))
        )
        stands_alone = counts_itself and len(first.raw) > 3 and not at(nodes, index - 1).has("quantity")
        one = quantity([first], Amount(1.0, first.get("unit")))
        one.roles["unit_alone"] = ""
        return ([one], index + 1) if stands_alone else None
    number = bare(first)
    if not number and not first.has("one"):
        return None
    if not number and at(nodes, index + 1).get("unit") == "hour" and _has_a_rate(at(nodes, index - 1)):
        return [], index + 2
    if number and at(nodes, index + 1).has("below_zero"):
        unit, end = _scale(nodes, index + 2)
        return [quantity(nodes[index:end], Amount(-abs(number.low.number), unit))], end
    position = index + 1
    position += at(nodes, position).has("dash") and at(nodes, position + 1).has("ish", "bound_after", "hedge")
    between = at(nodes, position)
    if (
        between.has("bound_after", "hedge", "dash", "whole")
        and not between.has("unit")
        and _is_unit(nodes, position + 1)
    ):
        position += 1
    if not _is_unit(nodes, position) or (not number and nodes[position].has("weak_unit", "not_after_article")):
        return None
    unit, end = _whole_unit(nodes, position)
    amount = (number.low if number else Amount(1.0))._replace(unit=unit)
    if unit in _COUNTED_IN_THOUSANDS and number and any(doubt.kind == "thousands" for doubt in number.doubts):
        amount = amount._replace(number=float("".join(filter(str.isdigit, amount.digits))))
    if at(nodes, end).has("below_zero"):
        unit, end = _scale(nodes, end + 1) if unit == "degree" else (unit, end + 1)
        amount = amount._replace(number=-abs(amount.number), unit=unit)
    node = quantity(nodes[index:end], amount)
    if nodes[position].has("doubtful_unit") and not _ends_phrase(nodes, position + 1):
        node.doubts.append(Doubt("amount", "unit_or_word", nodes[position].span))
    if len(nodes[position].raw) > 3:
        node.roles["unit_in_full"] = ""
    if position > index + 1 and between.has("bound_after"):
        return [node, Node(between.start, node.end, {"bound_after": between.get("bound_after")})], end
    return [node], end


def the_hour(nodes: list[Node], index: int) -> Match:
    """ "the hour before low tide" is one hour."""
    if at(nodes, index + 1).get("unit") in ("hour", "hours") and at(nodes, index + 2).has("tide_relation"):
        return [quantity(nodes[index : index + 2], Amount(1.0, "hour"))], index + 2
    return None


def _ends_phrase(nodes: list[Node], index: int) -> bool:
    return at(nodes, index).has(*_ENDS_A_PHRASE, "neg", "copula", "person", "shore", "want", "no_go", "at", "place")


def _is_unit(nodes: list[Node], index: int) -> bool:
    """A weak unit is also an ordinary word ("in", "nos", "c"), so its neighbours decide."""
    word, before, after = at(nodes, index), at(nodes, index - 1), at(nodes, index + 1)
    if not word.has("weak_unit"):
        return word.has("unit")
    if word.has("doubtful_unit"):
        return glued(before, word) or not after.has("weekday", "thing", "part_of_day", "name", "unknown", "calendar")
    if word.get("unit") == "minute":  # also the short form of "minimum"
        number = bare(before)
        lead = at(nodes, skip(nodes, index - 2, "bound", "of", step=-1))
        bounds = (lead.has("subject") and not lead.has("activity")) or (
            after.has("quantity") and not glued(before, word)
        )
        return not number or (not bounds and (number.low.number >= 5 or glued(before, word)))
    if word.has("capitals") and word.has("compass") and not glued(before, word):
        return False  # "30 S or SW"
    if glued(before, word) and not (glued(word, after) and after.has("slash") and word.has("with", "without")):
        return True
    if word.has("with", "without", "place") or word.get("unit") == "ft":
        return after.has("edge", "link", "bound_after", "of", "per_hour") and not after.has("slash")
    return True


def _whole_unit(nodes: list[Node], index: int) -> tuple[str, int]:
    unit, end = nodes[index].get("unit"), index + 1
    if unit == "degree":
        return _scale(nodes, end)
    if at(nodes, end).has("slash") and (speed := _PER_TIME.get((unit, at(nodes, end + 1).get("unit")))):
        return speed, end + 2
    if unit in ("mm", "inch", "cm"):
        hourly = at(nodes, end).has("article") and at(nodes, end + 1).get("unit") == "hour"
        end += 2 if hourly else at(nodes, end).has("per_hour")
    return unit, end


def _scale(nodes: list[Node], index: int) -> tuple[str, int]:
    """The unit of some degrees, which a word here may name, and where it ends."""
    position = skip(nodes, index, "of")
    if at(nodes, position).get("unit") in ("degC", "degF") and _is_unit(nodes, position):
        return nodes[position].get("unit"), position + 1
    return "degree", index


def _body_size(nodes: list[Node], index: int) -> Match:
    """A height against the body. "chest" alone is one only in a range that ends in another: "chest to head high"."""
    word = nodes[index]
    if word.has("size_in_range") and not (
        at(nodes, index + 1).has("to", "dash", "and") and at(nodes, index + 2).has("size")
    ):
        return None
    return [quantity([word], Amount(0.0, "m", size=word.get("size")))], index + 1


def smaller_unit(nodes: list[Node], index: int) -> Match:
    """ "1 metro e meio", "1m20", "uma hora e quinze", "1 hr 30 min", "5 ft 6 in"."""
    main = nodes[index]
    if not isinstance(main, Quantity) or main.unit is None or not main.low.number.is_integer():
        return None
    if main.unit != "clock" and (part := added_fraction(nodes, index + 1)):
        return _plus(main, nodes[index : part[1]], part[0]), part[1]
    position = index + 1 + at(nodes, index + 1).has("and")
    rest, small = at(nodes, position), _SMALLER_UNIT.get(main.unit)
    if isinstance(rest, Quantity) and small == "minute" and rest.unit == "m" and position == index + 1:
        rest.low = rest.low._replace(unit=small)  # "1h 15m"
    if not small or not isinstance(rest, Quantity) or rest.unit not in (None, small):
        return None
    if position > index + 1 and in_open_between(nodes, index, position + 1):
        return None
    share = convert(rest.low.number, small, "hour" if small == "minute" else main.unit)
    if rest.unit is None:
        touching = glued(main, rest)
        if at(nodes, position + 1).has("unknown", "thing") and not touching:
            return None
        if small == "cm" and touching and len(rest.low.digits) == 1:
            share = rest.low.number / 10
        elif not touching and rest.low.number < (1 if small == "inch" else 5):
            return None
    return (_plus(main, nodes[index : position + 1], share), position + 1) if 0 <= share < 1 else None


def _plus(main: Quantity, parts: list[Node], share: float) -> list[Node]:
    node = quantity(parts, main.low._replace(number=main.low.number + share))
    node.roles |= main.roles
    return [node]


def in_open_between(nodes: list[Node], first: int, after: int) -> bool:
    """Whether an "e" is needed by an "entre" before it: "entre sete e dez" is no 7:10."""
    opener = at(nodes, skip(nodes, first - 1, "hedge", "article", step=-1))
    joint = skip(nodes, after, "half_day", "oclock")
    has_other_joint = at(nodes, joint).has("and") and at(nodes, skip(nodes, joint + 1, "article", "at")).has("quantity")
    minutes = bare(at(nodes, after - 1))
    is_hour = minutes is not None and minutes.low.number <= 12 and at(nodes, joint + 2).has("half_day")
    return opener.has("between") and (not has_other_joint or (is_hour and not at(nodes, joint + 1).has("article")))


def unit_first(nodes: list[Node], index: int) -> Match:
    """ "wind (knots): 15-25", "vento em nós até 20": the unit waits for the bare numbers that follow."""
    unit = nodes[index]
    if not at(nodes, index - 1).has("place", "bracket", "subject", "measure") or unit.has("vague"):
        return None
    if unit.get("unit") in ("hour", "hours", "minute"):
        return None
    position, found = index + 1, False
    while (node := at(nodes, position)).has(
        "quantity", "bound", "bound_after", "range_open", "to", "and", "dash", "bracket", "colon", "comma", "inert"
    ) and position < index + 9:
        if node.has("and") and not found:
            break
        if number := bare(node):
            number.low, found = number.low._replace(unit=unit.get("unit")), True
        position += 1
    return ([Node(unit.start, unit.end, {"inert": ""})], index + 1) if found else None
