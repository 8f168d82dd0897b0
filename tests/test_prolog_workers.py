"""What workers share, what they do in vain, how they stop, and what they report."""

import os
import signal
import subprocess
import sys
import threading
import time
from io import StringIO
from xml.etree import ElementTree

import pytest
from conftest import ROOT, heed_ctrl_c
from random_parallel import PRELUDE

from rheme.prolog import Engine, PrologError

PROGRAM = (
    PRELUDE
    + r"""
:- dynamic(fact/1).
work(X, Y) :- spin(20000, X, Y).
long(Y) :- spin(400000, 1, Y).
never :- long(Y), Y < 0.

each([], []).
each([X|Xs], [Y|Ys]) :- work(X, Y), each(Xs, Ys).
mapped(Ys) :- upto(1, 40, Xs), each(Xs, Ys).
searched(Ys) :- findall(Y, ( between(1, 40, X), work(X, Y) ), Ys).
counted(Start, Sum) :- count(1, 32, Start, Sum).
count(X, X, Before, After) :- !, work(X, Y), After is Before + Y.
count(Low, High, A, C) :- Middle is (Low + High) // 2, Next is Middle + 1, count(Low, Middle, A, B),
    count(Next, High, B, C).
piped(Sum) :- make(40, 1, Ys), use(Ys, 0, Sum).
make(0, _, []) :- !.
make(N, X, [Y|Ys]) :- Z is X + N, work(Z, Y), M is N - 1, make(M, Y, Ys).
use([], Sum, Sum).
use([Y|Ys], Before, Sum) :- X is Before + Y, work(X, After), use(Ys, After, Sum).
both(A, B) :- long(A) & long(B).
redone(A-B) :- some(A) & some(B).
some(Y) :- member(X, [1, 2, 3]), work(X, Y).

loop(N) :- M is N + 1, loop(M).
recurse(N) :- M is N + 1, recurse(M), fact(M).
grow(Terms) :- grow([f(Terms)|Terms]).
double(Atom) :- atom_concat(Atom, Atom, Longer), double(Longer).
square(N) :- M is N * N, square(M).
hoard(N, Atoms) :- atom_concat(a_rather_long_name_for_an_atom_, N, Atom), M is N + 1, hoard(M, [Atom|Atoms]).
stumble(N) :- catch(atom_length(_, _), _, true), M is N + 1, stumble(M), fact(M).
late(Goal) :- work(1, _), call(Goal).

stuck :- long(_), loop(1), loop(2), loop(3), loop(4), loop(5), loop(6), loop(7), loop(8), loop(9).
stuck_searching :- between(1, inf, _), work(1, Y), Y < 0.
"""
)
HAZARDS = [
    "loop(0)",
    "(repeat, fail)",
    "recurse(0)",
    "grow([])",
    "double(a)",
    "square(3)",
    "hoard(0, [])",
    "findall(X, between(1, inf, X), _)",
    "length(_, 1000000000)",
    "late(throw(oops))",
    "late(_ is foo + 1)",
    "late(undefined)",
    "late(halt(3))",
    "late(write(seen))",
    "late(read(_))",
    "late(assertz(fact(1)))",
    "late(nb_setval(count, 1))",
    "late(op(200, xfx, fact))",
    "setup_call_cleanup(true, loop(0), write(seen))",
]
SCHEDULES = [(2, 0), (2, 1), (3, 2), (8, 0), (8, 3)]  # workers and seed


def engine_with(text="", **settings):
    engine = Engine(**{"timeout": 300} | settings)
    engine.load(PROGRAM + text)
    return engine


def answers(goal, jobs, seed=0):
    engine = engine_with(jobs=jobs)
    with engine.measure(seed=seed) as measured:
        found = list(engine.query(goal))
    return found, measured


