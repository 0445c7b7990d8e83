import itertools
import json
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dapraia.errors import DapraiaError, InputError, ModelError
from dapraia.readers.reply import LARGEST_REPLY, extract_json

ANSWER = {
    "activity": "kite",
    "rules": [
        {"quote": "até 25 nós", "field": "wind_max_kmh", "value": 46.3},
        {"quote": "sábado", "field": "weekdays", "value": [5]},
    ],
}
JSON = json.dumps(ANSWER, ensure_ascii=False)
DRAFT = '{"rules": [{"field": "wind_max_kmh", "value": 20}]}'
WRAPPINGS = [
    "@",
    "\ufeff@",
    "  \r\n@\r\n\r\n   ",
    "```json\n@\n```",
    "```\n@\n```",
    "```JSON\r\n@\r\n```",
    "```json\n@",
    "```json @```",
    "\ufeff```json\n@\n```\nHope this helps!",
    "Sure! Here it is: @ Anything else?",
    "Sure, @, as you asked.",
    "I filled in {activity} and {the rules}:\n@\nUse {} for none :-}",
    "An open brace { and then @ and a last one {",
    "Hours run in [0, 24), see [1] and [the table](x): @",
    'The shape is {"rules": [...]}, so: @',
    '@ It follows {"rules": [{"quote": <words>, "field": <name>, "value": <number>}, ...], "activity": ...} closely.',
    'With {x: 1} or {"a": 1} in mind: @',
    f"For example {DRAFT}. Yours:\n```json\n@\n```",
    f"For example {DRAFT}. Yours:\n@",
    'Start with {"rules": and go on:\n```json\n@\n```',
    "@\n@",
    f"<think>maybe {DRAFT}?</think>@",
    f'<think>\n```json\n{DRAFT}\n```\nno, {{"rules": [\n</think>\n\n```json\n@\n```',
    f"<thinking>{DRAFT}</thinking>@",
    f"{DRAFT}\n</think>\n@",
    f"@<think>{DRAFT}</think>",
    f"<|channel>thought\nDraft: {DRAFT}<channel|>@",
    "<|channel>thought\n<channel|>```json\n@\n```",
    f"<|channel>thought\n{DRAFT}<channel|><|channel>thought\n{DRAFT}<channel|>@",
    f"The user wants {DRAFT}<channel|>@",
    'Perhaps {"rules": [{"value": 2<channel|>@',
    f"thought\nI could say {DRAFT}<channel|>@",
    f"thought\n{DRAFT}<channel|>@",
    "thought\n@",
    f"<|channel|>analysis<|message|>{DRAFT}<|end|><|start|>assistant<|channel|>final<|message|>@",
    '<tool_call>\n{"name": "set_rules", "arguments": @}\n</tool_call>',
]
# No example runs long, but a busy machine can make it seem so.
quickly = settings(max_examples=60, deadline=None, derandomize=True, database=None)


def fault_of(reply):
    with pytest.raises(ModelError) as caught:
        extract_json(reply)
    assert "\n" not in str(caught.value)
    return caught.value.kind


