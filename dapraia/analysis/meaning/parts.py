"""The records that the stages of meaning fill in."""

from dataclasses import dataclass, field
from enum import IntEnum

from dapraia.analysis.mentions import Candidate, Mention
from dapraia.analysis.nodes import Doubt, Item, Node, Quantity, Slot, Span, at, cover, skip

_LONGEST_QUOTE = 90
CONDITIONS = ("if", "unless")
FRESH_START = ("but", "because", "so", "otherwise", "provided", *CONDITIONS)
SENTENCE_BREAK = ("stop", "question")
LISTING = ("and", "or", "nor", "comma", "run_on", "slash", "plus", "item")


class Threat(IntEnum):
    """How near the thing is that might turn a limit round. A limit stays sure while it is firmer than that."""

    REMOTE = 1  # unknown or negative words elsewhere in the sentence; only a very unusual limit minds them
    FAR = 2  # unknown words in the clause before
    NEAR = 3  # unknown words earlier in its clause or in the clause after; a negation that may reach it
    CLOSE = 4  # unknown words that touch it, or that may be its predicate
    HARD = 5  # known words that disagree


@dataclass(slots=True, eq=False)
class Claim:
    """An item with the words that it has claimed: its comparator and its subject."""

    item: Item
    bound: str = ""  # above, below (strict); from, upto (inclusive); min, max (they name the limit itself)
    bound_words: list[Node] = field(default_factory=list)
    head: Node | None = None
    kind: str | None = None  # its dimension
    subjects: list[str] = field(default_factory=list)  # best first
    named: bool = False  # whether a word names its subject
    aside: str | None = None  # why it is probably no limit

    @property
    def span(self) -> Span:
        return cover(node.span for node in (self.item, *self.bound_words))

    @property
    def is_point(self) -> bool:
        """Whether it is one number with no comparator."""
        return not self.bound and isinstance(self.item, Quantity) and self.item.high is None

    @property
    def is_hour_or_day(self) -> bool:
        return self.subjects[:1] in (["clock"], ["weekday"])

    def doubt(self, slot: Slot, kind: str, span: Span | None = None) -> None:
        self.item.doubts.append(Doubt(slot, kind, span or self.item.span))


@dataclass(slots=True, eq=False)
class Clause:
    links: set[str]  # what joins it to the clause before
    sentence: int
    nodes: list[Node]
    claims: list[Claim] = field(default_factory=list)
    spent: dict[Node, Claim] = field(default_factory=dict)
    reports: bool = False  # tells of the past


@dataclass(slots=True)
class Words:
    """What a run of words says about the limit beside it."""

    against: list[Node] = field(default_factory=list)  # the words that make it unwanted
    without: list[Node] = field(default_factory=list)
    approves: bool = False
    predicate: bool = False  # a verb carries the stance, so that it may reach the next limit too
    indifferent: bool = False
    excess: Node | None = None
    residue: list[Node] = field(default_factory=list)
    clash: list[Node] = field(default_factory=list)
    in_purpose: bool = False

    @property
    def negative(self) -> bool:
        return bool(self.against or self.excess) != bool(self.without)

    @property
    def strange(self) -> list[Node]:
        return self.residue + self.clash

    @property
    def explicit(self) -> bool:
        return bool(self.against or self.without or self.excess or self.approves or self.indifferent)


def opens_with_noun(nodes: list[Node]) -> bool:
    """ "the gate is locked", "a minha asa cai": what happens to a thing may be good or bad."""
    position = skip(nodes, 0, "article", "possessive", "inert", "spent")
    is_marked = at(nodes, position - 1).has("article", "possessive")
    return is_marked and at(nodes, position).has("thing", "gear", "label") and not at(nodes, position + 1).has("edge")


@dataclass(slots=True, eq=False)
class Part:
    """A stretch of a clause with at most one claim."""

    clause: Clause
    links: set[str]
    nodes: list[Node]
    claim: Claim | None
    index: int = 0  # its place among the parts of the text
    before: Words = field(default_factory=Words)  # all of its words, where it has no claim
    after: Words = field(default_factory=Words)
    unwanted: bool = False
    indifferent: bool = False
    excess: Node | None = None
    tossed: bool = False  # a negation may or may not reach it, so that habit makes the guess
    wished: bool = False  # it continues a list that a wish has opened
    closer: str = ""  # the "or", "nor" or "and" that ends the list in which only a comma precedes it
    disliked: bool = False  # what is said of it later in the sentence sounds like a complaint
    governed: bool = False  # its stance is settled by a verdict or a heading; for a claimless part, it is that verdict
    stance_words: list[Node] = field(default_factory=list)
    threats: list[tuple[Threat, Doubt]] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)

    @property
    def span(self) -> Span:
        return self.nodes[0].start, self.nodes[-1].end

    @property
    def explicit(self) -> bool:
        return self.before.explicit or self.after.explicit

    @property
    def is_open(self) -> bool:
        """Whether it has a limit and no stance yet, so that a neighbour may give it one."""
        return self.claim is not None and not self.explicit and not self.governed

    @property
    def is_verdict(self) -> bool:
        """A clause with no limit may judge its neighbour, unless it has a matter of its own."""
        return not (self.claim or self.before.without or self.has("unmeasured", "beyond") or self.clause.reports)

    @property
    def tells_of_other(self) -> bool:
        """Whether it opens with a noun of its own, and is no plain refusal."""
        return opens_with_noun(self.nodes) and not self.refuses

    @property
    def refuses(self) -> bool:
        return self.before.negative or self.after.negative

    def has(self, *roles: str) -> bool:
        return any(node.has(*roles) for node in self.nodes)

    def linked(self, *links: str) -> bool:
        return not self.links.isdisjoint(links)

    @property
    def quote(self) -> Span:
        """The value and its comparator, with the words that turn it round."""
        assert self.claim
        whole = cover([self.claim.span, *(word.span for word in self.stance_words)])
        return whole if whole[1] - whole[0] <= _LONGEST_QUOTE else self.claim.span

    def mention(self, subject: str, candidates: list[Candidate], doubts: list[Doubt]) -> Mention:
        assert self.claim
        head, nodes = self.claim.head, self.clause.nodes
        is_in_clause = head is not None and nodes[0].start <= head.start < nodes[-1].end
        reach = cover([self.span, self.quote, *([head.span] if head and is_in_clause else [])])
        distinct = {(candidate.field, str(candidate.value)): candidate for candidate in reversed(candidates)}
        firsts = [candidate for candidate in candidates if distinct[candidate.field, str(candidate.value)] is candidate]
        found = Mention(subject, self.quote, self.claim.item.span, reach, firsts, list(doubts), gap="uncovered")
        found.preferred, found.exclusive = self.has("prefer"), self.has("only")
        found.is_reason = "because" in self.clause.links and not self.explicit
        found.concludes, found.leaves = "so" in self.clause.links, self.has("ends")
        return found

    def threaten(self, threat: Threat, kind: str, words: list[Node]) -> None:
        self.threats.append((threat, Doubt("side", kind, cover(word.span for word in words))))
