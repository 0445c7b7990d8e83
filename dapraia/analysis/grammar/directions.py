"""Compass points, arcs, bearings and shore directions."""

from collections.abc import Sequence

from dapraia.analysis.grammar.choices import JOINTS, read_list
from dapraia.analysis.measures import fitting_subject
from dapraia.analysis.nodes import Match, Node, Quantity, at, choice, glued, quantity, skip
from dapraia.fields import SHORES
from dapraia.units import COMPASS, compass_point

_STRONGEST_OUTING = 8
_HOTTEST_DEGREES = 130


def _shorter_arc(first: str, last: str) -> list[str]:
    start, count = COMPASS.index(first), len(COMPASS)
    clockwise = (COMPASS.index(last) - start) % count
    step, length = (1, clockwise) if clockwise <= count // 2 else (-1, count - clockwise)
    return [COMPASS[(start + step * offset) % count] for offset in range(length)]


def _is_half_circle(points: list[str]) -> bool:
    """From east to west there is no shorter arc."""
    half = len(COMPASS) // 2
    return len(set(points)) == half + 1 and abs(COMPASS.index(points[0]) - COMPASS.index(points[-1])) == half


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
    if word.has("capitals") or (leads and word.raw.isupper() and not word.has("article")):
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
    return joint.has(*JOINTS) and at(nodes, index + 2 * step).has("compass")


def _owns_direction(word: Node) -> bool:
    return fitting_subject(word.get("subject"), "direction") is not None


def compass(nodes: list[Node], index: int) -> Match:
    if not _is_point(nodes, index):
        return None
    values, end = read_list(nodes, index, "compass", _shorter_arc, lambda position: _is_point(nodes, position))
    points = choice(nodes[index], nodes[end - 1], "direction", values)
    if _is_half_circle(values):
        points.doubt("amount", "half_circle")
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
    if not is_force or force.high.number > _STRONGEST_OUTING or of_sea or at(nodes, index - 1).has("subject"):
        return None
    forces = quantity([force], force.low._replace(unit="beaufort"), force.high._replace(unit="beaufort"))
    forces.doubt("amount", "no_unit")
    return [point, forces], index + 2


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
        is_listed = at(nodes, position - 1).has("comma", "colon") and after.has("edge", "link")
        beside |= is_listed and any(other.get("subject") == "wind" for other in nodes[max(position - 8, 0) : position])
        return not word.has("weak_shore") or (beside and not glued(at(nodes, position - 1), word))

    if not fits(index):
        return None
    values, end = read_list(nodes, index, "shore", _shores_between, fits)
    return [choice(nodes[index], nodes[end - 1], "shore", values)], end
