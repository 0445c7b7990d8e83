"""Whether the words around a claim want it or not, and which of them were not understood.

A list of negators fails open, so the burden is the other way round: every word must be known to be harmless.
"""

from dapraia.analysis.meaning.comparators import UPPER
from dapraia.analysis.meaning.parts import Part, Threat, Words
from dapraia.analysis.nodes import Node, at, skip

_FILLERS = ("spent", "inert", "person", "copula", "hedge", "intensifier", "article", "possessive", "also", "now")
_FRAMES = ("purpose", "place", "of", "with", "at", "range_open", "out_of")
_HARMLESS = (
    *_FILLERS, *_FRAMES, "activity", "quality", "measure", "subject", "calendar", "both", "quadrant", "decoy",
    "lasting", "in_a_row", "correction", "starts", "ends", "link", "on_day", "tide_word", "month", "past", "past_time",
    "pronoun", "restating", "ish", "unit", "place_noun", "likeness",
)  # fmt: skip
_NOUNS = (
    "thing",
    "gear",
    "travel",
    "label",
    "unmeasured",
    "foreign_unit",
    "pace",
    "sizing",
    "wet",
    "counting",
    "extent",
    "verb",
)
_APPROVING = ("want", "need", "go", "only", "prefer", "wish")


def read(part: Part) -> None:
    claim = part.claim
    if claim is None:
        part.before = read_words(part.nodes, trailing=True)
        return
    if claim.kind == "clock" and claim.bound in UPPER:
        for node in part.nodes:
            if node.has("ends"):
                node.roles = {"ends": ""}  # "home by two" is no refusal
    spent = part.clause.spent
    free = [
        Node(*node.span, {"spent": ""}) if node in spent and node is not claim.item else node for node in part.nodes
    ]
    index = free.index(claim.item)
    part.before, part.after = read_words(free[:index], trailing=False), read_words(free[index + 1 :], trailing=True)
    if claim.head and any(claim.head.end <= word.start for word in part.before.against[:1]):
        part.before.predicate = False  # in "o vento não passe de 20" the negation stays with its subject
    _combine(part)
    _weigh_residue(part, free[:index])


def read_words(nodes: list[Node], *, trailing: bool) -> Words:
    words = Words()
    negators: list[Node] = []
    framed = False  # a preposition or an article has opened a slot for a noun
    predicated = False  # a verb or a person has come, so that what follows may be an idiom: "me dá nos nervos"
    index = 0
    while index < len(nodes):
        node = nodes[index]
        if node.has("purpose") and (end := _purpose_end(nodes, index, trailing=trailing)) > index:
            words.in_purpose, index = end >= len(nodes), end
            continue
        if _note_stance(nodes, index, words, negators):
            framed, predicated = False, predicated or node.has("go", "wish", "light_verb")
        elif node.has(*_FRAMES) or (node.has("article", "possessive") and not trailing):
            lead = at(nodes, skip(nodes, index - 1, "inert", "intensifier", "hedge", "article", step=-1))
            framed = not (lead.has("copula") or (trailing and lead.has("go", "only")))
        elif node.has("copula", "person", "spent"):
            framed, predicated = False, predicated or node.has("copula")
        elif not _is_harmless(nodes, index, framed=framed, trailing=trailing, predicated=predicated):
            (words.clash if node.has("bound", "bound_after", "too", "beyond") else words.residue).append(node)
        elif node.has("unknown") and not node.has("name"):
            framed = False
        index += 1
    if negators and not trailing:
        words.predicate |= any(
            node.has("activity", "unknown", "travel") and node.start > negators[0].start for node in nodes
        )
    words.against = [*negators, *words.against]
    return words


