"""What one group of words says: of which subject, which quality, and how the person took it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from dapraia.living.clauses import ANCHORS, subject_of
from dapraia.living.remarks import Observation, Stance
from dapraia.living.vocabulary import Phrase, has_role, meanings, opposite_quality
from dapraia.living.wishes import Judgement, judge_wish

Mood = Literal["pleased", "displeased"]
_MOODS = ("praise", "dislike", "hindrance")
_BEFORE_A_MOOD = ("inert", "copula", "intensifier", "much", "little", "negator", "excess_before")
_QUANTIFIERS = ("much", "little", "lack", "excess", "enough", "more", "less")


@dataclass(frozen=True, slots=True)
class Sense:
    subject: str | None
    quality: str | None
    stance: Stance | None  # None where a negation may or may not be about it
    mood: Mood | None
    observed: Observation | None
    is_negated: bool
    is_neutral: bool = False  # its quality is only that of a verb such as "ventou", which fits any amount


def read_group(group: list[Phrase], inherits_negation: bool) -> Sense:
    mood, hinders, spent = _mood(group)
    rest = [phrase for phrase in group if phrase not in spent]
    quality = _quality(rest)
    negated = _is_negated(rest)
    if negated is False and inherits_negation and any("or" in phrase for phrase in group):
        negated = True
    subject, observed = _subject(group), observation_in(group)
    if negated is None:
        return Sense(subject, quality, None, mood, observed, False)
    quality, stance = _judge(rest, quality, negated)
    if (stance == "description" and mood == "pleased") or (stance == "complaint" and _is_shrugged_off(group)):
        stance = "content"
    elif stance == "description" and mood == "displeased":
        quality, stance = quality or ("spoilt" if hinders else None), "complaint"
    says_how_much = has_role(rest, "quality", "complaint", "intensifier", "comparative", *_QUANTIFIERS)
    is_neutral = quality == "much" and has_role(rest, "neutral") and not says_how_much
    return Sense(subject, quality, stance, mood, observed, negated, is_neutral)


def _is_shrugged_off(group: list[Phrase]) -> bool:
    """Whether the last word is that it did no harm: "too much wind is no problem"."""
    telling = [phrase for phrase in group if not phrase.has_any("inert", "copula")]
    is_denied = has_role(telling[-1:], "hindrance") and has_role(telling[-2:-1], "negator")
    return is_denied or has_role(telling[-1:], "harmless")


def _mood(group: list[Phrase]) -> tuple[Mood | None, bool, list[Phrase]]:
    """How the person liked it, whether the subject got in the way, and the words spent on saying so."""
    mood: Mood | None = None
    hinders = False
    spent: list[Phrase] = []
    for at, phrase in enumerate(group):
        if not phrase.has_any(*_MOODS):
            continue
        before = _adverbs(group[:at][::-1], *_BEFORE_A_MOOD)
        # "bom demais" is praise, and no excess.
        after = [word for word in _adverbs(group[at + 1 :], "excess", "enough") if "excess_before" not in word]
        after = after if "praise" in phrase else []
        is_reversed = has_role(before, "negator") or has_role(before[:1], "little")
        spent += [phrase, *before, *after]
        if ("praise" in phrase) == is_reversed:
            mood, hinders = "displeased", hinders or "hindrance" in phrase
        else:
            mood = mood or "pleased"
    return mood, hinders, spent


def _adverbs(phrases: list[Phrase], *roles: str) -> list[Phrase]:
    """The leading phrases that have one of those roles."""
    stop = next((at for at, phrase in enumerate(phrases) if not phrase.has_any(*roles)), len(phrases))
    return phrases[:stop]


def _quality(group: list[Phrase]) -> str | None:
    for role in ("complaint", "quality", "state"):
        if named := next(filter(None, (phrase.get(role) for phrase in group)), None):
            return named.rpartition(".")[2]
    return None


def _subject(group: list[Phrase]) -> str | None:
    anchors = [phrase for phrase in group if phrase.has_any(*ANCHORS)]
    if anchors and "complaint" in anchors[0] and subject_of(anchors[0]) == "air" and has_role(group, "in_the_water"):
        return "water"  # "froze in the water"
    if anchors:
        return subject_of(anchors[0])
    if has_role(group, "in_the_water"):
        return "sea"
    # "the burger was cold": an article and an unknown word name something that is no weather.
    for article, word, following in zip(group, group[1:], group[2:], strict=False):
        if "article" in article and not word.roles and following.has_any("copula", "quality", "negator"):
            return "other"
    return None


def observation_in(group: list[Phrase]) -> Observation | None:
    for amount, unit in pairwise(group):
        if amount.number is not None and (name := unit.get("unit")) in meanings()["subject_of_unit"]:
            return Observation(amount.number, name or "", (amount.start, unit.end))
    return None


def _is_negated(group: list[Phrase]) -> bool | None:
    """None where an unknown word stands between a negator, or an amount, and what it might be about."""
    cores = [at for at, phrase in enumerate(group) if phrase.has_any("quality", "state", "complaint", *_QUANTIFIERS)]
    cores = cores or [at for at, phrase in enumerate(group) if "subject" in phrase]
    negators = [at for at, phrase in enumerate(group) if "negator" in phrase]
    if any("denial" in first and not second.roles for first, second in pairwise(group)):
        return None
    if _counts_something_else(group):
        return None
    if not (cores and negators):
        return False
    if negators[-1] == len(group) - 1 and negators[-1] > cores[-1]:
        return True
    before = [at for at in negators if at < cores[-1]]
    if not before:
        return False
    targets = (at for at in range(before[-1], len(group)) if group[at].has_any("quality", *ANCHORS))
    governed = group[before[-1] + 1 : next(targets, cores[-1])]
    return True if all(phrase.roles for phrase in governed) else None


def _counts_something_else(group: list[Phrase]) -> bool:
    """As in "lack of skill in strong wind", where the amount is that of an unknown word ahead of the subject."""
    anchor = next((at for at, phrase in enumerate(group) if phrase.has_any(*ANCHORS)), 0)
    return any(
        first.has_any("little", "lack", "much") and not second.roles for first, second in pairwise(group[:anchor])
    )


def _judge(group: list[Phrase], quality: str | None, negated: bool) -> Judgement:
    """The quality that is really meant, and the stance that the group's own grammar gives it."""
    if wish := judge_wish(group, quality, negated):
        return wish
    if has_role(group, "enough"):
        return opposite_quality(quality or "much"), "complaint" if negated or has_role(group, "little") else "content"
    if has_role(group, "lack"):
        return opposite_quality(quality or "much"), "content" if negated or has_role(group, "denial") else "complaint"
    is_scarce = has_role(group, "little")
    if negated and has_role(group, "few"):
        return "little", "content"
    if has_role(group, "excess", "complaint"):
        # "too little wind" is an excess of scarcity; "hardly too windy" and "sem vento demais" deny the excess.
        is_too_few = has_role(group, "few") and quality in (None, "much") and not has_role(group, "complaint")
        is_absent = is_scarce and not is_too_few
        return "little" if is_scarce else quality or "much", "content" if negated or is_absent else "complaint"
    return _describe(group, quality, negated, is_scarce)


