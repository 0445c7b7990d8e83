"""The stages that a sentence goes through, in order."""

from itertools import pairwise

from dapraia.analysis import grammar
from dapraia.analysis.meaning import (
    adjectives,
    afterthoughts,
    alternatives,
    changes,
    clauses,
    comparators,
    neighbours,
    owners,
    reports,
    rivals,
    scope,
    stance,
    subjects,
    topics,
    unnamed,
    voices,
)
from dapraia.analysis.meaning.context import read_context
from dapraia.analysis.meaning.limits import mentions_of
from dapraia.analysis.meaning.wishes import unmet_wishes
from dapraia.analysis.mentions import Analysis, Preferences
from dapraia.analysis.nodes import Decoy, cover
from dapraia.analysis.tokens import tokenize
from dapraia.analysis.words import read_words


def analyse(text: str, lang: str | None = None, preferences: Preferences | None = None) -> Analysis:
    lexicon, words = read_words(tokenize(text), lang)
    slips = [word.span for word in words if word.has("misspelt")]
    nodes = grammar.build(words)
    context = read_context(text, nodes, lexicon, preferences or Preferences())
    all_clauses = clauses.split(nodes)
    for clause in all_clauses:
        comparators.attach(clause)
        subjects.attach(clause)
        adjectives.settle(clause, context)
        owners.set_aside(clause, context)
    for earlier, clause in pairwise(all_clauses):
        reports.carry(earlier, clause)
    topics.settle(all_clauses)
    unnamed.fill_in(all_clauses, context)
    unnamed.share_units(all_clauses)
    parts = [part for clause in all_clauses for part in clauses.cut(clause)]
    for index, part in enumerate(parts):
        part.index = index
        stance.read(part)
    scope.spread(parts, context)
    for part in parts:
        part.mentions = mentions_of(part, parts, context)
    voices.mind(all_clauses, parts)
    voices.set_aside_facts(all_clauses, parts)
    by_start = {part.claim.item.start: part for part in parts if part.claim}
    changes.mind(nodes, by_start)
    alternatives.group(parts)
    neighbours.mind(nodes, parts, by_start, slips)
    afterthoughts.mind(nodes, by_start)
    mentions = [mention for part in parts for mention in part.mentions]
    neighbours.share_doubts(mentions)
    rivals.settle(mentions)
    decoys = [node for clause in all_clauses for node in clause.nodes if isinstance(node, Decoy)]
    spans = [cover(node.span for node in clause.nodes) for clause in all_clauses]
    return Analysis(text, lang or lexicon.lang, context.activity, nodes, spans, mentions, decoys, unmet_wishes(parts))
