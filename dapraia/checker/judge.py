"""The verdict on one proposal. Once its quote has led to a mention, the mention counts and not the quote."""

import math
from dataclasses import dataclass
from functools import cached_property

from dapraia.analysis.lexicon import data
from dapraia.analysis.measures import dimension, fitting_subject, kin
from dapraia.analysis.mentions import Analysis, Candidate, Mention
from dapraia.analysis.nodes import Choice, Doubt, Node, Quantity, Span, Vague, overlap
from dapraia.checker.ground import Ground
from dapraia.checker.proposals import Proposal
from dapraia.fields import FIELDS, Field, Value, opposite
from dapraia.reading import Reason

_SAME_VALUE = 0.02  # a model rounds its conversions


@dataclass(frozen=True, slots=True)
class Kept:
    proposal: Proposal
    mention: Mention
    candidate: Candidate


@dataclass(frozen=True, slots=True)
class Refused:
    proposal: Proposal
    reason: Reason
    kind: str  # names its wording in the catalogue
    span: Span | None = None
    mention: Mention | None = None


def same_value(one: Value, other: Value) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=_SAME_VALUE, abs_tol=_SAME_VALUE)
    return one == other


class Judge:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._by_span: dict[Span, list[Mention]] = {}
        for mention in analysis.mentions:
            self._by_span.setdefault(mention.span, []).append(mention)

    @cached_property
    def _ground(self) -> Ground:
        return Ground(self._analysis.text)

    def judge(self, proposal: Proposal) -> Kept | Refused:
        if proposal.span and (kept := _best(proposal, self._by_span.get(proposal.span, []), exact=True)):
            return kept
        places = self._ground.occurrences(proposal.quote)
        if not places:
            return Refused(proposal, "not_in_text", "no_such_quote")
        mentions = self._analysis.mentions
        quoted = [mention for mention in mentions if _touches(places, mention.core)]
        decoys = [decoy for decoy in self._analysis.decoys if _touches(places, decoy.span)]
        near = [mention for mention in mentions if _touches(places, mention.reach)]
        if turned := next((mention for mention in quoted if _is_turned_round(proposal, mention, quoted)), None):
            return Refused(proposal, "flipped", "flipped", turned.span, turned)
        kept = (
            _best(proposal, quoted, exact=True)
            or _best(proposal, near, exact=True)
            or _best(proposal, quoted if quoted or decoys else near, exact=False)
        )
        if kept:
            return kept
        if decoys and not any(FIELDS[m.best.field] is opposite(proposal.field) for m in quoted if m.candidates):
            return Refused(proposal, "decoy", f"decoy_{decoys[0].kind}", decoys[0].span)
        return self._unmatched(proposal, places, quoted, near)

    def _unmatched(
        self, proposal: Proposal, places: list[Span], quoted: list[Mention], near: list[Mention]
    ) -> Kept | Refused:
        field = proposal.field
        for mention in quoted or near:
            if mention.subject == field.subject and mention.gap == "implausible":
                return Refused(proposal, "out_of_range", "implausible", mention.span)
            if mention.vague and not mention.offered and mention.subject != "clock":
                continue  # words that may ask for nothing have no side to be on
            if kept := _on_other_side(proposal, mention):
                return kept
            if mention.subject == field.subject and not (
                mention.vague and field.subject == "clock" and not _bounded(mention)
            ):
                return Refused(proposal, "flipped", "flipped", mention.span, mention)
        if place := next((place for place in places if self._may_be_idiom(field, place, quoted)), None):
            return self._idiom(proposal, place)
        if others := quoted or [mention for mention in near if _touches(places, mention.span)]:
            mention = others[0]
            unit = FIELDS[mention.best.field].unit if mention.candidates else None
            differs = unit and field.unit and dimension(unit) != dimension(field.unit)
            return Refused(
                proposal, "wrong_unit" if differs else "wrong_subject", "other_subject", mention.span, mention
            )
        return Refused(proposal, "not_in_text", "says_nothing", places[0])

    def _may_be_idiom(self, field: Field, place: Span, quoted: list[Mention]) -> bool:
        """Whether the words quoted could say something of this field that we cannot read: "mar de almirante"."""
        nodes = [node for node in self._analysis.nodes if overlap(place, node.span)]
        if any(
            field.subject in kin(m.subject) and (m.vague or FIELDS[m.best.field].kind != "number")
            for m in quoted
            if m.candidates
        ):
            return True
        if field.name == "tide_side" and any(c.field == "tide_hours" for m in quoted if m.doubts for c in m.candidates):
            return True
        if any(isinstance(node, Vague) and node.has("thermal") and field.subject == "water" for node in nodes):
            return True
        is_guessed = any(doubt.kind == "no_subject" and doubt.slot == "subject" for m in quoted for doubt in m.doubts)
        if is_guessed and any(_speaks_of(node, field) for node in self._analysis.nodes):
            return True  # "água a 24 é o ideal, mas a partir de 19 já entro" was only guessed to be a time
        if any(not mention.vague and mention.subject_is_sure and overlap(place, mention.core) for mention in quoted):
            return False
        if any(isinstance(node, Quantity) and node.unit for node in nodes) and field.kind == "number":
            return False  # every reading of a number with a unit is among its mention's candidates
        clause = next((span for span in self._analysis.clauses if overlap(place, span)), place)
        around = [node for node in self._analysis.nodes if overlap(clause, node.span)]
        if field.subject in data("measures")["always_named"]:
            return any(_speaks_of(node, field) for node in around) and not all(map(_is_understood, nodes))
        return any(_speaks_of(node, field) for node in nodes) or not all(map(_is_understood, nodes))

    def _idiom(self, proposal: Proposal, place: Span) -> Kept | Refused:
        field = proposal.field
        if not field.is_plausible(proposal.value):
            return Refused(proposal, "out_of_range", "implausible", place)
        for mention in self._analysis.mentions:
            if mention.offered and not mention.doubts and not mention.vague and mention.best.field == field.name:
                if same_value(mention.best.value, proposal.value):
                    return Kept(proposal, mention, mention.best)
                if mention.option is None:
                    return Refused(proposal, "conflict", "said_elsewhere", mention.span, mention)
        candidate = Candidate(field.name, proposal.value)
        return Kept(
            proposal,
            Mention(field.subject, place, place, place, [candidate], [Doubt("claim", "idiom", place)]),
            candidate,
        )


