"""ROUGE recall with confidence intervals, for sets that have few clusters."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from measure import Command, run

Record = dict[str, Any]


def read_records(path: Path) -> list[Record]:
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def write_records(path: Path, records: Iterable[Mapping[str, Any]]) -> Path:
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), "utf-8")
    return path


def compare(unstem: str, summaries: Path, rival: Path, clusters: Path, options: Command) -> Record:
    """The report of `unstem eval rouge` on `summaries`, with their differences from the `rival` ones."""
    report = summaries.with_suffix(".rouge")
    inputs: Command = ["--summaries", summaries, "--against", rival, "--references", clusters]
    command: Command = [unstem, "eval", "rouge", *inputs, *options, "--format", "json"]
    run(command, summaries.with_suffix(".log"), stdout=report)
    scores: Record = json.loads(report.read_text("utf-8"))
    return scores


def recall(scores: Record, sign: str = "") -> str:
    """A recall and its interval, as `.123 (.100 to .150)`."""
    mean, low, high = (
        f"{value:{sign}.3f}".replace("0.", ".") for value in (scores["recall"], *scores["recall_interval"])
    )
    return f"{mean} ({low} to {high})"
