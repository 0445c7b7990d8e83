"""Words that change a limit name values that are no limit: the one given up, and the size of a step."""

from dapraia.analysis.meaning.parts import Part
from dapraia.analysis.nodes import Doubt, Item, Node, Quantity, at, skip
from dapraia.fields import FIELDS, field_for


def mind(nodes: list[Node], by_start: dict[int, Part]) -> None:
    replacing: Node | None = None
    for index, node in enumerate(nodes):
        if node.has("given_up"):
            replacing = node
        elif replacing and isinstance(node, Item):
            if part := by_start.get(node.start):
                _withdraw(part, "given_up", replacing)
                _allow_refusal(part)
            replacing = None
        elif node.has("step") and (part := _step(nodes, index, by_start)):
            _withdraw(part, "step", node)


def _step(nodes: list[Node], index: int, by_start: dict[int, Part]) -> Part | None:
    """ "lower the waves by 1 m" and "wind down 5 knots", but not "out by 9" or "and by 20 knots I'm done"."""
    amount = at(nodes, skip(nodes, index + 1, "hedge"))
    if not isinstance(amount, Quantity) or at(nodes, index - 1).has("edge", "link"):
        return None
    part = by_start.get(amount.start)
    return part if part and all(mention.subject != "clock" for mention in part.mentions) else None


def _allow_refusal(part: Part) -> None:
    """A model may fairly take "instead of onshore" as no onshore wind."""
    for mention in part.mentions:
        if mention.candidates and FIELDS[mention.best.field].side == "in":
            refused = field_for(FIELDS[mention.best.field].subject, "not_in")
            mention.candidates += [mention.best._replace(field=refused.name)] if refused else []


def _withdraw(part: Part, kind: str, word: Node) -> None:
    for mention in part.mentions:
        mention.withdraw(kind, Doubt("claim", kind, word.span))
