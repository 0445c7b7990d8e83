"""How a stance reaches across parts: conditions and their verdicts, headings, and lists."""

from itertools import groupby

from dapraia.analysis.meaning.comparators import NAMING
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.habits import usually_wanted
from dapraia.analysis.meaning.parts import Part, Threat
from dapraia.analysis.nodes import Choice, Quantity, Vague

_LONGEST_BARE_VERDICT = 3  # in words; a longer sentence with no refusal in it is a remark
_CONDITIONS = ("if", "unless")
_FRESH_START = ("but", "because", "so", "otherwise", "provided", *_CONDITIONS)
_SENTENCE_BREAK = ("stop", "question")
_LISTING = ("and", "or", "nor", "comma", "run_on", "slash", "plus")


def spread(parts: list[Part], context: Context) -> None:
    for earlier, part in zip(parts, parts[1:], strict=False):
        asks = earlier.wished or (earlier.before.approves and not earlier.unwanted)
        part.wished = (
            asks
            and earlier.claim is not None
            and part.linked(*_LISTING)
            and not part.linked(*_FRESH_START, *_SENTENCE_BREAK)
        )
    for index, part in enumerate(parts):
        if part.claim and part.linked(*_CONDITIONS):
            _condition(parts, index)
    for index, part in enumerate(parts):
        if part.claim is None and not part.governed:
            _free_clause(parts, index)
        elif part.claim and part.after.negative and not part.governed:
            _reach_back(parts, index, part)
    for earlier, part in zip(parts, parts[1:], strict=False):
        if earlier.claim and part.claim:
            _carry(earlier, part, context)
        if part.claim and part.has("ditto") and not part.unwanted and (earlier.unwanted or earlier.before.negative):
            part.unwanted = part.governed = True  # "same goes for gusts past 20"
            part.threaten(Threat.HARD, "scope", earlier.nodes)
        if earlier.has("any") and part.linked("but") and not part.linked("comma"):
            _all_but(earlier, part)
    _mind_the_sentence(parts)


def _mind_the_sentence(parts: list[Part]) -> None:
    """The last net: a refusal or an unknown word that no rule above gave to a limit may still be about it."""
    refusals = [part for part in parts if part.stance_words or part.before.negative][:2]
    for _, members in groupby(parts, key=lambda part: part.clause.sentence):
        sentence = list(members)
        odd = [
            part
            for part in sentence
            if part.before.residue or part.after.residue or part.stance_words or part.before.negative
        ]
        _hear_complaints(sentence)
        refusal = None
        for part in sentence:
            refusal = None if part.linked("but", "so", "provided", "otherwise") else refusal
            if part.claim and not part.explicit and not part.unwanted:
                if refusal and not part.tossed:
                    part.threaten(Threat.FAR, "scope", refusal.before.against)
                elif other := next((other for other in odd[:2] + refusals if other is not part), None):
                    part.threaten(Threat.REMOTE, "unknown_words", other.nodes)
            if part.before.against and part.before.predicate:
                refusal = part


def _hear_complaints(sentence: list[Part]) -> None:
    """In "northerlies bring the stingers, so no thanks" the refusal comes late, and tells how to take the rest."""
    complaint = None
    for part in reversed(sentence):
        if part.claim is None:
            refuses = part.before.negative and not part.governed and not part.linked("but", "otherwise", "or")
            complaint = part if refuses and not part.before.without and not part.has("unmeasured") else complaint
            if part.linked("but", "otherwise"):
                complaint = None
            continue
        if complaint and not part.unwanted and not part.wished and not part.before.explicit and not part.after.negative:
            is_alone = sum(other.claim is not None for other in sentence) == 1 and not isinstance(
                part.claim.item, Vague
            )
            has_verb = any(node.has("go", "copula") and node.start > part.claim.item.start for node in part.nodes)
            strange = part.before.residue or part.after.residue or (is_alone and (part.threats or has_verb))
            if strange and part.claim.bound not in (*NAMING, "upto"):
                part.disliked = True
                part.threaten(Threat.CLOSE, "unknown_predicate", complaint.nodes)
            elif not complaint.linked("because"):
                part.threaten(Threat.NEAR, "scope", complaint.nodes)
        complaint = None


def _is_verdict(part: Part) -> bool:
    """A clause with no limit may judge its neighbour, unless it has a matter of its own."""
    return part.claim is None and not (part.before.without or part.has("unmeasured", "beyond") or part.clause.reports)


def _is_plain(verdict: Part) -> bool:
    return not verdict.before.residue and not verdict.before.clash


