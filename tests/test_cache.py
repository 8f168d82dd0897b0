"""The cache of compiled grammars never changes a result."""

import pytest

import rheme
from rheme.grammar import loading

LEXICON = "".join(f"N[NUM=sg, SEM=<\\x.thing{n}(x)>] -> 'word{n}'\n" for n in range(600))
RULES = "%start S\nS[SEM=<?n(kim)>] -> N[NUM=sg, SEM=?n] | Missing\n" + LEXICON


def outcome(path):
    grammar = rheme.load(path, warn=False)
    return grammar.parse("word7").to_json(), grammar.warnings


def test_a_second_load_does_not_compile(write, monkeypatch):
    path = write("g.fcfg", RULES)
    first = outcome(path)
    monkeypatch.delattr(loading, "compile_text")
    assert outcome(path) == first
    assert "thing7(kim)" in first[0]


def test_an_edit_shows_at_once_and_replaces_the_entry(write, cache_folder):
    outcome(write("g.fcfg", RULES))
    assert "thing7(lee)" in outcome(write("g.fcfg", RULES.replace("kim", "lee")))[0]
    assert len(list(cache_folder.iterdir())) == 1


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:99] + b"x" + data[100:]]
)
def test_a_damaged_entry_is_rebuilt(write, cache_folder, damage):
    path = write("g.fcfg", RULES)
    first = outcome(path)
    [entry] = cache_folder.iterdir()
    damaged = damage(entry.read_bytes())
    entry.write_bytes(damaged)
    assert outcome(path) == first
    assert entry.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_is_no_error(write, monkeypatch):
    monkeypatch.setenv("RHEME_CACHE_DIR", str(write("file", "") / "cache"))
    assert "thing7(kim)" in outcome(write("g.fcfg", RULES))[0]
