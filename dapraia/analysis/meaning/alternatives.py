"""Finds the options of an "ou", and the times that can only be alternatives: "das 6 às 9 e das 16 às 18"."""

from itertools import pairwise, zip_longest

from dapraia.analysis.meaning.parts import Part
from dapraia.analysis.mentions import Mention
from dapraia.analysis.nodes import Doubt, cover
from dapraia.fields import FIELDS

_FAMILY = {"weekday": "time", "clock": "time", "daylight": "time", "tide_flow": "tide"}


def group(parts: list[Part]) -> None:
    runs: list[list[Part]] = []
    for part in parts:
        if runs and part.linked("run_on"):
            runs[-1].append(part)
        else:
            runs.append([part])
    # An aside may stand before the "ou": "de norte, que a serra abriga, ou …".
    runs = [
        run for run, after in zip_longest(runs, runs[1:]) if run[0].claim or not (after and _is_aside(run[0], after[0]))
    ]
    runs = [piece for run in runs for piece in _at_second_day(run)]
    for left, right in pairwise(runs):
        joint = right[0]
        if joint.linked("or") and not joint.linked("unless"):
            _either(left, right)
        elif (
            joint.linked("provided", "if") and not joint.linked("comma") and any(m.option for m in _offered(left[-1:]))
        ):
            for mention in _offered(right):  # it may hold for the last option alone
                mention.doubts.append(Doubt("claim", "conditional", joint.span))
        elif not joint.linked("but", "because", "so", "if", "unless") and _cannot_both_hold(
            _timed(left), _timed(right)
        ):
            shared = {_subject(part) for part in left} & {_subject(part) for part in right}
            _join(
                *(
                    [part for part in run if part in _timed(run) or (part.claim and _subject(part) in shared)]
                    for run in (left, right)
                )
            )


def _is_aside(part: Part, following: Part) -> bool:
    return part.links == {"comma"} and following.links >= {"comma", "or"} and not part.has("unmeasured")


def _at_second_day(run: list[Part]) -> list[list[Part]]:
    """Unpunctuated "sábado de manhã domingo à tarde" is two runs."""
    pieces: list[list[Part]] = [[]]
    for part in run:
        if _subject(part) == "weekday" and not part.unwanted and {"weekday", "clock"} <= set(map(_subject, pieces[-1])):
            pieces.append([])
        pieces[-1].append(part)
    return pieces


def _offered(parts: list[Part]) -> list[Mention]:
    return [mention for part in parts for mention in part.mentions if mention.offered]


def _subject(part: Part) -> str:
    return part.mentions[0].subject if part.mentions else ""


def _family(part: Part) -> str:
    return _FAMILY.get(_subject(part), _subject(part))


def _timed(run: list[Part]) -> list[Part]:
    return [part for part in run if _family(part) == "time" and _offered([part]) and not part.unwanted]


