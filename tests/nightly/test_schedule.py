import re
import shlex
import stat
import subprocess

import pytest
from support.cli import run
from support.stored import store

from dapraia.plan import Spot
from dapraia.store.settings import load_settings

OTHERS = b"MAILTO=me\n# caf\xe9 \r\n\n*/5 * * * * echo 100\\% dapraia-like\n"


def test_printing_installs_nothing(crontab):
    outcome = run("schedule", "--at", "21h30", "--days", "3", "--notify-on", "always", "--notify", "json://127.0.0.1:9")
    [line] = outcome.stdout.splitlines()
    assert line.startswith("30 21 * * * ") and line.endswith(" check --days 3 --notify-on always --json >/dev/null")
    assert next(word for word in shlex.split(line)[5:] if "=" not in word).startswith("/")
    assert not crontab.exists()


@pytest.mark.parametrize(("text", "start"), [("7", "0 7 "), ("9:30pm", "30 21 "), ("12am", "0 0 "), ("20h", "0 20 ")])
def test_times(text, start):
    assert run("schedule", "--at", text).stdout.startswith(start)


@pytest.mark.parametrize(
    "flags",
    [("--at", "24:00"), ("--at", "13pm"), ("--at", "* *"), ("--day", "; reboot"), ("--days", "0"), ("--remove",),
     ("--notify", "nonsense"), ("--notify-on", "go")],
)  # fmt: skip
def test_bad_usage_installs_nothing(crontab, home, flags):
    outcome = run("schedule", "--install", *flags)
    assert (outcome.status, len(outcome.stderr.splitlines())) == (2, 1)
    assert not crontab.exists() and not (home / "settings.toml").exists()


def test_install_is_safe_to_repeat_and_remove_leaves_the_rest_byte_for_byte(crontab):
    crontab.write_bytes(OTHERS)
    assert run("schedule", "--install").stdout.startswith("Scheduled")
    once = crontab.read_bytes()
    assert once == OTHERS + run("schedule").stdout.encode()
    assert "already" in run("schedule", "--install").stdout and crontab.read_bytes() == once

    crontab.write_bytes(once + b"@daily backup")
    run("schedule", "--install", "--at", "6:15")
    assert crontab.read_bytes() == OTHERS + run("schedule", "--at", "6:15").stdout.encode() + b"@daily backup\n"
    for _ in range(2):
        assert run("schedule", "--remove").status == 0
        assert crontab.read_bytes() == OTHERS + b"@daily backup\n"


def test_a_morning_run_beside_the_evening_one(crontab):
    run("schedule", "--install", "--at", "20:00", "--at", "6:30", "--day", "today", "--days", "2")
    morning, evening = crontab.read_text(encoding="utf-8").splitlines()
    assert (morning[:5], evening[:5]) == ("30 6 ", "0 20 ") and evening.endswith(" check --day today --days 2")
    run("schedule", "--install")
    assert crontab.read_bytes().count(b"\n") == 1


def test_each_home_has_its_own_line(crontab, monkeypatch, tmp_path):
    run("schedule", "--install")
    first = crontab.read_bytes()
    monkeypatch.setenv("DAPRAIA_HOME", str(tmp_path))
    assert "another line" in run("schedule", "--install").stderr
    run("schedule", "--remove")
    assert crontab.read_bytes() == first


def test_the_earlier_tools_line_is_left_and_mentioned(crontab):
    crontab.write_bytes(b"0 20 * * * /usr/local/bin/dapraia --ntfy s3cret\n")
    outcome = run("schedule", "--install")
    assert "another line" in outcome.stderr and "s3cret" not in outcome.stderr
    assert crontab.read_bytes().count(b"\n") == 2


def test_a_crontab_that_cannot_be_read_is_not_written(crontab):
    crontab.write_bytes(OTHERS)
    crontab.with_suffix(".denied").touch()
    outcome = run("schedule", "--install")
    assert outcome.status == 1 and "not allowed" in outcome.stderr and crontab.read_bytes() == OTHERS


def test_a_machine_with_no_cron(crontab):
    crontab.with_name("crontab").unlink()
    outcome = run("schedule", "--install")
    assert outcome.status == 1 and "no crontab program" in outcome.stderr


