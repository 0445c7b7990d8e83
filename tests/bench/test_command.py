"""`dapraia bench` from its flags to its output, against a loopback Ollama."""

import json
from pathlib import Path

import pytest
from support.cli import run
from support.ollama import MODEL, FakeOllama, Raw, as_json, said, sentence_of

SENTENCES = {
    "vento até 25 nós": ("speed", "wind_max_kmh", 46.3),
    "ondas até 1 m": ("sea", "wave_max_m", 1),
    "gusts under 30 km/h": ("speed", "gust_max_kmh", 30),
    "water above 20 °C": ("sea", "water_min_c", 20),
}
# Right, unconverted, flipped and missing.
SLOPPY = {
    "ondas até 1 m": [("wave_max_m", 1)],
    "vento até 25 nós": [("wind_max_kmh", 25)],
    "gusts under 30 km/h": [("gust_min_kmh", 30)],
    "water above 20 °C": [],
}


def perfect(body):
    _, field, value = SENTENCES[sentence_of(body)]
    return as_json([{"quote": sentence_of(body), "field": field, "value": value}])


def sloppy(body):
    text = sentence_of(body)
    return as_json([{"quote": text, "field": field, "value": value} for field, value in SLOPPY[text]])


@pytest.fixture
def server(monkeypatch):
    with FakeOllama([MODEL, "small:latest"]).install(monkeypatch) as fake:
        yield fake


@pytest.fixture
def mine(tmp_path):
    rows = (
        {"text": text, "group": group, "rules": [{"field": field, "value": value, "quote": text}]}
        for text, (group, field, value) in SENTENCES.items()
    )
    path = tmp_path / "mine.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.jsonl"


@pytest.fixture
def bench(mine, log):
    return lambda *flags, **options: run("bench", "--sentences", mine, "--log", log, *flags, **options)


def counts(result):
    return [result["scores"][stage]["count"] for stage in ("raw", "checked", "final")]


def test_two_models_and_the_builtin_reader_side_by_side(server, bench):
    server.reply(lambda body: (perfect if body["model"] == MODEL else sloppy)(body))
    outcome = bench("--model", MODEL, "--model", "small", "--runs", 1, "--json")
    good, bad, builtin = outcome.json["results"]
    assert [good["reader"], bad["reader"], builtin["reader"]] == [MODEL, "small", "builtin"]
    assert (counts(good), counts(bad), builtin["scores"]["final"]["count"]) == ([4, 4, 4], [1, 2, 4], 4)
    assert bad["labels"] == {"unit_or_value": 1, "missing": 1, "flipped": 1, "decoy": 0, "extra": 0}
    assert bad["fates"] == {"corrected": 1, "rejected": 1, "flagged": 1, "silent": 0}
    assert (bad["wrong_stated"], bad["right_offered"], bad["right_lost"]) == (0, 1, 0)
    assert {group: scores["raw"]["count"] for group, scores in bad["groups"].items()} == {"speed": 0, "sea": 1}
    assert (bad["cost"]["prompt_tokens"], bad["cost"]["reply_tokens"]) == (1200, 50)
    assert (outcome.json["tuned_on"], len(server.chats)) == (0, 8)


def test_five_runs_by_default_with_their_spread_and_an_interval_over_sentences(server, bench):
    server.reply(*[sloppy] * 4, perfect)
    raw = bench("--json").json["results"][0]["scores"]["raw"]
    assert (raw["runs"], raw["count"], raw["of"], raw["share"]) == ([1, 4, 4, 4, 4], 3.4, 4, 0.85)
    assert "5 runs: 1–4" in bench().stdout
    assert len(server.chats) == 20


def test_a_cold_call_is_told_from_the_warm_ones(server, bench):
    server.reply(lambda body: said(perfect(body), load_duration=9 * 10**9), perfect)
    cost = bench("--runs", 1, "--json").json["results"][0]["cost"]
    assert (cost["first_wait_seconds"], cost["later_wait_seconds"]) == (10, 1.1)


def test_every_prompt_request_and_delivery(server, bench):
    def reply(body):
        if body.get("tools"):
            return said(tool_arguments=json.loads(perfect(body)))
        return perfect(body) if body.get("format") else f"```json\n{perfect(body)}\n```"

    server.reply(reply)
    flags = "--prompt bare --prompt spelled-out --request plain --request schema --request tool"
    outcome = bench(
        *flags.split(), "--delivery", "whole", "--delivery", "streamed", "--runs", 1, "--limit", 1, "--json"
    )
    *results, _ = outcome.json["results"]
    assert len({tuple(result["setup"].values()) for result in results}) == 12
    for result, request in zip(results, server.chats, strict=True):
        setup, reliability = result["setup"], result["reliability"]
        assert request["stream"] == (setup["delivery"] == "streamed")
        assert ("Examples" in request["messages"][0]["content"]) == (setup["prompt"] == "spelled-out")
        assert reliability["failures"] == ({"markdown_fence": 1} if setup["request"] == "plain" else {})
        assert reliability["strict"]["count"] == (setup["request"] != "plain")
        assert (
            counts(result) == [reliability["extractable"]["count"], reliability["schema_valid"]["count"], 1] == [1] * 3
        )