def _turn(part: Part, verdict: Part) -> None:
    part.unwanted, part.governed = not part.unwanted, True
    words = verdict.after if verdict.claim and verdict.after.negative else verdict.before
    part.excess = part.excess or words.excess
    if verdict.claim is None:
        part.stance_words = [*part.stance_words, *words.against, *filter(None, [words.excess])]


def _condition(parts: list[Part], first: int) -> None:
    last = first
    while not parts[last].after.explicit and _continues_list(parts, last + 1):
        last += 1
    members, opener = parts[first : last + 1], parts[first]
    earlier = parts[first - 1] if first and not opener.linked(*_SENTENCE_BREAK) else None
    later = parts[last + 1] if last + 1 < len(parts) else None
    if earlier and opener.linked("or", "and") and earlier.claim and (earlier.governed or earlier.before.predicate):
        if (
            earlier.unwanted
            and not members[-1].after.explicit
            and not (later and _is_verdict(later) and later.before.explicit)
        ):
            _govern(members, earlier, backwards=False)  # "… or if it's gusting over 20"
            opener.threaten(Threat.NEAR, "scope", earlier.nodes)
            return
    if earlier and (earlier.governed and earlier.claim is None or opener.linked("but", "and", "or")):
        earlier = None
    verdict_follows = later and _is_verdict(later) and not later.linked(*_SENTENCE_BREAK, *_FRESH_START)
    inverted = opener.linked("unless")
    if members[-1].after.negative or (
        members[-1].after.explicit and not (earlier and not earlier.claim and earlier.before.negative)
    ):
        members[-1].governed = True
        if members[-1].after.negative:
            _govern(members[:-1], members[-1], backwards=True)
        negative, verdict = False, members[-1]
    elif later and verdict_follows and (not earlier or (opener.linked("comma") and later.before.explicit)):
        negative, verdict = later.before.negative, later
        later.governed = True
        if not _is_plain(later):
            for member in members:
                kind = "unknown_words" if negative else "unknown_predicate"
                member.threaten(Threat.CLOSE, kind, later.before.residue + later.before.clash)
    elif earlier:
        negative, verdict = _verdict_before(earlier, members, inverted=inverted), earlier
    else:
        negative, verdict = False, opener
        _limit_that_depends(members)
        if inverted:
            opener.threaten(Threat.HARD, "unknown_predicate", opener.nodes)
    if negative != inverted:
        _govern(members, verdict, backwards=verdict is later)
    elif verdict.before.indifferent and verdict.claim is None:
        for member in members:
            member.indifferent = True
    opener.governed = True


def _continues_list(parts: list[Part], index: int) -> bool:
    if index >= len(parts) or parts[index].claim is None:
        return False
    part = parts[index]
    own_verb = part.before.predicate or part.has("wish", "only", "prefer")
    return part.linked(*_LISTING) and not part.linked(*_FRESH_START, *_SENTENCE_BREAK) and not own_verb


def _verdict_before(verdict: Part, members: list[Part], *, inverted: bool) -> bool:
    if verdict.claim is None:
        verdict.governed = _is_verdict(verdict)
        if strange := verdict.before.residue + verdict.before.clash:
            for member in members:
                kind = "unknown_words" if verdict.before.explicit else "unknown_predicate"
                member.threaten(Threat.HARD if inverted and not verdict.before.negative else Threat.NEAR, kind, strange)
                member.tossed |= inverted and not verdict.before.negative
        return verdict.before.negative
    negative = verdict.before.predicate and verdict.unwanted or verdict.after.negative
    if negative or (inverted and verdict.unwanted):
        # "não vou no domingo se ventar mais de 30" is against neither on its own.
        for part in (verdict, *members):
            part.threaten(Threat.HARD if part is verdict else Threat.NEAR, "conditional", members[0].nodes)
    if verdict.claim.subjects[:1] not in (["weekday"], ["clock"], ["duration"]) and (inverted or _are_choices(members)):
        for part in (*([verdict] if not inverted and isinstance(verdict.claim.item, Quantity) else []), *members):
            if part.claim and (inverted or isinstance(verdict.claim.item, Quantity)):
                part.claim.aside = "conditional"
    return negative


def _are_choices(members: list[Part]) -> bool:
    return all(member.claim and isinstance(member.claim.item, Choice) for member in members)


def _limit_that_depends(members: list[Part]) -> None:
    """ "se for terral, até 15 nós" holds only sometimes, which no rule can say."""
    last = members[-1]
    if len(members) < 2 or not last.claim or not last.linked("comma", "run_on") or not _are_choices(members[:-1]):
        return
    if isinstance(last.claim.item, Quantity):
        for member in members:
            if member.claim:
                member.claim.aside = "conditional"


