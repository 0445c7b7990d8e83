"""A stretch of minutes as the bits of an integer, so that rules combine with `&` and `|` and cut to the minute."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_

Span = tuple[int, int]  # minutes since 1970; the end is exclusive
Mask = int


@dataclass(frozen=True, slots=True)
class Timeline:
    start: int
    end: int

    @property
    def everything(self) -> Mask:
        return (1 << (self.end - self.start)) - 1

    def between(self, start: int, end: int) -> Mask:
        start, end = max(start, self.start), min(end, self.end)
        return ((1 << (end - start)) - 1) << (start - self.start) if start < end else 0

    def mask(self, spans: Iterable[Span]) -> Mask:
        return union(self.between(start, end) for start, end in spans)

    def spans(self, mask: Mask, at_least: int = 1) -> list[Span]:
        """The unbroken runs, in order."""
        runs = re.finditer("1+", f"{mask & self.everything:b}"[::-1])
        return [(self.start + run.start(), self.start + run.end()) for run in runs if len(run[0]) >= at_least]


def union(masks: Iterable[Mask]) -> Mask:
    return reduce(or_, masks, 0)
