"""A reading in one line, so that a table of sentences can say what each must give."""

import dapraia

MARKS = {"stated": "", "assumed": "?", "vague": "~"}


def read(text, **options):
    return dapraia.parse(text, model=None, **options)


def brief_rule(rule):
    value = rule.value
    if isinstance(value, float):
        value = f"{round(value, 2):g}"
    elif isinstance(value, list):
        value = ",".join(map(str, value))
    return f"{rule.field}={value}{MARKS[rule.basis]}"


def brief(reading):
    """Rules as `field=value`, with ? for assumed and ~ for vague; alternatives in brackets; ! for anything unread."""
    alternatives = [
        "(" + " | ".join(" ".join(map(brief_rule, option)) for option in any_of.options) + ")"
        for any_of in reading.any_of
    ]
    return " ".join([*map(brief_rule, reading.rules), *alternatives, *(["!"] if reading.unread else [])])


def table(rows):
    """The (text, expected) pairs of lines such as `vento até 20 nós => wind_max_kmh=37.04`."""
    return [tuple(side.strip() for side in row.split("=>")) for row in rows.strip().splitlines()]


def propose(text, field, value, quote=None):
    return dapraia.verify(text, [{"field": field, "value": value, "quote": text if quote is None else quote}])
