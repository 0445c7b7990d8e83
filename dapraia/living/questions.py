"""Turns each assumed rule into a question with its likely answers, and keeps the answer."""

from collections.abc import Callable
from dataclasses import dataclass

from dapraia.fields import FIELDS
from dapraia.living.rules import clashes
from dapraia.reading import AnyOf, Limit, Reading, Rule


@dataclass(frozen=True, slots=True)
class Question:
    """One doubt. The two ends of a range share theirs, so an answer may hold two limits."""

    rules: list[Rule]
    answers: list[list[Limit]]  # the first is what was assumed

    @property
    def span(self) -> tuple[int, int] | None:
        return self.rules[0].note_span or self.rules[0].span


# Gives the index of the answer, or None for none of them.
Asker = Callable[[Question], int | None]


def settle(reading: Reading, ask: Asker) -> Reading:
    """The reading with every assumption confirmed, replaced or dropped."""
    while question := _next_question(reading):
        picked = ask(question)
        answer = [] if picked is None else question.answers[picked]
        reading = _replaced(
            reading, question.rules, [as_told(*pair) for pair in zip(question.rules, answer, strict=False)]
        )
    return reading


def as_told(rule: Rule, limit: Limit) -> Rule:
    return Rule(
        field=limit.field, value=limit.value, written=limit.written, quote=rule.quote, span=rule.span, source="manual"
    )


def _next_question(reading: Reading) -> Question | None:
    for rules in (reading.rules, *(option for choice in reading.any_of for option in choice.options)):
        first = next((rule for rule in rules if rule.basis == "assumed"), None)
        if first is None:
            continue
        group = [rule for rule in rules if rule is first or _share_a_doubt(first, rule)]
        others = [rule for rule in rules if not any(rule is member for member in group)]
        alternatives = [list(limits) for limits in zip(*(rule.alternatives for rule in group), strict=True)]
        return Question(group, [list(group), *(limits for limits in alternatives if _can_stand(limits, others))])
    return None


def _share_a_doubt(first: Rule, second: Rule) -> bool:
    return (
        second.basis == "assumed"
        and (first.span, first.note_span) == (second.span, second.note_span)
        and len(first.alternatives) == len(second.alternatives)
        and all(
            FIELDS[one.field].subject == FIELDS[other.field].subject and one.field != other.field
            for one, other in zip(first.alternatives, second.alternatives, strict=True)
        )
    )


def _can_stand(limits: list[Limit], others: list[Rule]) -> bool:
    """An answer is offered only if it takes no other rule's field and contradicts no sure one."""
    if any(limit.field == rule.field for limit in limits for rule in others):
        return False
    sure = [rule for rule in others if rule.basis != "assumed"]
    return not any(len(clash) > 1 and any(limit in clash for limit in limits) for clash in clashes([*sure, *limits]))


def _replaced(reading: Reading, old: list[Rule], new: list[Rule]) -> Reading:
    successors = {id(rule): new[at : at + 1] for at, rule in enumerate(old)}

    def swap(rules: list[Rule]) -> list[Rule]:
        return [successor for rule in rules for successor in successors.get(id(rule), [rule])]

    rules, any_of = swap(reading.rules), []
    for choice in reading.any_of:
        options = [option for option in map(swap, choice.options) if option]
        # With one option left there is no choice, and its rules simply hold.
        if len(options) == 1 and not {rule.field for rule in options[0]} & {rule.field for rule in rules}:
            rules += options[0]
        elif options:
            any_of.append(AnyOf(quote=choice.quote, span=choice.span, options=options))
    return reading.model_copy(update={"rules": rules, "any_of": any_of})
