"""Any number of workers must give what one gives: answers in order, output, errors and the database."""

from collections import Counter
from io import StringIO

import pytest
from conftest import ROOT, SEEDS
from random_parallel import parallel_program
from random_prolog import script

from rheme.prolog import Engine, PrologError

FOLDER = ROOT / "tests" / "prolog"
CREWS = (2, 3, 8)
SHARED_PROGRAMS = {
    "costas_all": "branches",
    "golomb_first": "branches",
    "karatsuba": "goals",
    "meeting_rules": "branches",
    "minimax": "goals",
    "prime_stream": "streamed",
    "spell_log": "goals",
    "translate": "goals",
}


def run(program, goal, jobs, seed):
    """All that can be seen of a run, and its steals. The program is a path or a text."""
    output = StringIO()
    with Engine(jobs=jobs, timeout=300, stdin=StringIO(), stdout=output, stderr=output) as engine:
        engine.load(program) if isinstance(program, str) else engine.consult(program)
        with engine.measure(seed=seed) as measured:
            try:
                outcome = repr(engine.once(goal))
            except PrologError as error:
                outcome = str(error)
    steals = Counter(branches=measured.branches, goals=measured.goals, streamed=measured.streamed)
    return (output.getvalue().splitlines(), outcome), steals


def compare(program, goal="main", seed=0):
    """Returns the steals of all the crews."""
    expected, steals = run(program, goal, 1, 0)
    assert expected[0]
    assert expected[1].startswith("{")
    assert steals.total() == 0
    for schedule, jobs in enumerate(CREWS, len(CREWS) * seed + 1):
        found, more = run(program, goal, jobs, schedule)
        assert found == expected, f"program {seed}, {jobs} workers, schedule {schedule}"
        steals += more
    return steals


@pytest.mark.parametrize("name", SHARED_PROGRAMS)
def test_shared_programs(name, shared):
    """Without a seed, so that the workers share what they would for a user."""
    path, steals = shared / "prolog" / f"{name}.pl", Counter()
    for jobs in (1, *CREWS):
        found, more = run(path, "main", jobs, 0)
        assert found == (path.with_suffix(".expected").read_text().splitlines(), "{}"), f"{jobs} workers"
        steals += more
    assert steals[SHARED_PROGRAMS[name]]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("programs/*.pl")), ids=lambda path: path.stem)
def test_programs(path):
    compare(path)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("cases/*.pl")), ids=lambda path: path.stem)
def test_cases(path):
    compare(FOLDER / "run_cases.pl", f"run_cases('{path}')")


@pytest.mark.parametrize("dynamic", [False, True])
def test_random_programs(dynamic):
    steals = sum((compare(script([seed], dynamic), seed=seed) for seed in range(SEEDS)), Counter())
    assert steals["branches"]


def test_random_programs_in_parallel_shapes():
    steals = sum((compare(parallel_program(seed), seed=seed) for seed in range(3 * SEEDS)), Counter())
    assert set(steals) == {"branches", "goals", "streamed"}


def test_a_seed_fixes_the_program():
    assert parallel_program(1) == parallel_program(1) != parallel_program(2)


def test_the_shapes_reach_every_kind_of_outcome():
    output = "".join(line for seed in range(60) for line in run(parallel_program(seed), "main", 1, 0)[0][0])
    assert [sign for sign in ("ball(found(", "ball(aside(", "zero_divisor", "freeze(") if sign not in output] == []
    assert "existence_error" not in output
