"""The last word on a stance: which threats a limit is too firm for, and the guess where it is not."""

from dapraia.analysis.meaning.parts import CONDITIONS, Part, Threat
from dapraia.analysis.nodes import Doubt

_Threats = list[tuple[Threat, Doubt]]


def weigh(part: Part, *, usual: bool | None, strong: bool, firm_to: int = 0) -> tuple[bool, list[Doubt]]:
    """Whether the claim is unwanted, and the doubts about that.

    `usual` says whether such a claim is usually unwanted, and `strong` whether that is a strong habit. `firm_to` is
    the nearest threat that its wording withstands.
    """
    unwanted = usual if part.tossed and usual is not None else part.unwanted
    is_refused_bound = bool(part.stance_words and part.claim and part.claim.bound)
    if usual == unwanted:
        strong = strong or (unwanted and is_refused_bound and not part.tossed)
        firm_to = max(firm_to, Threat.NEAR if strong else Threat.REMOTE if part.tossed else Threat.FAR)
    elif not (strong and usual):
        firm_to = max(firm_to, Threat.REMOTE)
    threats = sorted((entry for entry in part.threats if entry[0] > firm_to), key=lambda entry: -entry[0])
    doubts = [doubt for _, doubt in threats]
    if threats and not unwanted and not part.tossed:
        unwanted = _sounds_unwanted(part, usual, threats, strong=strong)
    elif strong and usual is False and unwanted and _is_turned_from_afar(part, doubts):
        unwanted, doubts = False, [*doubts, Doubt("side", "scope", part.quote)]
    elif strong and usual == (not unwanted) and is_refused_bound and not doubts:
        doubts = [Doubt("side", "unusual", part.quote)]
    part.unwanted = unwanted
    return unwanted, doubts


def _is_turned_from_afar(part: Part, doubts: list[Doubt]) -> bool:
    is_tied = part.explicit or part.linked(*CONDITIONS, "or", "item", "colon")
    return part.governed and not is_tied and not any(doubt.kind == "scope" for doubt in doubts)


def _sounds_unwanted(part: Part, usual: bool | None, threats: _Threats, *, strong: bool) -> bool:
    """The guess where words were not understood. People ask plainly, and keep their colourful words for complaints."""
    claim, nearest = part.claim, threats[0][0]
    asked = part.before.approves and not part.linked(*CONDITIONS)
    praised = part.after.approves and part.has("want", "prefer") and not part.has("go", "light_verb")
    praised |= part.has("go") and part.nodes[-1].has("gear") and part.nodes[-2].has("of")  # "… eu saio de bote"
    if claim is None or asked or praised or part.wished:
        return False
    if part.disliked and not (strong and usual is False and claim.bound):
        return True
    judged = any(doubt.kind == "unknown_predicate" for _, doubt in threats)
    if usual is not None:
        return usual and ((judged and claim.bound != "from") or (strong and nearest >= Threat.NEAR))
    if part.after.residue:
        is_topic = not part.before.residue and not part.has("with")
        return judged and is_topic and claim.subjects[0] == "wind_direction"
    return judged and nearest >= Threat.CLOSE and claim.subjects[0] == "wind_direction"
