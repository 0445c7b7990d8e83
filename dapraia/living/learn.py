"""Weighs a report of an outing against the kept forecast, and proposes changes to the plan."""

from dataclasses import dataclass

from dapraia.fields import FIELDS
from dapraia.living.guessed_side import with_side_settled
from dapraia.living.lesson import Case, Lesson
from dapraia.living.lessons_measured import field_at_stake, learn_measured
from dapraia.living.lessons_timed import learn_clock, learn_duration, learn_tide
from dapraia.living.outing import Outing
from dapraia.living.remarks import Account, Remark
from dapraia.living.rules import all_rules, new_contradiction, rule_of, with_rules
from dapraia.living.vocabulary import meanings
from dapraia.phrasing import compass, describe, quoted, subject_name
from dapraia.plan import Plan
from dapraia.units import compass_point

_TIMED = {"tide": learn_tide, "clock": learn_clock, "duration": learn_duration}


@dataclass(frozen=True, slots=True)
class Step:
    remark: Remark
    lesson: Lesson
    before: Plan


@dataclass(frozen=True, slots=True)
class Proposal:
    """The lessons in the order told, and the plan after them all."""

    steps: list[Step]
    plan: Plan


def learn(plan: Plan, outing: Outing, account: Account) -> Proposal:
    steps = []
    for remark in account.remarks:
        case = Case(plan, outing, with_side_settled(remark, plan), account.text[slice(*remark.span)], account.lang)
        if (lesson := _weigh(case)) is None:
            continue
        changed = with_rules(plan, lesson.rules)
        if contradiction := new_contradiction(plan, changed, account.lang):
            lesson, changed = case.lesson(lesson.message, case.say("outing.would_clash"), contradiction), plan
        steps.append(Step(remark, lesson, plan))
        plan = changed
    return Proposal(steps, plan)


def _weigh(case: Case) -> Lesson | None:
    remark = case.remark
    if remark.stance == "comparison" or (remark.stance == "description" and not _is_unwelcome(case)):
        return case.lesson(case.say("outing.only_a_description"))
    if remark.level is None and remark.stance not in ("content", "observation"):
        return case.lesson(case.say("outing.which_way"))
    field = field_at_stake(case.plan, remark.topic, remark.level)
    if field and field.variable and field.kind == "number":
        return learn_measured(case, field)
    if remark.stance in ("content", "observation"):
        return None
    if remark.stance != "loosen" and remark.topic in _TIMED:
        return _TIMED[remark.topic](case)
    if remark.stance != "loosen" and remark.level == "wrong":
        return (
            _learn_direction(case) if remark.topic == "wind_direction" else _ban(case, "wind_not_shore", remark.topic)
        )
    return case.lesson(case.say("outing.use_edit"))


def _is_unwelcome(case: Case) -> bool:
    """Strong wind is a complaint from someone who limits the wind, and may be praise from anyone else."""
    topic, level = case.remark.topic, case.remark.level
    about = meanings()["topics"][topic]
    if about.get("explicit") or level in about.get("unwelcome", ()):
        return not about.get("explicit")
    if topic == "tide":
        tide = rule_of(case.plan, "tide")
        return tide is not None and isinstance(tide.value, list) and level not in tide.value
    field = field_at_stake(case.plan, topic, level)
    return any(FIELDS[rule.field] is field for rule in all_rules(case.plan.rules, case.plan.any_of))


def _learn_direction(case: Case) -> Lesson:
    hours = case.outing.values("wind_direction", case.stretch)
    if not hours:
        return case.lesson(case.say("outing.no_data", subject=subject_name("wind_direction", case.lang)))
    hour, degrees = hours[len(hours) // 2]
    point = compass_point(degrees)
    evidence = case.say(
        "outing.forecast_was",
        time=case.clock(hour),
        subject=subject_name("wind_direction", case.lang),
        amount=compass(point, case.lang),
    )
    return _ban(case, "wind_not_from", point, evidence)


def _ban(case: Case, field: str, item: str, evidence: str = "") -> Lesson:
    rule = rule_of(case.plan, field)
    banned = [str(each) for each in rule.value] if rule and isinstance(rule.value, list) else []
    if rule and item in banned:
        return case.lesson(evidence, case.say("outing.already_out", rule=quoted(describe(rule, case.lang))))
    return case.lesson(evidence, rules=(case.rule(field, [*banned, item]),))
