"""A number or a range, with its comparator and stance, becomes minimums and maximums."""

from dapraia.analysis.meaning.comparators import NAMING, UPPER
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.hours import MIDNIGHT, hours_of
from dapraia.analysis.meaning.parts import Claim, Part, Threat
from dapraia.analysis.meaning.points import side_of_point
from dapraia.analysis.meaning.polarity import weigh
from dapraia.analysis.meaning.sides import is_one_sided, side_of_bound
from dapraia.analysis.meaning.values import candidates_for, units_of, vague_value
from dapraia.analysis.measures import leaning, subjects_of, to_base
from dapraia.analysis.mentions import Candidate, Mention
from dapraia.analysis.nodes import Amount, Doubt, Quantity
from dapraia.fields import OTHER_SIDE, Side, field_for

_STRICT = ("above", "below")


def bounds_of(part: Part, claim: Claim, item: Quantity, parts: list[Part], context: Context) -> list[Mention]:
    reader = _Bounds(part, claim, item, parts, context)
    is_listed = item.has("joint") and any(doubt.kind == "loose_range" for doubt in item.doubts)
    if (item.has("gusting") or is_listed) and item.high:  # "15G25", "wind and gusts under 15 and 22 knots"
        side, doubts = reader.side(item.low)
        pairs = zip(claim.subjects if is_listed else ("wind", "gust"), (item.low, item.high), strict=False)
        return [reader.bound(subject, end, side, doubts) for subject, end in pairs]
    subjects = claim.subjects if item.has("joint") else claim.subjects[:1]
    return [found for subject in subjects for found in reader.about(subject)]


def _around_midnight(until: Mention, since: Mention) -> None:
    """Refused hours that touch or cross midnight leave one stretch of the day, and no alternative."""
    edges = [each for each in (until, since) if each.number in (0, MIDNIGHT)]
    if edges or until.number > since.number:
        _leave_one([until, since], idle=edges)


def _leave_one(ends: list[Mention], idle: list[Mention]) -> None:
    for each in ends:
        each.option, each.is_excluded_end = None, False
    for each in idle:
        each.withdraw(None)


