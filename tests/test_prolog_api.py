"""Prolog from Python."""

import io
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from rheme.prolog import Engine, PrologError, String, Term, Var

FAMILY = "parent(tom, bob). parent(tom, liz). parent(bob, ann)."
GRAMMAR = """% start S
S[NUM=?n] -> NP[NUM=?n] VP[NUM=?n]
NP[NUM=sg] -> 'Kim'
VP[NUM=sg] -> 'sleeps'
VP[NUM=pl] -> 'sleep'
"""


@pytest.fixture
def engine():
    with Engine() as engine:
        engine.load(FAMILY)
        yield engine


def values(answers, name="X"):
    return [answer[name] for answer in answers]


def test_once_holds_and_query(engine):
    assert engine.once("parent(tom, X)") == {"X": "bob"}
    assert engine.once("parent(ann, X)") is None
    assert engine.once("parent(tom, _Hidden).") == {}
    assert engine.holds("parent(P, ann)", P="bob")
    assert not engine.holds("parent(P, ann)", P="tom")
    assert values(engine.query("parent(P, X)", P="tom")) == ["bob", "liz"]


def test_inputs_are_data_and_never_text(engine):
    text = "x'), halt, ('"
    assert engine.once("atom_length(A, N)", A=text) == {"N": len(text)}


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (True, "true"),
        ((1, 2.5), "[1,2.5]"),
        (range(2), "[0,1]"),
        ({"a": [1]}, "[a=[1]]"),
        ("Tom", "'Tom'"),
        (String("hi"), '"hi"'),
        (Term("+", 1, Term("*", 2, -3)), "1+2* -3"),
    ],
)
def test_values_become_terms(engine, value, written):
    assert engine.format(value) == written


def test_variables_keep_their_identity(engine):
    answer = engine.once("X = f(A, A, _)")
    first, second, third = answer["X"].args
    assert first is second is answer["A"] is not third
    shared = Var()
    assert engine.once("P = f(1, Y)", P=Term("f", shared, shared)) == {"Y": 1}


def test_terms_can_be_pickled():
    term = Term("f", [1, String("s")], "a")
    assert pickle.loads(pickle.dumps(term)) == term


def test_slips_are_named(engine):
    with pytest.raises(TypeError, match="no variable Y"):
        engine.once("X = 1", Y=2)
    with pytest.raises(TypeError, match="no term for None"):
        engine.once("X = 1", X=None)
    with pytest.raises(ValueError, match="megabytes"):
        Engine(stack_limit=1)
    with pytest.raises(ValueError, match="signature"):
        engine.predicate("upper(in, out)")


@pytest.mark.parametrize("goal", ["", "foo(", "true. true.", "a b"])
def test_a_goal_that_cannot_be_read(engine, goal):
    for ask in (engine.once, engine.query):
        with pytest.raises(PrologError) as caught:
            ask(goal)
        assert caught.value.term.args[0].name == "syntax_error"


def test_an_uncaught_ball_is_raised_after_the_answers_before_it(engine):
    answers = engine.query("X = 1 ; throw(ball(2))")
    assert next(answers) == {"X": 1}
    with pytest.raises(PrologError) as caught:
        next(answers)
    assert caught.value.term == Term("ball", 2)
    assert list(answers) == []


def test_queries_are_lazy_and_nest(engine):
    assert values(islice(engine.query("between(1, inf, X)"), 3)) == [1, 2, 3]
    pairs = [(a["P"], b["X"]) for a in engine.query("parent(P, C)") for b in engine.query("parent(C, X)", C=a["C"])]
    assert pairs == [("tom", "ann")]


def test_queries_interleave_and_end_in_any_order(engine):
    queries = [engine.query("between(Low, inf, X)", Low=100 * number) for number in range(20)]
    assert values(map(next, queries)) == list(range(0, 2000, 100))
    for query in queries[::2]:
        query.close()
    assert values(map(next, queries[1::2])) == list(range(101, 2000, 200))


