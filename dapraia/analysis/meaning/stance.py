"""Whether a part's own words want its limit or not, and how near the words that were not understood stand."""

from dapraia.analysis.meaning.comparators import UPPER
from dapraia.analysis.meaning.parts import CONDITIONS, Claim, Part, Threat, opens_with_noun
from dapraia.analysis.meaning.runs import APPROVING, FILLERS, read_run
from dapraia.analysis.nodes import Node, at, skip

_UP_TO_NUMBER = ("of", "copula", "bound", "hedge", "article", "range_open", "need", "neg", "inert")


def read(part: Part) -> None:
    claim = part.claim
    if claim is None:
        part.before = read_run(part.nodes, trailing=True)
        return
    free = [_as_free(node, part, claim) for node in part.nodes]
    index = free.index(claim.item)
    concession = next((position for position in range(index, len(free)) if free[position].has("concedes")), index)
    if any(node.has("neg", "no_go") for node in free[index:concession]):
        free = free[:concession]  # "I can't hold it, even with a gripper": the verdict is in, and this only adds to it
    part.before, part.after = read_run(free[:index], trailing=False), read_run(free[index + 1 :], trailing=True)
    if claim.head and any(claim.head.end <= word.start for word in part.before.against[:1]):
        part.before.predicate = False  # in "o vento não passe de 20" the negation stays with its subject
    _combine(part)
    _mind_leading_words(part, claim, free[:index])
    _mind_trailing_words(part, free[index + 1 :])
    if claim.subjects and (not claim.named or (claim.head and claim.head.end < part.clause.nodes[0].start)):
        unknown = [word for word in free[:index] if word.has("unknown") and not word.has("name")]
        for word in (unknown or part.before.residue)[-1:] + part.after.residue[:1]:
            if _stands_for_subject(part, claim, word):
                claim.doubt("subject", "unknown_words", word.span)


def _as_free(node: Node, part: Part, claim: Claim) -> Node:
    if node in part.clause.spent and node is not claim.item:
        return Node(*node.span, {"spent": ""})
    if node.has("ends") and claim.kind == "clock" and claim.bound in UPPER:
        return Node(*node.span, {"ends": ""})  # "home by two" is no refusal
    return node


def _combine(part: Part) -> None:
    before, after = part.before, part.after
    lack = next((node for node in after.without + after.residue if node.has("without")), None)
    if (lack or after.without) and not after.against:
        # "até 20 nós sem muvuca": what follows "sem" is a wish of its own.
        after.residue = [word for word in after.residue if word.start < (lack or after.without[0]).start]
        after.without = []
    part.excess = after.excess or before.excess
    part.indifferent = before.indifferent or (after.indifferent and not part.linked("or"))
    part.stance_words = [*before.against, *before.without, *after.against, *after.without, *filter(None, [part.excess])]
    part.unwanted = part.refuses
    if part.indifferent and not (part.claim and part.claim.bound == "upto"):
        part.threaten(Threat.HARD, "tolerated", part.nodes)
    if _negates_twice(part):
        part.unwanted = False  # "não me acorda por vento que não chegue a 30"
        part.threaten(Threat.HARD, "two_negations", before.against)
    elif before.negative and after.negative:
        echoes = not after.predicate and not after.excess and all(w.has("bare_no", "concord") for w in after.against)
        head = part.claim and part.claim.head
        is_relative = bool(head and before.against and head.end <= before.against[0].start and after.predicate)
        if (part.linked(*CONDITIONS) or before.without or is_relative) and not (echoes and before.against):
            part.unwanted = False  # "se não passar de 15 não vou"
        elif not echoes and not after.excess:
            part.threaten(Threat.CLOSE, "two_negations", part.stance_words)


def _negates_twice(part: Part) -> bool:
    """Whether a subject stands between two negators, so that the second opens a clause of its own."""
    against = part.before.against
    if len(against) != 2 or part.after.negative or any(w.has("concord", "avoid", "no_go", "busy") for w in against):
        return False
    return any(node.has("subject") and against[0].end <= node.start < against[1].start for node in part.nodes)


