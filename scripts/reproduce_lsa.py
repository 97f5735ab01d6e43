#!/usr/bin/env python3
"""Reproduce both tables of Steinberger, Turchi, Kabadjov, Steinberger and Cristianini (2010).

Their data is TAC 2009, set A, at 100 words. Each cell has our figure, and the published one
in brackets. Options after the model go to `unstem summarize`: `--weighting entropy
--sentence-weighting equal` is the published matrix.
"""

import argparse
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from measure import print_table
from summaries import Quality, judge, summarize

WORDS = 100
CUTOFFS = (100, 15, 10, 5, 1)
COLUMNS = ("extract", *(f"{cutoff}%" for cutoff in CUTOFFS))

# A row's label, how to write our figure, and the published figure for each column.
Row = tuple[str, Callable[[Quality], str], str]
ROUGE: Sequence[Row] = (
    ("ROUGE-1", lambda ours: f"{ours.recalls[0]:.3f}"[1:], ".371 .361 .362 .365 .372 .298"),
    ("ROUGE-2", lambda ours: f"{ours.recalls[1]:.3f}"[1:], ".096 .080 .081 .083 .083 .083"),
    ("ROUGE-SU4", lambda ours: f"{ours.recalls[2]:.3f}"[1:], ".131 .125 .126 .128 .131 .104"),
)
SHAPE: Sequence[Row] = (
    ("sentences a summary", lambda ours: f"{ours.sentences:.2f}", "- 3.80 3.95 4.39 5.18 12.58"),
    ("words a sentence", lambda ours: f"{ours.words / ours.sentences:.2f}", "- 26.24 25.10 22.61 19.08 7.55"),
    ("words a summary", lambda ours: f"{ours.words:.2f}", "- 99.59 99.25 99.18 98.86 94.96"),
)


def cells(row: Row, results: Sequence[Quality]) -> list[str]:
    label, show, published = row
    pairs = zip(results, published.split(), strict=True)
    return [label, *(show(ours) if theirs == "-" else f"{show(ours)} ({theirs})" for ours, theirs in pairs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    parser.add_argument("clusters", type=Path, help="clusters with references, as JSON Lines")
    parser.add_argument("model", type=Path, help="the model that rebuilds the sentences")
    parser.add_argument("options", nargs=argparse.REMAINDER)
    args = parser.parse_args()

    work = Path(tempfile.mkdtemp(prefix="unstem-lsa-"))
    wordings = [["--rewrite", "none"], *(["--rewrite", "free", "--cutoff", str(cutoff)] for cutoff in CUTOFFS)]
    results = []
    for column, wording in zip(COLUMNS, wordings, strict=True):
        output = work / f"{column.rstrip('%')}.jsonl"
        options = ["--method", "lsa", "--model", args.model, "--words", WORDS, *wording, *args.options]
        summarize(args.unstem, args.clusters, options, output)
        results.append(judge(args.unstem, output, args.clusters, WORDS))
    for table in (ROUGE, SHAPE):
        print_table(["", *COLUMNS], [cells(row, results) for row in table])
    print(f"The summaries are in {work}")


if __name__ == "__main__":
    main()
