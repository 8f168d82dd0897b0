"""Written cases and whole programs must print what SWI-Prolog prints."""

import pytest
from conftest import ROOT

FOLDER = ROOT / "tests" / "prolog"


def by_case(output):
    """Each heading, and the outcome under it. Only outcomes are compared."""
    return [case.split("\n", 1) for case in output.split("\nCASE ")[1:]]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("cases/*.pl")), ids=lambda path: path.stem)
def test_cases(path, swipl, command):
    goal = f"run_cases('{path}')"
    expected = by_case(swipl(FOLDER / "run_cases.pl", goal))
    status, output, errors = command("prolog", FOLDER / "run_cases.pl", "-g", goal)
    assert (status, errors) == (0, "")
    assert expected
    pairs = zip(by_case(output), expected, strict=True)
    assert [(heading, ours, theirs) for (heading, ours), (_, theirs) in pairs if ours != theirs] == []


@pytest.mark.parametrize("path", sorted(FOLDER.glob("programs/*.pl")), ids=lambda path: path.stem)
def test_programs(path, swipl, command):
    expected = swipl(path, "main")
    assert expected
    assert command("prolog", path, "-g", "main") == (0, expected, "")


def test_shared_programs(shared, command):
    paths = sorted(shared.glob("prolog/*.pl"))
    assert paths
    for path in paths:
        assert command("prolog", path, "-g", "main") == (0, path.with_suffix(".expected").read_text(), ""), path.name
