"""Several mentions of one field: lists merge, a number beats vague words, and two numbers put each other in doubt."""

from itertools import pairwise

from dapraia.analysis.mentions import Candidate, Mention
from dapraia.analysis.nodes import Doubt, cover
from dapraia.fields import FIELDS, opposite

_WIDEST_GAP = 12  # in characters, between two lists that are surely one


def settle(mentions: list[Mention]) -> None:
    _turn_to_fit(mentions)
    excluded = {m.subject for m in mentions if m.offered and (m.excludes or FIELDS[m.best.field].side == "not_in")}
    for mention in mentions:
        if mention.tolerated and mention.subject in excluded - {"weekday"}:
            mention.withdraw(None, Doubt("claim", "tolerated", mention.reach))
    groups: dict[tuple[str, object], list[Mention]] = {}
    for mention in mentions:
        if mention.offered:
            groups.setdefault((mention.best.field, mention.option), []).append(mention)
    for (name, _), rivals in groups.items():
        if asked := [rival for rival in rivals if not rival.is_reason]:
            for reason in (rival for rival in rivals if rival.is_reason and not isinstance(rival.best.value, float)):
                reason.withdraw(None, Doubt("claim", "remark", reason.reach))
            rivals[:] = [rival for rival in rivals if rival in asked or rival.offered]
        if len(rivals) > 1:
            (_merge if FIELDS[name].kind == "list" else _choose)(rivals)
    _doubt_half_ranges(mentions)
    _numbers_speak_for_words(mentions)
    _drop_stray_time(mentions)


def _doubt_half_ranges(mentions: list[Mention]) -> None:
    """A range that lost one end to another limit may be no limit at all: "it's rated for 12 to 22, but I want 16+"."""
    lost = {m.core: d for m in mentions if m.gap == "two_values" for d in m.doubts if d.kind == "two_values"}
    for mention in mentions:
        if mention.offered and not mention.doubts and mention.core in lost:
            mention.doubts.append(lost[mention.core])


def _drop_stray_time(mentions: list[Mention]) -> None:
    """A time with no direction must not turn the day's hours into an overnight window."""
    hours = {
        m.best.field: m for m in mentions if m.offered and m.subject == "clock" and m.option is None and m.candidates
    }
    start, end = hours.get("earliest_hour"), hours.get("latest_hour")
    if start and end and start.core != end.core and start.number >= end.number:
        for mention in (start, end):
            if mention.weak and not (start.weak and end.weak):
                mention.withdraw(None if mention.vague else "appointment")


def _turn_to_fit(mentions: list[Mention]) -> None:
    """Of two guesses at the same side, the one whose side is in doubt takes the other, if that makes a range."""
    last: dict[tuple[str, object], Mention] = {}
    for mention in mentions:
        if not mention.offered or mention.vague or not isinstance(mention.best.value, float):
            continue
        key = mention.best.field, mention.option
        rival, last[key] = last.get(key), mention
        if rival is None or rival.best.field != mention.best.field or rival.best.value == mention.best.value:
            continue
        field = FIELDS[mention.best.field]
        other = opposite(field)
        if other is None or (other.name, mention.option) in last:
            continue
        lower, higher = sorted((rival, mention), key=lambda each: each.number)
        misfit = higher if field.side == "min" else lower
        if field.name == "latest_hour" and misfit is rival and mention.leaves and not rival.leaves:
            rival.candidates.append(rival.best._replace(field=other.name))  # "in by 6 and out by 9"
            rival.doubts.append(Doubt("side", "direction_unclear", rival.span))
            rival.firm = False
        if not (misfit.preferred or misfit.firm) and any(
            candidate.field == other.name for candidate in misfit.candidates
        ):
            misfit.candidates.sort(key=lambda candidate: candidate.field != other.name)
            last[other.name, mention.option], last[key] = misfit, lower if misfit is higher else higher


