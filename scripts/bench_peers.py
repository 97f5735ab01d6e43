#!/usr/bin/env python3
"""Run each of unstem's jobs beside its peer on one thread, and print their costs and the ratios.

MOSES_HOME/bin must hold moses2, extract, extract-lex, score, consolidate,
CreateProbingPT, extractor, kbmira and mert. KENLM_HOME/bin must hold lmplz,
build_binary and query. SUMY_PYTHON and ROUGE_HOME are as for bench_sumy.py and
bench_rouge.py. Needs Python 3.11, GNU sort, 15 GB of disk and about half an hour.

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

import bench_rouge
import bench_sumy
from measure import Cost, disk_size, in_turn, megabytes, print_costs, print_table, run
from moses import Moses

RUNS = 5


@dataclass(frozen=True)
class Job:
    corpus: Path
    dev: Path
    stems: Path
    reference: Path
    other: Path
    clusters: Path
    work: Path
    unstem: str
    reuse_moses: bool

    def run_unstem(self, *arguments: str | Path, stdout: Path | None = None) -> Cost:
        print(f"unstem: {arguments[0]}", file=sys.stderr)
        return run([self.unstem, *arguments, "--threads", 1], self.work / "unstem.log", stdout=stdout)


@dataclass(frozen=True)
class Row:
    job: str
    peer: Cost
    ours: Cost
    goal: int


def parse_job() -> Job:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    files = {
        "corpus": "training text, one sentence a line",
        "dev": "tuning text, one sentence a line",
        "stems": "the test sentences' stems",
        "reference": "the test sentences",
        "other": "a large text to measure perplexity on, one sentence a line",
        "clusters": "clusters with references, as JSON Lines",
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
    for file in (job.corpus, job.dev, job.stems, job.reference, job.other, job.clusters):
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


def bleu(job: Job, output: Path) -> float:
    scores = output.with_suffix(".bleu.json")
    job.run_unstem("eval", "bleu", output, job.reference, "--format", "json", stdout=scores)
    return float(json.loads(scores.read_text())["bleu"])


def beside_moses(job: Job, moses: Moses) -> list[Row]:
    steps, tuning = prepare_moses(job, moses)
    training = sum(steps.values(), Cost())
    print_costs("Moses's training", steps)
    untuned, basic, full = (job.work / f"{name}.model" for name in ("untuned", "basic", "full"))
    train_basic, tune_basic = in_turn(
        3,
        lambda: job.run_unstem("train", job.corpus, "--features=basic", "--no-tune", "--output", untuned),
        lambda: job.run_unstem("tune", "--model", untuned, "--dev", job.dev, "--output", basic),
    )
    train_full = job.run_unstem("train", job.corpus, "--dev", job.dev, "--output", full)
    outputs = {name: job.work / f"{name}.txt" for name in ("Moses", "basic", "full")}
    decoding, decode_basic, decode_full = in_turn(
        RUNS,
        lambda: moses.decode(job.stems, outputs["Moses"]),
        lambda: job.run_unstem("decode", job.stems, "--model", basic, stdout=outputs["basic"]),
        lambda: job.run_unstem("decode", job.stems, "--model", full, stdout=outputs["full"]),
    )
    sizes = {"Moses": moses.model_size(), "basic": disk_size(basic), "full": disk_size(full)}
    models = [
        [name, f"{bleu(job, outputs[name]):.2f}", megabytes(size), f"{sizes['Moses'] / size:.1f}"]
        for name, size in sizes.items()
    ]
    print_table(["model", "BLEU", "MB", "times smaller"], models)
    return [
        Row("`train`, basic: Moses", training, train_basic, 100),
        Row("all of that: `lmplz` and `build_binary` alone", steps["lmplz"] + steps["build_binary"], train_basic, 5),
        Row("`train`, full, with tuning: Moses", training + tuning, train_full, 2),
        Row("`tune`, basic: Moses", tuning, tune_basic, 20),
        Row("`decode`, basic: moses2", decoding, decode_basic, 20),
        Row("`decode`, full: moses2", decoding, decode_full, 5),
    ]


def beside_kenlm(job: Job, moses: Moses, text: Path, size: str) -> Row:
    tokens = job.work / "tokens.txt"
    job.run_unstem("pairs", text, "--source", os.devnull, "--target", tokens)
    peer, ours = in_turn(
        RUNS,
        lambda: moses.query(tokens),
        lambda: job.run_unstem("eval", "perplexity", tokens, "--tokenized", "--model", job.work / "basic.model"),
    )
    return Row(f"`eval perplexity`, {size}: KenLM's `query`", peer, ours, 2)


def beside_build_binary(job: Job, moses: Moses) -> Row:
    arpa, output = moses.folder / "lm.arpa", job.work / "imported"
    peer, ours = in_turn(
        3,
        lambda: run([moses.kenlm_home / "bin" / "build_binary", "probing", arpa, output], job.work / "kenlm.log"),
        lambda: job.run_unstem("model", "import", job.work / "basic.model", "--arpa", arpa, "--output", output),
    )
    return Row("`model import --arpa`: `build_binary`", peer, ours, 2)


def beside_sumy(job: Job) -> list[Row]:
    systems = [("coverage", "anchored"), ("lsa", "none")]
    peer, default, lsa = bench_sumy.measure(job.unstem, job.clusters, 100, systems, RUNS, job.work)
    return [
        Row("`summarize`: sumy's LSA", peer.cost, default.cost, 30),
        Row("`summarize --method lsa --rewrite none`: sumy's LSA", peer.cost, lsa.cost, 100),
    ]


def beside_rouge(job: Job) -> Row:
    summaries = job.work / "summaries.jsonl"
    job.run_unstem("summarize", "--clusters", job.clusters, stdout=summaries)
    costs = bench_rouge.measure(job.unstem, summaries, job.clusters, bench_rouge.FLAGS, RUNS, job.work / "rouge")
    return Row("`eval rouge`: ROUGE-1.5.5", costs["ROUGE-1.5.5.pl"], costs["unstem, same files"], 150)


def main() -> None:
    job = parse_job()
    moses = Moses(home("MOSES_HOME"), home("KENLM_HOME"), job.work.resolve() / "moses-model")
    job.work.mkdir(parents=True, exist_ok=True)
    if not {"SUMY_PYTHON", "ROUGE_HOME"} <= os.environ.keys():
        sys.exit("set SUMY_PYTHON and ROUGE_HOME; see --help")
    rows = [
        *beside_moses(job, moses),
        beside_kenlm(job, moses, job.reference, "small"),
        beside_kenlm(job, moses, job.other, "large"),
        beside_build_binary(job, moses),
        *beside_sumy(job),
        beside_rouge(job),
    ]
    cells = [
        [
            row.job,
            *row.peer.cells(),
            *row.ours.cells(),
            f"{row.peer.cpu_seconds / row.ours.cpu_seconds:.1f}",
            str(row.goal),
        ]
        for row in rows
    ]
    print_table(
        ["job: peer", "peer's CPU s", "wall s", "MB", "our CPU s", "wall s", "MB", "times faster", "goal"], cells
    )
    if job.reuse_moses:
        print("The costs of Moses's training and tuning are from an earlier run.")


if __name__ == "__main__":
    main()
