"""The built-in reader of a report: which things the person found wrong, which way, and when."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dapraia.living.clauses import ANCHORS, Clause, split_clauses, split_groups
from dapraia.living.remarks import Account, Level, Remark, Stance, When
from dapraia.living.sense import Mood, Sense, read_group
from dapraia.living.times import day_of, take_times
from dapraia.living.vocabulary import Phrase, find_phrases, meanings, span_of

_TELLING = (*ANCHORS, "quality", "excess", "lack", "enough", "much", "little", "number", "unit", "praise", "dislike")
_QUOTED = (*_TELLING, "hindrance", "negator", "wish", "loosen", "more", "less", "intensifier", "when", "in_the_water")
_QUOTED_WISHES = ("widen", "request", "harmless")
_TURNS = ("but", "stop", "despite")


@dataclass(slots=True)
class _Told:
    """A clause, with what each of its groups says."""

    clause: Clause
    groups: list[tuple[list[Phrase], Sense]]
    when: When | None
    passage: int  # clauses share a passage until a "but" or a full stop

    @property
    def general_mood(self) -> Mood | None:
        """A verdict on the outing as a whole, which is about no subject of its own."""
        moods = [sense.mood for _, sense in self.groups if sense.subject is None]
        return next(filter(None, moods), None)


def read_report(text: str, lang: str, day: dt.date, today: dt.date) -> Account:
    phrases, times = take_times(find_phrases(text, "outing", lang))
    told = list(_tell(clauses_about(day, today, split_clauses(phrases)), times))
    moods = _moods_by_passage(told)
    account = Account(text, lang, is_pleased=any(_is_content(sense) for part in told for _, sense in part.groups))
    subject: str | None = None
    for index, part in enumerate(told):
        when = _time_of(part, told[index - 1] if index else None)
        found = len(account.remarks)
        if found and _takes_it_back(part) and account.remarks[-1].span[1] > told[index - 1].clause.phrases[0].start:
            account.remarks[-1] = replace(account.remarks[-1], stance="content")
        for group, sense in part.groups:
            if _only_adds_a_verdict(sense, account.remarks):
                continue
            subject = sense.subject or _implied_subject(sense, part.clause, subject)
            stance = _stance(sense, part, moods)
            if remark := _remark(subject, sense, stance, group, when):
                _add(account.remarks, remark)
            elif _is_a_loss(subject, sense, group):
                account.unread.append(span_of(group))
        if part.when and part.when.kind in ("between", "during") and found == len(account.remarks):
            account.when = account.when or part.when
    return account


def clauses_about(day: dt.date, today: dt.date, clauses: list[Clause]) -> Iterator[Clause]:
    """The clauses that tell what happened on that day: no other day, no question, no hope and no hearsay."""
    is_elsewhere = False
    for clause in clauses:
        named = [phrase for phrase in clause.phrases if phrase.has_any("day", "weekday")]
        if named:
            is_elsewhere = all(day_of(phrase, today) != day for phrase in named)
        elif clause.link in _TURNS:
            is_elsewhere = False
        real = next((at for at, phrase in enumerate(clause.phrases) if "unreal" in phrase), len(clause.phrases))
        if real < len(clause.phrases) and not any(
            phrase.has_any(*ANCHORS, "quality") for phrase in clause.phrases[:real]
        ):
            continue
        if not is_elsewhere and (not clause.is_question or clause.has("lack")):
            yield replace(clause, phrases=clause.phrases[:real])


def _tell(clauses: Iterator[Clause], times: dict[int, When]) -> Iterator[_Told]:
    passage = 0
    for clause in clauses:
        passage += clause.link in _TURNS
        groups: list[tuple[list[Phrase], Sense]] = []
        for group in split_groups(clause):
            sense = read_group(group, inherits_negation=bool(groups) and groups[-1][1].is_negated)
            if clause.link == "blame" and sense.subject and sense.quality is None:
                sense = replace(sense, quality="spoilt")
            groups.append((group, sense))
        named = [times[phrase.start] for phrase in clause.phrases if "when" in phrase]
        yield _Told(clause, groups, min(named, key=lambda when: when.end - when.start, default=None), passage)


def _moods_by_passage(told: list[_Told]) -> dict[int, Mood]:
    """A passage with no verdict of its own takes that of a later one which is only a verdict: "…, mas foi ótimo"."""
    moods: dict[int, Mood] = {}
    for part in told:
        if part.general_mood and moods.get(part.passage) != "displeased":
            moods[part.passage] = part.general_mood
    with_subject = {part.passage for part in told if any(sense.subject for _, sense in part.groups)}
    for passage, mood in list(moods.items()):
        if passage not in with_subject:
            moods.setdefault(passage - 1, mood)
    for part in told:
        # "Great session. Strong wind." is one thought; "Great session, but strong wind" is two.
        if part.clause.link == "stop" and part.passage - 1 in moods and part.passage - 1 not in with_subject:
            moods.setdefault(part.passage, moods[part.passage - 1])
    return moods


def _time_of(part: _Told, previous: _Told | None) -> When | None:
    if part.when or previous is None or previous.when is None:
        return part.when
    if part.clause.has("later"):
        return replace(previous.when, kind="from", start=previous.when.end)
    is_only_a_time = not previous.clause.has(*_TELLING)
    return previous.when if is_only_a_time and part.clause.link != "stop" else None


def _takes_it_back(part: _Told) -> bool:
    """Whether a clause disowns the one before: "too windy for the others, fine for me"."""
    if part.when or any(sense.subject for _, sense in part.groups):
        return False
    return part.clause.has("retraction") or (part.clause.has("own_view") and part.general_mood == "pleased")


def _only_adds_a_verdict(sense: Sense, earlier: list[Remark]) -> bool:
    """In "ventou pouco e ficou impossível" the second clause must not blame too much wind."""
    return sense.subject is None and sense.quality == "spoilt" and bool(earlier) and earlier[-1].level is not None


def _implied_subject(sense: Sense, clause: Clause, previous: str | None) -> str | None:
    """The subject of words that name none: that of the clause before, or the one that a quality or a unit implies."""
    table = meanings()
    if sense.observed and not (previous == "water" and sense.quality is None):
        return str(table["subject_of_unit"][sense.observed.unit])
    usual: str | None = table["default_subject"].get(sense.quality)
    if previous is None and not usual:
        return _suggested_subject(clause)
    fits = sense.quality in table["means"].get(previous, {}) or sense.quality is None
    # "mar grande e gelado" goes on about the sea; "água boa, mas tava frio" starts anew.
    goes_on = clause.link in ("and", "but", "pause") and not clause.has("copula") and previous in ("sea", "water")
    if usual and not (fits and goes_on):
        return usual
    is_unknown = any(not phrase.roles for phrase in clause.phrases)
    # In "too windy and too small" it is the waves that were small, or the kite, and surely not the wind.
    suggested = _suggested_subject(clause)
    is_unfit = suggested is not None and previous not in table["suggested_also"][suggested]
    return None if is_unknown or is_unfit else previous


def _suggested_subject(clause: Clause) -> str | None:
    """Only waves are "too big", unless an unknown word names something else."""
    is_all_known = all(phrase.roles for phrase in clause.phrases)
    return next(filter(None, (phrase.get("suggests") for phrase in clause.phrases)), None) if is_all_known else None


def _stance(sense: Sense, part: _Told, moods: dict[int, Mood]) -> Stance | None:
    if sense.stance == "complaint" and _may_be_praise(sense, part, moods):
        return "comparison"
    if sense.stance != "description":
        return sense.stance
    if part.clause.link == "despite" or moods.get(part.passage) == "pleased":
        return "content"
    return "complaint" if sense.quality and moods.get(part.passage) == "displeased" else "description"


def _may_be_praise(sense: Sense, part: _Told, moods: dict[int, Mood]) -> bool:
    """With no quality, "demais" also means "great": "o vento tava demais, adorei", "que vento! demais!"."""
    clause = part.clause
    if sense.quality != "much" or not clause.has("also_praise") or clause.has("state", "quality", "much"):
        return False
    is_a_cry = len(clause.phrases) == 1 and clause.link == "stop"
    return is_a_cry or (clause.has("copula") and moods.get(part.passage) == "pleased")


def _remark(
    subject: str | None, sense: Sense, stance: Stance | None, group: list[Phrase], when: When | None
) -> Remark | None:
    means = meanings()["means"].get(subject)
    quoted = [phrase for phrase in group if phrase.has_any(*_QUOTED, *_QUOTED_WISHES)]
    if means is None or stance is None or not quoted:
        return None
    topic, _, level = means.get(sense.quality, "").partition(".")
    span = span_of(quoted)
    if topic:
        return Remark(topic, level, stance, span, when, sense.observed, sense.is_neutral or sense.quality == "spoilt")
    if sense.quality not in (None, "little") or (sense.subject is None and not sense.observed):
        return None
    topic = next(iter(means.values())).partition(".")[0]
    if stance == "description":
        return Remark(topic, None, "observation", span, when, sense.observed) if sense.observed else None
    return Remark(topic, None, "content" if sense.quality else stance, span, when, sense.observed)


def _add(remarks: list[Remark], new: Remark) -> None:
    """Clauses in a row on one topic are one remark: "deu 30 nós, forte demais", "windy, but not too much"."""
    last = remarks[-1] if remarks else None
    if last is None or not _go_together(last, new):
        remarks.append(new)
    else:
        is_overruled = new.stance != "observation" and (last.stance != "complaint" or new.stance == "loosen")
        surer = max(new, last, key=lambda remark: (_told_level(remark) is not None, remark.level is not None))
        remarks[-1] = Remark(
            new.topic,
            surer.level,
            new.stance if is_overruled else last.stance,
            (last.span[0], new.span[1]),
            last.when or new.when,
            last.observed or new.observed,
            surer.is_side_guessed,
        )


def _told_level(remark: Remark) -> Level | None:
    return None if remark.is_side_guessed else remark.level


def _go_together(last: Remark, new: Remark) -> bool:
    is_same_level = None in (_told_level(last), _told_level(new)) or last.level == new.level
    is_same_time = new.when in (None, last.when) or (last.when is None and last.level == new.level)
    return last.topic == new.topic and is_same_level and is_same_time


def _is_content(sense: Sense) -> bool:
    return sense.stance == "content" or sense.mood == "pleased" or (sense.is_negated and sense.stance == "description")


def _is_a_loss(subject: str | None, sense: Sense, group: list[Phrase]) -> bool:
    """Whether words that gave no remark may still have been meant as one."""
    if _is_content(sense):
        return False
    if sense.stance is None or sense.quality not in (None, "little"):
        return True
    is_unknown = any(not phrase.roles for phrase in group)
    return subject == "other" or (sense.subject is not None and sense.quality is None and is_unknown)
