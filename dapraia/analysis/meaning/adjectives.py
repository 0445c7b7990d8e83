"""Descriptive words either make a claim of their own, or only serve a number beside them."""

from dapraia.analysis.meaning.comparators import UPPER
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.habits import usually_wanted
from dapraia.analysis.meaning.parts import Claim, Clause
from dapraia.analysis.measures import dimension_of_subject
from dapraia.analysis.nodes import Item, Node, Quantity, Vague, at, skip

_BEFORE_A_WORD = ("inert", "intensifier", "copula", "article", "hedge", "person", "want", "need")


def settle(clause: Clause, context: Context) -> None:
    _promote_nouns(clause)
    for left, right in list(zip(clause.claims, clause.claims[1:], strict=False)):
        for words, number in ((left, right), (right, left)):
            if isinstance(words.item, Vague) and isinstance(number.item, Quantity) and words in clause.claims:
                _serve(clause, words, words.item, number, context)


def _promote_nouns(clause: Clause) -> None:
    """A "chuva" that no number has taken as its subject speaks for itself: "sem chuva"."""
    nodes = clause.nodes
    claims: dict[Node, Claim] = {claim.item: claim for claim in clause.claims}
    for index, word in enumerate(nodes):
        if not word.has("vague") or isinstance(word, Item) or word in clause.spent:
            continue
        subject, level = word.get("vague").split()
        if _is_referred_to(clause, index):
            continue
        if owner := _already_named(clause, claims, index, subject):
            clause.spent[word] = owner
        else:
            roles = {role: detail for role, detail in word.roles.items() if role in ("subject", "thermal", "faint")}
            nodes[index] = item = Vague(word.start, word.end, roles | {"noun": ""}, subject=subject, level=level)
            clause.claims.append(Claim(item, subjects=[subject], named=True))
    clause.claims.sort(key=lambda claim: claim.item.start)


def _is_referred_to(clause: Clause, index: int) -> bool:
    """ "a onda" and "the wind" ask for nothing where they open the clause, or follow its limit: "… estraga a onda"."""
    nodes, article = clause.nodes, at(clause.nodes, index - 1)
    if not nodes[index].has("faint") or not article.has("definite") or at(nodes, index - 2).has("without"):
        return False
    opens = index == 1 and not any(word.has("avoid", "no_go", "excess") for word in nodes[index : index + 5])
    return opens or any(claim.item.start < article.start and not claim.item.has("noun") for claim in clause.claims)


def _already_named(clause: Clause, claims: dict[Node, Claim], index: int, subject: str) -> Claim | None:
    """The claim whose subject this word only repeats: "o vento sopra de sul", "skies no more than 60% cloudy"."""
    nodes, word = clause.nodes, clause.nodes[index]
    if word.has("faint"):
        for other in nodes[max(index - 3, 0) : index + 4]:
            if other in clause.spent and other.get("subject") == word.get("subject"):
                return clause.spent[other]
    owner = claims.get(at(nodes, skip(nodes, index - 1, "of", step=-1)))
    return owner if owner and isinstance(owner.item, Quantity) and owner.subjects == [subject] else None


def _serve(clause: Clause, words: Claim, item: Vague, number: Claim, context: Context) -> None:
    nodes = clause.nodes
    index = nodes.index(item)
    trails = item.start > number.item.start
    same_kind = number.kind in (None, dimension_of_subject(item.subject)) or (item.subject, number.kind) == (
        "rain_chance",
        "rainfall",
    )
    lead = at(nodes, skip(nodes, index - 1, *_BEFORE_A_WORD, step=-1))
    negated = lead.has("neg", "without")
    points_away = (item.level in ("high", "some")) == (number.bound in UPPER) and bool(number.bound)
    is_predicate = trails and at(nodes, skip(nodes, index - 1, "inert", "intensifier", "person", step=-1)).has("copula")
    if item.subject == "clock" or (negated and (points_away or trails)):
        return
    roles: dict[str, str]
    if item.has("excess") and not negated and (same_kind or is_predicate):
        roles = {"excess": item.get("excess")} if same_kind else {"no_go": ""}
    elif is_predicate:
        wanted = usually_wanted(words, context)
        roles = (
            {"want": ""}
            if wanted and item.level != "high"
            else {"avoid": ""} | ({} if wanted is False else {"doubtful_stance": ""})
        )
    elif number.head is item or (item.has("faint") and at(nodes, index + 1).has("with") and number.kind == "seconds"):
        roles = {"inert": ""}
    else:
        return
    if same_kind and not number.named and number.kind is None:
        number.subjects, number.kind, number.named = [item.subject], dimension_of_subject(item.subject), True
    if item.has("thermal") and number.head is item:
        number.head, number.named, number.subjects = None, False, []  # "too cold" may be said of the water
        number.kind = "temperature"
    nodes[index] = Node(item.start, item.end, roles)
    clause.spent.pop(item, None)
    clause.claims.remove(words)