class _Bounds:
    def __init__(self, part: Part, claim: Claim, item: Quantity, parts: list[Part], context: Context) -> None:
        self.part, self.claim, self.item, self.parts, self.context = part, claim, item, parts, context

    def about(self, subject: str) -> list[Mention]:
        item, claim, part = self.item, self.claim, self.part
        if item.high and not claim.bound and (not part.excess or subject == "clock"):
            return self._range(subject, item.low, item.high)
        if item.unit == "beaufort" and claim.is_point and not part.unwanted and not part.excess:
            if strange := [node for node in part.nodes if node.has("unknown") and not node.has("name")]:
                part.threaten(Threat.CLOSE, "unknown_words", strange)  # one of them may be its comparator
            return self._range(subject, item.low, item.low)
        side, doubts = self.side(item.low)
        end = item.low
        if item.high:
            end = item.high if (side == "max") != (part.unwanted and not claim.bound) else item.low
            doubts.append(Doubt("claim", "bound_on_range", claim.span))
        found = self.bound(subject, end, side, doubts)
        found.firm, found.weak = claim.bound in NAMING, not claim.bound and not part.excess and subject != "duration"
        if part.indifferent and (subject == "clock" or claim.bound not in ("upto", "max")):
            found.withdraw("tolerated", Doubt("claim", "tolerated", part.span))
        if not item.high:
            return [found]
        far = self.bound(subject, item.low if end is item.high else item.high, OTHER_SIDE[side], doubts)
        far.withdraw(None)
        return [found, far]

    def _range(self, subject: str, low: Amount, high: Amount) -> list[Mention]:
        is_clock = subject == "clock"
        firm_to = Threat.FAR if is_clock else Threat.NEAR
        unwanted, doubts = weigh(self.part, usual=None if is_clock else False, strong=False, firm_to=firm_to)
        # The ends keep their sides whatever the stance, so doubt about it is doubt that this is the limit.
        doubts = [doubt._replace(slot="claim") for doubt in doubts]
        if unwanted and not is_clock:  # a range of weather is seldom refused
            unwanted, doubts = not self.part.threats, doubts or [Doubt("claim", "unusual", self.part.span)]
        self.part.unwanted = unwanted
        if unwanted:
            found = [self.bound(subject, low, "max", doubts), self.bound(subject, high, "min", doubts)]
            for number, each in enumerate(found):
                each.option, each.is_excluded_end = (self.item.start, number), True
        else:
            found = [self.bound(subject, low, "min", doubts), self.bound(subject, high, "max", doubts)]
        turned: tuple[Side, Side] = ("min", "max") if unwanted else ("max", "min")
        for each, end, side in zip(found, (low, high), turned, strict=True):
            if doubts and (unwanted or is_clock):
                each.candidates += self.bound(subject, end, side, []).candidates
            if each.gap == "no_field" and not unwanted:
                each.gap = None  # "chuva de 0 a 20%" has its maximum
        if unwanted and is_clock and all(each.candidates for each in found):
            _around_midnight(*found)
        elif unwanted and subject in ("wind", "gust"):  # nobody who refuses force 6 to 8 wants force 9
            lean, _ = leaning(subject, (self._rough(low) + self._rough(high)) / 2, self._sport(low))
            _leave_one(found, idle=[found[0] if lean == "min" else found[1]])
        return found

    def side(self, end: Amount) -> tuple[Side, list[Doubt]]:
        claim, part = self.claim, self.part
        subject = claim.subjects[0]
        lean, strong = leaning(subject, self._rough(end), self._sport(end))
        if not claim.bound:
            return side_of_point(part, claim, self.item, lean or "min")
        return side_of_bound(part, claim, (lean, strong))

    def _sport(self, end: Amount) -> str:
        sport = self.context.sport
        if sport == "any" and self.context.speaks_of_surf:
            return "wave"
        return "knots" if sport == "any" and end.unit in ("knot", "beaufort") else sport

    def _rough(self, end: Amount) -> float:
        if end.size:
            return (vague_value(f"size_{end.size}", self.context) or ("", 0))[1]
        subject = self.claim.subjects[0]
        return to_base(end._replace(unit=units_of(self.item, end, subject, self.context)[0][0]))

    def bound(self, subject: str, end: Amount, side: Side, side_doubts: list[Doubt]) -> Mention:
        claim, item = self.claim, self.item
        doubts = [*side_doubts, *item.doubts]
        sides = [side, OTHER_SIDE[side]] if any(doubt.slot == "side" for doubt in doubts) else [side]
        subjects = [subject]
        if any(doubt.slot == "subject" for doubt in doubts):
            either = ["clock", "duration"] if claim.kind in ("clock", "duration") and item.unit else []
            subjects = list(dict.fromkeys([subject, *claim.subjects, *subjects_of(claim.kind or ""), *either]))
        readings = [self._readings(each, end, way) for way in sides for each in subjects]
        first, unit_doubt = readings[0]
        if unit_doubt:
            doubts.append(Doubt("amount", unit_doubt, item.span))
        found = self.part.mention(subject, [candidate for found, _ in readings for candidate in found], doubts)
        found.vague = end.size is not None
        if not first and not (found.candidates and side == "min" and is_one_sided(subject)):
            found.withdraw("no_field" if field_for(subject, side) is None else "implausible")
        return found

    def _readings(self, subject: str, end: Amount, side: Side) -> tuple[list[Candidate], str | None]:
        field = field_for(subject, side)
        if field is None:
            return [], None
        item, part = self.item, self.part
        if end.size:
            return [Candidate(field.name, self._rough(end))], None
        if subject == "clock":
            if end.number > 24.99 or end.number < 0:
                return [], None
            is_end = side == "max"
            options = hours_of(item, part, self.parts, self.context, is_end=is_end)[end is item.high]
            if item.high and is_end != (end is item.high):
                options = [hour % MIDNIGHT if not is_end else hour or float(MIDNIGHT) for hour in options]
            found = [Candidate(field.name, hour, hour, "clock", "clock") for hour in options]
            return found, "half_of_day" if len(set(options)) > 1 else None
        if end.unit == "clock":
            end = end._replace(unit="hour")
        units, doubt = units_of(item, end, subject, self.context)
        turned = (side == "max") != (self.claim.bound in UPPER) if self.claim.bound else part.unwanted
        included = (self.claim.bound in _STRICT) == bool(turned)
        found = candidates_for(field, end, units, included=included)
        return found, doubt or ("force_edge" if len(found) > 1 else None)
