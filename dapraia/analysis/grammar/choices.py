"""Lists and arcs of weekdays, compass points and shore directions."""

from collections.abc import Callable, Sequence

from dapraia.analysis.measures import fitting_subject
from dapraia.analysis.nodes import Doubt, Match, Node, Quantity, at, bare, choice, glued, skip
from dapraia.fields import SHORES, WEEKDAYS
from dapraia.units import COMPASS, compass_point

Fill = Callable[[str, str], Sequence[str]]
_JOINTS = ("and", "or", "comma", "slash", "plus_sign", "to", "dash", "nor")
_FILLERS = ("of", "article", "place", "range_open", "at", "quadrant", "also")
_JOINT_KINDS = ("speed", "temperature", "length", "percent", "direction")
_PAIRING = ("and", "or", "slash", "nor", "pairing")
_STRONGEST_OUTING = 8
_HOTTEST_DEGREES = 130
_DAYS = tuple(map(str, WEEKDAYS))


def _listed(nodes: list[Node], index: int, role: str, fill: Fill, fits: Callable[[int], bool]) -> tuple[list[str], int]:
    """The values of a list such as "de sexta a domingo e terça", and its end."""
    values, end = nodes[index].get(role).split(), index + 1
    between = at(nodes, skip(nodes, index - 1, "article", "of", step=-1)).has("between")
    while True:
        position = end
        while position < end + 4 and at(nodes, position).has(*_JOINTS, *_FILLERS):
            if nodes[position].has(role) and fits(position):
                break
            position += 1
        joints = nodes[end:position]
        if not at(nodes, position).has(role) or not fits(position) or _starts_anew(nodes, joints, position):
            return values, end
        if joints and not any(joint.has(*_JOINTS) for joint in joints):
            return values, end
        following = nodes[position].get(role).split()
        if any(joint.has("to", "dash") and not joint.has("list_article") for joint in joints[:1]) or between:
            values += fill(values[-1], following[0])
        values, end, between = values + following, position + 1, False


