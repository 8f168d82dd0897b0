"""The same parses as NLTK, on seeded random grammars."""

from itertools import pairwise
from math import isclose, prod
from random import Random

import nltk
import oracle
import pytest
import random_grammars
from conftest import SEEDS
from oracle import ours

from rheme import LimitError

SENTENCES = [*oracle.sentences("ab", 3), list("abab"), list("aaaa"), list("bbab")]
MOST_TREES = 60


def same_trees(text, notation):
    """Returns how many trees were compared."""
    grammar, parser = ours(text, notation), oracle.parser_for(text, notation)
    compared = 0
    for words in SENTENCES:
        parse = grammar.parse(words)
        if parse.count > MOST_TREES:
            break
        expected = oracle.trees(parser, words)
        assert parse.count == len(expected), (text, words)
        assert sorted(oracle.shape(r.to_nltk()) for r in parse) == sorted(map(oracle.shape, expected)), (text, words)
        assert (parse.error is None) == bool(expected), (text, words)
        for reading in parse.best(2):
            assert reading.tree.leaves() == words
            assert reading.to_json().startswith('{"tree"')
        compared += len(expected)
    return compared


@pytest.mark.parametrize(
    ("make", "notation"),
    [(random_grammars.cfg, "cfg"), (random_grammars.fcfg, "fcfg"), (random_grammars.semantic_fcfg, "fcfg")],
)
def test_same_trees(make, notation):
    assert sum(same_trees(make(Random(seed)), notation) for seed in range(SEEDS)) > SEEDS


@pytest.mark.parametrize(("make", "notation"), [(random_grammars.cfg, "cfg"), (random_grammars.fcfg, "fcfg")])
def test_cycles_are_cut_at_the_edge(make, notation):
    compared = 0
    for seed in range(SEEDS):
        text = make(Random(seed), cyclic=True)
        grammar, parser = ours(text, notation, cycles=3000), oracle.parser_for(text, notation)
        for words in SENTENCES[:15]:
            parse = grammar.parse(words)
            try:
                count = parse.count
            except LimitError:
                break
            assert count == oracle.count_without_repeats(parser, words), (text, words)
            if count <= MOST_TREES:
                assert len(list(parse)) == count, (text, words)
            compared += count > 0
    assert compared > SEEDS


@pytest.mark.parametrize("cyclic", [False, True])
def test_readings_come_in_order_of_probability(cyclic):
    compared = 0
    for seed in range(SEEDS):
        text = random_grammars.pcfg(Random(seed), cyclic=cyclic)
        grammar, theirs = ours(text, "pcfg"), nltk.PCFG.fromstring(text)
        of_rule = {(rule.lhs(), rule.rhs()): rule.prob() for rule in theirs.productions()}
        has_empty_rules = any(not rhs for _, rhs in of_rule)
        for words in SENTENCES:
            readings = grammar.parse(words).best(MOST_TREES)
            found = [reading.probability for reading in readings]
            assert all(a >= b * (1 - 1e-9) for a, b in pairwise(found)), (text, words)
            if readings and not has_empty_rules:  # which NLTK's Viterbi parser cannot use
                [best] = nltk.ViterbiParser(theirs).parse(words)
                assert isclose(found[0], best.prob())
                assert isclose(readings[0].to_nltk().prob(), best.prob())
            if not cyclic and len(found) < MOST_TREES:
                trees = oracle.trees(nltk.ChartParser(theirs), words)
                expected = [prod(of_rule[rule.lhs(), rule.rhs()] for rule in tree.productions()) for tree in trees]
                assert found == pytest.approx(sorted(expected, reverse=True))
            compared += len(found)
    assert compared > SEEDS
