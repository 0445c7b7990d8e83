"""Numbers with a telling unit that belong to something else: gear, a journey, yesterday, what no field measures."""

from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.parts import Claim, Clause
from dapraia.analysis.measures import to_base
from dapraia.analysis.nodes import Choice, Decoy, Node, Quantity, at, skip

_UP_TO_OWNER = ("of", "article", "copula", "bound", "hedge", "inert", "at", "range_open", "colon", "dash", "decoy")
_TALLEST_WAVE_M = 12
_SHALLOWEST_DIVE_M = 4
_LONGEST_PERIOD_S = 25


def set_aside(clause: Clause, context: Context) -> None:
    nodes = clause.nodes
    position = {node: index for index, node in enumerate(nodes)}
    for claim in list(clause.claims):
        index = position[claim.item]
        if _is_reported(nodes, index, claim) and not any(node.has("no_go") for node in nodes[index:]):
            if (
                nodes[0].has("past")
                and not nodes[0].has("copula", "activity")
                and (claim.bound or isinstance(claim.item, Choice))
            ):
                clause.links = clause.links | {"if"}  # "choveu mais de 2 mm, acabou" is a condition
                claim.doubt("claim", "report")
            else:
                clause.reports, claim.aside = True, "report"
        if isinstance(claim.item, Quantity) and (kind := _owner(clause, claim, claim.item, index, context)):
            nodes[index] = Decoy(claim.item.start, claim.item.end, {"decoy": "", "thing": ""}, kind=kind)
            clause.claims.remove(claim)
            if claim.head and clause.spent.get(claim.head) is claim and kind != "report":
                del clause.spent[claim.head]
    clause.reports |= not clause.claims and any(node.has("past", "past_time") for node in nodes)


def _is_reported(nodes: list[Node], index: int, claim: Claim) -> bool:
    """Whether it tells of another day. A wish that comes after the telling ends it."""
    for word in reversed(nodes[max(index - 12, 0) : index]):
        if word.has("past", "past_time"):
            return True
        if word.has("need", "only", "prefer", "now", "wish"):
            return False
    for word in nodes[index + 1 : index + (2 if claim.bound else 6)]:
        if word.has("past_time"):
            return True
        if word.has("need", "only", "want", "quantity", "likeness"):
            break
    return False


def _owner(clause: Clause, claim: Claim, item: Quantity, index: int, context: Context) -> str | None:
    nodes = clause.nodes
    is_point = not claim.bound and item.high is None
    if claim.aside == "report" and not claim.bound:
        return "report"
    lead = skip(nodes, index - 1, *_UP_TO_OWNER, step=-1)
    left, right = at(nodes, lead), at(nodes, skip(nodes, index + 1, "of", "dash", "quality"))
    if claim.kind == "clock":
        is_tide_time = left.has("tide_word") or (isinstance(left, Choice) and left.subject == "tide")
        for other in clause.claims:
            if is_point and is_tide_time and other.item is left and nodes[index - 2].has("copula"):
                other.aside = "report"  # "high tide is at 3pm"
        return "report" if is_point and (is_tide_time or left.has("sun_event")) else None
    if claim.kind == "duration":
        return _duration_owner(nodes, claim, index, left, right)
    if (
        right.get("bound") in ("above", "below")
        and not right.has("clock_cue", "bound_after")
        and _compares_with_other(nodes, index)
    ):
        return "unmeasured"  # "5 knots above the wind"
    if (
        claim.kind == "length"
        and context.swims
        and not claim.named
        and to_base(item.high or item.low) >= _SHALLOWEST_DIVE_M
    ):
        return "unmeasured"
    named_nearby = claim.head is not None and (claim.head in (left, right) or not claim.head.has("activity"))
    is_tide = any(
        word.has("tide_word") or (isinstance(word, Choice) and "tide" in word.subject) for word in (left, right)
    )
    if (
        claim.kind in ("length", None)
        and is_tide
        and claim.head is not right
        and not (left.has("choice") and item.high)
    ):
        return "tide_height"
    if (left.has("unmeasured") and claim.head is not right) or (right.has("unmeasured") and not _is_led(claim, left)):
        return "unmeasured"
    if named_nearby and not (is_point and claim.kind in ("length", "rainfall") and right.has("gear")):
        return None
    earlier = nodes[max(index - 8, 0) : index]
    if any(word.has("unmeasured") for word in earlier) and not earlier[-1].has("with"):
        claim.doubt("subject", "subject_unclear")
    if item.unit == "km" and (not claim.bound or right.has("extent", "travel", "activity", "thing")):
        return "distance"
    if claim.kind == "speed":
        moves = any(word.has("pace") for word in earlier[-4:]) or right.has("pace")
        moves = moves or (is_point and nodes[index - 1].has("at") and left.has("go", "activity", "want", "travel"))
        vehicle = any(word.has("gear", "travel") and not word.has("activity") for word in earlier)
        return (
            "pace" if moves or (is_point and vehicle and not any(w.has("with", "need") for w in earlier[-2:])) else None
        )
    if claim.kind == "seconds":
        is_age = claim.bound in ("above", "below") and at(nodes, index - 2).has("article")  # "the under 10s"
        return "other_unit" if item.low.number > _LONGEST_PERIOD_S or is_age else None
    if claim.kind in ("length", "rainfall"):
        return _length_owner(claim, item, earlier, left, right, context)
    if claim.kind == "percent" and is_point and (right.has("thing", "unknown", "want") or left.has("thing", "person")):
        return "count"
    return None


