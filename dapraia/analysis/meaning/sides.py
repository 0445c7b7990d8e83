"""Whether a number with a comparator is a minimum or a maximum: the comparator's region, turned by the stance."""

from dapraia.analysis.meaning.comparators import NAMING, UPPER
from dapraia.analysis.meaning.parts import CONDITIONS, Claim, Part, Threat
from dapraia.analysis.meaning.polarity import weigh
from dapraia.analysis.nodes import Doubt
from dapraia.fields import OTHER_SIDE, Side, field_for

Leaning = tuple[Side | None, bool]  # the side that such a bound usually is, and whether that is a strong habit


def side_of_bound(part: Part, claim: Claim, leaning: Leaning) -> tuple[Side, list[Doubt]]:
    region: Side = "max" if claim.bound in UPPER else "min"
    lean, strong = leaning
    if claim.bound in NAMING:
        unwanted, doubts = _naming(part, is_unusual=strong and lean != region)
    elif claim.bound == "upto" and not (strong and lean == "min" and not part.has("symbol")):
        unwanted, doubts = weigh(part, usual=False if not part.unwanted or part.tossed else None, strong=True)
    else:
        unwanted, doubts = weigh(part, usual=lean and lean != region, strong=strong)
        leads = claim.span[0] < claim.item.start
        if claim.bound == "upto" and leads and not unwanted and claim.kind == "temperature":
            unwanted = part.has("tolerates")  # "aguento água até 15 graus" goes down to 15
            if unwanted or claim.subjects[0] == "water":
                doubts = [Doubt("side", "direction_unclear", claim.span)]
    side = OTHER_SIDE[region] if unwanted else region
    if is_one_sided(claim.subjects[0]) and side == "min":
        doubts.append(Doubt("side", "direction_unclear", claim.span))  # nobody asks for rain above a limit
    if part.excess and (part.excess.get("excess") or part.excess.get("beyond") or side) != side:
        doubts.append(Doubt("side", "two_comparators", part.span))
    return side, doubts


def is_one_sided(subject: str) -> bool:
    """Whether it can only have a maximum."""
    return field_for(subject, "min") is None


def _naming(part: Part, *, is_unusual: bool) -> tuple[bool, list[Doubt]]:
    """ "no máximo" names the limit itself, so that only a condition's verdict turns it round."""
    unwanted, doubts = weigh(part, usual=False, strong=False, firm_to=0 if part.unwanted else Threat.CLOSE)
    if unwanted and not part.governed and not part.linked(*CONDITIONS):
        return is_unusual, [*doubts, Doubt("side", "two_negations", part.span)]  # "não quero no máximo 20"
    return unwanted, doubts
