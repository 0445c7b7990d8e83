"""Choices become mentions. An unwanted one is the `not_` field, or else the complement."""

from dapraia.analysis.meaning.comparators import UPPER
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.habits import usually_wanted
from dapraia.analysis.meaning.parts import Claim, Part, Threat
from dapraia.analysis.meaning.polarity import weigh
from dapraia.analysis.meaning.values import candidates_for
from dapraia.analysis.measures import subjects_of
from dapraia.analysis.mentions import Candidate, Mention
from dapraia.analysis.nodes import Choice, Doubt, Item, Quantity, cover
from dapraia.fields import FIELDS, field_for


def listed_limits(part: Part, claim: Claim, item: Choice, context: Context) -> list[Mention]:
    wanted = usually_wanted(claim, context)
    usual = None if wanted is None else not wanted
    # A direction or a tide that is merely named is a wanted one far more often than not.
    firm_to = Threat.FAR if usual is None and not part.tossed else 0
    unwanted, doubts = weigh(
        part, usual=usual, strong=wanted is True and context.sport != "any" and not part.disliked, firm_to=firm_to
    )
    doubts += item.doubts
    if item.has("timed") and claim.bound == "above":
        unwanted = not unwanted  # "more than an hour from high tide is no good"
    if (part.linked("because") or part.nodes[0].has("restating")) and not part.explicit and not part.governed:
        doubts.append(Doubt("claim", "remark", part.span))  # "except north, which is offshore"
    if item.subject == "daylight" and unwanted and item.values == ("true",):
        doubts.append(Doubt("claim", "unusual", part.span))
    if item.subject == "daylight" and part.after.negative:
        doubts.append(Doubt("side", "scope", part.span))  # "dark doesn't bother us"
    if claim.bound and item.subject != "daylight" and not (item.has("timed") and claim.bound in UPPER):
        doubts.append(Doubt("claim", "direction_unclear", claim.span))
    subjects = claim.subjects[:1]
    if any(doubt.slot == "subject" for doubt in doubts):
        subjects = list(dict.fromkeys([*claim.subjects, *subjects_of(claim.kind or "")]))
    found = [_mention(part, item, subjects, unwanted, doubts)]
    if claim.head and claim.head.has("second_subject") and len(claim.subjects) == 2:
        found.append(_mention(part, item, claim.subjects[1:], unwanted, doubts))
        found[0].doubts.append(Doubt("subject", "subject_unclear", claim.head.span))  # "vento e swell de sul"
    found += [_detail(part, detail, unwanted, doubts) for detail in item.details]
    if item.has("either") and not unwanted:
        for number, each in enumerate(found):
            each.option = (item.start, number)
    for each in found:
        if claim.head and item.subject == "direction" and claim.head in part.clause.nodes:
            each.span = cover([each.span, claim.head.span])
        each.tolerated = not unwanted and part.has("tolerable") and not part.before.approves and not part.has("only")
        if part.indifferent and item.subject != "daylight":
            each.withdraw("tolerated", Doubt("claim", "tolerated", part.span))
        elif (unwanted and item.details and item.has("timed")) or (unwanted and len(found) > 1 and item.details):
            each.withdraw("no_field", Doubt("claim", "direction_unclear", part.span))
    return found


def _mention(part: Part, item: Choice, subjects: list[str], unwanted: bool, doubts: list[Doubt]) -> Mention:
    stances = [unwanted, not unwanted] if any(doubt.slot == "side" for doubt in doubts) else [unwanted]
    readings = [_candidate(subject, item.values, stance, part) for stance in stances for subject in subjects]
    found = part.mention(subjects[0], [candidate for candidate in readings if candidate], doubts)
    found.excludes = unwanted and field_for(subjects[0], "not_in") is None
    if readings[0] is None:
        found.withdraw("no_field")
    return found


def _candidate(subject: str, values: tuple[str, ...], unwanted: bool, part: Part) -> Candidate | None:
    if subject == "daylight":
        dark_is_fine = (
            (values[0] != "true") != unwanted or part.before.indifferent or (part.indifferent and values[0] != "true")
        )
        return Candidate("daylight", not dark_is_fine)
    field = (unwanted and field_for(subject, "not_in")) or field_for(subject, "in") or field_for(subject, "is")
    if field is None:
        return None
    complement = unwanted and field.side != "not_in"
    chosen = [choice for choice in field.choices if (str(choice) in values) != complement]
    if not chosen:
        return None
    return Candidate(field.name, field.normalise(chosen if field.kind == "list" else chosen[0]))


def _detail(part: Part, detail: Item, unwanted: bool, doubts: list[Doubt]) -> Mention:
    if isinstance(detail, Choice):
        return _mention(part, detail, [detail.subject], unwanted, doubts)
    assert isinstance(detail, Quantity)
    candidates = candidates_for(FIELDS["tide_hours"], detail.low, [detail.unit or ""])
    if any(doubt.kind == "around_tide" for doubt in detail.doubts):
        candidates += candidates_for(FIELDS["min_hours"], detail.low, [detail.unit or ""])
    found = part.mention("tide_hours", candidates, [*doubts, *detail.doubts])
    if not candidates:
        found.withdraw("implausible")
    return found
