#!/usr/bin/env python3
"""Train, tune and decode with Moses and with unstem, side by side on one thread.

MOSES_HOME/bin must hold moses2, extract, extract-lex, score, consolidate,
CreateProbingPT, extractor, kbmira and mert. KENLM_HOME/bin must hold lmplz and
build_binary. Needs Python 3.11 and GNU sort.

Before building Moses, make operator== in mert/FeatureDataIterator.cpp compare item1
with item2. At 34452895f it compares item1 with itself, so with Boost 1.74 kbmira
drops distinct candidates as duplicates and tunes badly.
"""

import argparse
import hashlib
import json
import os
import shutil
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from measure import Cost, disk_size, megabytes, print_costs, print_table, run
from moses import Moses


@dataclass(frozen=True)
class Job:
    corpus: Path
    dev: Path
    stems: Path
    reference: Path
    work: Path
    unstem: str
    reuse_moses: bool

    def run_unstem(self, *arguments: str | Path, stdout: Path | None = None) -> Cost:
        print(f"unstem: {arguments[0]}", file=sys.stderr)
        return run([self.unstem, *arguments], self.work / "unstem.log", stdout=stdout)


@dataclass(frozen=True)
class Result:
    costs: dict[str, Cost]
    model_size: int
    output: Path


def parse_job() -> Job:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    files = {
        "corpus": "training text, one sentence a line",
        "dev": "tuning text, one sentence a line",
        "stems": "the test sentences' stems",
        "reference": "the test sentences",
    }
    for name, meaning in files.items():
        parser.add_argument(f"--{name}", type=Path, required=True, help=meaning)
    parser.add_argument("--work", type=Path, required=True, help="folder for models, outputs and logs")
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    parser.add_argument(
        "--reuse-moses",
        action="store_true",
        help="take Moses's tuned model, and what it cost, from an earlier run",
    )
    job = Job(**vars(parser.parse_args()))
    for file in (job.corpus, job.dev, job.stems, job.reference):
        if not file.is_file():
            parser.error(f"{file} is not a file")
    return job


def home(variable: str) -> Path:
    value = os.environ.get(variable)
    if not value or not Path(value, "bin").is_dir():
        sys.exit(f"set {variable} to the folder that holds its bin/; see --help")
    return Path(value).resolve()


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def prepare_moses(job: Job, moses: Moses) -> tuple[dict[str, Cost], Cost]:
    """Train and tune, or recall having done so: the steps' costs, and tuning's."""
    record = moses.folder / "costs.json"
    inputs = [digest(job.corpus), digest(job.dev)]
    if job.reuse_moses:
        if not record.exists():
            sys.exit(f"no tuned Moses in {job.work}; run without --reuse-moses")
        saved = json.loads(record.read_text())
        if saved["inputs"] != inputs:
            sys.exit(f"the Moses in {job.work} comes from another corpus or dev set")
        steps = {name: Cost(**cost) for name, cost in saved["steps"].items()}
        return steps, Cost(**saved["tuning"])

    shutil.rmtree(moses.folder, ignore_errors=True)
    moses.folder.mkdir(parents=True)
    files = {side: moses.folder / side for side in ("source", "target", "alignment")}
    options = [f"--{side}={file}" for side, file in files.items()]
    for name, text in (("train", job.corpus), ("dev", job.dev)):
        job.run_unstem("pairs", text, *options)
        moses.add_pairs(name, **files)
        for file in files.values():
            file.unlink()
    steps = moses.train()
    tuning = moses.tune()
    saved = {"inputs": inputs, "steps": steps, "tuning": tuning}
    record.write_text(json.dumps(saved, default=asdict, indent=2))
    return steps, tuning


def measure_unstem(job: Job) -> Result:
    model, output = job.work / "unstem.model", job.work / "unstem.txt"
    basic = ["--features", "basic", "--no-tune"]
    one = ["--threads", "1"]
    costs = {
        "training": job.run_unstem("train", job.corpus, *basic, *one, "--output", model),
        "tuning": job.run_unstem("tune", "--model", model, "--dev", job.dev, *one),
        "decoding": job.run_unstem("decode", job.stems, "--model", model, *one, stdout=output),
    }
    return Result(costs, disk_size(model), output)


def bleu(job: Job, output: Path) -> float:
    scores = output.with_suffix(".bleu.json")
    job.run_unstem("eval", "bleu", output, job.reference, "--format", "json", stdout=scores)
    return float(json.loads(scores.read_text())["bleu"])


def report(job: Job, moses: Result, unstem: Result) -> None:
    systems = {"Moses": moses, "unstem": unstem}
    models = [
        [name, megabytes(result.model_size), f"{bleu(job, result.output):.2f}"] for name, result in systems.items()
    ]
    costs: dict[str, Cost] = {}
    ratios = []
    for stage, theirs in moses.costs.items():
        ours = unstem.costs[stage]
        costs |= {f"{stage}, Moses": theirs, f"{stage}, unstem": ours}
        ratios.append(
            [
                stage,
                f"{theirs.cpu_seconds / ours.cpu_seconds:.1f}",
                f"{theirs.wall_seconds / ours.wall_seconds:.1f}",
                f"{theirs.peak_bytes / ours.peak_bytes:.1f}",
            ]
        )
    print_costs("stage", costs)
    print_table(["Moses / unstem", "CPU", "wall", "peak memory"], ratios)
    print_table(["system", "model MB", "BLEU"], models)
    print(f"Model size, Moses / unstem: {moses.model_size / unstem.model_size:.1f}")


def main() -> None:
    job = parse_job()
    folder = job.work.resolve() / "moses-model"
    moses = Moses(home("MOSES_HOME"), home("KENLM_HOME"), folder)
    steps, tuning = prepare_moses(job, moses)
    output = job.work / "moses.txt"
    costs = {
        "training": sum(steps.values(), Cost()),
        "tuning": tuning,
        "decoding": moses.decode(job.stems, output),
    }
    if job.reuse_moses:
        print("Moses's model and its training and tuning costs are from an earlier run.")
        print("Everything else was measured in this one.\n")
    print_costs("Moses's training", steps)
    report(job, Result(costs, moses.model_size(), output), measure_unstem(job))


if __name__ == "__main__":
    main()
