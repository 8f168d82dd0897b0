"""Each construct of GPL (Duan et al., section 2), in functions that Python calls and in the bodies of rules."""

import pytest
from language import features, grammar

import rheme

FUNCTIONS_TEXT = """
    values Role: agent | theme | goal
    type Node:
        sense: Concept
        role: Role
        size: Integer
        left: Node
        right: Node
        parts: [Node]
    type Leaf < Node:
        word: Text
    type Pair:
        source: Node
        target: Text
    concepts:
        thing
        animal, plant < thing
        pet < thing
        dog, cat < animal, pet
        wolf < animal
        idea

    global calls: Integer = 0
    global unit: Node = [size: 1]

    dictionary nodes: Node by sense
        [sense: dog, size: 3]
        [sense: dog, size: 4]
        [sense: cat | wolf, size: 2]
    examples phrases: Pair by source
        [source: [sense: cat, left: [sense: plant]], target: "cat and plant"]
        [source: [sense: wolf, left: [sense: thing]], target: "wolf and thing"]
        [source: [sense: dog], target: "dog alone"]

    function arithmetic(a: Integer, b: Integer) -> [Integer]:
        return [a + b, a - b, a * b, a / b, a % b, -a]
    function logic(a: Integer, b: Boolean) -> [Boolean]:
        return [a < 2, a <= 2, a > 2, a >= 2, a == 1 | 2, a != 2, not b, b and a == 2, b or 1 / (a - 2) == 0]
    function choose(a: Integer) -> Text:
        if a < 0:
            return "negative"
        elif a == 0: return "zero"
        else:
            return "positive"
    function role_name(node: Node) -> Text:
        switch node.role:
            case agent | goal: return "party"
            case theme:
                return "object"
            else: return "nothing"
    function loops(numbers: [Integer]) -> Integer:
        let sum = 0
        for number in numbers:
            if number < 0: continue
            if number > 99: break
            let count = number
            while count > 0:
                sum := sum + 1
                count := count - 1
        return sum
    function factorial(n: Integer) -> Integer:
        if n == 0: return 1
        return n * factorial(n - 1)
    function lists(a: [Integer]) -> [[Integer]]:
        return [a + [9], [length(a), first(a), last(a), a[1], a[-2], a[7]], rest(a), reverse(a), [0, ...a]]
    function member(role: Role) -> Boolean:
        return role in [agent, theme] and agent in [role]
    function pointers(node: Node) -> Node:
        let inner = node.left
        let twin = copy(inner)
        inner.size := 1
        twin.size := 2
        node.right := twin
        node.right.right.size := 3
        delete node.role
        delete node.left.left.role
        return node
    function unified(node: Node) -> Node:
        node.left = node.right
        node.left.role = theme
        return node
    function same(a: Node, b: Node) -> Boolean:
        return a == b
    function renamed(node: Node) -> Node:
        rename node.left to right if it.size > 1
        return node
    function bound(node: Node) -> Text:
        if let leaf: Leaf = node.left where leaf.size == 1:
            return leaf.word
        elif let other = node.right:
            return "right"
        return "neither"
    function found(node: Node) -> Node:
        if find part: Node in node where part.role == theme:
            part.size := 9
        return node
    function count() -> Integer:
        calls := calls + 1
        unit.size := unit.size * 2
        return calls
    function counted() -> [Integer]:
        count()
        return [count(), unit.size]
    function sizes(sense: Concept) -> [Integer]:
        let all: [Integer] = []
        for entry in nodes[sense]:
            all := all + [entry.size]
        return all
    function kinship(a: Concept, b: Concept) -> Integer:
        if is_a(a, b): return 0 - distance(a, b)
        return distance(a, b)
    function translated(node: Node, barred: Text) -> Text:
        if nearest pair in phrases to node where pair.target != barred:
            return pair.target
    function positive(a: Integer) -> Integer:
        require a > 0
        if a > 9: fail
        return a
    function endless():
        while true: continue
"""
FUNCTIONS = grammar(FUNCTIONS_TEXT)

LEFT = {"role": "agent", "left": {"sense": "dog"}}


