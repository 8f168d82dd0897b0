"""Building on another grammar: `borrow`, and the words of a tree."""

import pytest

import rheme

CORE = """\
category S
category N
category V
paradigm noun(size: Text = "small"): N
    form one = lemma
    form many = lemma + "s"
paradigm verb: V
word noun dog
word noun whale, size: "large"
word verb swim
rule statement: S -> N V
rule question: S -> "do" N V
"""


@pytest.fixture
def load(tmp_path):
    def load(declarations):
        own = f'import ../core/core\nstart S\n{declarations}\nrule order: S -> V "now"\n'
        for name, text in {"core": CORE, "own": own}.items():
            (tmp_path / name).mkdir(exist_ok=True)
            (tmp_path / name / f"{name}.rheme").write_text(text)
        return rheme.load(tmp_path / "own" / "own.rheme", warn=False)

    return load


@pytest.mark.parametrize(
    ("declarations", "counts"),
    [
        ("", [1, 1, 1]),
        ("borrow statement", [1, 0, 1]),
        ("borrow question", [0, 1, 1]),
        ("borrow statement\nborrow question", [1, 1, 1]),
    ],
)
def test_only_borrowed_rules_apply(load, declarations, counts):
    grammar = load(declarations)
    assert [grammar.parse(text).count for text in ("dogs swim", "do dogs swim", "swim now")] == counts


@pytest.mark.parametrize(("name", "advice"), [("statment", "Did you mean `statement`"), ("order", "Import the module")])
def test_only_foreign_rules_can_be_borrowed(load, name, advice):
    with pytest.raises(rheme.GrammarError, match=f"(?s)has a rule `{name}`.*{advice}"):
        load(f"borrow {name}")


def test_a_node_that_a_paradigm_built_has_its_word(load):
    [reading] = load("").parse("do whales swim")
    _, noun, verb = reading.tree.children
    assert reading.tree.word is None and verb.word.lemma == "swim"
    assert noun.word[:4] == ("whales", "whale", "noun", "many") and noun.word.arguments["size"] == "large"


def test_other_nodes_have_none():
    for text, notation in [("S -> 'go'", "cfg"), ('category S\nstart S\nrule go: S -> "go"', "rheme")]:
        [reading] = rheme.loads(text, notation).parse("go")
        assert reading.tree.word is None
