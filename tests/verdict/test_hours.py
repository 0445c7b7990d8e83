from datetime import timedelta

import pytest
from support.openmeteo import hours, marine, weather
from support.verdicts import CUMBUCO, codes, judge, plan, spans, vague

from dapraia.plan import Spot

SUN = ("05:26", "17:53")
TORONTO = {"lat": 43.7, "lon": -79.4, "timezone": "America/Toronto", "offset": -18000, "start": "2026-03-06"}
IN_TORONTO = {"spot": Spot(name="Toronto", lat=43.7, lon=-79.4), "now": "2026-03-06T20:00"}


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, ["05:26-17:53"]),
        ({"daylight": False}, ["00:00-00:00"]),
        ({"earliest_hour": 7.5, "latest_hour": 8.5}, ["07:30-08:30"]),
        ({"earliest_hour": 12.167, "latest_hour": 14}, ["12:10-14:00"]),
        ({"earliest_hour": 16}, ["16:00-17:53"]),
        ({"latest_hour": 9}, ["05:26-09:00"]),
        ({"earliest_hour": 16, "latest_hour": 20}, ["16:00-20:00"]),
        ({"earliest_hour": 16, "latest_hour": 20, "daylight": True}, ["16:00-17:53"]),
        ({"earliest_hour": vague(12), "latest_hour": vague(19)}, ["12:00-17:53"]),
        ({"earliest_hour": 15, "latest_hour": vague(19)}, ["15:00-17:53"]),
        ({"earliest_hour": vague(19), "latest_hour": vague(24)}, ["19:00-00:00"]),
        ({"earliest_hour": 20}, ["20:00-00:00"]),
        ({"latest_hour": 4}, ["00:00-04:00"]),
        ({"earliest_hour": 22, "latest_hour": 2}, ["22:00-02:00"]),
        ({"earliest_hour": 22, "latest_hour": 0}, ["22:00-00:00"]),
        ({"earliest_hour": 9, "latest_hour": 9.5}, ["09:00-09:30"]),
        ({"earliest_hour": 9, "latest_hour": 9.4}, []),
        ({"earliest_hour": 9, "latest_hour": 9.4, "min_hours": 0.333}, ["09:00-09:24"]),
        ({"earliest_hour": 9, "latest_hour": 9.667, "min_hours": 0.667}, ["09:00-09:40"]),
    ],
)
def test_hours_and_daylight_cut_to_the_minute(rules, expected):
    assert spans(judge(plan(wind_max_kmh=30, **rules), weather(sun=SUN))) == expected


@pytest.mark.parametrize(
    ("rules", "day", "now", "code"),
    [
        ({"earliest_hour": 20, "daylight": True}, "2026-10-07", "2026-10-06T20:00", "dark"),
        ({"weekdays": [5, 6]}, "2026-10-07", "2026-10-06T20:00", "weekday"),
        ({"latest_hour": 12}, "today", "2026-10-07T11:45", "past"),
        ({"wind_max_kmh": 30}, "2026-10-06", "2026-10-08T08:00", "past"),
        ({"earliest_hour": 17.6}, "2026-10-07", "2026-10-06T20:00", "too_short"),
        ({"earliest_hour": 9, "latest_hour": 9}, "2026-10-07", "2026-10-06T20:00", "too_short"),
    ],
)
def test_a_day_closed_by_the_clock_says_why(rules, day, now, code):
    result = judge(plan(**rules), weather(sun=SUN), day=day, now=now)

    assert (result.verdict, codes(result.reasons)) == ("no_go", [code])


def test_time_already_past_is_dropped():
    assert spans(judge(plan(wind_max_kmh=30), day="today", now="2026-10-07T10:20")) == ["10:20-18:00"]


def test_tomorrow_is_the_spots_own_when_the_utc_date_has_turned():
    assert str(judge(plan(wind_max_kmh=30), day="tomorrow", now="2026-10-07T00:30+00:00").day) == "2026-10-07"


def test_a_saved_zone_beats_the_forecasts():
    in_gmt = weather(timezone="GMT", offset=0, sun=("09:00", "21:00"), wind_speed_10m=hours(50, {12: 5}))
    saved = CUMBUCO.model_copy(update={"timezone": "America/Fortaleza"})

    local, gmt = (judge(plan(wind_max_kmh=30), in_gmt, spot=spot) for spot in (saved, CUMBUCO))

    assert local.windows[0].start.isoformat() == "2026-10-07T09:00:00-03:00"
    assert gmt.model_dump(mode="json")["windows"][0]["start"] == "2026-10-07T12:00:00+00:00"
    assert "GMT" in gmt.message
    assert "GMT" not in local.message


def test_a_night_belongs_to_the_day_on_which_it_starts():
    wednesday_night = plan(earliest_hour=22, latest_hour=2, weekdays=[2], wind_max_kmh=30)

    (window,) = judge(wednesday_night).windows

    assert (window.start.day, window.end.day) == (7, 8)
    assert judge(wednesday_night, day="2026-10-08").verdict == "no_go"


def test_the_small_hours_of_a_night_are_told_as_such():
    result = judge(plan(earliest_hour=22, latest_hour=2, wind_max_kmh=30), weather(wind_speed_10m=hours(50, {1: 5})))

    assert result.windows[0].start.day == 8
    assert "1h–2h da madrugada seguinte" in result.message


def test_with_no_hours_a_window_may_run_through_midnight_and_is_told_once():
    calm = weather(wind_speed_10m=lambda at: 5 if (at.day, at.hour) in ((7, 22), (7, 23), (8, 0), (8, 1)) else 50)
    any_time = plan(wind_max_kmh=30, daylight=False)

    assert spans(judge(any_time, calm)) == ["22:00-02:00"]
    assert judge(any_time, calm, day="2026-10-08").verdict == "no_go"
    assert spans(judge(any_time, calm, day="today", now="2026-10-08T00:30")) == ["00:30-02:00"]


