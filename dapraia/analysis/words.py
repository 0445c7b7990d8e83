"""Tokens become words with roles, by longest match, in the language that leaves the least over."""

import re
import unicodedata
from collections.abc import Iterator

from dapraia.analysis.lexicon import Entry, Lexicon, data, lexicon
from dapraia.analysis.nodes import Amount, Node, Quantity, at
from dapraia.analysis.phrases import phrase_at, plays
from dapraia.analysis.recutting import uncontracted, without_elisions
from dapraia.analysis.spelling import respelt
from dapraia.analysis.tokens import Token
from dapraia.messages import LANGUAGES

_STRETCHED = re.compile(r"(.)\1{2,}")
_INFLECTING_ROLES = frozenset(
    {
        "activity",
        "thing",
        "gear",
        "unmeasured",
        "label",
        "foreign_unit",
        "avoid",
        "no_go",
        "doubtful_stance",
        "quality",
    }
)
_BENEFIT_OF_DOUBT = 0.9  # in unknown words, for the language that the caller expects
_SENTENCE_ENDS = frozenset(".!?\n")


def read_words(tokens: list[Token], likely: str | None) -> tuple[Lexicon, list[Node]]:
    """The languages are never merged, since "no" negates in only one; but nouns and units are borrowed."""
    lexicons, tokens = [lexicon(name) for name in LANGUAGES], without_elisions(tokens)
    attempts = [(own, cut := uncontracted(tokens, own), _match(cut, own)) for own in lexicons]
    own, tokens, nodes = min(
        attempts, key=lambda attempt: _left_over(attempt[2]) - _BENEFIT_OF_DOUBT * (attempt[0].lang == likely)
    )
    unknown = {
        node.start for node in nodes if node.has("unknown") and not node.has("name") and not _borrowed(node, lexicons)
    }
    if guesses := unknown and respelt(tokens, unknown, own.lang):
        nodes = _match([token._replace(key=guesses.get(index, token.key)) for index, token in enumerate(tokens)], own)
        slips = {tokens[index].start for index in guesses}
        for node in nodes:
            if not slips.isdisjoint(range(*node.span)):
                node.roles["misspelt"] = ""
    for node in nodes:
        if node.has("unknown"):
            node.roles = _borrowed(node, lexicons) or node.roles
    return own, nodes


def _left_over(nodes: list[Node]) -> float:
    # A name says little about the language, and a single letter is a word of some kind in both.
    unknown = sum(0.3 if node.has("name") or len(node.raw) == 1 else 1 for node in nodes if node.has("unknown"))
    return unknown + 0.1 * sum(
        node.has("unaccented") - node.has("telling") - _is_suffix(nodes, index) for index, node in enumerate(nodes)
    )


def _is_suffix(nodes: list[Node], index: int) -> bool:
    """The "a" of "7a"."""
    return (
        nodes[index].has("half_day") and nodes[index - 1].has("quantity") and nodes[index - 1].end == nodes[index].start
    )


def _match(tokens: list[Token], own: Lexicon) -> list[Node]:
    words = [token.raw for token in tokens if len(token.raw) > 2 and token.raw.isalpha()]
    shouting = 2 * sum(map(str.isupper, words)) > len(words) > 1
    nodes: list[Node] = []
    index = 0
    while index < len(tokens):
        first = tokens[index]
        entries, after, contested = phrase_at(tokens, index, own)
        raw = first.raw if after == index + 1 else " ".join(token.raw for token in tokens[index:after])
        node = Node(first.start, tokens[after - 1].end, _roles(entries, raw), raw)
        if not entries:
            node = _unlisted(first, own)
        if node.has("person") and not first.raw.isalpha():
            node.roles.pop("weekday", None)  # "we'd" is not "wed"
        if contested and node.has("avoid", "no_go", "excess", "indifferent"):
            node.roles["doubtful_stance"] = ""
        opens_sentence = index == 0 or tokens[index - 1].key in _SENTENCE_ENDS
        if (
            not opens_sentence
            and raw[0].isupper()
            and _is_picture(nodes[-1])
            and not at(nodes, len(nodes) - 2).has("link")
            and not node.has("unknown")
        ):
            nodes[-1].roles, opens_sentence = {"link": "stop"}, True  # an emoji in place of a full stop
        if raw[0].isupper() and not shouting and not _is_shouted_joint(nodes, node, tokens[after : after + 1], own):
            if raw.isupper() and not (opens_sentence and len(raw) == 1 and node.has("link", "article")):
                node.roles["capitals"] = ""
            elif not opens_sentence:
                node.roles["name"] = ""
        nodes.append(node)
        index = after + (_is_abbreviations_dot(node, tokens, after, own) or _is_dot_for_space(tokens, after))
    return nodes


