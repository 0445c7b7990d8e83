"""A number's subject may stand far from it: "The water, since I swim for ages, must be 17", "… I mean the gusts"."""

from dapraia.analysis.meaning.parts import Claim, Clause
from dapraia.analysis.meaning.subjects import is_place, name, subject_for
from dapraia.analysis.measures import subjects_of
from dapraia.analysis.nodes import Node, Vague, at, skip

_REACH = 5  # in clauses
_AROUND_A_TOPIC = ("article", "of", "inert", "purpose", "link", "place")


def settle(clauses: list[Clause]) -> None:
    for number, clause in enumerate(clauses):
        earlier, later = clauses[max(number - _REACH, 0) : number], clauses[number + 1 : number + _REACH]
        for claim in (claim for claim in clause.claims if not claim.subjects):
            if found := _clarified(claim, later) or _topic(claim, clause, earlier):
                word, home = found
                name(claim, word)
                home.spent[word] = claim
                claim.doubt("subject", "subject_unclear")
            elif claim.kind == "speed" and claim.bound and any(_worries_over_gusts(claim, other) for other in earlier):
                claim.doubt("subject", "subject_unclear")


def _clarified(claim: Claim, later: list[Clause]) -> tuple[Node, Clause] | None:
    for clause in later:
        nodes = clause.nodes
        for index, word in enumerate(nodes):
            subject = at(nodes, skip(nodes, index + 1, *_AROUND_A_TOPIC))
            if word.has("clarifies") and subject not in clause.spent and subject_for(claim, subject):
                clause.claims = [other for other in clause.claims if other.item is not subject]
                return subject, clause
        if clause.claims:
            break
    return None


def _topic(claim: Claim, own: Clause, earlier: list[Clause]) -> tuple[Node, Clause] | None:
    """A subject word that opens the sentence all alone, with an aside between it and the number."""
    sentence = [clause for clause in earlier if clause.sentence == own.sentence]
    if not sentence or not claim.bound or any(other.bound for clause in sentence for other in clause.claims):
        return None
    home = sentence[0]
    words = [node for node in home.nodes if not node.has(*_AROUND_A_TOPIC) or node.has("subject")]
    if len(words) != 1 or words[0] in home.spent or words[0].has("activity") or not subject_for(claim, words[0]):
        return None
    if len(sentence) == 1 and not isinstance(words[0], Vague):
        return None  # with no aside between, the subject is found for sure later
    if is_place(home.nodes, home.nodes.index(words[0])) or (isinstance(words[0], Vague) and not words[0].has("noun")):
        return None
    home.claims = [other for other in home.claims if other.item is not words[0]]
    return words[0], home


def _worries_over_gusts(claim: Claim, clause: Clause) -> bool:
    """In "it's the gusts that scare me, so 22 knots at most" the limit may be theirs."""
    rivals = subjects_of(claim.kind or "")[1:]
    is_named = any(isinstance(node, Vague) and node.has("faint") and node.subject in rivals for node in clause.nodes)
    return is_named and not any(node.has("without", "neg") for node in clause.nodes)
