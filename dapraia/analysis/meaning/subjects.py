"""What each claim is about: a word in its clause, else the last subject spoken of, else its unit's default."""

from dapraia.analysis.meaning.comparators import UPPER
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.parts import Claim, Clause
from dapraia.analysis.measures import dimension, dimension_of_subject, fitting_subject, subjects_of
from dapraia.analysis.nodes import EDGE, Choice, Item, Node, Quantity, Vague, at, skip

_UP_TO_SUBJECT = ("of", "bound_after", "choice", "quality", "inert", "article", "place", "hedge", "measure", "dash")
_LOWEST_FAHRENHEIT = 55


def attach(clause: Clause) -> None:
    position = {node: index for index, node in enumerate(clause.nodes)}
    for claim in clause.claims:
        item = claim.item
        if isinstance(item, Quantity):
            claim.kind = "duration" if item.has("duration") else dimension(item.unit)
        elif isinstance(item, Choice) and item.subject == "direction":
            claim.kind = "direction"
        elif isinstance(item, Choice | Vague):
            claim.subjects, claim.named = [item.subject], True
            _spend_beside(clause, claim, position[item])
            continue
        if claim.kind in ("clock", "duration"):
            claim.subjects, claim.named = [claim.kind], True
        elif head := _head(clause, claim, position[item]):
            _name(claim, head)
            clause.spent.setdefault(head, claim)
            is_generic = head.has("measure") and claim.kind == "temperature"
            if is_generic and any(
                word.get("subject") in ("water", "sea") and not isinstance(word, Item) for word in clause.nodes
            ):
                claim.doubt("subject", "subject_unclear")


def _spend_beside(clause: Clause, claim: Claim, index: int) -> None:
    """The "vento" of "vento terral" is no wish of its own."""
    if claim.subjects == ["shore"]:
        for word in clause.nodes[max(index - 5, 0) : index + 3]:
            if word.get("subject") == "wind" and not isinstance(word, Item):
                clause.spent.setdefault(word, claim)
                claim.head = word


def _subject_for(claim: Claim, word: Node, role: str = "subject") -> str | None:
    item, named = claim.item, word.get(role)
    is_small = isinstance(item, Quantity) and item.unit in ("inch", "cm")
    return fitting_subject(named, claim.kind) or (fitting_subject(named, "rainfall") if is_small else None)


def _name(claim: Claim, head: Node) -> None:
    claim.head, claim.named = head, True
    claim.subjects = [subject for role in ("subject", "second_subject") if (subject := _subject_for(claim, head, role))]
    claim.subjects = claim.subjects or [head.get("measure")]
    if len(claim.subjects) == 2:
        claim.item.roles["joint"] = ""
    claim.kind = dimension_of_subject(claim.subjects[0])
    if head.has("doubtful_subject"):
        claim.doubt("subject", "subject_unclear", head.span)


def _head(clause: Clause, claim: Claim, index: int) -> Node | None:
    nodes = clause.nodes
    earlier = [
        word
        for offset in range(index - 1, max(index - 16, -1), -1)
        if _subject_for(claim, word := nodes[offset]) and not _is_place(nodes, offset, claim)
    ]
    free = next((word for word in earlier[:1] if word not in clause.spent and not word.has("activity")), None)
    position = skip(nodes, index + 1, *_UP_TO_SUBJECT)
    if isinstance(at(nodes, position - 1), Item) and nodes[position - 1].has("subject"):
        position -= 1
    later = at(nodes, position)
    if claim.kind == "direction" and _follows_speed(nodes, index) and not at(nodes, index + 1).has("of"):
        if later.get("subject") != "wind" and (
            _opens_own(nodes, position, Claim(claim.item)) or not _subject_for(claim, later)
        ):
            later = EDGE  # in "15-22kts N/NE onda max 0.8m" the direction is the wind's
    if _subject_for(claim, later):
        is_complement = nodes[index + 1].has("of") and not (free and _opens_own(nodes, position, claim))
        if is_complement or (not _is_free_word(free) and not _opens_own(nodes, position, claim)):
            return later
    named_anew = (word for word in nodes[max(index - 3, 0) : index] if word.has("measure") and claim.kind is None)
    if earlier and earlier[0] in clause.spent and (word := next(named_anew, None)) and word.start > earlier[0].start:
        return word
    if earlier:
        return earlier[0]
    measured = (word for word in nodes[max(index - 8, 0) : position + 1] if word.has("measure"))
    return next((word for word in measured if claim.kind in (None, dimension_of_subject(word.get("measure")))), None)


