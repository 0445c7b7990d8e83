"""A number of the plan that is named only to be found wanting: "25 nós é demais, põe 22", "it was 25, now 28"."""

from dapraia.fields import FIELDS
from dapraia.living.edit_numbers import NumberEdit
from dapraia.living.edit_request import Request
from dapraia.plan import Plan
from dapraia.reading import Rule


def rules_found_wanting(plan: Plan, text: str, lang: str, request: Request) -> list[Rule]:
    """A reader would take "25 knots is too low" for a new minimum, though 25 is the plan's maximum."""
    if not request.having("verdict") or request.having("negator", "change", "instead", "only"):
        return []
    return NumberEdit(plan, text, lang, request, request.subjects).rules_named()


def successors(plan: Plan, text: str, lang: str, wanting: list[Rule], request: Request) -> list[list[Rule]]:
    """Each way for the clause that follows to give one of those rules a new number."""
    fields = {rule.field for rule in wanting}
    subjects = [FIELDS[field].subject for field in fields]
    if request.kind != "set" or not request.is_all_known or len(request.having("number")) != 1:
        return []
    options = NumberEdit(plan, text, lang, request, request.subjects or subjects).options()
    return [rules for rules in options if rules[0].field in fields]