def _purpose_end(nodes: list[Node], index: int, *, trailing: bool) -> int:
    """Where "pra não morrer de frio" ends. Its words, negators too, say nothing of the limit."""
    verb = skip(nodes, index + 1, "person", "inert")
    negated = at(nodes, verb).has("neg") and verb == skip(nodes, index + 1, "subject_person")
    lead = at(nodes, skip(nodes, index - 1, "inert", step=-1))
    is_verb = at(nodes, verb).has("unknown", "go", "want", "avoid", "copula", "ends", "starts", "verb")
    if (
        not (negated or is_verb)
        or at(nodes, verb).has("name", "no_go")
        or lead.has("copula", "go", "only", "want", "need")
    ):
        return index
    if at(nodes, verb).has("avoid", "copula", "want") and (verb > index + 1 or not trailing):
        return index
    for position in range(verb + 1 + negated, len(nodes)):
        closing = (
            ("no_go", "excess", "copula", "neg") if trailing else ("neg", "avoid", "no_go", "without", *_APPROVING)
        )
        if nodes[position].has(*closing):
            return position
    return len(nodes)


def _note_stance(nodes: list[Node], index: int, words: Words, negators: list[Node]) -> bool:
    node = nodes[index]
    negated = bool(negators) and at(nodes, skip(nodes, index - 1, *_FILLERS, "go", step=-1)) is negators[-1]
    if node.has("indifferent") or (
        negated and node.has("avoid", "excess", "optional_need") and not node.has("want", "doubtful_stance")
    ):
        words.indifferent = True
        negators.clear()
    elif node.has("neg"):
        if (
            negators
            and not node.has("concord")
            and at(nodes, index + 1).has("unknown", "copula", "purpose", *_APPROVING)
        ):
            words.clash.append(node)
        negators.append(node)
    elif node.has("without") and at(nodes, skip(nodes, index + 1, "article")).has(
        "thing", "unmeasured", "gear", "verb"
    ):
        words.residue.append(node)  # "sem fato" is about the wetsuit, but "sem barco com …" is not
    elif node.has("without", "except"):
        words.without.append(node)
    elif node.has("excess"):
        words.excess = node
    elif node.has("busy") and at(nodes, index - 1).has("place", "of", "article", "purpose", "possessive"):
        return True  # "no trabalho" is a place
    elif _measures_up(nodes, index):
        words.excess = Node(node.start, node.end, {"excess": "max" if node.get("level") == "high" else "min"})
        if not node.has("quantifier"):
            words.residue.append(node)
    elif node.has("avoid", "no_go", "busy"):
        words.against.append(node)
        words.predicate = True
        if negated and node.has("no_go") and node.raw.isalpha():
            words.clash.append(node)  # "não cancelo"
        if node.has("busy", "doubtful_stance"):
            words.residue.append(node)
    elif node.has(*_APPROVING):
        if negators and (node.has("comparing") or (node.has("likeness") and negators[-1].has("concord"))):
            words.clash.append(node)  # "nada melhor que", "nothing like"
        words.approves = True
        words.predicate |= bool(negators)
    else:
        return False
    return True


def _measures_up(nodes: list[Node], index: int) -> bool:
    """ "30 nós é muito" and "2 m is big" complain of an excess."""
    lead = at(nodes, skip(nodes, index - 1, "inert", "intensifier", step=-1))
    is_last = not at(nodes, index + 1).has("level", "quality", "avoid", "unknown", "thing", *_APPROVING)
    return (
        nodes[index].get("level") in ("high", "low") and not nodes[index].has("want") and lead.has("copula") and is_last
    )


def _is_harmless(nodes: list[Node], index: int, *, framed: bool, trailing: bool, predicated: bool) -> bool:
    node = nodes[index]
    if node.has(*_HARMLESS):
        return True
    if node.has(*_NOUNS):
        has_it = at(nodes, skip(nodes, index - 1, "article", "possessive", step=-1)).has("having")  # "I have the kids"
        return framed or not (trailing or has_it)
    if not node.has("unknown"):
        return framed and not node.has("too")
    if node.has("name") or (node.raw[:1].isupper() and at(nodes, index + 1).has("name", "works", "place_noun")):
        return framed or not trailing or not node.has("name") or at(nodes, index - 1).has("name")
    return framed and not (trailing and predicated)


