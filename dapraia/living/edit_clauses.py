"""Cuts a correction into clauses, and tells what kind of thing each asks for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from dapraia.errors import InputError
from dapraia.living.clauses import split_clauses
from dapraia.living.edit_idioms import in_company, with_denial_as_change, with_exceptions_joined
from dapraia.living.vocabulary import Phrase, Span, find_phrases, meanings, span_of
from dapraia.messages import say

MOST_CLAUSES = 40
Kind = Literal["set", "add", "remove", "keep"]
_BARE_MENTION = ("subject", "weekday", "article", "filler", "inert", "side")


@dataclass(frozen=True, slots=True)
class Request:
    kind: Kind
    link: str
    phrases: list[Phrase]

    @property
    def span(self) -> Span:
        return span_of(self.phrases)

    def having(self, *roles: str) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.has_any(*roles)]

    @property
    def subjects(self) -> list[str]:
        """The fields' subjects that its words may stand for."""
        return [subject for word in self.having("subject") for subject in meanings()["covers"][word.get("subject")]]

    @property
    def sides(self) -> set[str | None]:
        return {phrase.get("side") for phrase in self.having("side")}

    @property
    def direction(self) -> str | None:
        """Whether it says to move a limit up or down. "baixa" is that verb only where it opens the clause."""
        verb = next((phrase for phrase in self.phrases if not phrase.has_any("filler", "inert")), self.phrases[0])
        return verb.get("move") or next((phrase.get("delta") for phrase in self.having("delta")), None)

    @property
    def is_a_step(self) -> bool:
        """Whether its number says how far to move a limit, and so must never be taken for the limit."""
        is_by = any("by" in a and ("number" in b or not b.roles) for a, b in pairwise(self.phrases))
        return (is_by and bool(self.having("move"))) or any("by" in phrase for phrase in self.having("delta"))

    @property
    def is_all_known(self) -> bool:
        return all(phrase.roles and not phrase.has_any("negator", "exclude") for phrase in self.phrases)


def split_requests(text: str, lang: str) -> list[Request]:
    phrases = with_denial_as_change(_keep_together(find_phrases(text, "edit", lang)))
    clauses = split_clauses(with_exceptions_joined(phrases))
    has_a_number = any("number" in phrase for phrase in phrases)
    if len(clauses) > MOST_CLAUSES:
        raise InputError(say("edit.too_many", lang, limit=MOST_CLAUSES))
    requests: list[Request] = []
    for clause in clauses:
        request = Request("set", clause.link, in_company(clause.phrases, has_a_number))
        # "tira a maré e a chuva", "add Friday and Sunday"
        goes_on = requests and clause.link in ("and", "pause") and _is_bare(request)
        kind = requests[-1].kind if goes_on else _kind(request)
        # In "tira a quarta e põe a sexta" the other days stay.
        fills_a_gap = requests and requests[-1].kind == "remove" and request.having("change")
        if fills_a_gap and request.having("weekday") and _is_bare(request, "change"):
            kind = "add"
        requests.append(replace(request, kind=kind))
    return requests


def blank(text: str, spans: Iterable[Span]) -> str:
    """The text with spaces in the place of those spans, so that offsets into it hold for the original."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def only(text: str, span: Span) -> str:
    return blank(text, [(0, span[0]), (span[1], len(text))])


def spans(phrases: Iterable[Phrase]) -> list[Span]:
    return [(phrase.start, phrase.end) for phrase in phrases]


def _kind(request: Request) -> Kind:
    refusals = request.having("exclude", "negator")
    is_forbidden = request.having("negator") and request.having("remove", "change")
    if _is_bare(request, "negator", "remove", "change") if is_forbidden else _asks_to_keep(request):
        return "keep"
    if request.having("welcome") and not refusals:
        return "remove" if _is_bare(request, "welcome") and not request.having("weekday") else "add"
    if (
        len(refusals) == 1
        and request.having("weekday")
        and _is_bare(request, "exclude", "negator")
        and not request.subjects
    ):
        return "remove"
    if refusals:
        return "set"
    # "drop the wind to 20" lowers a limit, and "drop the wind" removes it.
    if request.having("remove") and not (request.direction and request.having("to", "by")):
        return "remove"
    if request.having("indifferent") and _is_bare(request, "indifferent", "clock_mark"):
        return "remove"
    return "add" if request.having("add") or "add_at_the_end" in request.phrases[-1] else "set"


def _asks_to_keep(request: Request) -> bool:
    return bool(request.having("keep")) and _is_bare(request, "keep", "change")


def _is_bare(request: Request, *cues: str) -> bool:
    """Whether it only names things, beside those cues."""
    return all(phrase.has_any(*_BARE_MENTION, *cues) for phrase in request.phrases)


def _keep_together(phrases: list[Phrase]) -> list[Phrase]:
    """The marks in "7:30", "15-25", "-2", "entre 15 e 25" and "sábado e domingo" do not end a clause."""
    joined = list(phrases)
    for at in range(1, len(phrases) - 1):
        before, link, after = phrases[at - 1 : at + 2]
        if "link" not in link:
            continue
        is_between_numbers = "number" in after and before.has_any("number", "unit", "clock_mark")
        if link.get("link") == "and" and "weekday" in before and "weekday" in after:
            joined[at] = replace(link, roles={"inert": ""})
        elif is_between_numbers and link.has_any("range", "clock_mark"):
            joined[at] = replace(link, roles={role: value for role, value in link.roles.items() if role != "link"})
        elif is_between_numbers and any("between" in phrase for phrase in phrases[max(at - 5, 0) : at]):
            joined[at] = replace(link, roles={"range": ""} if link.get("link") == "and" else link.roles)
        elif "number" in after and link.end == after.start:
            joined[at] = replace(link, roles={"sign": link.roles["delta"]} if "delta" in link else {})
    return joined
