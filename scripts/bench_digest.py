#!/usr/bin/env python3
"""Measure how well `unstem digest` finds the stories of shuffled clusters, and how its cost grows with the feed."""

import argparse
import itertools
import json
import random
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from measure import Command, Cost, print_costs, print_table, run

Article = dict[str, str | None]

# Drawn for each story, to make a feed in which most stories are small.
DAY_SIZES = (1, 1, 1, 1, 2, 2, 3, 5, 10)
FEED_SIZES = (5_000, 50_000)


def read_stories(clusters: Path) -> list[list[Article]]:
    """Only what an article says about itself: its id could give its story away."""
    with open(clusters, encoding="utf-8") as lines:
        return [
            [{field: document.get(field) for field in ("title", "date", "text")} for document in cluster["documents"]]
            for cluster in map(json.loads, lines)
        ]


def read_corpus(corpus: Path, count: int) -> Iterator[Article]:
    """The first documents of a file with a sentence a line and a blank line between documents."""
    with open(corpus, encoding="utf-8") as lines:
        documents = (group for is_blank, group in itertools.groupby(lines, str.isspace) if not is_blank)
        for _ in range(count):
            sentences = next(documents, None)
            if sentences is None:
                raise SystemExit(f"{corpus} has fewer than {count} documents")
            yield {"text": "\n".join(sentences)}


def digest(command: Command, articles: Iterable[Article], work: Path) -> Cost:
    """Each article's id is its place. The stories are left in `work`."""
    with open(work / "feed.jsonl", "w", encoding="utf-8") as feed:
        feed.writelines(json.dumps({"id": at, **article}) + "\n" for at, article in enumerate(articles))
    return run([*command, work / "feed.jsonl", "--format", "json"], work / "log", stdout=work / "stories.jsonl")


def b_cubed(truth: Mapping[int, int], found: Sequence[Sequence[int]]) -> tuple[float, float, float]:
    """Precision, recall and F over the articles in `truth`. Any other article in their story counts as wrong."""
    sizes = Counter(truth.values())
    precision = recall = 0.0
    for story in found:
        for label, together in Counter(truth[at] for at in story if at in truth).items():
            precision += together * together / len(story) / len(truth)
            recall += together * together / sizes[label] / len(truth)
    return precision, recall, 2 * precision * recall / (precision + recall)


def score(command: Command, stories: Sequence[Sequence[Article]], others: Sequence[Article], work: Path) -> list[str]:
    feed: list[tuple[int | None, Article]] = [(None, article) for article in others]
    feed += [(label, article) for label, story in enumerate(stories) for article in story]
    random.Random(0).shuffle(feed)
    digest([*command, "--rewrite", "none"], (article for _, article in feed), work)
    with open(work / "stories.jsonl", encoding="utf-8") as lines:
        found = [[int(at) for at in json.loads(line)["documents"]] for line in lines]
    truth = {at: label for at, (label, _) in enumerate(feed) if label is not None}
    return [f"{len(feed):,}", str(len(stories)), f"{len(found):,}", *(f"{value:.3f}" for value in b_cubed(truth, found))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, metavar="SET.jsonl", help="clusters to shuffle and find again")
    parser.add_argument("--corpus", type=Path, help="other news: a sentence a line, a blank line between documents")
    parser.add_argument("--others", type=int, default=2000, help="how many of its documents to hide stories among")
    parser.add_argument("--cost", action="store_true", help="time feeds of 5,000 and 50,000 of its documents")
    parser.add_argument("--similarity", help="passed on to unstem")
    parser.add_argument("--unstem", default="unstem")
    args = parser.parse_args()
    if args.cost and not args.corpus:
        parser.error("--cost needs --corpus")
    command = [args.unstem, "digest", "--threads", "1", *(["--similarity", args.similarity] if args.similarity else [])]

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        # First, since a child's peak memory starts at this process's.
        if args.cost:
            costs = {f"{size:,}": digest(command, read_corpus(args.corpus, size), work) for size in FEED_SIZES}
            print_costs("articles", costs)
        rows = []
        for path in args.sets:
            stories, chance = read_stories(path), random.Random(0)
            day = [chance.sample(story, min(len(story), chance.choice(DAY_SIZES))) for story in stories]
            rows.append([path.stem, *score(command, stories, [], work)])
            rows.append([f"{path.stem}, thinned", *score(command, day, [], work)])
            if args.corpus:
                others = list(read_corpus(args.corpus, args.others))
                rows.append([f"{path.stem}, thinned, among others", *score(command, day, others, work)])
        if rows:
            print_table(["feed", "articles", "true stories", "found", "precision", "recall", "F"], rows)


if __name__ == "__main__":
    main()