def _govern(members: list[Part], verdict: Part, *, backwards: bool) -> None:
    """Turn a list round. Past "ou" and "nem" that is sure; past "e" or a comma the verdict may have stopped."""
    sure = True
    order = members[::-1] if backwards else members
    joints = [verdict if verdict.claim else None, *order] if backwards else [None, *order[1:]]
    for member, joint in zip(order, joints, strict=False):
        sure = sure and (joint is None or joint.linked("or", "nor"))
        if sure:
            _turn(member, verdict)
        elif member.claim and member.claim.bound not in NAMING and not member.before.approves:
            _toss(member, verdict, likely=not (joint and joint.linked("comma") and not joint.linked("and")))


def _toss(part: Part, source: Part, *, likely: bool) -> None:
    part.tossed, part.governed = True, True
    part.unwanted = part.unwanted != likely
    part.threaten(Threat.NEAR, "scope", source.stance_words or source.nodes)


def _reach_back(parts: list[Part], index: int, verdict: Part) -> None:
    """ "chuva ou vento acima de 20 não dá": a verdict at the end may cover the list before it."""
    first = index
    while first and _is_open(parts[first - 1]) and parts[first].linked("or", "nor", "and", "run_on", "slash"):
        if parts[first].linked(*_SENTENCE_BREAK, *_FRESH_START, "comma") or parts[first].before.explicit:
            break
        first -= 1
    source = parts[index]
    _govern(parts[first:index], verdict if verdict.claim else _as_joint(source, verdict), backwards=True)


def _as_joint(source: Part, verdict: Part) -> Part:
    return Part(source.clause, source.links, verdict.nodes, source.claim, after=verdict.before)


def _is_open(part: Part) -> bool:
    return part.claim is not None and not part.explicit and not part.governed


def _free_clause(parts: list[Part], index: int) -> None:
    """A clause with no limit: a heading, a verdict on the limit before it, or a mere remark."""
    free = parts[index]
    if not _is_verdict(free) and not free.has("beyond") and not (free.before.without and not free.before.residue):
        return
    later = parts[index + 1] if index + 1 < len(parts) else None
    earlier = parts[index - 1] if index else None
    words = free.before
    if later and later.claim and later.linked("colon"):
        _heading(parts, index)
    elif earlier and earlier.claim and free.has("beyond"):
        item = earlier.claim.item
        if isinstance(item, Quantity) and not item.high and not earlier.claim.bound and not earlier.excess:
            earlier.excess = next(node for node in free.nodes if node.has("beyond"))
            earlier.threaten(Threat.HARD, "no_direction", [item])
        free.governed = True
    elif (
        earlier
        and _is_lack(earlier)
        and words.negative
        and _is_plain(free)
        and free.linked("comma", "dash", "question")
    ):
        _turn(earlier, free)  # "no wind, no fun"
        earlier.threaten(Threat.HARD, "two_negations", free.nodes)
    elif earlier and _is_open(earlier) and not words.without:
        concludes = free.linked("so") and words.negative and free.has("no_go", "avoid")
        if concludes or not free.linked(*_FRESH_START, "or"):
            _verdict_after(parts, index)
    if later and _is_open(later) and not free.governed and not later.linked(*_FRESH_START):
        if words.negative or (words.residue and not later.linked(*_SENTENCE_BREAK)):
            later.threaten(Threat.FAR, "unknown_words", words.residue or free.nodes)


def _all_but(earlier: Part, part: Part) -> None:
    """In "any wind but a northerly" the "but" excepts."""
    if _is_open(part) and part.claim and isinstance(part.claim.item, Choice) and not part.has("copula"):
        part.unwanted = part.governed = True
        if earlier.claim and not earlier.claim.item.has("noun") or earlier.before.residue or earlier.after.residue:
            part.threaten(Threat.HARD, "scope", earlier.nodes)


def _is_lack(part: Part) -> bool:
    item = part.claim.item if part.claim else None
    is_wanted_thing = isinstance(item, Vague) and item.level == "some" and item.subject in ("wind", "wave")
    return is_wanted_thing and part.unwanted and not part.before.predicate and len(part.clause.claims) == 1


def _heading(parts: list[Part], index: int) -> None:
    heading = parts[index]
    words = heading.before
    for part in parts[index + 1 :]:
        if part.claim is None or part.linked(*_FRESH_START) or part.before.predicate or part.before.approves:
            break
        if words.negative and _is_plain(heading) and not part.explicit:
            heading.governed = True
            if part is parts[index + 1] and part.claim.bound not in (*NAMING, "upto"):
                _turn(part, heading)
            elif part.claim.bound not in NAMING:
                _toss(part, heading, likely=True)
        elif (words.negative or words.residue) and not part.explicit:
            part.threaten(Threat.NEAR, "unknown_words", words.residue or heading.nodes)


