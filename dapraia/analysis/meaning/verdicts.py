"""A clause with no limit is a heading, a verdict on the limit before it, or a mere remark."""

from dapraia.analysis.meaning.comparators import NAMING
from dapraia.analysis.meaning.lists import reach_back, turn
from dapraia.analysis.meaning.parts import CONDITIONS, FRESH_START, SENTENCE_BREAK, Claim, Part, Threat
from dapraia.analysis.nodes import Node, Quantity, Vague

_LONGEST_BARE_VERDICT = 3  # in words; a longer sentence with no refusal in it is a remark
_LONGEST_LIST = 40
_OPEN_ENDED = ("above", "below", "from")


def place(parts: list[Part], index: int) -> None:
    free = parts[index]
    words = free.before
    if index and not words.negative and (pointer := next((node for node in free.nodes if node.has("that_time")), None)):
        timed = parts[index - 1]
        if timed.claim and timed.claim.kind == "clock" and _lacks_side(timed, timed.claim, free):
            _point_back(timed, timed.claim, free, pointer)
            return
    if not (free.is_verdict or free.has("beyond") or (words.without and not words.residue)):
        return
    later = parts[index + 1] if index + 1 < len(parts) else None
    if later and later.linked("colon"):
        _head(free, parts[index + 1 : index + 1 + _LONGEST_LIST])
    elif index and (claim := parts[index - 1].claim):
        _follow(parts, free, parts[index - 1], claim)
    leads = later is not None and later.is_open and not free.governed and not later.linked(*FRESH_START)
    if later and leads and (words.negative or (words.residue and not later.linked(*SENTENCE_BREAK))):
        later.threaten(Threat.FAR, "unknown_words", words.residue or free.nodes)


def _lacks_side(part: Part, claim: Claim, verdict: Part) -> bool:
    """Not so in "até as 10h, depois disso fica lotado", where the later words tell of the time that is left out."""
    is_event = claim.is_point and not verdict.has("unmeasured", "unknown")
    return isinstance(claim.item, Quantity) and not part.has("neg") and (is_event or part.has("busy"))


def _point_back(part: Part, claim: Claim, verdict: Part, pointer: Node) -> None:
    """In "I knock off at 3, so any time from then on" the later words give the time its side."""
    verdict.governed, claim.aside = True, None
    if isinstance(claim.item, Quantity) and claim.item.high:
        part.unwanted = True
    else:
        claim.bound, part.unwanted = pointer.get("that_time"), False
    claim.doubt("side", "scope", pointer.span)
    part.threats.clear()


def _head(heading: Part, following: list[Part]) -> None:
    """ "evito: vento acima de 30, onda acima de 2 m"."""
    words = heading.before
    if heading.has("busy") or heading.linked("because") or (heading.linked("if") and heading.index):
        return  # "depois do trabalho: …", "porque eu falo demais: …"
    listed = []
    for part in following:
        is_next_heading = part is not following[0] and part.linked("colon", *SENTENCE_BREAK)
        if is_next_heading or part.linked(*FRESH_START) or part.before.predicate or part.before.approves:
            break
        if part.claim and not part.explicit and (part.claim.bound not in NAMING or words.strange):
            listed.append(part)
    heading.governed = words.negative or words.indifferent
    is_obscure = words.negative and bool(words.residue) and not heading.has("avoid", "no_go", "want", "wish")
    for part in listed:
        if words.indifferent:
            part.indifferent = True
        elif is_obscure:
            part.threaten(Threat.CLOSE, "scope", heading.nodes)
        elif words.negative:
            turn(part, heading)
            is_upto = part.claim is not None and part.claim.bound == "upto"
            part.tossed = is_upto
            if words.strange or is_upto or not part.linked("colon", "item", "or"):
                part.threaten(Threat.CLOSE, "scope", heading.nodes)
        elif words.residue:
            part.threaten(Threat.FAR if words.approves else Threat.NEAR, "unknown_words", words.residue)


