"""Things joined into one: a list of values, day and night, two subjects."""

from collections.abc import Callable, Sequence

from dapraia.analysis.measures import fitting_subject
from dapraia.analysis.nodes import Match, Node, at, choice, skip

Fill = Callable[[str, str], Sequence[str]]
JOINTS = ("and", "or", "comma", "slash", "plus_sign", "to", "dash", "nor")
_FILLERS = ("of", "article", "place", "range_open", "at", "quadrant", "also")
_JOINT_KINDS = ("speed", "temperature", "length", "percent", "direction")
_PAIRING = ("and", "or", "slash", "nor", "pairing")


def read_list(
    nodes: list[Node], index: int, role: str, fill: Fill, fits: Callable[[int], bool]
) -> tuple[list[str], int]:
    """The values of a list such as "de sexta a domingo e terça", and its end."""
    values, end = nodes[index].get(role).split(), index + 1
    between = at(nodes, skip(nodes, index - 1, "article", "of", step=-1)).has("between")
    while True:
        position = end
        while position < end + 4 and at(nodes, position).has(*JOINTS, *_FILLERS):
            if nodes[position].has(role) and fits(position):
                break
            position += 1
        joints = nodes[end:position]
        if not at(nodes, position).has(role) or not fits(position) or _starts_anew(nodes, joints, position):
            return values, end
        if joints and not any(joint.has(*JOINTS) for joint in joints):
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
