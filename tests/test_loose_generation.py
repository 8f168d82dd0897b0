"""What grammars have for translation: `omit`, `assume`, bands, bound forms, partners and guessed words."""

import pytest
from language import errors, grammar

import rheme

BASE = """
    values Number: singular | plural
    values Mood: calm | angry
    meaning Meaning:
        sense: Concept
        number: Number
        mood: Mood
        negated: Boolean
        agent: Meaning
        kind: Meaning
    type Phrase:
        meaning: Meaning
    category S < Phrase
    category N < Phrase:
        bound: Boolean
    category V < Phrase:
        particle: Text
    category Particle:
        word: Text
    start S
    concepts:
        thing, event
        animal < thing
    rule clause: S -> N V Particle?
        S.meaning = V.meaning
        S.meaning.agent = N.meaning
        N.bound = false
        with Particle: V.particle = Particle.word
        without Particle: V.particle = ""
    rule compound: N -> first:N head:N
        first.bound = true
        head.bound = false
        share N, head
        N.meaning.kind = first.meaning
    paradigm noun(sense: Concept): N
        N.meaning.sense = sense
        form singular = lemma: N = [bound: false, meaning: [number: singular]]
        form plural = lemma + "s": N = [bound: false, meaning: [number: plural]]
        form link = lemma + "‿": N.bound = true
    paradigm verb(sense: Concept, particle: Text = ""): V
        V = [particle: particle, meaning: [sense: sense]]
    paradigm particle: Particle
        Particle.word = lemma
    words noun under animal:
        Hound, dog, band: 2
        Dog, dog, band: 7
    words noun under thing:
        House, house
    words verb under event:
        gets, obtain
        gets, rise, up
        gets, leave, "far away"
    words particle:
        up
        "far away"
"""
LATITUDE = """
    omit mood
    assume number = singular | plural for thing
    assume number = plural for animal
"""


def obtains(**agent):
    return {"sense": "obtain", "agent": agent}


def test_a_value_is_omitted_only_when_loose():
    loose, meaning = grammar(BASE, LATITUDE), obtains(sense="house", number="plural", mood="calm")
    assert loose.generate(meaning, loose=True) == ["Houses gets"]
    with pytest.raises(rheme.GenerationError):
        loose.generate(meaning)


def test_what_is_not_listed_is_never_omitted():
    with pytest.raises(rheme.GenerationError) as raised:
        grammar(BASE, LATITUDE).generate(obtains(sense="house", number="plural", negated=True), loose=True)
    assert raised.value.parts == ["agent.negated: true"]


def test_assumptions_come_in_order_from_the_nearest_concept_and_never_override():
    loose = grammar(BASE, LATITUDE)
    assert loose.generate(obtains(sense="house"), loose=True) == ["House gets", "Houses gets"]
    assert loose.generate(obtains(sense="dog"), loose=True) == ["Dogs gets", "Hounds gets"]
    assert loose.generate(obtains(sense="dog", number="singular"), best=1, loose=True) == ["Dog gets"]


def test_each_band_halves_the_weight():
    [common], [rare] = (grammar(BASE).analyse(word) for word in ("Dog", "Hound"))
    assert (common.weight, common.weight / rare.weight) == (0.005, 32)


def test_a_bound_form_is_read_and_written_as_part_of_the_next_word():
    compounds = grammar(BASE)
    [reading] = compounds.parse("Doghouses gets up")
    assert str(reading.sem) == "[sense: rise, agent: [sense: house, number: plural, kind: [sense: dog]]]"
    assert compounds.generate(reading, best=1) == ["Doghouses gets up"]
    assert not compounds.parse("Dog Houses gets up")


@pytest.mark.parametrize("text", ["Dog gets", "Dog gets up", "Dog gets far away", "Dog gets away", "up gets Dog"])
def test_partners_change_no_reading(text):
    plain, partnered = grammar(BASE), grammar(BASE, "partners particle")
    assert [str(one.sem) for one in plain.parse(text)] == [str(one.sem) for one in partnered.parse(text)]


def test_an_entry_without_its_partner_is_left_out_of_the_lattice():
    scan = grammar(BASE, "partners particle")._runtime.scan
    assert [sum(arc[4] == "gets" for arc in scan(text).arcs) for text in ("Dog gets", "Dog gets UP")] == [1, 2]


def test_only_a_translation_guesses():
    guessing = grammar(BASE, "words noun matching /[A-Z][a-z]+/ if guessed, house")
    assert guessing.parse("Wombat gets").error.code == "unknown-word"


def test_the_orthography_keeps_a_hash_in_a_word():
    joined = grammar(BASE, 'word noun "#1#", thing', "orthography tight", 'spelling tight:\n    + "#gets" -> "-gets"')
    spaced = grammar(BASE, 'word noun "#1#", thing', "orthography tight", 'spelling tight:\n    + "gets" -> "-gets"')
    meaning = obtains(sense="thing", number="singular")
    assert joined.generate(meaning) == ["#1# gets"]
    with pytest.raises(rheme.GrammarError, match="`#1#-gets`"):
        spaced.generate(meaning)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("omit agent", "no meaning has a value called `agent`"),
        ("assume numbr = plural for thing", "no meaning has a value called `numbr`"),
        ("partners sense", "no paradigm has a text called `sense`"),
        ("word noun Cat, dog, band: 12", "a band is a whole number"),
    ],
)
def test_mistakes_are_named(line, message):
    assert message in errors(BASE, line)[0].message
