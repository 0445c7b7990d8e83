"""The scorers themselves. Readings are made by hand here, so that a broken scorer cannot hide behind a good reader."""

import pytest
from support.ollama import as_json

from dapraia import api
from dapraia.bench.calls import Call, Setup
from dapraia.bench.grading import grade_call
from dapraia.bench.guardrails import score_checker, score_reader
from dapraia.bench.matching import compare_reading, matches
from dapraia.bench.mistakes import mistakes
from dapraia.bench.reliability import form_of
from dapraia.bench.sentences import Key, Sentence
from dapraia.readers.model_chat import Reply
from dapraia.reading import AnyOf, Reading, Rejected, Rule, Unread

WIND = {"field": "wind_max_kmh", "number": 25, "unit": "knot", "value": 46.3, "quote": "vento até 25 nós"}
SENTENCE = Sentence(
    id="one",
    text="Posto 6, vento até 25 nós",
    rules=[WIND],
    optional=["daylight"],
    decoys=[{"quote": "Posto 6", "number": 6, "tempts": "earliest_hour"}],
)
EITHER = Sentence(
    text="antes das 10 ou depois das 16",
    rules=[],
    any_of=[
        [
            [{"field": "latest_hour", "value": 10, "quote": "antes das 10"}],
            [{"field": "earliest_hour", "value": 16, "quote": "depois das 16"}],
        ]
    ],
)


def rule(field="wind_max_kmh", value=46.3, basis="stated"):
    return Rule(field=field, value=value, quote=WIND["quote"], span=(9, 25), basis=basis)


def reading(*rules, **rest):
    return Reading(text=SENTENCE.text, lang="pt", reader="builtin", rules=list(rules), **rest)


def proposal(field="wind_max_kmh", value=46.3, quote=WIND["quote"]):
    return {"field": field, "value": value, "quote": quote}


def call(content="", request="schema", ending="stop", tool_arguments=()):
    reply = Reply(content, list(tool_arguments), ending, seconds=1)
    return Call(version=1, setup=Setup("m", "bare", "0", request, "whole"), run=1, sentence=SENTENCE, reply=reply)


def make_the_checker_give(monkeypatch, result):
    for name in ("parse", "verify", "read_proposals"):
        monkeypatch.setattr(api, name, lambda *_, **__: result)


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        (WIND, [45.3, 47.3], [45.2, 25, "46.3", None]),
        ({"field": "water_min_c", "unit": "degF", "value": 27.78}, [28], [25.6]),
        ({"field": "wind_max_kmh", "unit": "km/h", "value": 25}, [25.05], [25.1]),
        ({"field": "wave_max_m", "unit": "ft", "value": 0.914}, [0.9], [1, True]),
        ({"field": "wind_max_kmh", "range": [5, 20]}, [5, 20], [21]),
        ({"field": "weekdays", "value": [5, 6]}, [[6, 5]], [[5], [4, 5, 6], [[5]]]),
        ({"field": "daylight", "value": True}, [True], [False, 1]),
    ],
)
def test_the_studys_tolerance(key, right, wrong):
    assert [matches(Key(**key), value) for value in (*right, *wrong)] == [True] * len(right) + [False] * len(wrong)


def test_alternatives_count_in_any_order_but_only_in_their_place():
    early, late = rule("latest_hour", 10), rule("earliest_hour", 16)

    def faults(sentence, *rules, options=None):
        found = compare_reading(sentence, reading(*rules, any_of=[AnyOf(options=options)] if options else []))
        return len(found.lost), len(found.wrong)

    assert faults(EITHER, options=[[late], [early]]) == (0, 0)
    assert faults(EITHER, early, late) == (2, 2)
    assert faults(EITHER, options=[[early, late]]) == (1, 1)
    assert faults(EITHER, options=[[rule("earliest_hour", 4)], [early]]) == (1, 1)
    assert faults(SENTENCE, rule(), options=[[early], [late]]) == (0, 2)


def test_the_mistakes_made_on_purpose():
    assert [(each.kind, *each.wrong.values(), len(each.others)) for each in mistakes(SENTENCE)] == [
        ("unconverted", "wind_max_kmh", 25, "vento até 25 nós", 0),
        ("other number", "wind_max_kmh", 31.41, "vento até 25 nós", 0),
        ("flipped", "wind_min_kmh", 46.3, "vento até 25 nós", 0),
        ("flipped, quote cut", "wind_min_kmh", 46.3, "25 nós", 0),
        ("other subject", "gust_max_kmh", 46.3, "vento até 25 nós", 0),
        ("decoy", "earliest_hour", 6, "Posto 6", 1),
        ("invented", "uv_max", 7, "Posto", 1),
    ]


@pytest.mark.parametrize(
    ("result", "counts"),
    [
        (reading(rule(), rule("daylight", True)), (1, 0, 0, 1, 0)),
        (reading(rule(basis="assumed")), (1, 0, 0, 0, 0)),
        (reading(rule(value=25)), (0, 1, 1, 0, 0)),
        (reading(), (0, 0, 1, 0, 0)),
        (reading(unread=[Unread(quote="25 nós", message="?")]), (0, 0, 0, 0, 0)),
        (reading(rule().model_copy(update={"span": (0, 3)})), (1, 0, 0, 1, 1)),
    ],
)
def test_the_readers_score(monkeypatch, result, counts):
    make_the_checker_give(monkeypatch, result)
    score = score_reader([SENTENCE])
    assert (score.right, score.wrong_stated, score.lost_in_silence, score.stated, score.bad_spans) == counts
    assert bool(score.misses) == (not score.right or bool(score.bad_spans))