def _is_shouted_joint(earlier: list[Node], node: Node, following: list[Token], own: Lexicon) -> bool:
    """Before a whole word in capitals, the "E" of "15 KM/H E ONDA" is no east."""
    is_shouted = any(len(word.raw) > 3 and word.raw.isupper() and not plays(word, own, "compass") for word in following)
    return is_shouted and node.has("link") and not at(earlier, len(earlier) - 1).has("subject", "of")


def _is_dot_for_space(tokens: list[Token], index: int) -> bool:
    """ "entre.14.e.22": the key beside the space bar."""
    if index + 1 >= len(tokens) or tokens[index].key != ".":
        return False
    before, dot, after = tokens[index - 1 : index + 2]
    return before.end == dot.start and dot.end == after.start and (after.raw.islower() or after.key[0].isdigit())


def _is_picture(node: Node) -> bool:
    return node.has("inert") and not node.raw


def _is_abbreviations_dot(node: Node, tokens: list[Token], index: int, own: Lexicon) -> bool:
    if index + 1 >= len(tokens) or tokens[index].key != ".":
        return False
    if not node.has("abbreviation") and not plays(tokens[index - 1], own, "abbreviation"):
        return False
    following = tokens[index + 1]
    if plays(tokens[index - 1], own, "unit") and plays(following, own, "neg", "without", "subject_person", "only"):
        return False  # "under 3 ft. no rain"
    return (not following.raw[0].isupper() or plays(following, own, "to")) and following.key != "."


def _roles(entries: list[Entry], raw: str) -> dict[str, str]:
    """Where accents tell two words apart ("é" and "e"), the spelling typed decides."""
    typed = unicodedata.normalize("NFC", raw.lower())
    exact = [entry for entry in entries if entry[0] == typed]
    if any("compass" not in role for _, role, _ in exact):
        entries = exact
    roles = {role: detail for _, role, detail in entries}
    if entries and not exact and typed.isascii() and not entries[0][0].isascii():
        roles["unaccented"] = ""
    return roles


def _unlisted(token: Token, own: Lexicon) -> Node:
    key = token.key
    if key.lstrip(".")[:1].isdigit() and token.raw.lstrip(".")[0].isdecimal():
        return _digits(token)
    if not key.isalpha():
        return Node(token.start, token.end, {"unknown" if key in data("lang/common")["meaningful"] else "inert": ""})
    entries = next(filter(None, _related_entries(key, own)), [])
    return Node(token.start, token.end, _roles(entries, token.raw) or {"unknown": ""}, token.raw)


def _related_entries(key: str, own: Lexicon) -> Iterator[list[Entry]]:
    """The entries of "muuuito", "droppin", "ruined" or "inaceitável", by way of a word that is listed."""
    for squeezed in (_STRETCHED.sub(r"\1", key), _STRETCHED.sub(r"\1\1", key)):
        yield own.find(squeezed)
    for typed, meant in own.forms["clipped"]:
        if key.endswith(typed) and len(key) > len(typed) + 2:
            yield own.find(key.removesuffix(typed) + meant)
    for typed, meant in own.forms["inflected"]:
        if key.endswith(typed) and len(key) > len(typed) + 2:
            stem = own.find(key.removesuffix(typed) + meant)
            kept = [entry for entry in stem if entry[1] in _INFLECTING_ROLES]
            is_past = typed in own.conventions["past_endings"] and any(entry[1] == "activity" for entry in kept)
            noun = [(entry[0], "also_noun", "") for entry in kept if entry[1] in ("avoid", "no_go")]  # "a guarda"
            yield [*kept, *noun, (kept[0][0], "past", "")] if is_past else kept + noun
    if any(key.startswith(prefix) and key.endswith(suffix) for prefix, suffix in own.forms["unfit"]):
        yield [(key, "avoid", ""), (key, "doubtful_stance", "")]


def _digits(token: Token) -> Node:
    """Either mark is a decimal one; "1.500" might be a thousands mark, and "1.2.3" is no number."""
    whole, *rest = token.key.replace(",", ".").split(".")
    if len(rest) > 1 or len(whole) > 9:
        return Node(token.start, token.end, {"shape": ""}, token.raw)
    amount = Amount(float(".".join([whole or "0", *rest])), digits=token.key)
    node = Quantity(token.start, token.end, {"quantity": ""}, token.raw, low=amount)
    if rest and len(rest[0]) == 3 and int(whole or 0):
        node.doubt("amount", "thousands")
    return node


def _borrowed(node: Node, lexicons: list[Lexicon]) -> dict[str, str]:
    if node.has("name") or len(node.raw) < 4:
        return {}
    safe = data("lang/common")["borrowed_roles"]
    for other in lexicons:
        roles = {role: detail for _, role, detail in other.find(node.raw.lower()) if role in safe}
        if roles:
            return roles
    return {}
