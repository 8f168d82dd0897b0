"""The native term store."""

from threading import Thread

import nltk
import oracle
from hypothesis import given
from hypothesis import strategies as st

from rheme import FeatureList, Features, Limits, Variable
from rheme.features.codec import Codec
from rheme.features.to_nltk import convert
from rheme.features.vocabulary import FIXED_FEATURES, SavedVocabulary, Vocabulary
from rheme.grammar.nltk.categories import CategoryReader
from rheme.native import Arena

CODEC = Codec(Vocabulary(SavedVocabulary((*FIXED_FEATURES, "F", "G", "H"))), compared=True)


def read(text):
    return CategoryReader(False).category(text, 0)[0]


def unified(first, second):
    arena = Arena(Limits())
    roots = arena.add(CODEC.encode(first)), arena.add(CODEC.encode(second))
    return CODEC.decode(arena.freeze(roots[0])) if arena.unify(*roots) else None


def records(values):
    return st.dictionaries(st.sampled_from("FGH"), values, max_size=3).map(Features)


leaves = st.sampled_from(["a", "b", 1, Variable("?x"), Variable("?y")])
structures = records(st.recursive(leaves, records, max_leaves=6))


@given(structures, structures)
def test_unification_succeeds_when_it_does_in_nltk(first, second):
    theirs = nltk.unify(convert(first, False, {}), convert(second, False, {}))
    assert (unified(first, second) is None) == (theirs is None)


@given(structures, structures)
def test_unification_is_commutative_and_absorbs_its_inputs(first, second):
    result, reverse = unified(first, second), unified(second, first)
    assert oracle.numbered(str(result)) == oracle.numbered(str(reverse))
    if result is not None:
        assert oracle.numbered(str(unified(result, second))) == oracle.numbered(str(result))


@given(structures, structures)
def test_releasing_to_a_mark_undoes_everything(first, second):
    arena = Arena(Limits())
    root = arena.add(CODEC.encode(first))
    before, mark = arena.freeze(root), arena.mark()
    arena.unify(root, arena.add(CODEC.encode(second)))
    arena.release(mark)
    assert (arena.freeze(root), arena.mark()) == (before, mark)


def test_structures_merge_through_a_variable():
    assert str(unified(read("A[F=?x, G=?x]"), read("A[F=[F=a], G=[G=b]]"))) == "A[F=(1)[F=a, G=b], G->(1)]"


def test_cycles_unify():
    assert str(unified(read("(1)A[F->(1)]"), read("A[F=(1)[F=[F->(1), G=a]]]"))) == "(1)A[F->(1), G=a]"
    assert str(unified(read("A[F=?x, G=?x]"), read("A[F=?y, G=[H=?y]]"))) == "A[F=(1)[H->(1)], G->(1)]"
    assert unified(read("(1)A[F->(1), G=a]"), read("A[F=[F=[G=b]]]")) is None


def test_compound_terms_unify_argument_by_argument():
    x, y = Variable("X"), Variable("Y")
    assert unified(FeatureList([x, 2, x]), FeatureList([10**30, y, 10**30])) == [10**30, 2, 10**30]
    assert unified(FeatureList([x, x]), FeatureList([1, 2])) is None
    assert unified(FeatureList([x]), FeatureList([1, 2])) is None


def nested(depth, innermost):
    for _ in range(depth):
        innermost = FeatureList([innermost])
    return CODEC.encode(innermost)


def test_terms_half_a_million_deep_need_no_stack():
    ground = nested(500_000, "a")
    arena = Arena(Limits())
    first, second = arena.add(nested(500_000, Variable("?_1"))), arena.add(ground)
    outcomes = []
    thread = Thread(target=lambda: outcomes.append(arena.unify(first, second)))
    thread.start()
    thread.join()
    assert outcomes == [True]
    assert arena.freeze(first) == ground