def _follows_speed(nodes: list[Node], index: int) -> bool:
    return _is_speed(at(nodes, skip(nodes, index - 1, "of", "range_open", "article", "bound_after", step=-1)))


def _is_speed(node: Node) -> bool:
    return isinstance(node, Quantity) and dimension(node.unit) == "speed"


def _is_free_word(word: Node | None) -> bool:
    return word is not None and not isinstance(word, Item)


def _is_place(nodes: list[Node], index: int, claim: Claim | None = None) -> bool:
    """ "na água" and "on the water" say where, not what."""
    word = nodes[index]
    if word.get("subject") not in ("water", "sea") or isinstance(word, Item):
        return False
    if claim and claim.kind == "length":
        return False
    lead = skip(nodes, index - 1, "article", step=-1)
    return at(nodes, lead).has("place", "purpose") or (
        at(nodes, lead).has("out_of") and not at(nodes, lead - 1).has("need", "want", "wish")
    )


def _opens_own(nodes: list[Node], subject: int, claim: Claim) -> bool:
    """Whether a subject word leads a value of its own, as "gusts" does in "15 knots gusts 25"."""
    if claim.kind == "direction":
        return False
    position = skip(nodes, subject + 1, "bound", "of", "copula", "hedge", "inert", "range_open", "at", "neg", "to")
    value = at(nodes, position)
    if not isinstance(value, Quantity) or not fitting_subject(nodes[subject].get("subject"), dimension(value.unit)):
        return False
    other_kind = value.unit is not None and claim.kind is not None and dimension(value.unit) != claim.kind
    return not other_kind and not at(nodes, skip(nodes, position + 1, "of", "bound_after")).has("subject")


def fill_in(clauses: list[Clause], context: Context) -> None:
    """Give a subject to the claims that no word of their own clause names."""
    previous: Claim | None = None  # the last claim about the weather
    heads: dict[str, tuple[Node, Clause, bool]] = {}  # the last word of each class, and whether it is only a place
    for number, clause in enumerate(clauses):
        for claim in clause.claims:
            if not claim.subjects and claim.kind is None:
                _borrow_from_next(claim, [each for later in clauses[number : number + 2] for each in later.claims])
            if not claim.subjects:
                _inherit(claim, previous, heads, clauses[max(number - 2, 0) : number + 1], context)
            if claim.subjects and claim.subjects[0] not in ("weekday", "duration"):
                previous = claim
        for index, word in enumerate(clause.nodes):
            if word.has("subject"):
                heads.pop(word.get("subject"), None)
                heads[word.get("subject")] = (word, clause, _is_place(clause.nodes, index))


def _borrow_from_next(claim: Claim, claims: list[Claim]) -> None:
    """In "acima de 15 e abaixo de 25 nós" the unit at the end covers both."""
    following = next(iter(claims[claims.index(claim) + 1 :]), None)
    if not following or not claim.bound or not following.bound or (claim.bound in UPPER) == (following.bound in UPPER):
        return
    if not following.named and following.kind in ("speed", "length", "temperature"):
        claim.kind = following.kind


