"""Puts the verdicts together into a reading: one rule a field, whole alternatives, and what was left unread."""

from collections.abc import Iterable

from dapraia.analysis.mentions import Analysis, Mention, Wish
from dapraia.analysis.nodes import Span, cover, overlap
from dapraia.checker.judge import Kept, Refused
from dapraia.checker.wording import as_rejected, as_rule, as_unread
from dapraia.fields import FIELDS, opposite
from dapraia.reading import AnyOf, Reading, Rejected

Option = tuple[int, int] | None


def settle(
    analysis: Analysis, verdicts: Iterable[Kept | Refused | Rejected], reader: str, activity: str | None
) -> Reading:
    refused: list[Refused | Rejected] = []
    kept: dict[Option, list[Kept]] = {}
    for verdict in verdicts:
        if isinstance(verdict, Kept):
            kept.setdefault(_option_of(verdict), []).append(verdict)
        else:
            refused.append(verdict)
    kept = {option: _consistent(_one_a_field(found, refused), refused) for option, found in kept.items()}
    alternatives = _whole_alternatives(analysis, kept, refused)
    plain = kept.get(None, [])
    standing = plain + [each for options in alternatives for option in options for each in option]
    return Reading(
        text=analysis.text,
        lang=analysis.lang,
        reader=reader,
        activity=activity,
        rules=[as_rule(each, analysis) for each in plain],
        any_of=[_any_of(options, analysis) for options in alternatives],
        rejected=[each if isinstance(each, Rejected) else as_rejected(each, analysis) for each in refused],
        unread=[as_unread(wish, mention, analysis) for wish, mention in _uncovered(analysis, standing)],
    )


def _option_of(kept: Kept) -> Option:
    """Where it is unsure that hours are excluded, a proposal that takes them as wanted is a plain rule."""
    mention = kept.mention
    return None if mention.is_excluded_end and kept.candidate.field != mention.best.field else mention.option


def _trust(kept: Kept) -> tuple[bool, ...]:
    mention = kept.mention
    return not mention.doubts and not mention.vague, mention.offered, not mention.vague, kept.candidate is mention.best


def _one_a_field(found: list[Kept], refused: list[Refused | Rejected]) -> list[Kept]:
    winners: dict[str, Kept] = {}
    for each in sorted(found, key=_trust, reverse=True):
        winner = winners.setdefault(each.candidate.field, each)
        if winner.candidate.value != each.candidate.value:
            refused.append(Refused(each.proposal, "conflict", "second_value", each.mention.span))
    return sorted(winners.values(), key=lambda each: (each.mention.core, FIELDS[each.candidate.field].side != "min"))


def _consistent(found: list[Kept], refused: list[Refused | Rejected]) -> list[Kept]:
    """Drop what no forecast could ever meet: a minimum above its maximum, or one number on both sides."""
    by_field = {each.candidate.field: each for each in found}
    dropped: list[Kept] = []
    for low in found:
        field = FIELDS[low.candidate.field]
        other = opposite(field)
        high = by_field.get(other.name) if other and field.side in ("min", "in") else None
        if high and low.mention is high.mention:
            dropped.append(min(low, high, key=_trust))
        elif high and _contradict(low, high):
            dropped += [each for each in (low, high) if _is_guess(each) or not (_is_guess(low) or _is_guess(high))]
    refused += [Refused(each.proposal, "conflict", "contradiction", each.mention.span) for each in dropped]
    return [each for each in found if each not in dropped]


def _is_guess(kept: Kept) -> bool:
    return kept.mention.vague or any(doubt.slot != "amount" for doubt in kept.mention.doubts)


def _contradict(low: Kept, high: Kept) -> bool:
    least, most = low.candidate.value, high.candidate.value
    if isinstance(least, list) and isinstance(most, list):
        return set(least) <= set(most)
    if not isinstance(least, float) or not isinstance(most, float):
        return False
    return least == most if low.mention.subject == "clock" else least > most


def _whole_alternatives(
    analysis: Analysis, kept: dict[Option, list[Kept]], refused: list[Refused | Rejected]
) -> list[list[list[Kept]]]:
    """One option alone would be a plain rule, which the person did not ask for."""
    expected: dict[int, set[int]] = {}
    for mention in analysis.mentions:
        if mention.option and mention.offered:
            expected.setdefault(mention.option[0], set()).add(mention.option[1])
    whole = []
    for name, numbers in expected.items():
        options = [kept.get((name, number), []) for number in sorted(numbers)]
        if all(options) and len(options) > 1:
            whole.append(options)
        else:
            partial = [each for option in options for each in option]
            refused += [Refused(each.proposal, "conflict", "lone_option", each.mention.span) for each in partial]
    return whole


def _any_of(options: list[list[Kept]], analysis: Analysis) -> AnyOf:
    start, end = cover(each.mention.span for option in options for each in option)
    rules = [[as_rule(each, analysis) for each in option] for option in options]
    return AnyOf(quote=analysis.text[start:end], span=(start, end), options=rules)


def _uncovered(analysis: Analysis, standing: list[Kept]) -> list[tuple[Wish, Mention | None]]:
    covered = {each.mention for each in standing}
    known = set(analysis.mentions)
    idioms = [each.mention.span for each in standing if each.mention not in known]
    cores = {each.mention.core for each in standing if each.candidate is not each.mention.best}
    found: dict[Span, tuple[Wish, Mention | None]] = {}
    for mention in analysis.mentions:
        read_otherwise = mention.core in cores or (
            mention.vague and any(overlap(mention.core, span) for span in idioms)
        )
        if mention.gap and mention not in covered and not read_otherwise:
            found.setdefault(mention.span, (Wish(mention.span, mention.gap), mention))
    for wish in analysis.wishes:
        if not any(overlap(wish.span, span) for span in idioms):
            found.setdefault(wish.span, (wish, None))
    return [found[span] for span in sorted(found)]
