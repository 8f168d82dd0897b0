"""Preferences, contexts and fitted weights."""

import json
import subprocess
import sys
from textwrap import dedent

import pytest
from language import errors, grammar

import rheme
from rheme.engines import meaning
from rheme.testing import fit

BATS = """
    start S
    concepts:
        entity
        animal, tool, food, consume < entity
    meaning Meaning:
        sense: Concept
        agent: many Meaning
        theme: Meaning
    type Phrase:
        meaning: Meaning
    category S < Phrase
    category N < Phrase
    category V < Phrase
    rule acts: S -> N+ V end:"."?
        S.meaning = V.meaning
        S.meaning.agent = N.meaning
        with end: weight 0.5
    rule undergoes: S -> V N
        S.meaning = V.meaning
        S.meaning.theme = N.meaning
    rule inverted: S -> V N
        S.meaning = V.meaning
        S.meaning.agent = N.meaning
        weight 0.5
    paradigm noun(sense: Concept = lemma): N
        N.meaning.sense = sense
    paradigm verb(sense: Concept = lemma): V
        V.meaning.sense = sense
    words noun under tool:
        bats, club
        hammers, hammer
    words noun under animal:
        bats, bat, weight: 0.8
        owls, owl
    words noun:
        something, entity
        gizmos, gizmo
    words verb under consume:
        eat
        burn
    word verb fall
"""
PREFERENCES = """
    preferences:
        consume, agent: animal
        burn, agent: tool | food
        theme: food
"""


@pytest.fixture(scope="module")
def bats():
    return grammar(BATS, PREFERENCES)


def best(parse):
    return parse.best(1)[0]


@pytest.mark.parametrize(
    ("text", "violations"),
    [
        ("hammers eat", [("eat", "agent", "hammer")]),
        ("owls burn", [("burn", "agent", "owl")]),
        ("hammers burn", []),
        ("something gizmos eat", []),
        ("hammers fall", []),
    ],
)
def test_the_nearest_preference_holds(bats, text, violations):
    assert best(bats.parse(text)).violations == violations


def test_preferences_reorder_but_keep_every_reading(bats):
    readings = bats.parse("bats bats bats bats eat").best(None)
    scores = [reading.score for reading in readings]
    assert readings[0].senses == ["bat"] * 4 + ["eat"]
    assert scores == pytest.approx(sorted(scores, reverse=True))
    assert len({tuple(reading.senses) for reading in readings}) == 16
    assert best(bats.parse("fall owls")).tree.rule == "inverted"


@pytest.mark.parametrize(("text", "most"), [("owls eat", 1), ("bats " * 30 + "burn", 1), ("bats " * 30 + "eat", 50)])
def test_few_meanings_are_built_for_the_best_reading(bats, monkeypatch, text, most):
    built, build = [], meaning.Meanings.__init__
    monkeypatch.setattr(meaning.Meanings, "__init__", lambda *arguments: built.append(build(*arguments)))
    best(bats.parse(text))
    assert len(built) == most


def test_a_bad_meaning_does_not_hide_other_readings():
    rival = """
        rule broken: S -> N V
            S.meaning = V.meaning
            S.meaning = N.meaning
            weight 0.5
    """
    first, second = grammar(BATS, PREFERENCES, rival).parse("hammers eat")
    assert second.violations == [("eat", "agent", "hammer")]
    with pytest.raises(rheme.SemanticsError):
        _ = first.sem


def test_a_context_chooses_a_sense_and_fades(bats):
    texts = ["hammers fall", "bats fall", *["owls fall"] * 3, "bats fall"]
    assert [best(parse).senses[0] for parse in bats.parse_document(texts)][1::4] == ["club", "bat"]
    context = rheme.Context(["owl"])
    for _ in range(10):
        bats.parse("gizmos fall", context=context)
    assert best(bats.parse("bats fall", context=context)).senses[0] == "club"


def test_a_parse_keeps_the_context_that_it_was_made_in(bats):
    context = rheme.Context(["animal"])
    parse = bats.parse("bats fall", context=context)
    bats.parse("hammers hammers fall", context=context)
    assert (best(parse).senses[0], best(parse).probability) == ("bat", 0.8)


def test_the_command_carries_a_context_only_through_a_document(tmp_path):
    (path := tmp_path / "bats.rheme").write_text(dedent(BATS))

    def last(*options):
        command = [sys.executable, "-m", "rheme", "parse", "-g", path, "--json", *options, "owls fall", "bats fall"]
        return json.loads(subprocess.check_output(command).splitlines()[-1])["readings"][0]["sem"]

    assert "club" in last() and "club" not in last("--document")


def test_a_weight_replaces_that_of_the_heaviest_variant():
    parser = grammar(BATS, "weights:\n    acts 0.5\n    verb.base 0.5")
    assert [best(parser.parse(text)).probability for text in ("owls owls fall", "owls fall.")] == [0.25, 0.125]


def test_fitted_weights_put_the_given_meanings_first(tmp_path):
    path, corpus, module = (tmp_path / name for name in ("bats.rheme", "bats.corpus", "fitted.rheme"))
    path.write_text(dedent(BATS))
    corpus.write_text("means [sense: fall, agent: [[sense: owl]]]\n    fall owls\n    owls fall\n    owls eat\n")
    fitted = fit(rheme.load(path), corpus)
    assert fitted[1:] == (3, 1, 2, ["owls eat"])
    fitted.save(module)
    path.write_text("import fitted\n" + dedent(BATS))
    assert best(rheme.load(path).parse("eat hammers")).tree.rule == "inverted"
    assert fit(rheme.load(path), corpus).right_before == 2
    with pytest.raises(rheme.GrammarError, match="not overwritten"):
        fitted.save(path)


@pytest.mark.parametrize(
    ("declaration", "code"),
    [
        ("preferences: eet, agent: animal", "unknown-name"),
        ("preferences: eat, sense: animal", "unknown-name"),
        ("preferences: eat, agent: animl | food", "unknown-name"),
        ("preferences: eat, agent: 1 + 2", "misplaced"),
        ("weights: akts 0.5", "unknown-name"),
        ("weights: acts 2", "impossible-value"),
        ("weights: acts 1\nweights: acts 1", "declared-twice"),
    ],
)
def test_declarations_are_checked(declaration, code):
    assert [error.code for error in errors(BATS, declaration)] == [code]