@pytest.mark.parametrize(
    ("rules", "options", "expected"),
    [
        ({}, [{"latest_hour": 10}, {"earliest_hour": 16}], ["06:00-10:00", "16:00-18:00"]),
        ({"earliest_hour": 8, "latest_hour": 15}, [{"latest_hour": 10}, {"earliest_hour": 16}], ["08:00-10:00"]),
        (
            {"earliest_hour": 21, "latest_hour": 3},
            [{"latest_hour": 23}, {"earliest_hour": 1}],
            ["21:00-23:00", "01:00-03:00"],
        ),
        ({}, [{"weekdays": [2], "latest_hour": 12}, {"weekdays": [3], "earliest_hour": 12}], ["06:00-12:00"]),
        (
            {},
            [{"earliest_hour": 7, "latest_hour": 9}, {"earliest_hour": 23, "latest_hour": 1}],
            ["07:00-09:00", "23:00-01:00"],
        ),
    ],
)
def test_alternative_hours(rules, options, expected):
    assert spans(judge(plan(options, **rules))) == expected


def test_labels_past_a_clock_change_are_an_hour_off_the_wall_clock():
    reply = weather(**TORONTO, sun=("06:41", "18:15"), wind_speed_10m=hours(50, {6: 5, 7: 5}))

    before, after = (judge(plan(wind_max_kmh=30), reply, day=day, **IN_TORONTO) for day in ("2026-03-07", "2026-03-08"))

    assert before.windows[0].start.isoformat() == "2026-03-07T06:41:00-05:00"
    assert after.windows[0].start.isoformat() == "2026-03-08T07:41:00-04:00"
    assert after.windows[0].end.isoformat() == "2026-03-08T09:00:00-04:00"


def test_a_night_across_a_clock_change_has_its_true_length():
    night = {"earliest_hour": 23, "latest_hour": 4}

    (window,) = judge(plan(**night), weather(**TORONTO), day="2026-03-07", **IN_TORONTO).windows

    assert window.end - window.start == timedelta(hours=4)
    assert judge(plan(**night, min_hours=5), weather(**TORONTO), day="2026-03-07", **IN_TORONTO).verdict == "no_go"


def test_in_a_half_hour_zone_rows_keep_their_labels():
    goa = {"lat": 15.5, "lon": 73.7}
    reply = weather(**goa, timezone="Asia/Kolkata", offset=19800, wind_speed_10m=hours(50, {9: 5}))

    (window,) = judge(plan(wind_max_kmh=30), reply, spot=Spot(name="Goa", **goa)).windows

    assert (window.start.isoformat(), window.end.hour) == ("2026-10-07T09:00:00+05:30", 10)


def test_polar_night_and_polar_day():
    north = {"lat": 69.6, "lon": 18.9}
    night = weather(**north, timezone="Europe/Oslo", offset=7200, sun=("00:00", "00:00"))
    day = night | {"daily": night["daily"] | {"sunset": [*night["daily"]["sunrise"][1:], "2026-10-10T00:00"]}}
    spot = Spot(name="Tromsø", **north)

    assert codes(judge(plan(wind_max_kmh=30), night, spot=spot).reasons) == ["dark"]
    assert spans(judge(plan(wind_max_kmh=30), day, spot=spot)) == ["00:00-00:00"]


def test_with_no_daylight_data_it_is_computed():
    # astral's own sunrise() and sunset() give 05:18 and 17:27 there.
    assert spans(judge(plan(wave_max_m=2), marine())) == ["05:19-17:27"]


@pytest.mark.parametrize(("start", "verdict"), [("2026-06-20", "go"), ("2026-12-20", "no_go")])
def test_computed_daylight_holds_where_the_sun_neither_rises_nor_sets(start, verdict):
    reply = weather(lat=69.6, lon=18.9, timezone="Europe/Oslo", offset=3600, start=start, sun=None)

    result = judge(plan(wind_max_kmh=30), reply, spot=Spot(name="N", lat=69.6, lon=18.9), day="tomorrow", now=start)

    assert result.verdict == verdict


def test_is_day_flags_are_refined_to_the_minute_only_where_the_sun_agrees():
    agreeing, other = (weather(sun=None, is_day=hours(0, {light: 1})) for light in (range(6, 18), range(8, 15)))

    assert spans(judge(plan(wind_max_kmh=30), agreeing)) == ["05:19-17:27"]
    assert spans(judge(plan(wind_max_kmh=30), other)) == ["08:00-15:00"]


def test_daylight_in_a_gmt_reply_may_span_the_gmt_midnight():
    oahu = {"lat": 21.3, "lon": -157.8}
    reply = weather(**oahu, timezone="GMT", offset=0, sun=("16:25", "04:15"))

    assert spans(judge(plan(wind_max_kmh=30), reply, spot=Spot(name="Oahu", timezone="Pacific/Honolulu", **oahu))) == [
        "06:25-18:15"
    ]


@pytest.mark.parametrize(
    ("day", "start", "end", "expected"),
    [("2026-03-28", 22, 1.5, ["22:00-02:00"]), ("2026-03-29", 1.5, 4, ["02:00-04:00"])],
)
def test_a_limit_in_the_hour_that_the_clocks_skip_falls_at_the_jump(day, start, end, expected):
    lisbon = weather(start="2026-03-27", timezone="Europe/Lisbon", offset=0)

    result = judge(plan(earliest_hour=start, latest_hour=end), lisbon, day=day, now="2026-03-27T20:00")

    assert spans(result) == expected
