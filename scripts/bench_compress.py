#!/usr/bin/env python3
"""Ask `unstem compress` for the length of each reference, and give the mean token F1 against it."""

import argparse
import json
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from measure import print_table


def f1(text: str, reference: str) -> float:
    """Over words in lower case, without punctuation."""
    ours, theirs = (Counter(re.findall(r"\w+(?:[-'.,]\w+)*", side.lower())) for side in (text, reference))
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path, help='{"sentence", "compressions"} lines')
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    args = parser.parse_args()

    by_length: defaultdict[int, list[tuple[str, str]]] = defaultdict(list)
    with open(args.examples, encoding="utf-8") as lines:
        for example in map(json.loads, lines):
            reference = example["compressions"][0]
            by_length[len(reference.split())].append((" ".join(example["sentence"].split()), reference))
    results: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for length, pairs in by_length.items():
        sentences = "".join(f"{sentence}\n" for sentence, _ in pairs)
        command = [args.unstem, "compress", "--words", str(length)]
        answers = subprocess.run(command, input=sentences, capture_output=True, encoding="utf-8", check=True).stdout
        for (sentence, reference), answer in zip(pairs, answers.splitlines(), strict=True):
            results["`unstem compress`"].append((answer, reference))
            results["the whole sentence"].append((sentence, reference))
            results["its first words, cut off"].append((" ".join(sentence.split()[:length]), reference))
    rows = [
        [
            name,
            f"{fmean(f1(text, reference) for text, reference in pairs):.3f}"[1:],
            f"{fmean(len(text.split()) for text, _ in pairs):.1f}",
            f"{fmean(len(text.split()) <= len(reference.split()) for text, reference in pairs):.0%}",
        ]
        for name, pairs in results.items()
    ]
    print_table(["", "F1", "words", "within the length"], rows)


if __name__ == "__main__":
    main()
