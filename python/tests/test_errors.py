"""Bad input raises an ordinary exception that says what is wrong."""

import os
import re
from pathlib import Path

import pytest

import unstem

TEXT = "The dam at Port Esk held through the night, the mayor said on Monday."


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: unstem.Model.load("missing.model"), FileNotFoundError, "missing.model"),
        (lambda: unstem.Model.load("dev.txt"), ValueError, "dev.txt is not an unstem model"),
        (lambda: unstem.Model.builtin().save("missing/m"), FileNotFoundError, "missing/m"),
        (lambda: unstem.summarize(Path("missing")), FileNotFoundError, "missing"),
        (lambda: unstem.summarize("story"), TypeError, "pass pathlib.Path('story')"),
        (lambda: unstem.summarize([TEXT, Path("story")]), TypeError, "all paths"),
        (lambda: unstem.summarize([]), ValueError, "no "),
        (lambda: unstem.summarize([{"body": TEXT}]), ValueError, "text"),
        (lambda: unstem.summarize(TEXT, method="best"), ValueError, "one of coverage, lsa, centroid"),
        (lambda: unstem.summarize(TEXT, words=0), ValueError, "words must be at least 1"),
        (lambda: unstem.summarize(TEXT, words="ten"), TypeError, "words"),
        (lambda: unstem.summarize(TEXT, cutoff=float("nan")), ValueError, "cutoff"),
        (lambda: unstem.summarize(TEXT, word=5), TypeError, "no option 'word'"),
        (lambda: unstem.summarize(TEXT, method="lsa", query="dam"), ValueError, "coverage"),
        (lambda: unstem.summarize_each([[TEXT], [], []]), ValueError, "the cluster at index 1"),
        (lambda: unstem.summarize_each(Path(os.devnull)), ValueError, "holds no clusters"),
        (lambda: unstem.decode("dam", model="news.model"), TypeError, "Model.load"),
        (lambda: unstem.decode(["dam", None]), TypeError, "str"),
        (lambda: unstem.decode(["dam", "dam " * 30_000]), ValueError, "the line at index 1"),
        (lambda: unstem.decode("dam", distortion_limit=99), ValueError, "at most 32"),
        (lambda: unstem.digest([]), ValueError, "no articles"),
        (lambda: unstem.compress(TEXT, ratio=7), ValueError, "ratio"),
        (lambda: unstem.train([]), ValueError, "empty"),
        (lambda: unstem.train(["news.txt"]), TypeError, "pass pathlib.Path"),
        (lambda: unstem.train([Path("news.txt"), Path("news.model")]), ValueError, "news.model"),
        (lambda: unstem.train(Path("news.txt"), order=9), ValueError, "order"),
        (lambda: unstem.count(Path("news.txt"), "news.txt"), ValueError, "also an input"),
        (lambda: unstem.tune(unstem.Model.builtin(), []), ValueError, "dev"),
        (lambda: unstem.bleu(["a", "b"], ["a"]), ValueError, "2 outputs"),
        (lambda: unstem.bleu("dev.txt", "test.txt"), TypeError, "pass pathlib.Path"),
        (lambda: unstem.rouge(TEXT, []), ValueError, "no references"),
        (lambda: unstem.rouge(TEXT, [" "]), ValueError, "empty"),
        (lambda: unstem.rouge(TEXT, TEXT, metrics=["x"]), ValueError, "x"),
    ],
)
def test_error(call, kind, message, samples, monkeypatch):
    monkeypatch.chdir(samples)
    with pytest.raises(kind, match=re.escape(message)):
        call()
