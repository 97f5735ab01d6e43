#!/usr/bin/env python3
"""Time `unstem eval rouge` beside ROUGE-1.5.5.pl on one thread, and check that they agree.

ROUGE_HOME must hold ROUGE-1.5.5.pl and its data folder. Build WordNet-2.0.exc.db from
adj.exc, adv.exc, noun.exc and verb.exc in that order: the script's own builder takes
them as the folder lists them, which changes the stems of "best", "better" and "offer".
"""

import argparse
import json
import os
import re
import shlex
import shutil
import sys
from functools import partial
from pathlib import Path
from typing import Any

from measure import Command, Cost, in_turn, print_table, run

FLAGS = "-n 4 -w 1.2 -2 4 -u -m -a -l 100 -c 95 -r 1000 -f A -p 0.5 -t 0"
TOLERANCE = 0.00002
SCORE_LINE = re.compile(r"^1 (\S+) Eval (\d+)\.1 R:(\S+) P:(\S+) F:(\S+)$", re.MULTILINE)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--summaries", type=Path, required=True, help='JSON Lines of {"id", "summary"}')
    parser.add_argument("--references", type=Path, required=True, help='JSON Lines of {"id", "references"}')
    parser.add_argument("--work", type=Path, required=True, help="folder for the texts, outputs and log")
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    parser.add_argument("--flags", default=FLAGS, help="the script's flags, as --flags='...' (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=5, help="the median of this many runs is reported")
    args = parser.parse_args()
    if not shutil.which(args.unstem):
        parser.error(f"{args.unstem} is not a command")
    return args


def records(path: Path) -> list[dict[str, Any]]:
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def write_config(summaries: Path, references: Path, work: Path) -> Path:
    """Write each text to a file of its own, as the script needs. Evaluation n is the nth summary."""
    references_of = {record["id"]: record["references"] for record in records(references)}
    evaluations = []
    for number, record in enumerate(records(summaries)):
        texts = [record["summary"], *references_of[record["id"]]]
        for index, text in enumerate(texts):
            (work / f"{number}.{index}.txt").write_text(text + "\n", "utf-8")
        models = "".join(f'<M ID="{index}">{number}.{index}.txt</M>' for index in range(1, len(texts)))
        evaluations.append(
            f'<EVAL ID="{number}"><PEER-ROOT>{work}</PEER-ROOT><MODEL-ROOT>{work}</MODEL-ROOT>'
            f'<INPUT-FORMAT TYPE="SPL"/><PEERS><P ID="1">{number}.0.txt</P></PEERS><MODELS>{models}</MODELS></EVAL>\n'
        )
    config = work / "config.xml"
    config.write_text(f'<ROUGE-EVAL version="1.0">\n{"".join(evaluations)}</ROUGE-EVAL>\n', "utf-8")
    return config


def largest_difference(script_output: str, json_output: str) -> float:
    each = json.loads(json_output)["each"]
    return max(
        abs(float(value) - float(each[int(number)][metric.lower()][figure]))
        for metric, number, *values in SCORE_LINE.findall(script_output)
        for figure, value in zip(("recall", "precision", "f"), values, strict=True)
    )


def measure(unstem: str, summaries: Path, references: Path, flags: str, runs: int, work: Path) -> dict[str, Cost]:
    """What each scorer costs. It exits if they disagree."""
    work.mkdir(parents=True, exist_ok=True)
    home = Path(os.environ.get("ROUGE_HOME") or sys.exit("set ROUGE_HOME to the folder of ROUGE-1.5.5.pl"))
    config = write_config(summaries, references, work)
    options: Command = ["-e", home / "data", *shlex.split(flags), "-d"]
    ours: Command = [unstem, "eval", "rouge", "--threads", 1, *options]
    commands: dict[str, Command] = {
        "ROUGE-1.5.5.pl": ["perl", home / "ROUGE-1.5.5.pl", *options, config],
        "unstem, same files": [*ours, config],
        "unstem, JSON Lines": [*ours, "--summaries", summaries, "--references", references, "--format=json"],
    }
    outputs = [work / name for name in ("perl.out", "files.out", "json.out")]
    jobs = [
        partial(run, command, work / "log", stdout=to) for command, to in zip(commands.values(), outputs, strict=True)
    ]
    costs = dict(zip(commands, in_turn(runs, *jobs), strict=True))

    perl, from_files, from_json = (output.read_text("utf-8") for output in outputs)
    difference = largest_difference(perl, from_json)
    print(
        f"From the same files, ROUGE's output is {'the same' if from_files == perl else 'NOT the same'} byte for byte."
    )
    print(f"From JSON Lines, the largest difference in a summary's score is {difference:.6f}.\n")
    if from_files != perl or difference > TOLERANCE:
        sys.exit(f"the scorers disagree; their outputs are in {work}")
    return costs


def main() -> None:
    args = parse_arguments()
    costs = measure(args.unstem, args.summaries, args.references, args.flags, args.runs, args.work)
    perl = costs["ROUGE-1.5.5.pl"].cpu_seconds
    rows = [[name, *cost.cells(), f"{perl / cost.cpu_seconds:.0f}"] for name, cost in costs.items()]
    print_table(["scorer", "CPU s", "wall s", "peak MB", "times faster"], rows)


if __name__ == "__main__":
    main()
