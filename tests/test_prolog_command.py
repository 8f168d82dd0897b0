"""`rheme prolog` with files and goals."""

import pytest


@pytest.mark.parametrize(
    ("goal", "status", "message"),
    [
        ("true", 0, ""),
        ("fail", 1, "failed"),
        ("throw(oops)", 2, "oops"),
        ("undefined_thing(1)", 2, "undefined_thing/1"),
        ("foo(", 2, "syntax"),
        ("halt", 0, ""),
        ("catch(halt(7), _, true)", 7, ""),
    ],
)
def test_exit_statuses(command, goal, status, message):
    found, output, errors = command("prolog", "-g", goal)
    assert (found, output) == (status, "")
    assert message in errors.lower() if message else errors == ""


def test_goals_run_once_and_in_order_until_one_fails(command):
    goals = ["-g", "member(X, [a, b]), write(X)", "-g", "write(c), fail", "-g", "write(d)"]
    assert command("prolog", *goals)[:2] == (1, "ac")


def test_halting_flushes_files(command, tmp_path):
    goal = f"open('{tmp_path}/out', write, S), write(S, kept), write(shown), halt(3)"
    assert command("prolog", "-g", goal)[:2] == (3, "shown")
    assert (tmp_path / "out").read_text() == "kept"


def test_a_missing_file(command, tmp_path):
    status, output, errors = command("prolog", tmp_path / "absent.pl", "-g", "write(ran)")
    assert (status, output) == (2, "")
    assert "absent.pl" in errors


def test_a_runaway_is_an_uncaught_error(command, write):
    status, _, errors = command("prolog", write("p.pl", "p :- p, p."), "--stack-limit", "8", "-g", "p")
    assert status == 2
    assert "memory" in errors


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_syntax_errors_give_line_and_column_and_loading_goes_on(command, write, ending):
    path = write("broken.pl", ending.join(["p(1).", "p(é b).", "p(2).", "", "p(3) :-", "    q(]).", "p(4)."]))
    _, output, errors = command("prolog", path, "-g", "forall(p(X), write(X))")
    assert output == "124"
    assert "broken.pl:2:5" in errors
    assert "broken.pl:6:7" in errors


def test_loading_goes_on_after_a_directive_that_fails_or_throws(command, write):
    path = write("directives.pl", ":- fail.\n:- throw(oops).\natom_length(a, b).\np.\n")
    _, output, errors = command("prolog", path, "-g", "p, write(loaded)")
    assert output == "loaded"
    assert [line for line in (1, 2, 3) if f"directives.pl:{line}" not in errors] == []


def test_a_byte_order_mark_and_windows_line_ends(command, write):
    path = write("windows.pl", "\ufeffword('é\\\r\nté'). % note\r\nmain :- word(W), write(W).\r\n")
    assert command("prolog", path, "-g", "main") == (0, "été", "")


@pytest.mark.parametrize(("body", "status"), [("true", 0), ("fail", 1), ("throw(oops)", 2)])
def test_a_main_goal_runs_after_loading_in_place_of_the_top_level(command, write, body, status):
    text = f"#!/usr/bin/env rheme\n:- initialization(main, main).\n:- write(a).\nmain :- write(b), {body}.\n"
    assert command("prolog", write("script.pl", text), stdin=b"write(c).\n")[:2] == (status, "ab")


def test_initialization_waits_for_the_end_of_the_file(command, write):
    path = write("late.pl", ":- initialization(p).\np :- write(a).\n")
    assert command("prolog", path, "-g", "write(b)") == (0, "ab", "")


def test_a_goal_reads_standard_input(command):
    assert command("prolog", "-g", "read(X), writeq(X)", stdin="'語 a'.".encode()) == (0, "'語 a'", "")


def test_statistics_go_to_standard_error(command):
    status, output, errors = command("prolog", "--stats", "-g", "true")
    assert (status, output) == (0, "")
    assert "inferences" in errors


def test_the_parser_is_loaded_when_prolog_first_calls_it(command, write):
    grammar = write("tiny.cfg", "S -> 'yes'\n")
    assert command("prolog", "-g", f"rheme_parse('{grammar}', yes, Tree, _), writeq(Tree)") == (0, "'S'(yes)", "")
