"""Runaway programs, huge terms, long loops and interruptions."""

import signal
import subprocess
import sys

import pytest
from conftest import ROOT, heed_ctrl_c

from rheme.prolog import Engine, PrologError, Term

PROGRAM = r"""
:- dynamic((fact/1, step/1)).
recurse(N) :- M is N + 1, recurse(M), fact(M).
grow(Terms) :- grow([f(Terms)|Terms]).
choose :- ( choose ; true ).
nested :- catch(nested, never, true), fact(_).
guarded :- setup_call_cleanup(true, guarded, true).
bags :- findall(_, bags, _).
double(Atom) :- atom_concat(Atom, Atom, Longer), double(Longer).
hoard(N, Atoms) :- atom_concat(a_rather_long_name_for_an_atom_, N, Atom), M is N + 1, hoard(M, [Atom|Atoms]).
spin :- spin.

nest(0, _, Term, Term) :- !.
nest(N, Shape, Inner, Term) :- wrap(Shape, Inner, Outer), M is N - 1, nest(M, Shape, Outer, Term).
wrap(last, X, f(X)).
wrap(first, X, X+1).
wrap(head, X, [X]).
wrap(tail, X, [a|X]).

repeatedly(0, _) :- !.
repeatedly(N, Work) :- work(Work, N), M is N - 1, repeatedly(M, Work).
work(terms, N) :- length(List, 5), msort([N|List], _).
work(atoms, N) :- nb_getval(round, Count), atomic_list_concat([name, Count, N], '_', _).
work(facts, N) :- assertz(fact(f(N))), retract(fact(_)), !.
work(rules, N) :- assertz((step(X) :- X is N + 1)), step(_), retractall(step(_)).
work(backtrackable, N) :- b_setval(held, f(N)).
work(global, N) :- nb_setval(kept, f(N)).
work(freeze, N) :- freeze(X, true), dif(X, a), X = N.
work(exceptions, N) :- catch(throw(ball(N)), ball(_), true).
work(solutions, N) :- findall(X, member(X, [N, N]), _).
work(cleanups, _) :- setup_call_cleanup(true, member(_, [a, b]), true), !.
work(texts, N) :- format(string(Text), 'f(~d)', [N]), term_string(_, Text).
work(integers, N) :- _ is 7 ** 40 * N.

usage(Work, Round, Times, [Stack, Program, Atoms]) :-
    nb_setval(round, Round), repeatedly(Times, Work),
    statistics(stack, Stack), statistics(program_space, Program), statistics(atoms, Atoms).
"""

RUNAWAYS = [
    "recurse(0)",
    "grow([])",
    "choose",
    "nested",
    "guarded",
    "bags",
    "findall(_X, between(1, inf, _X), _)",
    "length(_, 1000000000)",
    "functor(_, f, 60000000)",
    "double(a)",
    "hoard(0, [])",
    "_ is 7 ** (10 ** 12)",
    "_ is 1 << (1 << 40)",
    "with_output_to(string(_), (repeat, write(some_text_that_fills_the_buffer), fail))",
    "between(1, inf, _N), assertz(fact(_N)), fail",
    "between(1, inf, _N), assertz((fact(_N) :- _N > 0)), fact(_N), fail",
]
LOOPS = ["spin", "repeat, fail", "between(1, inf, _), fail", "catch(spin, _, spin)"]


def engine_with(**limits):
    engine = Engine(**limits)
    engine.load(PROGRAM)
    return engine


@pytest.mark.parametrize("goal", RUNAWAYS)
def test_a_runaway_raises_a_resource_error_and_the_engine_goes_on(goal):
    engine = engine_with(stack_limit=8, program_limit=16)
    caught = f"catch(({goal}), error(resource_error(_), _), Caught = yes), retractall(fact(_)), numlist(1, 3, After)"
    for _ in range(2):
        assert engine.once(caught) == {"Caught": "yes", "After": [1, 2, 3]}
    with pytest.raises(PrologError) as uncaught:
        engine.once(goal)
    assert uncaught.value.term.args[0].name == "resource_error"
    assert engine.once("retractall(fact(_)), assertz(fact(new)), fact(X)") == {"X": "new"}


def test_a_later_query_can_empty_a_full_program():
    engine = engine_with(program_limit=16)
    with pytest.raises(PrologError, match="memory"):
        engine.once("between(1, inf, _N), atom_concat(name_, _N, _Name), assertz(fact(_Name)), fail")
    assert engine.holds("retractall(fact(_))")
    assert engine.once("numlist(1, 1000, _All), forall(member(_N, _All), assertz(fact(_N))), fact(X)") == {"X": 1}


def test_cleanups_run_when_memory_is_spent():
    engine = engine_with(stack_limit=8)
    assert engine.holds("catch(setup_call_cleanup(true, recurse(0), assertz(fact(cleaned))), _, true), fact(cleaned)")


def test_a_python_list_that_contains_itself_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(PrologError):
        Engine(stack_limit=4).once("X = _", X=endless)


@pytest.mark.parametrize("shape", ["last", "first", "head", "tail"])
def test_terms_a_million_deep(shape):
    goal = """nest(1000000, Shape, _V, _A), nest(1000000, Shape, 0, _B), garbage_collect,
              copy_term(_A, _C), _A =@= _C, _A \\== _C, compare(Order, _A, _B), term_variables(_A, [_]),
              \\+ ground(_A), acyclic_term(_A), subsumes_term(_A, _B), unify_with_occurs_check(_C, _B), _A = _B,
              findall(_A, true, [_B]), assertz(fact(_A)), fact(_B), term_hash(_A, _Hash), term_hash(_B, _Hash),
              catch(throw(_A), _B, true), format(string(_Text), '~q', [_A]), term_string(_Read, _Text), _Read == _B"""
    assert engine_with().once(goal, Shape=shape) == {"Order": "<"}


