from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import TypeAlias, final

_Path: TypeAlias = str | PathLike[str]
_Options: TypeAlias = Mapping[str, object]
_Search: TypeAlias = tuple[int | None, int]
_Topic: TypeAlias = tuple[str, list[str]]
_Progress: TypeAlias = Callable[[str, float | None], object]

__all__ = [
    "VERSION",
    "Model",
    "bleu",
    "compress",
    "count",
    "decode",
    "digest",
    "main",
    "page",
    "read_lines",
    "read_terms",
    "read_topics",
    "rouge",
    "summarize",
    "train",
    "tune",
]

VERSION: str

@final
class Model:
    @staticmethod
    def builtin() -> Model: ...
    @staticmethod
    def load(path: _Path) -> Model: ...
    @staticmethod
    def from_bytes(bytes: bytes) -> Model: ...
    def to_bytes(self) -> bytes: ...
    def save(self, path: _Path) -> None: ...
    def describe(self) -> str: ...

def main(words: list[str]) -> int: ...
def decode(
    model: Model, lines: list[str], reading: str | None, search: _Search, count: int, threads: int | None
) -> list[list[tuple[str, float, float]]]: ...
def compress(
    model: Model, sentences: list[str], words: int | None, ratio: float, threads: int | None
) -> list[tuple[str, list[list[int]], bool]]: ...
def summarize(
    model: Model,
    clusters: PathLike[str] | Sequence[str | Sequence[_Path]],
    options: _Options,
    request: _Options,
    threads: int | None,
) -> list[tuple[str, bytes]]: ...
def digest(
    model: Model,
    feed: Sequence[str | Sequence[_Path]],
    options: _Options,
    request: tuple[str, float | None, int | None],
    threads: int | None,
) -> list[tuple[str, tuple[str, bytes]]]: ...
def page(packed: bytes, is_framed: bool) -> str: ...
def count(corpus: _Options, path: _Path, threads: int | None, progress: _Progress) -> None: ...
def train(
    corpus: _Options, base: Model | None, options: _Options, threads: int | None, progress: _Progress
) -> tuple[Model, bool]: ...
def tune(
    model: Model, dev: list[str], tuning: tuple[str, int, _Search], threads: int | None, progress: _Progress
) -> Model: ...
def bleu(pairs: list[tuple[str, str]], cased: bool) -> tuple[float, list[float], float, float]: ...
def rouge(topics: list[_Topic], options: _Options) -> list[tuple[str, list[list[float]]]]: ...
def read_lines(path: _Path) -> list[str]: ...
def read_terms(path: _Path) -> list[str]: ...
def read_topics(summaries: _Path, references: Sequence[_Path]) -> list[_Topic]: ...
