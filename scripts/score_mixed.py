#!/usr/bin/env python3
"""Score SYS1, SYS2, SYS3 and the combined method on mixed clusters made from two parallel sets.

Every second story of a cluster is given in the foreign language, with its English version as its
translation and no alignment table. Scores are recall against the English references, with stemming
and 95% intervals.

--machine also checks that SYS2 runs on a set of machine translations that has no originals and no
references. Every second document is given as a translation, and the rest stand in for English ones.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from intervals import Record, compare, read_records, recall, write_records
from measure import Command, print_table
from summaries import summarize

METHODS = ("centroid", "lsa")
SYSTEMS = ("sys1", "sys2", "sys3", "combined")


def mix(english: Record, foreign: Record) -> Record:
    originals = {document["id"]: document for document in foreign["documents"]}
    documents = [
        {**originals[document["id"]], "translation": document["text"]} if place % 2 else document
        for place, document in enumerate(english["documents"])
    ]
    return {**english, "documents": documents}


def score_parallel(unstem: str, english: Path, foreign: Path, words: int, work: Path) -> None:
    by_id = {cluster["id"]: cluster for cluster in read_records(foreign)}
    clusters = write_records(work / "mixed.jsonl", (mix(each, by_id[each["id"]]) for each in read_records(english)))
    rows = []
    for method in METHODS:
        for system in SYSTEMS:
            output = work / f"{method}-{system}.jsonl"
            options: Command = ["--method", method, "--rewrite", "none", "--mixed", system, "--words", words]
            summarize(unstem, clusters, options, output)
            scores = compare(unstem, output, work / f"{method}-sys1.jsonl", clusters, ["--words", words, "--stem"])
            gain = "" if system == "sys1" else recall(scores["rouge-2"]["difference"], "+")
            rows.append([f"{method}, {system}", recall(scores["rouge-1"]), recall(scores["rouge-2"]), gain])
    print_table(["", "ROUGE-1", "ROUGE-2", "ROUGE-2 over SYS1"], rows)


def check_machine_output(unstem: str, machine: Path, work: Path) -> None:
    clusters = read_records(machine)
    for cluster in clusters:
        for document in cluster["documents"][1::2]:
            document.update(text="", translation=document["text"])
    output = work / "machine-sys2.jsonl"
    options = ["--method", "centroid", "--rewrite", "none", "--mixed", "sys2"]
    summarize(unstem, write_records(work / "machine.jsonl", clusters), options, output)
    words = 0
    for cluster, answer in zip(clusters, read_records(output), strict=True):
        english = {document["id"] for document in cluster["documents"][::2]}
        quoted = {sentence["document"] for sentence in answer["sentences"]}
        if not quoted or not quoted <= english:
            sys.exit(f"the summary of {cluster['id']} is empty, or quotes a translation; see {output}")
        words += len(answer["summary"].split())
    print(
        f"SYS2 summarized {len(clusters)} clusters of machine output, in {words / len(clusters):.0f} words on average."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("english", type=Path, help="clusters with references, as JSON Lines")
    parser.add_argument("foreign", type=Path, help="the same clusters and documents in another language")
    parser.add_argument("--machine", type=Path, metavar="SET", help="clusters of machine translations")
    parser.add_argument("--unstem", default="unstem", help="the command to measure")
    parser.add_argument("--words", type=int, default=250)
    args = parser.parse_args()

    work = Path(tempfile.mkdtemp(prefix="unstem-mixed-"))
    score_parallel(args.unstem, args.english, args.foreign, args.words, work)
    if args.machine:
        check_machine_output(args.unstem, args.machine, work)
    print(f"The summaries are in {work}")


if __name__ == "__main__":
    main()
