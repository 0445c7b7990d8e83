"""Corrects a plan in words. Only the rules that the words name are changed."""

from collections.abc import Callable
from dataclasses import dataclass, field

from dapraia.errors import DapraiaError
from dapraia.fields import FIELDS
from dapraia.living.edit_clauses import Request, blank, only, spans, split_requests
from dapraia.living.edit_numbers import NumberEdit
from dapraia.living.edit_removal import remove_as_asked, rules_in, take_out, without
from dapraia.living.questions import as_told
from dapraia.living.rules import all_rules, new_contradiction, rule_of, with_rules
from dapraia.living.vocabulary import Span
from dapraia.messages import say
from dapraia.phrasing import describe_options, quoted, written_unit
from dapraia.plan import Plan
from dapraia.reading import AnyOf, Limit, Reading, Rule, Unread

# Gives the reading of a text, given its language and the unit of its bare wind numbers.
Reader = Callable[[str, str, str | None], Reading]


@dataclass(frozen=True, slots=True)
class Doubt:
    """Words that fit several rules of the plan equally well."""

    quote: str
    options: list[list[Rule]]

    def answered(self, index: int) -> list[Rule]:
        """The rules of that option; none for an index beyond them."""
        return [as_told(rule, rule) for rules in self.options[index : index + 1] for rule in rules]


@dataclass(slots=True)
class Correction:
    plan: Plan  # with the removals already made
    reading: Reading  # the rules to put in, and what could not be read
    doubts: list[Doubt] = field(default_factory=list)


def read_correction(plan: Plan, text: str, lang: str, read: Reader) -> Correction:
    correction = Correction(plan, Reading(text=text, lang=lang, reader="builtin"))
    requests = split_requests(text, lang)
    hidden: list[Span] = []
    adding: list[Span] = []
    for at, request in enumerate(requests):
        if request.kind == "remove":
            _remove(correction, request)
        elif not (_stands_alone(requests, at) and _set_number(correction, request, _subjects(requests, at))):
            hidden += _words_about_the_change(correction, request, adding)
            continue
        hidden.append((requests[at - 1].span[1] if at else 0, request.span[1]))
    rest = blank(text, hidden)
    if any(character.isalnum() for character in rest):
        _take_in(correction, read(rest, lang, _wind_unit(plan)), adding)
    return correction


def apply(plan: Plan, reading: Reading) -> Plan:
    """The plan with the reading's rules in the place of its own. Raises where that cannot be done soundly."""
    rules = [_for_a_plan(rule) for rule in reading.rules]
    choices = [
        AnyOf(quote=choice.quote, options=[[_for_a_plan(rule) for rule in option] for option in choice.options])
        for choice in reading.any_of
    ]
    fields, fields_of_choices = {rule.field for rule in rules}, _fields_of(choices)
    kept = [old for old in plan.any_of if not (_fields_of([old]) <= fields or _fields_of([old]) & fields_of_choices)]
    changed = without(plan.model_copy(update={"any_of": []}), lambda rule: rule.field in fields_of_choices)
    changed = changed.model_copy(update={"any_of": kept})
    for rule in rules:
        changed = _with_rule(changed, rule, reading.lang)
    changed = changed.model_copy(update={"any_of": changed.any_of + choices})
    if contradiction := new_contradiction(plan, changed, reading.lang):
        raise DapraiaError(f"{contradiction} {say('edit.unchanged', reading.lang)}")
    return changed


def _fields_of(choices: list[AnyOf]) -> set[str]:
    return {rule.field for rule in all_rules((), choices)}


def _for_a_plan(rule: Rule) -> Rule:
    """A plan's spans point into its first sentence, which these words are no part of."""
    return rule.model_copy(update={"span": None, "note_span": None, "source": "manual"})


def _with_rule(plan: Plan, new: Rule, lang: str) -> Plan:
    """A field that the plan has only among its options is changed there."""
    homes = [choice for choice in plan.any_of for rule in all_rules((), [choice]) if rule.field == new.field]
    if rule_of(plan, new.field) or not homes:
        return with_rules(plan, [new])
    if len(homes) > 1:
        raise DapraiaError(say("edit.which_option", lang, options=quoted(describe_options(homes[0].options, lang))))
    options = [[new if rule.field == new.field else rule for rule in option] for option in homes[0].options]
    changed = homes[0].model_copy(update={"options": options})
    return plan.model_copy(update={"any_of": [changed if choice is homes[0] else choice for choice in plan.any_of]})


def _leave_unread(correction: Correction, request: Request, key: str) -> None:
    reading = correction.reading
    quote = reading.text[slice(*request.span)]
    reading.unread.append(Unread(quote=quote, span=request.span, message=say(key, reading.lang)))


def _remove(correction: Correction, request: Request) -> None:
    before = correction.plan
    correction.plan = remove_as_asked(before, correction.reading.text, correction.reading.lang, request)
    if correction.plan == before:
        _leave_unread(correction, request, "edit.nothing_to_remove")


