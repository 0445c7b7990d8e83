"""Makes sense of a command line before typer does, and words what typer finds wrong with it."""

from collections.abc import Sequence
from difflib import get_close_matches

import typer

from dapraia.cli import terminal
from dapraia.cli.commands import COMMANDS, load
from dapraia.errors import InputError
from dapraia.messages import say
from dapraia.phrasing import join, plain, quoted

DEFAULT_COMMAND = "check"
_HELP_FLAGS = ("--help", "-h")
_OWN_FLAGS = (*_HELP_FLAGS, "--version", "--install-completion", "--show-completion")


def wants_help(arguments: Sequence[str]) -> bool:
    return any(argument in _OWN_FLAGS for argument in arguments)


def with_command_first(arguments: Sequence[str]) -> list[str]:
    """`dapraia --json` is `dapraia check --json`, and `dapraia --model m plan …` is `dapraia plan --model m …`."""
    words = list(arguments)
    if words and words[0] == "help":
        return [*words[1:], "--help"]
    if words and not words[0].startswith("-") and words[0] not in COMMANDS:
        raise InputError(_no_such_command(words[0]))
    if words and (words[0] in COMMANDS or words[0] in _OWN_FLAGS):
        return words
    if any(word in COMMANDS for word in words):
        with_value = {flag for option in load(DEFAULT_COMMAND).params if not option.is_flag for flag in option.opts}
        for at, word in enumerate(words):
            if word in COMMANDS and words[at - 1] not in with_value:
                return [word, *words[:at], *words[at + 1 :]]
    return [DEFAULT_COMMAND, *words]


def _no_such_command(word: str) -> str:
    if " " in word:
        advice = say("cli.sentence_as_command")
    elif near := get_close_matches(word, COMMANDS, n=2):
        advice = say("cli.did_you_mean", names=join(near, None, "or"))
    else:
        advice = say("cli.see_help", command="dapraia")
    return f"{say('cli.no_such_command', name=quoted(word))} {advice}"


def report(error: typer.TyperException) -> int:
    """Say in one line what is wrong with the command line, and give the exit status."""
    context = getattr(error, "ctx", None)
    kind = type(error).__name__  # typer keeps these classes private
    if kind == "NoArgsIsHelpError":
        terminal.err(error.format_message())
        return InputError.exit_status
    advice = say("cli.see_help", command=context.command_path if context else "dapraia")
    if kind == "NoSuchOption":
        fault = say("cli.no_such_option", name=getattr(error, "option_name", ""))
        if near := getattr(error, "possibilities", None):
            advice = say("cli.did_you_mean", names=join(sorted(near), None, "or"))
    elif kind == "MissingParameter" and (parameter := getattr(error, "param", None)):
        fault = say("cli.missing", name=parameter.get_error_hint(context).strip("'"))
    else:
        fault = say("cli.bad_usage", detail=error.format_message().rstrip(".") + ".")
    terminal.err(plain(f"{fault} {advice}"))
    return InputError.exit_status
