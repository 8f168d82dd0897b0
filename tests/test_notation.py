"""The corners of NLTK's formats: what it accepts means the same, and more is accepted."""

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import ours

import rheme

AS_IN_NLTK = [
    ("S -> A\nS -> A\nA[F=1] -> 'a'", 1),
    ("S -> A[F=?x]\nS -> A[F=1]\nA[F=1] -> 'a'", 1),
    ("S -> A\nS -> A[F=1]\nA[F=1] -> 'a'", 2),
    ("S -> A[F=?x]\nS -> A[F=?y]\nA[F=1] -> 'a'", 1),
    ("S -> A[F=?x]\nS -> A[F=?y]\nA -> 'a'", 2),
    ("S -> A\nA[F=?x] -> 'a'\nA[F=?y] -> 'a'", 2),
    ("S -> A\nA[+F] -> 'a'\nA[F=1] -> 'a'", 1),
    ("S[G=?x] -> A[F=?x]\nS[G=[H=1]] -> A[F=[H=1]]\nA[F=[H=1]] -> 'a'", 1),
    ("S -> A[+F, -G]\nA[F=1, G=0] -> 'a'", 1),
    ("S -> A[F=3]\nA[F='3'] -> 'a'", 0),
    ("S -> A[F=sg, G=None, H=-4,]\nA[F='sg', G=None, H=-4] -> 'a'", 1),
    ("S -> A[F=None]\nA[-F] -> 'a'", 0),
    ("S -> A[F='it\\'s\\n']\nA[F=\"it's\\x0a\"] -> 'a'", 1),
    ("S -> A[F=NP]\nA[F=NP[]] -> 'a'", 0),
    ("S -> A\nA/B -> 'a'", 0),
    ("S -> A/?x\nA -> 'a'", 0),
    ("S/B -> 'a'", 0),
    ("S[T=?x] -> A/?x\nA/B[F=1] -> 'a'", 1),
    ("S -> A[F=(1)[], G->(1)]\nA[F=[H=1], G=[H=2]] -> 'a'", 0),
    ("S[V=?v] -> A[F=(1)[K=?v], G->(1)]\nA[F=[H=1], G=[K=2]] -> 'a'", 1),
    ("S[V=?v] -> A[F=[?v, b]]\nA[F=[a, ?w]] -> 'a'", 1),
    ("S -> A[F=[?v]]\nA[F=[a, b]] -> 'a'", 0),
    ("S -> A[F={a, b}]\nA[F={b, a, a}] -> 'a'", 1),
    ("S -> A[F=a]\nA[F={a, b}] -> 'a'", 0),
    ("S -> A[F=(?x, b)]\nA[F=(a, b)] -> 'a'", 0),
    ("S -> B[F=(a, b, c)]\nB[F=(?x + c)] -> A[F=?x]\nA[F=(a, b)] -> 'a'", 1),
    ("S -> B[F={c, a}]\nB[F={?x + ?y}] -> A[F=?x, G=?y]\nA[F={a, c}, G={/}] -> 'a'", 1),
    ("S[F=(?x + ?y)] -> A[F=?x]\nA[F=()] -> 'a'", 1),
    ("S -> A[F=<\\x.dog(x)>]\nA[F=<\\y.dog(y)>] -> 'a'", 1),
    ("S -> A[F=<dog(?x)>]\nA[F=<dog(al)>] -> 'a'", 0),
    ("S -> A[F=<dog(al)>]\nA[F=<(\\x.dog(x))(al)>] -> 'a'", 1),
    ("S -> B[F=<dog(al)>]\nB[F=<app(?f,?x)>] -> A[F=?f, X=?x]\nA[F=<\\x.dog(x)>, X=<al>] -> 'a'", 1),
    ("S[SEM=<(\\x.dog(x))(al)>] -> 'a'", 1),
    ("S[SEM=<?p & ?q>] -> A[SEM=?p] E[SEM=?q]\nA[SEM=<dog(x)>] -> 'a'\nE[SEM=<cat(x)>] ->", 1),
    ("S[SEM=[CORE=?c]] -> A[SEM=[CORE=?c]]\nA[SEM=atom] -> 'a'\nA[SEM=[CORE=1]] -> 'a'", 1),
    ("S -> ?x\nA -> 'a'", 0),
    ("S -> B\n?x[F=1] -> A[T=?x]\nA[T=B] -> 'a'\nA[T=C] -> 'a'\nA -> 'a'", 1),
    ("S -> \\\n  A \\\n\nA -> 'a'", 1),
    ("S -> 'a' ''", 0),
    ("S -> 'b'\n% start A\nA -> 'a'", 1),
    ("S -> 'b'\nS -> 'a' \\", 0),
]


@pytest.mark.parametrize(("rules", "count"), AS_IN_NLTK)
def test_as_in_nltk(rules, count):
    text = "%start S\n" + rules
    parse, expected = ours(text).parse("a"), oracle.trees(oracle.parser_for(text, "fcfg"), ["a"])
    assert parse.count == len(expected) == count
    assert sorted(oracle.shape(reading.to_nltk()) for reading in parse) == sorted(map(oracle.shape, expected))


@pytest.mark.parametrize(
    ("notation", "rules"),
    [
        ("cfg", "S->'a'"),
        ("cfg", "S → \u2018a\u2019"),
        ("cfg", "S -> A # or not \\\nA -> 'a' | '#' # it's a word"),
        ("cfg", "S -> 'b'\n   | 'a'"),
        ("cfg", "S -> PRP$ -NONE-\nPRP$ -> 'a'\n-NONE- ->"),
        ("pcfg", "S -> 'a' [ 1 ] | 'b' [1e-05]"),
        ("fcfg", "S->A[P=3sg, K=a-b, L=é, sub-cat=1.5] # so\nA [P='3sg', K='a-b', L='é', sub-cat='1.5'] -> 'a'"),
        ("fcfg", "S -> A[SEM=<rain -> wet(up & down)>]\nA[SEM=<rain => wet((up & down))>] -> 'a'"),
        ("fcfg", "S -> A[F='x y']\nA[F='x \\\n     y'] -> 'a'"),
    ],
)
def test_what_people_write_and_nltk_refuses(notation, rules):
    assert ours(rules, notation).parse("a").count == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(write, encoding, newline):
    text = newline.join(["# é", "S -> A \\", "\t'b'", "A\xa0-> 'café'"])
    grammar = rheme.load(write("g.CFG", text.encode(encoding)))
    assert grammar.parse("café b").count == grammar.parse("cafe\u0301 b").count == 1


PIECES = [*"SA[](){}<>'\"|\\/,=+-?#%.&1 \n", "->", "F=", "?x", "(1)", "DRS([", "all x", "[0.5]", "start ", "\0"]


@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from(["cfg", "pcfg", "fcfg"]), st.booleans())
def test_any_text_loads_or_gets_an_error(pieces, notation, inside_a_formula):
    text = "S[F=<{}>] -> 'a'" if inside_a_formula else "S -> 'a'\nS -> {}"
    try:
        grammar = ours(text.format("".join(pieces)), notation)
    except rheme.GrammarError as error:
        assert all(diagnostic.remedy and diagnostic.column >= 1 for diagnostic in error.diagnostics)
    else:
        assert grammar.parse("a").to_json().startswith('{"text": "a"')
