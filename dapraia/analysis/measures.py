"""Looks things up in measures.toml: dimensions, the subjects that words name, and which side a bound usually is."""

from functools import cache

from dapraia.analysis.lexicon import data
from dapraia.analysis.nodes import Amount
from dapraia.fields import Side
from dapraia.units import STRONGEST_FORCE, beaufort_band, convert

_PLAIN_UNIT = {"degree": "degC", "km": "km/h", "hours": "hour"}


@cache
def _dimension_by_unit() -> dict[str | None, str]:
    return {unit: name for name, units in data("measures")["dimensions"].items() for unit in units}


def dimension(unit: str | None) -> str | None:
    return _dimension_by_unit().get(unit)


def fitting_subject(word: str, kind: str | None) -> str | None:
    """The subject that a class of word names for a dimension; with no dimension, for a bare number."""
    row: dict[str, str] = data("measures")["words"].get(word, {})
    return row.get(kind or row.get("bare", ""))


def subjects_of(kind: str) -> list[str]:
    return list(data("measures")["subjects"].get(kind, []))


@cache
def dimension_of_subject(subject: str) -> str | None:
    return next((kind for kind, subjects in data("measures")["subjects"].items() if subject in subjects), None)


def bare_units(kind: str) -> list[str]:
    return list(data("measures")["bare_units"][kind])


def kin(subject: str) -> list[str]:
    return list(data("measures")["kin"].get(subject, []))


def to_base(amount: Amount) -> float:
    """Roughly the amount in its dimension's first unit: enough to compare two amounts."""
    unit = _PLAIN_UNIT.get(amount.unit or "", amount.unit)
    if unit == "beaufort":
        return sum(beaufort_band(max(0, min(int(amount.number), STRONGEST_FORCE)))) / 2
    kind = dimension(unit)
    return convert(amount.number, unit, bare_units(kind)[0]) if unit and kind else amount.number


def leaning(subject: str, value: float, activity: str) -> tuple[Side | None, bool]:
    """The side that a bound of this value usually is, and whether that is a strong habit."""
    rows = data("measures")["leanings"].get(subject)
    if not rows:
        return None, False
    surely_min, surely_max, divide = rows.get(activity, rows["any"])
    return ("min" if value < divide else "max"), value <= surely_min or value >= surely_max
