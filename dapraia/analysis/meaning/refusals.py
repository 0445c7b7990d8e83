"""Whether what is refused in one part is refused in the next: "sem chuva e vento acima de 15"."""

from dapraia.analysis.meaning.comparators import NAMING
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.ellipses import lacks_comparator, share_comparator
from dapraia.analysis.meaning.habits import usually_wanted
from dapraia.analysis.meaning.lists import is_weather, telling_words, toss
from dapraia.analysis.meaning.parts import FRESH_START, SENTENCE_BREAK, Claim, Part, Threat
from dapraia.analysis.nodes import Choice, Vague


def carry(earlier: Part, part: Part, context: Context) -> None:
    claim = part.claim
    if claim and part.unwanted and part.linked("run_on") and _may_judge_either(earlier, part):
        for each in (earlier, part):  # "segunda não dá nos outros dias depois das 8"
            each.threaten(Threat.CLOSE, "scope", part.before.against)
    if claim is None or part.unwanted:
        return
    if earlier.claim and lacks_comparator(earlier, part, claim):
        share_comparator(earlier, earlier.claim, part, claim)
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
    elif part.is_open and part.linked("run_on") and _is_complaint(earlier) and not is_weather(claim):
        _refuse(part, Threat.HARD, earlier)  # "too hot from 11 to 3" tells when not to go
    elif part.is_open and earlier.claim and claim.bound not in NAMING and _may_carry(earlier, earlier.claim, part):
        _carry(earlier, earlier.claim, part, claim, context)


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
        part.threaten(threat, "scope", telling_words(source))


def _except(earlier: Part, part: Part, claim: Claim) -> None:
    """In "any wind but a northerly" the "but" excepts."""
    if isinstance(claim.item, Choice) and not part.has("copula"):
        is_plain = not (earlier.claim and not earlier.claim.item.has("noun")) and not earlier.before.residue
        _refuse(part, None if is_plain and not earlier.after.residue else Threat.HARD, earlier)


def _is_complaint(part: Part) -> bool:
    return part.claim is not None and part.claim.item.has("excess") and not part.before.negative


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
    if claim.is_hour_or_day:
        return first.subjects[:1] == claim.subjects[:1] and bool(first.bound)
    return claim.bound != "upto" and not earlier.before.without and (earlier.before.predicate or earlier.governed)


def _carry(earlier: Part, first: Claim, part: Part, claim: Claim, context: Context) -> None:
    by_verb = earlier.before.predicate or earlier.tossed
    has_own_subject = claim.head in part.nodes and not part.has("with", "place", "purpose")
    wanted = usually_wanted(claim, context)
    if part.linked("or", "slash"):
        if wanted and not by_verb and isinstance(first.item, Vague):
            part.threaten(Threat.HARD, "scope", telling_words(earlier))  # "sem vento ou terral"
        else:
            _refuse(part, Threat.CLOSE if earlier.closer else None, earlier)
    elif by_verb and part.linked("run_on") and not (earlier.tossed or has_own_subject or claim.bound == "upto"):
        _refuse(part, Threat.CLOSE, earlier)  # "can't hold it flat in more than 17 knots"
    elif part.closer in ("or", "nor") and not wanted and _leads_list(earlier, first, claim):
        _refuse(part, Threat.CLOSE, earlier)
    elif earlier.has("avoid") and part.links == {"and"} and first.bound and claim.bound in ("above", "below"):
        _refuse(part, Threat.CLOSE, earlier)  # "I avoid waves under 1 m and wind over 14 knots"
    elif by_verb:
        is_joined = part.linked("run_on", "and") and not part.linked("comma")
        is_next_value = first.subjects[:1] == claim.subjects[:1] and isinstance(claim.item, Choice)
        is_next_value |= part.closer == "and" and (earlier.has("avoid") or earlier.tossed)
        toss(part, earlier, likely=is_next_value or (is_joined and not part.has("activity")))
    elif part.linked("run_on") and claim.head and claim.head in (first.head, first.item):
        toss(part, earlier, likely=True)
    elif part.linked("and", "run_on") and not part.has("with"):
        part.tossed = wanted is False
        part.threaten(Threat.FAR, "scope", telling_words(earlier))
