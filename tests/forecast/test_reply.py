import math
from datetime import datetime

import pytest
from support.openmeteo import OMIT, hours, marine, weather
from support.verdicts import judge, plan, spans

from dapraia.errors import InputError
from dapraia.forecast.reply import read_reply
from dapraia.forecast.variables import VARIABLES, identify


def values(reply, variable, model=None):
    return set(read_reply(reply, model).columns[variable].values())


def renamed(reply, names):
    tables = {key: {names(n): v for n, v in reply[key].items()} for key in ("hourly", "hourly_units")}
    return reply | tables


def of_models(**by_model):
    """One reply with a suffix on each name, as for several `models=`."""
    merged = weather(sun=None) | {"hourly": {}, "hourly_units": {}}
    for model, reply in by_model.items():
        suffixed = renamed(reply, lambda name, model=model: name if name == "time" else f"{name}_{model}")
        merged["hourly"] |= suffixed["hourly"]
        merged["hourly_units"] |= suffixed["hourly_units"]
    return merged


@pytest.mark.parametrize(
    ("variable", "number", "unit", "expected"),
    [
        ("wind_speed_10m", 25, "kn", 46.3),
        ("wind_speed_10m", 10, "m/s", 36),
        ("wind_gusts_10m", 10, "mp/h", 16.093),
        ("temperature_2m", 68, "°F", 20),
        ("precipitation", 0.1, "inch", 2.54),
        ("wave_height", 3.281, "ft", 1),
        ("sea_level_height_msl", -1, "ft", -0.305),
    ],
)
def test_units_come_from_the_reply(variable, number, unit, expected):
    assert values(weather(**{variable: number}, units={variable: unit}), variable) == {expected}


@pytest.mark.parametrize("unit", ["furlongs", "°C", "", "bft"])
def test_a_unit_that_does_not_fit_is_refused(unit):
    with pytest.raises(InputError, match="wind_speed_10m"):
        read_reply(weather(units={"wind_speed_10m": unit}))


def test_a_missing_unit_is_never_guessed():
    with pytest.raises(InputError, match="hourly_units"):
        read_reply(weather() | {"hourly_units": {}})


def test_columns_that_are_not_used_may_have_any_unit_or_content():
    reply = weather(surface_pressure="high", cloud_cover_low=1, units={"surface_pressure": "hPa"})

    assert values(reply, "cloud_cover") == {20}


def test_a_variable_that_the_model_lacks_is_missing_and_no_fault():
    assert values(weather(uv_index=None, units={"uv_index": "undefined"}), "uv_index") == set()


def test_nan_is_a_gap():
    assert values(weather(wind_speed_10m=hours(5, {3: math.nan})), "wind_speed_10m") == {5}


@pytest.mark.parametrize("value", ["12", -999, 12500, math.inf, [1], 10**400])
def test_a_value_that_is_no_measurement_is_refused_with_its_place(value):
    with pytest.raises(InputError, match="wind_speed_10m, 2026-10-06T03:00"):
        read_reply(weather(wind_speed_10m=hours(5, {3: value})))


def test_a_column_of_another_length_is_refused():
    reply = weather()
    reply["hourly"]["wind_speed_10m"].pop(5)

    with pytest.raises(InputError, match="95 values for 96"):
        read_reply(reply)


def test_older_names_are_the_same_variables():
    older = {"wind_speed_10m": "windspeed_10m", "wind_gusts_10m": "windgusts_10m", "cloud_cover": "cloudcover",
             "wind_direction_10m": "winddirection_10m", "weather_code": "weathercode"}  # fmt: skip

    assert read_reply(renamed(weather(), lambda name: older.get(name, name))) == read_reply(weather())


def test_unix_times_are_the_same_instants():
    def unix(labels):
        return [
            int(datetime.fromisoformat(label).replace(tzinfo=read_reply(weather()).zone).timestamp())
            for label in labels
        ]

    reply = weather(wind_speed_10m=lambda at: at.hour)
    in_unix = reply | {
        "hourly": reply["hourly"] | {"time": unix(reply["hourly"]["time"])},
        "daily": {name: unix(labels) for name, labels in reply["daily"].items()},
    }

    assert read_reply(in_unix) == read_reply(reply)