@pytest.mark.parametrize(
    ("function", "arguments", "result"),
    [
        ("arithmetic", (7, -2), "[5, 9, -14, -4, -1, -7]"),
        ("arithmetic", (7, None), "None"),
        ("logic", (2, True), "[false, true, false, true, true, false, false, true, true]"),
        ("choose", (-1,), "negative"),
        ("choose", (0,), "zero"),
        ("choose", (1,), "positive"),
        ("role_name", ({"role": "goal"},), "party"),
        ("role_name", ({"role": ("goal", "theme")},), '"object" | "party"'),
        ("role_name", ({},), "nothing"),
        ("loops", ([2, -5, 3, 100, 4],), "5"),
        ("factorial", (10,), "3628800"),
        ("lists", ([1, 2, 3],), "[[1, 2, 3, 9], [3, 1, 3, 2, 2], [2, 3], [3, 2, 1], [0, 1, 2, 3]]"),
        ("lists", ([],), "[[9], [0], [], [], [0]]"),
        ("member", ("agent",), "True"),
        ("member", ("theme",), "False"),
        ("pointers", (LEFT,), "[left: [sense: dog, size: 1], right: [sense: dog, size: 2, right: [size: 3]]]"),
        ("unified", ({"right": {"size": 2}},), "[left: (1)[role: theme, size: 2], right: (1)]"),
        ("unified", ({"right": {"role": "goal"}},), "None"),
        ("same", (LEFT, LEFT), "True"),
        ("same", (LEFT, {"role": "agent", "left": {}}), "False"),
        ("renamed", ({"left": {"size": 2}},), "[right: [size: 2]]"),
        ("renamed", ({"left": {"size": 1}},), "[left: [size: 1]]"),
        ("bound", ({"left": {"word": "a", "size": 1}},), "a"),
        ("bound", ({"left": {"size": 1}, "right": {}},), "right"),
        ("bound", ({"left": {"word": "a"}},), "neither"),
        ("found", ({"parts": [{}, {"left": {"role": "theme"}}]},), "[parts: [[], [left: [role: theme, size: 9]]]]"),
        ("sizes", ("dog",), "[3, 4]"),
        ("sizes", ("wolf",), "[2]"),
        ("sizes", ("plant",), "[]"),
        ("kinship", ("dog", "thing"), "-2"),
        ("kinship", ("dog", "plant"), "3"),
        ("kinship", ("dog", "idea"), "None"),
        ("translated", ({"sense": "dog", "left": {"sense": "plant"}}, ""), "cat and plant"),
        ("translated", ({"sense": "dog", "left": {"sense": "plant"}}, "cat and plant"), "wolf and thing"),
        ("translated", ({"sense": "idea"}, ""), "None"),
        ("positive", (3,), "3"),
        ("positive", (0,), "None"),
        ("positive", (10,), "None"),
    ],
)
def test_functions(function, arguments, result):
    assert str(FUNCTIONS.call(function, *arguments)).replace("Node", "") == result


def test_a_global_starts_afresh_in_every_call():
    assert FUNCTIONS.call("counted") == FUNCTIONS.call("counted") == [2, 4]


@pytest.mark.parametrize(
    ("function", "arguments", "error", "words"),
    [
        ("arithmetic", (1, 0), rheme.BodyError, r"<string>:\d+: a division by zero"),
        ("factorial", (30,), rheme.BodyError, "too large"),
        ("factorial", (-1,), rheme.LimitError, "`calls`"),
        ("endless", (), rheme.LimitError, "`body`"),
        ("role_name", ({"rol": "agent"},), rheme.ValueTypeError, "Did you mean `role`"),
        ("chose", (1,), rheme.ValueTypeError, "Did you mean `choose`"),
    ],
)
def test_errors_leave_the_grammar_usable(function, arguments, error, words):
    with pytest.raises(error, match=words):
        FUNCTIONS.call(function, *arguments)
    assert FUNCTIONS.call("factorial", 3) == 6


SUMS = """
    category Sum:
        value: Integer
        uses: Integer
    category Digit:
        value: Integer
    global uses: Integer = 0
    start Sum
    paradigm digit(value: Integer = lemma): Digit
        Digit.value = value
    words digit matching /[0-9]/
    rule digits: Sum -> sign:Digit? ":" digits:Digit+
        test:
            require sign == none or sign.value < 2
        analysis:
            Sum.value := 0
            for digit in digits:
                Sum.value := Sum.value * 10 + digit.value
                digit.value := 0
                uses := uses + 1
            Sum.uses := uses
    rule ratio: Sum -> a:Digit "/" b:Digit
        analysis:
            Sum.value := a.value / b.value
"""


def test_bodies_see_optional_and_repeated_daughters_and_change_only_their_own_copy():
    parser = grammar(SUMS)
    assert features(parser, ": 4 0 7") == features(parser, "1 : 4 0 7") == ["Sum[value: 407, uses: 3]"]
    assert [child.features["value"] for child in parser.parse(": 4 7").best(1)[0].tree.children[1:]] == [4, 7]
    assert parser.parse("2 : 4").error.message.endswith("Its body refuses at <string>:14.")


def test_globals_do_not_depend_on_workers_and_can_be_set():
    parser = grammar(SUMS, settings={"uses": 100})
    texts = [":" + " 1" * (n % 9 + 1) for n in range(3000)]
    assert [p.best(1)[0].features["uses"] for p in parser.parse_many(texts, jobs=3)] == [
        101 + n % 9 for n in range(3000)
    ]


def test_an_error_in_a_body_is_the_error_of_one_item():
    good, bad, after = grammar(SUMS).parse_many(["6 / 2", "6 / 0", "8 / 2"])
    assert (good.count, after.count) == (1, 1)
    assert bad.error[:2] == ("bad-body", "<string>:24: a division by zero.")


def test_a_structure_is_of_its_supertypes_though_no_feature_holds_one():
    grammar = rheme.loads("""
type Animal:
    legs: Integer
type Pet < Animal
type Dog < Pet
type Wolf < Animal
function is_pet(animal: Animal) -> Boolean:
    return animal is Pet
""")
    assert [grammar.call("is_pet", {"*type*": kind}) for kind in ("Dog", "Pet", "Wolf")] == [True, True, False]