def _inherit(
    claim: Claim,
    previous: Claim | None,
    heads: dict[str, tuple[Node, Clause, bool]],
    near: list[Clause],
    context: Context,
) -> None:
    if previous and not any(previous in clause.claims for clause in near):
        previous = None
    fitting = [entry for entry in reversed(heads.values()) if _subject_for(claim, entry[0])]
    waiting = [(word, clause, place) for word, clause, place in fitting if word not in clause.spent and clause in near]
    waiting = [entry for entry in waiting if not isinstance(entry[0], Item) and (claim.kind or not entry[2])]
    nodes = near[-1].nodes
    leads_speed = _is_speed(
        at(nodes, skip(nodes, nodes.index(claim.item) + 1, "of", "range_open", "bound", "at", "with", "hedge"))
    )
    if previous and isinstance(previous.item, Quantity) and previous.kind == claim.kind:
        waiting = [entry for entry in waiting if entry[0].start > previous.item.start]
    if claim.item.has("names_wind") or (claim.kind == "direction" and leads_speed and not waiting):
        claim.subjects, claim.named = ["wind_direction"], True
    elif waiting and not (claim.kind is None and waiting[0][0].has("activity")):
        word, clause, is_place = waiting[0]
        _name(claim, word)
        clause.spent[word] = claim
        if is_place and not any(node.has("pronoun") for node in near[-1].nodes):
            claim.doubt("subject", "subject_unclear")
    elif previous and (subject := _continued(claim, previous)):
        _continue(claim, previous, subject)
        if claim.kind == "seconds" and _noun_in_subjects_place(claim, near[-1]):
            claim.aside = "no_subject"
        if claim.kind != "direction" and isinstance(claim.item, Quantity) and claim.item.unit is None:
            judged = any(node.has("excess", "need", "quantifier", "no_go", "want") for node in near[-1].nodes)
            if (_is_point(claim) and not judged) or _noun_in_subjects_place(claim, near[-1]):
                claim.aside = "no_subject"
    elif claim.kind is None:
        _guess_bare(claim, near[-1], context)
    else:
        _default(claim, [word for word, _, _ in fitting], near[-1], context)


def _continued(claim: Claim, previous: Claim) -> str | None:
    """The subject of "mas nunca acima de 25", from the claim before it."""
    last = previous.subjects[0]
    if last == "clock":
        is_hour = isinstance(claim.item, Quantity) and claim.kind is None and claim.item.low.number <= 24
        return last if is_hour and isinstance(previous.item, Quantity) else None
    word = previous.head.get("subject") if previous.head else previous.item.get("subject")
    if last in ("shore", "wind_direction") or (last == "wind" and not word):
        word = "wind"
    if last == "gust" and not isinstance(previous.item, Quantity):
        return "wind" if claim.kind in (None, "speed", "direction") and claim.kind != "direction" else None
    if claim.kind in (None, dimension_of_subject(last)) and dimension_of_subject(last) not in (None, "direction"):
        return last
    subject = fitting_subject(word, claim.kind) or (fitting_subject(last, claim.kind) if not word else None)
    return None if subject == "water" else subject


def _noun_in_subjects_place(claim: Claim, clause: Clause) -> Node | None:
    """The noun of "the pool is at least 80°F" or "parents of under 8s", which may own the number."""
    nodes = clause.nodes
    verb = skip(nodes, nodes.index(claim.item) - 1, "bound", "hedge", "neg", "at", "between", step=-1)
    noun = at(nodes, skip(nodes, verb, "copula", "need", "neg", "of", step=-1))
    linked = at(nodes, verb).has("copula") or (
        at(nodes, verb).has("of") and not at(nodes, verb - 1).has("need", "want")
    )
    return noun if linked and noun.has("thing", "name", "gear", "unknown") and not noun.has("activity") else None


def _continue(claim: Claim, previous: Claim, subject: str) -> None:
    claim.subjects, claim.kind, claim.head = [subject], dimension_of_subject(subject), previous.head
    claim.named = previous.named
    same = isinstance(previous.item, Quantity) and previous.subjects[0] == subject
    completes = same and previous.bound and claim.bound and (previous.bound in UPPER) != (claim.bound in UPPER)
    default = subjects_of(claim.kind or "")[0]
    if (
        subject != default
        and not completes
        and not (isinstance(previous.item, Vague) and previous.subjects[0] == subject)
    ):
        if same and subject in ("gust", "water") and isinstance(previous.item, Quantity):
            claim.subjects = [default] if claim.item.unit or claim.bound not in UPPER else [subject]  # type: ignore[attr-defined]
        claim.doubt("subject", "subject_unclear")
    elif same:
        claim.item.doubts += [doubt for doubt in previous.item.doubts if doubt.slot == "subject"]


