"""States of the tide, and time from one."""

from itertools import pairwise

from dapraia.analysis.measures import dimension, to_base
from dapraia.analysis.nodes import Choice, Item, Match, Node, Quantity, at, choice, skip
from dapraia.fields import TIDES

_FILLERS = ("of", "article", "copula", "place", "colon", "range_open", "hedge", "inert", "only", "prefer")
_JOINTS = ("to", "dash", "or", "and", "slash", "comma")
# The last hours of the flood are those before high tide, and so on.
_TURN_BY_PART = {
    ("first", "rising"): ("low", "after"),
    ("last", "rising"): ("high", "before"),
    ("first", "falling"): ("high", "after"),
    ("last", "falling"): ("low", "before"),
}


def state(nodes: list[Node], index: int) -> Match:
    """ "maré de baixa a média", "mid tide on the incoming", "Tide: HIGH", "na vazante"."""
    words, joints = _run(nodes, index)
    named = any(word.has("tide_word") for word in words)
    lead = at(
        nodes, skip(nodes, index - 1, "except", "article", "neg", "copula", "inert", "too", "comma", "place", step=-1)
    )
    just_before = nodes[max(index - 3, 0) : index]
    named = named or lead.has("tide_word") or any(word.has("tide_context") for word in just_before)
    if (
        words[0].has("level")
        and at(nodes, nodes.index(words[-1], index) + 1).has("subject")
        and not words[-1].has("tide_word")
    ):
        return None
    told = [word for word in words if word.has("tide_level", "flow")]
    if not told or not (named or _tide_understood(nodes, index, words)):
        return None
    levels = [word.get("tide_level") for word in told if word.has("tide_level")]
    flows = {word.get("flow") for word in told if word.has("flow")}
    is_range = len(levels) == 2 and any(joint.has("to", "dash", "between") for joint in joints)
    if is_range and set(levels) == {"low", "high"}:
        levels, flows = [], flows or {"rising" if levels[0] == "low" else "falling"}
    end = nodes.index(words[-1], index) + 1
    onwards = at(nodes, end).get("bound_after") if levels == ["mid"] and not flows else ""
    if onwards in ("from", "upto") and not at(nodes, end).has("link", "of_time"):  # "da meia-maré para cima"
        levels, words, end = ["mid", "high" if onwards == "from" else "low"], [*words, nodes[end]], end + 1
    found: list[Choice] = []
    if levels:
        found.append(choice(words[0], words[-1], "tide", tuple(level for level in TIDES if level in levels)))
    if len(flows) == 1:
        found.append(choice(words[0], words[-1], "tide_flow", tuple(flows)))
    if not found:
        return [Node(words[0].start, words[-1].end, {"thing": ""})], end
    found[0].details += found[1:]
    if (is_range and not levels) or not named:
        found[0].doubt("claim", "tide_unclear")
    if len(found) == 2 and _either_state(told, joints):
        found[0].roles["either"] = ""
    return [found[0]], end


def _either_state(told: list[Node], joints: list[Node]) -> bool:
    """Whether an "ou" stands between a level and a flow: "maré baixa ou enchendo"."""
    return any(
        left.has("flow") != right.has("flow") and any(j.has("or") and left.end <= j.start < right.start for j in joints)
        for left, right in pairwise(told)
    )


def _run(nodes: list[Node], index: int) -> tuple[list[Node], list[Node]]:
    """The words about the tide that follow one another from here, and the words that join them."""
    joints: list[Node] = []
    words, position = [nodes[index]], index + 1
    while len(words) < 8:
        ahead = position
        while ahead < position + 4 and at(nodes, ahead).has(*_FILLERS, *_JOINTS, "with", "want"):
            if nodes[ahead].has("tide_word", "tide_level", "flow"):
                break
            ahead += 1
        word, between = at(nodes, ahead), nodes[position:ahead]
        told = any(earlier.has("tide_level", "flow") for earlier in words)
        if not word.has("tide_word", "tide_level", "flow") or ((told or between) and _describes_other(nodes, ahead)):
            break
        pause = any(joint.has("comma", "with", "want") for joint in between)
        if told and any(joint.has("only", "prefer") for joint in between):
            break
        if (
            pause
            and told
            and (
                word.has("tide_word")
                or at(nodes, skip(nodes, ahead + 1, "tide_word", "copula")).has("neg", "no_go", "avoid", "unknown")
            )
        ):
            break
        words, joints, position = [*words, word], joints + between, ahead + 1
    if at(nodes, index - 1).has("between"):
        joints.append(nodes[index - 1])
    return words, joints


def _describes_other(nodes: list[Node], index: int) -> bool:
    """ "low" in "high tide, low wind" is the wind's."""
    after = at(nodes, index + 1)
    return (
        not nodes[index].has("tide_word") and after.has("subject", "vague", "unmeasured") and not after.has("tide_word")
    )


def _tide_understood(nodes: list[Node], index: int, words: list[Node]) -> bool:
    """Whether "na cheia" or "on the low" is about the tide although it does not say so."""
    after = at(nodes, nodes.index(words[-1], index) + 1)
    if after.has("subject", "thing", "unknown", "quantity", "vague", "part_of_day", "unmeasured", "activity") or (
        after.has("past_hour") and nodes[index].has("half_past")
    ):
        return False
    lead = at(nodes, skip(nodes, index - 1, "article", "of", step=-1))
    if at(nodes, skip(nodes, index - 1, *_FILLERS, "intensifier", step=-1)).has("subject"):
        return lead.has("place")
    mentioned = any(node.has("tide_word", "tide_context") for node in nodes[max(index - 14, 0) : index + 14])
    mentioned = (
        mentioned
        and (len(nodes[index].roles) <= 2 or after.has("edge", "link", "neg", "copula", "no_go", "inert"))
        and not after.has("of")
    )
    mentioned = mentioned and not lead.has("purpose", "person", "only", "unknown")
    return len(words) > 1 or mentioned or lead.has("place", "tide_relation")


