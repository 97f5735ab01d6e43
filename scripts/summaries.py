"""What the summary scripts share: summarizing a set of clusters with unstem, and scoring the result."""

import json
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Cost, run

MEASURES = ("rouge-1", "rouge-2", "rouge-su4")


@dataclass(frozen=True)
class Quality:
    """Mean recall for each of MEASURES, and the mean shape of a summary."""

    recalls: tuple[float, ...]
    sentences: float
    words: float


def summarize(unstem: str, clusters: Path, options: Command, output: Path) -> Cost:
    command: Command = [unstem, "summarize", "--clusters", clusters, *options]
    return run(command, output.with_suffix(".log"), stdout=output)


def judge(unstem: str, summaries: Path, clusters: Path, words: int) -> Quality:
    """Score a file of {"id", "summary"} lines against the references of `clusters`."""
    report = summaries.with_suffix(".rouge")
    inputs: Command = ["--summaries", summaries, "--references", clusters]
    command: Command = [unstem, "eval", "rouge", *inputs, "--words", words, "--stem", "--format", "json"]
    run(command, summaries.with_suffix(".log"), stdout=report)
    scores = json.loads(report.read_text("utf-8"))
    with open(summaries, encoding="utf-8") as lines:
        texts: list[str] = [json.loads(line)["summary"] for line in lines]
    return Quality(
        tuple(scores[measure]["recall"] for measure in MEASURES),
        sum(len(text.splitlines()) for text in texts) / len(texts),
        sum(len(text.split()) for text in texts) / len(texts),
    )
