"""Summaries of articles about one story, and their salient terms."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from . import _native
from ._inputs import Articles, Path, check_names, check_positive, cluster
from ._model import Model, native

if TYPE_CHECKING:
    from typing_extensions import Unpack

Method: TypeAlias = Literal["coverage", "lsa", "centroid"]


class ContentOptions(TypedDict, total=False):
    """What chooses the content. Each is as the command's flag of the same name."""

    model: Model | None
    method: Method
    words: int
    cutoff: float
    lang: str | None
    layout: Literal["prose", "lines"]
    mixed: Literal["combined", "sys1", "sys2", "sys3"]
    weights: str | Path | None


class SummaryOptions(ContentOptions, total=False):
    """Those, the wording, and what the reader wants."""

    rewrite: Literal["anchored", "none", "free"] | None
    query: str | None
    known: Articles | None


DEFAULTS: Mapping[str, object] = {
    "method": "coverage",
    "words": 100,
    "cutoff": 10.0,
    "lang": None,
    "layout": "prose",
    "mixed": "combined",
    "weights": None,
}


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of a summary, and where it came from."""

    text: str
    source: str
    """The original sentence, exactly as its article has it."""
    document: str | int
    """That article's id, or else its place among the articles, from 0."""
    start: int
    end: int
    """`source` is `text[start:end]` of the article."""
    kept: tuple[tuple[int, int], ...]
    """Where each stretch of `source` that the summary keeps starts and ends."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Summary:
    """A summary, with the source of each sentence."""

    sentences: tuple[Sentence, ...]
    notes: tuple[str, ...]
    """Where it was not made quite as asked."""
    id: str | int | None
    """The cluster's own, if it has one."""
    _page: bytes = field(repr=False, compare=False)

    @property
    def text(self) -> str:
        """One sentence a line."""
        return "\n".join(sentence.text for sentence in self.sentences)

    def __str__(self) -> str:
        return self.text

    def html(self) -> str:
        """A page that works offline, on which choosing a sentence shows it in its article."""
        return _native.page(self._page, False)

    def _repr_html_(self) -> str:
        return _native.page(self._page, True)


def summarize(articles: Articles, **options: "Unpack[SummaryOptions]") -> Summary:
    """Summarize articles about one story.

    `articles` are texts, mappings with a `text`, or paths of files and folders. They may also be one mapping with
    `documents`, whose `topic` and `narrative` are the query unless `query` is given; an empty `query` is none.
    """
    return summarize_each([articles], threads=1, **options)[0]


def summarize_each(
    clusters: Path | Iterable[Articles], *, threads: int | None = None, **options: "Unpack[SummaryOptions]"
) -> list[Summary]:
    """Summarize many stories on all cores. Each is as `summarize` takes it, or a line of a file of clusters."""
    if isinstance(clusters, (str, Mapping)):
        raise TypeError("clusters must be a list of stories, or the pathlib.Path of a file with one on each line")
    check_names(options, SummaryOptions)
    batch = clusters if isinstance(clusters, os.PathLike) else [cluster(articles) for articles in clusters]
    return [to_summary(*answer) for answer in _run(batch, options, threads, is_tsr=False)]


def tsr(articles: Articles, *, stemmed: bool = False, **options: "Unpack[ContentOptions]") -> list[str]:
    """The salient terms of a story, one sentence's a line, for `decode` to rebuild. The default method is `lsa`."""
    check_names(options, ContentOptions)
    answer = json.loads(_run([cluster(articles)], {"method": "lsa", **options}, 1, is_tsr=True)[0][0])
    for note in answer["notes"]:
        warnings.warn(note, stacklevel=2)
    return list(answer["stems"]) if stemmed else [sentence["terms"] for sentence in answer["sentences"]]


def _run(
    batch: Path | list[str | list[Path]], options: Mapping[str, Any], threads: int | None, is_tsr: bool
) -> list[tuple[str, bytes]]:
    check_positive(words=options.get("words"), threads=threads)
    known = options.get("known")
    request = {"rewrite": None, "query": None, **options, "is_tsr": is_tsr}
    request["known"] = None if known is None else cluster(known)
    return _native.summarize(native(options.get("model")), batch, {**DEFAULTS, **options}, request, threads)


def to_summary(fields: str, page: bytes) -> Summary:
    def sentence(found: Mapping[str, Any]) -> Sentence:
        kept = tuple((start, end) for start, end in found.get("kept", ()))
        return Sentence(found["text"], found["source"], found["document"], found["start"], found["end"], kept)

    answer = json.loads(fields)
    return Summary(tuple(map(sentence, answer["sentences"])), tuple(answer["notes"]), answer["id"], page)
