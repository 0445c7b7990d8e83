"""Cuts a report into clauses, and a clause into groups that each speak of one thing."""

from dataclasses import dataclass, field

from dapraia.living.vocabulary import Phrase

ANCHORS = ("subject", "state", "complaint")
# What goes with the subject after it: "mar grande | com muito pouco vento".
_LEADING = ("article", "negator", "much", "little", "lack", "intensifier", "inert", "copula", "or", "more", "less")
_LEADING_VERBS = ("wish", "loosen", "widen", "enough")


@dataclass(slots=True)
class Clause:
    link: str  # how it is joined to the one before
    phrases: list[Phrase] = field(default_factory=list)
    is_question: bool = False

    def has(self, *roles: str) -> bool:
        return any(phrase.has_any(*roles) for phrase in self.phrases)


def split_clauses(phrases: list[Phrase]) -> list[Clause]:
    clauses = [Clause("stop")]
    for phrase in phrases:
        link = phrase.get("link")
        last = clauses[-1]
        if link is None:
            if "later" in phrase and last.has(*ANCHORS, "quality", "praise"):
                clauses.append(Clause("but"))
            elif "only" in phrase and not last.phrases:
                last.link = "but"
            clauses[-1].phrases.append(phrase)
        elif last.phrases:
            last.is_question = link == "question"
            clauses.append(Clause("stop" if link == "question" else link))
        elif link not in ("pause", "and", "question"):
            last.link = link
    return [clause for clause in clauses if clause.phrases]


def split_groups(clause: Clause) -> list[list[Phrase]]:
    groups: list[list[Phrase]] = [[]]
    anchor: Phrase | None = None
    for phrase in clause.phrases:
        if "with" in phrase and any(earlier.has_any("quality", "excess") for earlier in groups[-1]):
            groups.append([])
            anchor = None
        elif phrase.has_any(*ANCHORS):
            if anchor is not None and not _go_together(anchor, phrase):
                groups.append(_take_lead_in(groups[-1]))
            anchor = phrase
        groups[-1].append(phrase)
    return groups


def subject_of(phrase: Phrase) -> str | None:
    named = phrase.get("complaint") or phrase.get("state") or phrase.get("subject")
    return named.partition(".")[0] if named else None


def _go_together(first: Phrase, second: Phrase) -> bool:
    """As "the wind was blowing" and "the surf was flat" do."""
    subjects = {subject_of(first), subject_of(second)}
    return len(subjects) == 1 or ("state" in second and subjects in ({"wave", "sea"}, {"wave", "swell"}))


def _take_lead_in(group: list[Phrase]) -> list[Phrase]:
    cut = len(group)
    has_its_own = sum(phrase.has_any("quality", "state", "complaint", "much", "little") for phrase in group) > 1
    # A quality right before a subject is that subject's ("big waves"), unless it is all that the last one had.
    if "quality" in group[-1] and (has_its_own or group[-2].has_any("inert", "article")):
        cut -= 1
    while group[cut - 1].has_any(*_LEADING, *_LEADING_VERBS, "excess_before") and not group[cut - 1].has_any(*ANCHORS):
        cut -= 1
    # In "ventou muito na praia toda a chuva…", a bare "muito" stays with the verb that it follows.
    if cut < len(group) - 1 and "much" in group[cut] and "state" in group[cut - 1]:
        cut += 1
    lead_in = group[cut:]
    del group[cut:]
    return lead_in