def _either(left: list[Part], right: list[Part]) -> None:
    sides = left[-1], right[0]
    is_refused = all(side.unwanted or (side.governed and side.refuses) for side in sides)
    if is_refused or any(side.indifferent for side in sides):
        return  # "nem um nem outro", "if it tops 2 m or doesn't reach 1 m, I stay home": both hold
    if right[0].has("busy") and right[0].has("subject_person") and right[0].linked("comma"):
        for mention in _offered(right):  # "ou o mar passa de 1 m, ou eu durmo até tarde"
            mention.withdraw(None, Doubt("claim", "remark", right[0].span))
        return
    if left[-1].unwanted and not left[-1].explicit and not right[0].explicit:
        for mention in _offered(right[:1]):  # one refusal may cover both
            mention.doubts.append(Doubt("claim", "scope", left[-1].span))
        return
    ours, theirs = [part for part in left if _offered([part])], [part for part in right if _offered([part])]
    if not ours or not theirs:
        if (
            ours
            and (ours[-1].unwanted or ours[-1].has("need"))
            and not right[0].claim
            and not right[0].has("unmeasured")
        ):
            return  # "can't stay later than five or dinner is ruined"
        _half_read(ours[-1:] or theirs[:1], right[0] if ours else left[-1], leads=not ours)
        return
    if _may_be_refusals(ours[-1].mentions[0], theirs[0].mentions[0]):
        for mention in _offered([ours[-1], theirs[0]]):
            mention.doubts.append(Doubt("claim", "scope", right[0].span))
        return
    shared = {_family(part) for part in ours} & {_family(part) for part in theirs}
    first = min(index for index, part in enumerate(ours) if _family(part) in shared or _one_subject(part, ours[-1]))
    last = max(index for index, part in enumerate(theirs) if _family(part) in shared or _one_subject(part, theirs[0]))
    ours, theirs = ours[first:], theirs[: last + 1]
    days = [[part for part in side if _subject(part) == "weekday"] for side in (ours, theirs)]
    if days[0] and not days[1] and len(ours) > 1 and _subject(ours[0]) == "weekday":
        ours = ours[1:]  # in "sábado antes das 10 ou depois das 16" the day is common to both
    elif days[1] and not days[0] and len(theirs) > 1 and _subject(theirs[-1]) == "weekday":
        theirs = theirs[:-1]
    fields = {mention.best.field for mention in _offered(ours + theirs)}
    is_one_wish = isinstance(_offered(ours)[0].best.value, list) or all(m.vague for m in _offered(ours + theirs))
    if len(fields) > 1 or not is_one_wish:
        _join(ours, theirs)


def _may_be_refusals(*pair: Mention) -> bool:
    """Two caps on the weather, one of them a guess, are more often both meant: "gusts of 30 or rain over 4 mm"."""
    are_caps = all(
        each.candidates and FIELDS[each.best.field].side == "max" and each.subject != "clock" for each in pair
    )
    return are_caps and any(doubt.slot == "side" for each in pair for doubt in each.doubts)


def _one_subject(part: Part, other: Part) -> bool:
    return part is other or bool(part.claim and other.claim and part.claim.head and part.claim.head is other.claim.head)


def _half_read(known: list[Part], other: Part, *, leads: bool) -> None:
    """An alternative with an option that cannot be read must not become a plain rule."""
    words = other.before
    is_wish = other.has("unmeasured") or (other.claim is not None and any(m.gap for m in other.mentions))
    is_strange = (
        bool(words.residue)
        and not words.negative
        and not (leads or other.linked("comma") or other.has("person", "activity", "copula"))
    )
    if known and not (is_wish or is_strange) and words.residue and not words.negative and not other.linked("comma"):
        for mention in _offered(known):
            mention.doubts.append(Doubt("claim", "open_alternative", other.span))
    elif known and (is_wish or is_strange):
        for mention in _offered(known):
            mention.span = cover([mention.span, other.span])
            mention.withdraw("open_alternative", Doubt("claim", "open_alternative", other.span))


def _cannot_both_hold(left: list[Part], right: list[Part]) -> bool:
    ours, theirs = ({mention.best.field: mention for mention in _offered(side)} for side in (left, right))
    if "weekdays" in ours and "weekdays" in theirs:
        return len(ours) > 1 or len(theirs) > 1
    for earlier, later in ((ours, theirs), (theirs, ours)):
        end, start = earlier.get("latest_hour"), later.get("earliest_hour")
        if (
            not end
            or not start
            or end.vague != start.vague
            or (end.doubts and end.weak)
            or (start.doubts and start.weak)
        ):
            continue
        if not isinstance(end.best.value, float) or not isinstance(start.best.value, float):
            continue
        overnight = len(earlier) == len(later) == 1 and (earlier is theirs or end.best.value < 5) and not end.vague
        if end.best.value <= start.best.value and not overnight:
            return True
    return False


def _join(left: list[Part], right: list[Part]) -> None:
    """The right side is one more option of the alternative that the left side is in."""
    known = next((mention.option for mention in _offered(left)[::-1] if mention.option), None)
    name, number = known or (left[0].span[0], 0)
    for side, option in ((left, number), (right, number + 1)):
        for part in side:
            for mention in part.mentions:
                if mention.option is None:
                    mention.option = (name, option)