def bits(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_finds_the_answer_whole_and_in_chunks(wrapping):
    reply = wrapping.replace("@", JSON)
    assert extract_json(reply) == ANSWER
    assert extract_json(iter(reply)) == ANSWER
    assert extract_json(bits(reply.encode(), 1)) == ANSWER


@pytest.mark.parametrize(
    "reply", ['```json\n{"rules": []}\n```', '<think>maybe {"wind_max_kmh": 20}?</think>{"rules": []}']
)
def test_known_traps(reply):
    assert extract_json(reply) == {"rules": []}


@pytest.mark.parametrize("before", ["", "```json\n", "Here: ", f"<think>{DRAFT}</think>", 'Like {"a": 1}. So: '])
@pytest.mark.parametrize("value", [ANSWER, ANSWER["rules"], [1, 2, {"a": [3]}, 4]])
@pytest.mark.parametrize("indent", [None, 2])
def test_no_piece_of_a_cut_reply_is_returned(before, value, indent):
    written = json.dumps(value, indent=indent)
    for end in range(1, len(written)):
        if not (before.startswith("Like") and written[:end].strip() in "{["):  # a lone bracket may be prose
            assert fault_of(before + written[:end]) == "truncated", written[:end]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("", "empty_content"),
        (None, "empty_content"),
        ("<think>all thought</think>", "no_json"),
        ("I cannot help with {that}.", "no_json"),
        (f"<think>{DRAFT}", "truncated"),
        (f"<|channel>thought\n{DRAFT}", "truncated"),
        (f"thought\nPerhaps {DRAFT}", "truncated"),
        (f"For example {DRAFT}. Yours:\n```json\n", "truncated"),
        (f'```json\n{{"rules": [{DRAFT},\n```', "invalid_json"),
        ('{"rules": [{"a": 1}, {"value": 25*1.852}]}', "invalid_json"),
        ('{"rules": [{"a": 1}, {"value": 7:30}]}', "invalid_json"),
        ('{"rules": [{"a": 1},]}', "invalid_json"),
        ('{rules: [{"a": 1}]}', "invalid_json"),
        ("{'rules': [{\"a\": 1}]}", "invalid_json"),
        ('{ // mine\n"rules": [{"a": 1}]}', "invalid_json"),
        ('{"value": NaN}', "invalid_json"),
        ('{"value": 1e999}', "invalid_json"),
        ('{"value": ' + "9" * 5000 + "}", "invalid_json"),
        ('"kite", "rules": [{"a": 1}]}', "invalid_json"),
        ('{"rules": [{"quote": "6" waves", "value": 1}, {"a": 1}]}', "truncated"),
        ('Like {"rules": []}, so {"rules": [{"value": 25 knots}]}', "invalid_json"),
        (f"Either {DRAFT} or {JSON}", "several_values"),
        (b'{"a": "\xff"}', "invalid_json"),
    ],
)
def test_refuses_rather_than_repairs_or_guesses(reply, fault):
    assert fault_of(reply) == fault


def test_marks_inside_strings_are_only_text():
    value = {"rules": [{"quote": '</think> <channel|> ```json {"a": 1} ``` <think> \ufeff } ] ... \\'}]}
    written = json.dumps(value, ensure_ascii=False)
    assert extract_json(written) == extract_json(f"<think>hm</think>```json\n{written}\n```") == value


scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8)


@quickly
@given(values, st.sampled_from(WRAPPINGS), st.integers(1, 9))
def test_no_character_of_the_json_changes(value, wrapping, size):
    assert extract_json(json.dumps(value)) == value
    reply = wrapping.replace("@", json.dumps({"rules": value}, ensure_ascii=False))
    assert extract_json(bits(reply.encode(), size)) == {"rules": value}


marks = st.sampled_from([*'{}[]",:\\\n1', "```", "<think>", "</think>", "<|tool_call>call:f", '<|"|>', "<tool_call|>"])


@quickly
@given(st.lists(marks | st.text(max_size=3)).map("".join) | values)
def test_anything_gives_json_or_our_error(reply):
    try:
        found = extract_json(reply)
    except DapraiaError as error:
        assert str(error)
    else:
        assert json.loads(json.dumps(found)) == found


def ollama_chunks(text, **ending):
    chunks = [{"message": {"content": bit, "thinking": DRAFT}, "done": False} for bit in bits(text, 5)]
    return [*chunks, {"message": {"content": ""}, "done": True, "done_reason": "stop"} | ending]


def openai_call_chunks(text):
    calls = [{"index": 0, "function": {"name": "set_rules", "arguments": bit}} for bit in ["", *bits(text, 5)]]
    return [*({"choices": [{"delta": {"content": None, "tool_calls": [call]}}]} for call in calls), {"choices": []}]


