"""Each function gives what the command gives, or what was worked out on paper."""

import datetime
import html
import json
import math
import runpy
from pathlib import Path

import pytest

import unstem


def flags(options):
    return [word for name, value in options.items() for word in (f"--{name.replace('_', '-')}", value)]


@pytest.mark.parametrize("options", [{}, {"beam": 2}, {"distortion_limit": 3}, {"input": "words"}])
def test_decode(options, samples, terms, command):
    expected = command("decode", samples / "terms.txt", *flags(options)).splitlines()
    assert [unstem.decode(line, **options).text for line in terms] == expected
    assert [str(found) for found in unstem.decode(iter(terms), threads=3, **options)] == expected
    assert [found.text for found in unstem.decode(samples / "terms.txt", **options)] == expected


def test_decode_answers_nothing_with_nothing():
    assert unstem.decode("").text == ""
    assert unstem.decode([]) == []


def test_decode_reads_files_as_they_are_saved(tmp_path):
    (tmp_path / "terms").write_text('{"id": 1, "terms": ["bank", "rais", "rate"]}\r\n\r\nbank fell', "utf-16")
    assert unstem.decode(tmp_path / "terms") == unstem.decode(["bank rais rate", "", "bank fell"])


def test_nbest_starts_with_the_best(terms):
    found = unstem.nbest(terms[0], 5)
    assert found[0] == unstem.decode(terms[0])
    assert len({sentence.text for sentence in found}) == 5


@pytest.mark.parametrize(
    "options",
    [{}, {"words": 30, "rewrite": "none"}, {"method": "lsa", "rewrite": "free", "cutoff": 30}, {"query": "sandbags"}],
)
def test_summarize(options, samples, command):
    expected = command("summarize", samples / "story", *flags(options))
    assert f"{unstem.summarize(samples / 'story', **options)}\n" == expected


def test_known_articles_are_left_out(samples, command):
    *known, new = sorted((samples / "story").iterdir())
    assert f"{unstem.summarize(new, known=known)}\n" == command("summarize", new, "--known", *known)


def test_summarize_each(samples, clusters, command):
    lines = command("summarize", "--clusters", samples / "set.jsonl", "--words", 40).splitlines()
    found = unstem.summarize_each(samples / "set.jsonl", words=40)
    assert [(summary.id, summary.text) for summary in found] == [
        (s["id"], s["summary"]) for s in map(json.loads, lines)
    ]
    assert unstem.summarize_each(clusters, words=40) == found
    general = unstem.summarize(clusters[0]["documents"], words=40)
    assert unstem.summarize(clusters[0], words=40, query="").sentences == general.sentences


def test_a_sentence_points_into_its_article(clusters):
    texts = ["Ærø 🛳 had no boats at all in the winter. " + article["text"] for article in clusters[0]["documents"]]
    summary = unstem.summarize(texts)
    assert summary.sentences
    assert all(texts[line.document][line.start : line.end] == line.source for line in summary.sentences)


def test_rows_of_a_data_frame_are_articles(clusters):
    plain = [{"text": article["text"], "date": article["date"]} for article in clusters[0]["documents"]]
    rows = [{**row, "date": datetime.date.fromisoformat(row["date"]), "title": math.nan, "other": ...} for row in plain]
    assert unstem.summarize(rows) == unstem.summarize(plain)


def test_a_notebook_shows_markup_as_text():
    summary = unstem.summarize("The mayor said on Monday that the <script>alert(1)</script> tag had been removed.")
    framed = summary._repr_html_()
    assert "<iframe" in framed and "<script" not in framed
    assert summary.html().strip() in html.unescape(framed)
    assert "alert(1)" in summary.html() and "<script>alert" not in summary.html()


def test_tsr(samples, command):
    assert unstem.tsr(samples / "story") == command("tsr", samples / "story").splitlines()
    expected = command("tsr", samples / "story", "--stemmed", "--method", "centroid").splitlines()
    assert unstem.tsr(samples / "story", stemmed=True, method="centroid") == expected


