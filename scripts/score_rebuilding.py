#!/usr/bin/env python3
"""Train a model for each language on nine tenths of a corpus, and score it on the rest.

A corpus is plain text with one sentence a line and a blank line between documents, and is named for
its language, as `de.txt`. Every tenth document is held out, less the sentences that also occur in the
training text.
"""

import argparse
import json
import tempfile
from pathlib import Path

from measure import Command, print_table, run


def split(corpus: Path, train: Path, test: Path) -> tuple[int, int]:
    """Write both parts, and return how many sentences each has."""
    documents = [document.strip().split("\n") for document in corpus.read_text("utf-8").split("\n\n")]
    kept = [document for place, document in enumerate(documents) if place % 10]
    seen = {sentence for document in kept for sentence in document}
    held_out = [sentence for document in documents[::10] for sentence in document if sentence and sentence not in seen]
    train.write_text("".join("\n".join(document) + "\n\n" for document in kept), "utf-8")
    test.write_text("".join(sentence + "\n" for sentence in held_out), "utf-8")
    return sum(map(len, kept)), len(held_out)


def score(unstem: str, corpus: Path, features: list[str], work: Path) -> list[str]:
    language = corpus.name.split(".")[0]
    train, test, stems, tokens, model, rebuilt, report, log = (
        work / f"{language}.{part}" for part in ("train", "test", "stems", "tokens", "model", "out", "bleu", "log")
    )

    def bleu(output: Path) -> str:
        run([unstem, "eval", "bleu", output, test, "--format", "json"], log, stdout=report)
        return f"{json.loads(report.read_text('utf-8'))['bleu']:.1f}"

    sizes = split(corpus, train, test)
    run([unstem, "pairs", test, "--lang", language, "--source", stems, "--target", tokens], log)
    scores = [bleu(stems)]
    for feature_set in features:
        options: Command = ["--lang", language, "--layout", "lines", "--features", feature_set]
        run([unstem, "train", train, *options, "--output", model], log)
        run([unstem, "decode", stems, "--model", model, "--input", "stems"], log, stdout=rebuilt)
        scores.append(bleu(rebuilt))
    return [language, *(f"{size:,}" for size in sizes), *scores]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--features", action="append", help="a feature set to train, or several [default: basic]")
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    args = parser.parse_args()
    features = args.features or ["basic"]

    work = Path(tempfile.mkdtemp(prefix="unstem-rebuilding-"))
    rows = [score(args.unstem, corpus, features, work) for corpus in args.corpora]
    print_table(["", "trained on", "scored on", "the stems", *features], rows)
    print(f"The models and sentences are in {work}")


if __name__ == "__main__":
    main()
