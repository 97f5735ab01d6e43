#!/usr/bin/env python3
"""Summarize a set of clusters with sumy's LSA and with unstem, side by side on one thread.

SUMY_PYTHON names a Python that has sumy, numpy and NLTK's punkt_tab data.
Each time is the median of the runs, and includes starting the program.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from measure import Command, Cost, megabytes, print_table, run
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


def median(costs: list[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.cpu_seconds)[len(costs) // 2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clusters", type=Path, help="clusters with references, as JSON Lines")
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    parser.add_argument("--words", type=int, default=100)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    python = os.environ.get("SUMY_PYTHON") or sys.exit("set SUMY_PYTHON to a Python that has sumy")

    work = Path(tempfile.mkdtemp(prefix="unstem-sumy-"))
    output = work / "sumy.jsonl"
    command: Command = [python, Path(__file__).with_name("sumy_lsa.py"), args.clusters, args.words]
    peer = median([run(command, work / "sumy.log", stdout=output, env=ONE_THREAD) for _ in range(args.runs)])
    results = [("sumy's LSA", peer, output)]
    for method, rewrite in SYSTEMS:
        output = work / f"{method}-{rewrite}.jsonl"
        options = ["--method", method, "--rewrite", rewrite, "--words", args.words, "--threads", 1]
        cost = median([summarize(args.unstem, args.clusters, options, output) for _ in range(args.runs)])
        results.append((f"`--method {method} --rewrite {rewrite}`", cost, output))

    rows = [
        [
            name,
            *(f"{recall:.3f}"[1:] for recall in judge(args.unstem, output, args.clusters, args.words).recalls),
            f"{cost.cpu_seconds:.3f}",
            megabytes(cost.peak_bytes),
            f"{peer.cpu_seconds / cost.cpu_seconds:.0f}",
        ]
        for name, cost, output in results
    ]
    print_table(["", *map(str.upper, MEASURES), "CPU s", "peak MB", "speed-up"], rows)


if __name__ == "__main__":
    main()
