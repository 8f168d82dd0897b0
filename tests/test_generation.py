import json
import pickle
from collections import Counter

import nltk
import pytest
from conftest import ROOT

import rheme

GRAMMAR = """
start S
values Number: singular | plural
meaning Meaning:
    sense: Concept
    name: Text
    number: Number
    count: Integer
    agent: Meaning
    theme: Meaning
    content: Meaning
    modifiers: many Meaning
concepts:
    animal
    food
    try_to
category S:
    meaning: Meaning
category NP:
    meaning: Meaning
    number: Number
category N:
    meaning: Meaning
    number: Number
category A:
    meaning: Meaning
category V:
    meaning: Meaning
    number: Number
    marker: Text
category Marker:
    word: Text
category Filler:
    word: Text

rule clause: S -> subject:NP V Marker object:NP
    V = [number: subject.number, marker: Marker.word, meaning: S.meaning]
    S.meaning = [agent: subject.meaning, theme: object.meaning]
rule control: S -> subject:NP Filler "try to" V
    V.number = plural
    S.meaning = [sense: try_to, agent: subject.meaning, content: V.meaning]
    V.meaning.agent = subject.meaning
rule phrase: NP -> "the" N
    share NP, N
    NP.meaning.number = N.number
rule sloppy: NP -> "da" N
    share NP, N
    NP.meaning.number = N.number
    lenient
rule modified: N -> A head:N
    share N, head
    N.meaning.modifiers = A.meaning

paradigm noun(sense: Concept = lemma): N
    N.meaning.sense = sense
    form one = lemma: N.number = singular
    form several = lemma + "s": N.number = plural
paradigm verb(marker: Text, sense: Concept = lemma): V
    V.marker = marker
    V.meaning.sense = sense
    form one = lemma + "s": V.number = singular
    form several = lemma: V.number = plural
paradigm adjective(sense: Concept = lemma): A
    A.meaning.sense = sense
paradigm marker: Marker
    Marker.word = lemma
paradigm filler: Filler
    Filler.word = lemma
paradigm name: NP
    NP.number = singular
    NP.meaning.name = lemma

words name matching /[A-Z][a-z]+/ if unknown
words noun under animal:
    dog
    hound, dog, weight: 0.5
    sheep, several: sheep
word noun cake
word verb look, at
word verb wait, upon
words marker:
    at
    upon
    on
words filler:
    um
    er
    ah
""" + "".join(f"word adjective {a}{b}y\n" for a in "bcdfg" for b in "aeiou")


@pytest.fixture(scope="module")
def grammar():
    return rheme.loads(GRAMMAR)


def meaning_of(grammar, text):
    return grammar.parse(text).best(1)[0].sem


def looks(agent):
    return {"sense": "look", "agent": agent, "theme": {"name": "Kim"}}


def test_all_realisations_come_best_first_and_without_lenient_rules(grammar):
    meaning = meaning_of(grammar, "da hounds look at Kim")
    assert grammar.generate(meaning, None) == ["the dogs look at Kim", "the hounds look at Kim"]
    assert grammar.generate(meaning, 1)[0].tree == "(S (NP the (N dogs)) (V look) (Marker at) (NP Kim))"


def test_a_meaning_may_be_a_reading_data_or_text(grammar):
    [reading] = grammar.parse("the cake looks at Kim")
    forms = reading, reading.sem, str(reading.sem), looks({"sense": "cake", "number": "singular"})
    assert [grammar.generate(form) for form in forms] == [["the cake looks at Kim"]] * 4


def test_a_value_that_only_the_context_settles(grammar):
    assert grammar.generate(looks({"sense": "sheep", "number": "plural"})) == ["the sheep look at Kim"]


def test_shared_parts_and_words_that_nothing_selects(grammar):
    meaning = meaning_of(grammar, "Kim um try to wait")
    expected = {f"Kim {filler} try to wait" for filler in ("um", "er", "ah")}
    assert set(grammar.generate(meaning)) == set(grammar.generate(json.loads(meaning.to_json()))) == expected