@pytest.mark.parametrize(
    ("goal", "kind"),
    [
        ("mapped(Ys)", "goals"),
        ("searched(Ys)", "branches"),
        ("piped(Sum)", "streamed"),
        ("both(A, B)", "goals"),
        ("redone(Pair)", "goals"),
        ("counted(0, Sum)", "goals"),
        ("counted(1152921504606846000, Sum)", "goals"),
        ("counted(100000000000000000000, Sum)", "goals"),
        ("counted(1.0e16, Sum)", "goals"),
    ],
)
def test_work_is_shared(goal, kind):
    expected, _ = answers(goal, 1)
    runs = [answers(goal, jobs, seed) for jobs, seed in SCHEDULES]
    assert expected
    assert [found for found, _ in runs] == [expected] * len(runs)
    assert any(getattr(measured, kind) for _, measured in runs)


@pytest.mark.parametrize("hazard", HAZARDS)
def test_what_is_never_reached_leaves_no_trace(hazard):
    text = f"""
        after_failure :- never, {hazard}, work(1, _).
        after_throw :- throwing, {hazard}, work(1, _).
        throwing :- long(_), throw(expected).
        after_cut(1) :- long(_).
        after_cut(2) :- {hazard}.
        main(N) :- \\+ after_failure, catch(after_throw, expected, true), after_cut(N), !.
    """
    traces = "fact(_) ; nb_current(count, _) ; current_op(_, _, fact)"
    for jobs, seed in SCHEDULES:
        output = StringIO()
        engine = engine_with(text, jobs=jobs, stack_limit=32, program_limit=16, stdin=StringIO("a."), stdout=output)
        with engine.measure(seed=seed) as measured:
            assert engine.once(f"main(N), \\+ ({traces}), read(Next)") == {"N": 1, "Next": "a"}
        assert measured.offers
        assert output.getvalue() == ""


def test_endless_goals_do_not_starve_one_that_is_needed():
    loops = ", ".join(f"loop({number})" for number in range(20))
    text = f"main :- refused, {loops}.\nrefused :- long(_), mapped(_), counted(0, _), fail."
    for jobs, seed in SCHEDULES:
        engine = engine_with(text, jobs=jobs)
        with engine.measure(seed=seed):
            assert not engine.holds("main")


def test_branches_that_fill_the_crew_do_not_starve_a_goal():
    text = """
        main :- open_choices(200), mapped(_).
        open_choices(0) :- !.
        open_choices(N) :- ( spin(300, N, _) ; nl ), M is N - 1, open_choices(M).
    """
    for seed in range(1, 5):
        engine = engine_with(text, jobs=3)
        with engine.measure(seed=seed):
            assert engine.holds("main")


def test_jobs_that_get_no_memory_are_left_to_their_owner():
    text = "main :- upto(1, 12, Xs), upto(1, 30000, Large), maplist(beside(Large), Xs).\nbeside(_, X) :- work(X, _)."
    for jobs, seed in [(8, 0), (8, 1), (32, 0), (32, 2)]:
        engine = engine_with(text, jobs=jobs, stack_limit=4)
        with engine.measure(seed=seed):
            assert engine.holds("main, mapped(_), counted(0, _)")


@pytest.mark.parametrize("hazard", ["recurse(0)", "grow([])", "stumble(0)", "late(_ is foo + 1)", "late(undefined)"])
def test_an_error_that_is_reached_comes_in_its_turn(hazard):
    text = f"main :- long(A), write(A), {hazard}, write(after).\nmain :- write(other)."
    outcomes = set()
    for jobs, seed in [(1, 0), *SCHEDULES]:
        output = StringIO()
        engine = engine_with(text, jobs=jobs, stack_limit=8, stdout=output)
        with engine.measure(seed=seed), pytest.raises(PrologError) as caught:
            engine.once("main")
        outcomes.add((output.getvalue(), str(caught.value)))
    assert len(outcomes) == 1


