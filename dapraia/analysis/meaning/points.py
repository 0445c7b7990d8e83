"""A number with no comparator: "30 nós é demais", "preciso de 40 minutos", "chego às 7"."""

from dapraia.analysis.meaning.parts import CONDITIONS, Claim, Part, Threat
from dapraia.analysis.meaning.polarity import weigh
from dapraia.analysis.nodes import Doubt, Quantity, at, skip
from dapraia.fields import Side

_FIRST_STRONG_FORCE = 4
_SIZES_SOUGHT = ("head", "overhead", "double")
_NEVER_NEEDED = ("rain_chance", "rain_amount", "cloud")


def side_of_point(part: Part, claim: Claim, item: Quantity, lean: Side) -> tuple[Side, list[Doubt]]:
    subject = claim.subjects[0]
    firm_to = Threat.NEAR if subject == "duration" else Threat.FAR
    unwanted, doubts = weigh(part, usual=None, strong=False, firm_to=firm_to)
    if told := part.excess and (part.excess.get("excess") or part.excess.get("beyond")):
        return ("min" if told == "min" else "max"), doubts
    if subject == "duration" and not unwanted:
        return "min", [*(doubt._replace(slot="claim") for doubt in doubts), *_doubt_stay(part, claim)]
    if unwanted and item.unit == "beaufort":
        return ("max" if item.low.number >= _FIRST_STRONG_FORCE else "min"), doubts
    if subject in _NEVER_NEEDED and item.low.number == 0 and not unwanted:
        return "max", doubts
    if subject == "clock" and unwanted and not part.has("busy"):
        claim.aside = claim.aside or "no_side"
    elif subject == "clock":
        lean = "max" if part.has("ends") != part.has("busy") and (part.has("busy") or not part.has("starts")) else "min"
        if part.has("busy") or part.linked("because") or (_is_of_other(part, claim) and not part.has("person", "ends")):
            claim.aside = claim.aside or "appointment"
    elif item.low.size in _SIZES_SOUGHT and not unwanted:
        lean = "min"
    elif _is_mere_mention(part, claim, item):
        claim.aside = claim.aside or "no_side"
    elif part.has("need", "takes", "suffices") and subject not in _NEVER_NEEDED and not unwanted:
        lean = "min"
    return lean, [*doubts, Doubt("side", "no_direction", item.span)]


def _is_of_other(part: Part, claim: Claim) -> bool:
    nouns = (node for node in part.nodes if node.start < claim.item.start and node.has("thing", "travel"))
    return bool(part.before.residue) or any(nouns)


def _is_mere_mention(part: Part, claim: Claim, item: Quantity) -> bool:
    """Whether nothing shows that the number is asked for."""
    lead = at(part.nodes, skip(part.nodes, part.nodes.index(item) - 1, "of", "hedge", step=-1))
    if item.unit and lead.has("need"):
        return False
    is_named_here, is_of_other = claim.head in part.nodes, _is_of_other(part, claim)
    is_led = claim.head is not None and (claim.head.start < item.start or claim.kind in ("speed", "length"))
    is_bare = item.unit is None and not (is_led and is_named_here)
    if (is_bare and not part.has("need")) or (is_of_other and not is_named_here):
        return True
    if claim.kind == "seconds" and part.nodes[0].has("at"):
        return False  # "3 ft @ 12 s"
    if part.explicit or part.unwanted or part.has("with") or part.linked(*CONDITIONS):
        return False
    return is_of_other or bool(part.after.residue) or not (claim.named or part.has("activity"))


def _doubt_stay(part: Part, claim: Claim) -> list[Doubt]:
    """A bare length of time is the shortest useful one, unless it is the length of something else."""
    index = part.nodes.index(claim.item)
    if at(part.nodes, skip(part.nodes, index - 1, "hedge", step=-1)).has("takes", "lasts"):
        return [Doubt("claim", "duration_unclear", claim.item.span)]  # "the crossing takes 40 minutes"
    owner = at(part.nodes, index - 2) if at(part.nodes, index - 1).has("of", "copula") else None
    is_owned = owner is not None and owner.has("unknown", "thing")
    lead = at(
        part.nodes,
        skip(part.nodes, index - 1, "of", "hedge", "article", "inert", "person", "only", "copula", "quality", step=-1),
    )
    is_asked = lead.has("need", "wish") or part.has("lasting", "in_a_row") or part.after.approves
    if not is_owned and (is_asked or part.nodes[-1].has("of")):
        return []
    is_of_other = (
        is_owned
        or part.nodes[0].has("copula")
        or lead.has("at", "purpose")
        or _is_of_other(part, claim)
        or part.after.residue
    )
    if is_of_other and not part.has("activity"):
        claim.aside = claim.aside or "remark"
    return [] if part.has("activity") and not is_of_other else [Doubt("claim", "duration_unclear", claim.item.span)]
