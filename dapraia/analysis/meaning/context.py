"""What the whole text says that bears on each limit in it: the activity, and the units written elsewhere."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from dapraia.analysis.lexicon import Lexicon
from dapraia.analysis.measures import dimension
from dapraia.analysis.mentions import Preferences
from dapraia.analysis.nodes import Amount, Node, Quantity, quantity


@dataclass(frozen=True, slots=True)
class Context:
    activity: str | None
    sport: str  # what the activity lives on: "wind", "wave", "calm", or "any" where that is not known
    swims: bool
    speaks_of_surf: bool  # as a spot guide does, which names no activity
    has_surf_limits: bool  # a shore direction or a period, with no word for swell to rival the waves
    recalls_wind: bool  # "ontem deu 32 nós", after which a bare number is likely a wind too
    conventions: dict[str, Any]
    preferences: Preferences
    with_units: dict[str | None, list[Quantity]]  # by dimension


def read_context(text: str, nodes: list[Node], lexicon: Lexicon, preferences: Preferences) -> Context:
    activities = [node for node in nodes if node.has("activity")]
    # A sport says more than a general word such as "praia", and a noun makes a better name than a verb.
    sports = [node.get("activity") for node in activities if node.get("activity") not in ("", "any")]
    names = sorted(activities, key=lambda node: (node.get("activity") == "any", node.has("go", "want", "gear_only")))
    with_units: dict[str | None, list[Quantity]] = {}
    for node in nodes:
        if isinstance(node, Quantity) and node.unit and not node.low.size:
            with_units.setdefault(dimension(node.unit), []).append(node)
    for before, word in pairwise(nodes):
        if before.has("bare_place") and word.has("unit"):  # "in knots" lends its unit as a number would
            with_units.setdefault(dimension(word.get("unit")), []).append(quantity([word], Amount(0, word.get("unit"))))
    return Context(
        activity=" ".join(text[names[0].start : names[0].end].lower().split()) if names else None,
        sport="wind" if "wind" in sports else sports[0].replace("swim", "calm") if sports else "any",
        swims="swim" in sports,
        speaks_of_surf=any(node.has("surf_word") for node in nodes),
        has_surf_limits=("seconds" in with_units or any(getattr(node, "subject", "") == "shore" for node in nodes))
        and not any(node.get("subject") == "swell" or node.has("unmeasured") for node in nodes),
        recalls_wind="speed" in with_units and any(node.has("past", "past_time") for node in nodes),
        conventions=lexicon.conventions,
        preferences=preferences,
        with_units=with_units,
    )
