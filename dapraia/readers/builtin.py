"""The reader that needs no model: it proposes the first reading of each mention."""

from dapraia.analysis.mentions import Analysis, Mention
from dapraia.checker.proposals import Proposal
from dapraia.fields import FIELDS


def propose(analysis: Analysis) -> list[Proposal]:
    return [_proposal(mention, analysis) for mention in analysis.mentions if mention.offered]


def complete(analysis: Analysis, covered: set[Mention]) -> list[Proposal]:
    """What a model left out and this reader is sure of, and the other options of an alternative that it began."""
    begun = {mention.option[0] for mention in covered if mention.option}
    return [
        _proposal(mention, analysis)
        for mention in analysis.mentions
        if mention.offered
        and mention not in covered
        and (not mention.doubts or (mention.option and mention.option[0] in begun))
    ]


def _proposal(mention: Mention, analysis: Analysis) -> Proposal:
    quote = analysis.text[slice(*mention.span)]
    return Proposal(FIELDS[mention.best.field], mention.best.value, quote, "builtin", mention.span)
