"""Each quantity claims the comparators before and after it."""

from dapraia.analysis.meaning.parts import Claim, Clause
from dapraia.analysis.nodes import Choice, Node, Quantity, Vague, at, skip

UPPER = ("below", "upto", "max")
NAMING = ("min", "max")
_BETWEEN = ("of", "article", "hedge", "at", "inert", "colon", "dash", "comma", "intensifier", "range_open")
_AFTER_A_NAME = (*_BETWEEN, "subject", "measure", "copula", "lasting", "want", "place", "need", "person", "with")


def attach(clause: Clause) -> None:
    position = {node: index for index, node in enumerate(clause.nodes)}
    for claim in clause.claims:
        index = position[claim.item]
        if isinstance(claim.item, Quantity):
            _claim_before(clause, claim, index)
            _claim_after(clause, claim, index)
            _combine(claim)
        elif isinstance(claim.item, Vague | Choice):
            word = at(clause.nodes, skip(clause.nodes, index - 1, "article", "of", "at", "place", step=-1))
            if word.has("bound") and word not in clause.spent and not word.has("range_open"):
                _spend(clause, claim, word)
                claim.bound = word.get("bound")


def _spend(clause: Clause, claim: Claim, word: Node) -> None:
    clause.spent[word] = claim
    claim.bound_words.append(word)


def _claim_before(clause: Clause, claim: Claim, index: int) -> None:
    nodes = clause.nodes
    crossed: list[Node] = []
    for word in reversed(nodes[max(index - 7, 0) : index]):
        if word in clause.spent or word.has("quantity"):
            break
        plain = all(other.has(*_BETWEEN) for other in crossed)
        if word.has("bound", "between") and (plain or word.get("bound") in NAMING):
            _spend(clause, claim, word)
        elif word.has(*_AFTER_A_NAME, "choice"):
            crossed.append(word)
        else:
            break


def _claim_after(clause: Clause, claim: Claim, index: int) -> None:
    nodes, position = clause.nodes, index + 1
    while position < index + 7 and not (word := at(nodes, position)).has("bound_after"):
        if not word.has(
            "of", "subject", "measure", "inert", "comma", "in_a_row", "place", "article", "activity", "choice"
        ):
            return
        position += 1
    if not word.has("bound_after"):
        return
    if word.has("bound"):
        following = skip(nodes, position + 1, *_BETWEEN, "subject", "measure")
        closed = at(nodes, skip(nodes, following + 1, "of", "subject")).has("bound_after")
        if at(nodes, following).has("quantity") and (claim.bound_words or not closed):
            has_subject = any(node.has("subject") for node in nodes[position:following])
            if claim.bound_words or not has_subject or position > index + 1:
                return  # it leads the next number
            claim.doubt("side", "shared_comparator", word.span)
    _spend(clause, claim, word)
    word.roles = {role: detail for role, detail in word.roles.items() if role != "bound"}


def _combine(claim: Claim) -> None:
    """ "até no máximo" and "a partir de 15 pra cima" say one thing twice."""
    item = claim.item
    is_range = isinstance(item, Quantity) and item.high is not None and not item.has("gusting")
    words = [word for word in claim.bound_words if not (word.has("between") or (is_range and word.has("range_open")))]
    if len(words) > 1:
        words = [word for word in words if not word.has("range_open")] or words
    bounds = [word.get("bound") or word.get("bound_after") for word in words]
    if not bounds:
        return
    agreeing = [bound for bound in bounds if (bound in UPPER) == (bounds[0] in UPPER)]
    claim.bound = next((bound for bound in agreeing if bound in NAMING), bounds[0])
    if len(agreeing) < len(bounds):
        claim.doubt("side", "two_comparators", claim.span)
    if any(word.has("doubtful_bound", "misspelt") for word in words):
        claim.doubt("side", "direction_unclear", claim.span)