def time_from(nodes: list[Node], index: int) -> Match:
    """ "2 horas antes da cheia", "an hour either side of high water", "the last 2 hours of the flood"."""
    part = nodes[index].get("tide_part")
    position = index + bool(part)
    stretches: list[Quantity] = []
    sides: list[str] = []
    while len(sides) < 4:
        node = at(nodes, position)
        if isinstance(node, Quantity) and dimension(node.unit) in ("duration", "hours"):
            stretches.append(node)
        elif node.has("tide_relation"):
            sides.append(node.get("tide_relation"))
        elif not (
            (stretches or sides) and node.has(*_FILLERS, *_JOINTS, "bound", "bound_after", "distant")
        ) or node.has("comma"):
            break
        position += 1
    tide = at(nodes, position)
    if not isinstance(tide, Choice) or not tide.subject.startswith("tide") or not (stretches or sides):
        return None
    within = at(nodes, skip(nodes, index - 1, "hedge", step=-1)).has("within", "give_or_take")
    is_length = not at(nodes, position - 1).has("range_open", "distant")  # "more than 2 hours of low tide"
    within = within or (
        at(nodes, index - 1).get("bound") in ("below", "upto", "max", *(() if is_length else ("above",)))
        and at(nodes, position - 1).has("of", "range_open", "distant")
    )
    if not stretches and at(nodes, index - 1).has("quantity"):
        return None
    if part and stretches and tide.subject == "tide_flow":
        turn, side = _TURN_BY_PART[part, tide.values[0]]
        tide, sides = choice(tide, tide, "tide", (turn,)), [side]
        tide.doubt("claim", "tide_unclear")
    elif tide.subject != "tide" or (not sides and not within) or part:
        return None
    elif stretches:  # nothing but a tide is "low" an hour before or after
        tide.doubts = [doubt for doubt in tide.doubts if doubt.kind != "tide_unclear"]
    if (
        stretches
        and not within
        and at(nodes, position - 1).has("hedge", "place")
        and nodes[position - 1].get("tide_relation") == "both"
    ):
        stretches[0].doubt("amount", "around_tide")
    end = _second_side(nodes, position + 1, stretches, sides)
    return [_timed(nodes[index], nodes[end - 1], tide, stretches, sides)], end


def time_after(nodes: list[Node], index: int) -> Match:
    """ "HW ± 2 hours", "maré baixa, até 1 hora antes ou depois": the time follows its tide."""
    tide = nodes[index]
    position = skip(
        nodes, index + 1, "comma", "bracket", "give_or_take", "bound", "hedge", "with", "margin", "of", "place"
    )
    beyond = skip(nodes, position + 1, "margin", "of", "comma")
    stretch, relation = at(nodes, position), at(nodes, beyond)
    if not isinstance(tide, Choice) or tide.subject != "tide" or not isinstance(stretch, Quantity):
        return None
    if dimension(stretch.unit) not in ("duration", "hours") and not (
        stretch.unit == "clock" and stretch.low.number < 5
    ):
        return None
    trails = relation.has("tide_relation") and not at(nodes, skip(nodes, beyond + 1, *_FILLERS)).has(
        "choice", "quantity"
    )
    if not trails and not any(word.has("give_or_take", "margin") for word in nodes[index + 1 : position]):
        return None
    end = beyond + 1 if trails else position + 1
    return [_timed(tide, nodes[end - 1], tide, [stretch], [relation.get("tide_relation") if trails else "both"])], end


def _second_side(nodes: list[Node], index: int, stretches: list[Quantity], sides: list[str]) -> int:
    """Takes in "… to 2 hours after" in "from 2 hours before high tide to 2 hours after"."""
    position = skip(nodes, index, "to", "and", "or", "bound")
    stretch, relation = at(nodes, position), at(nodes, position + 1)
    timed = isinstance(stretch, Quantity) and dimension(stretch.unit) in ("duration", "hours")
    if position == index or not timed or not relation.has("tide_relation") or not isinstance(stretch, Quantity):
        return index
    if at(nodes, skip(nodes, position + 2, "of", "article")).has("choice"):
        return index
    stretches.append(stretch)
    sides.append(relation.get("tide_relation"))
    return position + 2


def _timed(first: Node, last: Node, tide: Choice, stretches: list[Quantity], sides: list[str]) -> Choice:
    timed = choice(first, last, "tide", tide.values)
    timed.doubts, timed.roles = tide.doubts, timed.roles | {"timed": ""}
    details: list[Item] = list(tide.details)
    if stretches:
        for stretch in stretches:
            far = stretch.high or stretch.low
            stretch.low, stretch.high = far._replace(unit="minute" if far.unit == "minute" else "hour"), None
            stretch.doubts = [doubt for doubt in stretch.doubts if doubt.slot == "amount"]
        longest = max(stretches, key=lambda stretch: to_base(stretch.low))
        if len({to_base(stretch.low) for stretch in stretches}) > 1:
            longest.doubt("amount", "uneven_tide")
        details.append(longest)
    if len(set(sides)) == 1 and sides[0] != "both":
        details.append(choice(first, last, "tide_side", (sides[0],)))
    timed.details = details
    return timed
