"""A stance spreads along a list: for sure past "ou" and "nem", and perhaps past "e" or a comma."""

from itertools import pairwise

from dapraia.analysis.meaning.comparators import NAMING, UPPER
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.habits import usually_wanted
from dapraia.analysis.meaning.parts import FRESH_START, LISTING, SENTENCE_BREAK, Claim, Part, Threat
from dapraia.analysis.nodes import Choice, Node, Vague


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
            _toss(member, verdict, likely=is_joined and not (verdict.after.excess and not _is_weather(member.claim)))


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


def carry_refusal(earlier: Part, part: Part, context: Context) -> None:
    """Whether what is refused in one part is refused in the next: "sem chuva e vento acima de 15"."""
    claim = part.claim
    if claim and part.unwanted and part.linked("run_on") and _may_judge_either(earlier, part):
        for each in (earlier, part):  # "segunda não dá nos outros dias depois das 8"
            each.threaten(Threat.CLOSE, "scope", part.before.against)
    if claim is None or part.unwanted:
        return
    if earlier.claim and _lacks_comparator(earlier, part, claim):
        _share_comparator(earlier, earlier.claim, part, claim)
        return
    if part.has("ditto") and (earlier.unwanted or earlier.refuses):
        _refuse(part, Threat.HARD, earlier)  # "same goes for gusts past 20"
    elif (
        not part.before.explicit
        and part.nodes[-1].has("copula", "pro_verb")
        and (earlier.indifferent or earlier.after.negative)
    ):
        _refuse(part, Threat.HARD, earlier)  # "Wind is no problem. Waves over 2 ft are."
    elif part.nodes[-1].has("echo") and earlier.has("neg") and earlier.has("avoid"):
        _refuse(part, Threat.HARD, earlier)  # "chuva não me espanta, rajada de 40 pra cima sim"
    elif part.is_open and earlier.has("any") and part.linked("but") and not part.linked("comma"):
        _except(earlier, part, claim)
    elif part.is_open and part.linked("run_on") and _is_complaint(earlier) and not _is_weather(claim):
        _refuse(part, Threat.HARD, earlier)  # "too hot from 11 to 3" tells when not to go
    elif part.is_open and earlier.claim and claim.bound not in NAMING and _may_carry(earlier, earlier.claim, part):
        _carry(earlier, earlier.claim, part, claim, context)


def _lacks_comparator(earlier: Part, part: Part, claim: Claim) -> bool:
    both_trail = all(each and each.head and each.head.start > each.item.start for each in (earlier.claim, claim))
    goes_on = (both_trail or earlier.has("heads_list")) and continues_list(part)
    is_listed = goes_on or part.closer in ("or", "nor") or part.linked("or", "nor")
    is_capped = earlier.claim is not None and (
        earlier.claim.bound in NAMING or bool(earlier.claim.bound and earlier.unwanted)
    )
    return (
        is_listed
        and is_capped
        and part.is_open
        and claim.is_point
        and _is_weather(claim)
        and (claim.head in part.nodes or part.nodes == [claim.item])
    )


def _share_comparator(earlier: Part, first: Claim, part: Part, claim: Claim) -> None:
    """In "no more than 10 knots of wind or 1 m of swell" both hold, under the one comparator."""
    claim.bound = "max" if (first.bound in UPPER) != earlier.unwanted else "min"
    claim.doubt("side", "shared_comparator", earlier.quote)
    part.links = part.links - {"or"} | {"and"}
    if earlier.has("heads_list"):
        claim.item.roles["heads_list"] = ""  # so that the next in the list shares it too


def _may_judge_either(earlier: Part, part: Part) -> bool:
    """With no punctuation, a refusal between two limits may close the first or open the second."""
    words = part.before
    is_whole_verdict = words.predicate and not any(word.has("avoid") for word in words.against)
    return (
        is_whole_verdict
        and earlier.is_open
        and earlier.claim is not None
        and earlier.claim.bound not in (*NAMING, "upto")
    )


def _refuse(part: Part, threat: Threat | None, source: Part) -> None:
    part.unwanted = part.governed = True
    if threat:
        part.threaten(threat, "scope", _telling_words(source))


