"""Numbers with a telling unit that belong to something else: gear, a journey, what no field measures."""

from dapraia.analysis.meaning import reports
from dapraia.analysis.meaning.context import Context
from dapraia.analysis.meaning.parts import Claim, Clause
from dapraia.analysis.meaning.subjects import TALLEST_WAVE_M
from dapraia.analysis.measures import to_base
from dapraia.analysis.nodes import EDGE, Choice, Decoy, Node, Quantity, at, skip

_UP_TO_OWNER = ("of", "article", "copula", "bound", "hedge", "inert", "at", "range_open", "colon", "dash", "decoy")
_UP_TO_JOURNEY = ("unit", "of", "place", "purpose", "article", "possessive", "bound_after")
_SHALLOWEST_DIVE_M = 4
_LONGEST_PERIOD_S = 25


def set_aside(clause: Clause, context: Context) -> None:
    nodes, kept = clause.nodes, []
    position = {node: index for index, node in enumerate(nodes)}
    for claim in clause.claims:
        item, index = claim.item, position[claim.item]
        reports.mark(clause, claim, index)
        if isinstance(item, Quantity) and (kind := _Owned(clause, claim, item, index, context).kind()):
            nodes[index] = Decoy(item.start, item.end, {"decoy": "", "thing": ""}, kind=kind)
            if claim.head and clause.spent.get(claim.head) is claim and kind != "report":
                del clause.spent[claim.head]
        else:
            kept.append(claim)
    clause.claims = kept
    clause.reports |= not kept and any(node.has("past", "past_time") for node in nodes)


def _asks(word: Node) -> bool:
    return word.has("want", "need", "only") and not word.has("light_verb")


def _is_tide(word: Node) -> bool:
    return word.has("tide_word") or (isinstance(word, Choice) and word.subject.startswith("tide"))


