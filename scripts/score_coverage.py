#!/usr/bin/env python3
"""Score the coverage summarizer on sets of clusters, with and without shortening and queries.

Each set is summarized at the length given after its colon, as in duc2006.jsonl:250, or else at 100 words.
"""

import argparse
import tempfile
from pathlib import Path

from measure import Command, print_table, run
from summaries import judge, summarize

VARIANTS: tuple[Command, ...] = (["--rewrite", "none"], ["--no-query"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="+", metavar="SET.jsonl[:WORDS]")
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    parser.add_argument("--cross-validate", action="store_true", help="use weights learned from the other sets")
    args = parser.parse_args()
    sets = {Path(path): int(words or 100) for path, _, words in (name.partition(":") for name in args.sets)}

    work = Path(tempfile.mkdtemp(prefix="unstem-coverage-"))
    rows = []
    for clusters, words in sets.items():
        options: Command = ["--words", words]
        if args.cross_validate:
            others = [other for other in sets if other != clusters]
            run([args.unstem, "tune", "--clusters", *others, "--output", work / "weights.json"], work / "tune.log")
            options = [*options, "--weights", work / "weights.json"]
        results = []
        for variant in ([], *VARIANTS):
            summarize(args.unstem, clusters, [*options, *variant], work / "summaries.jsonl")
            results.append(judge(args.unstem, work / "summaries.jsonl", clusters, words))
        default, *varied = results
        shape = [f"{default.sentences:.2f}", f"{default.words / default.sentences:.1f}"]
        recalls = [f"{recall:.4f}"[1:] for recall in (*default.recalls, *(result.recalls[1] for result in varied))]
        rows.append([clusters.stem, *shape, *recalls])
    variants = [f"ROUGE-2, `{' '.join(map(str, variant))}`" for variant in VARIANTS]
    print_table(["", "sentences", "words a sentence", "ROUGE-1", "ROUGE-2", "ROUGE-SU4", *variants], rows)


if __name__ == "__main__":
    main()