def _stands_alone(requests: list[Request], at: int) -> bool:
    """Whether a clause is plain, and no neighbour could turn it round, as "evito chuva e…" or "…, nem pensar" would."""
    return all(
        other.is_all_known or other.kind == "remove" or (index > at and bool(other.having("subject", "weekday")))
        for index, other in enumerate(requests)
    )


def _subjects(requests: list[Request], at: int) -> list[str]:
    """In "vento acima de 15 e até 28" the second number goes on about the wind."""
    request = requests[at]
    if request.subjects or not at or not requests[at - 1].having("number") or request.having("unit", "clock_mark"):
        return request.subjects
    return _subjects(requests, at - 1)


def _set_number(correction: Correction, request: Request, subjects: list[str]) -> bool:
    """Deal with a clause that leans on the plan for its subject, its side or its unit. False where it does not."""
    reading = correction.reading
    is_about_a_change = request.direction or request.having("change", "instead")
    is_whole = request.subjects and request.having("side", "range") and request.having("unit", "clock_mark")
    if not request.having("number") or request.having("weekday", "indifferent") or (is_whole and not is_about_a_change):
        return False
    options = NumberEdit(correction.plan, reading.text, reading.lang, request, subjects).options()
    if not options:
        if not (request.direction or request.having("instead")):
            return False
        _leave_unread(correction, request, "edit.no_rule_fits")
    elif len(options) == 1:
        reading.rules += options[0]
    elif usual := _usual_option(correction, request, options):
        reading.rules += usual
    else:
        correction.doubts.append(Doubt(reading.text[slice(*request.span)], options))
    return True


def _usual_option(correction: Correction, request: Request, options: list[list[Rule]]) -> list[Rule] | None:
    """Knots with no subject are the wind's, though the plan limits the gusts too. That is assumed, and said."""
    reading = correction.reading
    if not request.having("unit") or not request.having("side", "range"):
        return None
    words = blank(only(reading.text, request.span), spans(request.having("filler", "change")))
    unaided = {rule.field for rule in rules_in(words, reading.lang)}
    usual = next((rules for rules in options if {rule.field for rule in rules} == unaided), None)
    if usual is None:
        return None
    doubt = {"basis": "assumed", "note": say("edit.several_fit", reading.lang)}
    others = [rules for rules in options if rules is not usual]
    return [
        rule.model_copy(update=doubt | {"alternatives": [_as_limit(rules[at]) for rules in others]})
        for at, rule in enumerate(usual)
    ]


def _as_limit(rule: Rule) -> Limit:
    return Limit(field=rule.field, value=rule.value, written=rule.written)


def _words_about_the_change(correction: Correction, request: Request, adding: list[Span]) -> list[Span]:
    """What the readers must not see of a clause. In "troca sábado por domingo" that includes the old day."""
    text, lang = correction.reading.text, correction.reading.lang
    hidden = spans(request.having("filler", "change", "instead"))
    if request.kind == "add":
        adding.append(request.span)
        hidden += spans(request.having("add", "add_at_the_end"))
    joints = request.having("instead") or (request.having("to")[:1] if request.having("change") else [])
    if not joints or (joints[0].has_any("range") and request.having("number")[1:]):
        return hidden
    joint = joints[0]
    old_part = (joint.end, request.span[1]) if "instead" in joint else (request.span[0], joint.start)
    for old in rules_in(blank(only(text, old_part), hidden), lang):
        current = rule_of(correction.plan, old.field)
        if current and isinstance(current.value, list) and isinstance(old.value, list) and current.value != old.value:
            correction.plan = take_out(correction.plan, old, text[slice(*request.span)])
            adding.append(request.span)
        inside = [p for p in request.phrases if old_part[0] <= p.start < old_part[1]]
        hidden += spans(phrase for phrase in inside if "instead" in joint or "subject" not in phrase)
    return [*hidden, (joint.start, joint.end)]


def _wind_unit(plan: Plan) -> str | None:
    speeds = [rule for rule in all_rules(plan.rules, plan.any_of) if FIELDS[rule.field].unit == "km/h" and rule.written]
    return next((unit for unit in map(written_unit, speeds) if unit != "beaufort"), None)


def _take_in(correction: Correction, heard: Reading, adding: list[Span]) -> None:
    """Add the readers' findings, with quotes cut from the whole text."""
    reading = correction.reading
    for rule in all_rules(heard.rules, heard.any_of):
        rule.quote = reading.text[slice(*rule.span)] if rule.span else rule.quote
        old = rule_of(correction.plan, rule.field)
        is_added = rule.span and any(start < rule.span[1] and rule.span[0] < end for start, end in adding)
        if is_added and old and isinstance(old.value, list) and isinstance(rule.value, list):
            rule.value = FIELDS[rule.field].normalise([*old.value, *rule.value])
    reading.reader = heard.reader
    reading.rules += heard.rules
    reading.any_of += heard.any_of
    reading.rejected += heard.rejected
    reading.unread += heard.unread
