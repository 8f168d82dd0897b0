"""Transfer rules, the index of examples, and `rheme transfer`."""

import json
from random import Random

import pytest
from conftest import ROOT
from language import errors, grammar

import rheme
from rheme import TransferError
from rheme.features.from_json import from_json

EXAMPLE = "examples/transfer/transfer.rheme"
TYPES = """
    values Count: one | many
    type Tree:
        label: Text
        size: Integer
        count: Count
        left: Tree
        parts: [Tree]
    type Special < Tree
    type Word:
        text: Text
        parts: [Word]
    global seen: Integer = 0
"""


def test_an_example_serves_its_neighbours_in_the_hierarchy():
    spanish = rheme.load(ROOT / EXAMPLE)
    results = [spanish.transfer({"sense": "take", "theme": {"sense": thing}}) for thing in ("train", "selfie", "woman")]
    assert [result.features["sense"] for result in results] == ["tomar", "sacar", "llevar"]
    whole, part = results[0].steps
    assert (whole.rule, whole.depth, part) == ("by_example", 0, ("word_for_word", 1, []))
    assert [(match.example["usage"]["object"], match.distance) for match in whole.examples] == [("bus", 2)]


def test_a_failure_names_the_part():
    with pytest.raises(TransferError, match=r"no rule transfers \[sense: yak\]"):
        rheme.load(ROOT / EXAMPLE).transfer({"sense": "see", "agent": {"sense": "dog", "theme": {"sense": "yak"}}})


def test_the_first_rule_to_succeed_wins_and_the_others_leave_no_trace():
    rules = """
    transfer spoils(tree: Tree):
        tree.label := "spoilt"
        seen := seen + 10
        tree.left := transfer(tree.left)
        fail
    transfer silent(tree: Tree):
        delete tree.label
    transfer counts(tree: Tree):
        seen := seen + 1
        tree.size := seen
        tree.left := transfer(tree.left)
        return tree
    transfer late(tree: Tree):
        return Tree[label: "late"]
    """
    result = grammar(TYPES, rules).transfer({"label": "a", "left": {"label": "b"}})
    assert str(result.features) == '[label: "a", size: 1, left: [label: "b", size: 2]]'
    assert result.steps == [("counts", 0, []), ("counts", 1, [])]


def test_rules_are_chosen_by_the_types_of_source_and_target():
    rules = """
    transfer special(tree: Special) -> Word:
        return [text: "special"]
    transfer word(tree: Tree) -> Word:
        return [text: tree.label, parts: transfer(tree.parts)]
    transfer never(tree: Tree):
        return tree
    """
    source = {"label": "a", "parts": [{"label": "b"}, {"*type*": "Special"}, {"*type*": "Special"}]}
    parts = grammar(TYPES, rules).transfer(source).features["parts"]
    assert [part["text"] for part in parts] == ["b", "special", "special"]


def test_each_alternative_is_transferred():
    rules = "transfer size(tree: Tree):\n    if tree.count == one:\n        return [size: 1]\n    return [size: 2]"
    result = grammar(TYPES, rules).transfer({"count": {"*or*": ["one", "many"]}})
    assert str(result.features) == "[*either*: [size: 1] | [size: 2]]"


def test_a_recursion_without_end_is_a_limit():
    with pytest.raises(rheme.LimitError, match="calls"):
        grammar(TYPES, "transfer again(tree: Tree):\n    return transfer(tree)").transfer({})


def test_the_rules_of_imported_modules_come_later(write):
    write("base.rheme", "type T:\n    n: Integer\n    t: T\ntransfer general(t: T):\n    return [n: 0]\n")
    rule = "transfer own(t: T):\n    require t.n == 1\n    return [t: transfer(t.t)]\n"
    path = write("top.rheme", f"import base\n{rule}")
    for _ in ("compiled", "cached"):
        assert [step.rule for step in rheme.load(path).transfer({"n": 1, "t": {"n": 2}}).steps] == ["own", "general"]


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("transfer t(a: Tree, b: Tree): fail", "template-arguments"),
        ("transfer t(a: Text): fail", "impossible-type"),
        ("transfer t(a: Tree): return transfer(a.size)", "impossible-value"),
        ("transfer t(a: Tree) -> Word: return a", "impossible-value"),
        ("rewrite t(a: Tree) -> Word: fail", "misplaced"),
    ],
)
def test_errors_in_rules(rule, code):
    assert [error.code for error in errors(TYPES, rule)] == [code]


