"""The last word on a stance: which threats a limit is too firm for, and the guess where it is not."""

from dapraia.analysis.meaning.parts import Part, Threat
from dapraia.analysis.mentions import Candidate, Mention
from dapraia.analysis.nodes import Doubt, Span, cover

_LONGEST_QUOTE = 90


def weigh(part: Part, *, usual: bool | None, strong: bool, firm_to: int = 0) -> tuple[bool, list[Doubt]]:
    """Whether the claim is unwanted, and the doubts about that.

    `usual` says whether such a claim is usually unwanted. `firm_to` is the nearest threat that its wording withstands.
    """
    unwanted = usual if part.tossed and usual is not None else part.unwanted
    if usual == unwanted:
        strong = strong or (
            unwanted and bool(part.stance_words) and not part.tossed and bool(part.claim and part.claim.bound)
        )
        firm_to = max(firm_to, Threat.NEAR if strong else Threat.REMOTE if part.tossed else Threat.FAR)
    elif not (strong and usual):
        firm_to = max(firm_to, Threat.REMOTE)
    threats = sorted((entry for entry in part.threats if entry[0] > firm_to), key=lambda entry: -entry[0])
    doubts = [doubt for _, doubt in threats]
    if threats and not unwanted and not part.tossed:
        unwanted = _sounds_unwanted(part, usual, strong, threats)
    elif (
        strong
        and usual is False
        and unwanted
        and part.governed
        and not part.explicit
        and not part.linked("if", "unless", "or", "item", "colon")
        and not any(doubt.kind == "scope" for doubt in doubts)
    ):
        unwanted, doubts = False, [*doubts, Doubt("side", "scope", quote_span(part))]
    elif strong and usual != unwanted and part.stance_words and not doubts and part.claim and part.claim.bound:
        doubts = [Doubt("side", "unusual", quote_span(part))]
    part.unwanted = unwanted
    return unwanted, doubts


def _sounds_unwanted(part: Part, usual: bool | None, strong: bool, threats: list[tuple[Threat, Doubt]]) -> bool:
    """The guess where words were not understood. People ask plainly, and keep their colourful words for complaints."""
    claim = part.claim
    asked = part.before.approves and not part.linked("if", "unless")
    praised = part.after.approves and part.has("want", "prefer") and not part.has("go", "light_verb")
    if claim is None or asked or praised or part.wished:
        return False
    if part.disliked and not (strong and usual is False and claim.bound):
        return True
    judged = any(doubt.kind == "unknown_predicate" for _, doubt in threats)
    if usual is None:
        is_topic = not part.before.residue and not part.has("with") and bool(part.after.residue)
        return (
            judged
            and claim.subjects[0] == "wind_direction"
            and (is_topic or (threats[0][0] >= Threat.CLOSE and not part.after.residue))
        )
    return usual and ((judged and claim.bound != "from") or (strong and threats[0][0] >= Threat.NEAR))


def quote_span(part: Part) -> Span:
    """The value and its comparator, with the words that turn it round."""
    assert part.claim
    whole = cover([part.claim.span, *(word.span for word in part.stance_words)])
    return whole if whole[1] - whole[0] <= _LONGEST_QUOTE else part.claim.span


def mention(part: Part, subject: str, candidates: list[Candidate], doubts: list[Doubt]) -> Mention:
    assert part.claim
    span, head = quote_span(part), part.claim.head
    reach = cover([part.span, span, *([head.span] if head and head in part.clause.nodes else [])])
    found = Mention(subject, span, part.claim.item.span, reach, _distinct(candidates), list(doubts), gap="uncovered")
    found.preferred, found.exclusive = part.has("prefer"), part.has("only")
    return found


def _distinct(candidates: list[Candidate]) -> list[Candidate]:
    return [
        candidate
        for index, candidate in enumerate(candidates)
        if candidate[:2] not in [c[:2] for c in candidates[:index]]
    ]