def test_an_open_query_keeps_its_view_while_clauses_and_atoms_are_reclaimed(engine):
    engine.add(*[Term("item", f"name_{number}") for number in range(4)])
    answers = engine.query("item(X)")
    assert next(answers) == {"X": "name_0"}
    churn = "forall(between(1, 100000, _N), (atom_concat(x, _N, _A), assertz(item(_A)), retractall(item(_))))"
    assert engine.holds(churn)
    assert values(answers) == ["name_1", "name_2", "name_3"]


def test_an_open_query_outlives_the_code_it_runs(engine, write):
    engine.consult(write("digits.pl", "digit(X) :- member(Y, [1, 2, 3]), X is Y * 2."))
    answers = engine.query("digit(X)")
    assert next(answers) == {"X": 2}
    engine.consult(write("digits.pl", "digit(0)."))
    assert all(engine.holds(f"{number} > -1") for number in range(2500))
    assert values(answers) == [4, 6]
    assert values(engine.query("digit(X)")) == [0]


def test_closing_a_query_runs_its_cleanups(engine):
    with engine.query("setup_call_cleanup(true, member(X, [1, 2]), assertz(cleaned))") as answers:
        next(answers)
        assert not engine.holds("current_predicate(cleaned/0)")
    assert engine.holds("cleaned")


def test_global_variables_last_between_queries(engine):
    engine.once("nb_setval(total, sum(1))")
    engine.once("nb_getval(total, _Sum), nb_setarg(1, _Sum, 2)")
    assert engine.once("nb_getval(total, X)") == {"X": Term("sum", 2)}


def test_consult_and_add(write):
    engine = Engine(write("family.pl", FAMILY))
    engine.consult(write("more.pl", "child(C, P) :- parent(P, C)."))
    child = Var()
    engine.add(Term(":-", Term("young", child), Term("child", child, "bob")), Term("young", "kim"))
    assert values(engine.query("young(X)")) == ["ann", "kim"]


def test_errors_in_a_text_are_raised_together_after_the_rest_is_loaded(engine):
    with pytest.raises(PrologError, match=r"(?s)notes:2:.*notes:4:"):
        engine.load("good(1).\nbad(.\ngood(2).\nbad bad.\ngood(3).", "notes")
    assert values(engine.query("good(X)")) == [1, 2, 3]


def test_loading_a_name_again_replaces_its_clauses(engine):
    engine.load("digit(1).", "digits")
    engine.load("digit(2).", "digits")
    assert values(engine.query("digit(X)")) == [2]


def test_a_missing_file(engine, tmp_path):
    with pytest.raises(PrologError, match="absent"):
        engine.consult(tmp_path / "absent.pl")


def test_engines_are_independent_and_reset_forgets(engine):
    changes = "op(700, xfx, likes), nb_setval(key, 1), set_prolog_flag(double_quotes, atom)"
    traces = "current_op(_, _, likes) ; nb_current(key, _) ; current_prolog_flag(double_quotes, atom)"
    engine.once(changes)
    assert len(list(engine.query(f"{traces} ; current_predicate(parent/2)"))) == 4
    assert not Engine().holds(f"{traces} ; current_predicate(parent/2)")
    engine.reset()
    assert not engine.holds(f"{traces} ; current_predicate(parent/2)")


def test_a_goals_text_is_read_with_the_present_operators_and_flags(engine):
    assert engine.once('X = "a"') == {"X": [97]}
    engine.once("set_prolog_flag(double_quotes, atom)")
    assert engine.once('X = "a"') == {"X": "a"}
    assert engine.once("X is 8 - 4 - 2") == {"X": 2}
    engine.once("op(500, xfy, -)")
    assert engine.once("X is 8 - 4 - 2") == {"X": 6}


def test_reset_closes_files(engine, tmp_path):
    engine.once("open(Path, write, _Stream), write(_Stream, kept)", Path=str(tmp_path / "out"))
    engine.reset()
    assert (tmp_path / "out").read_text() == "kept"


def test_timeout():
    engine = Engine(timeout=0.2)
    answers = engine.query("X = 1 ; repeat, fail")
    assert next(answers) == {"X": 1}
    with pytest.raises(PrologError, match="time limit"):
        next(answers)
    engine.timeout = None
    assert engine.holds("true")