def _describe(group: list[Phrase], quality: str | None, negated: bool, is_scarce: bool) -> tuple[str | None, Stance]:
    if _is_comparison(group):
        return quality or "much", "comparison"
    if quality not in (None, "much"):
        return quality, "content" if negated or is_scarce else "description"
    if negated or is_scarce:
        return "little", "description"
    return "much" if has_role(group, "much") else quality, "description"


def _is_comparison(group: list[Phrase]) -> bool:
    """Whether the words only measure against something else: "less wind", "not that windy", "never so windy"."""
    denied = next((at for at, phrase in enumerate(group) if phrase.has_any("negator", "denial")), len(group))
    rest = group[denied:]
    # "not a little windy" denies the hedge, and may mean a gale.
    if has_role(rest, "hedge") and has_role(rest, "negator"):
        return True
    # "there was no more wind" tells of a lull, and a bare "no more wind" may be a plea.
    if has_role(rest, "more") and not has_role(group, "copula", "neutral", "when"):
        return True
    # A degree counts what follows it, which leaves out "not windy that day"; "tanto" may also come last.
    return has_role(group, "less") or any(
        "degree" in phrase and ("much" in phrase or has_role(rest[at:], "quality", "much", *ANCHORS))
        for at, phrase in enumerate(rest)
    )
