"""Each quantity claims the comparators before and after it."""

from dapraia.analysis.meaning.parts import Claim, Clause
from dapraia.analysis.measures import dimension, fitting_subject
from dapraia.analysis.nodes import Choice, Node, Quantity, Vague, at, skip

UPPER = ("below", "upto", "max")
NAMING = ("min", "max")
_MIRRORED = {"above": "below", "below": "above", "from": "upto", "upto": "from"}
_BETWEEN = ("of", "article", "hedge", "at", "inert", "colon", "dash", "comma", "intensifier", "range_open")
_BEFORE_A_POSTFIX = ("of", "measure", "inert", "comma", "in_a_row", "place", "article", "activity", "choice")
_BEFORE_A_NAME = ("copula", "hedge", "possessive")  # "15 knots is about my limit"
_AFTER_A_NAME = (
    *_BETWEEN,
    "subject",
    "measure",
    "copula",
    "lasting",
    "want",
    "place",
    "need",
    "person",
    "with",
    "extent",
    "activity",
)


def attach(clause: Clause) -> None:
    position = {node: index for index, node in enumerate(clause.nodes)}
    for claim in clause.claims:
        index = position[claim.item]
        if isinstance(claim.item, Quantity):
            if claim.item.unit == "clock" and claim.item.high and (word := at(clause.nodes, index - 1)).has("excepts"):
                word.roles = {"except": ""}  # "menos da meia-noite às 6"
            _claim_before(clause, claim, index)
            _claim_after(clause, claim, claim.item, index)
            _combine(claim)
            if not claim.bound and claim.item.unit == "clock" and not claim.item.high:
                _claim_half_range(clause, claim, index)
        elif isinstance(claim.item, Vague | Choice):
            word = at(clause.nodes, skip(clause.nodes, index - 1, "article", "of", "at", "place", step=-1))
            if word.has("excepts") and not claim.item.has("timed"):
                word.roles = {"except": ""}  # "de nordeste, menos de norte"
            elif (
                word.has("bound")
                and word not in clause.spent
                and not (word.has("range_open") and isinstance(claim.item, Choice))
            ):
                _spend(clause, claim, word)
                claim.bound = word.get("bound")
            elif claim.item.has("sun_event"):
                _claim_half_range(clause, claim, index)


def _claim_half_range(clause: Clause, claim: Claim, index: int) -> None:
    """ "das 16h ao pôr do sol" and "dawn to 10am" are ranges with one end in words."""
    nodes = clause.nodes
    before, after = (at(nodes, skip(nodes, index + step, "article", "hedge", step=step)) for step in (-1, 1))
    earlier = at(nodes, skip(nodes, index - 1, "article", "hedge", "to", "dash", step=-1))
    if (before.has("to") or at(nodes, index - 1).has("to")) and earlier.has("quantity", "sun_event", "vague_item"):
        claim.bound = "upto"
        _spend(clause, claim, before if before.has("to") else nodes[index - 1])
    elif after.has("to") or at(nodes, index + 1).has("to") or (before.has("range_open") and before.has("clock_cue")):
        following = at(nodes, skip(nodes, index + 1, "to", "article", "hedge"))
        opens = before.has("clock_cue") and before.has("range_open")  # "às 8h para trabalhar" opens nothing
        if opens or following.has("quantity", "vague_item", "choice"):
            claim.bound = "from"


def _spend(clause: Clause, claim: Claim, word: Node) -> None:
    clause.spent[word] = claim
    claim.bound_words.append(word)


def _claim_before(clause: Clause, claim: Claim, index: int) -> None:
    nodes = clause.nodes
    crossed: list[Node] = []
    for word in reversed(nodes[max(index - 7, 0) : index]):
        if word in clause.spent or word.has("quantity") or (word.has("avoid") and claim.bound_words):
            break
        plain = all(other.has(*_BETWEEN) for other in crossed)
        if word.has("bound", "between") and (plain or word.get("bound") in NAMING):
            _spend(clause, claim, word)
        elif word.has(*_AFTER_A_NAME, "choice"):
            crossed.append(word)
        else:
            break


def _claim_after(clause: Clause, claim: Claim, item: Quantity, index: int) -> None:
    nodes, position = clause.nodes, index + 1
    symbol = at(nodes, position)
    if symbol.has("symbol") and at(nodes, position + 1).has("subject", "measure") and not claim.bound_words:
        symbol.roles = {"bound_after": _MIRRORED[symbol.get("bound")]}  # "18°C < air"
    while position < index + 7 and not (word := at(nodes, position)).has("bound_after"):
        own_subject = word.has("subject") and (item.unit is None or _may_follow(item, word, nodes[position - 1]))
        if not own_subject and (word.has("subject") or not word.has(*_BEFORE_A_POSTFIX, *_BEFORE_A_NAME)):
            return
        position += 1
    is_predicate = any(
        node.has(*_BEFORE_A_NAME) and not node.has(*_BEFORE_A_POSTFIX) for node in nodes[index + 1 : position]
    )
    if not word.has("bound_after") or (is_predicate and word.get("bound_after") not in NAMING):
        return
    if word.has("bound"):
        following = skip(nodes, position + 1, *_BETWEEN, "subject", "measure", "copula")
        closed = at(nodes, following + 1).has("bound_after")
        if at(nodes, following).has("quantity") and (claim.bound_words or item.high or not closed):
            has_subject = any(node.has("subject") for node in nodes[position:following])
            if claim.bound_words or item.high or not has_subject or position > index + 1:
                return  # it leads the next number
            claim.doubt("side", "shared_comparator", word.span)
    _spend(clause, claim, word)


def _may_follow(item: Quantity, subject: Node, before: Node) -> bool:
    """ "14 nós de vento no mínimo", "2 horas de sol no mínimo"."""
    return before.has("of") or fitting_subject(subject.get("subject"), dimension(item.unit)) is not None


def _combine(claim: Claim) -> None:
    """ "até no máximo" and "a partir de 15 pra cima" say one thing twice."""
    item = claim.item
    is_range = isinstance(item, Quantity) and item.high is not None and not item.has("gusting")
    words = [word for word in claim.bound_words if not (word.has("between") or (is_range and word.has("range_open")))]
    if len(words) > 1:
        words = [word for word in words if not word.has("range_open")] or words
    bounds = [word.get("bound" if word.start < item.start else "bound_after") for word in words]
    if not bounds:
        return
    agreeing = [bound for bound in bounds if (bound in UPPER) == (bounds[0] in UPPER)]
    claim.bound = next((bound for bound in agreeing if bound in NAMING), bounds[0])
    if len(agreeing) < len(bounds):
        claim.doubt("side", "two_comparators", claim.span)
    if any(word.has("doubtful_bound") for word in words):
        claim.doubt("side", "direction_unclear", claim.span)
