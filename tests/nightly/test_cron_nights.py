"""The installed crontab line, run as cron runs it."""

import subprocess
import sys

import pytest
from support.cli import run
from support.openmeteo import NOW, hours, weather, write
from support.stored import store

from dapraia.nightly.told import load_told

WINDY = weather(wind_speed_10m=lambda at: 35 if at.day == 7 and 13 <= at.hour < 17 else 10, wind_gusts_10m=38)
CALM = weather(wind_speed_10m=hours(10, {}))
# Python runs this at start-up, so the job needs no flag to believe in another time.
SET_THE_CLOCK = """
import datetime, os, time, time_machine
os.environ["TZ"] = "UTC"
time.tzset()
time_machine.travel(datetime.datetime.fromisoformat("{now}")).start()
"""


def test_four_runs_on_a_utc_machine_in_the_brazilian_evening(crontab, service, inbox, tmp_path, monkeypatch):
    monkeypatch.setenv("DAPRAIA_HOME", str(tmp_path / "100% praia"))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    store(lang="pt")
    assert run("schedule", "--at", "0:30", "--notify", inbox.url, "--install").status == 0
    *when, command = crontab.read_text(encoding="utf-8").split(" ", 5)
    assert when == ["30", "0", "*", "*", "*"]

    def night(utc_time, forecast, status=0):
        # It is already 7 October in UTC, and still the evening of the 6th at the beach.
        (tmp_path / "sitecustomize.py").write_text(SET_THE_CLOCK.format(now=f"2026-10-07T{utc_time}Z"), "utf-8")
        for compiled in tmp_path.glob("__pycache__/*"):
            compiled.unlink()
        service.weather = forecast
        job = ["/bin/sh", "-c", command.replace("\\%", "%")]
        done = subprocess.run(job, env={}, cwd="/", stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
        assert (done.returncode, done.stdout) == (status, b""), done.stderr
        assert bool(done.stderr) == bool(status) and b"s3cret" not in done.stderr
        return inbox.take()

    [go] = night("00:30", WINDY)
    assert go.startswith("Dá praia amanhã") and "13h–17h" in go
    assert night("01:05", WINDY) == []
    [cancellation] = night("01:40", CALM)
    assert cancellation.startswith("Cancelado (Cumbuco, 13h–17h)")
    inbox.status = 503
    assert night("02:15", WINDY, status=1) == []
    inbox.status = 200
    assert night("02:20", WINDY) == [go]


@pytest.fixture
def start_check(tmp_path, inbox):
    store()
    flags = ["--forecast", write(tmp_path / "f.json", WINDY), "--now", NOW, "--notify", inbox.url]
    command = [sys.executable, "-m", "dapraia", "check", *flags]
    return lambda *more: subprocess.Popen([*command, *more], stdout=subprocess.DEVNULL), flags


def test_two_runs_at_once_send_one_message_even_in_the_mode_always(start_check, inbox):
    start, flags = start_check
    inbox.delay = 1
    first = start("--notify-on", "always")
    assert inbox.reached.wait(30)
    assert run("check", *flags, "--notify-on", "always").status == 0
    assert (first.wait(60), len(inbox.take()), len(load_told())) == (0, 1, 1)


def test_a_run_killed_while_sending_leaves_the_message_for_the_next(start_check, inbox):
    start, flags = start_check
    inbox.status, inbox.delay = 500, 0.5
    doomed = start()
    assert inbox.reached.wait(30)
    doomed.kill()
    doomed.wait()
    inbox.status, inbox.delay = 200, 0
    assert (run("check", *flags).status, len(inbox.take())) == (0, 1)