def test_a_deep_sum_is_evaluated():
    assert engine_with().once("nest(1000000, first, 0, _Sum), X is _Sum") == {"X": 1000000}


def test_deep_terms_go_to_python_and_back():
    engine = engine_with()
    term = engine.once("nest(300000, last, a, Term)")["Term"]
    assert engine.holds("nest(300000, last, a, _Term), _Term == Given", Given=term)


@pytest.mark.parametrize("operator", [",", ";"])
def test_a_very_long_body_is_called_and_asserted(operator):
    goal = """length(_Goals, 200000), maplist(=(true), _Goals),
              foldl([_G, _B0, _B]>>(_B =.. [Operator, _B0, _G]), _Goals, true, _Body),
              call(_Body), assertz((step(1) :- _Body)), step(1)"""
    assert engine_with().holds(goal, Operator=operator)


@pytest.mark.parametrize(
    "goal",
    [
        "_X = _Y, _X == _Y, compare(=, _X, _Y), _X =@= _Y",
        "cyclic_term(_X), \\+ acyclic_term(_X), ground(_X), term_variables(_X, [])",
        "copy_term(_X, _C), _C == _X, duplicate_term(_X, _D), _D == _X",
        "findall(_X, true, [_C]), _C == _X",
        "catch(throw(_X), _C, true), _C == _X",
        "nb_setval(kept, _X), garbage_collect, nb_getval(kept, _C), _C == _Y",
        "sort([_X, _Y], [_]), subsumes_term(_X, _Y), \\+ dif(_X, _Y), numbervars(_X, 0, 0)",
        "\\+ is_list(_L), \\+ unify_with_occurs_check(_V, f(_V))",
    ],
)
def test_cyclic_terms(goal):
    assert Engine(timeout=20).holds(f"_X = f(_X), _Y = f(f(_Y)), _L = [a|_L], {goal}")


@pytest.mark.parametrize(
    "goal",
    [
        "length(_L, _)",
        "msort(_L, _)",
        "atom_chars(_, _L)",
        "atomic_list_concat(_L, _)",
        "_ =.. _L",
        "_ is _X",
        "assertz(fact(_X))",
        "call(_G)",
        "_N = [_N], _N > 0",
        "_Q = m:_Q, call(_Q)",
        "_Q = m:_Q, assertz(_Q)",
        "Shown = _X",
    ],
)
def test_a_cyclic_term_is_an_error_where_it_has_no_meaning(goal):
    with pytest.raises(PrologError) as caught:
        Engine(timeout=20, stack_limit=16).once(f"_X = _X + 1, _L = [a|_L], _G = (true, _G), {goal}")
    assert caught.value.term.name == "error"


WORKS = "terms atoms facts rules backtrackable global freeze exceptions solutions cleanups texts integers"


@pytest.mark.parametrize("work", WORKS.split())
def test_a_deterministic_loop_stays_in_constant_memory(work):
    goal = "usage(Work, 1, Times, Early), usage(Work, 2, Times, _), usage(Work, 3, Times, Late)"
    answer = engine_with().once(goal, Work=work, Times=600000 if work == "atoms" else 150000)
    slack = [1 << 20, 1 << 20, 300000]  # the collectors run in batches
    for early, late, more in zip(answer["Early"], answer["Late"], slack, strict=True):
        assert late <= 1.3 * early + more, answer


@pytest.mark.parametrize("goal", [*LOOPS, "sleep(1000)"])
def test_ctrl_c_ends_a_loop(goal, write):
    started = f"setup_call_cleanup((writeln(ready), flush_output), ({goal}), writeln(cleaned))"
    line = [sys.executable, "-m", "rheme", "prolog", write("loops.pl", PROGRAM), "-g", started]
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=ROOT, preexec_fn=heed_ctrl_c
    ) as process:
        try:
            assert process.stdout.readline() == b"ready\n"
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert b"Traceback" not in errors


@pytest.mark.parametrize("goal", [*LOOPS[:3], "sleep(1000)", "_L = [a|_L], member(b, _L)"])
def test_a_time_limit_ends_a_loop(goal):
    caught = f"catch(call_with_time_limit(0.02, ({goal})), Ball, true)"
    ball = engine_with().once(caught)["Ball"]
    assert ball == "time_limit_exceeded"


def test_time_limits_nest():
    engine = engine_with()
    inner = "call_with_time_limit(1000, catch(call_with_time_limit(0.01, spin), Ball, true))"
    outer = "catch(call_with_time_limit(0.01, call_with_time_limit(1000, spin)), Ball, true)"
    assert engine.once(inner) == engine.once(outer) == {"Ball": "time_limit_exceeded"}


def test_a_time_limit_ends_with_its_goal():
    assert Engine().once("call_with_time_limit(0.3, X = f(a)), sleep(0.35)") == {"X": Term("f", "a")}


def test_the_engines_timeout_cannot_be_outlasted_by_catching_it():
    engine = engine_with()
    engine.timeout = 0.02
    with pytest.raises(PrologError, match="time limit"):
        engine.once("call_cleanup((between(1, 3, _), catch(spin, _, true)), assertz(fact(cleaned)))")
    engine.timeout = None
    assert engine.holds("fact(cleaned)")
