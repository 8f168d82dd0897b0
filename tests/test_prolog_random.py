"""Random programs, aimed at the compiler and the collector."""

import pytest
from conftest import SEEDS
from random_prolog import random_program, script

BATCHES = [range(start, min(start + 100, 3 * SEEDS)) for start in range(0, 3 * SEEDS, 100)]


def by_seed(output):
    return dict(part.split("\n", 1) for part in output.split("\nSEED ")[1:])


@pytest.fixture
def printed(write, command):
    def printed(seeds, dynamic):
        status, output, errors = command("prolog", write("ours.pl", script(seeds, dynamic)), "-g", "main")
        assert status == 0, errors
        assert list(by_seed(output)) == list(map(str, seeds))
        return by_seed(output)

    return printed


@pytest.mark.parametrize("seeds", BATCHES, ids=str)
def test_programs_print_what_swi_prolog_prints(seeds, swipl, write, printed):
    assert printed(seeds, dynamic=False) == by_seed(swipl(write("theirs.pl", script(seeds)), "main"))


@pytest.mark.parametrize("seeds", BATCHES, ids=str)
def test_dynamic_predicates_do_what_static_ones_do(seeds, printed):
    assert printed(seeds, dynamic=True) == printed(seeds, dynamic=False)


def test_a_seed_fixes_the_program():
    assert random_program(1) == random_program(1) != random_program(2)


def test_the_programs_reach_every_kind_of_outcome(printed):
    output = "".join(printed(range(60), dynamic=False).values())
    assert output.count("answer(") > 600
    assert [sign for sign in ("ball(", "error", "cleanup(", "cyclic", "box(v(") if sign not in output] == []