def _follow(parts: list[Part], verdict: Part, part: Part, claim: Claim) -> None:
    words = verdict.before
    concludes = verdict.linked("so") and words.negative and verdict.has("no_go", "avoid")
    if verdict.has("beyond"):
        verdict.governed = True
        if claim.is_point and not part.excess:  # "20 nós, mais que isso não dá"
            part.excess = next(node for node in verdict.nodes if node.has("beyond"))
            part.threaten(Threat.HARD, "no_direction", [claim.item])
    elif _is_lack(part, claim) and words.negative and not words.strange and verdict.linked("comma", "dash", "question"):
        turn(part, verdict)  # "no wind, no fun"
        part.threaten(Threat.HARD, "two_negations", verdict.nodes)
    elif part.nodes[0].has("go") and verdict.tells_of_other and _is_consequence(verdict, part, claim):
        part.threaten(Threat.CLOSE, "unknown_predicate", verdict.nodes)  # "turn up before 8 and the gate is locked"
    elif not part.is_open or words.without or claim.bound in NAMING:
        return
    elif concludes or not verdict.linked(*FRESH_START, "or"):
        (_refuse if words.negative else _remark)(parts, verdict, part, claim)


def _is_lack(part: Part, claim: Claim) -> bool:
    item = claim.item
    is_wanted_thing = isinstance(item, Vague) and item.level == "some" and item.subject in ("wind", "wave")
    return is_wanted_thing and part.unwanted and not part.before.predicate and len(part.clause.claims) == 1


def _is_plain(verdict: Part) -> bool:
    return not verdict.before.strange and not verdict.has("subject", "thing", "need", "wish")


def _refuse(parts: list[Part], verdict: Part, part: Part, claim: Claim) -> None:
    """ "vento acima de 30? tô fora"."""
    open_ended = claim.bound in _OPEN_ENDED
    in_list = part.index > 0 and parts[part.index - 1].claim is not None
    in_list = in_list and not part.linked(*SENTENCE_BREAK, *FRESH_START)
    leads_on = verdict.index + 1 < len(parts) and parts[verdict.index + 1].linked(*CONDITIONS)
    if (
        _is_plain(verdict)
        and not leads_on
        and not verdict.linked("stop", "so")
        and (open_ended or verdict.has("no_go", "excess"))
    ):
        verdict.governed = True
        turn(part, verdict)
        if not open_ended and (claim.bound or (in_list and part.linked("and", "comma"))):
            part.threaten(Threat.HARD, "scope", verdict.nodes)
        reach_back(parts, part.index, verdict)
        return
    if open_ended:
        likely = not verdict.linked("stop") and (not in_list or verdict.linked("and", "question"))
    else:
        likely = _is_plain(verdict) and not in_list and not claim.bound
    if verdict.linked("colon"):
        reach_back(parts, part.index, verdict)
    if likely or (open_ended and verdict.linked("colon")):
        turn(part, verdict)
    part.threaten(Threat.CLOSE if likely or _is_plain(verdict) else Threat.NEAR, "unknown_predicate", verdict.nodes)


def _is_consequence(verdict: Part, part: Part, claim: Claim) -> bool:
    """ "UV over 7 and I'm peeling": what follows tells whether the limit is wanted, and is no plain approval."""
    words = verdict.before
    is_unclear = verdict.tells_of_other or (verdict.has("person") and bool(words.strange or not words.explicit))
    return is_unclear and verdict.linked("and") and claim.bound in _OPEN_ENDED and not part.wished


def _remark(_: list[Part], verdict: Part, part: Part, claim: Claim) -> None:
    words = verdict.before
    is_sentence = verdict.linked("stop") and len(verdict.nodes) > _LONGEST_BARE_VERDICT
    if words.indifferent and (part.linked("or") or _is_plain(verdict)):
        verdict.governed, part.indifferent = True, not part.linked("or")
    elif (verdict.linked("question") and not words.approves) or _is_consequence(verdict, part, claim):
        part.threaten(Threat.CLOSE, "unknown_predicate", verdict.nodes)
    elif words.strange and not part.wished and not is_sentence:
        if verdict.linked("question", "colon"):
            part.threaten(Threat.CLOSE, "unknown_predicate", verdict.nodes)
        else:
            part.threaten(Threat.NEAR, "unknown_words", verdict.nodes)
