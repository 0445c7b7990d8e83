"""The model reader: a sentence goes to Ollama, and proposals for the checker come back."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dapraia.analysis.tokens import tokenize
from dapraia.readers.model_chat import Reply, chat
from dapraia.readers.model_fault import BrokenReplyError, ModelFaultError
from dapraia.readers.model_server import Target, choose_target, require_model
from dapraia.readers.prompt import MOST_RULES, parts, prompt
from dapraia.readers.reply import extract_json
from dapraia.store.settings import load_settings


@dataclass(frozen=True, slots=True)
class Answer:
    """What a model proposed. None of it has been checked."""

    model: str
    activity: str | None
    proposals: list[Any]


def ask(
    text: str,
    *,
    model: str | None = None,
    host: str | None = None,
    allow_remote: bool | None = None,
    prompt_file: str | Path | None = None,
    lang: str | None = None,
) -> Answer:
    """Ask a model for the rules in a text. What is None comes from the environment, the settings or the defaults.

    Raises a ModelError, in `lang`, that says how to mend the fault.
    """
    instructions = prompt(prompt_file=prompt_file or load_settings().prompt_file)
    try:
        target = choose_target(model, host, allow_remote)
        require_model(target)
        return _ask_at_most_twice(target, instructions, text)
    except ModelFaultError as fault:
        raise fault.in_language(lang) from None


def reply_json(reply: Reply) -> Any:
    """The JSON of a reply that ended as it should."""
    if reply.ending != "stop":
        raise BrokenReplyError("truncated" if reply.ending == "length" else "unfinished")
    calls = [{"arguments": arguments} for arguments in reply.tool_arguments]
    return extract_json({"content": reply.content, "tool_calls": calls})


def read_answer(model: str, reply: Reply) -> Answer:
    data = reply_json(reply)
    proposals = data.get("rules") if isinstance(data, dict) else data
    if not isinstance(proposals, list) or len(proposals) > MOST_RULES:
        raise BrokenReplyError("wrong_shape")
    try:
        json.dumps(data, ensure_ascii=False).encode()
    except UnicodeEncodeError:  # half of a surrogate pair, which could never be printed or saved
        raise BrokenReplyError("invalid_json") from None
    activity = data.get("activity") if isinstance(data, dict) else None
    return Answer(model, activity if isinstance(activity, str) and activity.strip() else None, proposals)


def _ask_at_most_twice(target: Target, instructions: str, text: str) -> Answer:
    """The second request speaks only of form. Told that a rule is wrong, a model gives in even where it was right."""

    def attempt(reminder: str | None = None) -> Answer:
        message = f"{parts()['retry'][reminder]}\n\n{text}" if reminder else text
        return read_answer(target.model, chat(target, instructions, message))

    try:
        first = attempt()
    except BrokenReplyError:
        try:
            return attempt("broken")
        except BrokenReplyError as broken:
            raise target.fault("broken_twice", detail=broken) from None
    found = _quotes_found(text, first)
    if found == len(first.proposals):
        return first
    try:
        second = attempt("quotes")
    except ModelFaultError:
        return first
    return second if _quotes_found(text, second) > found else first


def _quotes_found(text: str, answer: Answer) -> int:
    words = spelling_of(text)
    quotes = (proposal.get("quote") for proposal in answer.proposals if isinstance(proposal, dict))
    return sum(isinstance(quote, str) and bool(quote.strip()) and spelling_of(quote) in words for quote in quotes)


def spelling_of(text: str) -> str:
    """The words of a text, whatever its case, accents and spacing."""
    return "".join(f" {token.key} " for token in tokenize(text))
