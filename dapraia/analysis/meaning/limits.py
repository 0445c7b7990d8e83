"""A part with its stance becomes mentions."""

from dapraia.analysis.meaning.bounds import bounds_of
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.described import described_limits
from dapraia.analysis.meaning.listed import listed_limits
from dapraia.analysis.meaning.parts import Part
from dapraia.analysis.mentions import Mention
from dapraia.analysis.nodes import Choice, Doubt, Quantity, Vague

# Leaving these out loses nothing that the person asked for.
_UNREPORTED = ("report", "remark")


def mentions_of(part: Part, parts: list[Part], context: Context) -> list[Mention]:
    claim = part.claim
    if claim is None or not claim.subjects:
        return []
    if isinstance(claim.item, Quantity):
        mentions = bounds_of(part, claim, claim.item, parts, context)
    elif isinstance(claim.item, Choice):
        mentions = listed_limits(part, claim, claim.item, context)
    else:
        assert isinstance(claim.item, Vague)
        mentions = described_limits(part, claim, claim.item, context)
    if claim.aside:
        silent = claim.aside in _UNREPORTED and not isinstance(claim.item, Quantity) and not part.explicit
        for mention in mentions:
            mention.withdraw(None if silent else claim.aside, Doubt("claim", claim.aside, part.span))
    return mentions
