from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dapraia.errors import InputError
from dapraia.store.spot_text import parse_spot

PIRATININGA = pytest.approx((-22.9553, -43.0809), abs=0.0002)


@pytest.mark.parametrize(
    "where",
    [
        "-22.9553,-43.0809",
        " -22.9553, -43.0809 ",
        "-22.9553 -43.0809",
        "-22.9553\t-43.0809",
        "(-22.9553, -43.0809)",
        "−22.9553, −43.0809",
        "-22.9553°, -43.0809°",
        "-22,9553, -43,0809",
        "-22,9553,-43,0809",
        "-22,9553;-43,0809",
        "-22,9553 -43,0809",
        "22.9553 S, 43.0809 W",
        "22,9553° S, 43,0809° O",
        "22.9553s43.0809w",
        "S 22.9553 W 43.0809",
        "S22.9553°W43.0809°",
        "43.0809W 22.9553S",
        "-22.9553 S, -43.0809 W",
        "22°57'19.1\"S 43°04'51.2\"W",
        "22° 57′ 19″ S, 43° 4′ 51″ O",
        "22º57’19,1”S 43º04’51,2”O",
        "22°57'19''S, 43°04'51''W",
        "-22°57'19\", -43°04'51\"",
        "22 57 19 S 43 4 51 W",
        "22:57:19S 43:04:51W",
        "S 22° 57.318' W 043° 04.854'",
        "Lat: -22.9553, Long: -43.0809",
        "latitude=-22.9553 longitude=-43.0809",
        "https://www.google.com/maps/@-22.9553,-43.0809,15z",
        "https://www.google.com/maps/place/Praia/@-22.8,-43.2,11z/data=!3m1!4b1!8m2!3d-22.9553!4d-43.0809?entry=ttu",
        "https://www.google.com/maps/place/22%C2%B057'19.1%22S+43%C2%B004'51.2%22W/@-22.8,-43.2,17z",
        "https://www.google.com/maps/search/?api=1&query=-22.9553%2C-43.0809",
        "https://www.google.com/maps/search/-22.9553,+-43.0809",
        "https://maps.google.com/?q=-22.9553,-43.0809",
        "google.com/maps/@-22.9553,-43.0809,15z",
        "https://maps.apple.com/?q=Praia&ll=-22.9553,-43.0809",
        "https://maps.apple.com/place?coordinate=-22.9553,-43.0809&name=Praia",
        "https://www.openstreetmap.org/#map=15/-22.9553/-43.0809",
        "https://www.openstreetmap.org/?mlat=-22.9553&mlon=-43.0809#map=9/-22.1/-43.9",
        "https://www.bing.com/maps?cp=-22.9553%7E-43.0809&lvl=14",
        "https://www.windy.com/?-22.9553,-43.0809,11",
        "geo:-22.9553,-43.0809?z=12",
    ],
)
def test_coordinates_as_people_paste_them(where):
    for text, name, facing in ((f"Praia:{where}", "Praia", None), (f"Praia: {where}@SO", "Praia", 225)):
        spot = parse_spot(text)
        assert (spot.lat, spot.lon) == PIRATININGA
        assert (spot.name, spot.facing) == (name, facing)
    unnamed = parse_spot(where)
    assert (unnamed.lat, unnamed.lon) == PIRATININGA


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tarifa:36,0143,-5,6044", ("Tarifa", 36.0143, -5.6044)),
        ("Kos:36,8933,27,2889", ("Kos", 36.8933, 27.2889)),
        ("Kos:36.89 N 27.28 L", ("Kos", 36.89, 27.28)),
        ("Null Island:0,0", ("Null Island", 0, 0)),
        ("Equator:-0°30'0\", -0°15'0\"", ("Equator", -0.5, -0.25)),
        ("Posto 6: canto:-22.98,-43.19", ("Posto 6: canto", -22.98, -43.19)),
        ("9:-22.98,-43.19", ("9", -22.98, -43.19)),
        ("Posto 9 -22.98,-43.19", ("Posto 9", -22.98, -43.19)),
        ("Geo:-22.98,-43.19", ("Geo", -22.98, -43.19)),
        ("https://www.google.com/maps/place/Praia+do+Pre%C3%A1/@-2.81,-40.41,14z", ("Praia do Preá", -2.81, -40.41)),
    ],
)
def test_names_and_other_hemispheres(text, expected):
    spot = parse_spot(text)
    assert (spot.name, spot.lat, spot.lon) == expected


@pytest.mark.parametrize(
    ("facing", "degrees"),
    [("N", 0), ("ne", 45), ("L", 90), ("O", 270), ("NO", 315), ("OSO", 247.5), ("SSW", 202.5), ("135", 135),
     ("22,5°", 22.5), ("360", 0), ("nordeste", 45), ("South-West", 225)],
)  # fmt: skip
def test_facings(facing, degrees):
    assert parse_spot(f"Praia:-3.6,-38.7@{facing}").facing == degrees


@pytest.mark.parametrize("text", ["Cumbuco", "Posto 9", "Praia 13 de Maio, 2", "Cumbuco, Ceará", "Cumbuco@NE"])
def test_a_name_is_not_coordinates(text):
    assert parse_spot(text) is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Praia:", "can't read"),
        ("Praia:-22.9553", "can't read"),
        ("Praia:abc,def", "can't read"),
        ("Praia:nan,inf", "can't read"),
        ("Praia:1.5,2.5,3.5", "can't read"),
        ("Praia:-22.9 N, 43.0 W", "can't read"),
        ("Praia:22.9 S, 43.0", "can't read"),
        ("Praia:22.9 S, 43.0 N", "can't read"),
        ("Praia:22°61'S 43°04'W", "can't read"),
        ("Praia:lon -43.08 lat -22.95", "can't read"),
        ("Praia:22,9,43", "more than one way"),
        ("Praia:95,10", "off the map"),
        ("Praia:-22,9553", "off the map"),
        ("Praia:https://maps.app.goo.gl/AbCd1234", "short link"),
        ("Praia:1,2@up", "faces"),
        ("Praia:1,2@361", "faces"),
        ("Praia:1,2@", "faces"),
        ("\x1b[31m:1,2", "as a name"),
    ],
)
def test_what_cannot_be_read_says_why(text, words):
    with pytest.raises(InputError, match=words):
        parse_spot(text)


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.text("0123456789-.,;:°'\" NSWO@/a²"))
def test_any_text_gives_a_spot_on_earth_or_a_clear_error(text):
    with suppress(InputError):
        spot = parse_spot(text)
        assert spot is None or (abs(spot.lat) <= 90 and abs(spot.lon) <= 180)
