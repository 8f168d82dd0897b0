"""Rewrite rules, and what they do to files."""

import os
import subprocess
from textwrap import dedent

import pytest

import rheme
from rheme import WriteError

TYPES = """\
values Gender: m | f | n
category N
paradigm noun(gender: Gender = none, sense: Concept = lemma): N
    form singular = lemma
    form plural = lemma + "s"
type Noun:
    paradigm: Text
    lemma: Text
    gender: Gender
    plural: Text
type Entry:
    key: Text
    gender: Gender
    size: Integer
    inner: Entry
    tags: [Text]
"""
TABLE = "dictionary entries: Entry by key\n"
GROW = "rewrite grow(entry: Entry):\n    require entry.size == 1\n    entry.size := 2\n"


@pytest.fixture
def rules(write):
    return lambda text: write("rules.rheme", TYPES + dedent(text))


@pytest.fixture
def rewritten(rules, write):
    def rewritten(rule, content, name="data.rheme"):
        path = write(name, content)
        [file] = rheme.load(rules(rule), warn=False).rewrite(path)
        assert path.read_bytes() == file.before
        if file.changed:
            subprocess.run(["patch", "--binary", "-s", path], input=file.diff.encode(), check=True)
        assert path.read_bytes() == file.after
        return file.after.decode()

    return rewritten


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_only_the_value_changes(rewritten, ending):
    lines = ["\ufeff# größe", TABLE[:-1], '\t[ key:"a#" ,size : 1 ]  # one', *["", "\t[key: b,   size: 3]"] * 5]
    text = ending.join([*lines, "\t[key: c,  # why", "\t size: 1]"])
    assert rewritten(GROW, text) == text.replace("size : 1", "size : 2").replace("size: 1", "size: 2")


@pytest.mark.parametrize(
    ("body", "before", "after"),
    [
        ("entry.gender := f", "[key: a]", "[key: a, gender: f]"),
        ("delete entry.size", "[size: 1, key: a]", "[key: a]"),
        ("delete entry.size", "[key: a, size: 1]  # c", "[key: a]  # c"),
        ("delete entry.size", "[key: a,\n      size: 1,\n      gender: m]", "[key: a,\n      gender: m]"),
        ("delete entry.size", "[key: a,  # c\n      size: 1]", "[key: a  # c\n      ]"),
        ("delete entry.inner", "[key: a, inner: [size: 1,  # c\n  key: b]]", "[key: a]  # c"),
        ("entry.inner.size := 5", "[key: a, inner: [ size: 1 ]]", "[key: a, inner: [ size: 5 ]]"),
        ("entry.inner := [gender: m]", "[key: a, inner: [size: 1,]]", "[key: a, inner: [gender: m]]"),
        ('entry.tags := entry.tags + ["x"]', "[key: a, tags: [b]]", '[key: a, tags: ["b", "x"]]'),
        ("entry.size := 1", "[key: a, gender: not m]", "[key: a, gender: not m, size: 1]"),
        ("require entry.gender == m\n    entry.gender := n", "[key: a, gender: m|f]", "[key: a, gender: f | n]"),
        ("entry.size := 7\n    fail", "[key: a]", "[key: a]"),
    ],
)
def test_edits_to_rows(rewritten, body, before, after):
    rule = f"rewrite change(entry: Entry):\n    {body}\n"
    assert rewritten(rule, f"{TABLE}    {before}\n") == f"{TABLE}    {after}\n"


def test_each_rule_sees_what_the_one_before_left(rewritten):
    rules = GROW + "rewrite double(entry: Entry):\n    entry.size := entry.size * 2\n"
    assert rewritten(rules, f"{TABLE}    [key: a, size: 1]\n").endswith("size: 4]\n")


@pytest.mark.parametrize(
    ("body", "before", "after"),
    [
        ("word.gender := f", "Hund, m, dog  # c", "Hund, f, dog  # c"),
        ("delete word.gender", "Hund, m, dog, weight: 0.5", "Hund, sense: dog, weight: 0.5"),
        ('word.lemma := "Köter"', "Hund, m", "Köter, m"),
        ('word.lemma := "alter Hund"', "Hund", '"alter Hund"'),
        ('word.plural := "-"', "Obst", "Obst, plural: none"),
        ('require word.plural == "-"\n    delete word.plural', "Obst, plural: none", "Obst"),
        ('require word.plural == "b"\n    word.plural := "c"', "x, plural: a | b", 'x, plural: "a" | "c"'),
        ('require word.paradigm == "verb"\n    word.gender := f', "Hund,m", "Hund,m"),
    ],
)
def test_edits_to_words(rewritten, body, before, after):
    text = "words noun:\n    {0}\nword noun {0}\nwords noun matching /x+/\n"
    assert rewritten(f"rewrite change(word: Noun):\n    {body}\n", text.format(before)) == text.format(after)


