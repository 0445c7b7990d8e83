"""How a stance reaches across parts, from the surest construction to the loosest."""

from itertools import pairwise

from dapraia.analysis.meaning import conditions, lists, refusals, sentences, verdicts
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.parts import CONDITIONS, Part


def spread(parts: list[Part], context: Context) -> None:
    for earlier, part in pairwise(parts):
        lists.carry_wish(earlier, part)
    for part in parts:
        if part.claim and part.linked(*CONDITIONS):
            conditions.judge(parts, part.index)
    for part in parts:
        if part.claim is None and not part.governed:
            verdicts.place(parts, part.index)
        elif part.claim and part.after.negative and not part.governed:
            lists.reach_back(parts, part.index, part)
    lists.mark_closers(parts)
    lists.carry_indifference(parts)
    for earlier, part in pairwise(parts):
        refusals.carry(earlier, part, context)
    sentences.mind(parts)
