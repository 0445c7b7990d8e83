"""The scores on labelled sentences. The reader has been tuned on all of them: these guard against going back."""

from pathlib import Path

import pytest

from dapraia.bench.guardrails import score_checker, score_reader
from dapraia.bench.sentences import load_sentences, shipped_sentences

SENTENCES = Path(__file__).parents[1] / "sentences"
BATCHES = sorted(SENTENCES.glob("*.jsonl"))
HARD_BATCHES = sorted(SENTENCES.glob("hard/*.jsonl"))
CHECKED_SHARE = 4  # each sentence costs the checker some ten runs, so a batch gives it every fourth


def faults(score, *kinds):
    return [str(miss) for miss in score.misses if miss.kind.startswith(kinds)]


def test_the_reader_on_the_shipped_set():
    score = score_reader(shipped_sentences())
    assert faults(score, "wrong stated", "lost in silence", "bad span") == []
    assert score.right >= 0.98 * score.sentences
    assert score.stated >= 0.90 * score.explicit


def test_the_checker_on_the_shipped_set():
    score = score_checker(shipped_sentences())
    assert faults(score, "silent", "right proposal lost") == []
    assert score.stopped >= 0.98 * score.mistakes


@pytest.mark.parametrize("path", BATCHES, ids=lambda path: path.stem)
def test_a_batch_written_blind(path):
    sentences = load_sentences(path)
    reader, checker = score_reader(sentences), score_checker(sentences[::CHECKED_SHARE])
    assert faults(reader, "wrong stated", "lost in silence", "bad span") == []
    assert reader.right >= 0.9 * reader.sentences
    assert reader.stated >= 0.75 * reader.explicit
    assert faults(checker, "silent") == []
    assert checker.stopped >= 0.9 * checker.mistakes
    assert checker.right_lost <= 0.02 * checker.right_offered


@pytest.mark.parametrize("path", HARD_BATCHES, ids=lambda path: path.stem)
def test_a_batch_written_to_mislead_is_never_wrong_in_silence(path):
    sentences = load_sentences(path)
    assert faults(score_reader(sentences), "wrong stated", "lost in silence", "bad span") == []
    assert faults(score_checker(sentences[::CHECKED_SHARE]), "silent") == []
