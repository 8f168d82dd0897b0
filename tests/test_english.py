"""Core English does what its corpus says, and parses and generates alike."""

import pytest
from conftest import ROOT

import rheme
from rheme.testing import run_corpora
from rheme.testing.corpus import read_corpus

ENGLISH = ROOT / "src" / "rheme" / "languages" / "english"
CORPORA = sorted(ENGLISH.glob("corpus/*.corpus"))

# Another reading of the same words always outweighs these, which are there for meanings from other languages.
WRITTEN_ONLY = {
    "absence",
    "absence_of_any",
    "absence_of_one",
    "afternoon_hour",
    "clause_as_subject",
    "compound_of",
    "object_to_thing",
    "place_relative",
    "time_relative",
    "unarticled",
}
SPEAKER = "[sense: speaker, number: singular]"
THIRD = "[sense: other, number: singular]"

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


def test_corpora_pass_and_use_every_rule(english, compiled, monkeypatch):
    monkeypatch.setenv("RHEME_CACHE_DIR", str(compiled))
    [run] = run_corpora(ENGLISH)
    assert [f"{failure.text}: {failure.problem}" for failure in run.failures] == []
    assert len({outcome.file for outcome in run.outcomes}) == len(CORPORA)
    # The forms of paradigms have a dot in their names, and many have no words by design.
    assert {name for rule in run.unused_rules if "." not in (name := rule.split()[0])} == WRITTEN_ONLY


@each_corpus
def test_sentences_are_generated_from_their_meanings(english, corpus):
    missing = [
        text
        for text, reading in best_readings(english, corpus)
        if not is_lenient(english, reading) and text.lower() not in map(str.lower, english.generate(reading, None))
    ]
    assert missing == []


@each_corpus
def test_generated_sentences_parse_back(english, corpus):
    changed = [
        sentence
        for _, reading in best_readings(english, corpus)
        if not is_lenient(english, reading)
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
        "I'm sure that it's broken.",
        "We've never been there.",
        "She still doesn't know.",
        "They drove from Rome to Milan by night.",
        "If it rains, we'll stay.",
        "I want to do my best.",
        "How many cups are there?",
        "It started to rain.",
        "He has a big red car.",
        "We drank a good French wine.",
    ],
)
def test_first_realisation_is_the_plain_one(english, sentence):
    assert english.generate(english.parse(sentence).best(1)[0], 1) == [sentence]


@pytest.mark.parametrize(
    ("meaning", "sentence"),
    [
        (f"sense: be, theme: {THIRD}, attribute: [sense: cheap]", "It's cheap."),
        (f"sense: be, theme: {THIRD}, attribute: [sense: tired]", "He's tired."),
        ("sense: swim, modifiers: [[sense: here]]", "You swim here."),
        ("sense: exist, negated: true, theme: [sense: water]", "There's no water."),
        ("sense: exist, negated: true, theme: [sense: water, quantifier: any]", "There's no water."),
        (
            f"sense: see, agent: {SPEAKER}, theme: [sense: waiter, number: singular, gender: feminine]",
            "I see a waitress.",
        ),
        (f"sense: like, agent: {SPEAKER}, theme: [sense: tennis, reference: definite]", "I like tennis."),
        (
            f"sense: have, agent: {SPEAKER}, theme: [sense: key, number: singular, reference: indefinite, "
            "modifiers: [[sense: belonging_to, theme: [sense: door, number: singular]]]]",
            "I have a door key.",
        ),
    ],
)
def test_what_other_languages_leave_open_is_filled_in(english, meaning, sentence):
    assert english.generate(f"[act: statement, tense: present, {meaning}]", 1, loose=True) == [sentence]


@pytest.mark.parametrize(
    ("sentence", "sense"),
    [
        ("He works.", "work"),
        ("The printer works.", "work_function"),
        ("I know Kim.", "know_acquainted"),
        ("I know everything.", "know"),
        ("It takes an hour.", "take_time"),
        ("Take off your coat.", "take_off"),
        ("I'll look into it.", "look_into"),
        ("Take your coat and hat.", "take"),
        ("It has been cancelled.", "cancel"),
    ],
)
def test_participants_and_particles_choose_the_sense(english, sentence, sense):
    assert str(english.parse(sentence).best(1)[0].sem["sense"]) == sense


def test_random_sentences_parse_without_clashing_meanings(english):
    for sample in english.enumerate(2000, seed=1):
        assert sample.reading.sem
        if len(sample) < 100:
            readings = english.parse(sample).best(10)
            assert readings, sample
            assert all(reading.sem for reading in readings)