def test_every_sample_is_regenerated_and_every_realisation_parses_back(grammar):
    for sample in grammar.enumerate(150, seed=3):
        meaning = sample.reading.sem
        sentences = grammar.generate(meaning, None)
        assert sample in sentences or str(meaning).count("y]") > 4
        for sentence in sentences[:5]:
            assert str(meaning) in [str(reading.sem) for reading in grammar.parse(sentence)]


@pytest.mark.parametrize(("number", "orders"), [(3, 6), (4, 24), (25, 1)])
def test_many_modifiers_take_few_steps(number, orders):
    small = rheme.loads(GRAMMAR, limits=rheme.Limits(steps=200_000))
    modifiers = [{"sense": f"{a}{b}y"} for a in "bcdfg" for b in "aeiou"][:number]
    sentences = small.generate(looks({"sense": "cake", "number": "plural", "modifiers": modifiers}), None)
    assert len(sentences) == orders
    assert all(len(sentence.split()) == number + 5 for sentence in sentences)


@pytest.mark.parametrize(
    ("agent", "parts"),
    [
        ({"sense": "wombat", "number": "plural"}, ["agent.sense: wombat"]),
        ({"sense": "dog", "number": "plural", "count": 3}, ["agent.count: 3"]),
        ({"sense": "dog", "number": "plural", "modifiers": [{"sense": "odd"}]}, ["agent.modifiers.sense: odd"]),
    ],
)
def test_a_failure_names_what_nothing_expresses(grammar, agent, parts):
    with pytest.raises(rheme.GenerationError) as caught:
        grammar.generate(looks(agent))
    assert pickle.loads(pickle.dumps(caught.value)).parts == parts


def test_bad_meanings_are_refused(grammar):
    cyclic = {"sense": "look"}
    cyclic["agent"] = cyclic
    for meaning in ({"snese": "dog"}, {"number": "dual"}, {"agent": 3}, {"sense": ["a"]}, cyclic, {"*ref*": 1}):
        with pytest.raises(rheme.ValueTypeError):
            grammar.generate(meaning)
    with pytest.raises(rheme.GenerationError):
        grammar.generate({})
    with pytest.raises(rheme.LimitError):
        grammar.generate({"modifiers": [{"sense": "bay"} for _ in range(3000)]})
    with pytest.raises(rheme.GrammarError, match=r"only a \.rheme grammar"):
        rheme.loads("S -> 'a'", "cfg").generate({})


def test_the_command_reads_what_parse_wrote_and_goes_on_after_bad_lines(write, command):
    path = write("g.rheme", GRAMMAR)
    _, parsed, _ = command("parse", "-g", path, "--json", "the cakes wait upon Kim", "cakes the")
    status, out, _ = command(
        "generate", "-g", path, "--json", stdin=(parsed + '{oops\n[sense: \n{"name": "\\ud800"}\n').encode()
    )
    results = [json.loads(line) for line in out.splitlines()]
    assert status == 1
    assert results[0] == {"sentences": ["the cakes wait upon Kim"], "error": None}
    assert [result["error"]["code"] for result in results[1:]] == ["no-meaning", "no-meaning", "syntax", "unexpressed"]


def test_a_corpus_depends_only_on_its_seed(grammar):
    corpus = list(grammar.enumerate(50, seed=1))
    assert corpus[:20] == list(rheme.loads(GRAMMAR).enumerate(20, seed=1)) != list(grammar.enumerate(20, seed=2))


def test_classes_narrow_a_category(grammar):
    words = {word for sample in grammar.enumerate(200, classes=["animal"]) for word in sample.split()}
    assert {"dog", "sheep", "look"} <= words
    assert words.isdisjoint({"cake", "cakes"})
    with pytest.raises(rheme.ValueTypeError, match="`food`"):
        grammar.enumerate(1, classes=["food"])


