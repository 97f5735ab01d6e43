#!/usr/bin/env python3
"""Check unstem's language model against KenLM's, on the same tokens. KENLM_HOME holds bin/lmplz and bin/query.

It fails unless the two perplexities are within 0.5%, and KenLM gives unstem's score from the exported ARPA file.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="training text, one sentence a line")
    parser.add_argument("test", type=Path, help="text to score, one sentence a line")
    parser.add_argument("--order", default="5")
    parser.add_argument("--unstem", default="unstem", help="the binary")
    args = parser.parse_args()
    kenlm = Path(os.environ["KENLM_HOME"]) / "bin"

    def run(*command: str | Path, stdin: Path | None = None) -> str:
        with open(stdin or os.devnull, "rb") as source:
            return subprocess.run(command, stdin=source, stdout=subprocess.PIPE, text=True, check=True).stdout

    with tempfile.TemporaryDirectory() as folder:
        train, test, model, ours, theirs = (Path(folder, name) for name in ["train", "test", "model", "ours", "theirs"])
        for text, tokens in [(args.corpus, train), (args.test, test)]:
            run(args.unstem, "pairs", text, "--source", os.devnull, "--target", tokens)
        run(args.unstem, "train", args.corpus, "--features=basic", "--no-tune", "--order", args.order, "-o", model)
        run(args.unstem, "model", "export", model, "--arpa", ours)
        run(kenlm / "lmplz", "-o", args.order, "-S", "2G", "--discount_fallback", "--arpa", theirs, stdin=train)
        own = json.loads(run(args.unstem, "eval", "perplexity", args.test, "-m", model, "--format=json"))["perplexity"]
        reports = [run(kenlm / "query", "-v", "summary", arpa, stdin=test) for arpa in [ours, theirs]]
    exported, lmplz = (float(re.findall(r"including OOVs:\s+(\S+)", report)[0]) for report in reports)
    print(f"perplexity: unstem {own:.5f}, KenLM on unstem's ARPA file {exported:.5f}, KenLM on lmplz's {lmplz:.5f}")
    sys.exit(abs(own / lmplz - 1) > 0.005 or abs(own / exported - 1) > 1e-5)


if __name__ == "__main__":
    main()