def test_a_model_without_tools_is_asked_once_and_the_rest_goes_on(server, bench):
    server.reply(lambda body: Raw({"error": "it does not support tools"}, 400) if body.get("tools") else perfect(body))
    outcome = bench("--request", "tool", "--request", "schema", "--runs", 1, "--json")
    assert "does not support tool calls" in outcome.stderr
    assert (len(outcome.json["results"]), len(server.chats)) == (2, 5)


def test_a_stopped_run_resumes_even_after_a_line_cut_short(server, bench, log):
    server.reply(perfect, perfect, Raw(act="drop"), perfect)
    stopped = bench("--runs", 1)
    assert (stopped.status, stopped.stdout) == (1, "")
    assert "the same command goes on" in stopped.stderr.splitlines()[-1]
    log.write_bytes(log.read_bytes()[:-20])
    assert counts(bench("--runs", 1, "--json").json["results"][0]) == [4, 4, 4]
    assert [json.loads(line)["sentence"]["text"] for line in log.read_bytes().splitlines()] == list(SENTENCES)
    assert len(server.chats) == 3 + 3


def test_ctrl_c_keeps_the_replies_so_far(server, mine, log):
    server.reply(perfect, Raw(act="hang"))
    status, stdout, stderr = server.interrupt("bench", "--sentences", mine, "--log", log, at_chat=2)
    assert (status, stdout, "Traceback" in stderr) == (130, "", False)
    assert len(log.read_bytes().splitlines()) == 1


def test_a_crash_is_scored_and_tried_again_but_three_in_a_row_stop_the_run(server, bench):
    crash = Raw({"error": "model runner has unexpectedly stopped"}, 500)
    server.reply(crash, perfect, perfect, perfect, perfect, crash)
    result = bench("--runs", 1, "--json").json["results"][0]
    assert (counts(result), result["unusable"], result["reliability"]["failures"]) == ([3, 3, 4], 1, {"no_reply": 1})
    assert counts(bench("--runs", 1, "--json").json["results"][0]) == [4, 4, 4]
    assert bench("--runs", 2).status == 1
    assert len(server.chats) == 4 + 1 + 3


def test_an_error_in_mid_stream_is_a_failed_call(server, bench):
    server.reply(Raw('{"message": {"role": "assistant", "content": "{"}, "done": false}\n{"error": "stopped"}\n'))
    outcome = bench("--delivery", "streamed", "--runs", 1, "--limit", 1, "--json")
    assert outcome.json["results"][0]["reliability"]["failures"] == {"no_reply": 1}


def test_a_changed_prompt_is_measured_afresh(server, bench, tmp_path, log):
    server.reply(perfect)
    for wording in ("One. {{fields}}", "Two. {{fields}}", "Two. {{fields}}"):
        (tmp_path / "own.txt").write_text(wording, encoding="utf-8")
        bench("--prompt", tmp_path / "own.txt", "--runs", 1)
    assert len(server.chats) == 8
    assert len(run("bench", "--rescore", log, "--json").json["results"]) == 3


def test_a_log_alone_is_enough_to_score_again(server, bench, mine, log):
    server.reply(sloppy)
    first = bench("--runs", 2, "--json").json
    mine.unlink()
    server.requests.clear()
    assert run("bench", "--rescore", log, "--json").json == first
    assert not server.requests


@pytest.mark.parametrize("content", ["my notes", '{"text": "sol", "rules": []}\n', '{"version":2,"setup":{}}\n'])
def test_a_file_that_is_no_log_is_left_untouched(server, bench, log, content):
    log.write_text(content, encoding="utf-8")
    outcome = bench()
    assert (outcome.status, log.read_text(encoding="utf-8"), server.chats) == (2, content, [])
    assert "log.jsonl, line 1" in outcome.stderr


def test_the_tables_fit_a_terminal_and_the_progress_goes_to_standard_error(server, bench):
    server.reply(sloppy)
    outcome = bench("--runs", 1, "--misses", answers=[])
    assert max(map(len, outcome.stdout.splitlines())) <= 80
    assert all(words in outcome.stdout for words in ("1/4 25%", "(4.6–69.9)", "speed (2)", "JSON reliability"))
    assert "unit_or_value, corrected: expected wind_max_kmh 46.3; got wind_max_kmh 25" in outcome.stdout
    assert "/4" in outcome.stderr
    assert "(4,6–69,9)" in bench("--runs", 1, "--lang", "pt").stdout


