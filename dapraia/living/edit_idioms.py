"""Gives a role to the words of a correction that have one only in certain company."""

from dataclasses import replace
from itertools import takewhile

from dapraia.living.vocabulary import Phrase, has_role

_MEASURES = ("unit", "clock_mark")
_ONLY_IN_COMPANY = ("count", "shift", "step", "onto", "sign", "comparative", "can_at_the_end")
_AT = ("to", "range")
_WITH_A_NUMBER = (*_MEASURES, "inert", "filler")


def with_denial_as_change(phrases: list[Phrase]) -> list[Phrase]:
    """Reads "28, not 25" as "28 instead of 25", and "not 25, 28" as "change 25 to 28"."""
    numbers = [at for at, phrase in enumerate(phrases) if "number" in phrase]
    denials = [at for at, phrase in enumerate(phrases) if "denial" in phrase]
    if len(numbers) != 2 or len(denials) != 1 or denials[0] > numbers[1]:
        return phrases
    (first, second), (denial,) = numbers, denials
    stretch = range(min(first, denial) + 1, len(phrases))
    links = [at for at in stretch if at < second and "link" in phrases[at]]
    others = [phrases[at] for at in stretch if at not in (*numbers, denial, *links)]
    # Only the past may name its side: "no longer above 25, now above 15" is one limit, and with "not" it is two.
    past = [at for at in (denial, denial + 1) if at < first and "former" in phrases[at]]
    sides = [phrase for phrase in others if "side" in phrase]
    if past and len(sides) == 2 and sides[0].get("side") == sides[1].get("side"):
        others = [phrase for phrase in others if phrase not in sides]
    others = [phrase for phrase in others if phrase not in (phrases[at] for at in past)]
    if not all(phrase.has_any(*_WITH_A_NUMBER, "link") for phrase in others) or (denial < first and not links):
        return phrases
    roles = {denial: "change", links[0]: "to"} if denial < first else {denial: "instead"}
    roles = dict.fromkeys([*links, *past], "filler") | roles
    return [replace(phrase, roles={roles[at]: ""}) if at in roles else phrase for at, phrase in enumerate(phrases)]


def with_exceptions_joined(phrases: list[Phrase]) -> list[Phrase]:
    """The "but" of "any tide but high" ends no clause; that of "any tide but wind under 20" does."""
    joined = list(phrases)
    for at, phrase in enumerate(phrases):
        if phrase.get("link") == "but" and any("indifferent" in word for word in phrases[max(at - 3, 0) : at]):
            rest = takewhile(lambda word: "link" not in word, phrases[at + 1 :])
            if not any(word.has_any("subject", "number", "remove", "add", "only") for word in rest):
                joined[at] = replace(phrase, roles={"exclude": ""})
    return joined


def with_swap_joined(phrases: list[Phrase]) -> list[Phrase]:
    """Makes one clause of "Thursday, instead of Wednesday", and reads "instead of 25, 28" as "change 25 to 28"."""
    joined = list(phrases)
    for at in (at for at, phrase in enumerate(phrases) if "instead" in phrase):
        opening = list(takewhile(lambda word: "link" not in word, reversed(phrases[:at])))
        if not all("filler" in word for word in opening):
            continue
        before, after = at - len(opening) - 1, at + len(list(takewhile(lambda word: "link" not in word, phrases[at:])))
        if after < len(phrases) - 1 and phrases[after].get("link") == "pause":
            joined[at] = replace(phrases[at], roles={"change": ""})
            joined[after] = replace(phrases[after], roles={"to": ""})
        elif before > 0 and phrases[before].get("link") == "pause":
            joined[before] = replace(phrases[before], roles={"filler": ""})
    return joined


def in_company(clause: list[Phrase], text_has_a_number: bool) -> list[Phrase]:
    """Out of their company these words count as unknown, which leaves the clause to the readers."""
    is_a_move = any(phrase.has_any("move", "shift", "step") for phrase in clause)
    has_a_number = any("number" in phrase for phrase in clause)
    settled: list[Phrase] = []
    for phrase, following in zip(clause, [*clause[1:], None], strict=True):
        roles = {role: value for role, value in phrase.roles.items() if role not in _ONLY_IN_COMPANY}
        previous = settled[-1] if settled else None
        if "count" in phrase and is_a_move and _is_an_amount(previous, following):
            roles = {"number": phrase.roles["count"]}
        elif "shift" in phrase and (not text_has_a_number or _ends_in_a_length(settled)):
            roles = {"delta": phrase.roles["shift"], "by": "", "subject": "clock"}
        elif "shift" in phrase and previous and "side" in previous and (not following or following.has_any(*_AT)):
            roles = {"filler": ""}  # "começa mais tarde, às 10"
        elif "sign" in phrase and any("side" in word for word in clause):
            roles = {"delta": phrase.roles["sign"], "by": ""}
        elif "comparative" in phrase and not has_a_number and (following is None or following.roles):
            roles["delta"] = phrase.roles["comparative"]  # "warmer water", and not "warmer than twenty"
        elif "comparative" in phrase and following is None and _ends_in_a_length(settled):
            roles = {"delta": phrase.roles["comparative"], "by": ""}  # "gusts 4 knots lower"
        elif "can_at_the_end" in phrase and (following is None or following.has_any("add", "add_at_the_end", "filler")):
            roles = {"can": ""}  # "Fridays work", and not "I work Fridays"
        elif "exclude" in phrase and _only_names_a_limit(clause):
            roles = {"remove": ""}  # "no more gust limit"
        elif phrase.has_any("welcome", "fine") and has_a_number:
            roles = {}
        settled.append(replace(phrase, roles=roles))
    return _with_step_as_delta(clause, settled)


def _with_step_as_delta(clause: list[Phrase], settled: list[Phrase]) -> list[Phrase]:
    """The words "add 3 knots to the max" move a limit, where "add 15 to 25 knots" give a new one."""
    verb = next((at for at, phrase in enumerate(clause) if "step" in phrase), len(clause))
    amount = list(takewhile(lambda phrase: phrase.has_any("number", *_MEASURES), settled[verb + 1 :]))
    joint = verb + 1 + len(amount)
    target = settled[joint + 1 :]
    if not (amount and target and "onto" in clause[joint]) or any("number" in phrase for phrase in target):
        return settled
    roles = {verb: {"delta": clause[verb].roles["step"], "by": ""}, joint: {"inert": ""}}
    return [replace(phrase, roles=roles.get(at, phrase.roles)) for at, phrase in enumerate(settled)]


def _only_names_a_limit(clause: list[Phrase]) -> bool:
    is_plain = all(phrase.has_any("exclude", "filler", "subject", "side", "article", "inert") for phrase in clause)
    return is_plain and "exclude" in clause[0] and has_role(clause, "limit") and has_role(clause, "subject")


def _ends_in_a_length(phrases: list[Phrase]) -> bool:
    """As "2 horas" and "1h30" do."""
    return any(phrase.has_any(*_MEASURES) for phrase in phrases[-2:]) and phrases[-1].has_any(*_MEASURES, "number")


def _is_an_amount(previous: Phrase | None, following: Phrase | None) -> bool:
    """Whether a number word is the whole amount: the "a" of "by a foot" is, and the "five" of "twenty five" is not."""
    if previous and not previous.roles:
        return False
    return following.has_any(*_MEASURES) if following else bool(previous and "by" in previous)