def test_a_spreadsheet_of_words_gets_a_column(rewritten):
    rule = """
    words noun from "nouns.csv"
    rewrite plural(word: Noun):
        require word.gender == f
        word.gender := n
        word.plural := "a;b"
    """
    before = 'Nouns\r\nWord;Gender;note\r\n# x;f\r\n"Hund"; m ;"a\r\nb"\r\nFrau; f \r\nKuh;"f";x'
    after = 'Nouns\r\nWord;Gender;note;plural\r\n# x;f\r\n"Hund"; m ;"a\r\nb"\r\nFrau; n ;;"a;b"\r\nKuh;"n";x;"a;b"'
    assert rewritten(rule, before, "nouns.csv") == after


def test_a_spreadsheet_that_the_grammar_does_not_read_goes_by_its_header(rewritten):
    text = "key\tinner\tsize\na\t[size: 1]\t1\nb\t\t3\n"
    assert rewritten(GROW, text, "data.tsv") == text.replace("\t1\n", "\t2\n")


@pytest.mark.parametrize(
    ("body", "name", "content", "message"),
    [
        ("entry.size := 1 / 0", "a.csv", "key\na\n", "a division by zero"),
        ("delete entry.key", "a.rheme", f"{TABLE}    [key: a]\n", "no `key`"),
        ('entry.key := "a|b"', "a.csv", "key\na\n", "would read as something else"),
        ("fail", "a.csv", "key,size\na,x\n", "not an integer"),
        ("fail", "a.csv", "lemma\na\n", "does not read"),
        ("fail", "a.csv", b"key\n\xff\n", "not UTF-8"),
        ("fail", "a.rheme", "words verb:\n    go\n", "no paradigm `verb`"),
        ("fail", "a.rheme", f"{TABLE}    [key: \n", "error[syntax]"),
        ("fail", "a.txt", "", "ends in none of"),
    ],
)
def test_an_error_stops_all_writing(command, rules, write, body, name, content, message):
    grammar = rules(f"rewrite bad(entry: Entry):\n    {body}\nrewrite good(word: Noun):\n    word.gender := f\n")
    good = write("good.rheme", "word noun Kuh\n")
    status, _, said = command("rewrite", "--write", "-g", grammar, good, write(name, content))
    assert (status, message in said, good.read_text()) == (2, True, "word noun Kuh\n"), said


def test_writing_keeps_links_and_permissions(command, rules, write, tmp_path):
    grammar, path, link = rules(GROW), write("data.csv", "key,size\na,1\n"), tmp_path / "link.csv"
    path.chmod(0o640)
    link.symlink_to(path)
    status, diff, _ = command("rewrite", "-g", grammar, link)
    assert (status, "-a,1\n+a,2\n" in diff, path.read_text()) == (0, True, "key,size\na,1\n")
    assert command("rewrite", "-g", grammar, "--write", link, path) == (0, "", f"{link}: 1 of 1 entries changed\n")
    assert (link.is_symlink(), path.stat().st_mode & 0o777, path.read_text()) == (True, 0o640, "key,size\na,2\n")
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    ("fault", "raised"), [(OSError(5, "Broken"), WriteError), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_failure_half_way_puts_the_files_back(rules, write, tmp_path, monkeypatch, fault, raised):
    grammar, paths = (
        rheme.load(rules(GROW), warn=False),
        [write(name, "key,size\na,1\n") for name in ("a.csv", "b.csv")],
    )
    replace, faults = os.replace, [None, fault]

    def failing(*arguments):
        if faults and (error := faults.pop(0)):
            raise error
        replace(*arguments)

    monkeypatch.setattr(os, "replace", failing)
    with pytest.raises(raised):
        grammar.rewrite(*paths, write=True)
    assert [path.read_text() for path in paths] == ["key,size\na,1\n"] * 2
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("change", ['word.plural := ""', 'word.weight := "7"', "delete word.kind"])
def test_no_entry_is_written_that_would_not_compile(write, change):
    text = """\
category N
paradigm noun(kind: Text): N
    form plural = lemma + "s"
type Noun:
    paradigm: Text
    plural: Text
    weight: Text
    kind: Text
word noun dog, pet
"""
    path = write("nouns.rheme", text)
    rules = write("rules.rheme", f"import nouns\nrewrite spoil(word: Noun):\n    {change}\n")
    with pytest.raises(rheme.GrammarError, match=r"nouns\.rheme:9"):
        rheme.load(rules).rewrite(path, write=True)
    assert path.read_text() == text
