"""The table of built-in predicates is complete."""

import re

import pytest
from conftest import ROOT

from rheme.prolog import Engine

SOURCE = ROOT / "src" / "rheme"


@pytest.fixture(scope="module")
def engine():
    return Engine()


@pytest.fixture(scope="module")
def declared(engine):
    answers = engine.query("builtin_property(_Modes, _, _), functor(_Modes, Name, Arity)")
    return [(answer["Name"], answer["Arity"]) for answer in answers]


@pytest.fixture(scope="module")
def visible(engine):
    """What the system's own modules define, and any program sees. Native predicates are in `system`."""
    texts = [path.read_text() for path in SOURCE.glob("prolog/system/*.pl")]
    modules = {"system", *re.findall(r"^:- module\('(\$\w+)'", "\n".join(texts), re.MULTILINE)}
    goal = """system:'$predicates'(_, _All), member(_:Name/Arity, _All), functor(_Head, Name, Arity),
              system:'$predicate'(system:_Head, Owner, _, _)"""
    answers = [answer for answer in engine.query(goal) if answer["Owner"] in modules]
    return {(answer["Name"], answer["Arity"]) for answer in answers if not answer["Name"].startswith("$")}


def test_every_visible_predicate_is_declared(visible, declared):
    assert {("atom_length", 2), ("format", 2), ("catch", 3)} <= visible
    assert sorted(visible - set(declared)) == []


def test_nothing_is_declared_twice(declared):
    assert [entry for entry in declared if declared.count(entry) > 1] == []


def test_no_program_may_redefine_an_iso_predicate(engine):
    goal = """builtin_property(_Modes, iso, _), functor(_Modes, Name, Arity), functor(_Head, Name, Arity),
              catch(assertz((_Head :- true)), error(permission_error(_, _, _), _), fail)"""
    assert list(engine.query(goal)) == []
