"""Summarize each cluster of a set with sumy's LSA, and print {"id", "summary"} lines.

usage: sumy_lsa.py SET.jsonl WORDS

Sentences are taken best first until they reach WORDS, and ROUGE cuts the last one.
Needs sumy, numpy and NLTK's punkt_tab data.
"""

import json
import sys
from importlib import import_module
from typing import Any


def main() -> None:
    path, words = sys.argv[1], int(sys.argv[2])
    # sumy has no type hints, and is installed only where this runs.
    tokenizer = import_module("sumy.nlp.tokenizers").Tokenizer("english")
    parser = import_module("sumy.parsers.plaintext").PlaintextParser
    stemmer = import_module("sumy.nlp.stemmers").Stemmer("english")
    lsa = import_module("sumy.summarizers.lsa").LsaSummarizer(stemmer)
    lsa.stop_words = import_module("sumy.utils").get_stop_words("english")

    def fill_budget(ranked: list[Any]) -> list[Any]:
        taken: dict[str, Any] = {}
        for entry in ranked:
            if sum(len(text.split()) for text in taken) >= words:
                break
            taken.setdefault(str(entry.sentence), entry)
        return list(taken.values())

    with open(path, encoding="utf-8") as lines:
        for cluster in map(json.loads, lines):
            text = "\n\n".join(document["text"] for document in cluster["documents"])
            sentences = lsa(parser.from_string(text, tokenizer).document, fill_budget)
            print(json.dumps({"id": cluster["id"], "summary": "\n".join(map(str, sentences))}))


if __name__ == "__main__":
    main()
