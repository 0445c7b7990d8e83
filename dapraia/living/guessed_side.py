"""Which way a thing was off, where the words blame it and do not say: "the wind ruined it"."""

from dataclasses import replace

from dapraia.fields import FIELDS, opposite
from dapraia.living.lessons_measured import field_at_stake
from dapraia.living.remarks import Remark
from dapraia.living.rules import all_rules, number_of
from dapraia.living.vocabulary import meanings
from dapraia.plan import Plan
from dapraia.units import convert


def with_side_settled(remark: Remark, plan: Plan) -> Remark:
    """Such words mean too much, unless the plan also asks for a least amount. Then only a number can tell."""
    if not remark.is_side_guessed or remark.level != "high" or remark.stance not in ("complaint", "description"):
        return remark
    if remark.stance == "description" and remark.observed:
        return replace(remark, stance="observation")
    ceiling = field_at_stake(plan, remark.topic, "high")
    floor = opposite(ceiling) if ceiling and ceiling.kind == "number" else None
    rules = all_rules(plan.rules, plan.any_of)
    least = [number_of(rule) for rule in rules if FIELDS[rule.field] is floor]
    if floor is None or not least:
        return remark
    if remark.stance == "description":
        return replace(remark, stance="comparison")
    seen = remark.observed
    if seen and meanings()["subject_of_unit"][seen.unit] == floor.subject and seen.unit != "degree":
        value = convert(seen.number, seen.unit, floor.unit or seen.unit)
        if value <= min(least):
            return replace(remark, level="low")
        if any(value >= number_of(rule) for rule in rules if FIELDS[rule.field] is ceiling):
            return remark
    return replace(remark, level=None)