@pytest.mark.parametrize(
    ("basis", "counts"), [("stated", (0, 0, 7, 0)), ("assumed", (0, 7, 0, 0)), (None, (7, 0, 0, 1))]
)
def test_a_checker_that_keeps_everything_or_nothing_is_found_out(monkeypatch, basis, counts):
    def verify(_, proposals, **__):
        return reading(*(rule(each["field"], each["value"], basis) for each in proposals if basis))

    monkeypatch.setattr(api, "verify", verify)
    score = score_checker([SENTENCE])
    assert (score.stopped, score.flagged, score.silent, score.right_lost) == counts
    assert (score.mistakes, score.right_offered, len(score.misses)) == (7, 1, 7 if basis else 1)


@pytest.mark.parametrize(
    ("proposals", "labels"),
    [
        ([proposal(), proposal("daylight", True)], []),
        ([proposal(value=25)], ["unit_or_value"]),
        ([], ["missing"]),
        ([proposal("wind_min_kmh")], ["flipped"]),
        ([proposal("wind_min_kmh", 25)], ["flipped"]),
        ([proposal(), proposal("earliest_hour", 6, "6")], ["decoy"]),
        ([proposal("gust_max_kmh")], ["missing", "extra"]),
        ([proposal(), "junk", {"field": ["x"]}], ["extra", "extra"]),
    ],
)
def test_the_studys_miss_labels(proposals, labels):
    grade = grade_call(call(as_json(proposals)))
    assert [miss.label for miss in grade.misses] == labels
    assert grade.is_right["raw"] == (not labels)
    assert grade.is_right["study"] == (set(labels) <= {"extra"})


FLIPPED = proposal("wind_min_kmh")


@pytest.mark.parametrize(
    ("proposals", "checked", "fate"),
    [
        ([proposal(value=25)], reading(rule()), "corrected"),
        ([FLIPPED], reading(rejected=[Rejected(**FLIPPED, reason="flipped", message="no")]), "rejected"),
        ([FLIPPED], reading(rule("wind_min_kmh", basis="assumed")), "flagged"),
        ([FLIPPED], reading(rule("wind_min_kmh")), "silent"),
        ([], reading(unread=[Unread(quote="25 nós", span=(19, 25), message="?")]), "flagged"),
        ([], reading(unread=[Unread(quote="Posto", span=(0, 5), message="?")]), "silent"),
    ],
)
def test_the_fate_of_a_miss(monkeypatch, proposals, checked, fate):
    make_the_checker_give(monkeypatch, checked)
    assert [miss.fate for miss in grade_call(call(as_json(proposals))).misses] == [fate]


def test_one_end_of_a_range_in_the_other_ends_field_is_corrected_and_not_silent(monkeypatch):
    made = call(as_json([proposal(value=15)]))
    made.sentence = Sentence(
        text="de 15 a 25 nós", rules=[{"field": "wind_min_kmh", "number": 15, "value": 27.78}, WIND]
    )
    make_the_checker_give(monkeypatch, reading(rule()))
    miss = grade_call(made).misses[0]
    assert (miss.label, miss.fate) == ("flipped", "corrected")


def test_a_right_rule_that_the_checker_drops_is_counted(monkeypatch):
    make_the_checker_give(monkeypatch, reading())
    counts = grade_call(call(as_json([proposal()]))).counts
    assert (counts["right_offered"], counts["right_lost"], counts["lost_in_silence"]) == (1, 1, 1)


GOOD = as_json([proposal()])


@pytest.mark.parametrize(
    ("made", "form"),
    [
        (call(f" {GOOD}\n"), (True, True, True, None)),
        (call(f"```json\n{GOOD}\n```"), (False, True, True, "markdown_fence")),
        (call(f"Here: {GOOD}"), (False, True, True, "prose_wrapper")),
        (call(f"<think>```</think>{GOOD}"), (False, True, True, "thinking_tags")),
        (call(GOOD[:-3], ending="length"), (False, False, False, "truncated")),
        (call(GOOD[:9], ending=None), (False, False, False, "unfinished")),
        (call(""), (False, False, False, "empty_content")),
        (call("No."), (False, False, False, "no_json")),
        (call('{"rules": [],}'), (False, False, False, "invalid_json")),
        (call('{"rules": []}'), (True, True, False, "wrong_shape")),
        (call(as_json([proposal(value="46.3")])), (True, True, False, "wrong_shape")),
        (call(as_json([proposal("tide", "low")])), (True, True, False, "wrong_shape")),
        (call("On it.", "tool", tool_arguments=[{"activity": None, "rules": []}]), (True, True, True, None)),
        (call(GOOD, "tool"), (False, False, False, "no_tool_call")),
    ],
)
def test_the_form_of_a_reply(made, form):
    found = form_of(made)
    assert (found.is_strict, found.is_extractable, found.is_schema_valid, found.failure) == form
