"""What the benchmarks share: running a command for its cost, and printing tables."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | int | Path]

# `ru_maxrss` counts bytes on macOS and kibibytes elsewhere.
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    """CPU time is user plus system; the peak is the largest resident set."""

    cpu_seconds: float = 0.0
    wall_seconds: float = 0.0
    peak_bytes: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        """The cost of running one after the other."""
        return Cost(
            self.cpu_seconds + other.cpu_seconds,
            self.wall_seconds + other.wall_seconds,
            max(self.peak_bytes, other.peak_bytes),
        )

    def cells(self) -> list[str]:
        return [seconds(self.cpu_seconds), seconds(self.wall_seconds), megabytes(self.peak_bytes)]


def run(
    command: Command,
    log: Path,
    *,
    stdin: Path | None = None,
    stdout: Path | None = None,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> Cost:
    """Run a command and return its cost, or exit with a message if it fails.

    Whatever it prints is appended to `log`, unless `stdout` takes it. `env` adds to
    the environment. A child's peak memory starts at its parent's, so callers should
    stream large files rather than hold them.
    """
    words = [str(word) for word in command]
    with (
        open(log, "a", encoding="utf-8") as messages,
        open(stdin or os.devnull, "rb") as source,
        open(stdout or log, "wb" if stdout else "ab") as sink,
    ):
        print("$", shlex.join(words), file=messages, flush=True)
        start = time.perf_counter()
        try:
            child = subprocess.Popen(
                words,
                stdin=source,
                stdout=sink,
                stderr=messages,
                cwd=cwd,
                env={**os.environ, **(env or {})},
            )
        except OSError as error:
            sys.exit(f"cannot run {words[0]}: {error.strerror}")
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        sys.exit(f"{shlex.join(words)} ended with {child.returncode}; see {log}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * MAXRSS_UNIT)


def in_turn(runs: int, *jobs: Callable[[], Cost]) -> list[Cost]:
    """Run the jobs in turn, so that a busy moment hits them alike, and give each one's run of median CPU time."""
    rounds = [[job() for job in jobs] for _ in range(runs)]
    return [sorted(costs, key=lambda cost: cost.cpu_seconds)[runs // 2] for costs in zip(*rounds, strict=True)]


def seconds(time: float) -> str:
    return f"{time:,.{0 if time >= 100 else 1 if time >= 10 else 2 if time >= 0.1 else 3}f}"


def disk_size(*paths: Path) -> int:
    """The bytes in these files and under these folders."""
    return sum(disk_size(*path.iterdir()) if path.is_dir() else path.stat().st_size for path in paths)


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f}"


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print a Markdown table: the first column flush left, the others flush right."""
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    for label, *cells in (header, rule, *rows):
        padded = [label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]
        print("|", " | ".join(padded), "|")
    print()


def print_costs(title: str, costs: Mapping[str, Cost]) -> None:
    """Print one row for each named cost."""
    rows = [[name, *cost.cells()] for name, cost in costs.items()]
    print_table([title, "CPU s", "wall s", "peak MB"], rows)
