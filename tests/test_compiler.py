"""Compile errors, the IR and the C, and building only what changed."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from language import errors, grammar
from test_language_bodies import FUNCTIONS_TEXT, SUMS

import rheme
from rheme.grammar.language import build, toolchain

DECLARATIONS = """\
values Case: nominative | accusative
meaning Thing:
    size: Integer
category NP:
    case: Case
    agreement: Text
    meaning: Thing
category S
template cased(phrase: NP, case: Case):
    phrase.case = case
function change(phrase: NP): delete phrase.case
rule name: NP -> "Kim"
    NP.case = nominative
rule top: S -> NP
start S"""


def test_an_error_in_full():
    [error] = errors(DECLARATIONS, 'rule clause: S -> subject:NP\n    subject.agrement = "x"')
    assert str(error) == (
        "error[unknown-feature]: NP has no feature `agrement`\n"
        "  <string>:17:13\n"
        '  17 |     subject.agrement = "x"\n'
        "     |             ^^^^^^^^\n"
        "  NP is declared at <string>:4 with `case`, `agreement` and `meaning`.\n"
        "  Did you mean `agreement`?"
    )


MISTAKES = [
    ("rule r: S -> NP\n    NP.case = nominativ", "impossible-value", "Did you mean `nominative`?"),
    ("rule r: S -> NP\n    NP.case = NP.agreement", "impossible-value", "both Case and Text"),
    ("rule r: S -> NP\n    NP.case != nominative | accusative", "impossible-value", "leaves no value"),
    ("rule r: S -> NP\n    NP.agreement = third", "unknown-name", "double quotes"),
    ("rule r: S -> NP\n    np.case = nominative", "unknown-name", "Did you mean `NP`?"),
    ("rule r: S -> PN", "unknown-name", "no category is called `PN`"),
    ("rule r: S -> NP NP", "declared-twice", "Name them"),
    ("rule r: S -> NP\n    cased(NP)", "template-arguments", "It is `cased(phrase: NP, case: Case)`"),
    ("rule r: S -> NP\n    cased(S, nominative)", "template-arguments", "is NP, but this is S"),
    ("rule r: S -> NP\n    cased(NP, 3)", "impossible-value", "not a value of Case"),
    ("template t(a: NP): t(a)", "cycle", "uses itself"),
    ("rule r: S -> NP\n    NP.case = nominative\n    cased(NP, accusative)", "never-applies", "contradicts"),
    ("rule r: S -> NP\n    NP.case = accusative", "never-applies", "the kind of NP that it asks for"),
    ("category VP\nrule r: S -> VP", "never-applies", "makes any VP"),
    ('category VP\nrule r: VP -> "a" other:VP', "never-applies", "cannot be built"),
    ("rule r: S -> NP\n    NP.case == nominative", "misplaced", "Write `=`"),
    ("rule r: S -> NP\n    require true", "misplaced", "not a constraint"),
    ("rule r: S -> NP\n    test: NP.case := accusative", "impure-test", "cannot change"),
    ("rule r: S -> NP\n    test: change(NP)", "impure-test", "changes structures"),
    ("rule r: S -> NP\n    test: require NP.meaning.size > 1", "reads-meaning", "holds a meaning"),
    ("rule r: S -> NP\n    test: require NP.case", "impossible-value", "expected Boolean"),
    ("reversible\nrule r: S -> NP\n    analysis: delete NP.case", "not-reversible", "Add `generation:`"),
    ("function f(): break", "misplaced", "belongs in a loop"),
    ("function f() -> Integer: return lenght([1])", "unknown-name", "Did you mean `length`?"),
    ("category NP", "declared-twice", "The first is at <string>:4"),
    ("type A < B\ntype B < A", "cycle", "inherits from itself"),
    ("type A\ntype B\ntype C < A, B\ntype D < A, B", "ambiguous-types", "could be `C` or `D`"),
    ("type A:\n    f: Text\ntype B < A:\n    f: Case", "impossible-type", "both Text and Case"),
    ("concepts:\n    dog < animl\n    animal", "unknown-name", "Did you mean `animal`?"),
    ("import missing", "unreadable", "cannot read missing.rheme"),
    ("rul r: S -> NP", "syntax", "Did you mean `rule`?"),
    ("rule r: S -> 'a'", "syntax", "double quotes"),
    ("rule r: S -> NP\n    NP = [case: nominative", "syntax", "bracket is still open"),
    ("rule r: S -> NP\n      weight 1\n   weight 1", "syntax", "Line it up"),
    ("global g: Integer = " + "(" * 999, "syntax", "nested"),
]


@pytest.mark.parametrize(("text", "code", "words"), MISTAKES)
def test_mistakes(text, code, words):
    [error] = errors(DECLARATIONS, text)
    assert error.code == code
    assert words in f"{error.message} {error.remedy}"


def test_all_errors_come_in_one_run():
    semantic = [text.replace("rule r", f"rule r{n}") for n, (text, *_) in enumerate(MISTAKES[:13])]
    assert [error.code for error in errors(DECLARATIONS, *semantic)] == [code for _, code, _ in MISTAKES[:13]]
    assert len(errors(DECLARATIONS, *(text for text, code, _ in MISTAKES if code == "syntax"))) == 5


def test_a_module_must_import_what_it_uses(write):
    write("types.rheme", "category S")
    write("rules.rheme", 'rule r: S -> "a"')
    with pytest.raises(rheme.GrammarError, match=r"(?s)rules.rheme:1:9.*Add `import types`"):
        rheme.load(write("g.rheme", "import types, rules\nstart S"))


LINES = [line for line in (FUNCTIONS_TEXT + SUMS).replace("\n    ", "\n").splitlines() if line.strip()]
LINES += (ROOT / "examples/german/features.rheme").read_text().splitlines()
LINES += (ROOT / "examples/german/words.rheme").read_text().replace("import features", "").splitlines()
LINES = [line for line in LINES if "nouns.csv" not in line]


@settings(max_examples=60)
@given(st.randoms(use_true_random=False), st.integers(1, 4))
def test_a_mangled_grammar_gets_errors_and_no_traceback(random, slips):
    lines, words = list(LINES), " ".join(LINES).split()
    for _ in range(slips):
        parts = lines[number := random.randrange(len(lines))].split(" ")
        parts[random.randrange(len(parts))] = random.choice(words)
        lines[number] = " ".join(parts)
    try:
        image = build.Build(ROOT / "g.rheme", "\n".join(lines).encode(), use_cache=False, runnable=False).image()
    except rheme.GrammarError as error:
        assert all(diagnostic.line <= len(lines) for diagnostic in error.diagnostics)
    else:
        assert image.typed


HOSTILE = r"""
values Größe: klein | groß
category S:
    größe: Größe
    text: Text
