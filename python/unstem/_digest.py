"""Sorts a feed of articles into stories."""

import json
import os
from dataclasses import dataclass
from typing import Literal

from . import _native
from ._inputs import Articles, check_positive, cluster, document, listed, refuse_file_names
from ._model import Model, native
from ._summarize import DEFAULTS, Summary, to_summary


@dataclass(frozen=True, slots=True)
class Story:
    """One story of a feed."""

    headline: str
    summary: Summary
    documents: tuple[str | int, ...]
    """The ids of its articles and their reprints. An article without an id goes by its place in the feed, from 0."""
    problem: str | None
    """Why the summary is empty, if it is."""

    def _repr_html_(self) -> str:
        return self.summary._repr_html_()


def digest(
    feed: Articles,
    *,
    stories: int | None = None,
    words: int = 100,
    rewrite: Literal["anchored", "none", "free"] = "anchored",
    similarity: float | None = None,
    lang: str | None = None,
    model: Model | None = None,
    threads: int | None = None,
) -> list[Story]:
    """Sort articles into stories, the largest first, and give a headline and a summary to all or the first `stories`."""
    check_positive(stories=stories, words=words, threads=threads)
    articles = list(listed(feed))
    refuse_file_names(articles)
    are_paths = all(isinstance(article, os.PathLike) for article in articles)
    # One by one, since a feed may be larger than any cluster.
    parts = [cluster(articles)] if are_paths else [cluster(document(article)) for article in articles]
    options = {**DEFAULTS, "words": words, "lang": lang}
    found = []
    for fields, summary in _native.digest(native(model), parts, options, (rewrite, similarity, stories), threads):
        story = json.loads(fields)
        found.append(Story(story["headline"], to_summary(*summary), tuple(story["documents"]), story["problem"]))
    return found
