"""Shortens single sentences."""

from dataclasses import dataclass
from typing import overload

from . import _native
from ._inputs import Lines, check_positive, lines
from ._model import Model, native


@dataclass(frozen=True, slots=True)
class Compressed:
    """A shortened sentence."""

    text: str
    kept: tuple[tuple[int, int], ...]
    """Where each stretch of the sentence that `text` keeps starts and ends."""
    fits: bool
    """False if no safe form is short enough. `text` is then the shortest that is safe."""

    def __str__(self) -> str:
        return self.text


@overload
def compress(  # type: ignore[overload-overlap]
    sentences: str, *, words: int | None = None, ratio: float = 0.7, model: Model | None = None
) -> Compressed: ...
@overload
def compress(
    sentences: Lines,
    *,
    words: int | None = None,
    ratio: float = 0.7,
    model: Model | None = None,
    threads: int | None = None,
) -> list[Compressed]: ...
def compress(
    sentences: str | Lines,
    *,
    words: int | None = None,
    ratio: float = 0.7,
    model: Model | None = None,
    threads: int | None = None,
) -> Compressed | list[Compressed]:
    """Shorten an English sentence, or each of a list or a file, to `words` or else to a `ratio` of its own."""
    check_positive(words=words, threads=threads)
    batch = [sentences] if isinstance(sentences, str) else lines(sentences)
    found = [
        Compressed(text, tuple((start, end) for start, end in kept), fits)
        for text, kept, fits in _native.compress(native(model), batch, words, ratio, threads)
    ]
    return found[0] if isinstance(sentences, str) else found