def test_markdown_keeps_names_as_text(server, bench):
    server.models.append({"name": "<b>|x:latest"})
    server.reply(sloppy)
    table = bench("--model", "<b>|x", "--runs", 1, "--markdown").stdout
    assert "| reader | raw | checked | final | wrong stated |\n| --- |" in table
    assert r"| \<b\>\|x | 1/4 25%<br>(4.6–69.9) | 2/4 50%<br>(15–85) | 4/4 100%<br>(51–100) | 0 |" in table


def test_a_chart(server, bench, tmp_path):
    server.reply(sloppy)
    assert bench("--runs", 1, "--chart", tmp_path / "scores.svg").status == 0
    drawing = (tmp_path / "scores.svg").read_text(encoding="utf-8")
    assert all(f"<!-- {words} -->" in drawing for words in (MODEL, "builtin", "raw 25%", "checked 50%"))


def test_a_chart_that_cannot_be_drawn_is_refused_before_any_call(server, bench, tmp_path, monkeypatch):
    assert bench("--chart", tmp_path / "scores.doc").status == bench("--chart", tmp_path / "no" / "a.png").status == 2
    monkeypatch.setattr("dapraia.bench.chart.find_spec", lambda _: None)
    assert '".[chart]"' in bench("--chart", tmp_path / "scores.png").stderr
    assert not server.chats


def test_plain_sentences_get_everything_but_a_score(server, bench, mine):
    mine.write_text("\n".join(SENTENCES), encoding="utf-8")
    server.reply(sloppy)
    result = bench("--runs", 1, "--json").json["results"][0]
    assert (result["scores"], result["reliability"]["strict"]["count"]) == ({}, 4)
    assert result["judgements"] == {"stated": 2, "assumed": 0, "vague": 0, "rejected": 1}
    assert "have no labels" in bench("--runs", 1).stdout


def test_with_no_server_the_builtin_reader_is_measured_and_called_tuned(home):
    outcome = run("bench")
    assert outcome.status == 0
    assert "ollama pull" in outcome.stderr
    assert "of 40" in outcome.stdout
    assert "were tuned on these sentences" in outcome.stdout
    assert not home.exists()


def test_ones_own_unit_for_bare_wind_does_not_move_the_score(mine, home):
    mine.write_text('{"text": "wind under 12", "rules": [{"field": "wind_max_kmh", "value": 12}]}', encoding="utf-8")
    home.mkdir()
    (home / "settings.toml").write_text('wind_unit = "knot"', encoding="utf-8")
    assert run("bench", "--no-model", "--sentences", mine, "--json").json["results"][0]["scores"]["final"]["count"] == 1


def test_the_real_run_of_the_docs_leaves_no_wrong_stated_rule():
    recorded = Path(__file__).parents[2] / "docs" / "runs" / "smollm2-135m.jsonl"
    result = run("bench", "--rescore", recorded, "--json").json["results"][0]
    assert (result["readings"], result["wrong_stated"], result["lost_in_silence"]) == (40, 0, 0)


def test_a_named_model_never_falls_back_and_the_guard_holds(server, bench):
    assert "ollama pull nope" in bench("--model", MODEL, "--model", "nope").stderr
    refused = bench("--model", "gemma4:31b-cloud")
    assert (refused.status, refused.stdout, server.chats) == (1, "", [])


def test_the_guardrails(mine):
    figures = run("bench", "--guardrails", "--sentences", mine, "--json").json
    assert (figures["reader"]["right"], figures["checker"]["silent"], figures["checker"]["right_offered"]) == (4, 0, 4)
    assert figures["checker"]["by_kind"]["flipped"] == {"stopped": 4, "flagged": 0, "silent": 0}
    assert "mistakes passed in silence" in run("bench", "--guardrails", "--limit", 2).stdout


@pytest.mark.parametrize(
    "flags",
    [
        "--runs 0",
        "--request nope",
        "--group nope",
        "--json --markdown",
        "--no-model --model x",
        "--rescore gone.jsonl",
        "--rescore gone.jsonl --model x",
        "--sentences gone.jsonl",
        "--guardrails --runs 2",
        "--prompt bear",
    ],
)
def test_bad_usage_gets_one_line(server, flags):
    outcome = run("bench", *flags.split())
    assert (outcome.status, outcome.stdout, len(outcome.stderr.splitlines())) == (2, "", 1)
