"""What a run of free words says about a limit: for it, against it, or something not understood.

A list of negators fails open, so the burden is the other way round: every word must be known to be harmless.
"""

from dapraia.analysis.meaning.parts import Words
from dapraia.analysis.nodes import Node, at, skip

FILLERS = ("spent", "inert", "person", "copula", "hedge", "intensifier", "article", "possessive", "also", "now")
APPROVING = ("want", "need", "go", "only", "prefer", "wish")
_FRAMES = ("purpose", "place", "of", "with", "at", "range_open", "out_of")
_HARMLESS = (
    *FILLERS, *_FRAMES, "activity", "quality", "measure", "subject", "calendar", "both", "quadrant", "decoy",
    "lasting", "in_a_row", "correction", "starts", "ends", "link", "on_day", "tide_word", "month", "past", "past_time",
    "pronoun", "restating", "ish", "unit", "place_noun", "likeness",
)  # fmt: skip
_NOUNS = (
    "thing", "gear", "travel", "label", "unmeasured", "foreign_unit", "pace", "sizing", "wet", "counting", "extent",
    "verb",
)  # fmt: skip
_DETERMINERS = ("article", "possessive")
_OPERATORS = ("bound", "bound_after", "too", "beyond")


def read_run(nodes: list[Node], *, trailing: bool) -> Words:
    words = Words()
    negators: list[Node] = []
    framed = False  # a preposition or an article has opened a slot for a noun
    predicated = False  # a verb has come, so that what follows may be an idiom: "me dá nos nervos"
    index = 0
    while index < len(nodes):
        node = nodes[index]
        if node.has("purpose") and (end := _purpose_end(nodes, index, trailing=trailing)) > index:
            words.in_purpose, index = end >= len(nodes), end
            continue
        if _note_negation(nodes, index, words, negators) or _note_judgement(nodes, index, words, negators):
            framed, predicated = False, predicated or node.has("go", "wish", "light_verb")
        elif node.has("relative") and at(nodes, index - 1).has(*_NOUNS):
            framed = False  # a verb follows the "that" of "the thing that stops me"
        elif node.has(*_FRAMES) or (node.has(*_DETERMINERS) and not trailing):
            lead = at(nodes, skip(nodes, index - 1, "inert", "intensifier", "hedge", "article", step=-1))
            framed = not (lead.has("copula") or (trailing and lead.has("go", "only")))
        elif node.has("copula", "person", "spent"):
            framed, predicated = False, predicated or node.has("copula")
        elif not _is_harmless(nodes, index, framed=framed, trailing=trailing, predicated=predicated):
            (words.clash if node.has(*_OPERATORS) else words.residue).append(node)
        elif node.has("unknown", "activity", *_NOUNS) and not at(nodes, index + 1).has("name", *_NOUNS):
            framed = False  # the slot is filled; an unknown word after it may be the verb
        index += 1
    if negators and not trailing:
        after_negator = (node for node in nodes if node.start > negators[0].start)
        words.predicate |= any(node.has("activity", "unknown", "travel") for node in after_negator)
    words.against = [*negators, *words.against]
    return words


def _purpose_end(nodes: list[Node], index: int, *, trailing: bool) -> int:
    """Where "pra não morrer de frio" ends. Its words, negators too, say nothing of the limit."""
    position = skip(nodes, index + 1, "person", "inert")
    verb, lead = at(nodes, position), at(nodes, skip(nodes, index - 1, "inert", step=-1))
    negated = verb.has("neg") and position == skip(nodes, index + 1, "subject_person")
    if not negated and not verb.has("unknown", "go", "want", "avoid", "copula", "ends", "starts", "verb"):
        return index
    if verb.has("name", "no_go") or lead.has("copula", "go", "only", "want", "need"):
        return index
    if verb.has("avoid", "copula", "want") and (position > index + 1 or not trailing):
        return index
    closing = ("no_go", "neg", *(("excess", "copula") if trailing else ("avoid", "without", *APPROVING)))
    return next((end for end in range(position + 1 + negated, len(nodes)) if nodes[end].has(*closing)), len(nodes))


