"""The sample files that the tests, the docs and the help use."""

import gzip
import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def made_up_news(sentences, seed):
    """The start of one sample sentence with the end of another, one a line, in documents of ten."""
    text = " ".join(path.read_text().split("\n", 1)[1] for path in sorted(ROOT.glob("corpora/sample-cluster/*")))
    samples = [sentence.split() for sentence in re.split(r"(?<=\.)\s+", text.strip()) if '"' not in sentence]
    choose = random.Random(seed).choice
    lines = [" ".join(choose(samples)[:6] + [str(at + 2)] + choose(samples)[-6:]) for at in range(sentences)]
    return "".join(line + ("\n\n" if at % 10 == 9 else "\n") for at, line in enumerate(lines))


def run_unstem(*words, cwd=None):
    done = subprocess.run(["unstem", *map(str, words)], cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="session", autouse=True)
def spark_on_loopback():
    # The jobs are too short to repay the JVM's optimising compiler.
    settings = [
        "ui.enabled=false",
        *(f"{role}.extraJavaOptions=-XX:TieredStopAtLevel=1" for role in ["driver", "executor"]),
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv(
            "PYSPARK_SUBMIT_ARGS", "".join(f"--conf spark.{setting} " for setting in settings) + "pyspark-shell"
        )
        yield


@pytest.fixture(scope="session")
def command():
    """Gives the standard output of an `unstem` command that must succeed."""
    return run_unstem


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """A folder that must not be changed."""
    folder = tmp_path_factory.mktemp("samples")
    shutil.copytree(ROOT / "tests/docs", folder, dirs_exist_ok=True)
    shutil.copytree(ROOT / "corpora", folder / "corpora")
    shutil.copytree(ROOT / "corpora/sample-cluster", folder / "story")
    (folder / "news").mkdir()
    for name, sentences, seed in [("news.txt", 300, 1), ("news/a.txt", 150, 2), ("news/b.txt", 150, 3)]:
        (folder / name).write_text(made_up_news(sentences, seed))
    (folder / "news.txt.gz").write_bytes(gzip.compress((folder / "news.txt").read_bytes()))
    for name, seed in [("dev.txt", 4), ("test.txt", 5), ("sentences.txt", 6)]:
        (folder / name).write_text(made_up_news(30, seed).replace("\n\n", "\n"))
    clusters = map(json.loads, (folder / "set.jsonl").read_text().splitlines())
    articles = [{"story": cluster["id"], **article} for cluster in clusters for article in cluster["documents"]]
    (folder / "articles.jsonl").write_text("".join(json.dumps(article) + "\n" for article in articles))
    shutil.copy(ROOT / "corpora/sample-feed.jsonl", folder / "feed.jsonl")
    run_unstem("pairs", "test.txt", "--source", "terms.txt", "--target", "-", cwd=folder)
    run_unstem("train", "news.txt", "--no-tune", "--output", "news.model", cwd=folder)
    (folder / "out.jsonl").write_text(run_unstem("summarize", "--clusters", "set.jsonl", "--words", 40, cwd=folder))
    return folder


@pytest.fixture
def clusters(samples):
    return [json.loads(line) for line in (samples / "set.jsonl").read_text().splitlines()]


@pytest.fixture
def terms(samples):
    return (samples / "terms.txt").read_text().splitlines()