def test_nltk_accepts_what_is_enumerated_from_its_grammar(command):
    path = ROOT / "examples" / "english.fcfg"
    parser = nltk.FeatureChartParser(nltk.grammar.FeatureGrammar.fromstring(path.read_text()))
    status, out, _ = command("enumerate", "-g", path, "-n", "40", "--seed", "7", "--json")
    results = [json.loads(line) for line in out.splitlines()]
    assert (status, len(results)) == (0, 40)
    for result in results:
        assert "SEM" in result["features"]
        assert len(words := result["text"].split()) > 12 or next(parser.parse(words), None)


def test_probabilities_are_obeyed_and_endless_grammars_end():
    counts = Counter(rheme.loads("S -> 'a' [0.8] | 'b' [0.2]", "pcfg").enumerate(5000))
    assert 3850 < counts["a"] < 4150
    explosive = rheme.loads("S -> S S [0.99] | 'a' [0.01]", "pcfg")
    assert all(len(sample.split()) < 700 for sample in explosive.enumerate(20))
    growing = rheme.loads("S -> A\nA[N=[S=?n]] -> 'a' A[N=?n]\nA[N=0] -> 'b'", "fcfg", limits=rheme.Limits(steps=5000))
    assert all(sample.endswith("b") for sample in growing.enumerate(20))
    with pytest.raises(rheme.GrammarError, match="no sentence"):
        rheme.loads("S -> S 'a'", "cfg", warn=False).enumerate(1)


def test_the_rule_interface_applies_rules(grammar):
    rules = grammar.rule_interface()
    named = {rule.name: rule for rule in rules.rules}
    (_, _, the), (_, _, word) = rules.words("the dogs")
    phrase = rules.apply(named["phrase"], the, rules.apply(named["noun.several"], word))
    assert (rules.symbols[phrase.symbol], rules.features(phrase)["number"]) == ("NP", "plural")
    assert rules.apply(named["noun.one"], word) is None


def test_what_the_orthography_writes_can_be_read():
    capitals = 'spelling joins:\n    "#at" + "the#" -> "atte"\northography joins with capitals\n'
    words = 'words noun matching /wu[a-z]+/ if unknown\nword name "\u0131l"\nrule bare: NP -> N\n    share NP, N\n'
    grammar = rheme.loads(GRAMMAR + capitals + words)
    for agent, expected in (({"sense": "wug"}, "Wug looks at Kim"), ({"name": "\u0131l"}, "\u0131l looks at Kim")):
        assert expected in grammar.generate(looks(agent))
        assert looks(agent) in [json.loads(reading.sem.to_json()) for reading in grammar.parse(expected)]
    assert grammar.generate(looks({"sense": "wug", "number": "plural"})) == ["The wugs look at Kim"]
    with pytest.raises(rheme.GrammarError, match="could not read `atte`"):
        grammar.generate({"sense": "look", "agent": {"name": "Kim"}, "theme": {"sense": "cake", "number": "plural"}})


def test_two_features_may_point_at_one_part():
    grammar = rheme.loads(
        GRAMMAR
        + """
category Hole:
    meaning: Meaning
    filler: Meaning
category Open:
    meaning: Meaning
    filler: Meaning
rule hole: Hole -> "_"
    Hole.filler = Hole.meaning
rule open: Open -> V Hole
    V.number = plural
    Open = [meaning: V.meaning, filler: Hole.filler]
    V.meaning.theme = Hole.meaning
rule fronted: S -> NP Open
    Open = [meaning: S.meaning, filler: NP.meaning]
"""
    )
    assert grammar.generate(meaning_of(grammar, "Kim wait _")) == ["Kim wait _"]


def test_a_corpus_is_the_same_for_any_number_of_workers(command):
    line = "enumerate", "-g", "examples/english.fcfg", "-n", "30000", "--seed", "5"
    expected = "".join(f"{sample}\n" for sample in rheme.load(ROOT / line[2]).enumerate(30000, seed=5))
    assert command(*line, "--jobs", "1") == command(*line, "--jobs", "3") == (0, expected, "")