@pytest.mark.parametrize("jobs", [2, 8])
@pytest.mark.parametrize("goal", ["stuck", "stuck_searching"])
def test_time_limits_stop_all_workers(goal, jobs):
    engine = engine_with(jobs=jobs)
    assert engine.once(f"catch(call_with_time_limit(0.2, {goal}), Ball, true)") == {"Ball": "time_limit_exceeded"}
    engine.timeout = 0.2
    with pytest.raises(PrologError, match="time limit"):
        engine.once(goal)
    engine.timeout = None
    assert engine.holds("mapped(_)")


@pytest.mark.parametrize("jobs", ["2", "8"])
@pytest.mark.parametrize("goal", ["stuck", "stuck_searching", "sleep(1000)"])
def test_ctrl_c_stops_all_workers(goal, jobs, write):
    main = f"main :- call_cleanup(( mapped(_), ready, {goal}, loop(0) ), writeln(cleaned)).\n"
    path = write("stuck.pl", PROGRAM + main + "ready :- long(_), writeln(ready), flush_output.")
    line = [sys.executable, "-m", "rheme", "prolog", path, "--jobs", jobs, "-g", "main"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, cwd=ROOT, preexec_fn=heed_ctrl_c, **pipes) as process:
        try:
            assert process.stdout.readline() == b"ready\n"
            time.sleep(0.1)  # for the workers to get into the goal
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert b"Traceback" not in errors


@pytest.mark.parametrize("waiting", ["sleep(1)", "read(_)"])
def test_idle_workers_sleep(waiting):
    """One that spun would use a second of the processor."""
    reading, writing = os.pipe()
    with open(reading) as source, open(writing, "w", buffering=1) as sink:
        engine, used = engine_with(jobs=8, stdin=source), []
        typist = threading.Timer(1, sink.write, ["done.\n"])

        @engine.predicate("note")
        def note():
            used.append(time.process_time())
            if len(used) == 1:
                typist.start()
            return True

        with engine.measure() as measured:
            assert engine.holds(f"mapped(_), searched(_), note, {waiting}, note")
        typist.join()
    assert measured.offers
    assert used[1] - used[0] < 0.4


def test_a_query_may_be_left_between_answers():
    expected, _ = answers("redone(Pair)", 1)
    engine = engine_with(jobs=3)
    with engine.measure(seed=1):
        first, second = engine.query("redone(Pair)"), engine.query("redone(Pair)")
        assert [next(first), next(second), next(first)] == [expected[0], expected[0], expected[1]]
        del first
        assert list(second) == expected[1:]


def test_python_predicates_are_called_in_order_on_the_asking_thread():
    engine, calls = engine_with("main :- forall(( between(1, 20, X), work(X, _) ), note(X)).", jobs=3), []

    @engine.predicate("note(+)")
    def note(number):
        calls.append((number, threading.get_ident(), engine.holds("work(1, _)")))
        return True

    with engine.measure(seed=1):
        assert engine.holds("main")
    assert calls == [(number, threading.get_ident(), True) for number in range(1, 21)]


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("member(X, [1, 2]) & member(Y, [a, b])", "[1-a,1-b,2-a,2-b]"),
        ("work(1, X) & work(X, Z), work(X, Z), X = Y, X > 2000", "[]"),
        ("X = 1 & Y is X + 1", "[1-2]"),
        ("X = 1 & fail & Y = 2", "[]"),
        ("member(X, [1, 2]) & (member(Y, [a, b]), !)", "[1-a,2-a]"),
        ("catch((long(_), throw(left)) & throw(right), X, Y = 0)", "[left-0]"),
        ("( ground(a), indep(X, Y) => member(X, [1, 2]) & Y = b )", "[1-b,2-b]"),
        ("( ground(X), indep(Y, Y) => member(X, [1, 2]) & Y = X )", "[1-1,2-2]"),
        ("( indep([[X, Y]]) => X = 1 & Y = 2 )", "[1-2]"),
        ("( dep([X]) => member(X, [1, 2]) & Y is 2 * X )", "[1-2,2-4]"),
    ],
)
def test_annotations_mean_what_a_conjunction_means(goal, expected):
    for jobs, seed in [(1, 0), *SCHEDULES]:
        engine = engine_with(f"compiled(X, Y) :- {goal}.", jobs=jobs)
        with engine.measure(seed=seed):
            for called in ("compiled(X, Y)", f"(_Goal = ({goal}), call(_Goal))"):
                assert engine.format(engine.once(f"findall(X-Y, {called}, All)")["All"]) == expected