def test_urls_go_to_the_private_settings_and_not_to_the_crontab(crontab, home, inbox):
    home.mkdir()
    (home / "settings.toml").write_text("# mine\n[vague]\nwind_low = 12", encoding="utf-8")
    for _ in range(2):
        outcome = run("schedule", "--install", "--notify", inbox.url, "--test")
        assert outcome.status == 0 and "s3cret" not in outcome.stdout + outcome.stderr + crontab.read_text("utf-8")
    assert (load_settings().notify, load_settings().vague, len(inbox.take())) == ([inbox.url], {"wind_low": 12}, 2)
    assert "# mine" in (home / "settings.toml").read_text(encoding="utf-8")
    assert stat.S_IMODE((home / "settings.toml").stat().st_mode) == 0o600


def test_a_failed_test_message_installs_nothing(crontab, inbox):
    inbox.status = 401
    assert run("schedule", "--install", "--notify", inbox.url, "--test").status == 1 and not crontab.exists()


def test_odd_characters_reach_the_job_as_they_are(monkeypatch, tmp_path):
    folder = str(tmp_path / "it's 100% $HOME `x` \\% é")
    monkeypatch.setenv("DAPRAIA_HOME", folder)
    line = run("schedule").stdout
    assert not re.search(r"(?<!\\)%", line)
    variables = line.split(" ", 5)[5].rpartition(" /")[0]
    for command in (variables, variables.replace("\\%", "%")):  # by hand, and after cron
        shown = subprocess.run(["/bin/sh", "-c", f"{command} /usr/bin/env"], env={}, capture_output=True, check=True)
        assert f"DAPRAIA_HOME={folder}".encode() in shown.stdout.splitlines()


def test_a_line_break_cannot_start_a_second_job(monkeypatch, tmp_path):
    monkeypatch.setenv("DAPRAIA_HOME", str(tmp_path / "a\nb"))
    outcome = run("schedule")
    assert (outcome.status, outcome.stdout) == (2, "")


def test_the_usual_folders_and_the_language_travel_in_the_line(monkeypatch, tmp_path):
    monkeypatch.delenv("DAPRAIA_HOME")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("LANG", "pt_BR.UTF-8")
    assert {f"XDG_CONFIG_HOME={tmp_path}", "DAPRAIA_LANG=pt"} <= set(shlex.split(run("schedule").stdout))


def test_a_machine_on_another_clock_is_pointed_out():
    store(spot=Spot(name="Kiritimati", lat=1.87, lon=-157.4, timezone="Pacific/Kiritimati"))
    assert "at Kiritimati. Change it with --at." in run("schedule").stderr


@pytest.mark.parametrize(
    ("name", "url"),
    [("DAPRAIA_WEATHER_URL", "http://127.0.0.1:9/?apikey=s3cret"), ("https_proxy", "http://me:s3cret@127.0.0.1:9")],
)
def test_a_key_that_goes_into_the_line_is_pointed_out(monkeypatch, name, url):
    assert "key or password" not in run("schedule", "--install").stderr
    monkeypatch.setenv(name, url)
    outcome = run("schedule", "--install")
    assert f"{name}, with any key or password" in outcome.stderr and "s3cret" not in outcome.stdout + outcome.stderr


def test_a_silenced_plan_is_no_place_to_send_to(home):
    store()
    (home / "settings.toml").write_text("[plans.kite]\nnotify = []", encoding="utf-8")
    outcome = run("schedule", "--test")
    assert (outcome.status, outcome.stdout) == (2, "") and "nowhere to send" in outcome.stderr
    assert "/dev/null" not in run("schedule").stdout


def test_a_plan_that_would_reach_no_one_is_pointed_out(home, inbox):
    for name in ("kite", "surf", "walk"):
        store(name)
    settings = f'[plans.Kite]\nnotify = "{inbox.url}"\n[plans.walk]\nnotify = []'
    (home / "settings.toml").write_text(settings, encoding="utf-8")
    assert re.findall("no URL for the plan “(.*)”", run("schedule").stderr) == ["surf"]
    assert "no URL" not in run("schedule", "--notify", inbox.url).stderr
