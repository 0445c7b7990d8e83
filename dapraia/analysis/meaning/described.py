"""Vague words become mentions, with the numbers of vague.toml."""

from dapraia.analysis.lexicon import data
from dapraia.analysis.meaning.comparators import UPPER
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.dayparts import hours_of_part
from dapraia.analysis.meaning.habits import usually_wanted
from dapraia.analysis.meaning.parts import Claim, Part, Threat
from dapraia.analysis.meaning.polarity import weigh
from dapraia.analysis.meaning.values import vague_value
from dapraia.analysis.measures import kin
from dapraia.analysis.mentions import Candidate, Mention
from dapraia.analysis.nodes import Doubt, Vague, at, skip

_QUALIFIERS = {"wind": ("wind_direction", "shore"), "wave": ("swell_direction", "period")}
_ASKING = ("wish", "need", "with", "want", "only", "edge", "without", "neg")


def described_limits(part: Part, claim: Claim, item: Vague, context: Context) -> list[Mention]:
    wanted = usually_wanted(claim, context)
    usual = None if wanted is None else not wanted
    _, doubts = weigh(part, usual=usual, strong=usual is not None, firm_to=0 if part.tossed else Threat.FAR)
    if item.has("excess"):
        part.unwanted, doubts = True, []  # "too windy" and "not too windy" both ask for less wind
    elif claim.bound in UPPER and item.subject != "clock" and item.level == "low":
        part.unwanted = False
    if item.level == "night" and part.indifferent:
        allowed = part.mention("daylight", [Candidate("daylight", False)], [])  # "não me importo de ir de noite"
        allowed.vague = allowed.weak = True
        return [allowed]
    if item.level == "night" and part.has("busy"):
        return []  # "I work nights" says no more than the default
    if item.subject == "clock":
        found = hours_of_part(part, claim, item, doubts, context)
    else:
        found = [_level(part, item, doubts, context)]
    is_remark, gap = (True, None) if _is_remark(part, item) else _is_idle(part, item, wanted, doubts)
    if is_remark and item.subject == "clock" and part.before.in_purpose and not part.linked("because"):
        gap = "uncovered"  # "para fazer slalom à tarde" may well ask for the afternoon
    for each in found:
        each.vague, each.weak = each.subject != "daylight" or not each.best.value, True
        each.explained_by = frozenset(_explained_by(part, item))
        if is_remark:
            each.withdraw(gap, Doubt("claim", "remark", part.span))
    return found


def _explained_by(part: Part, item: Vague) -> list[str]:
    """The subjects whose number, if the text has one, says what these words mean."""
    if item.has("thermal") and item.level == "high" and not part.unwanted:
        return ["air"]  # nobody calls the sea a scorcher
    if item.has("thermal"):
        return ["water"] if part.explicit or part.has("with") or len(part.nodes) == 1 else ["water", "air"]
    if part.unwanted:
        return []
    if item.subject == "rain_chance" and item.level == "low":
        return ["rain_amount"]
    return [item.subject, *kin(item.subject), *_QUALIFIERS.get(item.subject, ())] if item.level == "some" else []


def _is_remark(part: Part, item: Vague) -> bool:
    """Whether the words give a reason, or tell what does not matter, and ask for nothing."""
    nodes, index = part.nodes, part.nodes.index(item)
    is_put_up_with = item.subject == "rain_chance" or (item.has("faint") and item.level == "some")
    is_put_up_with |= item.subject in ("cloud", "air") and not item.has("excess") and part.nodes[0].has("tolerable")
    is_endured = item.has("thermal") and part.has("tolerates") and part.after.approves  # "calor eu aguento"
    if part.indifferent or (not part.unwanted and (is_endured or (is_put_up_with and part.has("tolerable")))):
        return True
    wants_shade = item.get("subject") == "sun" and part.unwanted and part.before.predicate
    if item.has("noun") and (wants_shade or at(nodes, index - 1).has("demonstrative")):
        return True
    is_purpose = at(nodes, index - 2).has("purpose") and at(nodes, index - 1).has("thing", "activity", "verb")
    explains = is_purpose or part.linked("because", "otherwise") or part.before.in_purpose or part.clause.reports
    if explains and (item.subject == "clock" or not part.before.approves):
        return True
    lead = at(nodes, skip(nodes, index - 1, "of", "article", "copula", "inert", step=-1))
    return item.has("faint") and not part.unwanted and part.explicit and not lead.has(*_ASKING)


def _is_idle(part: Part, item: Vague, wanted: bool | None, doubts: list[Doubt]) -> tuple[bool, str | None]:
    """Whether nothing asks for it or refuses it, and why it is then `unread`, if it is."""
    index = part.nodes.index(item)
    is_guess = wanted is False and bool(doubts) and not (part.stance_words or part.governed)  # "storm watchers"
    is_told_of = item.has("faint") and at(part.nodes, index - 1).has("article", "between") and not part.before.explicit
    if is_guess or (is_told_of and bool(doubts)):
        return True, "no_limit"
    if part.explicit:
        return False, None
    is_topic = at(part.nodes, index + 1) in part.after.residue and any(d.kind == "unknown_predicate" for d in doubts)
    if doubts and (item.has("noun") or (is_topic and not part.unwanted)):
        return True, "no_limit"
    if part.unwanted or part.has("with"):
        return False, None
    if wanted is False:
        return True, "uncovered"
    stands_alone = all(node is item or node.has("inert", "article") for node in part.nodes)
    return item.has("faint") and not stands_alone, "no_limit" if part.after.strange or index == 0 else None


def _entry(subject: str, level: str, context: Context, *, unwanted: bool) -> Candidate | None:
    otherwise = data("vague")["otherwise"]
    name = f"not_{level}" if unwanted else level
    while name:
        if found := vague_value(f"{subject}_{name}", context):
            return Candidate(*found)
        name = otherwise.get(name)
    return _entry(subject, "high", context, unwanted=True) if unwanted and level == "some" else None


def _level(part: Part, item: Vague, doubts: list[Doubt], context: Context) -> Mention:
    level = "high" if item.has("excess") and item.level == "some" else item.level
    stances = [part.unwanted, not part.unwanted] if doubts else [part.unwanted]
    readings = [_entry(item.subject, level, context, unwanted=stance) for stance in stances]
    found = part.mention(item.subject, list(filter(None, readings)), doubts)
    if readings[0] is None:
        found.withdraw("no_field", Doubt("claim", "remark", part.span))
    return found