def _starts_anew(nodes: list[Node], joints: list[Node], index: int) -> bool:
    """In "sábado sim, domingo não" and "de leste, sul não dá" the last value has a verdict of its own."""
    if any(joint.has("nor") for joint in joints):
        return not any(node.has("neg", "without", "avoid") for node in nodes[max(index - 8, 0) : index - len(joints)])
    after = at(nodes, skip(nodes, index + 1, "copula", "person", "subject", "inert"))
    has_verdict = after.has("neg", "no_go", "avoid", "unknown") and not after.has("nor", "without", "name")
    refusals = sum(node.has("neg") for node in nodes[max(index - 8, 0) : index])
    has_verdict |= refusals > (not after.has("want")) and at(nodes, index - len(joints) - 2).has("neg", "want")
    return has_verdict and any(joint.has("comma") for joint in joints)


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
    while at(nodes, position).has(*_JOINTS) or (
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
        is_latter = word.has("ordinal_too") and any(
            other.has("former") for other in nodes[max(position - 8, 0) : position]
        )
        return not (is_owned or is_ordinal or is_latter)

    if not fits(index):
        return None
    values, end = _listed(nodes, index, "weekday", _forwards, fits)
    word = nodes[index]
    if end == index + 1 and word.has("weak_weekday"):
        on_a_day = at(nodes, index - 1).has("on_day") or at(nodes, end).has("part_of_day", "half_day")
        if not (word.has("name") or on_a_day):
            return None
    if len(set(values)) == len(_DAYS) and any(joint.has("or") for joint in nodes[index:end]):
        return [Node(word.start, nodes[end - 1].end, {"calendar": ""})], end  # "weekend or weekday"
    first = word.get("weekday").split()
    rest = values[len(first) :]
    narrows = len(first) > 1 and bool(rest) and set(rest) < set(first)  # "midweek, Tuesday to Thursday"
    days = choice(nodes[index], nodes[end - 1], "weekday", rest if narrows else values)
    if narrows:
        days.doubts.append(Doubt("amount", "two_values", word.span))
    return [days], end


def _shorter_arc(first: str, last: str) -> list[str]:
    start, count = COMPASS.index(first), len(COMPASS)
    clockwise = (COMPASS.index(last) - start) % count
    step, length = (1, clockwise) if clockwise <= count // 2 else (-1, count - clockwise)
    return [COMPASS[(start + step * offset) % count] for offset in range(length)]


def _is_point(nodes: list[Node], index: int) -> bool:
    """ "NO", "SE" and "E" are ordinary words too: they need capitals, or a place where only a direction fits."""
    word, before, after = nodes[index], at(nodes, index - 1), at(nodes, index + 1)
    if not word.has("weak_compass"):
        names_a_place = (after.has("name", "place_noun") and not after.has("subject")) or before.has("place_noun")
        names_a_place |= (word.has("name") and after.has("name")) or at(
            nodes, skip(nodes, index - 1, "quadrant", step=-1)
        ).has("facing")
        return not names_a_place and not (word.has("name") and before.has("name") and not before.has("subject"))
    follows, leads = (_joined_to_point(nodes, index, step) for step in (-1, 1))
    lead = at(nodes, skip(nodes, index - 1, "of", "range_open", "colon", "copula", "article", "quadrant", step=-1))
    is_led = _owns_direction(lead) or at(nodes, skip(nodes, index - 1, "colon", step=-1)).has("quadrant")
    if word.has("capitals"):
        ends = after.has("edge", "link", "quantity", "bound", "subject", "to", "of", "with")
        is_placed = (
            len(word.raw) > 1
            or (_owns_direction(after) and not word.has("article"))
            or before.has("of", "range_open", "quantity")
        )
        return follows or leads or is_led or (ends and is_placed)
    if not word.has("link", "article", "place", "neg", "inert", "only", "without", "with"):
        is_unit = word.has("unit") and before.has("quantity")
        return not is_unit and (follows or leads or is_led or _owns_direction(after))
    if word.has("with") and before.has("edge", "link") and _owns_direction(after):
        return True  # "w swell"
    ends = after.has("edge", "link", "to", "range_open") and not after.has("of")
    follows = follows and not before.has("comma") and not word.has("and")
    is_slashed = (follows and before.has("slash", "dash")) or (leads and after.has("slash", "dash"))
    return (
        is_slashed
        or (ends and (follows or (is_led and before.has("of"))))
        or (leads and (is_led or before.has("range_open")))
    )


def _joined_to_point(nodes: list[Node], index: int, step: int) -> bool:
    joint = at(nodes, index + step)
    return joint.has(*_JOINTS) and at(nodes, index + 2 * step).has("compass")


def _owns_direction(word: Node) -> bool:
    return fitting_subject(word.get("subject"), "direction") is not None


def compass(nodes: list[Node], index: int) -> Match:
    if not _is_point(nodes, index):
        return None
    values, end = _listed(nodes, index, "compass", _shorter_arc, lambda position: _is_point(nodes, position))
    points = choice(nodes[index], nodes[end - 1], "direction", values)
    for word in nodes[index:end]:
        if word.has("names_wind"):
            points.roles["names_wind"] = ""
        if word.has("capitals"):
            points.roles["capitals"] = ""
    if at(nodes, index - 1).has("quadrant") or at(nodes, end).has("quadrant"):
        points.roles["quadrant"] = ""
    return [points], end


def bearing(nodes: list[Node], index: int) -> Match:
    """ "vento de 90 graus" and "swell from 200 to 240°" are directions, and no temperatures."""
    angle = nodes[index]
    lead = at(
        nodes,
        skip(
            nodes,
            index - 1,
            "of",
            "range_open",
            "article",
            "quadrant",
            "copula",
            "hedge",
            "at",
            "colon",
            "choice",
            step=-1,
        ),
    )
    if not isinstance(angle, Quantity) or angle.unit != "degree":
        return None
    top = (angle.high or angle.low).number
    directed = (
        _owns_direction(lead)
        and lead.get("subject") != "sea"
        and at(nodes, index - 1).has("of", "range_open", "quadrant")
    )
    if not 0 <= angle.low.number <= top <= 360 or not (
        directed or top > _HOTTEST_DEGREES or (_owns_direction(lead) and top > 100)
    ):
        return None
    first, last = compass_point(angle.low.number), compass_point(top)
    points = choice(angle, angle, "direction", [*_shorter_arc(first, last), last])
    points.roles["quadrant"] = ""
    points.doubt("amount", "bearing")
    return [points], index + 1


def with_force(nodes: list[Node], index: int) -> Match:
    """ "SW 4-5" is how a marine forecast gives a Beaufort force."""
    point, force = nodes[index], at(nodes, index + 1)
    if not point.has("capitals") or not isinstance(force, Quantity) or force.unit or not force.high:
        return None
    is_force = force.low.number.is_integer() and force.high.number - force.low.number in (1, 2)
    of_sea = any(node.get("subject") in ("swell", "wave", "sea") for node in nodes[max(index - 4, 0) : index + 4])
    if is_force and force.high.number <= _STRONGEST_OUTING and not of_sea:
        force.low, force.high = force.low._replace(unit="beaufort"), force.high._replace(unit="beaufort")
        force.doubt("amount", "no_unit")
    return None


def _shores_between(first: str, last: str) -> Sequence[str]:
    low, high = sorted((SHORES.index(first), SHORES.index(last)))
    return SHORES[low:high]


def shore(nodes: list[Node], index: int) -> Match:
    def fits(position: int) -> bool:
        word, after = nodes[position], at(nodes, position + 1)
        if after.has("activity", "place_noun", "thing") and not after.has("subject", "inert"):
            return False  # "offshore fishing"
        if at(nodes, position - 1).has("decoy", "offshore_verb"):
            return False  # "5 miles offshore"
        near = nodes[max(position - 3, 0) : position + 4]
        beside = any(other is not word and (other.get("subject") == "wind" or other.has("shore")) for other in near)
        return not word.has("weak_shore") or (beside and not glued(at(nodes, position - 1), word))

    if not fits(index):
        return None
    values, end = _listed(nodes, index, "shore", _shores_between, fits)
    return [choice(nodes[index], nodes[end - 1], "shore", values)], end


def daylight(nodes: list[Node], index: int) -> Match:
    """ "de dia ou à noite", in any of its wordings, is day and night."""
    other = skip(nodes, index + 1, "or", "and", "also", "place", "at")
    both = (
        other > index + 1 and at(nodes, other).get("part_of_day") == "night" and nodes[index].get("daylight") == "true"
    )
    end = other + 1 if both else index + 1
    return [choice(nodes[index], nodes[end - 1], "daylight", ["any" if both else nodes[index].get("daylight")])], end


def joint_subjects(nodes: list[Node], index: int) -> Match:
    """ "vento e rajadas, ambos abaixo de 11 nós": one limit for two subjects."""
    first, position = nodes[index], skip(nodes, index + 2, "article")
    second = at(nodes, position)
    if type(first) is not Node or type(second) is not Node or not at(nodes, index + 1).has(*_PAIRING):
        return None
    kinds = first.get("subject"), second.get("subject")
    shared = [kind for kind in _JOINT_KINDS if all(fitting_subject(k, kind) for k in kinds)]
    lead = at(nodes, skip(nodes, index - 1, "of", "article", "place", step=-1))
    if not shared or kinds[0] == kinds[1] or lead.has("quantity", "choice", "bound_after", "without"):
        return None
    value = at(nodes, skip(nodes, position + 1, "of", "range_open", "article", "need", "copula", "go", "quadrant"))
    if shared == ["direction"] and getattr(value, "subject", "") != "direction":
        return None
    both = skip(nodes, position + 1, "comma", "colon")
    end = both + 1 if at(nodes, both).has("both") else position + 1
    return [Node(first.start, nodes[end - 1].end, {"subject": kinds[0], "second_subject": kinds[1]})], end