def test_digest(samples, command):
    feed = samples / "feed.jsonl"
    printed = map(json.loads, command("digest", feed, "--words", 40, "--format", "json").splitlines())
    stories = unstem.digest(feed, words=40)
    found = [(story.headline, story.summary.text, list(story.documents)) for story in stories]
    assert found == [(story["headline"], story["summary"], story["documents"]) for story in printed]
    assert unstem.digest(map(json.loads, feed.read_text().splitlines()), words=40, stories=1) == stories[:1]
    assert stories[0].headline in stories[0]._repr_html_()


def test_compress(samples, command):
    expected = command("compress", samples / "sentences.txt", "--words", 9).splitlines()
    assert [short.text for short in unstem.compress(samples / "sentences.txt", words=9)] == expected
    short = unstem.compress("The dam, which was built in 1950, may not hold.", words=6)
    assert (short.text, short.fits, short.kept[0]) == ("The dam may not hold.", True, (0, 7))


def test_train_and_tune(samples, tmp_path, command):
    ours, theirs, stages = tmp_path / "ours", tmp_path / "theirs", []
    command("train", samples / "news", "--features", "basic", "--order", 3, "--output", theirs)
    model = unstem.train(samples / "news", features="basic", order=3, progress=lambda stage, _: stages.append(stage))
    model.save(ours)
    assert ours.read_bytes() == theirs.read_bytes()
    assert any("BLEU" in stage for stage in stages)

    command("tune", "--model", theirs, "--dev", samples / "dev.txt", "--method", "mira")
    unstem.tune(model, samples / "dev.txt", method="mira").save(ours)
    assert ours.read_bytes() == theirs.read_bytes()


def test_train_takes_articles(samples, tmp_path, command):
    options = ["--text-field", "text", "--features", "basic", "--output", tmp_path / "theirs"]
    command("train", samples / "articles.jsonl", *options)
    articles = map(json.loads, (samples / "articles.jsonl").read_text().splitlines())
    with pytest.warns(UserWarning, match="not tuned"):
        unstem.train(articles, features="basic").save(tmp_path / "ours")
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()


def test_counts_add_up(samples, tmp_path, command):
    command("train", samples / "news", "--features", "basic", "--output", tmp_path / "theirs")
    unstem.count(samples / "news/a.txt", tmp_path / "a.counts")
    unstem.train(samples / "news/b.txt", counts=[tmp_path / "a.counts"], features="basic").save(tmp_path / "ours")
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()


def test_counts_keep_their_stop_list_when_their_language_is_named(samples, tmp_path):
    unstem.count(samples / "news/a.txt", tmp_path / "a.counts", stopwords=["the", "of"])
    model = unstem.train(counts=[tmp_path / "a.counts"], lang="en", features="basic", tune=False)
    assert model.describe()["stopwords"] == 2


def test_the_package_has_the_names_of_its_stub():
    stub = runpy.run_path(Path(unstem.__file__).with_suffix(".pyi"), run_name="unstem.stub")
    assert stub["__all__"] == sorted(unstem.__all__)
    assert all(getattr(unstem, name) is stub[name] and name in dir(unstem) for name in unstem.__all__)
    assert not hasattr(unstem, "absent")


def test_bleu():
    # Of the output's n-grams, 5 of 6, 4 of 5, 3 of 4 and 2 of 3 match, and the lengths are equal.
    found = unstem.bleu(["a b c d e x"], ["a b c d e f"])
    assert found.score == pytest.approx(100 * (2 / 6) ** 0.25)
    assert found.precisions == pytest.approx((500 / 6, 80, 75, 200 / 3))
    assert unstem.bleu("A b c d", "a b c d").score == 100
    assert unstem.bleu("A b c d", "a b c d", cased=True).score == 0


def test_rouge(samples, clusters, command):
    one = unstem.rouge("The rivers rose.", "The river rises each spring.", metrics=["2"], stem=True)
    assert one == {"rouge-2": unstem.Score(0.5, 1.0, pytest.approx(2 / 3, abs=1e-5))}

    paths = samples / "out.jsonl", samples / "set.jsonl"
    printed = command("eval", "rouge", "--summaries", paths[0], "--references", paths[1], "--stem", "--format", "json")
    scores = unstem.rouge(*paths, stem=True)
    assert all(score.f == pytest.approx(json.loads(printed)[name]["f"]) for name, score in scores.items())
    summaries = unstem.summarize_each(clusters, words=40)
    assert unstem.rouge(summaries, [cluster["references"] for cluster in clusters], stem=True) == scores
