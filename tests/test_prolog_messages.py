"""What someone who is new to this Prolog is told."""

import io
import os
import pty
import subprocess
import sys

import pytest

from rheme.prolog import Engine, PrologError, Term


def complaint(action, *arguments):
    with pytest.raises(PrologError) as raised:
        action(*arguments)
    return str(raised.value)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("a(\u2018x\u2019).", "a curly quote"),
        ("a(\u201cx y\u201d).", "a curly quote"),
        (":- table fib/2.", "no tabling"),
        ("a(_{b:1}).", "no dicts"),
        ("a(X) :- X #= 1.", "no CLP(FD)"),
        ("a :- write (b).", "no space between"),
        ("a(X) :- X(1).", "call/N"),
        ("a :- 1 != 2.", "there is no !="),
        ("a :- 1 <= 2.", "Use =<"),
        ("a :- b c.", "a comma or a full stop"),
        ("a(X), X > 0 => true.", "=> are not supported"),
        (":- use_module(library(clpfd)).", "there is no library(clpfd)"),
        (":- initialization(missing).", "unknown procedure missing/0"),
        (":- initialization(throw(oops)).", "uncaught exception: oops"),
        (":- throw(oops).", "uncaught exception: oops"),
        (":- encoding(klingon).", "klingon"),
    ],
)
def test_a_faulty_line_is_placed_and_explained(write, text, advice):
    message = complaint(Engine, write("slip.pl", f"fine.\n{text}\n"))
    assert "slip.pl:2:" in message
    assert advice in message


@pytest.mark.parametrize(
    ("goal", "start"),
    [
        ("_ is 1 / 0", "arithmetic error: zero divisor"),
        ("sum_list([a], _)", "a/0 is not a number"),
        ('atom_length("ab", _)', "atom_length/2: type error: expected atom, found [97, 98]. Double quotes make"),
        ("thread_create(true, _)", "unknown procedure thread_create/2. This Prolog has no threads"),
        ("set_prolog_flag(occurs_check, true)", "the flag occurs_check cannot be true"),
        ("abort", "abandoned"),
        ("rheme_parse('missing.fcfg', a, _)", "cannot read missing.fcfg"),
    ],
)
def test_errors_of_goals(goal, start):
    assert complaint(Engine().once, goal).startswith(start)


def test_listing_and_spying_on_what_the_program_lacks():
    output = io.StringIO()
    engine = Engine(stdout=output, stderr=output)
    assert complaint(engine.once, "listing(nothing)") == "unknown procedure nothing"
    engine.once("listing(append/3), spy(nothing), nodebug, print_message(warning, odd(1))")
    assert "% append/3 is part of the system." in output.getvalue()
    assert "warning: unknown procedure nothing\nwarning: unknown message: odd(1)" in output.getvalue()


def test_utf16_is_refused_once(write):
    message = complaint(Engine, write("wide.pl", "a('b').\nc :- d.\n".encode("utf-16")))
    assert message.endswith("wide.pl:1:1: error: syntax error: this is not UTF-8. Save the file as UTF-8")


@pytest.mark.parametrize("above", [b"", b"% caf\xe9\r\n", "% \xe9\xe9\xe9\xe9\n".encode()])
def test_a_declared_encoding(write, above):
    engine = Engine(write("old.pl", above + b":- encoding(iso_latin_1).\nword('caf\xe9').\n"))
    assert engine.once("word(Word)") == {"Word": "caf\xe9"}


def test_make_reloads_what_changed(write):
    engine = Engine(path := write("fact.pl", "fact(1)."))
    path.write_text("fact(2).")
    os.utime(path, (1, 1))
    assert list(engine.query("make, fact(X)")) == [{"X": 2}]


def test_a_script_gets_its_arguments(command, write):
    script = write("script.pl", ":- initialization(main, main).\nmain(Arguments) :- print(Arguments).")
    assert command("prolog", "-t", "halt", script, "--", "a", "-b") == (0, "[a,'-b']", "")


@pytest.mark.parametrize(("number", "options"), [(0, []), (1, ["-g", "writeln(a)"])])
def test_a_closed_standard_stream(command, number, options):
    assert command("prolog", *options, preexec_fn=lambda: os.close(number)) == (0, "", "")


def test_the_parser_can_be_the_first_thing_used(command):
    goal = "rheme_parse('examples/english.fcfg', [every, dog, barks], F), feature('SEM', F, S), write(S)"
    assert command("prolog", "-g", goal) == (0, "all x.(dog(x) -> bark(x))", "")


def test_words_may_be_numbers(write):
    grammar = str(write("count.cfg", "S -> 'take' '3'"))
    answer = Engine().once("rheme_parse(Grammar, [take, 3], Tree, _)", Grammar=grammar)
    assert answer == {"Tree": Term("S", "take", "3")}


def test_a_line_typed_for_the_program_does_not_spoil_the_next_query(tmp_path):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"get_char(X).\nab\nY = 1.\nhalt.\n")
    line, settings = [sys.executable, "-m", "rheme", "prolog"], os.environ | {"XDG_STATE_HOME": str(tmp_path)}
    try:
        done = subprocess.run(line, stdin=terminal, capture_output=True, text=True, env=settings, timeout=60)
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert "X = a." in done.stdout
    assert "Y = 1." in done.stdout
