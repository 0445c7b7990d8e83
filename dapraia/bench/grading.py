"""Grades one reply three times: as it came, after the checker alone, and with the built-in reader's additions."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from dapraia.bench import readings
from dapraia.bench.calls import Call
from dapraia.bench.matching import (
    Comparison,
    all_rules,
    compare_reading,
    compare_rules,
    is_lost_in_silence,
    matches,
    meets,
    stated,
)
from dapraia.bench.sentences import Key, Sentence
from dapraia.errors import ModelError
from dapraia.fields import FIELDS, opposite
from dapraia.readers.model import Answer, read_answer
from dapraia.reading import Reading, Rule

# The study's four labels, and ours for a rule that it would not have counted against the model.
LABELS = ("unit_or_value", "missing", "flipped", "decoy", "extra")
FATES = ("corrected", "rejected", "flagged", "silent")
JUDGEMENTS = ("stated", "assumed", "vague", "rejected")


@dataclass(frozen=True, slots=True)
class Proposed:
    field: str
    value: Any
    quote: Any = None


@dataclass(frozen=True, slots=True)
class Miss:
    label: str
    expected: dict[str, Any] | None
    found: Proposed | None
    fate: str | None = None  # what the checker made of it; None for the built-in reader


@dataclass(slots=True)
class Grade:
    sentence: Sentence
    run: int = 1
    is_right: dict[str, bool] = field(default_factory=dict)  # by stage; empty where there are no labels
    misses: list[Miss] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)


def grade_builtin(sentence: Sentence) -> Grade:
    grade = Grade(sentence)
    reading = readings.by_builtin(sentence.text)
    _count_judgements(grade, reading)
    if sentence.rules is not None:
        comparison = _grade_final(grade, reading)
        wrong = [Proposed(rule.field, rule.value, rule.quote) for rule in comparison.wrong]
        labelled = _labelled(sentence, comparison.lost, wrong, wrong)
        grade.misses = [Miss(label, key.as_proposal() if key else None, found) for label, key, found in labelled]
    return grade


def grade_call(call: Call) -> Grade:
    sentence, answer = call.sentence, _answer(call)
    grade = Grade(sentence, call.run)
    proposals = answer.proposals if answer else []
    checked = readings.by_checker(sentence.text, proposals)
    _count_judgements(grade, checked)
    grade.counts["unusable"] = answer is None
    if sentence.rules is None:
        return grade
    _grade_final(grade, readings.by_both(sentence.text, proposals, call.setup.model))
    proposed = [_proposed(proposal) for proposal in proposals]
    raw, after = compare_rules(sentence.keys, sentence.optional, proposed), compare_reading(sentence, checked)
    if answer:
        grade.misses = [
            Miss(label, key.as_proposal() if key else None, found, _fate(sentence, key, found, checked))
            for label, key, found in _labelled(sentence, raw.lost, raw.wrong, proposed)
        ]
    grade.is_right |= {
        "raw": answer is not None and raw.is_right,
        "study": answer is not None and all(miss.label == "extra" for miss in grade.misses),
        "checked": answer is not None and after.is_right,
    }
    right = [key for key in sentence.keys if key not in raw.lost]
    grade.counts.update(right_offered=len(right), right_lost=sum(key in after.lost for key in right))
    return grade


def _answer(call: Call) -> Answer | None:
    if call.reply and (call.setup.request != "tool" or call.reply.tool_arguments):
        with suppress(ModelError):
            return read_answer(call.setup.model, call.reply)
    return None


def _proposed(proposal: Any) -> Proposed:
    if not isinstance(proposal, dict):
        return Proposed("", proposal)
    return Proposed(str(proposal.get("field")), proposal.get("value"), proposal.get("quote"))


def _count_judgements(grade: Grade, reading: Reading) -> None:
    grade.counts.update(rule.basis for rule in all_rules(reading))
    grade.counts.update(rejected=len(reading.rejected))


def _grade_final(grade: Grade, reading: Reading) -> Comparison[Rule]:
    comparison = compare_reading(grade.sentence, reading)
    grade.is_right["final"] = comparison.is_right
    grade.counts.update(
        wrong_stated=len(stated(comparison.wrong)), lost_in_silence=int(is_lost_in_silence(comparison, reading))
    )
    return comparison


def _labelled(
    sentence: Sentence, lost: list[Key], wrong: list[Proposed], everything: list[Proposed]
) -> Iterator[tuple[str, Key | None, Proposed | None]]:
    """Each lost label with the wrong rule that took its place, if one did; then the wrong rules that are left."""
    left = list(wrong)
    # A flipped value may sit in an optional field, where it is not wrong in itself.
    unclaimed = [rule for rule in everything if not any(meets(rule, key) for key in sentence.keys)]
    for key in lost:
        flipped = next((rule for rule in unclaimed if _is_flipped(key, rule)), None)
        found = flipped or next((rule for rule in left if rule.field == key.field), None)
        for rules in (left, unclaimed):
            if found in rules:
                rules.remove(found)
        if found is None or flipped:
            yield "flipped" if flipped else "missing", key, found
        else:
            yield "decoy" if _is_decoy(sentence, found) else "unit_or_value", key, found
    for rule in left:
        yield "decoy" if _is_decoy(sentence, rule) else "extra", None, rule


def _is_flipped(key: Key, rule: Proposed) -> bool:
    other = opposite(FIELDS[key.field])
    is_its_value = matches(key, rule.value) or (key.number is not None and rule.value == key.number)
    return other is not None and rule.field == other.name and is_its_value


def _is_decoy(sentence: Sentence, rule: Proposed) -> bool:
    return any(rule.value == decoy.number or rule.quote == decoy.quote for decoy in sentence.decoys)


def _fate(sentence: Sentence, key: Key | None, found: Proposed | None, checked: Reading) -> str:
    if found is None:
        return "flagged" if key and _is_pointed_at(sentence.text, key, checked) else "silent"
    if any(
        (each.field, each.quote, each.value) == (found.field, found.quote, found.value) for each in checked.rejected
    ):
        return "rejected"
    kept = [rule for rule in all_rules(checked) if rule.field == found.field]
    if bases := {rule.basis for rule in kept if not any(meets(rule, each) for each in sentence.keys)}:
        return "flagged" if bases == {"assumed"} else "silent"
    return "corrected" if kept else "rejected"


def _is_pointed_at(text: str, key: Key, reading: Reading) -> bool:
    """Whether a missing limit's words are shown as unread, or under a rejection."""
    start = text.find(key.quote) if key.quote else -1
    end = start + len(key.quote or "")
    spans = [*(each.span for each in reading.unread), *(each.span for each in reading.rejected)]
    return any(start < 0 or (span[0] < end and start < span[1]) for span in spans if span)
