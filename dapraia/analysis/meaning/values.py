"""The values that a written amount may stand for, in a field's unit."""

from dapraia.analysis.lexicon import data
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.measures import bare_units, dimension, dimension_of_subject
from dapraia.analysis.mentions import Candidate
from dapraia.analysis.nodes import Amount, Quantity
from dapraia.fields import Field
from dapraia.units import STRONGEST_FORCE, beaufort_band, convert

_FREEZING_FAHRENHEIT = 32
_CONVERTIBLE = ({"length", "rainfall"}, {"seconds", "duration"})


def vague_value(name: str, context: Context) -> tuple[str, float] | None:
    """The field and the value of an entry in the vague table, or the person's own value for it."""
    for field, value in data("vague")["values"].get(name, {}).items():
        return field, float(context.preferences.vague.get(name, value))
    return None


def units_of(item: Quantity, amount: Amount, subject: str, context: Context) -> tuple[list[str], str | None]:
    """The units that the amount may be in, best first, and the doubt about them."""
    kind = dimension_of_subject(subject) or ""
    top = (item.high or item.low).number
    if amount.unit == "km":
        return ["km/h"], "loose_unit"
    if amount.unit not in (None, "degree"):
        return [amount.unit or ""], None
    others = [
        other for other in context.with_units.get(kind, ()) if other.unit not in ("degree", "km", "beaufort", "cm")
    ]
    nearest = min(others[:20], key=lambda other: abs(other.start - item.start), default=None)
    if kind == "temperature":
        return _scales(amount, top > context.conventions["hottest_celsius"], nearest)
    if nearest and nearest.unit and kind in ("speed", "length"):
        return [nearest.unit], "borrowed_unit"
    if kind == "speed" and context.preferences.wind_unit:
        return [context.preferences.wind_unit], "unit_from_settings"
    units = bare_units(kind)
    if kind == "length" and top >= 20:
        units = ["cm"]
    elif kind == "length" and context.conventions["bare_height_in_feet"] and top >= 2 and top.is_integer():
        units.reverse()
    return units, None if kind in ("index", "clock") else "no_unit"


def _scales(amount: Amount, is_too_hot: bool, nearest: Quantity | None) -> tuple[list[str], str | None]:
    """Degrees are Celsius unless only Fahrenheit is plausible."""
    if is_too_hot:
        return ["degF", "degC"], "fahrenheit"
    if nearest and nearest.unit == "degF" and amount.number >= _FREEZING_FAHRENHEIT:
        return ["degF", "degC"], "fahrenheit"
    return ["degC"], None if amount.unit else "no_unit"


def candidates_for(field: Field, amount: Amount, units: list[str], *, included: bool = True) -> list[Candidate]:
    """The plausible ones. `included` says whether a Beaufort force is itself allowed."""
    found = []
    for unit in units:
        kinds = {dimension(unit), dimension(field.unit)}
        fits = len(kinds) == 1 or kinds in _CONVERTIBLE
        if not fits or not field.unit:
            continue
        written = unit if amount.unit or unit in ("index", "clock") else None
        values = (
            _edges(amount.number, field, included) if unit == "beaufort" else [convert(amount.number, unit, field.unit)]
        )
        found += [
            Candidate(field.name, value, amount.number, written, unit) for value in values if field.is_plausible(value)
        ]
    return found


def _edges(force: float, field: Field, included: bool) -> list[float]:
    if not force.is_integer() or not 0 <= force <= STRONGEST_FORCE:
        return []
    if field.side == "max":
        return [float(beaufort_band(max(int(force) - (not included), 0))[1])]
    forces = [int(force)] if included else [min(int(force) + 1, STRONGEST_FORCE), int(force)]
    return [float(beaufort_band(each)[0]) for each in forces]
