"""On two executors, results equal those of one machine, also when tasks fail once and are retried."""

import datetime

import pytest
from pyspark import TaskContext
from pyspark.sql import SparkSession

import unstem
import unstem.spark


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spark")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        settings = {
            "spark.master": "local-cluster[2,1,1024]",
            "spark.local.dir": str(folder),
            "spark.log.level": "OFF",
            "spark.scheduler.minRegisteredResourcesRatio": "1",
            "spark.sql.shuffle.partitions": "2",
            "spark.sql.adaptive.enabled": "false",
        }
        with SparkSession.builder.config(map=settings).getOrCreate() as session:
            yield session


def failing_once(rows, folder):
    """The rows of an RDD, each of whose tasks leaves a mark in `folder` and fails part of the way through, once."""

    def pass_on(partition, rows):
        mark = folder / str(partition)
        for at, row in enumerate(rows):
            yield row
            if TaskContext.get().attemptNumber() == 0 and not mark.exists():
                mark.write_text(str(at))
                raise RuntimeError("this attempt is meant to fail")

    return rows.mapPartitionsWithIndex(pass_on)


def collect(frame, fails, folder):
    rows = (failing_once(frame.rdd, folder) if fails else frame).collect()
    assert any(folder.iterdir()) == fails
    return rows


@pytest.mark.parametrize("fails", [False, True])
def test_summarize(fails, spark, clusters, tmp_path):
    rows = [
        (cluster["id"], article["id"], article["title"], datetime.date.fromisoformat(article["date"]), article["text"])
        for cluster in clusters
        for article in reversed(cluster["documents"])
    ]
    schema = "story string, id string, title string, date date, text string"
    articles = spark.createDataFrame([*rows, ("blank", "blank-1", None, None, None)], schema).repartition(2)
    found = {row.story: row for row in collect(unstem.spark.summarize(articles, words=40), fails, tmp_path)}

    blank = found.pop("blank")
    assert blank.summary is None and blank.error
    assert len(found) == len(clusters)
    for cluster in clusters:
        expected, row = unstem.summarize(cluster["documents"], words=40), found[cluster["id"]]
        assert (row.summary, row.error) == (expected.text, None)
        assert row.sentences == [(s.text, s.source, s.document, s.start, s.end) for s in expected.sentences]


@pytest.mark.parametrize("fails", [False, True])
def test_decode(fails, spark, samples, terms, tmp_path):
    model = unstem.Model.load(samples / "news.model")
    lines = spark.createDataFrame([(line,) for line in [*terms, None]], "terms string")
    found = collect(lines.select(unstem.spark.decode("terms", model=model)), fails, tmp_path)
    assert [row[0] for row in found] == [*(sentence.text for sentence in unstem.decode(terms, model=model)), None]


@pytest.mark.parametrize("fails", [False, True])
def test_train(fails, spark, samples, tmp_path, command):
    command("train", samples / "news.txt", "--features", "basic", "--output", tmp_path / "alone")
    texts = (samples / "news.txt").read_text().strip().split("\n\n")
    # The partitions differ in size, and one is empty.
    parts = [spark.sparkContext.parallelize([(text,) for text in part], 1) for part in (texts[9:], [], texts[:9])]
    rows, marks = spark.sparkContext.union(parts), tmp_path / "marks"
    marks.mkdir()
    articles = spark.createDataFrame(failing_once(rows, marks) if fails else rows, "text string")
    unstem.spark.train(articles, features="basic", layout="lines").save(tmp_path / "together")
    assert len(list(marks.iterdir())) == (2 if fails else 0)
    assert (tmp_path / "together").read_bytes() == (tmp_path / "alone").read_bytes()


def test_a_wrong_option_fails_before_any_job(spark):
    articles = spark.createDataFrame([], "story string, text string")
    with pytest.raises(ValueError, match="method"):
        unstem.spark.summarize(articles, method="best")
    with pytest.raises(ValueError, match="beam"):
        unstem.spark.decode("text", beam=0)
    with pytest.raises(ValueError, match="layout"):
        unstem.spark.train(articles, layout="verse")
