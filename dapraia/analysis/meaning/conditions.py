"""Ties a condition to its verdict: "se passar de 30 eu cancelo", "I won't go unless it tops 15"."""

from itertools import pairwise

from dapraia.analysis.meaning.lists import continues_list, govern
from dapraia.analysis.meaning.parts import CONDITIONS, SENTENCE_BREAK, Part, Threat
from dapraia.analysis.nodes import Choice, Quantity

_NO_VERDICT = ("but", "because", "otherwise", "provided", *CONDITIONS)
_TIMES = (["weekday"], ["clock"], ["duration"])


def judge(parts: list[Part], first: int) -> None:
    members, opener = _members(parts, first), parts[first]
    last = members[-1]
    earlier = parts[first - 1] if first and not opener.linked(*SENTENCE_BREAK) else None
    later = parts[last.index + 1] if last.index + 1 < len(parts) else None
    heads_next = (
        later is not None and later.index + 1 < len(parts) and parts[later.index + 1].links <= {"colon", "dash"}
    )
    if later and (heads_next or not later.is_verdict or later.linked(*SENTENCE_BREAK, *_NO_VERDICT)):
        later = None
    if earlier and _shares_verdict(earlier, opener) and not last.after.explicit and not (later and later.explicit):
        govern(members, earlier, backwards=False)  # "… or if it's gusting over 20"
        opener.threaten(Threat.NEAR, "scope", earlier.nodes)
        return
    if earlier and ((earlier.governed and earlier.claim is None) or opener.linked("but", "and", "or")):
        earlier = None
    for member in members[1:]:
        if member.linked("run_on") and member.is_open and member.claim and member.claim.kind == "duration":
            member.unwanted = parts[member.index - 1].unwanted  # "if it can't hold 18 knots for two hours"
    for held, lasting in pairwise(members):
        if lasting.linked("run_on") and lasting.refuses and lasting.claim and lasting.claim.kind == "duration":
            held.tossed = True  # "se o vento de 17 nós pra cima não durar duas horas"
            held.threaten(Threat.HARD, "scope", lasting.nodes)
    verdict, negative = _verdict(members, earlier, later)
    is_blind = opener.linked("unless") and verdict.claim is None and _is_obscure(verdict)
    for member in members if is_blind and not (negative or verdict.before.strange) else ():
        member.tossed = True
        member.threaten(Threat.HARD, "unknown_predicate", verdict.nodes)
    if negative != opener.linked("unless") and not is_blind:
        govern(members, verdict, backwards=verdict is later)
    if verdict.claim is None and verdict.before.indifferent:
        for member in members:
            member.indifferent = not opener.linked("unless")
            member.tossed = not opener.linked("unless")
            member.unwanted = member.refuses
            member.threaten(Threat.HARD, "two_negations", verdict.nodes)
    opener.governed = True


def _members(parts: list[Part], first: int) -> list[Part]:
    last = first
    while not parts[last].after.explicit and last + 1 < len(parts):
        part = parts[last + 1]
        is_new = part.before.predicate and not (part.linked("or") and not part.has("person"))
        if not part.claim or not continues_list(part) or is_new or part.has("wish", "only", "prefer"):
            break
        last += 1
    return parts[first : last + 1]


def _shares_verdict(earlier: Part, opener: Part) -> bool:
    is_refused = earlier.claim is not None and earlier.unwanted and (earlier.governed or earlier.before.predicate)
    return is_refused and opener.linked("or", "and")


