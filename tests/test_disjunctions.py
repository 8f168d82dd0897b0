"""Disjunctions stay packed, and mean the same as their alternatives spelt out."""

from itertools import product
from random import Random

from conftest import SEEDS
from language import grammar

import rheme

TEN = range(10)


def attempts(constraints, body=()):
    """How many unifications and body runs it takes to apply a rule to a word with ten two-way ambiguities."""
    parser = grammar(
        "values V: a | b\ntype Part:\n    x: V\n    y: V\n    z: V",
        "type Whole:\n" + "".join(f"    f{n}: Part\n" for n in TEN),
        "category W < Whole\ncategory S < Whole\nstart S",
        'rule word: W -> "w"\n' + "".join(f"    W.f{n} = [x: a, y: a] | [x: b, y: b]\n" for n in TEN),
        "\n    ".join(
            ["rule r: S -> W", "share S, W", *constraints, *["test:"] * bool(body), *(f"    {line}" for line in body)]
        ),
    )
    parse = parser.parse("w")
    assert parse.count == 1
    return parser._runtime.parsers.take().machine.attempts, parse.best(1)[0].features


def test_ambiguities_that_no_rule_reads_cost_nothing():
    steps, features = attempts([])
    assert steps < 10
    assert str(features["f9"]) == "[x: a, y: a] | [x: b, y: b]"


def test_ten_ambiguities_that_constraints_decide_cost_two_steps_each():
    steps, features = attempts([f"W.f{n}.x = b" for n in TEN])
    assert steps <= attempts([])[0] + 20
    assert str(features["f9"]) == "[x: b, y: b]"


def test_ten_ambiguities_that_constraints_add_to_stay_apart():
    steps, features = attempts([f"W.f{n}.z = b" for n in TEN])
    assert steps <= attempts([])[0] + 20
    assert str(features["f9"]) == "[x: a, y: a, z: b] | [x: b, y: b, z: b]"


def test_ten_ambiguities_that_a_body_decides_cost_one_step_each():
    steps, features = attempts([], [f"require W.f{n}.x == b" for n in TEN])
    assert steps <= attempts([])[0] + 10
    assert str(features["f0"]) == "[x: b, y: b]"


def test_a_body_expands_only_the_path_that_it_reads():
    steps, features = attempts([], ["require W.f3.x == W.f3.y"])
    assert steps <= attempts([])[0] + 4
    assert isinstance(features["f4"], rheme.Alternatives)


DECLARATIONS = """
    values V: a | b | c
    type Part:
        x: V
        y: V
    category X:
        p: Part
        q: Part
    start X
"""
PATHS = [f"{part}.{feature}" for part in "pq" for feature in "xy"]


def random_word(random):
    """For each of its two parts, the alternatives; for each feature of those, a set of values."""

    def alternative():
        return {feature: random.sample("abc", random.choice([1, 1, 2])) for feature in "xy"}

    return {part: [alternative() for _ in range(random.choice([1, 2, 2, 3]))] for part in "pq"}


def packed(word):
    def text(alternative):
        return f"[{', '.join(f'{feature}: ' + ' | '.join(values) for feature, values in alternative.items())}]"

    return [[f"X.{part} = {' | '.join(map(text, alternatives))}" for part, alternatives in word.items()]]


def expanded(word):
    parts = [
        sorted({pair for one in alternatives for pair in product(one["x"], one["y"])}) for alternatives in word.values()
    ]
    return [[f"X.{path} = {value}" for path, value in zip(PATHS, p + q, strict=True)] for p, q in product(*parts)]


def random_rule(random, number):
    def path(*roots):
        return f"{random.choice(roots)}.{random.choice(PATHS)}"

    def part(*roots):
        return f"{random.choice(roots)}.{random.choice('pq')}"

    lines = [f"X.{own} = {part('l', 'r')}" for own in "pq"]
    constraints = [
        lambda: f"{path('l', 'r')} = {path('l', 'r')}",
        lambda: f"{part('l')} = {part('r')}",
        lambda: f"{path('l', 'r')} != {random.choice('abc')}",
    ]
    lines += [random.choice(constraints)() for _ in range(random.randint(0, 2))]
    statements = [
        lambda: f"require {path('l', 'r')} != {path('l', 'r')}",
        lambda: f"if {path('l', 'r')} == a: {path('X')} := {path('l', 'r')}",
        lambda: f"{part('X')} := copy({part('l', 'r')})",
        lambda: f"{part('l')} = {part('r')}",
        lambda: f"if find it: Part in l where it.x == it.y: require {path('r')} != b",
    ]
    if body := [f"    {random.choice(statements)()}" for _ in range(random.randint(0, 2))]:
        lines += ["analysis:", *body]
    return "\n    ".join([f"rule r{number}: X -> l:X r:X", *lines])


def results(parser, text):
    """Each tree, with each way of giving its root's features single values."""
    found = set()
    for reading in parser.parse(text):
        rules = tuple((tree.rule.partition("_")[0], tree.span) for tree in reading.tree.subtrees())
        found |= {(rules, values) for values in groundings(reading.tree.inside_features)}
    return found


def groundings(root):
    def spell_out(value, chosen):
        """Yields the choices that decide all within a value. What is shared is decided once."""
        if isinstance(value, rheme.Alternatives) and id(value) not in chosen:
            for alternative in value:
                yield from spell_out(alternative, {**chosen, id(value): alternative})
        elif isinstance(value, rheme.Features):
            ways = [chosen]
            for member in value.values():
                ways = [further for way in ways for further in spell_out(member, way)]
            yield from ways
        else:
            yield chosen

    def at(value, path, chosen):
        value = chosen.get(id(value), value)
        if not path:
            return str(value)
        return at(value[path[0]] if path[0] in value else at_either(value, path[0], chosen), path[1:], chosen)

    def at_either(value, feature, chosen):
        return chosen[id(value["*either*"])][feature]

    return {tuple(at(root, path.split("."), chosen) for path in PATHS) for chosen in spell_out(root, {})}


def test_packed_and_expanded_words_give_the_same_results():
    assert sum(map(compare, range(SEEDS))) > 5 * SEEDS


def compare(seed):
    """Returns how many results were compared."""
    random = Random(seed)
    words, rules = {name: random_word(random) for name in "uv"}, [random_rule(random, n) for n in range(2)]

    def build(entries_of):
        lexicon = [
            "\n    ".join([f'rule {name}_{n}: X -> "{name}"', *lines])
            for name, word in words.items()
            for n, lines in enumerate(entries_of(word))
        ]
        return grammar(DECLARATIONS, *rules, *lexicon)

    try:
        one, other = build(packed), build(expanded)
    except rheme.GrammarError as error:
        assert {diagnostic.code for diagnostic in error.diagnostics} == {"never-applies"}
        return 0
    compared = 0
    for text in ["u", "u v", "v u", "v v", "u v u"]:
        if other.parse(text).count < 3000:
            expected = results(other, text)
            assert results(one, text) == expected, (seed, text)
            assert one.parse(text).count == len({rules for rules, _ in expected}), (seed, text)
            compared += len(expected)
    return compared
