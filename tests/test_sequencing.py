"""The lattice of morphemes, and the rules that prune it."""

import json
import subprocess
import sys

import pytest
from conftest import ROOT
from language import errors, grammar

import rheme
from rheme.testing import run_corpora

PATH = ROOT / "examples/japanese/ja.rheme"
SOURCE = PATH.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def japanese():
    return rheme.load(PATH)


def texts(words):
    return [word.text for word in words]


def test_the_example_passes_its_corpus():
    assert [run.failures for run in run_corpora(PATH)] == [[]]


def test_only_words_on_a_whole_permitted_path_are_kept(japanese):
    assert texts(japanese.lattice("にわに行く", pruned=False)) == ["に", "にわ", "わに", "に", "行く"]
    assert texts(japanese.lattice("にわに行く")) == ["にわ", "に", "行く"]
    assert texts(japanese.lattice("わにわに")) == ["わに", "わに"]


@pytest.mark.parametrize(("text", "kept"), [("行きます", True), ("行かます", False), ("食べます", True)])
def test_constraints_decide(japanese, text, kept):
    assert ("polite.base" in [word.form for word in japanese.lattice(text)]) == kept


def test_anything_may_follow_an_unknown_word(japanese):
    assert [(word.text, word.known) for word in japanese.lattice("犬が")] == [("犬", False), ("が", True)]
    assert japanese.parse("犬が行く").error.code == "unknown-word"


def test_the_error_says_where_the_paths_end(japanese):
    assert japanese.parse("猫が行きない").error.details == {"position": 4, "found": ["ない"], "after": ["行き"]}
    assert "begin a sentence" in japanese.parse("が行く").error.message
    assert japanese.parse("が行く", relax=True).relaxation == "structural"


def test_a_blocked_sentence_is_not_the_empty_one():
    parser = grammar(SOURCE, "rule silence: S ->")
    assert (parser.parse("").count, parser.parse("が").count) == (1, 0)


def test_a_recognisers_lattice_is_pruned(japanese):
    lattice = rheme.Lattice([(0, 1, "行か", 0.9), (0, 1, "行き", 0.1), (1, 2, "ない")])
    assert texts(japanese.lattice(lattice)) == ["行か", "ない"]


def test_nltk_grammars_have_a_word_for_each_token():
    words = rheme.loads("S -> 'a'", "cfg").lattice("a b")
    assert [(word.text, word.known, word.lemma) for word in words] == [("a", True, None), ("b", False, None)]


def test_the_command_reports_each_item():
    command = [sys.executable, "-m", "rheme", "lattice", "-g", PATH, "--json", "猫が", "が"]
    done = subprocess.run(command, capture_output=True)
    first, second = map(json.loads, done.stdout.splitlines())
    assert ([word["text"] for word in first["words"]], first["error"]) == (["猫", "が"], None)
    assert (second["words"], second["error"]["code"], done.returncode) == ([], "bad-sequence", 1)


@pytest.mark.parametrize(
    ("declaration", "code"),
    [
        ("sequence x: Noun", "syntax"),
        ("sequence x: Noun Partikel", "unknown-name"),
        ("sequence x: Noun? Particle", "misplaced"),
        ("sequence x: S Particle", "never-applies"),
        ('sequence x: Noun "の"', "never-applies"),
        ("sequence marked: Verb Particle", "declared-twice"),
        ("sequence x: Verb Noun\n    weight 0.5", "misplaced"),
        ("sequence x: Verb Noun\n    Verb.meaning = Noun.meaning", "misplaced"),
        ("sequence x: Verb Noun\n    Verb.base = terminal\n    Verb.base = irrealis", "never-applies"),
    ],
)
def test_rules_are_checked(declaration, code):
    assert [error.code for error in errors(SOURCE, declaration)] == [code]
