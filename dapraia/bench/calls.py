"""The log of a benchmark: a line of JSON for each call, with the raw reply and all that is needed to score it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from dapraia.bench.sentences import Sentence, parse_line
from dapraia.readers.model_chat import Reply, RequestKind
from dapraia.store.files import read_text, writing

Delivery = Literal["whole", "streamed"]
LARGEST_LOG_BYTES = 200_000_000
_LINE_START = b'{"version":1,'


@dataclass(frozen=True, slots=True)
class Setup:
    """One way of asking one model. The digest tells apart two wordings of a prompt that share a name."""

    model: str
    prompt: str
    prompt_digest: str
    request: RequestKind
    delivery: Delivery


class Call(BaseModel):
    model_config = ConfigDict(defer_build=True)

    version: Literal[1]
    setup: Setup
    run: int
    sentence: Sentence
    reply: Reply | None = None
    error: str | None = None  # why there is no reply
    ollama: str | None = None  # the server's version

    @property
    def identity(self) -> tuple[Setup, int, str]:
        return self.setup, self.run, self.sentence.text


def read_calls(path: Path) -> list[Call]:
    """The calls of a log; of two that are the same, the later. A last line that a kill cut short is passed over."""
    *lines, last = read_text(path, LARGEST_LOG_BYTES).split("\n")
    calls = [parse_line(Call, path, number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if last.strip() and not _is_torn(last.encode()):
        calls.append(parse_line(Call, path, len(lines) + 1, last))
    return list({call.identity: call for call in calls}.values())


def open_log(path: Path) -> list[Call]:
    """The calls made so far, leaving the file ready for more. A file that is no such log is refused untouched."""
    calls = read_calls(path) if path.exists() else []
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab+") as log:
            log.seek(0)
            last = log.read().rpartition(b"\n")[2]
            if _is_torn(last):
                log.truncate(log.tell() - len(last))
            elif last:
                log.write(b"\n")
    return calls


def append_call(path: Path, call: Call) -> None:
    # ASCII alone, so that a line cut anywhere still decodes; and one write, so that two runs do not interleave.
    with writing(path), path.open("ab", buffering=0) as log:
        log.write(call.model_dump_json(exclude_unset=True, ensure_ascii=True).encode() + b"\n")


def _is_torn(line: bytes) -> bool:
    if not line or not line.startswith(_LINE_START[: len(line)]):
        return False
    try:
        Call.model_validate_json(line)
    except ValueError:
        return True
    return False