def _compares_with_other(nodes: list[Node], index: int) -> bool:
    return at(nodes, index + 1).has("bound") and at(nodes, skip(nodes, index + 2, "article", "of")).has(
        "subject", "past_time"
    )


def _is_led(claim: Claim, left: Node) -> bool:
    return claim.head is not None and claim.head is left


def _length_owner(
    claim: Claim, item: Quantity, earlier: list[Node], left: Node, right: Node, context: Context
) -> str | None:
    if item.low.size:
        return None
    is_point = not claim.bound and item.high is None
    if claim.kind == "length" and to_base(item.low) > _TALLEST_WAVE_M or right.has("travel", "extent"):
        return "gear" if left.has("gear") or right.has("gear") else "distance"
    if right.has("gear") and (is_point or not right.has("activity")):
        return "gear"
    if left.has("gear") and (is_point or not left.has("activity") or context.sport == "wind"):
        return "gear"
    if is_point and (any(word.has("gear", "possessive", "sizing") for word in earlier) or context.sport == "wind"):
        return "gear"
    if is_point and (
        earlier
        and earlier[-1].has("article")
        and not right.has("want")
        or left.has("thing", "person")
        or right.has("thing", "unknown")
    ):
        return "size"
    return None


def _duration_owner(nodes: list[Node], claim: Claim, index: int, left: Node, right: Node) -> str | None:
    further = at(
        nodes, skip(nodes, index + 1, "unit", "of", "place", "purpose", "article", "possessive", "bound_after")
    )
    takes = left.has("takes") and not any(node.has("activity") for node in nodes[:index])
    is_owned = at(nodes, index - 1).has("of") and left.has("busy")
    qualifies = (
        (not claim.bound or at(nodes, index - 2).has("clock_cue"))
        and nodes[index + 1 : index + 2] == [right]
        and at(nodes, index - 1).has("article")
    )
    if is_owned or (qualifies and right.has("unknown", "thing", "busy") and not right.has("lasting", "activity")):
        return "size"  # "a 12 hour shift"
    if takes or claim.item.has("elapsed") or right.has("travel") or further.has("travel") or left.has("travel"):
        return "journey"
    if right.has("tide_relation"):
        return "unmeasured"  # "an hour before sunset"
    if not claim.bound and not left.has("lasting", "need") and any(node.has("travel") for node in nodes):
        return "journey"
    return None