def _combine(part: Part) -> None:
    before, after = part.before, part.after
    part.excess = after.excess or before.excess
    part.indifferent = before.indifferent or (after.indifferent and not part.linked("or"))
    leading = [word for word in before.against if not word.has("concord", "avoid", "no_go", "busy")]
    part.stance_words = [*before.against, *before.without, *after.against, *after.without, *filter(None, [part.excess])]
    if after.without and not after.against:
        # "até 20 nós sem muvuca": what follows "sem" is a wish of its own.
        part.stance_words = [word for word in part.stance_words if word not in after.without]
        after.residue = [word for word in after.residue if word.start < after.without[0].start]
        after.without = []
    echoes = all(word.has("bare_no", "concord") for word in after.against) and not after.predicate and not after.excess
    both = before.negative and after.negative
    if len(leading) == 2 and len(before.against) == 2 and _are_apart(part, *leading) and not after.negative:
        part.unwanted = False  # "não me acorda por vento que não chegue a 30"
        part.threaten(Threat.HARD, "two_negations", leading)
    elif both and (part.linked("if", "unless") or before.without) and not (echoes and before.against):
        part.unwanted = False
    else:
        part.unwanted = before.negative or after.negative
        if both and not echoes and not after.excess:
            part.tossed = True
            part.threaten(Threat.CLOSE, "two_negations", part.stance_words)


def _are_apart(part: Part, first: Node, second: Node) -> bool:
    """Whether a subject stands between two negators, so that the second opens a clause of its own."""
    return any(node.has("subject") and first.end <= node.start < second.start for node in part.nodes)


def _weigh_residue(part: Part, leading: list[Node]) -> None:
    before, after, claim = part.before, part.after, part.claim
    if clash := before.clash + after.clash:
        part.threaten(Threat.CLOSE, "unknown_words", clash)
    if before.residue:
        touching = (
            at(leading, skip(leading, len(leading) - 1, *_FILLERS, "of", "range_open", step=-1)) is before.residue[-1]
        )
        threat = Threat.CLOSE if touching else Threat.FAR if _is_shut_out(leading, before.residue[-1]) else Threat.NEAR
        part.threaten(threat, "unknown_words", before.residue)
    if (
        not before.explicit
        and not after.negative
        and any(node.has("activity", "go") for node in part.nodes[len(leading) :])
    ):
        part.threaten(Threat.REMOTE, "unknown_predicate", part.nodes)  # "over 20 knots I'm swimming"
    for word in before.against:
        following = at(leading, skip(leading, leading.index(word) + 1, *_FILLERS))
        if word.has("no_go") and word.raw[:1].isalpha() and not following.has("with", "place", "purpose", "at", "of"):
            part.threaten(Threat.CLOSE, "scope", [word])  # a refusal usually follows what it refuses
    if after.residue:
        led = before.explicit and not part.linked("if", "unless")
        part.threaten(Threat.NEAR if led or after.negative else Threat.CLOSE, "unknown_predicate", after.residue)
    if (
        claim
        and not part.explicit
        and (aside := next((n for n in part.nodes if n.has("habitual", "unmeasured")), None))
    ):
        if aside.start < claim.item.start and not part.has("with"):
            claim.doubt("claim", "remark", part.span)
    if claim and not claim.named and claim.subjects:
        strangers = [word for word in before.residue[-1:] + after.residue[:1] if _touches(part, word)]
        if strangers:
            claim.doubt("subject", "unknown_words", strangers[0].span)


def _is_shut_out(leading: list[Node], word: Node) -> bool:
    """Whether a plain "só" or "I need" comes between an unknown word and the limit, and does not follow it directly."""
    after = skip(leading, leading.index(word) + 1, "person", "inert")
    return any(node.has("only", "need", "wish", "prefer", "works") for node in leading[after + 1 :]) or at(
        leading, after
    ).has("only")


def _touches(part: Part, word: Node) -> bool:
    """Whether an unknown word stands where the subject would."""
    nodes, claim = part.nodes, part.claim
    index = nodes.index(word)
    step = 1 if claim and word.start < claim.item.start else -1
    beyond = skip(
        nodes,
        index + step,
        "of",
        "copula",
        "bound",
        "hedge",
        "article",
        "range_open",
        "need",
        "neg",
        *(["with"] if claim and claim.kind == "temperature" else []),
        step=step,
    )
    return claim is not None and at(nodes, beyond) is claim.item
