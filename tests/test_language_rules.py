"""The declarative part of the language: types, templates, rules and meanings."""

import pytest
from language import errors, features, grammar

import rheme

DECLARATIONS = """
    values Count: one | two | many
    values Person: first | second | third
    type Agreement:
        count: Count
        person: Person
    type Agreeing:
        agreement: Agreement
    category S < Agreeing:
        list: [Count]
    category W < Agreeing
    paradigm w(agreement: Agreement): W
        W.agreement = agreement
    words w:
        i, [count: one, person: first]
        she, [count: one, person: third]
        you, [person: second]
        few, [count: two | many]
        pair, [count: one | two]
        any, []
    start S
"""


def rule(daughters, *constraints, more=""):
    return grammar(DECLARATIONS, more, "\n    ".join([f"rule r: S -> {daughters}", *constraints]))


def test_path_equations_share_values():
    parser = rule("a:W b:W", "a.agreement = b.agreement", "S.agreement = a.agreement")
    assert features(parser, "you few") == ["S[agreement: [count: two | many, person: second]]"]
    assert not parser.parse("i she")


def test_sets_of_values_intersect_and_count_once():
    parser = rule("a:W b:W", "a.agreement = b.agreement", "S.agreement = a.agreement")
    assert features(parser, "few pair") == ["S[agreement: [count: two]]"]
    assert not parser.parse("few i")


def test_negation_of_values_and_of_structures():
    assert [bool(rule("W", "W.agreement.count != one | two").parse(w)) for w in ("i", "few", "pair")] == [
        False,
        True,
        False,
    ]
    parser = rule("W", "W.agreement != [count: one, person: third]")
    assert [parser.parse(word).count for word in ("i", "she", "you", "any")] == [1, 0, 1, 1]


def test_optional_daughters():
    parser = rule(
        'a:W? "and" b:W?',
        "a.agreement.person = first",
        "with b:",
        "    S.agreement = b.agreement",
        "without b: S.list = []",
    )
    assert features(parser, "i and") == features(parser, "and") == ["S[list: []]"]
    assert features(parser, "and you") == ["S[agreement: [person: second]]"]
    assert not parser.parse("she and")


def test_repeated_daughters_each_obey_the_constraints_and_leave_no_node():
    parser = rule(
        'items:W+ "!" rest:W*', "items.agreement.count = S.agreement.count", "rest.agreement.person = first | third"
    )
    [reading] = parser.parse("pair you few ! i she")
    assert str(reading.features) == "S[agreement: [count: two]]"
    assert str(reading.tree) == "(S (W pair) (W you) (W few) ! (W i) (W she))"
    assert [getattr(child, "label", child) for child in reading.tree.children] == [*"WWW!WW"]
    assert len(list(reading.tree.subtrees())) == 6
    assert [parser.parse(text).count for text in ("i !", "!", "i few !", "i ! you")] == [1, 0, 0, 0]


def test_templates_take_paths_and_values():
    more = """
        template has(word: Agreeing, person: Person, count: Count = one):
            word.agreement = [person: person, count: count]
        template speaker(word: Agreeing):
            has(word, first | second)
    """
    parser = rule("W", "speaker(W)", "has(S, third, many)", more=more)
    assert features(parser, "you") == ["S[agreement: [count: many, person: third]]"]
    assert not parser.parse("she")


def test_lists_unify_with_a_rest():
    parser = grammar(
        DECLARATIONS,
        """
        rule none: S ->
            S.list = []
        rule more: S -> W rest:S
            S.list = [W.agreement.count, ...rest.list]
        """,
    )
    assert features(parser, "i few i") == ["S[list: [one, two | many, one]]"]


def test_weights_rank_readings():
    parser = grammar(
        DECLARATIONS,
        'rule rare: S -> W\n    weight 0.2\nrule common: S -> W\n    weight 0.9\nword w "I", [], weight: 0.5',
    )
    assert [(r.tree.rule, r.probability) for r in parser.parse("I")] == [
        ("common", 0.9),
        ("common", 0.45),
        ("rare", 0.2),
        ("rare", 0.1),
    ]


def test_defaults_and_share():
    parser = grammar("""
        values Gap: none | open
        type Phrase:
            gap: Gap = none
            heavy: Boolean = false
        category S < Phrase
        category A < Phrase
        start S
        rule plain: A -> "a"
        rule gapped: A -> "b"
            A = [gap: open, heavy: true]
        rule top: S -> A
            share S, A except heavy
    """)
    assert features(parser, "a") == ["S[gap: none, heavy: false]"]
    assert features(parser, "b") == ["S[gap: open, heavy: false]"]


def test_multiple_inheritance_unifies_to_the_common_subtype():
    parser = grammar("""
        type Head
        type Nominal < Head:
            case: Text
        type Verbal < Head:
            tense: Text
        type Gerund < Nominal, Verbal
        type Particle < Head
        category S:
            head: Head
        category W:
            head: Head
        start S
        rule nominal: W -> "n"
            W.head.case = "dative"
        rule verbal: W -> "v"
            W.head is Verbal
        rule particle: W -> "p"
            W.head is Particle
        rule both: S -> a:W b:W
            a.head = b.head
            S.head = a.head
    """)
    assert features(parser, "n v") == ['S[head: Gerund[case: "dative"]]']
    assert features(parser, "v v") == ["S[head: Verbal[]]"]
    assert parser.parse("n p").error.message.endswith('head.*type* is "Particle" in W `p`, but "Nominal" in W `n`.')


MEANINGS = """
    meaning Thing:
        name: Text
        near: many Thing
        size: Integer
    category NP:
        meaning: Thing
    start NP
    paradigm name: NP
        NP.meaning.name = lemma
    words name matching /[a-z]/
    rule near: NP -> head:NP "near" other:NP
        NP.meaning = head.meaning
        NP.meaning.near = other.meaning
"""


def test_meanings_stay_out_of_the_forest():
    parse = grammar(MEANINGS).parse(" near ".join("abcdefghijklmnopqrstuvwxyz"))
    assert parse.count == 4861946401452
    assert {str(reading.sem) for reading in grammar(MEANINGS).parse("a near c near b")} == {
        '[name: "a", near: [[name: "b"], [name: "c"]]]',
        '[name: "a", near: [[name: "c", near: [[name: "b"]]]]]',
    }


def test_a_clash_in_a_meaning_is_an_error_of_the_grammar():
    parser = grammar(
        MEANINGS, 'rule big: NP -> "big" head:NP\n    NP.meaning = head.meaning\n    NP.meaning.name = "giant"'
    )
    with pytest.raises(rheme.SemanticsError, match='two values of `name`: "giant" and "a"'):
        str(parser.parse("big a").best(1)[0].sem)


def test_modules_import_each_other(write):
    write("types.rheme", "import rules\ncategory S")
    write("rules.rheme", 'import types\nrule r: S -> "a"')
    assert rheme.load(write("g.rheme", "import rules\nstart S")).parse("a").count == 1


def test_a_feature_of_several_subtypes_asks_for_one_of_them():
    [error] = errors("""
    type Shape:
        size: Integer
    type Circle < Shape:
        width: Integer
    type Square < Shape:
        width: Integer
    category S:
        shape: Shape
    rule wide: S -> "a"
        S.shape.width = 1
    """)
    assert "Say which of `Circle` or `Square` it is" in error.remedy
