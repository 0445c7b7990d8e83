"""A part with its stance becomes mentions."""

from dapraia.analysis.meaning.bounds import bounds_of
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.described import described_limits
from dapraia.analysis.meaning.listed import listed_limits
from dapraia.analysis.meaning.parts import Part
from dapraia.analysis.meaning.values import candidates_for
from dapraia.analysis.mentions import Mention
from dapraia.analysis.nodes import Choice, Doubt, Quantity, Vague
from dapraia.fields import FIELDS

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
    if claim.kind == "duration" and isinstance(claim.item, Quantity) and _is_near_tide(part, parts):
        for mention in mentions[:1]:
            if mention.doubts or claim.aside or not mention.offered:
                mention.candidates += candidates_for(FIELDS["tide_hours"], claim.item.low, [claim.item.unit or ""])
                mention.doubts = mention.doubts or [Doubt("subject", "subject_unclear", mention.core)]
    if claim.aside:
        silent = claim.aside in _UNREPORTED and not isinstance(claim.item, Quantity) and not part.explicit
        for mention in mentions:
            mention.withdraw(None if silent else claim.aside, Doubt("claim", claim.aside, part.span))
    return mentions


def _is_near_tide(part: Part, parts: list[Part]) -> bool:
    """A length of time that we are unsure of may be time from that tide, in a wording that we cannot read."""
    near = parts[max(part.index - 2, 0) : part.index + 4]
    return any(other.claim and other.claim.subjects == ["tide"] for other in near)
