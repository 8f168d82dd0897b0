"""Laws that hold for all terms and numbers."""

import math
import operator
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rheme.prolog import Engine, PrologError, String, Term, Var

OPERATORS = [":-", "-->", "?-", ";", "|", "->", ",", "\\+", "=", "is", ":", "+", "-", "*", "mod", "**", "^", "\\", "$"]
AWKWARD = ["{}", "!", ".", "", "a", "A", "_", "a b", "'", "/*", "%", "e", "0", "dynamic", "é", "É", "語", "\n", "\0"]
OWN_OPERATORS = ["pre", "post", "++", "in", "both", "Odd one"]
DECLARATIONS = """op(200, fy, pre), op(200, yf, post), op(700, xf, ++), op(200, yfx, in),
                  op(500, fx, both), op(500, xfy, both), op(400, xfx, 'Odd one')"""

names = st.sampled_from(OPERATORS + OWN_OPERATORS) | st.sampled_from(AWKWARD) | st.text(max_size=4)
texts = st.text(max_size=8)
floats = st.floats(allow_nan=False, allow_infinity=False)
edges = st.builds(
    lambda sign, power, step: sign * (2**power + step),
    st.sampled_from([1, -1]),
    st.sampled_from([0, 30, 31, 32, 59, 60, 61, 62, 63, 64, 127, 128, 192]),
    st.integers(-2, 2),
)
integers = edges | st.integers(-9, 9) | st.integers() | st.integers(-(10**400), 10**400)
atomics = names.filter(lambda name: name != "[]") | integers | floats | texts.map(String)


def compounds(parts):
    functors = names.filter(lambda name: name not in (".", "[]"))
    arguments = st.lists(parts, min_size=1, max_size=2) | st.lists(parts, min_size=1, max_size=4)
    return st.builds(lambda name, arguments: Term(name, *arguments), functors, arguments)


terms = st.recursive(atomics, lambda parts: compounds(parts) | st.lists(parts, max_size=3), max_leaves=8)
open_terms = st.recursive(
    st.sampled_from([Var(), Var(), "a", 1, -1, -1.5, [], *OPERATORS, *OWN_OPERATORS]),
    lambda parts: (
        st.builds(Term, st.sampled_from([*OPERATORS, *OWN_OPERATORS, "{}", "f"]), parts)
        | st.builds(Term, st.sampled_from([*OPERATORS, *OWN_OPERATORS, "."]), parts, parts)
    ),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def engine():
    engine = Engine()
    assert engine.holds(f"{DECLARATIONS}, set_prolog_flag(double_quotes, string)")
    return engine


@pytest.mark.parametrize("directive", ["~q", "~k"])
@settings(max_examples=300)
@given(term=terms | open_terms)
def test_what_is_written_reads_back(engine, directive, term):
    text = engine.once("format(string(Text), Directive, [Term])", Directive=directive, Term=term)["Text"]
    assert engine.holds("term_string(_Read, Text), _Read =@= Term", Text=text, Term=term), text


@given(term=terms)
def test_values_come_back_as_they_went(engine, term):
    assert repr(engine.once("Out = In", In=term)["Out"]) == repr(term)


@given(term=terms)
def test_values_survive_the_database_and_the_collector(engine, term):
    goal = """retractall(kept(_)), assertz((kept(_X) :- _X = In)), findall(_Y, kept(_Y), [_Z]),
              nb_setval(kept, _Z), garbage_collect, nb_getval(kept, Out)"""
    assert repr(engine.once(goal, In=term)["Out"]) == repr(term)


def truncated(left, right):
    return math.trunc(Fraction(left, right))


BINARY = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": truncated,
    "div": operator.floordiv,
    "mod": operator.mod,
    "rem": lambda left, right: left - right * truncated(left, right),
    "min": min,
    "max": max,
    "gcd": math.gcd,
    "/\\": operator.and_,
    "\\/": operator.or_,
    "xor": operator.xor,
}
UNARY = {"-": operator.neg, "abs": abs, "\\": operator.invert, "sign": lambda number: (number > 0) - (number < 0)}
COMPARISONS = {"<": operator.lt, "=<": operator.le, "=:=": operator.eq, "=\\=": operator.ne, ">": operator.gt}


