"""Words whose role depends on the word beside them."""

from dapraia.analysis.nodes import Item, Match, Node, at, glued, skip

_VERBS = ("want", "go", "wish", "need", "copula", "activity")
_NEGATION_REACH = 12  # in words


def _without(word: Node, *roles: str) -> list[Node]:
    return [
        Node(word.start, word.end, {role: detail for role, detail in word.roles.items() if role not in roles}, word.raw)
    ]


def negator(nodes: list[Node], index: int) -> Match:
    """ "num" negates in "num vou" and not in "num domingo"."""
    return (
        None
        if at(nodes, index + 1).has("want", "go", "wish", "need", "copula")
        else (_without(nodes[index], "neg"), index + 1)
    )


def intensifier(nodes: list[Node], index: int) -> Match:
    """ "at all" echoes a negation, and makes none of its own: "if it's at all windy", "good at all sizes"."""
    earlier = nodes[max(index - _NEGATION_REACH, 0) : index]
    if any(node.has("neg", "without", "avoid", "no_go") for node in earlier) and not at(nodes, index + 1).has("unit"):
        return None
    return [Node(*nodes[index].span, {"inert": ""}, nodes[index].raw)], index + 1


def nuisance(nodes: list[Node], index: int) -> Match:
    """ "don't bother me" is indifference after its subject, and elsewhere a request to be left alone."""
    word = nodes[index]
    has_subject = at(nodes, index - 1).has("subject", "vague", "weekday", "compass", "tide_word", "shore")
    roles = {"indifferent": ""} if has_subject else {"no_go": "", "doubtful_stance": ""}
    return [Node(*word.span, roles, word.raw)], index + 1


def occupation(nodes: list[Node], index: int) -> Match:
    """ "work on Sundays" is the person's work, and "should work on Sundays" is not."""
    is_bare = at(nodes, index - 1).has("edge", "link") and at(nodes, skip(nodes, index + 1, "on_day")).has("weekday")
    return ([Node(*nodes[index].span, {"busy": ""}, nodes[index].raw)], index + 1) if is_bare else None


def inversion(nodes: list[Node], index: int) -> Match:
    """ "Should the gusts pass 30" is a condition."""
    opens = at(nodes, index - 1).has("edge", "link") and at(nodes, index + 1).has("subject", "measure")
    return ([Node(*nodes[index].span, {"link": "if"})], index + 1) if opens else None


def reflexive(nodes: list[Node], index: int) -> Match:
    """ "se" is "if", but not in "não se recomenda" or "recomenda-se"."""
    before, after = at(nodes, index - 1), at(nodes, index + 1)
    hyphenated = before.has("dash") and glued(before, nodes[index]) and glued(at(nodes, index - 2), before)
    if hyphenated or (
        before.has("neg") and after.has("unknown", "want", "go", "activity", "verb", "avoid", "no_go", "need")
    ):
        return [Node(nodes[index].start, nodes[index].end, {"inert": ""}, nodes[index].raw)], index + 1
    return None


def enclitic(nodes: list[Node], index: int) -> Match:
    """The hyphen of "serve-me" and "sit-on-top" is no pause."""
    before, hyphen, after = at(nodes, index - 1), nodes[index], at(nodes, index + 1)
    words = all(
        type(side) is Node and side.raw.isalpha() and not side.has("compass", "weekday", "tide_level")
        for side in (before, after)
    )
    if before.has("quantity") and after.has("bound_after") and glued(before, hyphen) and glued(hyphen, after):
        return [Node(hyphen.start, after.end, after.roles, after.raw)], index + 2  # "6-foot-plus"
    return ([], index + 1) if words and glued(before, hyphen) and glued(hyphen, after) else None


def privative(nodes: list[Node], index: int) -> Match:
    """ "s" is "sem" in "s chuva"."""
    word = nodes[index]
    is_free = (
        not glued(at(nodes, index - 1), word) and not at(nodes, index - 1).has("quantity", "of") and word.raw.islower()
    )
    return (
        ([Node(word.start, word.end, {"without": ""}, word.raw)], index + 1)
        if is_free and at(nodes, index + 1).has("vague")
        else None
    )


