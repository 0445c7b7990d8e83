"""Shares said without a percent sign: "a one in five chance", "menos da metade do céu"."""

from dapraia.analysis.grammar.numerals import fraction_at
from dapraia.analysis.measures import fitting_subject
from dapraia.analysis.nodes import Amount, Match, Node, at, bare, quantity, skip
from dapraia.units import convert

_UP_TO_TOPIC = ("bound", "of", "article", "hedge", "copula", "need", "neg", "inert", "colon", "at")


def share(nodes: list[Node], index: int) -> Match:
    found = _odds(nodes, index) or _fraction(nodes, index)
    if not found or not any(map(_comes_in_shares, (_topic(nodes, index - 1, -1), _topic(nodes, found[1], 1)))):
        return None
    node = quantity(nodes[index : found[1]], Amount(convert(found[0], "whole", "percent"), "percent"))
    node.doubt("amount", "loose_unit")
    return [node], found[1]


def _topic(nodes: list[Node], index: int, step: int) -> Node:
    return at(nodes, skip(nodes, index, *_UP_TO_TOPIC, step=step))


def _comes_in_shares(word: Node) -> bool:
    return fitting_subject(word.get("subject"), "percent") is not None or word.get("measure") == "rain_chance"


def _odds(nodes: list[Node], index: int) -> tuple[float, int] | None:
    if nodes[index].has("even_odds"):
        return 0.5, index + 1
    top = bare(nodes[index])
    count = top.low.number if top else float(nodes[index].has("one"))
    joint = skip(nodes, index + 1, "dash", "measure")
    end = skip(nodes, joint + 1, "dash") + 1
    whole = bare(at(nodes, end - 1))
    if not whole or not count or _has_unit(nodes, end):
        return None
    if at(nodes, end - 2).has("slash", "dash") and count == whole.low.number == 50:
        return 0.5, end
    return (count / whole.low.number, end) if nodes[joint].has("odds") and count < whole.low.number else None


def _fraction(nodes: list[Node], index: int) -> tuple[float, int] | None:
    found = (float(nodes[index].get("share")), index + 1) if nodes[index].has("share") else fraction_at(nodes, index)
    if not found or not at(nodes, skip(nodes, index - 1, "hedge", "article", step=-1)).has("bound"):
        return None
    return found if _comes_in_shares(_topic(nodes, found[1], 1)) or at(nodes, found[1]).has("edge", "link") else None


def _has_unit(nodes: list[Node], index: int) -> bool:
    return at(nodes, index).has("unit", "foreign_unit", "half_day", "thing", "calendar")
