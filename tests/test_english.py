"""Core English does what its corpus says, and parses and generates alike."""

import pytest
from conftest import ROOT

import rheme
from rheme.testing import run_corpora
from rheme.testing.corpus import read_corpus

ENGLISH = ROOT / "src" / "rheme" / "languages" / "english"
CORPORA = sorted(ENGLISH.glob("corpus/*.corpus"))

each_corpus = pytest.mark.parametrize("corpus", CORPORA, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """One cache folder for the module, so that the grammar is compiled once."""
    return tmp_path_factory.mktemp("english")


@pytest.fixture(scope="module")
def english(compiled):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RHEME_CACHE_DIR", str(compiled))
        return rheme.load()


def best_readings(grammar, corpus):
    _, cases = read_corpus(corpus)
    return [(case.text, grammar.parse(case.text).best(1)[0]) for case in cases if case.heading != "rejects"]


def is_lenient(grammar, reading):
    runtime = grammar._runtime
    return not set(runtime.typed.lenient).isdisjoint(reading.tree._derivation.labels)


def test_corpora_run_without_a_path(english, compiled, monkeypatch):
    monkeypatch.setenv("RHEME_CACHE_DIR", str(compiled))
    [run] = [run for run in run_corpora() if run.grammar.name == "en.rheme"]
    assert [f"{failure.text}: {failure.problem}" for failure in run.failures] == []
    assert len({outcome.file for outcome in run.outcomes}) == len(CORPORA)
    # The forms of paradigms have a dot in their names, and many have no words by design.
    assert [rule for rule in run.unused_rules if "." not in rule.split()[0]] == []


@each_corpus
def test_sentences_are_generated_from_their_meanings(english, corpus):
    missing = [
        text
        for text, reading in best_readings(english, corpus)
        if not is_lenient(english, reading) and text not in english.generate(reading, None)
    ]
    assert missing == []


@each_corpus
def test_generated_sentences_parse_back(english, corpus):
    changed = [
        sentence
        for _, reading in best_readings(english, corpus)
        for sentence in english.generate(reading, 30)
        if not any(other.sem == reading.sem for other in english.parse(sentence))
    ]
    assert changed == []


@pytest.mark.parametrize(
    "sentence",
    [
        "The dog sees a cat.",
        "Kim ate an apple.",
        "Does it hurt?",
        "Please sit down.",
        "He picked it up.",
        "She drives very slowly.",
        "We want to swim.",
        "Twenty-one guests arrived yesterday.",
    ],
)
def test_first_realisation_is_the_plain_one(english, sentence):
    assert english.generate(english.parse(sentence).best(1)[0], 1) == [sentence]


def test_random_sentences_parse_without_clashing_meanings(english):
    for sample in english.enumerate(2000, seed=1):
        assert sample.reading.sem
        if len(sample) < 100:
            readings = english.parse(sample).best(10)
            assert readings, sample
            assert all(reading.sem for reading in readings)