def _hints_at_water(word: Node) -> bool:
    return word.has("pronoun") or (word.get("subject") in ("water", "sea") and not isinstance(word, Item))


def _is_body_size(claim: Claim) -> bool:
    return isinstance(claim.item, Quantity) and claim.item.low.size is not None


def _is_point(claim: Claim) -> bool:
    return not claim.bound and isinstance(claim.item, Quantity) and claim.item.high is None and not claim.item.low.size


def _guess_bare(claim: Claim, clause: Clause, context: Context) -> None:
    """A number with neither unit nor subject."""
    item = claim.item
    if not isinstance(item, Quantity) or not (
        claim.bound or item.high or any(node.has("excess", "quantifier") for node in clause.nodes)
    ):
        return
    top = (item.high or item.low).number
    spoken = [kind for kind in context.with_units if kind in ("speed", "temperature")]
    if spoken == ["temperature"] and top > 12 and not item.high:
        claim.subjects = ["air", "water", "wind"]
    elif context.sport == "wind" and 8 <= top < _LOWEST_FAHRENHEIT and not (item.high and item.low.number > top):
        claim.subjects = ["wind", "clock", "gust"]
    elif top <= 24 and (item.high or any(word.has("clock_cue") for word in claim.bound_words)):
        claim.subjects = ["clock", "wind", "wave"]
    elif top >= _LOWEST_FAHRENHEIT:
        claim.subjects = ["air", "water", "wind"]
    else:
        claim.subjects = ["wind", "air", "water", "wave", "gust", "clock", "uv"]
        if top < 8 or any(node.has("thing", "unknown", "gear", "travel", "decoy") for node in clause.nodes):
            claim.aside = "no_subject"
    if any(doubt.kind == "loose_range" for doubt in item.doubts) or _noun_in_subjects_place(claim, clause):
        claim.aside = "no_subject"
    claim.kind = dimension_of_subject(claim.subjects[0])
    claim.doubt("subject", "no_subject")


def _default(claim: Claim, earlier: list[Node], clause: Clause, context: Context) -> None:
    kind = claim.kind or ""
    claim.subjects = subjects_of(kind)
    spoken = next((subject for word in earlier if (subject := _subject_for(claim, word))), None)
    if spoken and kind in ("length", "direction", "percent"):
        claim.subjects.sort(key=lambda subject: subject != spoken)
    if kind == "temperature" and any(word.has("wet") for word in clause.nodes):
        claim.subjects.reverse()
    if noun := _noun_in_subjects_place(claim, clause):
        claim.doubt("subject", "subject_unclear", noun.span)
        if kind == "seconds" or (kind == "length" and not noun.has("name", "wet") and context.sport != "wave"):
            claim.aside = "no_subject"
    sure = {
        "speed": True,
        "seconds": context.sport == "wave" or bool(earlier),
        "index": True,
        "length": (context.sport == "wave" or _is_body_size(claim)) and claim.subjects[0] == "wave",
        "temperature": not context.swims and claim.subjects[0] == "air" and not any(map(_hints_at_water, clause.nodes)),
    }
    if not sure.get(kind):
        claim.doubt("subject", "subject_unclear")
    if (kind == "percent" and not spoken) or (kind == "length" and not sure[kind] and _is_point(claim)):
        claim.aside = "no_subject"
    if kind == "direction" and not claim.item.has("capitals", "quadrant"):
        lead = at(clause.nodes, skip(clause.nodes, clause.nodes.index(claim.item) - 1, "article", step=-1))
        is_judged = any(word.has("no_go", "avoid", "neg", "only") for word in clause.nodes) and not lead.has(
            "place", "of", "purpose"
        )
        if not (is_judged or lead.has("with") or (spoken and lead.has("range_open", "of", "edge", "except", "out_of"))):
            is_place = lead.has("place", "of", "purpose", "thing", "unknown", "go") or at(
                clause.nodes, clause.nodes.index(claim.item) + 1
            ).has("thing", "unknown", "place_noun")
            claim.aside = "remark" if is_place else "no_subject"
