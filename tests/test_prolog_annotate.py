"""What the annotator says of a program, and that the program it prints is the same one."""

import io

import pytest
from conftest import ROOT

from rheme.prolog import Engine

WORK = """
work(0, 0) :- !.
work(N, Sum) :- M is N - 1, work(M, Part), Sum is Part + N.
walk([], []).
walk([X|Xs], [X|Ys]) :- walk(Xs, Ys).
"""

# The shape of buildComplete in Pontelli et al., whose append had to be taken out by hand.
READINGS = """
complete([], _, Readings, Readings).
complete([Word|Words], Context, Earlier, Readings) :-
    partials(Word, Context, Partials),
    merged(Partials, Word, New),
    append(Earlier, New, Later),
    complete(Words, Context, Later, Readings).
partials(0, _, []) :- !.
partials(N, Context, [P|Ps]) :- work(Context, P), M is N - 1, partials(M, Context, Ps).
merged([], _, []).
merged([P|Ps], Word, [M|Ms]) :- Size is P mod 100 + Word, work(Size, M), merged(Ps, Word, Ms).
main :- complete([3, 4, 5], 200, [], Readings), write(Readings), nl.
"""


def annotated(program, *goals, jobs=1):
    """On one line, with single spaces."""
    engine = Engine(jobs=jobs)
    engine.load(WORK + program)
    return " ".join(engine.annotate(*goals).split())


def output_of(program, goal):
    stdout = io.StringIO()
    engine = Engine(jobs=1, stdout=stdout, stderr=io.StringIO())
    engine.load(program)
    engine.once(goal)
    return engine, stdout.getvalue()


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("p(Z) :- work(9, X), work(8, Y), Z is X + Y.", "( work(9, B) & work(8, C) )"),
        ("p(X, Y) :- walk(X, _), walk(Y, _).", "( indep(A, B) => walk(A, _) & walk(B, _) )"),
        ("p(X) :- walk(X, _), walk(X, _).", "( ground(A) => walk(A, _) & walk(A, _) )"),
        ("p(X) :- atom(X), walk(X, _), walk(X, _).", "( walk(A, _) & walk(A, _) )"),
        ("p :- X = f(Y), walk(X, _), walk(Y, _).", "indep(A, B)"),
        ("p :- work(9, _), N is 8, work(N, _).", "( work(9, _) & ( A is 8, work(A, _) ) )"),
        ("p :- work(9, X), work(X, _).", "sequential: work/2 needs A from work/2."),
        ("p :- work(9, _), !, work(8, _).", "ahead: work/2 may run during work/2, past a cut."),
        ("p :- work(9, X), write(X), work(8, _).", "past write/1."),
        ("p :- work(9, _), q. q :- work(8, _), r. r :- nl.", "because of nl/0, by way of q/0 > r/0."),
        ("p :- work(9, _), q. q :- nb_getval(n, N), work(N, _).", "because of nb_getval/2"),
        (":- dynamic n/1. p :- work(9, _), q. q :- n(N), work(N, _).", "( work(9, _) & q )"),
        (":- dynamic n/1. p :- work(9, X), assertz(n(X)), q. q :- n(N), work(N, _).", "because of assertz/1"),
        ("p :- work(9, _), work(8, _). q(T) :- setarg(1, T, a).", "because of setarg/3"),
        ("p(L) :- maplist(q, L). q(X) :- print(X).", "It acts through print/1, by way of q/1."),
        ("p(G) :- call(G, 1).", "a goal that is not known"),
        ("p :- q(1), q(2). q(X) :- X > 0.", "p :- q(1), q(2)."),
        ("p :- q(1, _). q(N, a) :- N < 2. q(N, b) :- 2 =< N.", "q/2 (+, -): pure, deterministic, small."),
        ("p :- q(1, _). q(N, a) :- N =< 2. q(N, b) :- N >= 2.", "q/2 (+, -): pure, may leave choices"),
        ("p(L) :- findall(X, q(X), L). q(X) :- work(9, X). q(X) :- work(8, X).", "unfolds over the clauses of q/1."),
        ("p([]). p([N|Ns]) :- work(N, X), write(X), p(Ns).", "several iterations at once, past write/1."),
        ("p :- work(9, X), work(X, Y), work(Y, _).", "What blocks most places: % 2 a result of work/2"),
    ],
)
def test_claims(program, expected):
    assert expected in annotated(program)


