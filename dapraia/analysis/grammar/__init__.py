"""Words become typed spans, through an ordered list of productions. Each is tried where one of its roles stands."""

from dapraia.analysis.grammar import (
    amounts,
    choices,
    clocks,
    corrections,
    decoys,
    homographs,
    loose_ends,
    numerals,
    ranges,
    shares,
    tides,
    vague,
)
from dapraia.analysis.nodes import Node, Production, rewrite

_PRODUCTIONS: tuple[tuple[Production, str], ...] = (
    (decoys.numbering, "quantity marker"),
    (homographs.negator, "weak_neg"),
    (homographs.intensifier, "after_neg"),
    (homographs.nuisance, "nuisance"),
    (homographs.occupation, "weak_busy"),
    (homographs.inversion, "inverts"),
    (homographs.reflexive, "reflexive"),
    (homographs.privative, "weak_without"),
    (homographs.until, "until"),
    (homographs.nor, "nor"),
    (numerals.spelled, "number"),
    (decoys.shape, "quantity shape currency"),
    (decoys.code, "capitals"),
    (numerals.decimal, "quantity point"),
    (numerals.repeated, "quantity"),
    (shares.share, "quantity fraction one share even_odds"),
    (numerals.fraction, "quantity fraction one"),
    (numerals.signed, "minus dash plus_sign"),
    (clocks.digits, "quantity clock_word"),
    (decoys.timestamp, "bracket"),
    (clocks.minutes_first, "quantity fraction"),
    (amounts.force, "force"),
    (amounts.gusting, "quantity"),
    (amounts.decade, "quantity decade_part"),
    (amounts.with_unit, "quantity one unit size"),
    (amounts.the_hour, "article tide_part place"),
    (amounts.smaller_unit, "quantity"),
    (clocks.spoken, "quantity one"),
    (clocks.half_of_day, "quantity"),
    (amounts.unit_first, "unit"),
    (decoys.labelled, "label"),
    (corrections.retracted, "quantity"),
    (ranges.margin, "quantity"),
    (ranges.between, "quantity"),
    (corrections.retracted, "quantity"),
    (corrections.amended, "quantity"),
    (ranges.restated, "quantity"),
    (decoys.counted, "quantity"),
    (clocks.or_duration, "quantity"),
    (clocks.of_the_message, "notifies"),
    (tides.state, "tide_word tide_level flow"),
    (corrections.retracted, "choice"),
    (tides.time_after, "choice"),
    (tides.time_from, "quantity tide_relation tide_part"),
    (choices.weekdays, "weekday"),
    (choices.compass, "compass"),
    (choices.bearing, "quantity"),
    (choices.shore, "shore"),
    (choices.daylight, "daylight"),
    (corrections.retracted, "choice"),
    (vague.described, "subject level warmth vague too"),
    (vague.wind_strength, "choice"),
    (vague.part_of_day, "part_of_day"),
    (homographs.enclitic, "dash"),
    (homographs.copula, "weak_copula"),
    (homographs.exception, "except"),
    (homographs.noun, "also_noun thing"),
    (homographs.particle, "particle"),
    (choices.joint_subjects, "subject"),
    (loose_ends.unfinished, "quantity choice"),
)
_TRIGGERED = tuple((production, frozenset(roles.split())) for production, roles in _PRODUCTIONS)


def build(nodes: list[Node]) -> list[Node]:
    present = {role for node in nodes for role in node.roles} | {"quantity", "choice"}
    for production, triggers in _TRIGGERED:
        if not triggers.isdisjoint(present):
            nodes = rewrite(nodes, production, triggers)
    return nodes
