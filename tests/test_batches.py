"""Many items, many workers."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from random import Random

import pytest
from conftest import ROOT

import rheme
from rheme import batch
from rheme.engines import workers

ENGLISH = rheme.load(ROOT / "examples/english.fcfg")
random = Random(1)
TEXTS = [
    " ".join([random.choice(["Kim", "some cats", "a dgo"]), random.choice(["sees a dog", "bark", "sees"])])
    + " in a park" * random.randrange(4)
    for _ in range(600)
]
EXPECTED = [ENGLISH.parse(text).to_json(2) for text in TEXTS]


@pytest.fixture(autouse=True)
def eager_workers(monkeypatch):
    monkeypatch.setattr(batch, "ALONE_SECONDS", 0)


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_the_output_is_the_same_for_any_number_of_workers(jobs):
    assert [parse.to_json(2) for parse in ENGLISH.parse_many(TEXTS, jobs)] == EXPECTED
    assert [
        line for lines in ENGLISH.map(lambda run: [p.to_json(2) for p in run], TEXTS, jobs) for line in lines
    ] == EXPECTED


def test_processes_share_the_work():
    used = {
        pid
        for pids in ENGLISH.map(lambda run: [time.sleep(0.002) or os.getpid() for _ in run], TEXTS[:200], 2)
        for pid in pids
    }
    assert len(used - {os.getpid()}) == 2


def test_many_threads_on_one_grammar():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda text: ENGLISH.parse(text).to_json(2), TEXTS)) == EXPECTED


def test_results_do_not_depend_on_when_tables_are_dropped(monkeypatch):
    monkeypatch.setattr(workers, "FULL_MEMO", 3)
    assert [ENGLISH.parse(text).to_json(2) for text in TEXTS[:100]] == EXPECTED[:100]


def test_an_endless_input_streams():
    taken = count()
    parses = ENGLISH.parse_many(("Kim barks" for _ in taken), jobs=2)
    assert sum(parse.count for parse in islice(parses, 1000)) == 1000
    assert next(taken) < 1000 + 40 * batch.LARGEST_CHUNK


def test_a_killed_worker_is_an_error():
    parent = os.getpid()
    with pytest.raises(rheme.RhemeError, match="a worker was killed"):
        list(ENGLISH.map(lambda run: [os.getpid() == parent or os._exit(9) for _ in run], TEXTS, 2))
