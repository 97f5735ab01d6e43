"""Rebuilds sentences from their terms."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias, overload

from . import _native
from ._inputs import Path, check_positive
from ._model import Model, native

Reading: TypeAlias = Literal["stems", "words"]


@dataclass(frozen=True, slots=True)
class Rebuilt:
    """A rebuilt sentence."""

    text: str
    confidence: float
    """From 0 to 1: how likely the model finds the words that it chose."""
    score: float
    """The sum of the weighted features."""

    def __str__(self) -> str:
        return self.text


@overload
def decode(  # type: ignore[overload-overlap]
    terms: str,
    *,
    model: Model | None = None,
    input: Reading | None = None,
    beam: int | None = None,
    distortion_limit: int = 0,
) -> Rebuilt: ...
@overload
def decode(
    terms: Path | Iterable[str],
    *,
    model: Model | None = None,
    input: Reading | None = None,
    beam: int | None = None,
    distortion_limit: int = 0,
    threads: int | None = None,
) -> list[Rebuilt]: ...
def decode(
    terms: str | Path | Iterable[str],
    *,
    model: Model | None = None,
    input: Reading | None = None,
    beam: int | None = None,
    distortion_limit: int = 0,
    threads: int | None = None,
) -> Rebuilt | list[Rebuilt]:
    """Rebuild a sentence from a line of terms, or one from each line of a list or a TSR file.

    Without `input`, the model's vocabulary tells stems from words. With a `distortion_limit`, terms may change places.
    """
    check_positive(beam=beam, threads=threads)
    if isinstance(terms, str):
        lines = [terms]
    else:
        lines = _native.read_terms(terms) if isinstance(terms, os.PathLike) else list(terms)
    found = _native.decode(native(model), lines, input, (beam, distortion_limit), 1, threads)
    return Rebuilt(*found[0][0]) if isinstance(terms, str) else [Rebuilt(*best) for (best,) in found]


def nbest(
    terms: str,
    count: int,
    *,
    model: Model | None = None,
    input: Reading | None = None,
    beam: int | None = None,
    distortion_limit: int = 0,
) -> list[Rebuilt]:
    """Up to `count` different sentences for a line of terms, best first."""
    check_positive(count=count, beam=beam)
    (found,) = _native.decode(native(model), [terms], input, (beam, distortion_limit), count, None)
    return [Rebuilt(*sentence) for sentence in found]