def _merge(rivals: list[Mention]) -> None:
    """ "dias úteis, menos quarta": what is wanted adds up, and what is ruled out is taken from it."""
    field = FIELDS[rivals[0].best.field]
    if rivals[-1].concludes and not rivals[-1].excludes and not rivals[0].concludes:
        for reason in rivals[:-1]:
            reason.withdraw(None, Doubt("claim", "remark", reason.reach))
        return
    sure = [rival for rival in rivals if not rival.doubts] or [rival for rival in rivals if rival.exclusive]
    if 0 < len(sure) < len(rivals) and not any(rival.excludes for rival in sure):
        for rival in rivals:
            if rival not in sure and not (rival.excludes and rival.values & sure[0].values):
                rival.withdraw("two_values")
                if not sure[0].exclusive and not sure[0].doubts:
                    sure[0].doubts.append(Doubt("claim", "two_values", rival.span))
        rivals = [rival for rival in rivals if rival.offered]
    sets = [(rival.excludes, rival.values) for rival in rivals]
    wanted = [values for excludes, values in sets if not excludes]
    values = set().union(*wanted) if wanted else set(field.choices)
    doubts = [doubt for rival in rivals for doubt in rival.doubts]
    if any(one < other for one in wanted for other in wanted) or (len(wanted) > 1 and any(r.preferred for r in rivals)):
        doubts.append(Doubt("claim", "two_values", rivals[-1].span))
    asked = [rival for rival in rivals if not rival.excludes]
    if any(right.core[0] - left.core[1] > _WIDEST_GAP or right.exclusive for left, right in pairwise(asked)):
        doubts.append(Doubt("claim", "two_values", asked[0].span))
    for excludes, allowed in sets:
        values = values & allowed if excludes else values
    first = rivals[0]
    if not values and first.excludes and len(rivals) == 2 and wanted:
        values = first.values | wanted[0]  # "no weekdays, unless it is a Friday"
        doubts.append(Doubt("claim", "two_values", rivals[1].span))
    if not values:
        _choose(rivals)
        return
    own = [candidate for rival in rivals for candidate in rival.candidates] if doubts else []
    first.candidates, first.doubts = [Candidate(field.name, field.normalise(list(values))), *own], doubts
    first.span = cover(rival.span for rival in rivals)
    for rival in rivals[1:]:
        rival.withdraw(None)
        rival.same_as = first


def _choose(rivals: list[Mention]) -> None:
    def rank(mention: Mention) -> tuple[bool, ...]:
        unsure = any(doubt.slot != "amount" for doubt in mention.doubts)
        return not mention.vague, not mention.weak, not mention.preferred, mention.firm, not unsure

    winner = max(reversed(rivals), key=rank)
    if winner.vague and FIELDS[winner.best.field].kind == "number":
        tightest = min if FIELDS[winner.best.field].side == "max" else max
        winner = tightest(rivals, key=lambda rival: rival.number)
    for rival in rivals:
        if rival is winner:
            continue
        if rival.vague or rival.best.value == winner.best.value:
            rival.withdraw(None)
            rival.same_as = winner
            continue
        rival.withdraw("two_values", Doubt("claim", "two_values", winner.span))
        if not rival.weak and not any(doubt.kind == "two_values" for doubt in winner.doubts):
            winner.doubts.append(Doubt("claim", "two_values", rival.span))


def _numbers_speak_for_words(mentions: list[Mention]) -> None:
    """In "sou friorenta, água acima de 24" the words only explain the number."""
    numbered = {mention.subject for mention in mentions if mention.offered and not mention.vague}
    by_field = {m.best.field: m for m in mentions if m.offered and not m.vague and m.option is None}
    for mention in mentions:
        if mention.vague and mention.candidates and mention.option is None and not mention.same_as:
            if winner := by_field.get(mention.best.field):
                mention.withdraw(None)
                mention.same_as = winner
            elif mention.explained_by & numbered:
                mention.withdraw(None)