def _touches(places: list[Span], span: Span) -> bool:
    return any(overlap(place, span) for place in places)


def _is_turned_round(proposal: Proposal, mention: Mention, quoted: list[Mention]) -> bool:
    """A sure number put on the wrong side is flipped, whatever vague words the quote also holds."""
    if (
        mention.doubts
        or mention.vague
        or not same_value(mention.candidates[0].value if mention.candidates else "", proposal.value)
        or FIELDS[mention.best.field] is not opposite(proposal.field)
    ):
        return False
    return not any(c.field == proposal.field.name for other in quoted if not other.vague for c in other.candidates)


def _on_other_side(proposal: Proposal, mention: Mention) -> Kept | None:
    """Of a number that may be no limit at all, the side is not sure enough to overrule a proposal."""
    is_unsure = not mention.offered and any(doubt.slot == "claim" for doubt in mention.doubts)
    if not is_unsure or not mention.candidates or FIELDS[mention.best.field] is not opposite(proposal.field):
        return None
    if not isinstance(mention.best.value, float) or mention.vague or mention.best.unit == "beaufort":
        return None
    return Kept(proposal, mention, mention.best._replace(field=proposal.field.name))


def _bounded(mention: Mention) -> bool:
    return mention.span != mention.core or mention.offered


def _best(proposal: Proposal, mentions: list[Mention], *, exact: bool) -> Kept | None:
    """The reading of these mentions that has the proposal's field: with its value too, or else the likeliest."""
    fitting = [
        Kept(proposal, mention, candidate)
        for own in mentions
        for mention in ([own.same_as] if own.same_as and own.same_as.best.field == proposal.field.name else [own])
        for candidate in mention.candidates
        if candidate.field == proposal.field.name and (not exact or same_value(candidate.value, proposal.value))
    ]
    if not exact and isinstance(proposal.value, float):
        # Of two numbers for one field, the model meant the one that it copied unconverted.
        fitting.sort(key=lambda kept: kept.candidate.number != proposal.value)
    return min(fitting, key=lambda kept: not kept.mention.offered, default=None)


def _speaks_of(node: Node, field: Field) -> bool:
    if isinstance(node, Vague | Choice) and field.subject in (node.subject, *kin(node.subject)):
        return True
    word = node.get("subject")
    named = {fitting_subject(word, kind) for kind in data("measures")["words"].get(word, ())} | {node.get("measure")}
    if word == "wind":
        named.add("shore")
    return field.subject in named or (node.has("tide_word") and field.subject.startswith("tide"))


def _is_understood(node: Node) -> bool:
    """Whether the word is known to say nothing of the weather."""
    return not node.has(
        "unknown",
        "level",
        "warmth",
        "quality",
        "excess",
        "quantity",
        "calendar",
        "unmeasured",
        "busy",
        "tide_level",
        "flow",
        "compass",
        "shore",
        "half_day",
        "weekday",
        "size",
        "thing",
        "no_go",
    )
