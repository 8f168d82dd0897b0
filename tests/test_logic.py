"""Formulas are read, printed and reduced as NLTK does it."""

import pickle

import oracle
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from nltk.sem.drt import DrtParser
from nltk.sem.logic import LogicalExpressionException, LogicParser
from oracle import ours

import rheme
from rheme.features.to_nltk import convert
from rheme.grammar.nltk.logic import read_formula
from rheme.native import Reducer


def read(text, is_drt=False):
    return read_formula(text + ">", 0, len(text), is_drt)


def combined(*templates):
    return lambda parts: st.builds(str.format, st.sampled_from(templates), parts, parts)


SYNTAX = [r"\x.{}", r"\P y.{}", "all x.{}", "some y z.{}", "iota x.{}", "-{}", "not {}", "({})", "{}({})", "P({},{})"]
SYNTAX += [f"{{}} {operator} {{}}" for operator in ["&", "^", "or", "->", "iff", "=", "!=", "==", "<->"]]


@given(st.recursive(st.sampled_from(["x", "y", "P", "dog", "?a", "e1"]), combined(*SYNTAX), max_leaves=6))
def test_precedence_and_printing(text):
    try:
        theirs = LogicParser().parse(text)
    except LogicalExpressionException:
        assume(False)
    assert str(read(text)) == str(theirs)
    assert oracle.canonical(convert(read(text), False, {})) == oracle.canonical(theirs)


REDEXES = [r"(\x.({}))(y)", r"(\y.({}))(x)", r"(\x y.({}))(y,x)", r"(\P.all x.(P(x) & ({1})))(\y.({0}))"]
REDEXES += ["exists x.({})", "all y.({})", "({}) | ({})", r"(\P.P(z1))(\x.exists z1.({}))"]


@given(st.recursive(st.sampled_from(["see(x,y)", "dog(x)", "near(y,z1)"]), combined(*REDEXES), max_leaves=8))
def test_reduction_captures_no_variable(text):
    reduced = convert(Reducer().reduce(read(text)), False, {})
    assert oracle.canonical(reduced) == oracle.canonical(LogicParser().parse(text).simplify())


@pytest.mark.parametrize(
    "text",
    [
        "DRS([x],[dog(x)]) + DRS([x],[cat(x)])",
        "([x y][dog(x) cat(y)]) + ([],[see(x,y)])",
        r"(\P.(DRS([x],[man(x)]) + P(x)))(\y.DRS([x],[dog(x), own(y,x)]))",
        r"(\P Q.DRS([],[((DRS([x],[]) + P(x)) -> Q(x))]))(\x.DRS([y],[own(x,y)]))(\x.DRS([y],[see(x,y)]))",
        "DRS([x],[-DRS([y],[dog(y)])]) + DRS([y],[(cat(y) | dog(y)), x = y])",
        "DRS([x,e],[]) + P(x)",
    ],
)
def test_drt(text):
    assert str(read(text, True)) == str(DrtParser().parse(text))
    reduced = convert(Reducer().reduce(read(text, True)), True, {})
    assert oracle.canonical(reduced) == oracle.canonical(DrtParser().parse(text).simplify())


def test_merging_keeps_a_conditional():
    merged = Reducer().reduce(read("DRS([x],[]) + (DRS([y],[dog(y)]) -> DRS([],[see(x,y)]))", True))
    assert str(merged) == "([x],[(([y],[dog(y)]) -> ([],[see(x,y)]))])"


def test_a_referent_that_reduction_brings_out_captures_nothing():
    reduced = Reducer().reduce(read(r"\x.((\P.P)(DRS([x],[dog(x)])) + DRS([],[walk(x)]))", True))
    assert str(reduced) == r"\x.([z1],[dog(z1), walk(x)])"


def test_variants_are_equal_and_survive_pickling():
    assert read(r"\x.see(x,z)") == pickle.loads(pickle.dumps(read(r"\y.see(y,z)"))) != read(r"\y.see(y,w)")


def test_a_formula_without_a_normal_form_is_a_limit():
    parse = ours("%start S\n" r"S[SEM=<?f(?f)>] -> A[SEM=?f]" "\n" r"A[SEM=<\P.P(P)>] -> 'a'").parse("a")
    assert parse.count == 1
    assert parse.report(rheme.Reading.to_json).error.details["limit"] == "reductions"


def test_a_string_cannot_go_into_a_formula():
    [reading] = ours("%start S\nS[SEM=<bark(?x)>] -> A[SEM=?x]\nA[SEM=fido] -> 'a'").parse("a")
    with pytest.raises(rheme.SemanticsError, match=r"`\?x` in `<bark\(\?x\)>` has the value `fido`"):
        str(reading.sem)
