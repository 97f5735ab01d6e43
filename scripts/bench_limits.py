#!/usr/bin/env python3
"""Give unstem inputs far beyond the usual, with 2 GB of address space, and see that each run ends cleanly in time."""

import argparse
import gzip
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import MAXRSS_UNIT, megabytes, print_table

MEMORY = 2 << 30
SECONDS = 30
TRAIN = "train {} --features basic --output model"
PAIRS = "pairs {} --source stems --target tokens"
NAMED = {"train", "pairs", "decode", "summarize", "tsr", "tune", "--method", "lsa", "centroid"}
CASES = {
    "a 100 MB line": ("line", (TRAIN, PAIRS, "decode {}", "summarize {}", "tsr {}", "tune -m tiny --dev {}")),
    "a line of 10,000 terms": ("terms", (TRAIN, "decode {}", "summarize {}", "tsr {}", "tune -m tiny --dev {}")),
    "a cluster of 10,000 articles": (
        "cluster.jsonl",
        ("summarize {}", "summarize {} --method lsa", "summarize {} --method centroid", "tsr {}"),
    ),
    "4 GB in a small archive": ("bomb.gz", (TRAIN, PAIRS, "summarize {}")),
}


def write_inputs(work: Path, corpus: Path) -> None:
    with open(corpus, encoding="utf-8") as lines, open(work / "cluster.jsonl", "w", encoding="utf-8") as cluster:
        sentences = (line.strip() for line in lines if line.strip())
        opening = [next(sentences) for _ in range(2000)]
        for _ in range(10_000):
            print(json.dumps({"text": "\n\n".join(next(sentences) for _ in range(25))}), file=cluster)
    words = [word for word in " ".join(opening).split() if word.isalpha() and len(word) > 5]
    (work / "terms").write_text(" ".join(random.Random(0).choices(words, k=10_000)) + "\n", encoding="utf-8")
    (work / "small").write_text("\n".join(opening), encoding="utf-8")
    piece = " ".join(opening).encode()
    with open(work / "line", "wb") as line:
        line.writelines(piece for _ in range(100_000_000 // len(piece) + 1))
    (work / "bomb.gz").write_bytes(gzip.compress(b"The dam held.\n" * 300_000) * 1000)


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (2 * SECONDS, 2 * SECONDS))


def attempt(command: list[str], work: Path) -> tuple[bool, list[str]]:
    """Whether the run ended cleanly, and its cells in the table."""
    with open(work / "log", "ab") as log:
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=work, stdout=subprocess.DEVNULL, stderr=log, preexec_fn=cap)  # noqa: PLW1509
        _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    cpu, wall = usage.ru_utime + usage.ru_stime, time.perf_counter() - start
    outcome = {0: "finished", 1: "refused"}.get(child.returncode, f"died ({child.returncode})")
    cells = [outcome, f"{cpu:.1f}", f"{wall:.1f}", megabytes(usage.ru_maxrss * MAXRSS_UNIT)]
    return child.returncode in (0, 1) and min(cpu, wall) < SECONDS, cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="at least 252,000 sentences of news, one a line")
    parser.add_argument("--unstem", default="unstem", help="the command to measure, by name or absolute path")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="unstem-limits-") as folder:
        work = Path(folder)
        write_inputs(work, args.corpus)
        subprocess.run(
            [args.unstem, "train", "small", "--features=basic", "--no-tune", "-o", "tiny"], cwd=work, check=True
        )
        rows, are_clean = [], True
        for name, (file, commands) in CASES.items():
            for command in commands:
                is_clean, cells = attempt([args.unstem, *command.format(file).split(), "--threads", "2"], work)
                are_clean &= is_clean
                rows.append([name, " ".join(word for word in command.split() if word in NAMED), *cells])
        print((work / "log").read_text(encoding="utf-8"), file=sys.stderr)
    print_table(["input", "command", "outcome", "CPU s", "wall s", "peak MB"], rows)
    sys.exit(not are_clean)


if __name__ == "__main__":
    main()
