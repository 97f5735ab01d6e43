#!/usr/bin/env python3
"""Measure how unstem's costs follow its threads, its input's size, and its limits on memory and on a model's size."""

import argparse
import csv
import filecmp
import itertools
import json
import random
import shlex
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path

from measure import Cost, disk_size, in_turn, megabytes, print_costs, print_table, run, seconds

SENTENCES, LINES, ARTICLES, TERMS = 50_000, 2000, 100, 100
BASIC = "--features basic --no-tune --output out.model"
# `{}` stands for the size, 1 or 10.
TENFOLD = {
    "`train`, basic: 50,000 sentences": f"train text{{}} {BASIC}",
    "`train`, full: 2,000 sentences": "train lines{} --output out.model",
    "`train --counts`, basic: 50,000 sentences": f"train --counts counts{{}} {BASIC}",
    "`train --source`, basic: 50,000 pairs": f"train --source source{{}} --target target{{}} {BASIC}",
    "`count`: 50,000 sentences": "count text{} --output out.counts",
    **{
        f"`count`: those as {kind}": f"count text{{}}.{kind} --output out.counts"
        for kind in ("jsonl", "csv", "rss", "sgml")
    },
    "`pairs`: 50,000 sentences": "pairs text{} --source out.source --target out.target",
    "`tune`: 2,000 sentences": "tune --model model1 --dev lines{} --output out.model",
    "`decode`: 2,000 lines": "decode stems{}",
    "`decode --nbest 10 --format json`: 2,000 lines": "decode stems{} --nbest 10 --format json",
    "`decode`: one line of 100 terms": "decode line{}",
    "`compress`: 2,000 sentences": "compress lines{}",
    "`summarize --clusters`: the set": "summarize --clusters set{}",
    "`summarize`: one cluster of 100 articles": "summarize cluster{}.jsonl",
    "`summarize --format html`: the same": "summarize cluster{}.jsonl --format html",
    "`summarize --method lsa`: the same": "summarize cluster{}.jsonl --method lsa",
    "`summarize --method centroid`: the same": "summarize cluster{}.jsonl --method centroid",
    "`tsr`: the same": "tsr cluster{}.jsonl",
    "`eval bleu`: 50,000 sentences": "eval bleu source{} target{}",
    "`eval perplexity`: 50,000 sentences": "eval perplexity text{}",
    "`eval rouge`: the set": "eval rouge --summaries summaries{} --references set{} --stem",
    "`model verify`: that of 50,000 sentences": "model verify model{}",
    "`model export --arpa`: the same": "model export model{} --arpa out.arpa",
    "`model import --arpa`: the same": "model import --arpa arpa{} --output out.model",
}
THREADED = {
    "`train`, basic, 500,000 sentences": f"train text10 {BASIC}",
    "`train`, full, 2,000 sentences": "train lines1 --output out.model",
    "`decode`, 20,000 lines": "decode stems10",
    "`summarize --clusters`, the set ten times": "summarize --clusters set10",
}


@dataclass(frozen=True)
class Bench:
    unstem: str
    work: Path

    def run(self, arguments: str, *more: str | Path, threads: int = 1, stdout: str = "out.txt") -> Cost:
        command = [self.unstem, *shlex.split(arguments), *more, "--threads", str(threads)]
        return run(command, self.work / "log", stdout=self.work / stdout, cwd=self.work)


def articles(path: Path) -> Iterator[str]:
    with open(path, encoding="utf-8") as lines:
        runs = itertools.groupby(map(str.strip, lines), key=bool)
        yield from (" ".join(sentences) for is_text, sentences in runs if is_text)


