"""One clause of a correction, and what its words say by themselves."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from dapraia.fields import Field
from dapraia.living.vocabulary import Phrase, Span, meanings, span_of

# "except" takes days out of those that the correction itself has just given.
Kind = Literal["set", "add", "remove", "keep", "except"]
_BARE_MENTION = ("subject", "weekday", "article", "filler", "inert", "side")
_TELLING = {"verdict", "copula"}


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

    def is_bare(self, *cues: str) -> bool:
        """Whether it only names things, beside those cues."""
        return all(phrase.has_any(*_BARE_MENTION, *cues) for phrase in self.phrases)

    @property
    def subjects(self) -> list[str]:
        """The fields' subjects that its words may stand for."""
        return [subject for word in self.having("subject") for subject in meanings()["covers"][word.get("subject")]]

    @property
    def sides(self) -> set[str | None]:
        return {phrase.get("side") for phrase in self.having("side")}

    @property
    def days(self) -> set[int]:
        return {int(day) for phrase in self.having("weekday") for day in phrase.roles["weekday"].split()}

    @property
    def direction(self) -> str | None:
        """Whether it says to move a limit: "up", "down", "tighter" or "looser"."""
        return self._verb() or next((phrase.get("delta") for phrase in self.having("delta")), None)

    def raises(self, field: Field) -> bool:
        """Whether its direction makes the number of that field greater."""
        return self.direction in ("up", "looser" if field.side == "max" else "tighter")

    def _verb(self) -> str | None:
        """A word such as "baixa" is a verb where it opens the clause, or leads to its object or its number."""
        words = [phrase for phrase in self.phrases if not phrase.has_any("filler", "inert")]
        later = (
            word
            for word, following in pairwise(self.phrases)
            if "move" in word and self.having("number") and "tide" not in self.subjects and _leads_on(word, following)
        )
        verb = words[0] if words and "move" in words[0] else next(later, None)
        return verb.get("move") if verb else None

    @property
    def is_a_step(self) -> bool:
        """Whether its number says how far to move a limit, and so must never be taken for the limit."""
        is_by = any("by" in a and ("number" in b or not b.roles) for a, b in pairwise(self.phrases))
        trios = zip(self.phrases, self.phrases[1:], self.phrases[2:], strict=False)
        # "by 4 knots" is a step after any verb, and "by 4pm" is none.
        is_by_a_measure = any("by_alone" in a and "number" in b and "unit" in c for a, b, c in trios)
        is_a_delta = any("by" in phrase for phrase in self.having("delta"))
        return (is_by and bool(self.having("move"))) or is_by_a_measure or is_a_delta

    @property
    def is_all_known(self) -> bool:
        """Whether no word could turn a number round. That of "20 knots is too little" is left to the readers."""
        return all(
            phrase.roles.keys() - _TELLING and not phrase.has_any("negator", "exclude") for phrase in self.phrases
        )


def _leads_on(word: Phrase, following: Phrase) -> bool:
    return following.has_any("to", "by", "article") or ("particle" in word and "number" in following)
