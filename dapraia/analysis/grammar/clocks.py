"""Times of day, in all their spellings. Which half of the day is meant is settled later, in meaning/hours.py."""

from dapraia.analysis.grammar.amounts import in_open_between
from dapraia.analysis.grammar.numerals import added_fraction, fraction_at
from dapraia.analysis.nodes import Amount, Match, Node, Quantity, at, bare, glued, quantity, skip
from dapraia.units import convert

_SPOKEN_MINUTES = (5, 10, 15, 20, 25)
LONGEST_LIKELY_STAY = 4


def _clock(parts: list[Node], hour: float, minutes: float = 0, half: str | None = None) -> Quantity:
    return quantity(parts, Amount(hour + convert(minutes, "minute", "hour"), "clock", half))


def as_clock(amount: Amount) -> Amount:
    """A bare number taken as a time. Two decimals are minutes: "12.15"."""
    hour, _, minutes = amount.digits.replace(",", ".").partition(".")
    if amount.unit != "clock" and len(minutes) == 2 and hour and int(minutes) < 60:
        amount = amount._replace(number=int(hour) + convert(int(minutes), "minute", "hour"))
    return amount._replace(unit="clock")


def half_from(digits: str) -> str | None:
    return "fixed" if digits.startswith("0") else None


def _near_clock_word(nodes: list[Node], first: int, after: int) -> bool:
    """Whether a word about the clock stands beside this number, or beside the range that it is an end of."""
    if at(nodes, after).has("half_day", "oclock") or at(nodes, skip(nodes, first - 1, "hedge", step=-1)).has(
        "clock_cue"
    ):
        return True
    earlier = at(nodes, first - 2) if at(nodes, first - 1).has("to", "dash", "and") else None
    if isinstance(earlier, Quantity) and (earlier.unit == "clock" or at(nodes, first - 3).has("clock_cue")):
        return True
    if (isinstance(earlier, Quantity) and at(nodes, first - 3).has("half_day")) or (
        earlier and earlier.has("half_day")
    ):
        return True
    far = skip(nodes, after + 1, "quantity", "colon")
    return at(nodes, after).has("to", "dash", "and") and far > after + 1 and at(nodes, far).has("half_day", "oclock")


def digits(nodes: list[Node], index: int) -> Match:
    """ "7:30", "6.30am", "0730", "noon"."""
    first = nodes[index]
    if first.has("clock_word"):
        return [_clock([first], float(first.get("clock_word")), half="fixed")], index + 1
    number = bare(first)
    if not number:
        return None
    if number.low.number == 12 and at(nodes, index + 1).has("clock_word"):
        return [_clock(nodes[index : index + 2], float(nodes[index + 1].get("clock_word")), half="fixed")], index + 2
    typed, end = number.low.digits.replace(",", "."), index + 1
    colon, minutes = at(nodes, end), bare(at(nodes, end + 1))
    if colon.has("colon") and minutes and glued(colon, minutes) and len(minutes.low.digits) == 2:
        typed, end = f"{typed}:{minutes.low.digits}", end + 2
        if at(nodes, end).has("colon") and at(nodes, end + 1).raw == "00":
            end += 2
    unit = at(nodes, end)
    hour_mark = unit.get("unit") in ("hours", "hour")
    if ":" not in typed:
        if unit.has("unit", "foreign_unit", "thing") and not hour_mark and not unit.has("weak_unit"):
            return None
        if typed.isdigit() and len(typed) in (3, 4):
            military = len(typed) == 4 and (typed[0] == "0" or hour_mark or _in_range_of_times(nodes, index))
            typed = f"{typed[:-2]}:{typed[-2:]}" if military or _near_clock_word(nodes, index, end) else ""
        elif len(typed.partition(".")[2]) == 2 and (_near_clock_word(nodes, index, end) or half_from(typed[:-4])):
            typed = typed.replace(".", ":")
    hour, _, minute = typed.partition(":")
    if not (hour.isdigit() and minute.isdigit() and int(hour) <= 24 and int(minute) < 60):
        return None
    end += hour_mark
    node = _clock(nodes[index:end], int(hour), int(minute), half_from(hour) or ("marked" if hour_mark else None))
    node.roles["colon_time"] = ""
    return [node], end


