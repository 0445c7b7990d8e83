"""What one group of words says: of which subject, which quality, and how the person took it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from dapraia.living.clauses import ANCHORS, subject_of
from dapraia.living.remarks import Observation, Stance
from dapraia.living.vocabulary import Phrase, meanings

Mood = Literal["pleased", "displeased"]
_MOODS = ("praise", "dislike", "hindrance")
_BEFORE_A_MOOD = ("inert", "copula", "intensifier", "much", "little", "negator", "excess_before")
_QUANTIFIERS = ("much", "little", "lack", "excess", "enough", "more", "less")
_OPPOSITES = {"much": "little", "up": "down", "hot": "cold", "early": "late", "full": "dry"}
_OPPOSITES |= {opposite: quality for quality, opposite in _OPPOSITES.items()}


@dataclass(frozen=True, slots=True)
class Sense:
    subject: str | None
    quality: str | None
    stance: Stance | None  # None where a negation may or may not be about it
    mood: Mood | None
    observed: Observation | None
    is_negated: bool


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
    if stance == "description" and mood == "pleased":
        stance = "content"
    elif stance == "description" and mood == "displeased":
        quality, stance = quality or ("spoilt" if hinders else None), "complaint"
    return Sense(subject, quality, stance, mood, observed, negated)


def _has(group: list[Phrase], *roles: str) -> bool:
    return any(phrase.has_any(*roles) for phrase in group)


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
        is_reversed = _has(before, "negator") or _has(before[:1], "little")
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
    if anchors:
        return subject_of(anchors[0])
    if _has(group, "in_the_water"):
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
    """None where an unknown word stands between a negator and what it might negate."""
    cores = [at for at, phrase in enumerate(group) if phrase.has_any("quality", "state", "complaint", *_QUANTIFIERS)]
    cores = cores or [at for at, phrase in enumerate(group) if "subject" in phrase]
    negators = [at for at, phrase in enumerate(group) if "negator" in phrase]
    if any("denial" in first and not second.roles for first, second in pairwise(group)):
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


def _judge(group: list[Phrase], quality: str | None, negated: bool) -> tuple[str | None, Stance]:
    """The quality that is really meant, and the stance that the group's own grammar gives it."""
    wanted = _OPPOSITES.get(quality or "much") if _has(group, "less", "little") else quality or "much"
    if _has(group, "loosen"):
        return (quality or "much", "complaint") if negated else (wanted, "loosen")
    if _has(group, "wish") and not _has(group, "excess"):
        if negated:
            return quality or "much", "complaint"
        return (
            (_OPPOSITES.get(wanted or ""), "complaint") if quality or _has(group, "more", "less") else (None, "content")
        )
    if _has(group, "enough"):
        return _OPPOSITES.get(quality or "much"), "complaint" if negated or _has(group, "little") else "content"
    if _has(group, "lack"):
        return _OPPOSITES.get(quality or "much"), "content" if negated or _has(group, "denial") else "complaint"
    is_scarce = _has(group, "little")
    if negated and _has(group, "few"):
        return "little", "content"
    if _has(group, "excess", "complaint"):
        is_absent = is_scarce and (quality not in (None, "much") or _has(group, "complaint"))
        return "little" if is_scarce else quality or "much", "content" if negated or is_absent else "complaint"
    return _describe(group, quality, negated, is_scarce)


def _describe(group: list[Phrase], quality: str | None, negated: bool, is_scarce: bool) -> tuple[str | None, Stance]:
    if _is_comparison(group):
        return quality or "much", "comparison"
    if quality not in (None, "much"):
        return quality, "content" if negated or is_scarce else "description"
    if negated or is_scarce:
        return "little", "description"
    return "much" if _has(group, "much") else quality, "description"


def _is_comparison(group: list[Phrase]) -> bool:
    """Whether the words only measure against something else: "less wind", "not that windy", "never so windy"."""
    denied = next((at for at, phrase in enumerate(group) if phrase.has_any("negator", "denial")), len(group))
    rest = group[denied:]
    # A degree counts what follows it, which leaves out "not windy that day"; "tanto" may also come last.
    return _has(group, "less") or any(
        "degree" in phrase and ("much" in phrase or _has(rest[at:], "quality", "much", *ANCHORS))
        for at, phrase in enumerate(rest)
    )
