"""The arithmetic of a remark on the tide, the time of day or the length of the window."""

from dapraia.living.lesson import Case, Lesson
from dapraia.living.rules import HOURS_IN_A_DAY, number_of, rule_of
from dapraia.living.vocabulary import meanings
from dapraia.phrasing import describe, duration, quoted, subject_name, value_name
from dapraia.reading import Rule, Written

# How far from a turn "low" and "high" reach without `tide_hours`, and how far they do with "mid" beside them.
_USUAL_REACH = 2.0
_REACH_WITH_MID = 4.0
_HALF_A_TIDE = 6.2


def learn_tide(case: Case) -> Lesson:
    """A tide that was too high keeps the plan nearer to low tide, and the other way round."""
    unwanted, wanted = ("high", "low") if case.remark.level == "high" else ("low", "high")
    rule = rule_of(case.plan, "tide")
    allowed = [str(state) for state in rule.value] if rule and isinstance(rule.value, list) else []
    if unwanted in allowed and len(allowed) > 1:
        rest = case.rule("tide", [state for state in allowed if state != unwanted])
        return case.lesson(case.say("outing.tide_dropped", tide=value_name("tide", unwanted, case.lang)), rules=(rest,))
    if rule and wanted not in allowed:
        return case.lesson(case.say("outing.plan_asks_for_it", rule=_wording(case, rule)))
    turns = [case.outing.hours_at(tide.time) for tide in case.outing.spot.tides if tide.kind == wanted]
    nearest = [(moment, min(turns, key=lambda turn: abs(turn - moment))) for moment in case.stretch if turns]
    if not nearest:
        return case.lesson(case.say("outing.no_data", subject=subject_name("tide", case.lang)))
    moment, turn = max(nearest, key=lambda pair: abs(pair[0] - pair[1]))
    gap = abs(moment - turn)
    evidence = case.say(
        "outing.after_tide" if moment >= turn else "outing.before_tide",
        time=case.clock(moment),
        gap=duration(gap, case.lang),
        tide=value_name("tide", wanted, case.lang),
        turn=case.clock(turn),
    )
    if barring := _rule_against(case, rule, gap, "after" if moment >= turn else "before"):
        return case.lesson(evidence, case.say("outing.already_out", rule=_wording(case, barring)))
    reach = _step_from(min(gap, _HALF_A_TIDE), "hour", -1)
    if reach <= 0:
        return case.lesson(evidence, case.say("outing.tide_at_its_best"))
    only_wanted = () if allowed == [wanted] else (case.rule("tide", [wanted]),)
    return case.lesson(evidence, rules=(*only_wanted, case.rule("tide_hours", reach)))


def _rule_against(case: Case, tide: Rule | None, gap: float, side: str) -> Rule | None:
    """The rule that already left that moment out."""
    if tide is None:
        return None
    reach, only_side = rule_of(case.plan, "tide_hours"), rule_of(case.plan, "tide_side")
    if isinstance(tide.value, list) and len(tide.value) > 1:
        return tide if gap > _REACH_WITH_MID else None
    if only_side and only_side.value != side:
        return only_side
    # A window's own edge, cut to the minute, is not beyond it.
    return (reach or tide) if round(gap, 1) > round(number_of(reach) if reach else _USUAL_REACH, 1) else None


def learn_clock(case: Case) -> Lesson:
    is_early = case.remark.level == "low"
    field, sign = ("earliest_hour", 1) if is_early else ("latest_hour", -1)
    moment = case.stretch[not is_early]
    start, end = rule_of(case.plan, "earliest_hour"), rule_of(case.plan, "latest_hour")
    limit = _step_from(moment, "clock", sign)
    if (start and end and number_of(start) > number_of(end)) or not 0 < limit < HOURS_IN_A_DAY:
        return case.lesson(case.say("outing.use_edit"))
    evidence = case.say("outing.too_early" if is_early else "outing.too_late", time=case.clock(moment))
    rule = start if is_early else end
    if rule and sign * moment < sign * number_of(rule):
        return case.lesson(evidence, case.say("outing.already_out", rule=_wording(case, rule)))
    # Two written times let the dark in, so the new one counts as written only if the old one did.
    written = Written(number=limit, unit="clock") if rule and rule.written else None
    return case.lesson(evidence, rules=(case.rule(field, limit, written),))


def learn_duration(case: Case) -> Lesson:
    start, end = case.outing.hours
    if case.outing.hours not in case.outing.windows or end - start > HOURS_IN_A_DAY - 1:
        return case.lesson(case.say("outing.use_edit"))
    evidence = case.say("outing.window_was", length=duration(end - start, case.lang))
    if (rule := rule_of(case.plan, "min_hours")) and number_of(rule) > end - start:
        return case.lesson(evidence, case.say("outing.already_out", rule=_wording(case, rule)))
    return case.lesson(evidence, rules=(case.rule("min_hours", _step_from(end - start, "hour", 1)),))


def _step_from(hours: float, unit: str, direction: int) -> float:
    step: float = meanings()["step"][unit]
    return (round(hours / step) + direction) * step


def _wording(case: Case, rule: Rule) -> str:
    return quoted(describe(rule, case.lang))
