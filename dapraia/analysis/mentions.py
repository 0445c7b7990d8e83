"""What the analysis hands on: each possible limit with all its readings, and the numbers that are no limit."""

from dataclasses import dataclass, field
from typing import NamedTuple

from dapraia.analysis.nodes import Decoy, Doubt, Node, Span
from dapraia.fields import Value


class Candidate(NamedTuple):
    field: str
    value: Value
    number: float | None = None  # as written
    unit: str | None = None
    taken_as: str | None = None  # the unit that the number was converted from, written or not


@dataclass(slots=True, eq=False)
class Mention:
    """One bound or one choice. It is sure when it has no doubt, and then it has one candidate."""

    subject: str
    span: Span  # the words to quote
    core: Span  # the value alone
    reach: Span  # all the words that a quote of it may hold
    candidates: list[Candidate]  # best first
    doubts: list[Doubt] = field(default_factory=list)
    vague: bool = False
    offered: bool = True  # whether the built-in reader proposes it
    gap: str | None = None  # why it is `unread` where no rule covers it; None where leaving it out loses nothing
    weak: bool = False  # gives way to any other limit on its field
    firm: bool = False  # names the limit itself, as "no máximo" does
    preferred: bool = False  # an ideal, which gives way to a real limit
    tolerated: bool = False  # said to be fine, which beside an exclusion asks for nothing
    exclusive: bool = False  # asked for with an "only"
    is_excluded_end: bool = False  # of a range that is unwanted
    concludes: bool = False  # it follows a "so", which makes what came before a reason
    is_reason: bool = False  # it stands after a "because", and nothing there asks for it
    leaves: bool = False  # it is the time to be gone by
    excludes: bool = False  # a list that is the complement of what was named
    explained_by: frozenset[str] = frozenset()  # subjects whose number, if there is one, says what these words mean
    option: tuple[int, int] | None = None  # which alternative, and which option of it
    same_as: "Mention | None" = None  # the mention that speaks for this one

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def number(self) -> float:
        """The best reading's value, for a field that takes a number."""
        assert isinstance(self.best.value, float)
        return self.best.value

    @property
    def values(self) -> set[int | str]:
        """The best reading's value, for a field that takes a list."""
        assert isinstance(self.best.value, list)
        return set(self.best.value)

    @property
    def subject_is_sure(self) -> bool:
        return all(doubt.slot in ("amount", "side") for doubt in self.doubts)

    def withdraw(self, gap: str | None, doubt: Doubt | None = None) -> None:
        """Leave it to a model to propose, if it will."""
        self.offered, self.gap = False, gap
        if doubt:
            self.doubts.append(doubt)


class Wish(NamedTuple):
    """Words that ask for something and gave no mention."""

    span: Span
    kind: str


@dataclass(slots=True)
class Analysis:
    text: str
    lang: str
    activity: str | None
    nodes: list[Node]
    clauses: list[Span]
    mentions: list[Mention]
    decoys: list[Decoy]
    wishes: list[Wish]


@dataclass(frozen=True, slots=True)
class Preferences:
    """What a person has set: the unit of a bare wind number, and their own values for vague words."""

    wind_unit: str | None = None
    vague: dict[str, float] = field(default_factory=dict)