class _Owned:
    """A quantity with the words on each side that could own it. `kind` says what kind of decoy it is, if any."""

    def __init__(self, clause: Clause, claim: Claim, item: Quantity, index: int, context: Context) -> None:
        self.clause, self.claim, self.item, self.index, self.context = clause, claim, item, index, context
        self.nodes = nodes = clause.nodes
        self.left = at(nodes, skip(nodes, index - 1, *_UP_TO_OWNER, step=-1))
        self.right = at(nodes, skip(nodes, index + 1, "of", "dash", "quality"))
        self.earlier = nodes[max(index - 8, 0) : index]

    def kind(self) -> str | None:
        claim = self.claim
        if claim.aside == "report" and not claim.bound and not (claim.kind == "clock" and self._is_wished_later()):
            return "report"
        if claim.kind in ("clock", "duration"):
            return self._of_clock() if claim.kind == "clock" else self._of_duration()
        if unmeasured := self._unmeasured():
            return unmeasured
        is_named = claim.head is not None and (claim.head in (self.left, self.right) or not claim.head.has("activity"))
        if (
            claim.head
            and claim.head.has("measure")
            and self.item.unit in ("cm", "inch")
            and self.context.sport != "wave"
        ):
            claim.doubt("subject", "subject_unclear")  # "minimum size 27 cm" may be a fish's
        if is_named:
            return (
                "gear" if claim.is_point and claim.kind in ("length", "rainfall") and self.right.has("gear") else None
            )
        if self._before("unmeasured") and not self.earlier[-1].has("with"):
            claim.doubt("subject", "subject_unclear")
            is_topic = self.nodes[skip(self.nodes, 0, "article")].has("unmeasured")
            claim.aside = (
                "no_subject"
                if claim.kind != "temperature" and (is_topic or not any(map(_asks, self.earlier[-3:])))
                else claim.aside
            )
        by_kind = {
            "speed": self._of_speed,
            "seconds": self._of_seconds,
            "length": self._of_length,
            "rainfall": self._of_length,
            "percent": self._of_percent,
        }
        return by_kind[claim.kind]() if claim.kind in by_kind else None

    def _is_wished_later(self) -> bool:
        return any(word.has("wish", "need") for word in self.nodes[self.index : self.index + 6])

    def _before(self, *roles: str, within: int = 8) -> bool:
        return any(word.has(*roles) for word in self.earlier[-within:])

    def _unmeasured(self) -> str | None:
        claim, item, left, right = self.claim, self.item, self.left, self.right
        is_height = claim.kind in ("length", None) and claim.head is not right
        if is_height and (_is_tide(left) or _is_tide(right)) and not (left.has("choice") and item.high):
            return "tide_height"
        other = at(self.nodes, skip(self.nodes, self.index + 2, "article", "of"))
        is_relative = right.get("bound") in ("above", "below") and not right.has("clock_cue", "bound_after")
        is_relative = is_relative and other.has("subject", "past_time", "baseline")  # "5 knots above the wind"
        is_relative |= right.has("in_addition")
        is_relative |= (
            left.has("subject")
            and claim.head is not left
            and at(self.nodes, self.index + 2).has("article")
            and claim.head is other
        )
        is_depth = claim.kind == "length" and self.context.swims and not claim.named
        is_depth = is_depth and to_base(item.high or item.low) >= _SHALLOWEST_DIVE_M
        is_depth |= claim.kind == "length" and right.get("subject") == "water" and self.nodes[self.index + 1].has("of")
        is_owned = (left.has("unmeasured") and claim.head is not right) or (
            right.has("unmeasured") and claim.head is not left
        )
        return "unmeasured" if is_relative or is_depth or is_owned else None

    def _of_clock(self) -> str | None:
        if not self.claim.is_point or not (_is_tide(self.left) or self.left.has("sun_event")):
            return None
        for other in self.clause.claims:
            if other.item is self.left and at(self.nodes, self.index - 2).has("copula"):
                other.aside = "report"  # "high tide is at 3pm"
        return "report"

    def _of_duration(self) -> str | None:
        nodes, index, left, right = self.nodes, self.index, self.left, self.right
        before = at(nodes, index - 1)
        is_adjective = before.has("article") and at(nodes, index + 1) is right and not right.has("lasting", "activity")
        is_adjective = is_adjective and (not self.claim.bound or at(nodes, index - 2).has("clock_cue"))
        if (is_adjective and right.has("unknown", "thing", "busy")) or (before.has("of") and left.has("busy")):
            return "size"  # "a 12 hour shift"
        paid = at(nodes, index - 2)
        lasts = left.has("lasts") and at(nodes, nodes.index(left) - 1).has("gear", "label")
        if before.has("every") or (before.has("bare_place") and paid.has("fraction", "quantity")) or lasts:
            return "size"  # "a ferry every 30 minutes", "de meia em meia hora", "a bateria dura 20 minutos"
        if before.has("lasting") and isinstance(paid, Decoy) and paid.kind == "price":
            return "price"  # "200 reais por 2 horas"
        further = at(nodes, skip(nodes, index + 1, *_UP_TO_JOURNEY))
        takes = left.has("takes") and not self._before("activity") and self.claim.bound != "min"
        takes = takes or (
            at(nodes, index + 1).has("of")
            and right.has("gear")
            and not self._before("person", within=1)
            and not self.claim.bound
            and not left.has("need")
        )
        is_window = left.has("lasting") and left.has("in_a_row")  # "a window of five hours for the round trip"
        is_away = before.has("at") and self.item.unit == "minute"  # "a 5 minutos"
        travels = any(word.has("travel") for word in (left, right, EDGE if is_window else further))
        if left is nodes[0] and left.has("also_outing"):
            return None  # "caminhada de uma hora"
        if takes or is_away or travels or self.item.has("elapsed"):
            return "journey"
        if right.has("tide_relation"):
            self.claim.aside = "unmeasured"  # "an hour before sunset"
            return None
        is_asked = self.claim.bound or left.has("lasting", "need") or right.has("in_a_row")
        if is_asked or not any(node.has("travel") for node in nodes[max(index - 8, 0) : index + 8]):
            return None
        if self._before("activity"):
            self.claim.aside = "remark"  # "a ida e volta de caiaque são 3h30" may be the outing itself
            return None
        return "journey"

    def _of_speed(self) -> str | None:
        claim, left, right = self.claim, self.left, self.right
        if self.item.unit == "km" and (
            not claim.bound or left.has("travel") or right.has("extent", "travel", "activity", "thing")
        ):
            return "distance"
        if claim.is_point:
            moves_at = self._before("at", within=1) and left.has("go", "activity", "want", "travel")
            has_vehicle = any(word.has("gear", "travel") and not word.has("activity") for word in self.earlier)
            moves_at |= left.has("gear") and self._before("copula", within=2)
            if moves_at or (has_vehicle and not self._before("with", "need", within=2)):
                return "pace"
        is_own_verb = self._before("pace", within=6 if claim.is_point else 4) and not self._before(
            "want", "need", "wish", "with", within=2
        )
        return "pace" if is_own_verb or (right.has("pace") and not right.has("baseline")) else None

    def _of_seconds(self) -> str | None:
        lead = at(self.nodes, skip(self.nodes, self.index - 1, "bound", "dash", step=-1))
        is_age = self.claim.bound in ("above", "below") and lead.has("article")
        return "other_unit" if is_age or self.item.low.number > _LONGEST_PERIOD_S else None  # "the under 10s"

    def _of_length(self) -> str | None:
        left, right, is_point = self.left, self.right, self.claim.is_point
        if self.item.low.size:
            return None
        if (self.claim.kind == "length" and to_base(self.item.low) > TALLEST_WAVE_M) or right.has("travel", "extent"):
            return "gear" if left.has("gear") or right.has("gear") else "distance"
        flies = self.context.sport == "wind"
        is_listed = any(doubt.kind == "loose_range" for doubt in self.item.doubts) and self._before("gear", "decoy")
        if is_listed or (is_point and (flies or right.has("gear") or self._before("gear", "possessive", "sizing"))):
            return "gear"
        is_for_gear = self._before("copula", within=1) and self._before("purpose", within=4)  # "ideal for the log is"
        if (right.has("gear") and not right.has("activity")) or (
            left.has("gear") and (flies or not left.has("activity")) and not is_for_gear
        ):
            return "gear"
        is_noun = self._before("article", within=1) and not right.has("want")
        return (
            "size" if is_point and (is_noun or left.has("thing", "person") or right.has("thing", "unknown")) else None
        )

    def _of_percent(self) -> str | None:
        is_owned = self.right.has("thing", "unknown", "want") or self.left.has("thing", "person")
        return "count" if self.claim.is_point and is_owned else None