def copula(nodes: list[Node], index: int) -> Match:
    """Typed with no accent, "é" looks like "e": "acima de 31 graus e calor demais"."""
    before = at(nodes, skip(nodes, index - 1, "bound_after", step=-1))
    after = at(nodes, index + 1)
    is_verdict = (before.has("quantity") and after.has("excess")) or (
        before.has("bare_no") and not after.has("choice", "subject", "measure", "bound", "quantity", "without")
    )
    return ([Node(*nodes[index].span, {"copula": ""}, nodes[index].raw)], index + 1) if is_verdict else None


def until(nodes: list[Node], index: int) -> Match:
    """Before a clause, "until" is a condition: "it doesn't work until the swell tops 2 m"."""
    opens_clause = at(nodes, skip(nodes, index + 1, "article")).has("subject", "measure", "copula", "person")
    return ([Node(*nodes[index].span, {"link": "unless"})], index + 1) if opens_clause else None


def superlative(nodes: list[Node], index: int) -> Match:
    """ "biggest wave: 1.4 m" names a limit, and "my biggest kite" does not."""
    word = nodes[index]
    names_limit = at(nodes, index + 1).has("subject", "measure", "lasting")
    roles = {"bound": word.get("superlative"), "doubtful_bound": ""} if names_limit else {"thing": ""}
    return [Node(*word.span, roles, word.raw)], index + 1


def heading(nodes: list[Node], index: int) -> Match:
    """A "When:" that opens a line is no condition."""
    opens = at(nodes, index - 1).has("edge", "stop") and at(nodes, index + 1).has("colon")
    return ([], index + 2) if opens else None


def sequel(nodes: list[Node], index: int) -> Match:
    """ "before it shuts down" tells what happens past a limit, and judges nothing."""
    position = skip(nodes, index + 1, "article")
    word = at(nodes, position)
    opens_clause = word.has("subject", "names_wind") if position > index + 1 else word.has("person")
    has_number = any(node.has("quantity", "number") for node in nodes[position : position + 6])
    follows_value = not has_number and not at(nodes, index - 1).has("edge", "link")
    return ([Node(*nodes[index].span, {"link": "because"})], index + 1) if opens_clause and follows_value else None


def exception(nodes: list[Node], index: int) -> Match:
    """ "menos", "fora" and "bar" make an exception only of something that could be a limit."""
    following = at(
        nodes, skip(nodes, index + 1, "article", "of", "place", "range_open", "with", "at", "bound", "subject", "inert")
    )
    if isinstance(following, Item) or at(nodes, index + 1).has("subject", "person", "demonstrative", "colon"):
        return None
    word = _without(nodes[index], "except", "minus", "minutes_less")[0]
    return [
        word if word.roles.keys() - {"name", "capitals"} else Node(word.start, word.end, {"unknown": ""}, word.raw)
    ], index + 1


def noun(nodes: list[Node], index: int) -> Match:
    """After an article, "book" and "plan" are things and no approval."""
    word, before = nodes[index], at(nodes, index - 1)
    is_determined = before.has("possessive") or (
        before.has("article") and not before.has("demonstrative", "any", "to", "number")
    )
    is_determined |= (
        before.has("definite") and word.has("also_noun") and at(nodes, index + 1).has("of")
    )  # "a guarda dos"
    if not is_determined or word.has("bound") or not word.has("avoid", "no_go", "want", "except", "go", "wish"):
        return None
    return [Node(word.start, word.end, {"thing": ""}, word.raw)], index + 1


def particle(nodes: list[Node], index: int) -> Match:
    """ "out" is harmless in "swim out" and "warm out"; after any other word it may make a phrasal verb: "keep out"."""
    lead = at(nodes, skip(nodes, index - 1, "person", step=-1))
    if lead.has("go", "activity", "vague", "quantity", "unit", "bound_after", "edge", "link") or at(
        nodes, index + 1
    ).has("name"):
        return None
    if lead.has("copula", "want") and not nodes[index].has("parting"):
        return None
    return [Node(nodes[index].start, nodes[index].end, {"unknown": ""}, nodes[index].raw)], index + 1


def nor(nodes: list[Node], index: int) -> Match:
    """ "nem" joins two refusals, but in "eu nem saio" it is the refusal."""
    if not at(nodes, skip(nodes, index + 1, "person")).has(*_VERBS, "unknown") or at(nodes, index - 1).has(
        "link", "edge"
    ):
        return None
    return _without(nodes[index], "link", "nor"), index + 1