def _verdict(members: list[Part], earlier: Part | None, later: Part | None) -> tuple[Part, bool]:
    """The part that holds the verdict, and whether it still has to turn the members round."""
    opener, last = members[0], members[-1]
    refusal_before = earlier is not None and earlier.claim is None and earlier.before.negative
    if last.after.negative or (last.after.explicit and not refusal_before):
        last.governed = True
        if last.after.negative:
            govern(members[:-1], last, backwards=True)
        return last, False
    if later and (not earlier or (opener.linked("comma", "colon") and later.explicit)):
        later.governed = True
        _mind_strange_words(members, later, Threat.CLOSE)
        for member in members if later.tells_of_other else ():  # "…, my daughter starts to cry"
            member.threaten(Threat.CLOSE, "unknown_predicate", later.nodes)
        return later, _is_negative(later, members)
    if earlier and earlier.claim is None:
        earlier.governed = earlier.is_verdict
        _mind_strange_words(members, earlier, Threat.NEAR)
        return earlier, _is_negative(earlier, members)
    if earlier:
        return earlier, _limit_as_verdict(earlier, members)
    if len(members) > 1 and last.linked("run_on") and not isinstance(last.claim and last.claim.item, Quantity | Choice):
        opener.threaten(Threat.CLOSE, "unknown_predicate", last.nodes)  # "se tiver pouca nuvem o sol me acaba"
    if opener.linked("unless"):
        opener.threaten(Threat.HARD, "unknown_predicate", opener.nodes)
    elif len(members) > 1 and _are_choices(members[:-1]) and last.linked("comma", "run_on") and _is_number(last):
        _hold_only_sometimes(members)  # "se for terral, até 15 nós"
    return opener, False


def _is_obscure(verdict: Part) -> bool:
    return bool(verdict.before.strange) or not (verdict.explicit or verdict.has("activity", "copula"))


def _prefers_other(verdict: Part) -> bool:
    """ "…, prefiro a piscina"."""
    has_object = verdict.nodes[-1].has("thing", "gear", "busy") and not verdict.has(
        "activity", "go", "place", "purpose"
    )
    return has_object and verdict.has("rather") and not verdict.refuses


def _is_negative(verdict: Part, members: list[Part]) -> bool:
    """ "We stop" and "I pack up" are likely refusals, though their verbs also tell when to leave."""
    ends = not verdict.explicit and any(
        node.has("subject_person") and after.has("ends") for node, after in pairwise(verdict.nodes)
    )
    ends |= _prefers_other(verdict)
    for member in members if ends else ():
        member.threaten(Threat.CLOSE, "unknown_predicate", verdict.nodes)
    return ends or verdict.before.negative


def _mind_strange_words(members: list[Part], verdict: Part, threat: Threat) -> None:
    words = verdict.before
    # "X unless Y" nearly always refuses X, so that an unknown X leaves the guess to habit.
    is_blind = members[0].linked("unless") and not words.negative
    for member in members if words.strange else ():
        member.tossed |= is_blind
        kind = "unknown_words" if words.explicit else "unknown_predicate"
        is_double = words.negative and member.refuses
        member.threaten(Threat.HARD if is_blind else Threat.CLOSE if is_double else threat, kind, words.strange)


def _limit_as_verdict(verdict: Part, members: list[Part]) -> bool:
    """The clause before the condition has a limit of its own: "kite no sábado se passar de 15 nós"."""
    assert verdict.claim
    inverted = members[0].linked("unless")
    negative = (verdict.before.predicate and verdict.unwanted) or verdict.after.negative
    if negative or (inverted and verdict.unwanted):
        # "não vou no domingo se ventar mais de 30" is against neither on its own.
        verdict.threaten(Threat.HARD, "conditional", members[0].nodes)
    if negative or verdict.refuses or verdict.before.strange or verdict.after.strange:
        for member in members:
            member.threaten(Threat.NEAR, "scope", verdict.nodes)
    if verdict.claim.subjects[:1] not in _TIMES and _is_number(verdict):
        if inverted:
            _hold_only_sometimes(members)
        elif _are_choices(members):
            _hold_only_sometimes([verdict, *members])
    return negative


def _is_number(part: Part) -> bool:
    return part.claim is not None and isinstance(part.claim.item, Quantity)


def _are_choices(members: list[Part]) -> bool:
    return all(member.claim and isinstance(member.claim.item, Choice) for member in members)


def _hold_only_sometimes(members: list[Part]) -> None:
    for member in members:
        if member.claim:
            member.claim.aside = "conditional"
