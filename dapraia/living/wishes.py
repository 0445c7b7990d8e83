"""What follows from words of wanting and coping: "queria mais vento", "could have handled bigger waves"."""

from dapraia.living.remarks import Stance
from dapraia.living.vocabulary import Phrase, has_role, opposite_quality

Judgement = tuple[str | None, Stance | None]
_COMPARING = ("more", "less", "comparative")


def judge_wish(group: list[Phrase], quality: str | None, negated: bool) -> Judgement | None:
    """The quality that was wrong, and the stance. None where the group wishes for nothing."""
    named = opposite_quality(quality or "much") if has_role(group, "less", "little") else quality or "much"
    if has_role(group, "widen"):
        return _widened(group, named, negated)
    if has_role(group, "loosen"):
        if negated:
            return _refused(group, quality, named)
        # "I can handle this wind" is contentment. Only "more" asks for anything.
        return named, "loosen" if has_role(group, *_COMPARING) else "content"
    if has_role(group, "excess") or not (has_role(group, "wish") or _is_a_request(group)):
        return None
    if _measures_against_the_wish(group):
        return named, "content" if negated else "complaint"
    if negated:
        return _refused(group, quality, named)
    if has_role(group, *_COMPARING):
        return opposite_quality(named), "complaint"
    # "I wanted strong wind" does not say whether it came.
    return (opposite_quality(named), "comparison") if quality else (None, "content")


def _widened(group: list[Phrase], named: str | None, negated: bool) -> Judgement:
    """A verb such as "raise" is an order only ahead of its subject: "o vento aumenta à tarde" is none."""
    first = next(phrase for phrase in group if phrase.has_any("widen", "subject", "state"))
    if "widen" not in first or not all(phrase.roles for phrase in group):
        return named, None
    return named, "content" if negated else "loosen"


def _refused(group: list[Phrase], quality: str | None, named: str | None) -> Judgement:
    """To refuse strong wind is a complaint. To refuse more wind, or less, may only say that it was right."""
    # The "mais" of "não quero mais vento forte" is "any longer".
    is_more = has_role(group, "more") and quality is None and not has_role(group, "much", "little")
    return named, "comparison" if is_more or has_role(group, "less", "comparative") else "complaint"


def _is_a_request(group: list[Phrase]) -> bool:
    """As "less wind, please" is. With an unknown word, "next time" may start on anything."""
    return has_role(group, "request") and has_role(group, *_COMPARING) and all(phrase.roles for phrase in group)


def _measures_against_the_wish(group: list[Phrase]) -> bool:
    """In "more wind than I wanted" the comparative tells what there was, and not what was wanted."""
    than = next((at for at, phrase in enumerate(group) if "than" in phrase and has_role(group[:at], *_COMPARING)), None)
    return than is not None and has_role(group[than:], "wish") and not has_role(group[:than], "wish")