def _verdict_after(parts: list[Part], index: int) -> None:
    verdict, part = parts[index], parts[index - 1]
    words, claim = verdict.before, part.claim
    if claim is None or claim.bound in NAMING:
        return
    is_plain = _is_plain(verdict) and not verdict.has("subject", "thing", "need", "wish")
    is_strict = claim.bound in ("above", "below", "from")
    if words.indifferent and part.linked("or"):
        verdict.governed = True
    elif words.indifferent and is_plain:
        part.indifferent = verdict.governed = True
    elif (
        words.negative
        and is_plain
        and not verdict.linked("stop", "so")
        and (is_strict or verdict.has("no_go", "excess"))
    ):
        verdict.governed = True
        _turn(part, verdict)
        if not is_strict and (claim.bound or (index > 1 and parts[index - 2].claim and part.linked("and", "comma"))):
            part.threaten(Threat.HARD, "scope", verdict.nodes)
        _reach_back(parts, index - 1, verdict)
    elif words.negative:
        alone = index < 2 or not parts[index - 2].claim or part.linked(*_SENTENCE_BREAK, *_FRESH_START)
        if (is_strict and not verdict.linked("stop") and (alone or verdict.linked("and", "question"))) or (
            is_plain and alone and not claim.bound
        ):
            _turn(part, verdict)
        part.threaten(Threat.CLOSE if is_plain or part.governed else Threat.NEAR, "unknown_predicate", verdict.nodes)
    elif verdict.linked("question") and not words.approves:
        part.threaten(Threat.CLOSE, "unknown_predicate", verdict.nodes)
    elif part.wished or (verdict.linked("stop") and len(verdict.nodes) > _LONGEST_BARE_VERDICT):
        return
    elif words.residue or words.clash:
        asked = verdict.linked("question", "colon") or (verdict.linked("and") and verdict.has("person") and is_strict)
        part.threaten(
            Threat.CLOSE if asked else Threat.NEAR, "unknown_predicate" if asked else "unknown_words", verdict.nodes
        )


def _has_own_subject(part: Part) -> bool:
    return part.claim is not None and part.claim.head in part.nodes and not part.has("with", "place", "purpose")


def _carry(earlier: Part, part: Part, context: Context) -> None:
    """Whether the negation that leads one limit reaches the next: "sem chuva e vento acima de 15"."""
    led = earlier.before.negative and earlier.unwanted or (earlier.tossed and earlier.unwanted and not earlier.explicit)
    carried = earlier.unwanted and earlier.governed and not earlier.explicit and earlier.linked("or", "nor")
    if not (led or carried) or not _is_open(part) or not part.claim or not earlier.claim:
        return
    if part.claim.bound in NAMING or part.linked(*_FRESH_START, *_SENTENCE_BREAK, "bracket", "colon"):
        return
    if earlier.claim.kind == "duration" and part.linked("run_on"):
        return  # "not for less than three hours of 18 knots plus"
    by_verb = earlier.before.predicate or earlier.tossed
    head = earlier.claim.head
    if head and earlier.before.against and head.end <= earlier.before.against[0].start and not part.linked("or", "nor"):
        return
    if part.linked("or", "slash"):
        if (
            usually_wanted(part.claim, context)
            and not by_verb
            and not isinstance(earlier.claim.item, Choice | Quantity)
        ):
            part.threaten(Threat.HARD, "scope", earlier.stance_words or earlier.nodes)  # "sem vento ou terral"
        else:
            part.unwanted = part.governed = True
    elif (
        by_verb
        and part.linked("run_on")
        and not earlier.tossed
        and part.claim.bound != "upto"
        and not _has_own_subject(part)
    ):
        part.unwanted = part.governed = True  # "can't hold it flat in more than 17 knots"
        part.threaten(Threat.CLOSE, "scope", earlier.stance_words or earlier.nodes)
    elif by_verb:
        same_kind = earlier.claim.subjects[:1] == part.claim.subjects[:1]
        _toss(
            part,
            earlier,
            likely=(part.linked("run_on", "and") and not part.linked("comma"))
            or (same_kind and isinstance(part.claim.item, Choice)),
        )
    elif part.linked("run_on") and (
        part.claim.head is earlier.claim.head is not None or part.claim.head is earlier.claim.item
    ):
        _toss(part, earlier, likely=True)
    elif part.linked("and", "run_on") and not part.has("with"):
        part.tossed = usually_wanted(part.claim, context) is False
        part.threaten(Threat.FAR, "scope", earlier.stance_words or earlier.nodes)