@pytest.mark.parametrize("seed", range(3))
def test_the_index_finds_what_a_scan_finds(seed):
    """In a hierarchy with several roots and parents, with ties, and with a test that measures something else."""
    random = Random(seed)
    parents = {f"c{n}": [f"c{p}" for p in random.sample(range(n), random.choice([1, 1, 2]))] for n in range(2, 80)}
    concepts = ["c0", "c1", *parents]

    def source():
        return {role: random.choice(concepts) for role in "abc"[: random.randrange(4)]}

    sources = [source() for _ in range(1500)]
    rows = (f"    [key: [{', '.join(map(': '.join, key.items()))}], number: {n}]" for n, key in enumerate(sources))
    base = grammar(
        "concepts:\n    c0, c1",
        "concepts:\n" + "\n".join(f"    {name} < {', '.join(above)}" for name, above in parents.items()),
        "type Key:\n    a: Concept\n    b: Concept\n    c: Concept\ntype Example:\n    key: Key\n    number: Integer",
        "\n".join(["examples base: Example by key", *rows]),
        """
        function find(key: Key, step: Integer) -> Integer:
            if nearest e in base to key where distance(e.key, e.key) == 0 and e.number % step == 0:
                return e.number
        """,
    )
    heights = {}
    for concept in concepts:
        heights[concept] = own = {concept: 0}
        for above, height in (pair for parent in parents.get(concept, ()) for pair in heights[parent].items()):
            own[above] = min(own.get(above, 999), height + 1)

    def distance(first, second):
        return min((h + heights[second][a] for a, h in heights[first].items() if a in heights[second]), default=999)

    for _ in range(100):
        query, step = source(), random.choice([1, 7, 200])
        scan = [
            (sum(distance(query[role], key[role]) for role in key), -number)
            for number, key in enumerate(sources)
            if key.keys() == query.keys() and number % step == 0
        ]
        least, number = min(scan, default=(999, 0))
        assert base.call("find", query, step) == (-number if least < 999 else None)


def test_json_with_sharing_variables_and_alternatives():
    written = {"a": {"*ref*": 1}, "b": {"*id*": 1, "*list*": ["?1"]}, "*either*": {"*or*": [{"c": 1}, {"c": 2}]}}
    assert from_json(written) == ({"a": [None], "b": [None], "c": 1}, {"a": [None], "b": [None], "c": 2})


def test_the_command_reads_what_parse_wrote(command):
    sentences = "der alte Hund sieht die Katze", "der Hund bellt", "Hund der"
    parsed = command("parse", "--json", "-g", "examples/german/de.rheme", *sentences)[1]
    status, output, _ = command("transfer", "--json", "-g", EXAMPLE, stdin=parsed.encode())
    good, stuck, unparsed = map(json.loads, output.splitlines())
    assert (status, good["text"], good["error"]) == (1, sentences[0], None)
    assert good["features"]["meaning"]["agent"] == {
        "sense": "perro",
        "number": "singular",
        "qualities": [{"sense": "viejo"}],
    }
    assert (stuck["error"]["code"], stuck["features"]) == ("no-transfer", None)
    assert unparsed["error"].items() <= json.loads(parsed.splitlines()[2])["error"].items()


def test_bad_lines_do_not_stop_the_batch(command):
    lines = ["nonsense", "[1]", '{"sens": 1}', '{"*id*": 1, "agent": {"*ref*": 1}}', '{"sense": "\\ud800"}']
    lines += ['{"agent":' * 450 + "{}" + "}" * 450, '{"text": "x", "readings": [{}]}', '{"sense": "dog"}']
    status, output, _ = command("transfer", "--json", "-g", EXAMPLE, *lines)
    results = list(map(json.loads, output.splitlines()))
    assert (status, [bool(result["error"]) for result in results]) == (1, [True] * 7 + [False])
    assert "Did you mean `sense`" in results[2]["error"]["message"]


def test_a_grammar_without_transfer_rules_is_refused(command):
    status, _, message = command("transfer", "-g", "examples/german/de.rheme", "{}")
    assert (status, "has no transfer rules" in message) == (2, True)
