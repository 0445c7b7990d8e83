"""What must be fetched for a plan: the variables of its rules, and those of its warnings."""

from dapraia.fields import FIELDS
from dapraia.forecast.variables import GUST, WEATHER_CODE, WIND, WIND_DIRECTION
from dapraia.plan import Plan, Spot
from dapraia.verdict.vocabulary import drifts_offshore
from dapraia.verdict.ways import all_rules


def variables_for(plan: Plan, spot: Spot) -> set[str]:
    ruled = {variable for rule in all_rules(plan) if (variable := FIELDS[rule.field].variable)}
    tells_direction = WIND in ruled or (drifts_offshore(plan) and spot.facing is not None)
    return ruled | {WEATHER_CODE, WIND, GUST} | ({WIND_DIRECTION} if tells_direction else set())
