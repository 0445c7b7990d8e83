"""Several mentions of one field: lists merge, a number beats vague words, and two numbers put each other in doubt."""

from dapraia.analysis.mentions import Candidate, Mention
from dapraia.analysis.nodes import Doubt, cover
from dapraia.fields import FIELDS


def settle(mentions: list[Mention]) -> None:
    groups: dict[tuple[str, object], list[Mention]] = {}
    for mention in mentions:
        if mention.offered:
            groups.setdefault((mention.best.field, mention.option), []).append(mention)
    for (name, _), rivals in groups.items():
        if len(rivals) > 1:
            (_merge if FIELDS[name].kind == "list" else _choose)(rivals)
    _numbers_speak_for_words(mentions)


def _merge(rivals: list[Mention]) -> None:
    """ "dias úteis, menos quarta": what is wanted adds up, and what is ruled out is taken from it."""
    field = FIELDS[rivals[0].best.field]
    sets = [(rival.excludes, set(rival.best.value)) for rival in rivals if isinstance(rival.best.value, list)]
    wanted = [values for excludes, values in sets if not excludes]
    values = set().union(*wanted) if wanted else set(field.choices)
    doubts = [doubt for rival in rivals for doubt in rival.doubts]
    if any(one < other for one in wanted for other in wanted) or (len(wanted) > 1 and any(r.preferred for r in rivals)):
        doubts.append(Doubt("claim", "two_values", rivals[-1].span))
    for excludes, allowed in sets:
        values = values & allowed if excludes else values
    first = rivals[0]
    if not values:
        _choose(rivals)
        return
    own = [candidate for rival in rivals for candidate in rival.candidates] if doubts else []
    first.candidates, first.doubts = [Candidate(field.name, field.normalise(list(values))), *own], doubts
    first.span = cover(rival.span for rival in rivals)
    for rival in rivals[1:]:
        rival.withdraw(None)
        rival.same_as = first


def _choose(rivals: list[Mention]) -> None:
    def rank(mention: Mention) -> tuple[bool, ...]:
        unsure = any(doubt.slot != "amount" for doubt in mention.doubts)
        return not mention.vague, not mention.weak, not mention.preferred, mention.firm, not unsure

    winner = max(reversed(rivals), key=rank)
    if winner.vague and FIELDS[winner.best.field].kind == "number":
        tightest = min if FIELDS[winner.best.field].side == "max" else max
        winner = tightest(rivals, key=lambda rival: rival.best.value)  # type: ignore[arg-type, return-value]
    for rival in rivals:
        if rival is winner:
            continue
        if rival.vague or rival.best.value == winner.best.value:
            rival.withdraw(None)
            rival.same_as = winner
            continue
        rival.withdraw("two_values", Doubt("claim", "two_values", winner.span))
        if not rival.weak and not any(doubt.kind == "two_values" for doubt in winner.doubts):
            winner.doubts.append(Doubt("claim", "two_values", rival.span))


def _numbers_speak_for_words(mentions: list[Mention]) -> None:
    """In "sou friorenta, água acima de 24" the words only explain the number."""
    numbered = {mention.subject for mention in mentions if mention.offered and not mention.vague}
    by_field = {m.best.field: m for m in mentions if m.offered and not m.vague and m.option is None}
    for mention in mentions:
        if mention.vague and mention.candidates and mention.option is None and not mention.same_as:
            if winner := by_field.get(mention.best.field):
                mention.withdraw(None)
                mention.same_as = winner
            elif mention.explained_by & numbered:
                mention.withdraw(None)