def _in_range_of_times(nodes: list[Node], index: int) -> bool:
    for step in (-1, 1):
        other = bare(at(nodes, index + 2 * step))
        if other and len(other.low.digits) == 4 and at(nodes, index + step).has("to", "dash", "and"):
            return not at(nodes, index + 3).has("unit", "foreign_unit")
    return False


def minutes_first(nodes: list[Node], index: int) -> Match:
    """ "half past seven", "quarter to six", "quinze pras cinco", "half seven"."""
    count = bare(nodes[index])
    if part := fraction_at(nodes, index):
        minutes, position = convert(part[0], "hour", "minute"), part[1]
    elif count and 0 < count.low.number < 60:
        minutes, position = count.low.number, index + 1 + (at(nodes, index + 1).get("unit") == "minute")
    else:
        return None
    position = skip(nodes, position, "dash") if at(nodes, position + 1).has("past_hour", "minutes_to") else position
    word = at(nodes, position)
    if part and word.has("of") and nodes[part[1] - 1].has("counted_fraction") and bare(at(nodes, position + 1)):
        word = Node(word.start, word.end, {"minutes_to": ""})  # "a quarter of six"
    if word.has("past_hour", "minutes_to"):
        position = skip(nodes, position + 1, "dash", "article")
    elif not (part and minutes == 30 and nodes[index].has("half_past")):
        return None
    hour = at(nodes, position)
    if not isinstance(hour, Quantity) or hour.unit not in (None, "clock") or not 1 <= hour.low.number <= 24:
        return None
    after = at(nodes, position + 1)
    if after.has("unit", "foreign_unit") and after.get("unit") != "hours" and not after.has("weak_unit"):
        return None
    if not part and word.has("to", "bound") and not _counts_down(nodes, index, position, minutes):
        return None
    start = index - (at(nodes, index - 1).has("one") and bool(part))
    number = hour.low.number + convert(-minutes if word.has("minutes_to") else minutes, "minute", "hour")
    half = "fixed" if hour.unit == "clock" else None
    node = quantity(nodes[max(start, index) : position + 1], Amount(number + 12 * (number < 1), "clock", half))
    if word.has("minutes_to") and hour.low.number == 12 and hour.unit is None:
        node.doubt("amount", "half_of_day")
    return [node], position + 1 + (after.get("unit") == "hours")


def _counts_down(nodes: list[Node], first: int, hour: int, minutes: float) -> bool:
    """Whether "ten to six" is 5:50 and not a range."""
    if nodes[first + 1].get("unit") == "minute":
        return True
    before, number = at(nodes, skip(nodes, first - 1, "hedge", step=-1)), nodes[hour]
    if minutes not in _SPOKEN_MINUTES or not isinstance(number, Quantity) or number.low.number > 12:
        return False
    if before.has("clock_cue", "at") and not before.has("range_open"):
        return True
    further = at(nodes, skip(nodes, hour + 1, "half_day"))
    return minutes > 12 or before.has("between") or (before.has("range_open") and further.has("to", "bound_after"))


