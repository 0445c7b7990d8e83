"""The arithmetic of a remark on something that the forecast measures: wind, waves, heat, rain and the like."""

from typing import Literal

from dapraia.fields import FIELDS, Field, field_for
from dapraia.living.lesson import Case, Lesson
from dapraia.living.rules import all_rules, number_of, rule_of
from dapraia.living.vocabulary import meanings
from dapraia.phrasing import describe, measure, quantity, quoted, subject_name, written_unit
from dapraia.plan import Plan
from dapraia.reading import Rule, Written
from dapraia.units import DECIMALS, STRONGEST_FORCE, beaufort_band, beaufort_force, convert

# As shares of a limit: the least that one outing may leave of it, and how much goes when the forecast missed.
_DEEPEST_CUT = 0.5
_CAUTIOUS_CUT = 0.1
_SIDES: dict[str | None, Literal["min", "max"]] = {"high": "max", "low": "min"}


def field_at_stake(plan: Plan, topic: str, level: str | None) -> Field | None:
    """The field that answers a remark: "too windy" is about the gusts for a plan that limits nothing else."""
    subjects = meanings()["topics"][topic]["subjects"]
    fields = [field for subject in subjects if (field := field_for(subject, _SIDES.get(level, "max")))]
    rules = all_rules(plan.rules, plan.any_of)
    limited = [field for field in fields if any(rule.field == field.name for rule in rules)]
    watched = [field for field in fields if any(FIELDS[rule.field].subject == field.subject for rule in rules)]
    return next(iter(limited or watched or fields), None)


def learn_measured(case: Case, field: Field) -> Lesson:
    hours = case.outing.values(field.subject, case.stretch)
    if not hours:
        return case.lesson(case.say("outing.no_data", subject=subject_name(field.subject, case.lang)))
    sign = 1 if field.side == "max" else -1
    hour, worst = max(hours, key=lambda pair: sign * pair[1])
    unit = _unit_of_plan(case.plan, field)
    evidence = case.say(
        "outing.forecast_was",
        time=case.clock(hour),
        subject=subject_name(field.subject, case.lang),
        amount=measure(worst, field.name, unit, case.lang),
    )
    evidence = f"{evidence} {_observation(case)}".strip()
    rule = rule_of(case.plan, field.name)
    was_outside = rule is not None and sign * worst > sign * number_of(rule)
    wording = quoted(describe(rule, case.lang, converted=False)) if rule else ""
    if case.remark.stance == "observation":
        return case.lesson(evidence, case.say("outing.no_opinion"))
    if case.remark.stance == "content":
        return case.lesson(evidence, case.say("outing.liked_outside", rule=wording) if was_outside else "")
    if case.remark.stance == "loosen":
        if rule is None:
            return case.lesson(case.say("outing.nothing_to_loosen"))
        looser = _one_step(case, field, worst if was_outside else number_of(rule), unit, sign)
        return case.lesson(evidence, rules=(looser,)) if looser else case.lesson(case.say("outing.nothing_to_loosen"))
    if was_outside:
        return case.lesson(evidence, case.say("outing.already_out", rule=wording))
    if _could_explain(field, worst, rule) and (tighter := _one_step(case, field, worst, unit, -sign)):
        return case.lesson(evidence, rules=(tighter,))
    if rule and (tighter := _a_little_tighter(case, field, number_of(rule), unit, -sign)):
        return case.lesson(evidence, case.say("outing.forecast_missed_by_far"), rules=(tighter,))
    return case.lesson(evidence, case.say("outing.forecast_missed"))


def _could_explain(field: Field, forecast: float, rule: Rule | None) -> bool:
    """Whether the forecast was bad enough to be the cause. One that simply missed must not wreck a limit."""
    least = meanings()["believable"].get(field.name, forecast)
    if field.side == "min":
        return bool(forecast <= least)
    is_far_inside = rule is not None and field.unit != "degC" and forecast < number_of(rule) * _DEEPEST_CUT
    return forecast >= least and not is_far_inside


def _a_little_tighter(case: Case, field: Field, limit: float, unit: str, direction: int) -> Rule | None:
    one_step = _one_step(case, field, limit, unit, direction)
    if one_step is None or field.unit == "degC" or unit == "beaufort":
        return one_step
    by_share = _one_step(case, field, limit * (1 + direction * _CAUTIOUS_CUT), unit, 0) or one_step
    tighter = max(one_step, by_share, key=lambda rule: direction * number_of(rule))
    return tighter if number_of(tighter) >= meanings()["believable"].get(field.name, 0) or direction > 0 else None


def _observation(case: Case) -> str:
    seen = case.remark.observed
    return case.say("outing.observed", amount=quantity(seen.number, seen.unit, case.lang)) if seen else ""


def _unit_of_plan(plan: Plan, field: Field) -> str:
    """The unit in which the person wrote of this field, or else of anything of its kind."""
    kindred = [rule for rule in all_rules(plan.rules, plan.any_of) if FIELDS[rule.field].unit == field.unit]
    nearest = min(kindred, key=lambda rule: (rule.field != field.name, rule.written is None), default=None)
    return (written_unit(nearest) if nearest else field.unit) or ""


def _one_step(case: Case, field: Field, value: float, unit: str, direction: int) -> Rule | None:
    """A rule one round step away from `value`, in the person's own unit. None where the scale ends."""
    if unit == "beaufort":
        number: float = beaufort_force(value) + direction
        if not 0 <= number <= STRONGEST_FORCE:
            return None
        limit = beaufort_band(int(number))[field.side == "max"]
    else:
        step = meanings()["step"][unit]
        number = round((round(convert(value, field.unit or unit, unit) / step) + direction) * step, DECIMALS)
        limit = convert(number, unit, field.unit or unit)
    if not field.is_plausible(limit):
        return None
    return case.rule(field.name, limit, Written.model_validate({"number": number, "unit": unit}))
