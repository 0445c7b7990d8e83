"""What a clause of a correction asks for in the light of the clause beside it."""

from dataclasses import replace

from dapraia.living.edit_request import Request


def in_sequence(requests: list[Request]) -> list[Request]:
    settled = list(requests)
    for at in range(1, len(settled)):
        settled[at - 1 : at + 1] = _as_a_pair(*settled[at - 1 : at + 1])
    return settled


def _as_a_pair(first: Request, second: Request) -> tuple[Request, Request]:
    if first.kind == "remove" and second.having("negator") and second.subjects and second.is_bare("negator"):
        return first, replace(second, kind="keep")  # "remove the rain, not the wind"
    if first.kind == "remove" and first.days and _only_names_days(second):
        return first, replace(second, kind="add")  # "tira a quarta e põe a sexta": the other days stay
    if _only_names_days(first) and second.kind == "remove" and second.days:
        if second.days < first.days:
            return first, replace(second, kind="except")  # "dias úteis, menos quarta"
        return replace(first, kind="add"), second  # "Thursday, not Wednesday"
    is_a_new_tide = second.kind == "set" and "tide" in second.subjects and not second.having("negator", "exclude")
    if is_a_new_tide and "tide" in first.subjects and first.having("former") and first.having("negator", "exclude"):
        # "no more low tide, high tide"
        return replace(first, kind="remove"), second if second.having("only") else replace(second, kind="add")
    return first, second


def _only_names_days(request: Request) -> bool:
    return request.kind == "set" and bool(request.days) and request.is_bare("change")
