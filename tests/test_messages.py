"""Every failure has a reason, and every slip in a grammar a place and a remedy."""

import pytest
from conftest import ROOT
from oracle import ours

import rheme

ENGLISH = rheme.loads((ROOT / "examples/english.fcfg").read_text(), "fcfg")


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("a dgo barks", "unknown-word", "the grammar has no word `dgo` (word 2). Did you mean `dog`?"),
        ("kim barks", "unknown-word", "the grammar has no word `kim` (word 1). Did you mean `Kim`?"),
        (
            "Kim barks.",
            "unknown-word",
            "the grammar has no word `barks.` (word 2). Text is split on white space only. Did you mean `barks`?",
        ),
        (
            "Kim sees every barks",
            "unexpected-word",
            "parsing got as far as `Kim sees every`, but `barks` (word 4) cannot come next.\n"
            "  What could come next: N.\n  For example: `dog`, `cat` or `park`.",
        ),
        (
            "Kim sees",
            "unexpected-end",
            "the sentence is not complete after `Kim sees`.\n"
            "  What could come next: NP.\n  For example: `Kim`, `every`, `a` or `some`.",
        ),
        (
            "a cat in a park sees every dogs",
            "feature-clash",
            "the rule `NP -> Det N` (<string>:6) does not accept `every dogs`.\n"
            "  NUM is pl in N `dogs`, but sg in Det `every`.",
        ),
    ],
)
def test_why_there_is_no_parse(text, code, message):
    assert ENGLISH.parse(text).error[:2] == (code, message)


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("S -> A[X=[Y=[Z=1]]]\nA[X=[Y=[Z=2]]] -> 'a'", "X.Y.Z is 2 in A `a`, but 1 in the rule."),
        ("S -> A[+AUX]\nA[-AUX] -> 'a'", "AUX is - in A `a`, but + in the rule."),
        ("S -> A[L=[b, c]]\nA[L=[b, d]] -> 'a'", "L.1 is d in A `a`, but c in the rule."),
        ("S -> A[T=(b, c)]\nA[T=(b, d)] -> 'a'", "T is (b, d) in A `a`, but (b, c) in the rule."),
        ("S -> A[F=<cat>]\nA[F=<dog>] -> 'a'", "F is <dog> in A `a`, but <cat> in the rule."),
        ("S -> E[F=?x] A[F=?x]\nE[F=1] ->\nA[F=2] -> 'a'", "F is 2 in A `a`, but 1 in the empty E."),
        ("S/NP -> 'a'", "*slash* is NP[] in S `a`, but absent in the rule."),
    ],
)
def test_the_path_and_both_values_of_a_clash(rules, line):
    assert ours("%start S\n" + rules).parse("a").error.message.endswith(line)


def test_a_sentence_with_many_clashes_gets_the_first():
    message = ENGLISH.parse("a dogs in a cats sees every dogs near every cats").error.message
    assert message.endswith("but sg in Det `a`.")


def test_a_clash_as_data():
    assert ENGLISH.parse("some dogs barks").error.details == {
        "rule": "S -> NP VP",
        "file": "<string>",
        "line": 4,
        "span": (0, 3),
        "clashes": [{"path": "NUM", "daughter": 1, "found": "sg", "wanted": "pl", "wanted_by": 0}],
    }


def test_a_syntax_error_in_full(write):
    path = write("g.fcfg", "S -> NP VP\nNP[NUM=sg -> 'Kim'\n")
    with pytest.raises(rheme.GrammarError) as raised:
        rheme.load(path)
    assert str(raised.value) == (
        "error[syntax]: expected `,` or `]`, but found `->`\n"
        f"  {path}:2:11\n"
        "  2 | NP[NUM=sg -> 'Kim'\n"
        "    |           ^^\n"
        "  Separate features with commas, close each bracket, and put odd values in quotes."
    )


