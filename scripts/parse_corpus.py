#!/usr/bin/env python3
"""Parse sentences with spaCy, and write the CoNLL-U that the built-in parser learns from.

Each file has one sentence a line, and gives as many of them as the number after its colon, drawn at random.
It needs spaCy and its model en_core_web_md.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc

WORDS = range(6, 61)


def sample(path: Path, count: int) -> list[str]:
    lines = (" ".join(line.split()) for line in path.read_text("utf-8").splitlines())
    usable = [line for line in dict.fromkeys(lines) if len(line.split()) in WORDS]
    return random.Random(0).sample(usable, min(count, len(usable)))


def rows(sentence: Doc) -> Iterator[str]:
    for word in sentence:
        head = 0 if word.head == word else word.head.i + 1
        spacing = "_" if word.whitespace_ else "SpaceAfter=No"
        yield f"{word.i + 1}\t{word.text}\t_\t_\t{word.tag_}\t_\t{head}\t{word.dep_}\t_\t{spacing}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", metavar="FILE:COUNT")
    args = parser.parse_args()
    english = spacy.load("en_core_web_md", exclude=["ner", "lemmatizer", "attribute_ruler"])

    def as_one_sentence(line: str) -> Doc:
        sentence = english.make_doc(line)
        for word in sentence[1:]:
            word.is_sent_start = False
        return sentence

    for path, _, count in (name.rpartition(":") for name in args.files):
        for sentence in english.pipe(map(as_one_sentence, sample(Path(path), int(count))), batch_size=64):
            print("".join(rows(sentence)))


if __name__ == "__main__":
    main()
