"""Lists and runs of weekdays."""

from dapraia.analysis.grammar.choices import JOINTS, read_list
from dapraia.analysis.nodes import Doubt, Match, Node, at, bare, choice, glued
from dapraia.fields import WEEKDAYS

_DAYS = tuple(map(str, WEEKDAYS))


def _forwards(first: str, last: str) -> list[str]:
    start = _DAYS.index(first)
    return [_DAYS[(start + step) % 7] for step in range((_DAYS.index(last) - start) % 7)]


def numbered_day(nodes: list[Node], index: int) -> Match:
    """The "2a" of "de 2a a 6a feira"."""
    number, mark = bare(nodes[index]), at(nodes, index + 1)
    if (
        not number
        or not mark.has("weak_ordinal_mark")
        or not glued(number, mark)
        or number.low.number not in range(2, 7)
    ):
        return None
    position = index + 2
    while at(nodes, position).has(*JOINTS) or (
        bare(at(nodes, position)) and at(nodes, position + 1).has("weak_ordinal_mark")
    ):
        position += 1 + at(nodes, position).has("quantity")
    day = Node(number.start, mark.end, {"weekday": _DAYS[int(number.low.number) - 2]}, number.raw)
    return ([day], index + 2) if at(nodes, position).has("ordinal_too", "numbered_day") else None


def weekdays(nodes: list[Node], index: int) -> Match:
    """ "sun" and "ter" are days only in a list of days."""

    def fits(position: int) -> bool:
        word, after = nodes[position], at(nodes, position + 1)
        is_owned = word.has("abbreviation") and at(nodes, position - 1).has("possessive")  # "meu dom"
        is_numbered = at(nodes, position - 1).has("label") and not at(nodes, position - 1).has("calendar")
        is_ordinal = word.has("ordinal_too") and (after.has("ordinal_noun") or (is_numbered and word.raw[0].isdigit()))
        return not (is_owned or is_ordinal)

    if not fits(index):
        return None
    values, end = read_list(nodes, index, "weekday", _forwards, fits)
    word = nodes[index]
    if end == index + 1 and word.has("weak_weekday"):
        on_a_day = at(nodes, index - 1).has("on_day", "except") or at(nodes, end).has("part_of_day", "half_day")
        if not (word.has("name") or on_a_day):
            return None
    if len(set(values)) == len(_DAYS) and any(joint.has("or") for joint in nodes[index:end]):
        return [Node(word.start, nodes[end - 1].end, {"calendar": ""})], end  # "weekend or weekday"
    first = word.get("weekday").split()
    rest = values[len(first) :]
    narrows = len(first) > 1 and bool(rest) and set(rest) < set(first)  # "midweek, Tuesday to Thursday"
    days = choice(nodes[index], nodes[end - 1], "weekday", rest if narrows else values)
    if (
        word.has("ordinal_too")
        and end == index + 1
        and any(other.has("former") for other in nodes[max(index - 8, 0) : index])
    ):
        days.doubt("claim", "remark")  # "quero o primeiro e fujo da segunda"
    if narrows:
        days.doubts.append(Doubt("amount", "two_values", word.span))
    return [days], end
