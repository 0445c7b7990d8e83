"""Each claim takes the word of its own clause that says what it is about."""

from dapraia.analysis.meaning.comparators import UPPER
from dapraia.analysis.meaning.parts import Claim, Clause
from dapraia.analysis.measures import dimension, dimension_of_subject, fitting_subject
from dapraia.analysis.nodes import Choice, Item, Node, Quantity, Vague, at, skip

_UP_TO_SUBJECT = ("of", "bound_after", "choice", "quality", "inert", "article", "place", "hedge", "measure", "dash")
_UP_TO_VALUE = ("bound", "of", "copula", "hedge", "inert", "range_open", "at", "neg", "to")
_FURTHEST = 16  # nodes
_SMALLEST_WAVE_MM = 100
TALLEST_WAVE_M = 12


def attach(clause: Clause) -> None:
    position = {node: index for index, node in enumerate(clause.nodes)}
    for claim in clause.claims:
        item = claim.item
        if isinstance(item, Quantity):
            claim.kind = "duration" if item.has("duration") else dimension(item.unit)
        elif isinstance(item, Choice) and item.subject == "direction":
            claim.kind = "direction"
        elif isinstance(item, Choice | Vague):
            claim.subjects, claim.named = [item.subject], True
            _spend_wind(clause, claim, position[item])
            continue
        if claim.kind in ("clock", "duration"):
            claim.subjects, claim.named = [claim.kind], True
        elif head := _head(clause, claim, position[item]):
            name(claim, head)
            clause.spent.setdefault(head, claim)
            if head.has("measure") and claim.kind == "temperature" and any(map(is_water, clause.nodes)):
                claim.doubt("subject", "subject_unclear")


def subject_for(claim: Claim, word: Node, role: str = "subject") -> str | None:
    if not (named := word.get(role)):
        return None
    if claim.kind is None and _is_too_high_for_a_wave(claim) and (warmth := fitting_subject(named, "temperature")):
        return warmth  # "the ocean above 70"
    return fitting_subject(named, claim.kind) or _in_other_scale(claim.item, named)


def _is_too_high_for_a_wave(claim: Claim) -> bool:
    return isinstance(claim.item, Quantity) and claim.item.low.number > TALLEST_WAVE_M and claim.bound not in UPPER


def _in_other_scale(item: Item, named: str) -> str | None:
    """Rain may come in inches, and a wave in millimetres."""
    if not isinstance(item, Quantity):
        return None
    if item.unit == "mm" and item.low.number >= _SMALLEST_WAVE_MM:
        return fitting_subject(named, "length")
    return fitting_subject(named, "rainfall") if item.unit in ("inch", "cm") else None


def name(claim: Claim, head: Node) -> None:
    claim.head, claim.named = head, True
    claim.subjects = [subject for role in ("subject", "second_subject") if (subject := subject_for(claim, head, role))]
    claim.subjects = claim.subjects or [head.get("measure")]
    claim.kind = dimension_of_subject(claim.subjects[0])
    if len(claim.subjects) == 2:
        claim.item.roles["joint"] = ""
    if head.has("doubtful_subject"):
        claim.doubt("subject", "subject_unclear", head.span)


def is_water(word: Node) -> bool:
    return word.get("subject") in ("water", "sea") and not isinstance(word, Item)


def is_place(nodes: list[Node], index: int) -> bool:
    """ "na água" and "out of the water" say where, not what."""
    if not is_water(nodes[index]) or at(nodes, index + 1).has("colon"):
        return False
    lead = skip(nodes, index - 1, "article", step=-1)
    value = at(nodes, skip(nodes, index + 1, "bound", "range_open", "at", "of", "hedge"))
    if (
        (lead == index - 1 or nodes[index - 1].has("one"))
        and at(nodes, lead).has("bare_place")
        and isinstance(value, Quantity)
        and value.unit
    ):
        return False  # "in water below 15°C"
    if at(nodes, index + 1).has("of") and isinstance(value, Quantity) and dimension(value.unit) == "temperature":
        return False  # "numa água de 26 graus"
    leaves = at(nodes, lead).has("out_of") and not at(nodes, lead - 1).has("need", "want", "wish")
    return leaves or at(nodes, lead).has("place", "purpose")