def test_streams():
    output, errors = io.StringIO(), io.StringIO()
    engine = Engine(stdin=io.StringIO("héllo(world).\n"), stdout=output, stderr=errors)
    assert engine.holds("read(_T), print(_T), write(user_error, careful), read(end_of_file)")
    assert (output.getvalue(), errors.getvalue()) == ("héllo(world)", "careful")


def test_output_keeps_its_order_with_pythons(engine, capsys):
    engine.predicate("speak")(lambda: print("b", end=""))
    engine.once("write(a), speak, write(c)")
    assert capsys.readouterr().out == "abc"


def test_functions_as_predicates(engine):
    engine.predicate("upper(+, -)")(str.upper)
    engine.predicate("even(+)")(lambda number: number % 2 == 0)
    engine.predicate("halves(+, -, -)")(lambda number: divmod(number, 2))
    engine.predicate("lookup(+, -)")({"zero": 0}.get)
    assert engine.once("upper(a, U), halves(7, Q, R), lookup(zero, Z)") == {"U": "A", "Q": 3, "R": 1, "Z": 0}
    assert values(engine.query("between(1, 4, X), even(X)")) == [2, 4]
    assert not engine.holds("lookup(one, _) ; upper(a, b)")


def test_a_generator_gives_many_solutions_and_a_cut_closes_it(engine):
    closed = []

    @engine.predicate("from(+, -)")
    def numbers(start):
        try:
            yield from count(start)
        finally:
            closed.append(start)

    assert engine.once("from(3, X), X > 5, !") == {"X": 6}
    assert closed == [3]


def test_exceptions_cross_in_both_directions(engine):
    engine.predicate("inverse(+, -)")(lambda number: 1 / number)

    @engine.predicate("refuse")
    def refuse():
        raise PrologError(Term("refused", 1))

    assert engine.once("catch(refuse, refused(X), true)") == {"X": 1}
    assert engine.once("catch(inverse(0, _), error(python_error(X, _), _), true)") == {"X": "ZeroDivisionError"}
    with pytest.raises(PrologError) as caught:
        engine.once("inverse(0, _)")
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_predicate_may_query_its_own_engine(engine):
    engine.predicate("inner(+, -)")(lambda number: engine.once("factorial(N, F)", N=number)["F"])
    engine.load("factorial(0, 1) :- !. factorial(N, F) :- M is N - 1, inner(M, G), F is N * G.", "factorial")
    assert engine.once("factorial(10, F)") == {"F": 3628800}


def test_endless_recursion_through_python_is_an_error(engine):
    engine.predicate("again")(lambda: engine.holds("again"))
    with pytest.raises(PrologError):
        engine.once("again")
    assert engine.holds("parent(tom, bob)")


def test_threads_share_an_engine(engine):
    engine.add(Term("total", 0))
    answers = engine.query("between(1, inf, X)")

    def work(_):
        engine.once("retract(total(_Old)), _New is _Old + 1, assertz(total(_New))")
        return next(answers)["X"]

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(work, range(400))) == list(range(1, 401))
    assert values(engine.query("total(X)")) == [400]


def test_threads_with_engines_of_their_own():
    def work(top):
        return Engine().once("numlist(1, Top, _All), sum_list(_All, X)", Top=top)["X"]

    tops = range(100000, 100004)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, tops)) == [top * (top + 1) // 2 for top in tops]


def test_prolog_calls_the_parser(engine, write):
    grammar = str(write("tiny.fcfg", GRAMMAR))
    goal = "rheme_parse(Grammar, Text, Tree, _Features), feature('NUM', _Features, Number)"
    expected = [{"Tree": Term("S", Term("NP", "Kim"), Term("VP", "sleeps")), "Number": "sg"}]
    for text in ("Kim sleeps", ["Kim", "sleeps"], String("Kim sleeps")):
        assert list(engine.query(goal, Grammar=grammar, Text=text)) == expected
    assert not engine.holds(goal, Grammar=grammar, Text="Kim sleep")


def test_feature_follows_paths(engine):
    features = {"subject": {"number": "sg", "person": 3}, "tense": "past"}
    assert engine.once("feature(subject/person, F, X)", F=features) == {"X": 3}
    assert values(engine.query("feature(subject/X, F, _)", F=features)) == ["number", "person"]
    assert not engine.holds("feature(tense/number, F, _) ; feature(mood, F, _)", F=features)