def test_the_abbreviation_the_elevation_and_other_blocks_do_not_matter():
    odd = weather() | {"timezone_abbreviation": "CEST", "current": {"time": 1}, "minutely_15": {"time": []}}
    del odd["elevation"]

    assert read_reply(odd) == read_reply(weather())


def test_rows_need_not_start_at_midnight():
    assert spans(judge(plan(wind_max_kmh=30), weather(start="2026-10-07T14:00"))) == ["14:00-18:00"]


def test_rows_three_hours_apart_speak_for_one_hour_each():
    reply = weather(step_hours=3)

    assert spans(judge(plan(wind_max_kmh=30), reply)) == ["06:00-07:00", "09:00-10:00", "12:00-13:00", "15:00-16:00"]
    assert judge(plan(wind_max_kmh=30, min_hours=2), reply).verdict == "unknown"


@pytest.mark.parametrize("label", ["2026-10-06T00:15", "2026-10-06T00:00", "yesterday", None, 1e30])
def test_rows_out_of_step_are_refused(label):
    reply = weather()
    reply["hourly"]["time"][1] = label

    with pytest.raises(InputError):
        read_reply(reply)


def test_labels_with_no_offset_and_no_zone_are_refused():
    with pytest.raises(InputError, match="utc_offset_seconds"):
        read_reply(weather(offset=0) | {"utc_offset_seconds": None, "timezone": None})


def test_a_zone_that_is_not_known_leaves_the_offset():
    (window,) = judge(plan(wind_max_kmh=30), weather(timezone="../Atlantis")).windows

    assert window.start.isoformat() == "2026-10-07T06:00:00-03:00"


def test_of_several_models_one_serves_whole():
    short = weather(wind_speed_10m=lambda at: 11 if at.day == 6 else None)
    reply = of_models(icon_d2=short, ecmwf_ifs025=weather(wind_speed_10m=22), ecmwf_ifs=weather(wind_speed_10m=33))

    assert values(reply, "wind_speed_10m") == {22}
    assert values(reply, "wind_speed_10m", "ecmwf_ifs") == {33}
    assert values(reply, "wind_speed_10m", "icon_d2") == {11}
    assert "ecmwf_ifs025" in judge(plan(wind_max_kmh=30), reply).notes[0].message
    with pytest.raises(InputError, match="icon_d2, ecmwf_ifs025, ecmwf_ifs"):
        read_reply(reply, "gfs_global")


def test_the_best_match_is_preferred_and_a_weather_model_does_not_bind_the_sea():
    reply = of_models(ewam=marine(wave_height=2), marine_best_match=marine(wave_height=1, wave_period=OMIT))

    assert values(reply, "wave_height", "gfs_global") == {1}


@pytest.mark.parametrize(
    "name",
    ["cloud_cover_low", "cloud_cover_low_icon_d2", "cloud_cover_850hPa", "uv_index_clear_sky", "wave_peak_period",
     "wind_wave_height", "temperature_2m_member01", "wind_speed_10m_previous_day1", "wind_speed_100m"],
)  # fmt: skip
def test_a_longer_name_is_another_variable_and_not_a_model(name):
    assert identify(name) is None


def test_the_chance_of_rain_is_not_rain_of_a_model():
    assert identify("precipitation_probability_gfs_global") == ("precipitation_probability", "gfs_global")


@pytest.mark.parametrize("value", [None, 0])
def test_inland_nulls_and_zeros_are_no_calm_sea(value):
    inland = marine(**{name: value for name, each in VARIABLES.items() if each.service == "marine"})

    assert judge(plan(wave_max_m=0.5), inland).verdict == "unknown"


def test_an_error_body_is_named():
    with pytest.raises(InputError, match="Latitude must be in range"):
        read_reply({"error": True, "reason": "Latitude must be in range"})
