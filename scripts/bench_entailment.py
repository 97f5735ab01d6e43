#!/usr/bin/env python3
"""Count the rewritten sentences that facebook/bart-large-mnli finds entailed by their source sentence.

It needs torch and transformers, and downloads the model from Hugging Face.
"""

import argparse
import json
import random
import re
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from measure import print_table

JUDGE = "facebook/bart-large-mnli"
BATCH = 8


def rewritten(summaries: Path) -> list[tuple[str, str]]:
    """The pairs of source and text whose words differ."""
    with open(summaries, encoding="utf-8") as lines:
        sentences = [sentence for line in lines for sentence in json.loads(line)["sentences"]]
    pairs = [(" ".join(re.sub("``|''", '"', each["source"]).split()), each["text"]) for each in sentences]
    return [(source, text) for source, text in pairs if re.findall(r"[^\W_]+", source) != re.findall(r"[^\W_]+", text)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("summaries", type=Path, nargs="+", help="the output of `unstem summarize --format json`")
    parser.add_argument("--sample", type=int, default=200, help="the most sentences to judge of each file")
    args = parser.parse_args()
    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(JUDGE)
    model = AutoModelForSequenceClassification.from_pretrained(JUDGE).eval()

    rows = []
    for path in args.summaries:
        pairs = rewritten(path)
        sample = random.Random(0).sample(pairs, min(args.sample, len(pairs)))
        sample.sort(key=lambda pair: len(pair[0]) + len(pair[1]))
        entailed = 0
        for start in range(0, len(sample), BATCH):
            sources, texts = map(list, zip(*sample[start : start + BATCH], strict=True))
            with torch.inference_mode():
                logits = model(**tokenizer(sources, texts, padding=True, truncation=True, return_tensors="pt")).logits
            for source, text, label in zip(sources, texts, logits.argmax(-1).tolist(), strict=True):
                if model.config.id2label[label] == "entailment":
                    entailed += 1
                else:
                    print(f"{path.name}: {model.config.id2label[label]}\n  {source}\n  {text}", flush=True)
        rows.append([path.name, str(len(pairs)), str(len(sample)), f"{entailed / max(1, len(sample)):.1%}"])
    print_table(["", "rewritten", "judged", "entailed"], rows)


if __name__ == "__main__":
    main()
