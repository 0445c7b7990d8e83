"""Vague words become mentions, with the numbers of vague.toml."""

from dapraia.analysis.lexicon import data
from dapraia.analysis.meaning.comparators import UPPER
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.habits import usually_wanted
from dapraia.analysis.meaning.parts import Claim, Part, Threat
from dapraia.analysis.meaning.polarity import mention, weigh
from dapraia.analysis.meaning.values import vague_value
from dapraia.analysis.measures import kin
from dapraia.analysis.mentions import Candidate, Mention
from dapraia.analysis.nodes import Doubt, Vague, at, skip

_DIRECTIONS = {"wind": ("wind_direction", "shore"), "wave": ("swell_direction", "period")}


def described_limits(part: Part, claim: Claim, item: Vague, context: Context) -> list[Mention]:
    wanted = usually_wanted(claim, context)
    usual = None if wanted is None else not wanted
    unwanted, doubts = weigh(part, usual=usual, strong=usual is not None, firm_to=0 if part.tossed else Threat.FAR)
    if item.has("excess"):
        unwanted, doubts = True, []  # "too windy" and "not too windy" both ask for less wind
    elif claim.bound in UPPER and item.subject != "clock":
        unwanted = item.level != "low" and unwanted
    found = (
        _times(part, claim, item, unwanted, doubts, context)
        if item.subject == "clock"
        else [_level(part, item, unwanted, doubts, context)]
    )
    explains = part.linked("because", "otherwise") or part.before.in_purpose or part.clause.reports
    index = part.nodes.index(item)
    refers_back = item.has("noun") and at(part.nodes, index - 1).has("demonstrative")
    refers_back |= (
        item.get("subject") == "sun" and item.has("noun") and unwanted and part.before.predicate
    )  # shade, not clouds
    explains |= at(part.nodes, index - 2).has("purpose") and at(part.nodes, index - 1).has("thing", "activity", "verb")
    is_topic = (
        any(doubt.kind == "unknown_predicate" for doubt in doubts) and at(part.nodes, index + 1) in part.after.residue
    )
    for each in found:
        each.vague, each.weak = each.subject != "daylight" or not each.best.value, True
        if item.subject == "rain_chance" and not unwanted and item.level == "low":
            each.explained_by = frozenset({"rain_amount"})
        elif item.has("thermal"):
            each.explained_by = frozenset({"water"})
        elif item.level == "some" and not unwanted:
            each.explained_by = frozenset({item.subject, *kin(item.subject), *_DIRECTIONS.get(item.subject, ())})
        if (
            part.indifferent
            or (item.subject == "rain_chance" and not unwanted and part.has("tolerable"))
            or refers_back
            or (explains and (item.subject == "clock" or not part.before.approves))
            or (item.has("faint") and not unwanted and part.explicit and not _is_asked_for(part, item))
        ):
            each.withdraw(None, Doubt("claim", "remark", part.span))
        elif doubts and (item.has("noun") or (is_topic and not unwanted)) and not part.explicit:
            each.withdraw("no_limit", Doubt("claim", "remark", part.span))
        elif not unwanted and not part.explicit and not part.has("with") and (wanted is False or item.has("faint")):
            stands_alone = all(node is item or node.has("inert", "article") for node in part.nodes)
            if wanted is False or not stands_alone:
                gap = "uncovered" if wanted is False else "no_limit" if part.after.strange or index == 0 else None
                each.withdraw(gap, Doubt("claim", "remark", part.span))
    return found


def _is_asked_for(part: Part, item: Vague) -> bool:
    """A bare "vento" is a wish only straight after a word that asks for it."""
    lead = at(part.nodes, skip(part.nodes, part.nodes.index(item) - 1, "of", "article", "copula", "inert", step=-1))
    return lead.has("wish", "need", "with", "want", "only", "edge", "without", "neg")


def _entry(subject: str, level: str, unwanted: bool, context: Context) -> Candidate | None:
    otherwise = data("vague")["otherwise"]
    name: str | None = f"not_{level}" if unwanted else level
    for _ in range(3):
        if name and (found := vague_value(f"{subject}_{name}", context)):
            return Candidate(*found)
        name = otherwise.get(name)
    if unwanted and level == "some":
        return _entry(subject, "high", unwanted, context)
    return None


def _level(part: Part, item: Vague, unwanted: bool, doubts: list[Doubt], context: Context) -> Mention:
    level = "high" if item.has("excess") and item.level == "some" else item.level
    stances = [unwanted, not unwanted] if doubts else [unwanted]
    readings = [_entry(item.subject, level, stance, context) for stance in stances]
    found = mention(part, item.subject, [candidate for candidate in readings if candidate], doubts)
    if readings[0] is None:
        found.withdraw("no_field", Doubt("claim", "remark", part.span))
    return found


def _times(
    part: Part, claim: Claim, item: Vague, unwanted: bool, doubts: list[Doubt], context: Context
) -> list[Mention]:
    """A part of the day offers the hour that matters, and admits the other."""
    start, end, _ = data("vague")["parts_of_day"][item.level]
    own = {
        field: value
        for name in (item.level, f"{item.level}_start", f"{item.level}_end")
        if (entry := vague_value(name, context))
        for field, value in [entry]
    }
    start, end = own.get("earliest_hour", start), own.get("latest_hour", end)
    sun, closes = item.get("sun_event"), claim.bound in UPPER
    if (sun and claim.bound and (sun != "early") == (closes != unwanted)) or (item.level == "night" and unwanted):
        return [mention(part, "daylight", [Candidate("daylight", True)], doubts)]  # "até o pôr do sol"
    if claim.bound:
        early_edge = (claim.bound in ("below", "from")) or (
            claim.bound == "upto" and item.level in ("evening", "night")
        )
        hour = 12 if item.level == "midday" and claim.bound != "above" else start if early_edge else end
        hours = {"latest_hour" if closes != unwanted else "earliest_hour": hour}
    elif not unwanted:
        hours = own
    elif len(own) == 2:
        hours = {"latest_hour": start, "earliest_hour": end}
    else:
        hours = {"earliest_hour": end} if "latest_hour" in own else {"latest_hour": start}
    found = [mention(part, "clock", [Candidate(field, float(hour))], doubts) for field, hour in hours.items()]
    if unwanted and len(found) == 2:
        for number, each in enumerate(found):
            each.option = (item.start, number)
    elif not unwanted and not claim.bound:
        if item.level in data("vague")["dark_parts"]:
            found.append(mention(part, "daylight", [Candidate("daylight", False)], doubts))
        for field, hour in {"earliest_hour": start, "latest_hour": end}.items():
            if field not in hours:
                found.append(mention(part, "clock", [Candidate(field, float(hour))], doubts))
                found[-1].withdraw(None)
    return found