GEMMA_CALL = (
    '<|tool_call>call:set_rules{activity:<|"|>kite<|"|>,rules:[{quote:<|"|>até 25 nós<|"|>,field:<|"|>wind_max_kmh<|"|>'
    ',value:46.3},{quote:<|"|>sábado<|"|>,field:<|"|>weekdays<|"|>,value:[5]}]}<tool_call|>'
)


@pytest.mark.parametrize(
    "reply",
    [
        ANSWER,
        {"message": {"content": f"```json\n{JSON}\n```"}, "done": True},
        {"response": JSON, "done": True},
        {"message": {"content": "Calling.", "tool_calls": [{"function": {"name": "f", "arguments": ANSWER}}]}},
        {"choices": [{"message": {"content": None, "tool_calls": [{"function": {"arguments": JSON}}]}}]},
        {"choices": [{"message": {"content": JSON}, "finish_reason": "stop"}]},
        {"role": "assistant", "content": [{"type": "text", "text": JSON}]},
        {"name": "set_rules", "arguments": JSON},
        json.dumps({"message": {"content": JSON}, "done": True}, indent=2),
        ollama_chunks(JSON),
        openai_call_chunks(JSON),
        bits("".join(json.dumps(chunk) + "\n" for chunk in ollama_chunks(JSON)).encode(), 11),
        "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in openai_call_chunks(JSON)) + "data: [DONE]\n\n",
        GEMMA_CALL,
        f"<|channel>thought\n{DRAFT}<channel|>{GEMMA_CALL}",
    ],
    ids=itertools.count(),
)
def test_takes_responses_tool_calls_and_streams(reply):
    assert extract_json(reply) == ANSWER


def test_takes_the_objects_of_ollamas_client():
    from ollama import ChatResponse

    chunks = [
        ChatResponse(**chunk | {"message": chunk["message"] | {"role": "assistant"}}) for chunk in ollama_chunks(JSON)
    ]
    assert extract_json(iter(chunks)) == ANSWER
    assert extract_json(ChatResponse(message={"role": "assistant", "content": JSON}, done=True)) == ANSWER


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (ollama_chunks(JSON, done_reason="length"), "truncated"),
        (ollama_chunks(JSON)[:-1], "unfinished"),
        ([*ollama_chunks(JSON)[:3], {"error": "the runner stopped"}], "server_error"),
        ("".join(json.dumps(chunk) + "\n" for chunk in ollama_chunks(JSON))[:-9], "truncated"),
        (openai_call_chunks(JSON[:-4]), "truncated"),
        ({"choices": [{"message": {"content": JSON}, "finish_reason": "length"}]}, "truncated"),
        ({"tool_calls": [{"function": {"arguments": JSON}}, {"function": {"arguments": DRAFT}}]}, "several_values"),
        (GEMMA_CALL[:-30], "truncated"),
    ],
    ids=itertools.count(),
)
def test_a_response_that_did_not_finish_is_refused(reply, fault):
    assert fault_of(reply) == fault


def test_what_is_no_reply_at_all_is_bad_usage():
    with pytest.raises(InputError, match="not int"):
        extract_json(7)


@pytest.mark.parametrize(
    "make",
    [
        lambda: " " * (LARGEST_REPLY + 1),
        lambda: "[" * 100_000 + "]" * 100_000,
        lambda: '{"a":' * 100_000,
        lambda: "{} " * 300_000,
        lambda: "{" * 900_000,
        lambda: "{" + " " * 900_000,
        lambda: '{"' + '\\"' * 400_000,
        lambda: '["a", ' + "<a " * 300_000,
        lambda: "<think>" * 100_000,
        lambda: "```json " * 100_000,
        lambda: "<|tool_call>call:f{a:" + '<|"|>' * 100_001 + "<tool_call|>",
        lambda: itertools.repeat("x" * 1000),
        lambda: itertools.repeat(""),
    ],
)
def test_huge_and_deep_input_is_refused_quickly(make):
    reply, started = make(), time.process_time()
    fault_of(reply)
    assert time.process_time() - started < 3  # anything quadratic would take minutes
