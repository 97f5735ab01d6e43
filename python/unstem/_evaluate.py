"""BLEU and ROUGE."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._decode import Rebuilt
from ._inputs import Lines, Path, check_positive, lines, refuse_file_names
from ._summarize import Summary


@dataclass(frozen=True, slots=True)
class Bleu:
    """BLEU-4. The score and the precisions of 1-grams to 4-grams run from 0 to 100."""

    score: float
    precisions: tuple[float, ...]
    brevity_penalty: float
    length_ratio: float


@dataclass(frozen=True, slots=True)
class Score:
    """Each from 0 to 1."""

    recall: float
    precision: float
    f: float


def bleu(outputs: Lines | Rebuilt | Iterable[Rebuilt], references: Lines, *, cased: bool = False) -> Bleu:
    """Score sentences against their originals, line for line, however they are tokenised."""
    found = lines(outputs) if isinstance(outputs, (str, os.PathLike)) else _texts(outputs)
    originals = lines(references)
    _check_parallel("outputs", len(found), len(originals))
    score, precisions, penalty, ratio = _native.bleu(list(zip(found, originals, strict=True)), cased)
    return Bleu(score, tuple(precisions), penalty, ratio)


def rouge(
    summaries: str | Summary | Path | Iterable[str | Summary],
    references: str | Path | Iterable[Path] | Iterable[str | Iterable[str]],
    *,
    metrics: Iterable[str] | None = None,
    words: int | None = None,
    stem: bool = False,
    stopwords: Iterable[str] = (),
    combine: Literal["average", "best"] = "average",
    jackknife: bool = False,
) -> dict[str, Score]:
    """The scores of ROUGE-1.5.5, by names such as `rouge-2` and `rouge-su4`. A line is a sentence.

    One summary takes a reference or a list of them. A list of summaries takes that for each, and gives the means.
    Paths on both sides are read and paired as `unstem eval rouge` does.
    """
    check_positive(words=words)
    given: list[Any] = [references] if isinstance(references, (str, os.PathLike)) else list(references)
    if isinstance(summaries, os.PathLike):
        if not given or not all(isinstance(path, os.PathLike) for path in given):
            raise TypeError("summaries that are a path need references that are paths")
        topics = _native.read_topics(summaries, given)
    else:
        texts, groups = _texts(summaries), [given] if isinstance(summaries, (str, Summary)) else given
        refuse_file_names(texts)
        _check_parallel("summaries", len(texts), len(groups))
        topics = [(text, _texts(group)) for text, group in zip(texts, groups, strict=True)]
        if any(not reference.strip() for _, group in topics for reference in group):
            raise ValueError("a reference is empty")
    options = {
        "metrics": None if metrics is None else _texts(metrics),
        "words": words,
        "stem": stem,
        "stopwords": _texts(stopwords),
        "combine": combine,
        "jackknife": jackknife,
    }
    return {
        name: Score(*(math.fsum(column) / len(column) for column in zip(*rows, strict=True)))
        for name, rows in _native.rouge(topics, options)
    }


def _texts(texts: Any) -> list[str]:
    if isinstance(texts, os.PathLike):
        raise TypeError("references that are paths need summaries that are a path")
    listed = [texts] if isinstance(texts, (str, Summary, Rebuilt)) else texts
    return [text.text if isinstance(text, (Summary, Rebuilt)) else text for text in listed]


def _check_parallel(name: str, count: int, references: int) -> None:
    if count != references or count == 0:
        raise ValueError(f"there are {count} {name} and references for {references}; they must pair up")