def test_independence():
    engine = Engine()
    assert engine.holds("indep(f(X, X), g(Y, a)), indep(a, a), indep([[X, Y], [Y, _]]), indep([])")
    assert not engine.holds("indep(f(X), g(_, [X]))")
    assert not engine.holds("indep([[_, _], [X, X]])")


def test_one_worker_does_only_the_work_that_is_needed():
    _, measured = answers("mapped(Ys)", 1)
    assert (measured.workers, measured.offers, measured.branches, measured.goals) == (1, 0, 0, 0)
    assert measured.work == measured.critical_path == measured.inferences > 40 * 20000
    assert measured.replayed(1, 100) == measured.replayed(8, 100) == pytest.approx(measured.inferences, rel=0.01)


@pytest.mark.parametrize("goal", ["mapped(Ys)", "searched(Ys)", "piped(Sum)"])
def test_a_replay_lies_between_the_critical_path_and_the_work(goal):
    _, alone = answers(goal, 1)
    _, measured = answers(goal, 8)
    assert measured.inferences == pytest.approx(alone.inferences, rel=0.05)
    assert 0 < measured.critical_path <= measured.work
    needed = measured.needed()
    assert all(stretch.previous < number > stretch.source for number, stretch in needed.items())
    total, least = sum(stretch.inferences for stretch in needed.values()), measured.replayed(len(needed), 0)
    assert measured.replayed(1, 0) == total <= measured.work
    assert least == pytest.approx(measured.critical_path, rel=0.05)
    for workers in (2, 4, 8):
        assert max(least, total / workers) <= measured.replayed(workers, 0) <= total / workers + least  # Graham's bound
    assert measured.replayed(1, 100) == total + 100 * sum(bool(stretch.source) for stretch in needed.values())


@pytest.mark.parametrize(("goal", "status"), [("true", 0), ("fail", 1), ("throw(oops)", 2), ("halt(3)", 3)])
def test_statistics_and_a_timeline_come_however_the_goal_ends(goal, status, command, write, tmp_path):
    options = ["--jobs", "3", "--stats", "--timeline", tmp_path / "run.svg"]
    found, output, errors = command("prolog", write("p.pl", PROGRAM), *options, "-g", f"mapped(_), write(a), {goal}")
    assert (found, output) == (status, "a")
    rows = {line[:15].strip(): line[15:] for line in errors.splitlines()}
    assert rows["workers"] == "3"
    assert {"seconds", "inferences", "work", "critical path", "steals", "streamed"} <= set(rows)
    picture = ElementTree.parse(tmp_path / "run.svg").getroot()
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert [part.text for part in picture if "worker " in (part.text or "")][-3:] == [f"worker {n}" for n in (1, 2, 3)]
    assert any(part.get("opacity") == "1" for part in picture)


def test_a_timeline_of_nothing():
    with Engine(jobs=2).measure() as measured:
        pass
    assert measured.replayed(2, 100) == 0
    ElementTree.fromstring(measured.svg())


def test_bad_options(command, tmp_path):
    for options in (["--jobs", "0"], ["--timeline", tmp_path / "absent" / "run.svg"]):
        status, output, errors = command("prolog", *options, "-g", "write(ran)")
        assert (status, output) == (2, "")
        assert str(options[1]) in errors
    with pytest.raises(ValueError, match="at least 1"):
        Engine(jobs=0)