def _toss(part: Part, source: Part, *, likely: bool) -> None:
    part.tossed = part.governed = True
    part.unwanted = part.unwanted != likely
    part.threaten(Threat.HARD if part.refuses else Threat.NEAR, "scope", _telling_words(source))


def _is_duration(part: Part) -> bool:
    return part.claim is not None and part.claim.kind == "duration"


def _telling_words(source: Part) -> list[Node]:
    return source.stance_words or source.nodes


def _except(earlier: Part, part: Part, claim: Claim) -> None:
    """In "any wind but a northerly" the "but" excepts."""
    if isinstance(claim.item, Choice) and not part.has("copula"):
        is_plain = not (earlier.claim and not earlier.claim.item.has("noun")) and not earlier.before.residue
        _refuse(part, None if is_plain and not earlier.after.residue else Threat.HARD, earlier)


def _is_complaint(part: Part) -> bool:
    return part.claim is not None and part.claim.item.has("excess") and not part.before.negative


def _is_weather(claim: Claim) -> bool:
    return not isinstance(claim.item, Choice) and claim.subjects[:1] != ["clock"]


def _may_carry(earlier: Part, first: Claim, part: Part) -> bool:
    inherited = not earlier.explicit and (
        earlier.tossed or (earlier.governed and bool(earlier.closer or earlier.linked("or", "nor")))
    )
    if not earlier.unwanted or not (earlier.before.negative or inherited):
        return False
    if part.linked(*FRESH_START, *SENTENCE_BREAK, "bracket", "colon"):
        return False
    if first.kind == "duration" and part.linked("run_on"):
        return False  # "not for less than three hours of 18 knots plus"
    stays_with_subject = first.head and earlier.before.against and first.head.end <= earlier.before.against[0].start
    return not stays_with_subject or part.linked("or", "nor")


def _leads_list(earlier: Part, first: Claim, claim: Claim) -> bool:
    """In "no onshore, before 10am or after 4pm" the "or" is the hours' own, and the "no" stays with its noun."""
    if claim.subjects[:1] in (["clock"], ["weekday"]):
        return first.subjects[:1] == claim.subjects[:1] and bool(first.bound)
    return not earlier.before.without and (earlier.before.predicate or earlier.governed)


def _carry(earlier: Part, first: Claim, part: Part, claim: Claim, context: Context) -> None:
    by_verb = earlier.before.predicate or earlier.tossed
    has_own_subject = claim.head in part.nodes and not part.has("with", "place", "purpose")
    wanted = usually_wanted(claim, context)
    if part.linked("or", "slash"):
        if wanted and not by_verb and isinstance(first.item, Vague):
            part.threaten(Threat.HARD, "scope", _telling_words(earlier))  # "sem vento ou terral"
        else:
            _refuse(part, Threat.CLOSE if earlier.closer else None, earlier)
    elif by_verb and part.linked("run_on") and not (earlier.tossed or has_own_subject or claim.bound == "upto"):
        _refuse(part, Threat.CLOSE, earlier)  # "can't hold it flat in more than 17 knots"
    elif part.closer == "nor" or (part.closer == "or" and not wanted and _leads_list(earlier, first, claim)):
        _refuse(part, None if part.closer == "nor" else Threat.CLOSE, earlier)
    elif earlier.has("avoid") and part.links == {"and"} and first.bound and claim.bound in ("above", "below"):
        _refuse(part, Threat.CLOSE, earlier)  # "I avoid waves under 1 m and wind over 14 knots"
    elif by_verb:
        is_joined = part.linked("run_on", "and") and not part.linked("comma")
        is_next_value = first.subjects[:1] == claim.subjects[:1] and isinstance(claim.item, Choice)
        is_next_value |= part.closer == "and" and (earlier.has("avoid") or earlier.tossed)
        _toss(part, earlier, likely=is_next_value or (is_joined and not part.has("activity")))
    elif part.linked("run_on") and claim.head and claim.head in (first.head, first.item):
        _toss(part, earlier, likely=True)
    elif part.linked("and", "run_on") and not part.has("with"):
        part.tossed = wanted is False
        part.threaten(Threat.FAR, "scope", _telling_words(earlier))