def test_append_on_an_accumulator(command, write):
    status, text, errors = command("prolog", "-j", "1", write("readings.pl", WORK + READINGS), "--annotate")
    assert (status, errors) == (0, "")
    assert "( dep([Partials]) => partials(Word, Context, Partials) & merged(Partials, Word, New) )" in " ".join(
        text.split()
    )
    assert "past append/3 on the accumulator Earlier." in text
    assert output_of(text, "main")[1] == output_of(WORK + READINGS, "main")[1]


def test_a_loop_that_needs_its_last_result_is_not_parallel():
    text = annotated("p(0, _) :- !. p(N, X) :- work(X, Y), M is N - 1, p(M, Y).")
    assert "% 0 parallel loops" in text


def test_a_goal_is_the_only_entry():
    program = "p(X) :- walk(X, _), walk(X, _). unused(X) :- p(X)."
    assert "ground(A)" in annotated(program)
    assert "ground(A)" not in annotated(program, "p([1])")


def test_workers_do_not_change_it():
    assert annotated(READINGS, jobs=2) == annotated(READINGS)


def test_a_script_is_not_run(command, write):
    script = write("script.pl", ":- initialization((write(ran), halt(3))).")
    status, text, errors = command("prolog", "-j", "1", script, "--annotate", "-g", "halt(4)")
    assert (status, errors) == (0, "")
    assert command("prolog", "-j", "1", write("printed.pl", text), "-g", "true") == (3, "ran", "")


def test_only_changed_modules_are_analysed_again():
    engine = Engine(jobs=1)

    def analysed():
        return sorted(engine.once("system:'$annotate'([], _, Modules)")["Modules"])

    engine.load(":- module(low, [q/1]). :- dynamic q/1. q(1).", "low")
    engine.load(":- module(high, [p/1]). p(X) :- low:q(X).", "high")
    assert analysed() == ["high", "low", "user"]
    before = engine.annotate()
    assert analysed() == []
    engine.once("assertz(low:q(2))")
    assert analysed() == ["low"]
    assert engine.annotate() == before.replace("q(1).", "q(1).\nq(2).")
    engine.once("assertz(low:(q(3) :- nl))")
    assert analysed() == ["high", "low"]


@pytest.mark.parametrize(
    "program",
    [
        ":- op(200, xfy, &), op(700, xfx, =>). main :- work(3, X), work(4, Y), print(X & Y => a).",
        "A & B :- write(A-B). main :- work(3, X), work(4, Y), X & Y.",
        "indep(_, _) :- write(mine). p(X, Y) :- work(3, X), work(4, Y). main :- p(X, X) ; write(no).",
        "p :- work(3, _), work(4, _). main :- clause(p, (A, _)), functor(A, N, _), write(N).",
        "main :- ( member(X, [1, 2]), work(X, _), ( work(X, Y), ! ; Y = 0 ), write(Y), fail ; write(no) ).",
        ":- set_prolog_flag(double_quotes, string). main :- string(\"a\"), X = '$VAR'(1), write_canonical(X), _ = # .",
        ":- nb_setval(n, 1), recordz(k, v). main :- nb_getval(n, N), recorded(k, V), write(N-V).",
    ],
)
def test_awkward_programs_are_preserved(program):
    _, expected = output_of(WORK + program, "ignore(main)")
    engine, _ = output_of(WORK + program, "true")
    assert output_of(engine.annotate(), "ignore(main)")[1] == expected


def check_printed(command, write, path, expected):
    status, text, _ = command("prolog", "-j", "1", path, "--annotate")
    assert status == 0
    assert command("prolog", "-j", "1", write("printed.pl", text), "-g", "main") == (0, expected, ""), path.name


@pytest.mark.parametrize("path", sorted((ROOT / "tests/prolog/programs").glob("*.pl")), ids=lambda path: path.stem)
def test_programs_are_preserved(path, command, write):
    check_printed(command, write, path, command("prolog", "-j", "1", path, "-g", "main")[1])


def test_shared_programs_are_preserved(shared, command, write):
    for path in sorted(shared.glob("prolog/*.pl")):
        check_printed(command, write, path, path.with_suffix(".expected").read_text())
