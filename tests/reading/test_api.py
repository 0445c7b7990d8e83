"""`parse` and `verify` as programs see them."""

import time

import pytest
from support.ollama import FakeOllama
from support.readings import brief, propose, read

import dapraia
from dapraia import api
from dapraia.checker.proposals import MOST_PROPOSALS

KITE = "kitesurf com vento entre 15 e 25 nós"


def proposals(*rows):
    return [{"field": field, "value": value, "quote": quote} for field, value, quote in rows]


def test_the_json_of_a_reading():
    common = {"quote": "entre 15 e 25 nós", "span": [19, 36], "basis": "stated", "source": "builtin"}
    assert read(KITE).model_dump(mode="json") == {
        "text": KITE,
        "lang": "pt",
        "reader": "builtin",
        "activity": "kitesurf",
        "rules": [
            {"field": "wind_min_kmh", "value": 27.78, "written": {"number": 15, "unit": "knot"}, **common},
            {"field": "wind_max_kmh", "value": 46.3, "written": {"number": 25, "unit": "knot"}, **common},
        ],
        "any_of": [],
        "rejected": [],
        "unread": [],
    }


def test_verify_adds_no_rule_and_reports_what_is_left():
    reading = propose(KITE, "wind_max_kmh", 25, "25 nós")
    assert (reading.reader, brief(reading)) == ("caller", "wind_max_kmh=46.3 !")
    assert reading.rules[0].source == "caller"


def test_a_malformed_proposal_spares_the_rest():
    bad = [
        None,
        {"field": "wind"},
        *proposals(("speed", 1, "25"), ("wind_min_kmh", "15", "15"), ("tide", ["wet"], "x")),
    ]
    reading = dapraia.verify(KITE, [*bad, *proposals(("wind_max_kmh", 46.3, "25 nós"))])
    assert [rule.field for rule in reading.rules] == ["wind_max_kmh"]
    assert [rejected.reason for rejected in reading.rejected] == ["malformed"] * len(bad)


@pytest.mark.parametrize(
    ("text", "proposal", "reason"),
    [
        (KITE, ("wind_max_kmh", 46.3, "até 25 nós"), "not_in_text"),
        (KITE, ("uv_max", 7, "kitesurf"), "not_in_text"),
        (KITE, ("wind_max_kmh", 46.3, ""), "not_in_text"),
        ("vento até 999 km/h", ("wind_max_kmh", 999, "até 999 km/h"), "out_of_range"),
        ("mar de zunfo", ("wave_max_m", 300, "mar de zunfo"), "out_of_range"),
        ("antes das 10h ou depois das 16h", ("latest_hour", 10, "antes das 10h"), "conflict"),
        ("evito das 10 às 16", ("earliest_hour", 12, "nunca"), "not_in_text"),
    ],
)
def test_reasons(text, proposal, reason):
    reading = propose(text, *proposal)
    assert (reading.rules, reading.any_of, [each.reason for each in reading.rejected]) == ([], [], [reason])
    assert reading.rejected[0].message


def test_where_the_checker_is_unsure_the_proposal_stands_and_its_unit_is_still_corrected():
    text = "vento acima de 25 nós me zunfa"
    assert brief(propose(text, "wind_min_kmh", 25, "25 nós")) == "wind_min_kmh=46.3?"
    assert brief(propose(text, "wind_max_kmh", 25, "25 nós")) == "wind_max_kmh=46.3?"


def test_an_idiom_that_we_cannot_read_keeps_the_proposers_value():
    assert brief(propose("surf com mar de zunfo", "wave_max_m", 0.5, "mar de zunfo")) == "wave_max_m=0.5?"


def test_verify_files_proposals_under_their_alternative():
    both = proposals(("earliest_hour", 16, "depois das 16h"), ("latest_hour", 10, "antes das 10h"))
    for given in (both, {"rules": both}, [{"options": [[both[0]], [both[1]]]}]):
        assert brief(dapraia.verify("antes das 10h ou depois das 16h", given)) == "(latest_hour=10 | earliest_hour=16)"


def test_excluded_hours_proposed_as_wanted_are_turned_down():
    reading = dapraia.verify(
        "evito das 10 às 16", proposals(("earliest_hour", 10, "das 10"), ("latest_hour", 16, "16"))
    )
    assert reading.rules == []
    assert not any(rule.value == 10 for any_of in reading.any_of for option in any_of.options[1:] for rule in option)


