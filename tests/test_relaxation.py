"""Relaxed parsing: each step, and what the result says about it."""

import json

import pytest
from language import errors, grammar

import rheme

PETS = """
    start S
    values Count: singular | plural
    values Case: subject | object
    concepts:
        animal, thing
    type Agreement:
        count: Count
    meaning Meaning:
        sense: Concept
        agent: Meaning
    type Phrase:
        agreement: Agreement
        case: Case
        head: Concept
        meaning: Meaning
    category S < Phrase
    category Clause < Phrase
    category NP < Phrase
    category V < Phrase
    rule one: S -> Clause
        S.meaning = Clause.meaning
    rule more: S -> Clause "and" rest:S
    rule clause: Clause -> NP V
        NP.agreement = V.agreement
        NP.case = subject
        Clause.meaning = V.meaning
        test:
            require is_a(NP.head, animal)
        analysis:
            Clause.head := NP.head
        Clause.meaning.agent = NP.meaning
    paradigm noun(sense: Concept = lemma, case: Case = subject): NP
        NP.head = sense
        NP.case = case
        NP.meaning.sense = sense
        form singular = lemma: NP.agreement.count = singular
        form plural = lemma + "s": NP.agreement.count = plural
    paradigm verb(sense: Concept = lemma): V
        V.meaning.sense = sense
        form singular = lemma + "s": V.agreement.count = singular
        form plural = lemma: V.agreement.count = plural
    words noun under animal:
        dog
        him, case: object
        sheep, plural: sheep
        "sheep dog", collie
    words noun under thing: stone
    word verb bark
"""


@pytest.fixture(scope="module")
def pets():
    return grammar(PETS, "relax agreement\nfragments S, NP")


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("dogs bark", None),
        ("dogs barks", "grammatical"),
        ("dogs barks and dog bark and dog bark", "grammatical"),
        ("dogs barks and dog bark and dog bark and dog bark", "structural"),
        ("stones bark", "semantic"),
        ("stones barks", "semantic"),
        ("him barks", "structural"),
        ("dogs er bark", "structural"),
    ],
)
def test_the_first_step_that_works_is_named(pets, text, step):
    parse = pets.parse(text, relax=True)
    assert (parse.relaxation, parse.error) == (step, None)
    assert json.loads(parse.to_json())["relaxation"] == step
    assert bool(pets.parse(text)) == (step is None)


def test_the_fewest_clashes_are_forgiven(pets):
    [reading] = pets.parse("sheep barks and dog bark", relax=True)
    assert tuple(name for name, _ in reading.rules if name.startswith("noun")) == ("noun.singular", "noun.singular")


def test_analysis_runs_after_a_forgiven_test(pets):
    [reading] = pets.parse("stones barks", relax=True)
    assert reading.tree.children[0].features["head"] == "stone"
    assert str(reading.sem) == "[sense: bark, agent: [sense: stone]]"


def test_a_cover_skips_least_and_then_has_fewest_fragments(pets):
    [cover] = pets.parse("er sheep dog , dogs bark", relax=True)
    assert [(part.tree.label, part.tree.span) for part in cover.fragments] == [("NP", (1, 3)), ("S", (4, 6))]
    assert (cover.skipped, cover.sem, cover.senses) == (["er", ","], None, ["collie", "dog", "bark"])
    assert (cover.tree.leaves(), cover.tree.span) == (["er", "sheep dog", ",", "dogs", "bark"], (0, 6))
    assert [part["sem"] for part in json.loads(cover.to_json())["fragments"]] == [str(p.sem) for p in cover.fragments]


def test_covers_are_counted_without_unpacking(pets):
    assert pets.parse("sheep , " * 70, relax=True).count == 2**70


@pytest.mark.parametrize(("text", "code"), [("er um", "unknown-word"), ("", "unexpected-end")])
def test_without_a_fragment_the_error_stays(pets, text, code):
    parse = pets.parse(text, relax=True)
    assert (parse.count, parse.relaxation, parse.error.code) == (0, None, code)


def test_a_recognisers_lattice_is_covered(pets):
    lattice = rheme.Lattice([(0, 5, "er"), (5, 9, "dogs", 0.2), (5, 9, "stones", 0.7)])
    covers = pets.parse(lattice, relax=True).best()
    assert [(c.senses, c.probability, c.fragments[0].tree.span) for c in covers] == [
        (["stone"], 0.7, (5, 9)),
        (["dog"], 0.2, (5, 9)),
    ]


def test_batches_relax_too(pets):
    parses = pets.parse_many(["dogs barks", "um dog"] * 200, jobs=2, relax=True)
    assert [parse.relaxation for parse in parses] == ["grammatical", "structural"] * 200


def test_nltk_grammars_forgive_any_feature_but_a_gap():
    parser = rheme.loads(
        """
        S[SEM=<?v(?n)>] -> NP[NUM=?x, SEM=?n] V[NUM=?x, SEM=?v]
        S -> 'who' NP/NP
        NP/NP -> 'of'
        NP[NUM=sg, SEM=<kim>] -> 'Kim'
        V[NUM=pl, SEM=<\\x.walk(x)>] -> 'walk'
        """,
        "fcfg",
        warn=False,
    )
    parse = parser.parse("Kim walk", relax=True)
    assert (parse.relaxation, str(parse.best()[0].sem)) == ("grammatical", "walk(kim)")
    assert [str(cover.tree) for cover in parser.parse("of walk", relax=True)] == ["(FRAGMENTS of (V walk))"]


def test_without_a_list_the_highest_category_is_the_fragment():
    parser = rheme.loads("S -> NP V\nNP -> N |\nN -> 'dogs'\nV -> 'bark'", "cfg", warn=False)
    assert [str(cover.tree) for cover in parser.parse("dogs um", relax=True)] == ["(FRAGMENTS (NP (N dogs)) um)"]


def test_a_fragment_has_the_trees_that_a_parse_has():
    parser = rheme.loads("S -> S | 'a'", "cfg", warn=False)
    covers = parser.parse("a um", relax=True)
    assert [str(cover.fragments[0].tree) for cover in covers] == [str(one.tree) for one in parser.parse("a")]
    assert covers.count == parser.parse("a").count


def test_probabilities_rank_covers():
    parser = rheme.loads("S -> A [0.25] | B [0.75]\nA -> 'x' [1.0]\nB -> 'x' [1.0]", "pcfg")
    assert [cover.probability for cover in parser.parse("x um", relax=True)] == [0.75, 0.25]


@pytest.mark.parametrize(
    ("line", "code"),
    [("relax agrement", "unknown-name"), ("relax meaning", "unknown-name"), ("fragments VP", "unknown-name")],
)
def test_declarations_are_checked(line, code):
    assert [error.code for error in errors(PETS, line)] == [code]