def values_of(engine, name, *operands):
    """By the evaluator, by compiled code, and by compiled code with a constant. Each must be in canonical form."""
    variables = ["A", "B"][: len(operands)]
    inputs = dict(zip(variables, operands, strict=True))
    functor = engine.format(name)
    constant = f"{functor}({', '.join([*variables[:-1], str(operands[-1])])})"
    goal = f"X is E, Y is {functor}({', '.join(variables)}), Z is {constant}, X == Y, Y == Z"
    answer = engine.once(goal, E=Term(name, *operands), **inputs)
    assert engine.holds("_X is E, _X = V", E=Term(name, *operands), V=answer["X"])
    return set(answer.values())


@settings(max_examples=300)
@given(left=integers, right=integers)
def test_integer_arithmetic_is_pythons(engine, left, right):
    for name, function in BINARY.items():
        if right or name not in ("//", "div", "mod", "rem"):
            assert values_of(engine, name, left, right) == {function(left, right)}, name
    for name, function in UNARY.items():
        assert values_of(engine, name, left) == {function(left)}, name


@settings(max_examples=200)
@given(number=integers, count=st.integers(0, 5) | st.integers(58, 66) | st.integers(0, 200))
def test_shifts_and_powers_are_pythons(engine, number, count):
    assert values_of(engine, "<<", number, count) == {number << count}
    assert values_of(engine, ">>", number, count) == {number >> count}
    assert values_of(engine, "^", number, count % 7) == {number ** (count % 7)}


@given(left=integers, right=integers)
def test_comparison_is_pythons(engine, left, right):
    for name, function in COMPARISONS.items():
        assert engine.holds(f"A {name} B", A=left, B=right) == function(left, right)
        assert engine.holds(f"{left} {name} B", B=right) == function(left, right)


@given(number=floats | edges.map(float))
def test_floats_round_to_exact_integers(engine, number):
    answer = engine.once("T is truncate(X), F is floor(X), C is ceiling(X)", X=number)
    assert answer == {"T": math.trunc(number), "F": math.floor(number), "C": math.ceil(number)}


@pytest.mark.parametrize("name", ["//", "div", "mod", "rem", "/"])
@pytest.mark.parametrize("number", [1, 2**60, 10**100])
def test_division_by_zero_is_an_error(engine, name, number):
    with pytest.raises(PrologError) as caught:
        engine.once(f"_ is A {name} B", A=number, B=0)
    assert caught.value.term.args[0] == Term("evaluation_error", "zero_divisor")


@given(items=st.lists(integers) | st.lists(texts.filter(lambda text: text != "[]")))
def test_sorting_is_pythons(engine, items):
    answer = engine.once("msort(Items, All), sort(Items, Set), sort(0, @>=, Items, Down)", Items=items)
    assert answer == {"All": sorted(items), "Set": sorted(set(items)), "Down": sorted(items, reverse=True)}


@given(keys=st.lists(st.integers(0, 3), max_size=80))
def test_sorting_by_key_is_stable(engine, keys):
    pairs = [Term("-", key, -place) for place, key in enumerate(keys)]
    answer = engine.once("keysort(Pairs, Up), sort(1, @>=, Pairs, Down)", Pairs=pairs)
    assert answer["Up"] == sorted(pairs, key=lambda pair: pair.args[0])
    assert answer["Down"] == sorted(pairs, key=lambda pair: -pair.args[0])


@given(items=st.lists(terms, max_size=6))
def test_the_standard_order_is_total(engine, items):
    goal = """sort(Items, _Set), reverse(Items, _Reversed), sort(_Reversed, _Set),
              forall((append(_, [_A|_Later], _Set), member(_B, _Later)), (_A @< _B, _B @> _A, _A \\= _B))"""
    assert engine.holds(goal, Items=items)
