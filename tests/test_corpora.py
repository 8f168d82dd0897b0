"""`rheme test`."""

import json
import shutil

import pytest
from conftest import ROOT

from rheme.testing import run_corpora


@pytest.fixture
def german(tmp_path):
    return shutil.copytree(ROOT / "examples/german", tmp_path / "german")


def test_a_folder_a_grammar_and_a_corpus_are_the_same_run(german):
    runs = [run for path in (german, german / "de.rheme", german / "de.corpus") for run in run_corpora(path)]
    assert runs[0] == runs[1] == runs[2]
    assert (len(runs[0].outcomes), runs[0].failures, runs[0].changes) == (8, [], None)


def test_each_kind_of_failure(german, command):
    (german / "de.corpus").write_text(
        "means [sense: see]\n  Der Hund bellt.\nreadings 2\n  Der Hund bellt.\naccepts\n  Der Hund.\n"
        "rejects\n  Der Hund bellt.\n  Der Hnud bellt.\nrejects at clause, on number\n  Den Hund bellt."
    )
    status, out, _ = command("test", german, "--json")
    messages = [json.loads(line)["error"]["message"] for line in out.splitlines()]
    beginnings = [
        "it should mean [sense: see]",
        "it should have 2",
        "it has no parse",
        "it should have no",
        *["it is rejected for"] * 2,
    ]
    assert status == 1
    assert [message[: len(start)] for message, start in zip(messages, beginnings, strict=True)] == beginnings


def test_coverage_names_the_unused_rules(german):
    (german / "de.corpus").write_text("accepts\n    Der Hund bellt.")
    [run] = run_corpora(german)
    assert (run.rules, len(run.unused_rules)) == (13, 8)
    assert run.unused_rules[0] == f"counted ({german / 'de.rheme'}:24)"


def test_changes_against_a_baseline(german, command):
    assert command("test", german, "--save-baseline")[0] == 0
    (german / "nouns.csv").write_text((german / "nouns.csv").read_text().replace("child", "kid"))
    status, out, _ = command("test", german)
    assert status == 0
    assert "changed: Die Männer sehen das Kind.\n  sem was" in out
    assert "8 passed, 0 failed, 1 changed since the baseline" in out


def test_a_corpus_for_an_nltk_grammar_ignores_the_names_of_variables(write):
    write("g.fcfg", (ROOT / "examples/english.fcfg").read_text())
    [run] = run_corpora(write("g.corpus", "means all y.(dog(y) -> bark(y))\r\n\tevery dog barks\r\n"))
    assert (len(run.outcomes), run.failures) == (1, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("mean [sense: see]\n  x", "Did you mean `means`?"),
        ("  x", "no heading"),
        ("means [sens: see]\n  Der Hund bellt.", "de.corpus:1:8"),
    ],
)
def test_a_bad_corpus(german, command, text, words):
    (german / "de.corpus").write_text(text)
    status, _, err = command("test", german)
    assert status == 2
    assert words in err


def test_a_grammar_that_imports_its_start_has_its_own_corpus(write, command):
    write("base.rheme", 'start S\ncategory S\nrule a: S -> "a"\n')
    path = write("more.rheme", 'import base\nrule b: S -> "b"\n')
    for given in (path, write("more.corpus", "accepts\n    b\n")):
        status, out, _ = command("test", given)
        assert (status, "more.rheme: 1 passed" in out) == (0, True)