start S
function int(return_: Integer, m: Integer, é: Integer, è: Integer) -> Text:
    return "\"); abort(); /* */ ??/ \\ \n#include </dev/zero> %s %n"
rule case: S -> "*/ abort(); /*"
    analysis:
        S.größe := groß
        S.text := int(1, 2, 3, 4)
"""


def test_text_from_a_grammar_never_becomes_c(write):
    path = write('a"b\\ *\n??.rheme', HOSTILE)
    code = rheme.emit(path).c
    assert code.isascii()
    assert not any(danger in code for danger in ("abort()", "#include", "??", '"b'))
    [reading] = rheme.load(path).parse("*/ abort(); /*")
    assert reading.features["text"] == '"); abort(); /* */ ??/ \\ \n#include </dev/zero> %s %n'


@pytest.mark.parametrize("text", [FUNCTIONS_TEXT, SUMS, HOSTILE, "category S"], ids=range(4))
def test_the_c_is_clean_and_needs_no_header(write, command, text):
    path = write("g.rheme", text.replace("\n    ", "\n") if text.startswith("\n    ") else text)
    assert command("compile", path, "--emit-c", path.with_suffix(".c"))[0] == 0
    flags = [
        "-std=c99",
        "-pedantic",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-O2",
        "-nostdinc",
        "-c",
        "-o",
        path.with_suffix(".o"),
    ]
    done = subprocess.run(
        [*toolchain.compiler_command(), *flags, path.with_suffix(".c")], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_a_rule_has_an_action_an_expansion_and_tests_behind_one_interface(write):
    body = "rule r: S -> NP\n    test:\n        if let case = NP.case where case != accusative: fail"
    listing = rheme.emit(write("g.rheme", f"{DECLARATIONS}\n{body}"))
    for name in (
        "static cell action_r_test(",
        "static cell expand_r_test(",
        "static cell test0_r_test(",
        '#line 18 "g.rheme"',
    ):
        assert name in listing.c
    assert [line for line in listing.c.splitlines() if line.startswith("cell ")] == [
        "cell rheme_apply(machine *m, cell entry, cell *arguments)"
    ]
    assert "rule r: S -> NP\n    r.test(NP)\n" in listing.ir
    assert "function r.test(NP):\n    path 0: NP.case\n" in listing.ir


def test_without_a_c_compiler_only_bodies_are_a_problem(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setattr(toolchain, "find_spec", lambda name: None)
    assert grammar('category S\nstart S\nrule r: S -> "a"').parse("a")
    with pytest.raises(rheme.GrammarError, match="`compiler` extra"):
        grammar(SUMS)


@pytest.fixture
def project(write, monkeypatch):
    write("types.rheme", "category S:\n    n: Integer\ntemplate mark(s: S): s.n = 1\nparadigm word: S")
    write("a.rheme", 'import types\nrule a: S -> "a"\n    mark(S)')
    write("b.rheme", 'import types\nrule b: S -> "b"\n    analysis: S.n := 2\nwords word from "w.csv"')
    write("w.csv", "lemma\nx")
    compiled, compile_module = [], build.ModuleCompiler.compile
    monkeypatch.setattr(
        build.ModuleCompiler,
        "compile",
        lambda self, nodes: compiled.append(self.errors.source.name) or compile_module(self, nodes),
    )
    path = write("g.rheme", "import a, b\nstart S")
    rheme.load(path)
    compiled.clear()
    return path, compiled


@pytest.mark.parametrize(
    ("name", "old", "new", "recompiled", "text", "n"),
    [
        ("b.rheme", ":= 2", ":= 3", ["b.rheme"], "b", 3),
        ("w.csv", "x", "y", ["b.rheme"], "y", None),
        ("types.rheme", "s.n = 1", "s.n = 5", ["a.rheme", "types.rheme"], "a", 5),
        ("types.rheme", "category S:", "# a remark\ncategory T\ncategory S:", ["types.rheme"], "a", 1),
    ],
)
def test_an_edit_compiles_only_what_it_touches(project, name, old, new, recompiled, text, n):
    path, compiled = project
    edited = path.with_name(name)
    edited.write_text(edited.read_text().replace(old, new))
    assert rheme.load(path).parse(text).best(1)[0].features.get("n") == n
    assert sorted(compiled) == recompiled


def test_a_damaged_cache_is_rebuilt(project, cache_folder, command):
    path, _ = project
    assert command("parse", "-g", path, "b")[0] == 0
    for entry in cache_folder.iterdir():
        data = entry.read_bytes()
        entry.unlink()
        entry.write_bytes(data[: len(data) // 2])
    assert command("parse", "-g", path, "b")[0] == 0


def test_many_processes_fill_one_cache(tmp_path):
    line = [sys.executable, "-m", "rheme", "parse", "--count", "-g", "examples/german/de.rheme", "drei Hunde bellen"]
    with ThreadPoolExecutor(4) as pool:
        runs = pool.map(lambda _: subprocess.run(line, cwd=ROOT, capture_output=True, text=True), range(4))
        assert {(done.stdout, done.stderr) for done in runs} == {("1\tdrei Hunde bellen\n", "")}


def test_bodies_run_without_a_cache(write, command, monkeypatch):
    monkeypatch.setenv("RHEME_CACHE_DIR", str(write("file", "") / "cache"))
    assert command("parse", "-g", "examples/german/de.rheme", "drei und zwanzig Hunde bellen")[0] == 0
