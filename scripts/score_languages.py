#!/usr/bin/env python3
"""Score both published methods against the lead baseline, on sets of clusters in any language.

The baseline is the opening of the latest article, followed by the ones before it until the
budget is full. Scores are ROUGE-2 recall without stemming, with 95% intervals.
"""

import argparse
import tempfile
from pathlib import Path

from intervals import Record, compare, read_records, recall, write_records
from measure import print_table
from summaries import summarize

METHODS = ("coverage", "lsa", "centroid")


def lead(cluster: Record) -> Record:
    """All the text, newest first. ROUGE cuts it at the budget."""
    documents = sorted(cluster["documents"], key=lambda document: document.get("date") or "")
    return {"id": cluster["id"], "summary": "\n".join(document["text"] for document in reversed(documents))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", type=Path, nargs="+", help="clusters with references, as JSON Lines")
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    parser.add_argument("--words", type=int, default=250)
    args = parser.parse_args()

    work = Path(tempfile.mkdtemp(prefix="unstem-languages-"))
    rows = []
    for clusters in args.sets:
        baseline = write_records(work / f"{clusters.stem}-lead.jsonl", map(lead, read_records(clusters)))
        cells = []
        for method in METHODS:
            output = work / f"{clusters.stem}-{method}.jsonl"
            summarize(args.unstem, clusters, ["--method", method, "--rewrite", "none", "--words", args.words], output)
            scores = compare(args.unstem, output, baseline, clusters, ["--words", args.words])["rouge-2"]
            cells += [recall(scores), f"{scores['difference']['recall_p']:.3f}"]
        rows.append([clusters.stem, recall(scores["against"]), *cells])
    print_table(["", "lead", *(label for method in METHODS for label in (method, "p"))], rows)
    print(f"The summaries are in {work}")


if __name__ == "__main__":
    main()
