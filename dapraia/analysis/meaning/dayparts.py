"""A part of the day becomes hours: "de manhã", "nunca à tarde", "até o pôr do sol"."""

from dapraia.analysis.lexicon import data
from dapraia.analysis.meaning.comparators import UPPER
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.parts import Claim, Part
from dapraia.analysis.meaning.values import vague_value
from dapraia.analysis.mentions import Candidate, Mention
from dapraia.analysis.nodes import Doubt, Vague

_START, _END = "earliest_hour", "latest_hour"


def hours_of_part(part: Part, claim: Claim, item: Vague, doubts: list[Doubt], context: Context) -> list[Mention]:
    """It offers the hour that matters, and admits the other from a model."""
    unwanted, sun = part.unwanted, item.get("sun_event")
    closes = (claim.bound in UPPER) != unwanted
    if (sun and claim.bound and (sun != "early") == closes) or (item.level == "night" and unwanted):
        return [part.mention("daylight", [Candidate("daylight", True)], doubts)]
    entries = (vague_value(item.level + suffix, context) for suffix in ("", "_start", "_end"))
    own = dict(filter(None, entries))
    first, last, _ = data("vague")["parts_of_day"][item.level]
    both = {_START: float(first), _END: float(last)} | own
    if claim.bound:
        from_its_start = claim.bound in ("below", "from") or (
            claim.bound == "upto" and item.level in ("evening", "night")
        )
        hours = {_END if closes else _START: both[_START if from_its_start else _END]}
    elif unwanted:
        hours = {_END if field == _START else _START: hour for field, hour in own.items()}
    else:
        hours = own
    found = [part.mention("clock", [Candidate(field, hour)], doubts) for field, hour in hours.items()]
    if unwanted and len(found) == 2:
        for number, each in enumerate(found):
            each.option = (item.start, number)
    elif not unwanted and not claim.bound:
        if item.level in data("vague")["dark_parts"]:
            found.append(part.mention("daylight", [Candidate("daylight", False)], doubts))
        for field in both.keys() - own.keys():
            found.append(part.mention("clock", [Candidate(field, both[field])], doubts))
            found[-1].withdraw(None)
    return found
