#!/usr/bin/env python3
"""Compare the CPU time of the Python package with that of the compiled command.

Install it with pip: sources without their bytecode are compiled at every start.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from measure import Command, print_table, run

PROGRAM = "import json, pathlib, sys, unstem; file = pathlib.Path(sys.argv[1]); print({!r}.join(map(str, {})))"
DECODE_BATCH = PROGRAM.format("\n", "unstem.decode(file, threads=1)")
DECODE_CALLS = PROGRAM.format("\n", "map(unstem.decode, file.read_text().splitlines())")
SUMMARIZE_BATCH = PROGRAM.format("\n\n", "unstem.summarize_each(file, threads=1)")
SUMMARIZE_CALLS = PROGRAM.format("\n\n", "map(unstem.summarize, map(json.loads, file.open()))")


def compare(command: Command, programs: list[str], lines: list[str], repeats: int) -> list[float]:
    """The least CPU seconds of the command and of each program, which take turns and must all print the same."""
    with tempfile.TemporaryDirectory() as folder:
        source, output, log = (Path(folder, name) for name in ("source", "output", "log"))
        source.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        commands = [command, *([sys.executable, "-c", program] for program in programs)]
        times: list[list[float]] = [[] for _ in commands]
        outputs = set()
        for _ in range(repeats):
            for words, seconds in zip(commands, times, strict=True):
                seconds.append(run([*words, source], log, stdout=output).cpu_seconds)
                outputs.add(output.read_bytes())
    if len(outputs) != 1:
        sys.exit(f"the package and `unstem {command[1]}` disagree")
    return [min(seconds) for seconds in times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unstem", default="target/release/unstem", help="the command that cargo built")
    parser.add_argument("--stems", type=Path, required=True, help="lines of stems")
    parser.add_argument("--clusters", type=Path, required=True, help="a set of clusters")
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    stems, clusters = (path.read_text(encoding="utf-8").splitlines() for path in (args.stems, args.clusters))
    decode = [args.unstem, "decode", "--threads", "1"]
    summarize = [args.unstem, "summarize", "--threads", "1", "--format", "text", "--clusters"]

    start = compare(decode, [DECODE_BATCH, DECODE_CALLS], stems[:1], args.repeats)
    # A line of one term takes so little time that the cost of a call stands out from the noise.
    short = [term for line in stems for term in line.split()]
    jobs = {
        f"decode {len(stems):,} lines": (decode, [DECODE_BATCH, DECODE_CALLS], stems),
        f"decode {len(short):,} single terms": (decode, [DECODE_BATCH, DECODE_CALLS], short),
        f"summarize {len(clusters):,} clusters": (summarize, [SUMMARIZE_BATCH, SUMMARIZE_CALLS], clusters),
        "summarize those five times over": (summarize, [SUMMARIZE_BATCH, SUMMARIZE_CALLS], clusters * 5),
    }
    rows = []
    for name, (command, programs, lines) in jobs.items():
        native, batch, calls = compare(command, programs, lines, args.repeats)
        extra = ((calls - start[2]) - (native - start[0])) / len(lines)
        work_ratio = (batch - start[1]) / (native - start[0])
        figures = [f"{figure:.2f}" for figure in (native, batch, batch / native, work_ratio)]
        rows.append([name, *figures, f"{1e6 * extra:.0f}"])
    print_table(["job", "command, s", "batch, s", "ratio", "ratio without start", "extra µs a single call"], rows)
    print(f"To start and decode one line takes the command {start[0]:.3f} s, and Python {start[1]:.3f} s.")


if __name__ == "__main__":
    main()
