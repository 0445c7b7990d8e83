"""A stance spreads along a list: for sure past "ou" and "nem", and perhaps past "e" or a comma."""

from itertools import pairwise

from dapraia.analysis.meaning.comparators import NAMING
from dapraia.analysis.meaning.parts import FRESH_START, LISTING, SENTENCE_BREAK, Claim, Part, Threat
from dapraia.analysis.nodes import Choice, Node


def continues_list(part: Part) -> bool:
    return part.linked(*LISTING) and not part.linked(*FRESH_START, *SENTENCE_BREAK)


def turn(part: Part, verdict: Part) -> None:
    part.unwanted, part.governed = not part.unwanted, True
    words = verdict.after if verdict.claim and verdict.after.negative else verdict.before
    part.excess = part.excess or words.excess
    if verdict.claim is None:
        part.stance_words = [*part.stance_words, *words.against, *filter(None, [words.excess])]


def govern(members: list[Part], verdict: Part, *, backwards: bool) -> None:
    """Turn a list round, from the member nearest the verdict."""
    order = members[::-1] if backwards else members
    joints = [verdict if verdict.claim else None, *order] if backwards else [None, *order[1:]]
    sure = True
    for member, joint in zip(order, joints, strict=False):
        lasts = joint is not None and joint.linked("run_on") and _is_duration(joint) and joint is not verdict
        sure = sure and (joint is None or joint.linked("or", "nor", "item") or lasts)
        if sure:
            turn(member, verdict)
        elif member.claim and member.claim.bound not in NAMING and not member.before.approves:
            is_joined = not joint or joint.linked("and") or not joint.linked("comma")
            toss(member, verdict, likely=is_joined and not (verdict.after.excess and not is_weather(member.claim)))


def reach_back(parts: list[Part], index: int, verdict: Part) -> None:
    """In "chuva ou vento acima de 20 não dá" a verdict at the end may cover the list before it."""
    first, sums_up = index, verdict.claim is None and verdict.linked("colon")  # "A, B, C: none of that"
    while first and parts[first - 1].is_open and continues_list(part := parts[first]):
        if (part.linked("comma") and not sums_up) or part.before.explicit:
            break
        first -= 1
    last = parts[index]
    judge = verdict if verdict.claim else Part(last.clause, last.links, verdict.nodes, last.claim, after=verdict.before)
    govern(parts[first:index], judge, backwards=True)


def carry_wish(earlier: Part, part: Part) -> None:
    asks = earlier.wished or (earlier.before.approves and not earlier.unwanted)
    part.wished = asks and earlier.claim is not None and continues_list(part)


def mark_closers(parts: list[Part]) -> None:
    """The last joint of "chuva, vento sul, nem onda grande" tells what its commas stand for."""
    for part, following in reversed(list(pairwise(parts))):
        if part.is_open and part.links == {"comma"} and following.claim and continues_list(following):
            part.closer = next((link for link in ("nor", "or", "and") if following.linked(link)), following.closer)


def carry_indifference(parts: list[Part]) -> None:
    """ "não ligo pra chuva nem pra frio", "rain and cold don't bother me"."""
    for earlier, part in pairwise(parts):
        is_listed = part.linked("or", "nor") or part.closer == "nor"
        if earlier.indifferent and is_listed and _is_mere_name(part):
            part.indifferent, part.unwanted, part.governed = True, False, True
    for earlier, part in reversed(list(pairwise(parts))):
        if part.after.indifferent and part.links == {"and"} and earlier.is_open and _is_mere_name(earlier):
            earlier.indifferent = earlier.governed = True


def _is_mere_name(part: Part) -> bool:
    return (
        part.claim is not None
        and not part.claim.bound
        and not part.after.explicit
        and (not part.before.approves or part.has("pro_verb"))
    )


def toss(part: Part, source: Part, *, likely: bool) -> None:
    part.tossed = part.governed = True
    part.unwanted = part.unwanted != likely
    part.threaten(Threat.HARD if part.refuses else Threat.NEAR, "scope", telling_words(source))


def _is_duration(part: Part) -> bool:
    return part.claim is not None and part.claim.kind == "duration"


def telling_words(source: Part) -> list[Node]:
    return source.stance_words or source.nodes


def is_weather(claim: Claim) -> bool:
    return not isinstance(claim.item, Choice) and claim.subjects[:1] != ["clock"]
