"""unstem on Spark. It needs `pip install unstem[spark]`, on the driver and on every executor.

Every task gives the same result each time it runs, so Spark may retry it.
"""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyspark import StorageLevel
from pyspark.sql import Column, DataFrame, Row, functions

import unstem

from ._decode import Reading
from ._inputs import DOCUMENT_FIELDS, check_names, lines, listed
from ._model import Model
from ._train import CorpusOptions, TrainingOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._summarize import SummaryOptions

__all__ = ["decode", "summarize", "train"]

# A partition's counts travel in pieces, since Spark takes no record of over 2 GB.
_PIECE_BYTES = 1 << 24

_SUMMARY = """struct<
    summary: string,
    sentences: array<struct<text: string, source: string, document: string, start: long, end: long>>,
    notes: array<string>,
    error: string
>"""


def summarize(articles: DataFrame, by: str | Sequence[str] = "story", **options: "Unpack[SummaryOptions]") -> DataFrame:
    """One row a story: the columns `by`, and `summary`, `sentences`, `notes` and `error`.

    `articles` has a column `text`, and perhaps `id`, `title`, `date`, `lang`, `translation` and `alignment`. A story's
    articles are put in the order of those columns, `id` first. `options` are those of `unstem.summarize`. A story that
    cannot be summarized has only an `error`.
    """
    # A wrong option fails here, and not in every row.
    unstem.summarize_each([], **options)

    def answer(rows: list[Row]) -> tuple[Any, ...]:
        try:
            summary = unstem.summarize([row.asDict() for row in rows], **options)
        except ValueError as error:
            return None, None, None, str(error)
        sentences = [(line.text, line.source, str(line.document), line.start, line.end) for line in summary.sentences]
        return summary.text, sentences, list(summary.notes), None

    keys = [by] if isinstance(by, str) else list(by)
    rows = functions.sort_array(functions.collect_list(functions.struct(*_article_columns(articles))))
    stories = articles.groupBy(*keys).agg(rows.alias("_articles"))
    summary = functions.udf(answer, _SUMMARY, useArrow=False)("_articles")
    return stories.select(*stories.columns[:-1], functions.inline(functions.array(summary)))


def decode(
    terms: Column | str,
    *,
    model: Model | None = None,
    input: Reading | None = None,
    beam: int | None = None,
    distortion_limit: int = 0,
) -> Column:
    """The sentence that is rebuilt from each line of a column of terms. A null stays null."""

    def answer(line: str | None) -> str | None:
        if line is None:
            return None
        return unstem.decode(line, model=model, input=input, beam=beam, distortion_limit=distortion_limit).text

    # A wrong option fails here, and not in every task.
    answer("")
    return functions.udf(answer, "string", useArrow=False)(terms)


def train(articles: DataFrame, **options: "Unpack[TrainingOptions]") -> Model:
    """Count each partition of the column `text` where it lies, and learn a model from the counts on the driver.

    `options` are those of `unstem.train`, but the language is not told from the text: `lang` is `en` unless given.
    """
    check_names(options, TrainingOptions)
    stopwords = options.get("stopwords")
    reading: CorpusOptions = {
        "lang": options.get("lang") or "en",
        "stopwords": None if stopwords is None else lines(stopwords),
        "layout": options.get("layout"),
        "threads": 1,
    }

    def count(partition: int, rows: Iterable[Row]) -> Iterator[tuple[int, bytes]]:
        with tempfile.TemporaryDirectory() as folder:
            unstem.count(({"text": row[0]} for row in rows), Path(folder, "counts"), **reading)
            with Path(folder, "counts").open("rb") as file:
                while piece := file.read(_PIECE_BYTES):
                    yield partition, piece

    # A wrong option fails here, and not in every task.
    list(count(0, []))
    pieces = articles.select("text").rdd.mapPartitionsWithIndex(count)
    with tempfile.TemporaryDirectory(dir=options.get("temp_dir")) as folder:
        try:
            # The driver fetches one partition at a time, so they are all counted first, side by side.
            pieces.persist(StorageLevel.DISK_ONLY).count()
            for partition, piece in pieces.toLocalIterator(prefetchPartitions=True):
                with Path(folder, str(partition)).open("ab") as file:
                    file.write(piece)
        finally:
            pieces.unpersist()
        options["lang"], options["stopwords"] = reading["lang"], reading["stopwords"]
        options["counts"] = [*listed(options.get("counts", ())), *sorted(Path(folder).iterdir())]
        return unstem.train(**options)


def _article_columns(articles: DataFrame) -> list[Column]:
    """An article without text is an empty one. A date is cast by Spark, so no executor's time zone bears on it."""
    special = {"text": functions.coalesce(articles["text"], functions.lit(""))}
    if "date" in articles.columns:
        special["date"] = articles["date"].cast("string")
    names = [name for name in DOCUMENT_FIELDS if name in special or name in articles.columns]
    return [(special[name] if name in special else articles[name]).alias(name) for name in names]
