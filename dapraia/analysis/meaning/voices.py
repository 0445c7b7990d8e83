"""Whose limit it is. In "my brother wants 2 m, but I want 1 m" the first is only there for contrast."""

from dapraia.analysis.meaning.parts import SENTENCE_BREAK, Clause, Part
from dapraia.analysis.mentions import Mention
from dapraia.analysis.nodes import Doubt, Item, Node, at, skip
from dapraia.fields import FIELDS

_BEFORE_THE_SUBJECT = ("article", "possessive", "inert", "place", "hedge", "now")
_OTHERS = ("thing", "gear", "label", "unknown", "third_person")
_WISHING = ("first_person", "subject_person", "wish", "need", "prefer", "only", "go", "activity")
_TIMES = ("clock", "weekday", "duration")
_NEW_VOICE = (*SENTENCE_BREAK, "but", "so")


def mind(clauses: list[Clause], parts: list[Part]) -> None:
    mentions: dict[Clause, list[Mention]] = {clause: [] for clause in clauses}
    for part in parts:
        mentions[part.clause] += [mention for mention in part.mentions if mention.offered]
    others: list[tuple[Mention, Node]] = []
    teller: Node | None = None
    is_contrast = False
    for clause in clauses:
        if _is_own(clause):
            teller, is_contrast = None, is_contrast or not clause.links.isdisjoint((*SENTENCE_BREAK, "but"))
        elif not clause.links.isdisjoint(_NEW_VOICE):
            teller, is_contrast = _other_subject(clause), False
        if source := _hearsay(clause):
            teller = source
            for mention in mentions[clause]:
                mention.doubts.append(Doubt("claim", "hearsay", source.span))
        if teller:
            others += [(mention, teller) for mention in mentions[clause]]
        elif is_contrast and mentions[clause]:
            _give_way(others, mentions[clause])
            others = []


def set_aside_facts(clauses: list[Clause], parts: list[Part]) -> None:
    """Guides mix limits with other facts: "Best under 1 m. The visitor centre opens from 9am to 5pm"."""
    sure = [part.clause.sentence for part in parts if any(m.offered and not m.doubts for m in part.mentions)]
    tellers: dict[Clause, Node | None] = {}
    teller: Node | None = None
    for clause in clauses:
        teller = _fact_subject(clause) or (teller if clause.links.isdisjoint(_NEW_VOICE) else None)
        teller = tellers[clause] = None if any(word.has(*_WISHING) for word in clause.nodes) else teller
    for part in parts:
        teller, sentence = tellers[part.clause], part.clause.sentence
        if teller is None or not sure or {sure[0], sure[-1]} == {sentence}:
            continue
        for mention in part.mentions:
            if mention.offered and mention.subject in _TIMES and not mention.vague:
                mention.doubts.append(Doubt("claim", "hearsay", teller.span))
                if sure[0] < sentence:
                    mention.withdraw("remark")


def _fact_subject(clause: Clause) -> Node | None:
    first = clause.nodes[0]
    is_noun = first.has("thing") and not first.has("activity", "leisure") and at(clause.nodes, 1).has("copula")
    there_is = next((word for word in clause.nodes[:2] if word.has("existential")), None)
    word = first if is_noun else there_is or _other_subject(clause)
    is_own = first.has("possessive") or (word is not None and word.has("leisure", "lasting", "companion"))
    return None if is_own else word


def _give_way(others: list[tuple[Mention, Node]], own: list[Mention]) -> None:
    for mention, teller in others:
        mention.doubts.append(Doubt("claim", "hearsay", teller.span))
        if mention.subject != "clock" and any(_clash(mention, each) for each in own if not each.vague):
            mention.withdraw("hearsay")


def _clash(other: Mention, own: Mention) -> bool:
    """A minimum of the board's and a maximum of the person's can both hold."""
    sides = {FIELDS[each.best.field].side: each for each in (other, own)}
    is_range = sides.keys() == {"min", "max"} and sides["min"].number < sides["max"].number
    return other.subject == own.subject and not is_range


def _lead(clause: Clause) -> list[Node]:
    """The words before its first limit."""
    return clause.nodes[: next((index for index, node in enumerate(clause.nodes) if isinstance(node, Item)), None)]


def _is_own(clause: Clause) -> bool:
    return any(word.has("first_person") for word in _lead(clause))


def _other_subject(clause: Clause) -> Node | None:
    """The noun that opens the clause, where something marks it as one."""
    position = skip(clause.nodes, 0, *_BEFORE_THE_SUBJECT)
    word = at(clause.nodes, position)
    is_marked = at(clause.nodes, position - 1).has("article", "possessive") or word.has("third_person")
    return word if is_marked and word.has(*_OTHERS) and not word.has("activity", "subject", "place_noun") else None


def _hearsay(clause: Clause) -> Node | None:
    return next((word for word in _lead(clause) if word.has("hearsay")), None) if not _is_own(clause) else None