def test_parse_adds_what_the_model_missed_or_got_rejected(monkeypatch):
    with FakeOllama().install(monkeypatch) as server:
        server.answer(proposals(("wind_min_kmh", 20, "acima de 20 nós"), ("wave_max_m", 1, "onda até 1 m")))
        reading = dapraia.parse("evito vento acima de 20 nós. Quero onda até 1 m, antes das 9h ou depois das 16h")
    assert brief(reading) == "wind_max_kmh=37.04 wave_max_m=1 (latest_hour=9 | earliest_hour=16)"
    assert [rule.source for rule in reading.rules] == ["builtin", "model"]
    assert [rejected.reason for rejected in reading.rejected] == ["flipped"]


def test_an_assumed_rule_says_why_and_offers_the_other_readings():
    (rule,) = read("vento até 12").rules
    assert (rule.note, rule.note_span) == ("“12” está sem unidade; li em km/h.", (10, 12))
    assert rule.suggestion == "vento até 12 km/h"
    assert [(other.value, other.written.unit) for other in rule.alternatives][:1] == [(22.224, "knot")]


@pytest.mark.parametrize(
    "text",
    [
        "vento até 12", "wind over 15", "depois das 5", "before 7", "água acima de 22", "waves under 3", "onda de 1 m",
        "above 70 degrees", "período acima de 10", "vento acima de 30 km/h me zunfa", "northerlies zunkle",
        "zunfo maré baixa", "rain under 20", "swell from 200 to 240 degrees", "zunkle weekends", "above force 4",
    ],
)  # fmt: skip
def test_the_suggested_wording_settles_the_matter(text):
    (rule,) = read(text).rules
    (settled,) = read(rule.suggestion).rules
    assert (rule.basis, settled.basis, settled.field, settled.value) == ("assumed", "stated", rule.field, rule.value)


def test_the_unit_of_a_bare_wind_number_is_a_setting(home):
    home.mkdir()
    (home / "settings.toml").write_text('wind_unit = "knot"\n', encoding="utf-8")
    assert brief(read("vento até 20")) == "wind_max_kmh=37.04?"
    assert brief(propose("vento até 20", "wind_max_kmh", 20)) == "wind_max_kmh=37.04?"
    assert brief(read("vento até 20", wind_unit="mph")) == "wind_max_kmh=32.19?"
    assert brief(read("vento até 20 km/h")) == "wind_max_kmh=20"


def test_vague_values_can_be_overridden(home):
    home.mkdir()
    (home / "settings.toml").write_text("[vague]\nwind_low = 9\nmorning = 11\n", encoding="utf-8")
    assert brief(read("pouco vento de manhã")) == "wind_max_kmh=9~ latest_hour=11~"


def test_a_given_language_words_the_messages_and_does_not_blind_the_reader():
    reading = read("vento até 12 no fim de semana", lang="en")
    assert (reading.lang, brief(reading)) == ("en", "wind_max_kmh=12? weekdays=5,6")
    assert "has no unit" in reading.rules[0].note


@pytest.mark.parametrize("text", ["", " \n", None, b"vento", "vento \udcff", "a" * (api.LONGEST_TEXT + 1)])
def test_bad_text_is_refused(text):
    with pytest.raises(dapraia.InputError):
        read(text)


@pytest.mark.parametrize("options", [{"lang": "fr"}, {"wind_unit": "furlong"}])
def test_bad_options_are_refused(options):
    with pytest.raises(dapraia.InputError, match="must be one of"):
        read(KITE, **options)


@pytest.mark.parametrize("given", ["rules", None, proposals(("uv_max", 1, "x")) * (MOST_PROPOSALS + 1)])
def test_bad_or_absurdly_many_proposals_are_refused(given):
    with pytest.raises(dapraia.InputError):
        dapraia.verify(KITE, given)


@pytest.mark.parametrize(
    "piece", ["vento até 20 nós, onda de 1 a 2 m, sem chuva. ", "1 ", "se não ", "sábado ou ", "vento "]
)
def test_work_grows_linearly_with_the_text(piece):
    def seconds(length):
        text, took = (piece * length)[:length], []
        for _ in range(3):
            start = time.process_time()
            read(text)
            took.append(time.process_time() - start)
        return min(took)

    # Ten times the text; quadratic growth would be a hundred times the work.
    assert seconds(api.LONGEST_TEXT) < 30 * seconds(api.LONGEST_TEXT // 10)


def test_a_reader_may_take_what_is_passed_over_as_refused():
    proposal = {"field": "wind_not_shore", "value": ["onshore"], "quote": "instead of onshore"}
    reading = dapraia.verify("offshore instead of onshore", [proposal])
    assert ("wind_not_shore", ["onshore"], "assumed") in [
        (rule.field, rule.value, rule.basis) for rule in reading.rules
    ]
    assert reading.rejected == []