def _is_negated(nodes: list[Node], index: int, negators: list[Node]) -> bool:
    return bool(negators) and at(nodes, skip(nodes, index - 1, *FILLERS, "go", step=-1)) is negators[-1]


def _note_negation(nodes: list[Node], index: int, words: Words, negators: list[Node]) -> bool:
    node = nodes[index]
    is_lifted = node.has("avoid", "excess", "optional_need") and not node.has("want", "doubtful_stance")
    if node.has("indifferent") or (is_lifted and _is_negated(nodes, index, negators)):
        words.indifferent = True  # "não é ruim", "doesn't have to"
        negators.clear()
    elif node.has("neg"):
        if (
            negators
            and not node.has("concord")
            and at(nodes, index + 1).has("unknown", "copula", "purpose", *APPROVING)
        ):
            words.clash.append(node)
        negators.append(node)
    elif node.has("without") and at(nodes, skip(nodes, index + 1, "article")).has(
        "thing", "unmeasured", "gear", "verb"
    ):
        words.residue.append(node)  # "sem fato" is about the wetsuit, but "sem barco com …" is not
    elif node.has("without", "except"):
        words.without.append(node)
    else:
        return False
    return True


def _note_judgement(nodes: list[Node], index: int, words: Words, negators: list[Node]) -> bool:
    node = nodes[index]
    if node.has("too_after") and at(nodes, index - 1).has("want", "quality"):
        pass  # "bom demais" is praise
    elif node.has("excess"):
        words.excess = node
    elif node.has("busy") and at(nodes, index - 1).has("place", "of", "purpose", *(_DETERMINERS if index > 1 else ())):
        pass  # "no trabalho" is a place, but "meu turno" may open the clause
    elif node.has("busy") and at(nodes, index + 1).has("of") and at(nodes, index + 2).has("activity"):
        pass  # "tenho aula de kite" is the outing itself
    elif _measures_up(nodes, index):
        words.excess = Node(node.start, node.end, {"excess": "max" if node.get("level") == "high" else "min"})
        words.residue += [] if node.has("quantifier") else [node]
    elif node.has("avoid", "no_go", "busy"):
        words.against.append(node)
        words.predicate = True
        words.residue += [node] if node.has("busy", "doubtful_stance") else []
        if node.has("doubtful_stance") and (negators or words.approves):
            words.clash.append(node)  # "só me tira de casa", "ninguém me tira da água"
        if node.has("no_go") and node.raw.isalpha() and _is_negated(nodes, index, negators):
            words.clash.append(node)  # "não cancelo"
    elif node.has(*APPROVING):
        words.approves = True
        if node.has("doubtful_stance") or _starts_anew(nodes, index, [*negators, *words.against]):
            words.clash.append(node)
        words.predicate |= bool(negators)
        if negators and (node.has("comparing") or (node.has("likeness") and negators[-1].has("concord"))):
            words.clash.append(node)  # "nada melhor que", "nothing like"
    else:
        return False
    return True


def _starts_anew(nodes: list[Node], index: int, refusals: list[Node]) -> bool:
    """Whether a wish follows a finished refusal with no punctuation: "não ponho lá os pés só quero …"."""
    if not refusals or not nodes[index].has("wish", "need", "only", "go", "prefer"):
        return False
    if refusals[-1].has("busy"):
        return True
    between = [word for word in nodes[max(index - 8, 0) : index] if word.start > refusals[-1].start]
    return any(word.has("thing", "unknown", "activity", "subject") for word in between) and not between[-1].has(
        "purpose", "of", "activity"
    )


def _measures_up(nodes: list[Node], index: int) -> bool:
    """ "30 nós é muito" and "2 m is big" complain of an excess."""
    word, lead = nodes[index], at(nodes, skip(nodes, index - 1, "inert", "intensifier", step=-1))
    if word.get("level") not in ("high", "low") or word.has("want") or not lead.has("copula"):
        return False
    return not at(nodes, index + 1).has("level", "quality", "avoid", "unknown", "thing", *APPROVING)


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