def _mind_leading_words(part: Part, claim: Claim, leading: list[Node]) -> None:
    words = part.before
    if words.clash:
        part.threaten(Threat.CLOSE, "unknown_words", words.clash)
    if words.residue:
        part.threaten(_nearness(leading, words.residue[-1]), "unknown_words", words.residue)
    for word in words.against:
        following = at(leading, skip(leading, leading.index(word) + 1, *FILLERS))
        if word.has("no_go") and word.raw[:1].isalpha() and not following.has("with", "place", "purpose", "at", "of"):
            part.threaten(Threat.CLOSE, "scope", [word])  # a refusal usually follows what it refuses
        elif word.has("avoid") and following.has("name", "thing", "unknown", "gear", "wish", "need"):
            part.threaten(Threat.NEAR, "scope", [word])  # it has another object
    describes = (
        not part.explicit and not part.has("with") and any(word.has("habitual", "unmeasured") for word in leading)
    )
    describes |= bool(leading) and leading[0].has("unmeasured") and not part.refuses  # "vis goes to pot in an easterly"
    if describes or any(word.has("habitual") for word in words.against):  # "it's rarely under 15 knots here"
        claim.doubt("claim", "remark", part.span)
    if (
        claim.is_hour_or_day
        and not (claim.item.has("vague_item") or part.has(*APPROVING, "activity", "leisure"))
        and _occupies(leading)
    ):
        part.threaten(Threat.CLOSE, "unknown_words", leading)
    tellers = ("unknown", "unmeasured", "relative") if words.explicit else ("thing", "person", "inert", "decoy")
    if told := [word for word in leading if word.has(*tellers) and not (words.explicit and word.has("name"))]:
        part.threaten(Threat.REMOTE, "unknown_words", told)


def _occupies(leading: list[Node]) -> bool:
    """A verb and a noun before a time may tell when the person cannot go: "I'm behind the bar from 4pm"."""
    has_verb = any(word.has("copula", "person", "no_go") for word in leading)
    return has_verb and any(word.has("thing", "travel", "unknown", "busy") and not word.has("name") for word in leading)


def _nearness(leading: list[Node], word: Node) -> Threat:
    """A plain "só" or "I need" between an unknown word and the limit shuts it out, unless it is that verb's adverb."""
    index = leading.index(word)
    if skip(leading, index + 1, *FILLERS, "of", "range_open") == len(leading):
        return Threat.CLOSE
    verb = skip(leading, index + 1, "person", "inert")
    asks = any(node.has("only", "need", "wish", "prefer", "works") for node in leading[verb + 1 :])
    return Threat.FAR if asks or at(leading, verb).has("only") else Threat.NEAR


def _mind_trailing_words(part: Part, trailing: list[Node]) -> None:
    before, after = part.before, part.after
    if after.clash:
        part.threaten(Threat.CLOSE, "unknown_words", after.clash)
    if after.residue:
        is_refusal = after.negative and (after.predicate or not any(node.has("ends") for node in trailing))
        is_settled = is_refusal or (before.explicit and not part.linked(*CONDITIONS))
        part.threaten(Threat.NEAR if is_settled else Threat.CLOSE, "unknown_predicate", after.residue)
    if (
        part.linked(*CONDITIONS)
        and after.negative
        and any(node.has("lasting") and not node.has("purpose", "place") for node in trailing)
    ):
        part.tossed = True  # "se o vento de 17 nós pra cima não durar"
        part.threaten(Threat.HARD, "scope", trailing)
    says_more = any(node.has("person") for node in trailing) and any(
        node.has("ends", "starts", "past") for node in trailing
    )
    if not before.explicit and not after.negative and opens_with_noun(trailing) and part.claim and part.claim.bound:
        part.threaten(Threat.CLOSE, "unknown_predicate", trailing)  # "abaixo de 13 nós a minha asa cai"
    if says_more and not part.explicit and part.claim and part.claim.kind != "clock":
        part.threaten(Threat.CLOSE, "unknown_predicate", trailing)  # "… I leave it to the young ones"
    if not before.explicit and not after.negative and any(node.has("activity", "go") for node in trailing):
        part.threaten(Threat.REMOTE, "unknown_predicate", trailing)  # "over 20 knots I'm swimming"


def _stands_for_subject(part: Part, claim: Claim, word: Node) -> bool:
    """Whether an unknown word stands where the subject would. Air is only a default, so look further for it."""
    if word not in part.nodes:
        return False
    step = 1 if word.start < claim.item.start else -1
    between = (*_UP_TO_NUMBER, "with") if claim.kind == "temperature" else _UP_TO_NUMBER
    return at(part.nodes, skip(part.nodes, part.nodes.index(word) + step, *between, step=step)) is claim.item
