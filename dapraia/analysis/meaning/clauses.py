"""Splits the nodes into clauses at punctuation and conjunctions, and a clause into parts of one claim each."""

from itertools import pairwise

from dapraia.analysis.meaning.parts import CONDITIONS, SENTENCE_BREAK, Claim, Clause, Part
from dapraia.analysis.nodes import Item, Node, at, glued, skip

_OPENS_STANCE = ("neg", "without", "except", "want", "need", "only", "with", "avoid", "prefer", "person", "go", "busy")


def split(nodes: list[Node]) -> list[Clause]:
    clauses: list[Clause] = []
    links: set[str] = {"stop"}
    sentence, item_link = 0, None
    for index, node in enumerate(nodes):
        if node.has("link") and _divides(nodes, index):
            if node.has("colon"):
                item_link = _item_link(clauses[-1] if clauses else None)
            elif node.has("stop") and not node.has("item_end"):
                item_link = None
            links.add(item_link if item_link and node.has("item_end") else node.get("link"))
            if not node.has("neg", "want"):
                continue
        if links:
            sentence += not links.isdisjoint(SENTENCE_BREAK)
            clauses.append(Clause(links - {"item", "or"} if "colon" in links else links, sentence, []))
            links = set()
        clauses[-1].nodes.append(node)
    clauses = _without_empty(clauses)
    for clause in clauses:
        clause.claims = [Claim(node) for node in clause.nodes if isinstance(node, Item)]
    return clauses


def _item_link(heading: Clause | None) -> str | None:
    """What joins the lines under a heading. They are one list, which the heading may judge."""
    if heading is None or any(isinstance(node, Item) for node in heading.nodes):
        return None
    return "or" if any(node.has("one_of") for node in heading.nodes) else "item"


def _without_empty(clauses: list[Clause]) -> list[Clause]:
    """A clause of mere courtesy must not stand between a limit and its verdict."""
    kept: list[Clause] = []
    pending: set[str] = set()
    for clause in clauses:
        if all(
            node.has("inert", "hedge", "correction") and not node.has("decoy", "want", "neg") for node in clause.nodes
        ):
            pending |= clause.links - {"if", "because"}
        else:
            clause.links |= pending
            kept.append(clause)
            pending = set()
    return kept


def _divides(nodes: list[Node], index: int) -> bool:
    node, before, after = nodes[index], at(nodes, index - 1), at(nodes, index + 1)
    link = node.get("link")
    if (
        node.has("bound")
        and glued(node, after)
        and after.has("quantity")
        and not before.has("quantity", "choice", "vague_item")
    ):
        return False  # "+26 graus"
    if node.has("bound_after"):  # "15+" against "sol + vento"
        return not (before.has("quantity", "unit") and (glued(before, node) or not after.has("subject", "vague_item")))
    if node.has("bound"):  # "+ de 15"
        return not at(nodes, skip(nodes, index + 1, "of")).has("quantity") or before.has("quantity", "choice")
    topic = at(nodes, skip(nodes, index - 1, "prefer", "inert", "want", step=-1))
    if link in ("colon", "dash") and topic.has("subject", "measure", "bound", "unmeasured", "tide_word", "lasting"):
        return isinstance(topic, Item) or at(nodes, index - 2).has("quantity")
    if link == "comma":
        earlier = at(nodes, skip(nodes, index - 1, "hedge", "comma", step=-1))
        waits = earlier.has("bound") and at(nodes, skip(nodes, index, "hedge", "comma")).has("quantity")
        waits = waits and not (earlier.has("bound_after") and at(nodes, index - 2).has("quantity", "subject"))
        trails = (
            before.has("quantity", "subject", "in_a_row")
            and after.has("bound_after")
            and at(nodes, index + 2).has("link", "edge")
        )
        return not (waits or trails or before.has("second_subject"))
    return True


def cut(clause: Clause) -> list[Part]:
    nodes = clause.nodes
    claims = clause.claims
    if len(claims) < 2:
        return [Part(clause, clause.links, nodes, claims[0] if claims else None)]
    position = {node: index for index, node in enumerate(nodes)}
    cuts, is_condition = [0], not clause.links.isdisjoint(CONDITIONS)
    marks_lead = nodes[0].has("want", "no_go") and not nodes[0].raw[:1].isalnum()  # "👍 10-16 knots 👎 onshore"
    for left, right in pairwise(claims):
        gap = range(position[left.item] + 1, position[right.item])
        low = max((index + 1 for index in gap if clause.spent.get(nodes[index]) is left), default=gap.start)
        high = min((index for index in gap if index >= low and nodes[index] in clause.spent), default=gap.stop)
        verdict = skip(nodes, low, "also", "inert")
        if verdict == high - 1 and nodes[verdict].has("closing_no") and nodes[high].has("subject"):
            cuts.append(high)  # in "vento sul não onda até 1 m" the "não" cannot lead a noun
        else:
            cuts.append(low if marks_lead else low + _cut_in(nodes[low:high], is_condition=is_condition))
    ends = [*cuts[1:], len(nodes)]
    return [
        Part(clause, {"run_on"} if start else clause.links, nodes[start:end], claim)
        for start, end, claim in zip(cuts, ends, claims, strict=True)
    ]


def _cut_in(gap: list[Node], *, is_condition: bool) -> int:
    """Where the free words between two claims stop being the first one's verdict and start to lead the second."""
    closing = [index for index, node in enumerate(gap) if node.has("no_go", "excess", "indifferent", "beyond")]
    if closing:
        return closing[0] + 1
    judged = skip(gap, 0, "copula", "inert", "intensifier", "neg", *(("person",) if is_condition else ()))
    has_copula = any(node.has("copula") for node in gap[:judged])
    if (
        at(gap, judged).has("want", "avoid", "go")
        and (has_copula or is_condition)
        and not at(gap, judged + 1).has("with")
    ):
        return judged + 1
    return next((index for index, node in enumerate(gap) if node.has(*_OPENS_STANCE)), len(gap))