def is_speed(node: Node) -> bool:
    return isinstance(node, Quantity) and dimension(node.unit) == "speed"


def _spend_wind(clause: Clause, claim: Claim, index: int) -> None:
    """The "vento" of "vento terral" is no wish of its own."""
    if claim.subjects == ["shore"]:
        for word in clause.nodes[max(index - 5, 0) : index + 3]:
            if word.get("subject") == "wind" and not isinstance(word, Item):
                clause.spent.setdefault(word, claim)
                claim.head = word


def _head(clause: Clause, claim: Claim, index: int) -> Node | None:
    """A complement ("2 m de onda") first, then a free word before, a word after, a word already used, a measure."""
    nodes = clause.nodes
    medium = at(nodes, skip(nodes, index + 1, "bound_after"))
    if medium.has("medium") and (claim.kind == "temperature" or (claim.kind is None and claim.bound)):
        medium.roles = {"measure": medium.get("medium")}  # "over 22 degrees out of the water, and over 18 in it"
        return medium
    before = (at for at in range(index - 1, max(index - _FURTHEST, -1), -1) if subject_for(claim, nodes[at]))
    earlier = next((nodes[at] for at in before if claim.kind == "length" or not is_place(nodes, at)), None)
    if claim.item.has("names_wind") and (isinstance(earlier, Item) or earlier in clause.spent):
        earlier = None  # "flat in a westerly", "a south swell with a westerly"
    if claim.kind is None and isinstance(earlier, Vague) and (earlier.subject, earlier.level) == ("cloud", "low"):
        earlier = None  # "sunny and over 25"
    is_free = earlier is not None and earlier not in clause.spent and not earlier.has("activity")
    position = skip(
        nodes,
        index + 1,
        *_UP_TO_SUBJECT,
        *(("purpose", "both") if claim.kind not in ("temperature", "direction") else ()),
    )
    position -= isinstance(nodes[position - 1], Item) and nodes[position - 1].has("subject")
    opens_clause = claim.kind == "direction" and any(word.has("article") for word in nodes[index + 1 : position])
    if subject_for(claim, later := at(nodes, position)) and not (
        opens_clause and not nodes[index + 1].has("of", "place")
    ):
        is_taken = _leads_own_value(nodes, position, claim, index)
        if at(nodes, index + 1).has("of") and not (is_free and is_taken):
            return later
        if claim.kind == "direction" and position == index + 1 and earlier and is_water(earlier):
            return later  # "sea beans wash in on a southeast wind"
        if not is_taken and not (is_free and not isinstance(earlier, Item)):
            return later
    for word in reversed(nodes[max(index - 8, 0) : position + 1]):
        fits = word.has("measure") and claim.kind in (None, dimension_of_subject(word.get("measure")))
        if fits and (
            not earlier or (earlier in clause.spent and not claim.kind and earlier.end <= word.start < claim.item.start)
        ):
            return word
    return earlier


def _leads_own_value(nodes: list[Node], subject: int, claim: Claim, index: int) -> bool:
    """Whether a subject word after the claim has a value of its own, as "gusts" does in "15 knots gusts 25"."""
    word, position = nodes[subject], skip(nodes, subject + 1, *_UP_TO_VALUE)
    value = at(nodes, position)
    if not isinstance(value, Quantity) or not fitting_subject(word.get("subject"), dimension(value.unit)):
        return False
    if claim.kind == "direction":  # in "15-22kts N/NE onda max 0.8m" the direction is the wind's
        lead = at(nodes, skip(nodes, index - 1, "of", "range_open", "article", "bound_after", step=-1))
        bare_range = isinstance(lead, Quantity) and not lead.unit
        return (is_speed(lead) or (bare_range and not at(nodes, index - 1).has("of"))) and word.get("subject") != "wind"
    other_kind = value.unit is not None and claim.kind is not None and dimension(value.unit) != claim.kind
    after = at(nodes, skip(nodes, position + 1, "of", "bound_after", "place", "purpose", "article"))
    return not other_kind and not subject_for(Claim(value, kind=dimension(value.unit)), after)
