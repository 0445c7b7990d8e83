"""A number in a list may leave out the comparator of the one before it."""

from dapraia.analysis.meaning.comparators import NAMING, UPPER
from dapraia.analysis.meaning.lists import continues_list, is_weather
from dapraia.analysis.meaning.parts import Claim, Part


def lacks_comparator(earlier: Part, part: Part, claim: Claim) -> bool:
    both_trail = all(each and each.head and each.head.start > each.item.start for each in (earlier.claim, claim))
    goes_on = (both_trail or earlier.has("heads_list")) and continues_list(part)
    is_listed = goes_on or part.closer in ("or", "nor") or part.linked("or", "nor")
    is_capped = earlier.claim is not None and (
        earlier.claim.bound in NAMING or bool(earlier.claim.bound and earlier.unwanted)
    )
    return (
        is_listed
        and is_capped
        and part.is_open
        and claim.is_point
        and is_weather(claim)
        and (claim.head in part.nodes or part.nodes == [claim.item])
    )


def share_comparator(earlier: Part, first: Claim, part: Part, claim: Claim) -> None:
    """In "no more than 10 knots of wind or 1 m of swell" both hold, under the one comparator."""
    claim.bound = "max" if (first.bound in UPPER) != earlier.unwanted else "min"
    claim.doubt("side", "shared_comparator", earlier.quote)
    part.links = part.links - {"or"} | {"and"}
    if earlier.has("heads_list"):
        claim.item.roles["heads_list"] = ""  # so that the next in the list shares it too
