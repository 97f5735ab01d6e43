"""Counting, training and tuning."""

import os
import warnings
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

from . import _native
from ._inputs import (
    Articles,
    Lines,
    Path,
    check_names,
    check_positive,
    document,
    lines,
    listed,
    refuse_file_names,
)
from ._model import Model, native

if TYPE_CHECKING:
    from typing_extensions import Unpack

Progress: TypeAlias = Callable[[str, float | None], object]
"""Hears what is being done, and the share of the work that is behind, if that is known. It may raise to stop."""


class CorpusOptions(TypedDict, total=False):
    """How text is read. Each but `progress` is as the command's flag of the same name; `memory` is in bytes."""

    counts: Iterable[str | Path]
    lang: str | None
    stopwords: Lines | None
    layout: Literal["prose", "lines"] | None
    memory: int | None
    temp_dir: str | Path | None
    threads: int | None
    progress: Progress | None


class TrainingOptions(CorpusOptions, total=False):
    """Those, and what is learned from it. `max_size` is in bytes."""

    dev: Lines | None
    tune: bool
    base: Model | None
    order: int
    features: Literal["basic", "full"]
    max_size: int | None
    seed: int


def train(corpus: Articles = (), **options: "Unpack[TrainingOptions]") -> Model:
    """Learn a model from articles or paths, and from the files `counts`.

    It is tuned on the sentences of `dev`, or else on some that are held out. With `base`, that model is adapted, and
    keeps its language, stop list, order and features. A file that cannot be read is an error.
    """
    check_names(options, TrainingOptions)
    check_positive(order=options.get("order"), max_size=options.get("max_size"))
    base, dev = options.get("base"), options.get("dev")
    learning = {"tune": True, "order": 5, "features": "full", "max_size": None, "seed": 0, **options}
    learning["dev"] = None if dev is None else lines(dev)
    text, threads, progress = _corpus(corpus, options), options.get("threads"), options.get("progress") or _ignore
    model, is_too_small = _native.train(text, None if base is None else native(base), learning, threads, progress)
    if is_too_small:
        warnings.warn("the corpus is too small or repetitive to hold out a dev set, so it is not tuned", stacklevel=2)
    return Model(model)


def count(corpus: Articles, output: str | Path, **options: "Unpack[CorpusOptions]") -> None:
    """Read part of a corpus, and the files `counts`, into one count file for `train`."""
    check_names(options, CorpusOptions)
    _native.count(_corpus(corpus, options), output, options.get("threads"), options.get("progress") or _ignore)


def tune(
    model: Model,
    dev: Lines,
    *,
    method: Literal["mert", "mira"] = "mert",
    beam: int | None = None,
    distortion_limit: int = 0,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Model:
    """A copy of `model` whose weights are tuned for BLEU on the sentences of `dev`, which it was not trained on."""
    check_positive(beam=beam, threads=threads)
    tuning = (method, seed, (beam, distortion_limit))
    return Model(_native.tune(native(model), lines(dev), tuning, threads, progress or _ignore))


def _corpus(corpus: Articles, options: CorpusOptions) -> dict[str, object]:
    check_positive(memory=options.get("memory"), threads=options.get("threads"))
    articles, stopwords = list(listed(corpus)), options.get("stopwords")
    are_paths = all(isinstance(article, os.PathLike) for article in articles)
    refuse_file_names(articles)
    return {
        **dict.fromkeys(["lang", "layout", "memory", "temp_dir"]),
        **options,
        "paths": articles if are_paths else [],
        "texts": [] if are_paths else [document(article).get("text") or "" for article in articles],
        "counts": list(listed(options.get("counts", ()))),
        "stopwords": None if stopwords is None else "\n".join(lines(stopwords)),
    }


def _ignore(stage: str, done: float | None) -> None:
    pass