def spoken(nodes: list[Node], index: int) -> Match:
    """ "seven thirty", "sete e quinze", "oito menos um quarto", "meio-dia e meia", "six oh five"."""
    hour = nodes[index]
    if not isinstance(hour, Quantity) or hour.unit not in (None, "clock") or hour.has("colon_time"):
        return None
    if not hour.low.number.is_integer() or hour.low.number > 24:
        return None
    joint = at(nodes, index + 1)
    if (zero := bare(joint)) and zero.low.number == 0 and not zero.low.digits:
        joint = Node(joint.start, joint.end, {"oh": ""})
    position = index + 1 + (joint.has("and", "minutes_less", "oh") or (joint.has("dash") and not hour.low.digits))
    count = at(nodes, position)
    if part := added_fraction(nodes, index + 1) or (joint.has("minutes_less") and fraction_at(nodes, position)):
        minutes, end = convert(part[0], "hour", "minute"), part[1]
    elif isinstance(count, Quantity) and count.unit in (None, "minute") and count.low.number.is_integer():
        minutes, end = count.low.number, position + 1
        if not (1 if joint.has("oh") else 5 if joint.has("and", "minutes_less") else 10) <= minutes < 60:
            return None
        if joint.has("dash") and minutes < 15:
            return None
    else:
        return None
    if joint.has("and") and not part and in_open_between(nodes, index, end):
        return None
    after_bound = at(nodes, index - 1).has("bound", "range_open", "to", "at") and not joint.has("and", "dash")
    if not (hour.unit or after_bound or _near_clock_word(nodes, index, end) or _closes_times(nodes, index)):
        return None
    number = hour.low.number % 24 if hour.unit and not joint.has("minutes_less") else hour.low.number
    return [_clock(nodes[index:end], number, -minutes if joint.has("minutes_less") else minutes, hour.low.half)], end


def _closes_times(nodes: list[Node], index: int) -> bool:
    """The second half of "entre as sete e as nove e quinze"."""
    return (
        at(nodes, index - 1).has("article") and at(nodes, index - 2).has("and") and at(nodes, index - 3).has("quantity")
    )


def half_of_day(nodes: list[Node], index: int) -> Match:
    """ "5 da tarde", "7pm", "6 o'clock", "3ish"."""
    time = nodes[index]
    if not isinstance(time, Quantity) or time.unit not in (None, "clock", "hours") or not 0 <= time.low.number <= 24.99:
        return None
    end, half = index + 1 + (at(nodes, index + 1).has("dash") and at(nodes, index + 2).has("ish")), time.low.half
    while (word := at(nodes, end)).has("half_day", "oclock", "ish"):
        if word.has("weak_half_day") and not glued(nodes[end - 1], word):
            break
        before = at(nodes, index - 1)
        if (
            word.has("part_of_day")
            and not time.unit
            and before.get("bound") in ("above", "below")
            and not before.has("clock_cue")
        ):
            break  # "under 15 in the afternoon"
        if word.has("ish") and not (time.unit or at(nodes, end + 1).has("half_day")):
            if end == index + 1 and glued(time, word):
                return [quantity([time, word], time.low)], end + 1  # so that "10ish till 4" is a range
            break
        if word.has("part_of_day") and time.unit == "hours" and _is_duration(nodes, index, time):
            break
        if (word.has("half_day") and half != "fixed") or (word.get("half_day") == "pm" and time.low.number < 12):
            half = word.get("half_day")
        end += 1
    if end == index + 1 or nodes[end - 1].has("dash"):
        return None
    node = quantity(nodes[index:end], as_clock(time.low)._replace(half=half))
    if half == "am" and 12 <= time.low.number < 13 and nodes[end - 1].has("part_of_day"):
        node.low = node.low._replace(half="fixed")  # "12 da manhã" is noon to most people
        node.doubt("amount", "half_of_day")
    return [node], end


def _is_duration(nodes: list[Node], index: int, time: Quantity) -> bool:
    before = at(nodes, skip(nodes, index - 1, "hedge", step=-1))
    if before.has("clock_cue", "at"):
        return False
    short = time.low.number <= LONGEST_LIKELY_STAY
    return before.has("lasting") or (short and before.get("bound") in ("min", "above", "below"))


def of_the_message(nodes: list[Node], index: int) -> Match:
    """In "text me by 8pm" the time may be the message's, and not the outing's."""
    time = at(nodes, skip(nodes, index + 1, "clock_cue", "article"))
    if isinstance(time, Quantity) and time.unit == "clock" and not time.high and at(nodes, index + 1).has("clock_cue"):
        time.doubt("claim", "appointment")
    return None
