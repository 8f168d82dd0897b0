"""The top level and the tracer, through a pipe and through a terminal."""

import os
import pty
import select
import signal
import subprocess
import sys
import termios
import time
from contextlib import contextmanager

import pytest
from conftest import ROOT, heed_ctrl_c

PROGRAM = "colour(red).\ncolour(green).\nfavourite_colour(X) :- colour(X), X \\== red.\n"


@pytest.fixture
def ask(command, write):
    def ask(typed):
        status, output, errors = command("prolog", write("colours.pl", PROGRAM), stdin=typed.encode())
        assert status == 0
        return [line for line in output.splitlines() if line], [line.strip() for line in errors.splitlines()]

    return ask


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("true.\nfail.\n", ["true.", "false."]),
        ("X = 'A b',\n  Y = [1,2], _Z = 3.\n", ["X = 'A b',", "Y = [1, 2]."]),
        ("X = f(Y, _).\n", ["X = f(Y, _A)."]),
        ("X = Y.\n", ["X = Y."]),
        ("X = (a :- b).\n", ["X = (a:-b)."]),
        ("colour(X).\ntrue.\n", ["X = red.", "true."]),
        ("colour(X).\n;\n", ["X = red ;", "X = green."]),
        ("dif(X, a).\n", ["dif(X, a)."]),
        ("write(hello).\n", ["hello", "true."]),
        ("halt.\ntrue.\n", []),
    ],
)
def test_answers(ask, typed, shown):
    assert ask(typed) == (shown, [])


def test_a_cyclic_answer_does_not_end_the_session(ask):
    assert ask("X = f(X).\nY = 1.\n")[0][-1] == "Y = 1."


def test_the_session_goes_on_after_errors(ask):
    output, errors = ask("foo bar.\nmissing(1).\nX = 1.\n")
    assert output == ["X = 1."]
    assert "syntax" in errors[0].lower()
    assert "missing/1" in "".join(errors[1:])


def test_the_tracer_shows_each_port(ask):
    output, errors = ask("trace, favourite_colour(X).\n")
    assert output == ["X = green."]
    ports = "Call Call Exit Call Fail Redo Exit Call Exit Exit"
    assert [line.split(":")[0] for line in errors] == ports.split()
    assert errors[-1] == "Exit: (1) favourite_colour(green)"


def test_the_tracer_shows_exceptions(ask):
    assert "Exception: (1) throw(oops)" in ask("trace, throw(oops).\n")[1]


def test_a_spy_point_starts_the_tracer_and_nodebug_ends_it(ask):
    _, errors = ask("spy(colour/1).\nfavourite_colour(green).\nnodebug.\ncolour(red).\n")
    assert errors[0] == "Call: (2) colour(green)"
    assert not any("colour(red)" in line for line in errors)


class Terminal:
    def __init__(self, descriptor, process):
        self.descriptor, self.process, self.unread = descriptor, process, b""

    def expect(self, text):
        """Returns what came before it."""
        while text.encode() not in self.unread:
            assert select.select([self.descriptor], [], [], 30)[0], f"{text!r} never followed {self.unread!r}"
            self.unread += os.read(self.descriptor, 4096)
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode()

    def press(self, keys):
        """Waits until keys are read one by one, since a change of mode may discard what was typed ahead."""
        for _ in range(3000):
            if not termios.tcgetattr(self.descriptor)[3] & termios.ICANON:
                break
            time.sleep(0.01)
        os.write(self.descriptor, keys.encode())

    def enter(self, keys):
        self.expect("?- ")
        self.press(keys)

    def leave(self):
        self.enter("\x04")
        return self.process.wait(30)


@pytest.fixture
def session(write, tmp_path):
    pytest.importorskip("readline")
    environment = os.environ | {"HOME": str(tmp_path), "XDG_STATE_HOME": str(tmp_path), "TERM": "dumb"}
    line = [sys.executable, "-m", "rheme", "prolog", write("colours.pl", PROGRAM)]

    @contextmanager
    def session():
        ours, theirs = pty.openpty()
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        with subprocess.Popen(line, cwd=ROOT, env=environment, preexec_fn=heed_ctrl_c, **streams) as process:
            try:
                yield Terminal(ours, process)
            finally:
                process.kill()
                os.close(ours)
                os.close(theirs)

    return session


def test_a_semicolon_asks_for_more_and_enter_does_not(session):
    with session() as terminal:
        terminal.enter("between(1, 9, X).\n")
        terminal.expect("X = 1")
        terminal.press(";")
        terminal.expect("X = 2")
        terminal.press("\n")
        assert terminal.expect(".") == ""
        assert terminal.leave() == 0


def test_tab_completes_a_predicate(session):
    with session() as terminal:
        terminal.enter("favou\t(X).\n")
        terminal.expect("X = green.")
        assert terminal.leave() == 0


def test_history_lasts_between_sessions(session):
    for keys in ("X is 6 * 7.\n", "\x10\n"):
        with session() as terminal:
            terminal.enter(keys)
            terminal.expect("X = 42.")
            assert terminal.leave() == 0


def test_ctrl_c_abandons_only_the_query(session):
    with session() as terminal:
        terminal.enter("X is 6 * 7, writeln(X), repeat, fail.\n")
        terminal.expect("42")
        terminal.process.send_signal(signal.SIGINT)
        terminal.expect("interrupted")
        terminal.enter("favourite_colour(X).\n")
        terminal.expect("X = green.")
        assert terminal.leave() == 0


def test_the_tracer_skips_a_call(session):
    with session() as terminal:
        terminal.enter("trace, favourite_colour(X).\n")
        terminal.expect(" ? ")
        terminal.press("s")
        assert "(2)" not in terminal.expect("Exit: (1) favourite_colour(green) ? ")
        terminal.press("n")
        terminal.expect("X = green")
        assert terminal.leave() == 0
