"""Threads, worker processes and Ctrl-C."""

import functools
import multiprocessing
import os
import pickle
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import unstem


@pytest.fixture(autouse=True)
def listen_for_ctrl_c():
    """A shell starts its background jobs deaf to it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_results_and_models_pickle(samples, terms):
    summary = unstem.summarize(samples / "story")
    results = [summary, unstem.decode(terms[0]), unstem.compress(terms[0]), unstem.bleu(terms, terms)]
    assert pickle.loads(pickle.dumps(results)) == results
    assert pickle.loads(pickle.dumps(summary)).html() == summary.html()
    assert pickle.loads(pickle.dumps(unstem.Model.builtin())) is unstem.Model.builtin()


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_workers_go_on_where_the_parent_has_used_threads(start, samples, terms):
    model = unstem.Model.load(samples / "news.model")
    decode = functools.partial(unstem.decode, terms, model=model, threads=2)
    train = functools.partial(unstem.train, samples / "news", features="basic", tune=False)
    decoded, trained = decode(), train()
    assert decoded != unstem.decode(terms)
    with multiprocessing.get_context(start).Pool(1) as pool:
        assert pool.apply_async(decode).get(timeout=120) == decoded
        assert pool.apply_async(train).get(timeout=120).describe() == trained.describe()


def test_threads_share_a_model(terms):
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(unstem.decode, terms * 4)) == unstem.decode(terms) * 4


def test_ctrl_c_ends_a_batch_that_would_take_hours(terms):
    # The timer's thread can send the signal only if the call has let go of the GIL.
    lines = [" ".join(terms)] * 20_000
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        unstem.decode(lines, beam=300, threads=1)
    assert unstem.decode(terms[0]).text


@pytest.mark.parametrize("job", ["train", "tune"])
def test_ctrl_c_ends_training_and_tuning(job, samples):
    stages = []

    def interrupt(stage, _):
        stages.append(stage)
        if len(stages) == 1:
            threading.Timer(0.02, os.kill, (os.getpid(), signal.SIGINT)).start()

    with pytest.raises(KeyboardInterrupt):
        if job == "train":
            unstem.train(samples / "news", progress=interrupt)
        else:
            unstem.tune(unstem.Model.builtin(), samples / "news.txt", progress=interrupt)
    assert not any("keeping" in stage for stage in stages)


def test_ctrl_c_ends_the_command():
    with subprocess.Popen(["unstem", "decode"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        run.stdin.write(b"bank rais rate\n")
        run.stdin.flush()
        assert run.stdout.readline()
        run.send_signal(signal.SIGINT)
        assert run.wait(timeout=60) == -signal.SIGINT