def write_formats(text: Path) -> None:
    writers: dict[str, tuple[str, Callable[[str], str], str]] = {
        "jsonl": ("", lambda article: json.dumps({"text": article}), ""),
        "rss": (
            "<rss><channel>",
            lambda article: f"<item><description>{escape(article)}</description></item>",
            "</channel></rss>",
        ),
        "sgml": ("", lambda article: f"<DOC>\n<TEXT>\n{escape(article)}\n</TEXT>\n</DOC>", ""),
    }
    for kind, (opening, record, closing) in writers.items():
        with open(text.with_suffix(f".{kind}"), "w", encoding="utf-8") as file:
            file.writelines(
                itertools.chain([opening], (record(article) + "\n" for article in articles(text)), [closing])
            )
    with open(text.with_suffix(".csv"), "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(itertools.chain([("id", "text")], enumerate(articles(text))))


def write_inputs(bench: Bench, corpus: Path, clusters: Path, size: int) -> None:
    def write(name: str, lines: Iterator[str]) -> Path:
        path = bench.work / name.format(size)
        with open(path, "w", encoding="utf-8") as file:
            file.writelines(lines)
        return path

    with open(corpus, encoding="utf-8") as lines:
        text = write("text{}", itertools.islice(lines, SENTENCES * size))
    with open(corpus, encoding="utf-8") as lines:
        # From past the text of `model1`, which is tuned on them.
        write("lines{}", itertools.islice(lines, 2 * SENTENCES, 2 * SENTENCES + LINES * size))
    write_formats(text)
    write(
        "cluster{}.jsonl",
        (json.dumps({"text": body}) + "\n" for body in itertools.islice(articles(text), ARTICLES * size)),
    )
    records = [json.loads(line) for line in clusters.read_text("utf-8").splitlines()] * size
    write("set{}", (json.dumps({**record, "id": number}) + "\n" for number, record in enumerate(records)))
    for command in [
        "pairs text{} --source source{} --target target{}",
        "pairs lines{} --source stems{} --target out.target",
        "count text{} --output counts{}",
        "train text{} --features basic --no-tune --output model{}",
        "model export model{} --arpa arpa{}",
    ]:
        bench.run(command.format(size, size, size))
    bench.run(f"summarize --clusters set{size}", stdout=f"summaries{size}")
    stems = (bench.work / f"stems{size}").read_text("utf-8").split()
    write("line{}", iter([" ".join(random.Random(0).choices(stems, k=TERMS * size))]))


def tenfold(bench: Bench, runs: int) -> None:
    rows = []
    for name, command in TENFOLD.items():
        small, large = in_turn(runs, *(partial(bench.run, command.format(size, size)) for size in (1, 10)))
        times = [seconds(small.cpu_seconds), seconds(large.cpu_seconds), f"{large.cpu_seconds / small.cpu_seconds:.1f}"]
        rows.append([name, *times, megabytes(small.peak_bytes), megabytes(large.peak_bytes)])
    print_table(["job", "CPU s", "at ten times", "ratio", "MB", "at ten times"], rows)


def threads(bench: Bench) -> None:
    rows = []
    for name, command in THREADED.items():
        one, two = in_turn(3, *(partial(bench.run, command, threads=count) for count in (1, 2)))
        rows.append(
            [name, seconds(one.wall_seconds), seconds(two.wall_seconds), f"{one.wall_seconds / two.wall_seconds:.2f}"]
        )
    print_table(["job", "wall s, one thread", "two", "speed-up"], rows)


def memory(bench: Bench, corpus: list[Path], limit: str, features: str) -> None:
    command = f"train --features {features} --output"
    costs = {
        "no limit": bench.run(f"{command} free.model", *corpus, threads=2),
        f"`--memory {limit}`": bench.run(f"{command} limited.model --memory {limit}", *corpus, threads=2),
    }
    print_costs(f"`train --features {features}`, with tuning", costs)
    is_same = filecmp.cmp(bench.work / "free.model", bench.work / "limited.model", shallow=False)
    print(
        f"The models are {'the same' if is_same else 'NOT the same'}: {megabytes(disk_size(bench.work / 'free.model'))} MB.\n"
    )


def one_line(bench: Bench, models: list[Path]) -> None:
    (bench.work / "one").write_text("royal mail ha doubl profit 321 million huge fall number letter post\n", "utf-8")
    names = ["built-in", *map(str, models)]
    costs = in_turn(11, *(partial(bench.run, "decode one --model", name, threads=2) for name in names))
    print_costs("one line, with the model", {Path(name).name: cost for name, cost in zip(names, costs, strict=True)})


def sizes(bench: Bench, corpus: Path, dev: Path, test: Path, limits: list[str]) -> None:
    bench.run("pairs --source test.stems --target out.target", test)
    rows = []
    for limit in limits:
        bench.run(f"train --features basic --max-size {limit} --output out.model --dev", dev, corpus, threads=2)
        bench.run("decode test.stems --model out.model", stdout="rebuilt")
        bench.run("eval bleu --format json rebuilt", test, stdout="bleu")
        bleu = json.loads((bench.work / "bleu").read_text("utf-8"))["bleu"]
        rows.append([limit, f"{disk_size(bench.work / 'out.model') / 1e6:.1f}", f"{bleu:.2f}"])
    print_table(["`--max-size`", "MB", "BLEU"], rows)


def main() -> None:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=path, required=True, help="folder for inputs, models and the log")
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    jobs = parser.add_subparsers(dest="job", required=True)
    growth = jobs.add_parser("growth", help="every command at two sizes, and the main ones on two threads")
    growth.add_argument("corpus", type=path, help="500,000 plain lines of news, with blank lines between articles")
    growth.add_argument("clusters", type=path, help="clusters with references, as JSON Lines")
    growth.add_argument("--only", choices=["tenfold", "threads"])
    growth.add_argument("--runs", type=int, default=1)
    limited = jobs.add_parser("memory", help="training with and without a limit")
    limited.add_argument("corpus", type=path, nargs="+")
    limited.add_argument("--limit", default="1G")
    limited.add_argument("--features", default="full")
    jobs.add_parser("line", help="one line through a new process").add_argument("models", type=path, nargs="*")
    pruned = jobs.add_parser("size", help="BLEU against the size of a basic model")
    for name in ("corpus", "dev", "test"):
        pruned.add_argument(name, type=path)
    pruned.add_argument("--limits", nargs="+", default=["2M", "8M", "30M", "100M"])
    args = parser.parse_args()

    args.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(str(path(shutil.which(args.unstem) or args.unstem)), args.work)
    if args.job == "growth":
        for size in (1, 10):
            # A child's peak memory starts at its parent's, so this process must stay small.
            with ProcessPoolExecutor(1) as writer:
                writer.submit(write_inputs, bench, args.corpus, args.clusters, size).result()
        if args.only != "threads":
            tenfold(bench, args.runs)
        if args.only != "tenfold":
            threads(bench)
    elif args.job == "memory":
        memory(bench, args.corpus, args.limit, args.features)
    elif args.job == "line":
        one_line(bench, args.models)
    else:
        sizes(bench, args.corpus, args.dev, args.test, args.limits)


if __name__ == "__main__":
    main()
