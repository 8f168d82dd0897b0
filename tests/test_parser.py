"""The parser and the forest, on grammars whose answers are known."""

import json
from itertools import islice
from math import comb, log

import nltk
import pytest
from conftest import ROOT
from oracle import ours

import rheme
from rheme import Arc, Lattice

ENGLISH = rheme.load(ROOT / "examples/english.fcfg")
ATTACHMENT = rheme.load(ROOT / "examples/attachment.pcfg")


def catalan(n):
    return comb(2 * n, n) // (n + 1)


@pytest.mark.parametrize("length", [1, 2, 5, 20, 37, 38, 120])
def test_counts_are_exact_at_any_size(length):
    assert ours("S -> S S | 'a'", "cfg").parse("a " * length).count == catalan(length - 1)


def test_a_count_too_long_for_str_is_written_in_full():
    grammar = ours("S -> S W |\n" + "".join(f"W -> W{n}\nW{n} -> 'a'\n" for n in range(10)), "cfg")
    assert f'"parses": 1{"0" * 5000},' in grammar.parse("a " * 5000).to_json(0)


@pytest.mark.parametrize(
    ("rules", "text", "count"),
    [
        ("S -> S 'a' | 'a'", "a a a", 1),
        ("S -> E S 'a' | 'b'\nE ->", "b a a", 1),  # hidden left recursion
        ("S -> 'a' S E | 'b'\nE ->", "a a b", 1),  # hidden right recursion
        ("S -> A A A A\nA -> 'a' |", "a a", 6),
        ("S -> A A\nA -> B | C\nB ->\nC ->", "", 4),
        ("S -> 'a'", "", 0),
        ("S -> S | 'a'", "a", 2),
        ("S -> A | 'a'\nA -> S", "a", 2),
        ("S -> S S | 'a' |", "", 2),
    ],
)
def test_empty_recursive_and_cyclic_rules(rules, text, count):
    parse = ours(rules, "cfg").parse(text)
    assert parse.count == len({str(reading.tree) for reading in parse}) == count


def test_meanings_do_not_stand_in_the_way_of_packing():
    parse = ENGLISH.parse("Kim sees a dog" + " in a park" * 40)
    assert ENGLISH.deferred_features == ("SEM",)
    assert parse.count == catalan(41)
    assert len({str(reading.sem) for reading in parse.best(3)}) == 3


def test_a_meaning_that_grows_round_a_cycle_has_no_finite_count():
    grammar = ours("%start S\nS[SEM=<not ?p>] -> S[SEM=?p]\nS[SEM=<rain>] -> 'a'")
    with pytest.raises(rheme.LimitError):
        grammar.parse("a")


def test_a_cycle_is_cut_with_regard_to_deferred_features():
    grammar = ours("%start S\nS[SEM=<snow>] -> S[SEM=?p]\nS[SEM=<rain>] -> 'a'")
    assert grammar.deferred_features == ("SEM",)
    assert [str(reading.sem) for reading in grammar.parse("a")] == ["rain", "snow", "snow"]


def test_the_best_readings_come_without_visiting_the_rest():
    parse = ATTACHMENT.parse("we eat noodles" + " with chopsticks" * 60)
    assert parse.count == catalan(61)
    best, second = parse.best(2)
    assert best.log_probability == pytest.approx(log(0.3 * 0.3 * 0.6) + 60 * log(0.4 * 0.2))
    assert second.probability == pytest.approx(best.probability / 2)


def test_the_best_readings_need_no_count():
    names = "ABCDEFGH"
    rules = "".join(f"{a} -> {' [0.1] | '.join(names)} [0.1] | 'a' [0.2]\n" for a in names)
    line = json.loads(ours(rules, "pcfg", cycles=10_000).parse("a").to_json(best=2))
    assert [reading["probability"] for reading in line["readings"]] == pytest.approx([0.2, 0.02])
    assert (line["parses"], line["error"]["limit"]) == (None, "cycles")


def test_a_rule_of_probability_zero_still_parses():
    parse = ours("S -> 'a' | A [1.0]\nA -> 'a' [1.0]", "pcfg").parse("a")
    assert [reading.probability for reading in parse] == [1.0, 0.0]


def test_iterating_takes_little_memory():
    parse = ours("S -> S S | 'a'", "cfg", memory=2).parse("a " * 30)
    assert sum(1 for _ in islice(parse, 100_000)) == 100_000


@pytest.mark.parametrize("rules", ["S -> S 'a' | 'a'", "S -> 'a' S | 'a'"])
def test_a_tree_thousands_deep_takes_linear_space(rules):
    [reading] = ours(rules, "cfg", nodes=50_000).parse(["a"] * 9000)
    assert len(reading.tree.leaves()) == str(reading.tree).count("a") == reading.tree.span[1]


def test_every_node_has_its_resolved_features():
    [reading] = ENGLISH.parse("some dogs bark")
    subject, _ = reading.tree.children
    determiner, _ = subject.children
    assert (determiner.label, determiner.span, determiner.line, determiner.children) == ("Det", (0, 1), 18, ["some"])
    assert determiner.features["NUM"] == "pl"
    assert "NUM" not in determiner.inside_features
    nodes = json.loads(reading.to_json())["nodes"]
    assert [node.get("NUM") for node in nodes] == [None, "pl", "pl", "pl", "pl", "pl"]
    assert [tree.label for tree in reading.tree.subtrees()] == ["S", "NP", "Det", "N", "VP", "IV"]


def test_shared_and_cyclic_values_in_json():
    [reading] = ours("%start S\nS[A=(1)[B->(1)], C->(1), L=[1, ?x], T=(a, b), +P, N=None] -> 'a'").parse("a")
    assert json.loads(reading.to_json())["features"] == {
        "A": {"*id*": 1, "B": {"*ref*": 1}},
        "C": {"*ref*": 1},
        "L": [1, "?x"],
        "N": None,
        "P": True,
        "T": ["a", "b"],
    }
    assert reading.features["A"] is reading.features["C"]


def test_brackets_in_words_leave_the_tree_readable():
    [reading] = ours("S -> '(' S ')' | 'f(x)'", "cfg").parse("( f(x) )")
    assert nltk.Tree.fromstring(str(reading.tree)).leaves() == ["-LRB-", "f-LRB-x-RRB-", "-RRB-"]
    assert reading.to_nltk().leaves() == ["(", "f(x)", ")"]


def test_a_lattice_has_the_parses_of_all_its_paths():
    arcs = [(10, 20, "we"), (20, 30, "eat", 0.5), (20, 30, "heat"), (30, 60, "noodles", 0.1), (30, 40, "we", 0.9)]
    parse = ATTACHMENT.parse(Lattice([*arcs, (40, 50, "with"), Arc(50, 60, "noodles"), (10, 20, "we", 0.2)]))
    paths = [ATTACHMENT.parse("we eat noodles"), ATTACHMENT.parse("we eat we with noodles")]
    expected = [r.probability * 0.5 * weight for path, weight in zip(paths, [0.1, 0.9], strict=True) for r in path]
    assert [reading.probability for reading in parse] == pytest.approx(sorted(expected, reverse=True))
    assert {reading.tree.span for reading in parse} == {(10, 60)}


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="must end after it starts"):
        Lattice([(1, 1, "we")])
    with pytest.raises(TypeError, match="a list of words"):
        ENGLISH.parse(b"Kim barks")
    with pytest.raises(TypeError, match="one string"):
        ENGLISH.parse_many("Kim barks")
