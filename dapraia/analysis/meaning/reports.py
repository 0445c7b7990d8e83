"""Words that tell and do not ask: how it was yesterday, when the car park is free."""

from dapraia.analysis.meaning.parts import CONDITIONS, Claim, Clause
from dapraia.analysis.nodes import Choice, Item, Node, at, skip

_ASKING = (
    "want",
    "wish",
    "need",
    "go",
    "only",
    "prefer",
    "with",
    "avoid",
    "no_go",
    "neg",
    "subject_person",
    "activity",
)
_NO_VERB = ("article", "of", "with", "place", "calendar", "decoy", "quality", "hedge")


def mark(clause: Clause, claim: Claim, index: int) -> None:
    nodes = clause.nodes
    if ("if" not in clause.links or claim.is_point) and _tells_of_the_past(nodes, index, claim):
        _report(clause, claim)
    elif isinstance(claim.item, Choice) and (verb := at(nodes, skip(nodes, index + 1, "subject"))).has("past"):
        claim.doubt("claim", "report")
        if claim.item.subject == "weekday" and not verb.has("would"):
            _report(clause, claim)  # "Sunday was great", but "sábado era o ideal"
    if clause.links.isdisjoint((*CONDITIONS, "provided")) and _is_climate(nodes, index, claim):
        claim.aside = claim.aside or "remark"
    if claim.is_hour_or_day and _is_opening_time(nodes, index):
        claim.doubt("claim", "remark")
        is_refused = any(node.has("neg", "no_go", "only") for node in nodes[max(index - 8, 0) : index + 4])
        claim.aside = claim.aside or (None if is_refused else "appointment")


def carry(earlier: Clause, clause: Clause) -> None:
    """A telling goes on in words with no verb of their own: "Bali was 6 ft and offshore"."""
    goes_on = clause.links == {"and"} or (clause.links == {"comma"} and clause.nodes[0].has("with"))
    is_verbless = all(isinstance(node, Item) or node in clause.spent or node.has(*_NO_VERB) for node in clause.nodes)
    if earlier.reports and goes_on and is_verbless:
        clause.reports = True
        for claim in clause.claims:
            if not claim.bound:
                claim.aside = "report"


def _tells_of_the_past(nodes: list[Node], index: int, claim: Claim) -> bool:
    """A wish that comes after the telling ends it, and a refusal makes a condition of it."""
    if any(node.has("no_go") for node in nodes[index : index + 8]):
        return False
    for word in reversed(nodes[max(index - 12, 0) : index]):
        if word.has("past", "past_time"):
            return True
        if word.has("need", "only", "prefer", "now", "wish"):
            return False
    for word in nodes[index + 1 : index + (2 if claim.bound else 6)]:
        if word.has("past_time"):
            return True
        if word.has("need", "only", "want", "quantity", "likeness"):
            break
    return False


def _report(clause: Clause, claim: Claim) -> None:
    verb = clause.nodes[0]
    if (
        verb.has("past")
        and not verb.has("copula", "activity")
        and " " not in verb.raw
        and (claim.bound or (isinstance(claim.item, Choice) and claim.item.subject != "weekday"))
    ):
        clause.links = clause.links | {"if"}  # "choveu mais de 2 mm, acabou" is a condition
        claim.doubt("claim", "report")
    else:
        clause.reports, claim.aside = True, "report"


def _is_climate(nodes: list[Node], index: int, claim: Claim) -> bool:
    """Whether the clause says how the place usually is: "prevailing winds are westerly", "8°C in March"."""
    near = nodes[max(index - 10, 0) : index + 6]
    is_time = claim.subjects[:1] in (["tide"], ["tide_flow"], ["weekday"]) or claim.kind in ("clock", "duration")
    if is_time or any(node.has(*_ASKING) and not node.has("habitual") for node in near):
        return False
    is_usual = any(node.has("habitual") for node in near) and any(node.has("copula") for node in near)
    in_a_month = at(nodes, index + 1).has("place") and any(node.has("month") for node in nodes[index + 2 : index + 4])
    averages = isinstance(claim.item, Choice) and at(nodes, index + 1).has("averaging")
    return (
        is_usual
        or averages
        or (in_a_month and claim.kind == "temperature" and claim.bound not in ("above", "below", "min", "max"))
    )


def _is_opening_time(nodes: list[Node], index: int) -> bool:
    """Whether the clause is about a shop or a service, and not about the person: "parking is free after 6pm"."""
    first = skip(nodes, 0, "article", "possessive")
    return (
        first < index
        and nodes[first].has("facility")
        and any(
            node.has("copula", "no_go", "want", "go", "starts", "busy", "unknown") for node in nodes[first : index + 3]
        )
        and not any(node.has("subject_person", "wish", "need") for node in nodes[first : min(index, first + 12)])
    )
