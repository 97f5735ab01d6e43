"""From the strings, lists and paths that users pass to what the native code takes."""

import io
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from . import _native

Path: TypeAlias = os.PathLike[str]
Lines: TypeAlias = Path | Iterable[str]
Article: TypeAlias = str | Mapping[str, Any]
"""The text, or a mapping with `text` and perhaps `id`, `title`, `date`, `lang`, `translation` and `alignment`."""
Articles: TypeAlias = Article | Path | Iterable[Article] | Iterable[Path]

DOCUMENT_FIELDS = ("id", "title", "date", "lang", "text", "translation", "alignment")
LONGEST_FILE_NAME = 4096


def check_names(options: Mapping[str, object], kind: type) -> None:
    for name in sorted(options.keys() - kind.__annotations__.keys()):
        raise TypeError(f"there is no option {name!r}; there are {', '.join(kind.__annotations__)}")


def check_positive(**numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is None:
            continue
        if not hasattr(number, "__index__"):
            raise TypeError(f"{name} must be a whole number, not {number!r}")
        if number < 1:
            raise ValueError(f"{name} must be at least 1, not {number}")


def refuse_file_names(texts: Sequence[object]) -> None:
    """Text is never opened as a file, since it may come from anyone. Nor is a file's name quietly taken for text."""
    if texts and all(
        isinstance(text, str) and len(text) < LONGEST_FILE_NAME and os.path.exists(text) for text in texts
    ):
        raise TypeError(f"a str is text, but {texts[0]!r} names a file or folder; pass pathlib.Path({texts[0]!r})")


def lines(source: Lines) -> list[str]:
    if isinstance(source, os.PathLike):
        return _native.read_lines(source)
    found = (
        [line.rstrip("\n") for line in io.StringIO(source, newline=None)] if isinstance(source, str) else list(source)
    )
    if isinstance(source, str):
        refuse_file_names(found)
    return found


def listed(articles: str | Path | Iterable[Any]) -> Iterable[Any]:
    return [articles] if isinstance(articles, (str, Mapping, os.PathLike)) else articles


def document(article: Article) -> dict[str, object]:
    if isinstance(article, str):
        return {"text": article}
    if not isinstance(article, Mapping):
        raise TypeError(f"articles must be all paths, or all strings and mappings; one is {type(article).__name__}")
    if "text" not in article:
        raise ValueError(f"an article needs a 'text', but this one has only {list(article)}")
    # NaN, which is how a data frame marks a missing value, is the one thing that differs from itself.
    return {name: value for name in DOCUMENT_FIELDS if (value := article.get(name)) == value}


def to_json(record: object) -> str:
    def plain(value: Any) -> object:
        if hasattr(value, "isoformat"):
            return value.isoformat()
        return value.tolist() if hasattr(value, "tolist") else str(value)

    return json.dumps(record, default=plain)


def cluster(articles: Articles) -> str | list[Path]:
    """The paths, or a line as `--clusters` reads it."""
    fields: dict[str, object] = {}
    if isinstance(articles, Mapping) and "documents" in articles:
        fields = {name: articles.get(name) for name in ("id", "topic", "narrative")}
        articles = articles["documents"]
    found = list(listed(articles))
    if found and all(isinstance(article, os.PathLike) for article in found):
        return found
    refuse_file_names(found)
    return to_json({**fields, "documents": [document(article) for article in found]})
