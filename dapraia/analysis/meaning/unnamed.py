"""A claim that no word of its clause names takes the last subject spoken of, or else its unit's default."""

from itertools import pairwise
from typing import NamedTuple

from dapraia.analysis.meaning.comparators import UPPER
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.parts import Claim, Clause
from dapraia.analysis.meaning.subjects import is_place, is_speed, is_water, name, subject_for
from dapraia.analysis.measures import dimension_of_subject, fitting_subject, subjects_of
from dapraia.analysis.nodes import Choice, Item, Node, Quantity, Vague, at, skip

_LOWEST_FAHRENHEIT = 55
_LIGHTEST_LIMIT = 8  # a smaller bare number is seldom a wind
_COOLEST_WISH = 20
_LOWER = ("above", "from", "min")
_CLAUSES_BACK = 2
_WIDEST_GAP = 10  # in characters


class _Spoken(NamedTuple):
    word: Node
    clause: Clause
    number: int  # of its clause
    is_place: bool


def fill_in(clauses: list[Clause], context: Context) -> None:
    previous, previous_number = None, 0  # the last claim about the weather, and its clause
    spoken: dict[str, _Spoken] = {}  # the last word of each class
    for number, clause in enumerate(clauses):
        position = {node: index for index, node in enumerate(clause.nodes)}
        following = [
            *clause.claims[1:],
            *(claim for later in clauses[number + 1 : number + 2] for claim in later.claims[:1]),
        ]
        for order, claim in enumerate(clause.claims):
            if not claim.subjects:
                if claim.kind is None and order < len(following):
                    _borrow_unit(claim, following[order])
                near = previous if number - previous_number <= _CLAUSES_BACK else None
                _Unnamed(claim, clause, position[claim.item], context).fill(near, list(spoken.values())[::-1], number)
            if claim.subjects and claim.subjects[0] not in ("weekday", "duration"):
                previous, previous_number = claim, number
        for word, index in position.items():
            if word.has("subject"):
                spoken.pop(word.get("subject"), None)
                spoken[word.get("subject")] = _Spoken(word, clause, number, is_place(clause.nodes, index))


def share_units(clauses: list[Clause]) -> None:
    """In "acima de 15 e abaixo de 25 nós" one unit covers both ends, as it would in a range."""
    claims = [claim for clause in clauses for claim in clause.claims]
    for pair in pairwise(claims):
        for claim, other in (pair, pair[::-1]):
            bare, written = claim.item, other.item
            if not isinstance(bare, Quantity) or not isinstance(written, Quantity) or bare.unit or not written.unit:
                continue
            is_near = pair[1].span[0] - pair[0].span[1] <= _WIDEST_GAP and written.unit not in (
                "km",
                "beaufort",
                "cm",
                "percent",
                "clock",
            )
            if (
                is_near
                and claim.subjects == other.subjects
                and _completes(claim, other)
                and not (bare.high or written.high)
            ):
                bare.low = bare.low._replace(unit=written.unit)


def _is_complement(entry: _Spoken) -> bool:
    """The "água" of "na beira d'água"."""
    nodes = entry.clause.nodes
    return at(nodes, skip(nodes, nodes.index(entry.word) - 1, "of", "article", step=-1)).has(
        "thing", "unknown", "quantity"
    )


def _is_scenery(entry: _Spoken) -> bool:
    """The sea of "ver o mar" or "não entendo nada de mar" awaits no number."""
    nodes = entry.clause.nodes
    lead = at(nodes, skip(nodes, nodes.index(entry.word) - 1, "article", step=-1))
    return entry.word.get("subject") == "sea" and lead.has("verb", "unknown", "neg", "of", "thing")


def _completes(claim: Claim, other: Claim) -> bool:
    return bool(claim.bound and other.bound) and (claim.bound in UPPER) != (other.bound in UPPER)


