"""A refusal or an unknown word that no construction gave to a limit may still be about it."""

from itertools import groupby, pairwise, takewhile

from dapraia.analysis.meaning.comparators import NAMING
from dapraia.analysis.meaning.parts import CONDITIONS, Claim, Part, Threat
from dapraia.analysis.nodes import Vague

_CHANGES_COURSE = ("but", "so", "provided", "otherwise")


def mind(parts: list[Part]) -> None:
    refusals = [part for part in parts if part.refuses][:2]
    sentences = [list(members) for _, members in groupby(parts, key=lambda part: part.clause.sentence)]
    for question, answer in pairwise(sentences):
        if answer[0].linked("question"):
            _mind_answer(question, answer)
    for earlier, part in pairwise(parts):
        _mind_figure_of_speech(earlier, part)
        if earlier.linked("provided") and earlier.refuses and part.linked("comma") and part.is_verdict and part.refuses:
            earlier.tossed = True  # "enquanto não bater 27 graus, ninguém me vê na praia"
            earlier.threaten(Threat.HARD, "two_negations", part.nodes)
    for sentence in sentences:
        _mind_later_complaints(sentence)
        _mind_earlier_refusals(sentence)
        odd = [part for part in sentence if part.before.residue or part.after.residue or part.refuses][:2] + refusals
        for part in sentence:
            other = next((other for other in odd if other is not part), None)
            if other and part.claim and not part.explicit and not part.unwanted:
                part.threaten(Threat.REMOTE, "unknown_words", other.nodes)


def _mind_answer(question: list[Part], answer: list[Part]) -> None:
    """A limit put as a question stands only on a plain answer: "Under 60°F? Yeah, when pigs fly" is irony."""
    asked = question[-1]
    is_request = any(part.explicit and part.has("person", "wish", "notifies") for part in question)
    is_request = is_request and not any(part.refuses for part in answer)
    if asked.claim is None or asked.governed or is_request:
        return
    reply = list(takewhile(lambda part: part.claim is None, answer))
    if not reply and not answer[0].before.strange and not answer[0].before.negative:
        return  # it is no answer, but the next limit
    is_plain = bool(reply) and not any(
        part.before.strange or part.has("unknown", "thing") or part.linked("but", *CONDITIONS) for part in reply
    )
    if not is_plain:
        asked.threaten(Threat.CLOSE, "unknown_predicate", answer[0].nodes)


def _mind_figure_of_speech(earlier: Part, part: Part) -> None:
    """The weather words of "westerlies leave me cold" or "… put the wind up me" are the verb's, and no limit."""
    if not earlier.is_open or not part.linked("run_on") or not part.claim or not isinstance(part.claim.item, Vague):
        return
    start = earlier.claim.item.end if earlier.claim else 0
    between = [node for node in (*earlier.nodes, *part.nodes) if start <= node.start < part.claim.item.start]
    if not between and part.after.residue and not part.after.explicit:  # "com maral forte a praia enche de caravela"
        earlier.threaten(Threat.NEAR, "unknown_predicate", part.after.residue)
    if part.claim.item.subject != "clock" and any(node.has("go", "ends", "light_verb") for node in between):
        earlier.threaten(Threat.NEAR, "unknown_predicate", [*between, part.claim.item])


def _mind_earlier_refusals(sentence: list[Part]) -> None:
    """ "Não vou alugar fato e prancha para ondas com menos de 70 cm"."""
    refusal = None
    for part in sentence:
        if refusal and part.claim and part.linked("provided") and part.refuses:
            part.tossed = True  # "não mexe enquanto o swell não chegar aos 2 m"
            part.threaten(Threat.HARD, "two_negations", refusal.nodes)
        refusal = None if part.linked(*_CHANGES_COURSE, "unless") else refusal
        is_tied = part.governed and not part.linked("or", "and")
        if refusal and part.claim and not (part.explicit or part.unwanted or part.tossed or part.wished or is_tied):
            is_echo = (
                part.nodes[-1].has("also")
                or part.links >= {"or", "if"}
                or (part.linked("and") and part.nodes[0].has("of"))
                or (
                    part.linked("and")
                    and refusal.has("avoid")
                    and part.nodes[0].has("article")
                    and not part.has("copula")
                )
            )
            part.disliked |= is_echo or (part.linked("and") and not part.linked("comma") and refusal.claim is None)
            part.threaten(Threat.CLOSE if is_echo else Threat.NEAR, "scope", refusal.before.against)
        is_excuse = part.linked("because") and refusal is not None
        if part.before.against and not is_excuse and (part.before.predicate or not (part.claim or part.governed)):
            refusal = part


def _mind_later_complaints(sentence: list[Part]) -> None:
    """In "northerlies bring the stingers, so no thanks" the refusal comes late, and tells how to take the rest."""
    is_alone = sum(part.claim is not None for part in sentence) == 1
    complaint = None
    for part in reversed(sentence):
        if part.claim and complaint:
            _hear(part, part.claim, complaint, is_alone=is_alone)
        if _complains(part):
            complaint = part
        elif part.claim or part.linked("but", "otherwise"):
            complaint = None


def _complains(part: Part) -> bool:
    if part.claim:  # "… and it's too dark"
        is_excess = part.has("too", "excess") and not part.has("neg")
        return is_excess and part.linked("and") and part.nodes[0].has("person", "copula")
    own_matter = (
        part.before.without
        or part.has("unmeasured")
        or any(one.has("neg") and other.has("subject") for one, other in pairwise(part.nodes))
    )
    return part.before.negative and not (part.governed or own_matter or part.linked("but", "otherwise", "or"))


def _hear(part: Part, claim: Claim, complaint: Part, *, is_alone: bool) -> None:
    if not part.unwanted and complaint.has("demonstrative") and not complaint.has("beyond") and is_alone:
        part.unwanted = part.explicit and not claim.bound and complaint.linked("so")
        part.disliked = True  # "…, so never on those days"
        part.threaten(Threat.CLOSE, "unknown_predicate", complaint.nodes)
    if part.unwanted or part.wished or part.before.explicit or part.after.negative:
        return
    has_verb = any(node.has("go", "copula") and node.start > claim.item.start for node in part.nodes)
    stands_out = is_alone and not isinstance(claim.item, Vague) and (part.threats or has_verb)
    is_strange = part.before.residue or part.after.residue or stands_out or (complaint.claim and claim.bound)
    if is_strange and claim.bound not in (*NAMING, "upto"):
        part.disliked = True
        part.threaten(Threat.CLOSE, "unknown_predicate", complaint.nodes)
    elif not complaint.linked("because"):
        part.threaten(Threat.NEAR, "scope", complaint.nodes)
