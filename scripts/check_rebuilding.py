#!/usr/bin/env python3
"""Rebuild test sentences from their stems, and report BLEU and the faults that BLEU does not show."""

import argparse
import json
import random
import re
import statistics
import tempfile
from pathlib import Path

from measure import print_table, run

SWAPPED_SHARE = 0.2
WORD = re.compile(r"\w+")


def swapped(line: str, chance: random.Random) -> str:
    terms, at = line.split(), 1
    while at < len(terms):
        if chance.random() < SWAPPED_SHARE:
            terms[at - 1], terms[at] = terms[at], terms[at - 1]
            at += 1
        at += 1
    return " ".join(terms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", type=Path, help="sentences, one a line")
    parser.add_argument("--words", type=Path, required=True, help="text whose tokens count as real words")
    parser.add_argument("--model", help="[default: the built-in one]")
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    args = parser.parse_args()
    work = Path(tempfile.mkdtemp(prefix="unstem-check-"))
    model = ["--model", args.model] if args.model else []

    def write(name: str, lines: list[str]) -> Path:
        (work / name).write_text("".join(line + "\n" for line in lines), "utf-8")
        return work / name

    def unstem(*arguments: str | Path) -> list[str]:
        run([args.unstem, *arguments], work / "log", stdout=work / "output")
        return (work / "output").read_text("utf-8").splitlines()

    def stems_of(sentences: list[str]) -> list[str]:
        return unstem("pairs", write("sentences", sentences), *model, "--source", "-", "--target", work / "tokens")

    def bleu(outputs: list[str], originals: list[str], *options: str) -> float:
        files = write("outputs", outputs), write("originals", originals)
        return float(json.loads(unstem("eval", "bleu", *files, "--format=json", *options)[0])["bleu"])

    def decode(lines: list[str], *options: str) -> list[str]:
        return unstem("decode", write("lines", lines), *model, "--input=stems", *options)

    originals = args.test.read_text("utf-8").splitlines()
    stems = stems_of(originals)
    answers = [json.loads(line) for line in decode(stems, "--format=json")]
    texts = [answer["text"] for answer in answers]
    real_words = set(WORD.findall((args.words.read_text("utf-8") + " ".join(originals)).lower()))
    chance = random.Random(0)
    disordered = [swapped(line, chance) for line in stems]
    quartiles = statistics.quantiles([answer["confidence"] for answer in answers])
    quarters = [sum(answer["confidence"] > quartile for quartile in quartiles) for answer in answers]

    def quarter(lines: list[str], which: int) -> list[str]:
        return [line for line, own in zip(lines, quarters, strict=True) if own == which]

    def has_bare_stem(words: list[dict[str, str]]) -> bool:
        kept = (word["text"].lower() for word in words if word["origin"] == "kept")
        return any(part not in real_words for word in kept for part in WORD.findall(word))

    def has_changed(line: str, again: str, text: str) -> bool:
        """An unknown stem may stand as it is, and so be stemmed a second time here."""
        terms, found = line.split(), again.split()
        return len(terms) != len(found) or any(a != b and a not in text.lower() for a, b in zip(terms, found))

    rows = {
        "BLEU": bleu(texts, originals),
        "cased BLEU": bleu(texts, originals, "--cased"),
        "sentences whose terms changed": sum(map(has_changed, stems, stems_of(texts), texts)),
        "sentences left open": sum(text.count('"') % 2 or text.count("(") != text.count(")") for text in texts),
        "% with a bare stem that is no word": 100 * statistics.mean(has_bare_stem(a["words"]) for a in answers),
        "BLEU, swapped terms": bleu(decode(disordered), originals),
        "BLEU, swapped and reordered": bleu(decode(disordered, "--distortion-limit=3"), originals),
        **{f"BLEU, confidence quarter {at + 1}": bleu(quarter(texts, at), quarter(originals, at)) for at in range(4)},
    }
    print_table(["", "value"], [[name, f"{round(value, 2):g}"] for name, value in rows.items()])


if __name__ == "__main__":
    main()
