"""Words that describe a subject with no number: "pouco vento", "água quentinha", "too windy", "de manhã"."""

from dapraia.analysis.measures import fitting_subject
from dapraia.analysis.nodes import Choice, Match, Node, Vague, at, skip

_SOFTENERS = ("intensifier", "too", "hedge")
_BETWEEN = ("copula", "inert", "of", "colon", "need", "dash", *_SOFTENERS)


def _vague(parts: list[Node], word: str, subject: str, level: str) -> Vague:
    node = Vague(parts[0].start, parts[-1].end, {"vague_item": ""}, subject=subject, level=level)
    if word:
        node.roles["subject"] = word
    if any(part.has("too", "too_after") for part in parts):
        node.roles["excess"] = "max" if level == "high" else "min"
    return node


def described(nodes: list[Node], index: int) -> Match:
    first = nodes[index]
    if first.has("subject") and not first.has("before_noun") and (match := _adjective_after(nodes, index)):
        return match
    position = skip(nodes, index, "too", "intensifier") if first.has("too") else index
    adjective = at(nodes, position)
    if adjective.has("level", "warmth") and (match := _adjective_before(nodes, index, position)):
        return match
    end = position + 1 + at(nodes, position + 1).has("too_after")
    if adjective.has("vague") and adjective.has("subject") and end == index + 1:
        return None  # it may be a number's subject; see meaning/adjectives.py
    if first.has("also_noun") and at(nodes, index - 1).has("possessive"):
        return [Node(first.start, first.end, {"thing": ""}, first.raw)], index + 1  # "our flat"
    noun = at(nodes, end)
    if (
        (
            end == index + 1
            and noun.has("thing", "gear", "unknown", "label")
            and not noun.has("calendar", "place_noun", "name", "inert", "activity")
        )
        and adjective.has("vague")
        and (adjective.has("faint") or not noun.has("unknown"))
    ):
        return [Node(first.start, first.end, {"thing": ""}, first.raw)], end  # "wet sand", "flat tyre"
    if adjective.has("vague"):
        subject, level = adjective.get("vague").split()
        node = _vague(nodes[index:end], adjective.get("subject") or subject, subject, level)
        node.roles |= {role: "" for role in ("thermal", "faint") if adjective.has(role)}
        return [node], end
    if adjective.has("level") and (position > index or end > position + 1):
        side = "max" if adjective.get("level") == "high" else "min"
        return [Node(first.start, nodes[end - 1].end, {"excess": side})], end
    return None


def _level(noun: Node, adjective: Node) -> tuple[str, str] | None:
    for scale in ("sky", "warmth", "level"):
        if adjective.has(scale) and (subject := fitting_subject(noun.get("subject"), scale)):
            return subject, adjective.get(scale)
    return None


def _adjective_after(nodes: list[Node], index: int) -> Match:
    """ "mar bem calmo", "the water has to be warm", "o vento não pode estar forte"."""
    noun, position = nodes[index], index + 1
    while position < index + 7 and (word := at(nodes, position)).has(*_BETWEEN, "neg", "want", "compass", "choice"):
        softens = word.has("intensifier") and at(nodes, position + 1).has("level", "warmth", "sky", *_SOFTENERS)
        if word.has("level", "warmth", "sky") and not softens:
            break
        position += 1
    adjective, after = at(nodes, position), at(nodes, skip(nodes, position + 1, "of"))
    if adjective.has("neg") and at(nodes, skip(nodes, index - 1, "wish", "want", "copula", step=-1)).has(
        "without", "neg"
    ):
        adjective.roles = {"inert": ""}  # "sem vento nenhum" negates once
    found = _level(noun, adjective)
    if not found or (after.has("subject") and adjective.has("before_noun") and _level(after, adjective)):
        return None
    end = position + 1 + at(nodes, position + 1).has("too_after")
    if found[1] == "low" and at(nodes, end).has("to", "or") and at(nodes, end + 1).get("level") == "moderate":
        found, end = (found[0], "mild"), end + 2
    node = _vague(nodes[index:end], noun.get("subject"), *found)
    between = nodes[index + 1 : position]
    return [
        *(word for word in between if word.has("neg", "want", "need")),
        node,
        *(word for word in between if word.has("choice")),
    ], end


def _adjective_before(nodes: list[Node], index: int, position: int) -> Match:
    """ "pouco vento", "light offshore winds", "small, clean waves", "light to moderate breeze"."""
    adjective, ahead = nodes[position], position + 1
    mild = at(nodes, ahead).has("to", "or") and at(nodes, ahead + 1).get("level") == "moderate"
    ahead += 2 * mild
    while ahead < position + 5 and not (word := at(nodes, ahead)).has("subject"):
        listed = word.has("comma", "and", "dash") and at(nodes, ahead + 1).has("quality")
        if not (
            word.has("of", "choice", "quality", "hedge") or listed or (word.has("dash") and word.start == adjective.end)
        ):
            break
        ahead += 1
    noun = at(nodes, ahead)
    kept = [word for word in nodes[position:ahead] if word.has("choice")]
    if not noun.has("subject") and kept and kept[0] is nodes[position + 1 + 2 * mild] and not kept[0].has("timed"):
        windy = getattr(kept[0], "subject", "") in ("shore", "direction")
        noun, ahead = Node(kept[0].start, kept[0].end, {"subject": "wind"} if windy else {}), position + 1 + 2 * mild
        kept = kept[:1]
    if not (found := _level(noun, adjective)) or (adjective.has("want", "copula") and not adjective.has("before_noun")):
        return None
    end = ahead + 1 + at(nodes, ahead + 1).has("too_after")
    level = "mild" if mild and found[1] == "low" else found[1]
    if adjective.has("intensifier") and (stronger := _adjective_after(nodes, ahead)):
        return stronger
    return [_vague(nodes[index:end], noun.get("subject"), found[0], level), *kept], end


def wind_strength(nodes: list[Node], index: int) -> Match:
    """ "terral fraco" says how strong the wind is too."""
    wind, position = nodes[index], skip(nodes, index + 1, "intensifier")
    position -= position > index + 1 and not at(nodes, position).has("level")
    adjective = at(nodes, position)
    if not isinstance(wind, Choice) or not adjective.has("level") or adjective.has("before_noun", "want"):
        return None
    if (
        wind.subject == "direction"
        and adjective.has("of_wind")
        and at(nodes, index - 1).has("edge", "link", "with", "without")
    ):
        wind.roles["names_wind"] = ""  # "nordeste fraquinho"
    if wind.subject != "shore" and not wind.has("names_wind"):
        return None
    return [wind, _vague(nodes[index + 1 : position + 1], "wind", "wind", adjective.get("level"))], position + 1


def part_of_day(nodes: list[Node], index: int) -> Match:
    """ "de manhã bem cedo" is one part of the day: the narrower."""
    level, end = nodes[index].get("part_of_day"), index + 1
    if nodes[index].has("name") and at(nodes, index - 1).has("name", "place_noun"):
        return [Node(*nodes[index].span, {"thing": "", "name": ""})], end  # "Orla Pôr do Sol"
    following = skip(nodes, end, "intensifier", "place", "of", "article")
    other = at(nodes, following).get("part_of_day")
    if {level, other} == {"morning", "early"}:
        level, end = "early", following + 1
    node = _vague(nodes[index:end], "", "clock", level)
    if nodes[index].has("sun_event"):
        node.roles["sun_event"] = nodes[index].get("sun_event")
    return [node], end
