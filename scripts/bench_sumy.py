#!/usr/bin/env python3
"""Summarize a set of clusters with sumy's LSA and with unstem, side by side on one thread.

SUMY_PYTHON names a Python that has sumy, numpy and NLTK's punkt_tab data.
Each time is the median of the runs, and includes starting the program.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measure import Command, Cost, in_turn, megabytes, print_table, run
from summaries import MEASURES, judge, summarize

SYSTEMS = (
    ("coverage", "anchored"),
    ("coverage", "none"),
    ("lsa", "none"),
    ("centroid", "none"),
    ("lsa", "free"),
    ("centroid", "free"),
)
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Result:
    name: str
    cost: Cost
    output: Path


def measure(
    unstem: str, clusters: Path, words: int, systems: Sequence[tuple[str, str]], runs: int, work: Path
) -> list[Result]:
    """sumy's result, and then that of each method and rewrite."""
    python = os.environ.get("SUMY_PYTHON") or sys.exit("set SUMY_PYTHON to a Python that has sumy")
    command: Command = [python, Path(__file__).with_name("sumy_lsa.py"), clusters, words]
    names, outputs = ["sumy's LSA"], [work / "sumy.jsonl"]
    jobs = [partial(run, command, work / "sumy.log", stdout=outputs[0], env=ONE_THREAD)]
    for method, rewrite in systems:
        names.append(f"`--method {method} --rewrite {rewrite}`")
        outputs.append(work / f"{method}-{rewrite}.jsonl")
        options: Command = ["--method", method, "--rewrite", rewrite, "--words", words, "--threads", 1]
        jobs.append(partial(summarize, unstem, clusters, options, outputs[-1]))
    return list(map(Result, names, in_turn(runs, *jobs), outputs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clusters", type=Path, help="clusters with references, as JSON Lines")
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    parser.add_argument("--words", type=int, default=100)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    work = Path(tempfile.mkdtemp(prefix="unstem-sumy-"))
    results = measure(args.unstem, args.clusters, args.words, SYSTEMS, args.runs, work)
    rows = [
        [
            result.name,
            *(f"{recall:.3f}"[1:] for recall in judge(args.unstem, result.output, args.clusters, args.words).recalls),
            f"{result.cost.cpu_seconds:.3f}",
            megabytes(result.cost.peak_bytes),
            f"{results[0].cost.cpu_seconds / result.cost.cpu_seconds:.0f}",
        ]
        for result in results
    ]
    print_table(["", *map(str.upper, MEASURES), "CPU s", "peak MB", "speed-up"], rows)


if __name__ == "__main__":
    main()
