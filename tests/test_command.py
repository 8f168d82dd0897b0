"""`rheme parse` and `rheme compile`, as scripts and people use them."""

import json
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from conftest import ROOT

ENGLISH = ("parse", "-g", "examples/english.fcfg")


def start(*arguments, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    line = [sys.executable, "-m", "rheme", *map(os.fspath, arguments)]
    return subprocess.Popen(line, cwd=ROOT, start_new_session=True, **{**pipes, **options})


def test_one_object_for_each_item(command):
    status, out, err = command(*ENGLISH, "--json", stdin=b"Kim barks\n\n  \nKim bark\nKim sees a dog in a park")
    good, bad, ambiguous = map(json.loads, out.splitlines())
    assert (status, err) == (1, "")
    assert (good["text"], good["parses"], good["error"]) == ("Kim barks", 1, None)
    assert good["readings"][0].items() >= {
        ("tree", "(S (NP Kim) (VP (IV barks)))"),
        ("sem", "bark(kim)"),
        ("probability", None),
    }
    assert good["readings"][0]["features"] == {"SEM": "bark(kim)"}
    assert (bad["parses"], bad["readings"], bad["error"]["code"]) == (0, [], "feature-clash")
    assert len(ambiguous["readings"]) == 2


@pytest.mark.parametrize(("options", "shown"), [([], 10), (["--best", "3"], 3), (["--all"], 14), (["--count"], 0)])
def test_how_many_readings(command, options, shown):
    status, out, _ = command(*ENGLISH, "--json", *options, "Kim sees a dog" + " in a park" * 3)
    assert (status, json.loads(out)["parses"], len(json.loads(out)["readings"])) == (0, 14, shown)


def test_reasons_go_to_standard_error(command):
    status, out, err = command(*ENGLISH, "--count", "Kim barks", "Kim \x1b[2J")
    assert (status, out) == (1, "1\tKim barks\n0\tKim \\x1b[2J\n")
    assert err == "error[unknown-word]: the grammar has no word `\\x1b[2J` (word 2).\n"


def test_input_as_windows_saves_it(command, write):
    path = write("in.txt", "\ufeffKim barks \r\n\r\nKim\tbarks\rKim barks".encode() + b"\ncaf\xe9\n")
    status, out, err = command(*ENGLISH, "--count", "-i", path)
    assert (status, [line[0] for line in out.splitlines()]) == (1, ["1", "1", "1", "0"])
    assert "save it as UTF-8" in err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["parse", "-g", "missing.cfg", "a"], "cannot read missing.cfg"),
        ([*ENGLISH, "-i", "missing.txt"], "missing.txt"),
        ([*ENGLISH, "--all", "--count", "a"], "only one of"),
        ([*ENGLISH, "--jobs", "0", "a"], "--jobs"),
        ([*ENGLISH, "--max-seconds", "nan", "a"], "seconds"),
        (["prase"], "No such command"),
    ],
)
def test_bad_usage(command, arguments, words):
    status, out, err = command(*arguments)
    assert (status, out) == (2, "")
    assert words in err


def test_warnings_are_few_and_compile_shows_all(command, write):
    path = write("g.cfg", "S -> 'a'\n" + "".join(f"Unused{n} -> 'b'\n" for n in range(8)))
    status, _, err = command("parse", "-g", path, "a")
    assert (status, err.count("warning["), "3 more warnings" in err) == (0, 5, True)
    assert command("parse", "-q", "-g", path, "a")[2] == ""
    status, out, err = command("compile", path)
    assert (status, err.count("warning["), out) == (0, 8, f"{path}: 9 rules, 2 words, 8 warnings\n")


def test_workers_do_not_change_the_output(command):
    lines = "".join(f"Kim sees{' a dog' * (n % 3)}{' in a park' * (n % 5)}\n" for n in range(1500)).encode()
    assert command(*ENGLISH, "--best", "1", "-j1", stdin=lines) == command(*ENGLISH, "--best", "1", "-j3", stdin=lines)


def test_each_line_of_a_pipe_is_answered_before_the_next():
    with start(*ENGLISH, "--count", "-j2") as process:
        for _ in range(300):
            process.stdin.write(b"Kim barks\n")
            process.stdin.flush()
            assert process.stdout.readline() == b"1\tKim barks\n"
        process.stdin.close()
        assert process.wait(20) == 0


@pytest.fixture
def long_job(write):
    grammar = write("g.cfg", "S -> S S | 'a'")
    return "parse", "-g", grammar, "--count", "-i", write("in.txt", ("a " * 150 + "\n") * 5000)


def assert_all_gone(process):
    with pytest.raises(ProcessLookupError):
        for _ in range(200):
            os.killpg(process.pid, 0)
            time.sleep(0.05)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c(long_job, jobs):
    with start(*long_job, "--jobs", jobs) as process:
        for _ in range(5):
            process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=20)[1], process.returncode) == (b"", 130)
    assert_all_gone(process)


def test_a_closed_pipe_ends_the_run_quietly(long_job):
    with start(*long_job, "--jobs", "2") as process:
        for _ in range(5):
            process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(20)) == (b"", 141)


def test_a_full_disk(long_job):
    if not os.path.exists("/dev/full"):
        pytest.skip("this system has no /dev/full")
    with open("/dev/full", "wb") as full, start(*long_job, stdout=full) as process:
        assert (process.stderr.read(), process.wait(20)) == (b"error: No space left on device.\n", 2)


def on_a_terminal(arguments, stream, until):
    ours, theirs = pty.openpty()
    with start(*arguments, **{stream: theirs}, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(theirs)
        seen = b""
        with suppress(OSError):
            while until.encode() not in seen and (data := os.read(ours, 4096)):
                seen += data
        process.kill()
    os.close(ours)
    return seen.decode(errors="replace")


def test_a_terminal_gets_colour_and_lines():
    seen = on_a_terminal([*ENGLISH, "Kim barks"], "stdout", until="meaning")
    assert "└─ " in seen
    assert "\x1b[" in seen


def test_a_terminal_gets_a_progress_bar(long_job):
    assert " items " in on_a_terminal(long_job, "stderr", until=" items ")