def _borrow_unit(claim: Claim, following: Claim) -> None:
    """In "acima de 15 e abaixo de 25 nós" the unit at the end covers both."""
    if _completes(claim, following) and not following.named and following.kind in ("speed", "length", "temperature"):
        claim.kind = following.kind


class _Unnamed:
    def __init__(self, claim: Claim, clause: Clause, index: int, context: Context) -> None:
        self.claim, self.nodes, self.index, self.context = claim, clause.nodes, index, context
        self.links = clause.links
        self.nearby = clause.nodes[max(index - 12, 0) : index + 12]

    def fill(self, previous: Claim | None, spoken: list[_Spoken], number: int) -> None:
        claim = self.claim
        fitting = [entry for entry in spoken if subject_for(claim, entry.word)]
        free = (
            entry
            for entry in fitting
            if number - entry.number <= _CLAUSES_BACK and entry.word not in entry.clause.spent
        )
        if len({subject_for(claim, entry.word) for entry in free if not entry.is_place}) > 1 and claim.kind:
            claim.doubt("subject", "subject_unclear")  # "the water, never mind the air, must be over 17°C"
        waiting = next((entry for entry in fitting if self._is_waiting(entry, previous, number)), None)
        value = at(self.nodes, skip(self.nodes, self.index + 1, "of", "range_open", "bound", "at", "with", "hedge"))
        if claim.item.has("names_wind") or (claim.kind == "direction" and is_speed(value) and not waiting):
            claim.subjects, claim.named = ["wind_direction"], True
        elif waiting:
            name(claim, waiting.word)
            waiting.clause.spent[waiting.word] = claim
            is_far = (
                claim.kind == "temperature"
                and (waiting.word not in waiting.clause.nodes[-3:] or _is_complement(waiting))
                and waiting.number != number
            )
            if (waiting.is_place or is_far) and not self._has("pronoun"):
                claim.doubt("subject", "subject_unclear")
        elif previous and (subject := self._continued(previous)):
            self._continue(previous, subject)
        elif claim.kind:
            self._default(claim.kind, next((subject_for(claim, entry.word) for entry in fitting), None))
        elif isinstance(claim.item, Quantity):
            self._guess(claim.item)

    def _has(self, *roles: str) -> bool:
        return any(node.has(*roles) for node in self.nearby)

    def _is_waiting(self, entry: _Spoken, previous: Claim | None, number: int) -> bool:
        """Whether a subject word just before still lacks its value: "vento, no máximo 20"."""
        word, kind = entry.word, self.claim.kind
        if word in entry.clause.spent or isinstance(word, Item) or number - entry.number > _CLAUSES_BACK:
            return False
        if (
            previous
            and isinstance(previous.item, Quantity)
            and previous.kind == kind
            and word.start < previous.item.start
        ):
            return False
        if kind == "temperature" and (self._has("of_the_air") or _is_scenery(entry)):
            return word.get("subject") not in ("sea", "water")
        return kind is not None or not (entry.is_place or word.has("activity"))

    def _owner(self) -> Node | None:
        """The noun of "the pool is at least 80°F" or "parents of under 8s", which may own the number."""
        nodes = self.nodes
        verb = skip(nodes, self.index - 1, "bound", "hedge", "neg", "at", "between", step=-1)
        noun = at(nodes, skip(nodes, verb, "copula", "need", "neg", "of", step=-1))
        is_complement = at(nodes, verb).has("of") and not at(nodes, verb - 1).has("need", "want")
        is_noun = noun.has("thing", "name", "gear", "unknown") and not noun.has("activity")
        return noun if is_noun and (is_complement or at(nodes, verb).has("copula")) else None

    def _continued(self, previous: Claim) -> str | None:
        """The subject of "mas nunca acima de 25", from the claim before it."""
        item, kind, last = self.claim.item, self.claim.kind, previous.subjects[0]
        if last == "clock":
            is_hour = isinstance(item, Quantity) and kind is None and item.low.number <= 24
            is_hour = is_hour and not (self.claim.bound in _LOWER and not self._has("clock_cue", "range_open"))
            return last if is_hour and isinstance(previous.item, Quantity) else None
        if kind is None and isinstance(item, Quantity) and self._changes_subject(previous, item):
            return None
        if last == "gust" and not isinstance(previous.item, Quantity):
            return "wind" if kind in (None, "speed") else None
        if dimension_of_subject(last) not in (None, "direction") and kind in (None, dimension_of_subject(last)):
            return last
        word = "wind" if last in ("shore", "wind_direction") else (previous.head or previous.item).get("subject")
        subject = fitting_subject(word or last, kind)
        return None if subject == "water" else subject

    def _changes_subject(self, previous: Claim, item: Quantity) -> bool:
        """A bare number that cannot be about what came before: "sunny and over 25", "flat water, 70+"."""
        if not isinstance(previous.item, Vague):
            return item.low.number >= _LOWEST_FAHRENHEIT and getattr(previous.item, "unit", None) in (
                "mph",
                "knot",
                "ft",
            )
        if previous.subjects[0] in ("cloud", "rain_chance"):
            return self.claim.bound in _LOWER or not previous.item.has("noun") or previous.item.level == "low"
        return item.low.number >= _LOWEST_FAHRENHEIT and dimension_of_subject(previous.subjects[0]) != "temperature"

    def _continue(self, previous: Claim, subject: str) -> None:
        claim, item = self.claim, self.claim.item
        claim.subjects, claim.kind = [subject], dimension_of_subject(subject)
        claim.head, claim.named = previous.head, previous.named
        default = subjects_of(claim.kind or "")[0]
        follows_number = isinstance(previous.item, Quantity) and previous.subjects[0] == subject
        is_bare = isinstance(item, Quantity) and item.unit is None
        is_near = subject != "water" or self._stays_with_water(previous)
        describes = not isinstance(previous.item, Quantity) and subject in (previous.subjects[0], "swell")
        if subject == "clock" and not any(word.has("clock_cue", "to") for word in claim.bound_words):
            claim.subjects = ["clock", "wind", "air"]
            claim.doubt("subject", "no_subject")
        elif subject == default or (is_near and (describes or (follows_number and _completes(claim, previous)))):
            item.doubts += [doubt for doubt in previous.item.doubts if doubt.slot == "subject" and follows_number]
        else:
            if (
                follows_number
                and not (_completes(claim, previous) and "stop" not in self.links)
                and subject in ("gust", "water")
                and not (is_bare and (claim.bound in UPPER or subject == "water"))
            ):
                claim.subjects = [default]
            claim.doubt("subject", "subject_unclear")
        is_idle = claim.is_point and not self._has("excess", "need", "quantifier", "no_go", "want")
        if (is_bare and is_idle) or ((is_bare or claim.kind == "seconds") and self._owner()):
            claim.aside = "no_subject"

    def _stays_with_water(self, previous: Claim) -> bool:
        """Air is the default, so only a close and fitting sequel is surely the water's: "água quente, acima de 24"."""
        caps_warmth = isinstance(previous.item, Vague) and previous.item.level == "high" and self.claim.bound in UPPER
        is_close = self.claim.span[0] - previous.span[1] <= 2 * _WIDEST_GAP
        return is_close and "stop" not in self.links and not caps_warmth

    def _guess(self, item: Quantity) -> None:
        """A number with neither unit nor subject."""
        claim = self.claim
        if claim.is_point and not self._has("excess", "quantifier"):
            return
        top = (item.high or item.low).number
        is_hot = any(word.has("thermal_bound") for word in claim.bound_words)
        only_degrees = [kind for kind in self.context.with_units if kind in ("speed", "temperature")] == ["temperature"]
        # Only those who sail ask for wind above a limit.
        is_warmth = claim.bound in _LOWER and top >= _COOLEST_WISH and self.context.sport != "wind"
        is_warmth = is_warmth and (
            self.context.swims or any(node.get("subject") in ("cloud", "sun") for node in self.nearby)
        )
        if is_hot or is_warmth or top >= _LOWEST_FAHRENHEIT or (only_degrees and top > 12 and not item.high):
            claim.subjects = ["air", "water", "wind"]
        elif (self.context.sport == "wind" or self.context.recalls_wind) and max(
            item.low.number, _LIGHTEST_LIMIT
        ) <= top:
            claim.subjects = ["wind", "clock", "gust"]
        elif top <= 24 and (item.high or any(word.has("clock_cue") for word in claim.bound_words)):
            claim.subjects = ["clock", "wind", "wave"]
        else:
            claim.subjects = ["wind", "air", "water", "wave", "gust", "clock", "uv"]
            if top < _LIGHTEST_LIMIT or self._has("thing", "unknown", "gear", "travel", "decoy"):
                claim.aside = "no_subject"
        if any(doubt.kind == "loose_range" for doubt in item.doubts) or self._owner():
            claim.aside = "no_subject"
        claim.kind = dimension_of_subject(claim.subjects[0])
        claim.doubt("subject", "no_subject")

    def _default(self, kind: str, spoken: str | None) -> None:
        claim, owner = self.claim, self._owner()
        claim.subjects = subjects_of(kind)
        if kind == "temperature":
            spoken = "water" if self._has("wet") else None
        if kind != "speed":
            claim.subjects.sort(key=lambda subject: subject != spoken)
        sure = self._is_sure(kind, spoken)
        if owner or not sure:
            claim.doubt("subject", "subject_unclear", owner.span if owner else None)
        is_size = isinstance(claim.item, Quantity) and claim.item.low.size is not None
        is_others = owner and (kind == "seconds" or (kind == "length" and not sure and not owner.has("name", "wet")))
        if (
            is_others
            or (kind == "percent" and not spoken)
            or (kind == "length" and claim.is_point and not sure and not is_size)
        ):
            claim.aside = "no_subject"
        if kind == "direction" and not claim.item.has("capitals", "quadrant"):
            claim.aside = self._why_no_direction(spoken)

    def _is_sure(self, kind: str, spoken: str | None) -> bool:
        item, context = self.claim.item, self.context
        if kind == "temperature":
            return (self._has("of_the_air") and not spoken) or not (
                spoken or context.swims or self._has("pronoun") or any(map(is_water, self.nearby))
            )
        if kind == "length":
            is_size = isinstance(item, Quantity) and item.low.size is not None
            return self.claim.subjects[0] == "wave" and (context.sport == "wave" or is_size or self._is_among_surf())
        if kind == "seconds":
            return context.sport == "wave" or spoken is not None
        return kind in ("speed", "index")

    def _is_among_surf(self) -> bool:
        """ "3-4 ft, offshore, mid tide"."""
        return self.context.sport == "any" and self.context.has_surf_limits and not self.claim.is_point

    def _why_no_direction(self, spoken: str | None) -> str | None:
        """ "litoral norte" is a place; a bare "norte" may be anything."""
        lead, after = (
            at(self.nodes, skip(self.nodes, self.index - 1, "article", step=-1)),
            at(self.nodes, self.index + 1),
        )
        is_judged = ("if" in self.links or self._has("no_go", "avoid", "neg", "only", "except")) and not lead.has(
            "place", "of", "purpose"
        )
        is_origin = lead.has("range_open") or (spoken and lead.has("of", "edge", "except", "out_of"))
        is_arc = isinstance(self.claim.item, Choice) and len(self.claim.item.values) > 2
        if is_judged or is_arc or lead.has("with") or (is_origin and (spoken or not lead.has("of"))):
            return None
        names_place = lead.has("place", "of", "purpose", "thing", "unknown", "go") or after.has(
            "thing", "unknown", "place_noun"
        )
        names_place = names_place and not (lead.has("of") and at(self.nodes, self.index - 2).has("unknown"))
        return "remark" if names_place else "no_subject"
