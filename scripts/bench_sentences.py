#!/usr/bin/env python3
"""Score sentence splitting against Universal Dependencies treebanks.

Each paragraph's sentences are joined with spaces, and `unstem pairs` splits them again. Only the breaks inside
paragraphs are scored, since those between them are given. A treebank without paragraphs has one a document.
"""

import argparse
import json
import re
import subprocess
import tempfile
import unicodedata
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from measure import print_table


def paragraphs(treebank: Path, documents: str) -> list[list[str]]:
    found: list[list[str]] = [[]]
    is_wanted = not documents
    for line in treebank.read_text(encoding="utf-8").split("\n"):
        if line.startswith("# newdoc"):
            is_wanted = line.partition("= ")[2].startswith(documents)
        if re.match(r"# (newdoc|newpar)( |$)", line):
            found.append([])
        elif is_wanted and line.startswith("# text = "):
            found[-1].append(line.removeprefix("# text = "))
    return [paragraph for paragraph in found if paragraph]


def ends(sentences: Iterable[str]) -> set[int]:
    """Counted in letters and digits, which tokenising does not change."""
    return set(accumulate(sum(map(str.isalnum, unicodedata.normalize("NFC", text.lower()))) for text in sentences))


def split(unstem: str, texts: list[str]) -> list[str]:
    records = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    with tempfile.TemporaryDirectory() as work:
        command = [unstem, "pairs", "--lang", "en", "--source", f"{work}/stems", "--target", "-"]
        return subprocess.run(
            command, input=records, stdout=subprocess.PIPE, encoding="utf-8", check=True
        ).stdout.split("\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("treebanks", type=Path, nargs="+", help="CoNLL-U files")
    parser.add_argument("--documents", default="", help="take only documents whose id starts with this")
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    args = parser.parse_args()

    rows = []
    for treebank in args.treebanks:
        gold = paragraphs(treebank, args.documents)
        texts = [" ".join(paragraph) for paragraph in gold]
        given, found = ends(texts), ends(split(args.unstem, texts))
        if not given <= found:
            raise SystemExit(f"{treebank}: the letters of the output are not those of the treebank")
        true, found = ends(text for paragraph in gold for text in paragraph) - given, found - given
        right = len(true & found)
        scores = (right / len(found), right / len(true), 2 * right / (len(found) + len(true)))
        rows.append([treebank.name, str(len(true)), *(f"{100 * score:.1f}" for score in scores)])
    print_table(["treebank", "breaks", "precision", "recall", "F1"], rows)


if __name__ == "__main__":
    main()