@pytest.mark.parametrize(
    ("notation", "rules", "place", "words"),
    [
        ("cfg", "S -> 'a", (1, 6), "never closed"),
        ("cfg", "S -> A \\\n  B, C", (2, 4), "go in quotes"),
        ("cfg", "S = 'a'", (1, 3), "expected `->`"),
        ("cfg", "S -> 'a' [1.0]", (1, 10), "`.pcfg`"),
        ("cfg", "S[F=1] -> 'a'", (1, 2), "`.fcfg`"),
        ("cfg", "%begin S", (1, 1), "only directive"),
        ("pcfg", "S -> 'a' [0.5] | 'b'", (1, 6), "add up to 0.5"),
        ("pcfg", "S -> 'a' [50]", (1, 11), "more than 1"),
        ("fcfg", "S[F=1, F=2] -> 'a'", (1, 8), "given twice"),
        ("fcfg", "S[F] -> 'a'", (1, 3), "NUM=sg"),
        ("fcfg", "S[F->(1)] -> 'a'", (1, 4), "nothing has the tag"),
        ("fcfg", "[F=1] -> 'a'", (1, 1), "no name"),
        ("fcfg", "S[F=<dog(x>] -> 'a'", (1, 11), "expected `)`"),
        ("fcfg", "S[F=<p(x)>] -> 'a'", (1, 6), "`P(...)`"),
        ("fcfg", "S[F=<\\dog.dog>] -> 'a'", (1, 7), "expected a variable"),
        ("fcfg", "S[F=" * 5000, (1, 405), "nested more than"),
        ("fcfg", f"S[F=<{'(' * 5000}>] -> 'a'", (1, 206), "nested more than"),
    ],
    ids=range(17),
)
def test_syntax_errors_have_a_place_and_a_remedy(notation, rules, place, words):
    with pytest.raises(rheme.GrammarError) as raised:
        ours(rules, notation)
    [error] = raised.value.diagnostics
    assert (error.line, error.column) == place
    assert words in f"{error.message} {error.remedy}"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("g.cfg", "S -> 'a'".encode("utf-16"), "Save it as UTF-8"),
        ("g.cfg", "# nothing", "no rules"),
        ("g.txt", "", ".fcfg"),
    ],
)
def test_files_that_are_no_grammars(write, name, content, words):
    with pytest.raises(rheme.GrammarError, match=words):
        rheme.load(write(name, content))


@pytest.mark.parametrize(
    ("rules", "code", "place", "remedy"),
    [
        ("S -> Noun | Nuon\nNoun -> 'a'", "undefined-category", (1, 13), "Did you mean `Noun`?"),
        ("S -> 'a'\nVP -> 'b'", "unreachable-category", (2, 1), "Use it in a rule"),
        ("S -> A[NUM=sg]\nA[NUM=sg] -> 'a'\nA[NMU=pl] -> 'b'", "misspelt-feature", (3, 3), "Did you mean `NUM`?"),
        ("S -> A[NUM=sg]\nA[NUM=sg] -> 'a'\nA[num=pl] -> 'b'", "misspelt-feature", (3, 3), "Did you mean `NUM`?"),
        ("S[SEM=<?f(?x)>] -> 'a'", "start-features", (1, 3), "Add the line `%start S`."),
        ("S -> 'a'\nS -> 'b' \\", "lost-rule", (2, 10), "Remove"),
        ("S -> 'New York'", "untypable-word", (1, 6), "Write 'New' 'York'."),
        ("S -> 'a' | ?x", "variable-category", (1, 12), "Write a rule for each"),
    ],
)
def test_warnings(rules, code, place, remedy):
    with pytest.warns(rheme.GrammarWarning, match=code):
        [warning] = rheme.loads(rules, "fcfg").warnings
    assert (warning.code, (warning.line, warning.column)) == (code, place)
    assert warning.remedy.startswith(remedy)


def test_features_that_only_look_alike_are_left_alone():
    assert not ours("S -> A[ARG1=a] A[ARG1=a, FORM=b, NORM=c]\nA[ARG2=b, FORM=b] -> 'a'").warnings
