"""The translator, whatever the languages: methods, context, markup and long texts."""

import json
import random
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rheme

PARALLEL = [
    {"en": "My brother needs a car.", "es": "Mi hermano necesita un coche.", "de": "Mein Bruder braucht ein Auto."},
    {"en": "Where is the station?", "es": "¿Dónde está la estación?", "de": "Wo ist der Bahnhof?"},
    {"en": "I like coffee.", "es": "Me gusta el café.", "de": "Ich mag Kaffee."},
    {"en": "The dogs are not big.", "es": "Los perros no son grandes.", "de": "Die Hunde sind nicht groß."},
    {"en": "the red house", "es": "la casa roja", "de": "das rote Haus"},
]
PAIRS = list(permutations(["en", "es", "de"], 2))
NEGATION = {"es": r"\b(no|nunca|ning\w+|nada)\b", "de": r"\b(nicht|kein\w*|nie)\b"}
WORDS = [
    "the",
    "dog",
    "I",
    "you",
    "have",
    "was",
    "bought",
    "of",
    "and",
    "because",
    "that",
    "to",
    "red",
    "quickly",
    "which",
    "xyzzy",
    ",",
    "?",
    "house",
    "will",
    "said",
]


@pytest.mark.parametrize(("source", "target"), PAIRS)
def test_every_direction_goes_through_the_interlingua(source, target):
    results = [rheme.translate(row[source], source, target) for row in PARALLEL]
    assert [one.replace("n't", " not").replace("'s", " is") for one in results] == [row[target] for row in PARALLEL]
    assert {(result.method, *result.unknown_words) for result in results} == {("interlingua",)}


@pytest.mark.parametrize(
    ("text", "translation", "method", "unknown"),
    [
        ("teh dog is realy big", "el perro es muy grande", "relaxed", []),
        ("These dog is big.", "perro", "relaxed", []),
        ("The zorblet is red.", "El zorblet es rojo.", "relaxed", ["zorblet"]),
        ("the dog ) of of ( the house", "el perro", "fragments", []),
    ],
)
def test_the_result_says_how_it_was_made(text, translation, method, unknown):
    result = rheme.translate(text, "en", "es")
    assert translation in result
    assert (result.method, result.unknown_words) == (method, unknown)


@pytest.mark.parametrize("target", ["es", "de"])
def test_negation_numbers_and_names_survive_any_jumble(target):
    chance = random.Random(10)
    for _ in range(150):
        number = str(chance.randrange(100, 999))
        words = [*chance.choices(WORDS, k=chance.randrange(1, 8)), "not", number, "Kowalski"]
        chance.shuffle(words)
        result = rheme.translate(" ".join(words), "en", target)
        assert number in result and "Kowalski" in result, (words, result)
        assert re.search(NEGATION[target], result, re.IGNORECASE) or "not" in result.unknown_words, (words, result)


@pytest.mark.parametrize(
    ("source", "target", "text", "part"),
    [
        ("en", "de", "I bought a table. It is old.", "Er ist alt."),
        ("en", "de", "I bought a lamp. It is old.", "Sie ist alt."),
        ("de", "en", "Ich habe einen Tisch. Er ist alt.", "It"),
        ("es", "en", "María perdió su libro.", "her book"),
        ("es", "en", "Los niños aman a su madre.", "their mother"),
        ("en", "es", "Do you like coffee? Yes, I do.", "Sí, me gusta"),
        ("en", "de", "She is a teacher.", "Lehrerin"),
    ],
)
def test_context_settles_pronouns_and_ellipses(source, target, text, part):
    assert part in rheme.translate(text, source, target)


def test_each_conjunct_counts_for_a_preference():
    assert rheme.translate("Enter your name and your password.", "en", "de").endswith(" ein.")


def test_items_share_a_context_only_in_a_document():
    translator, texts = rheme.Translator("en", "de"), ["I bought a lamp.", "It is old."]
    assert list(translator.translate_many(texts))[1] == "Es ist alt."
    assert list(translator.translate_document(texts))[1] == "Sie ist alt."


def test_address_is_chosen_cued_or_kept():
    assert rheme.translate("Where do you live?", "en", "de", address="formal") == "Wo wohnen Sie?"
    assert rheme.translate("Where do you live?", "en", "de", address="familiar") == "Wo wohnst du?"
    assert rheme.translate("Where do you live?", "en", "de") == "Wo wohnen Sie?"
    assert rheme.translate("Where do you live?", "en", "es") == "¿Dónde vives?"
    assert "su factura" in rheme.translate("I sent your invoice.", "en", "es")
    assert "du" in rheme.translate("Mom, where are you?", "en", "de")
    assert rheme.translate("¿Dónde vive usted?", "es", "de") == "Wo wohnen Sie?"
    assert rheme.translate("¿Dónde vives?", "es", "de") == "Wo wohnst du?"


def test_alternatives_differ_and_leave_the_translation_alone():
    text = "I see the bank. The dog sleeps."
    result = rheme.translate(text, "en", "es", alternatives=6, explain=True)
    assert result == rheme.translate(text, "en", "es")
    assert len({result, *result.alternatives}) == 7
    assert any("orilla" in one for one in result.alternatives)
    assert sum("interlingua: [" in line for line in result.explanation) == 2


def test_figures_stay_as_they_were_typed():
    assert rheme.translate("9:00 ) 1", "en", "es") == "9:00 ) 1" and "9:00" in rheme.translate("of of 9:00", "en", "es")


@pytest.mark.parametrize(
    ("source", "target", "text", "figure"),
    [
        ("en", "de", "I have 5,000,000 dogs.", "5.000.000"),
        ("en", "de", "It costs $1,250.50.", "1.250,50"),
        ("en", "es", "It weighs 2.5 kilos.", "2,5"),
        ("en", "de", "I have version 2.5.", "2.5"),
        ("en", "de", "The address is 192.168.100.1.", "192.168.100.1"),
        ("de", "en", "Ich habe 1.500 Euro.", "1,500"),
        ("de", "en", "Das kostet 1.250,50 €.", "1,250.50"),
        ("de", "es", "Ich habe 12.500 Hunde.", "12.500"),
        ("es", "en", "Tengo 1.500 dólares.", "1,500"),
        ("es", "en", "Tengo 1,500,000 perros.", "1,500,000"),
        ("es", "en", "Pesa 2,5 kilos.", "2.5"),
    ],
)
def test_points_and_commas_in_numbers_follow_the_target(source, target, text, figure):
    assert re.findall(r"\d[\d.,]*\d", rheme.translate(text, source, target)) == [figure]


def test_accents_are_supplied_where_known_words_make_no_sentence():
    result = rheme.translate("El niño esta cansado.", "es", "en")
    assert ("is tired" in result.replace("'s", " is"), result.method) == (True, "relaxed")


def test_a_line_of_quotations_gets_the_marks_of_the_target():
    assert (
        rheme.translate("“The dog sleeps. I wait.” - “Why?”", "en", "de") == "„Der Hund schläft. Ich warte.“ - „Warum?“"
    )
    assert rheme.translate('"the dog"', "en", "de") == '"der Hund"'


def test_spacing_and_abbreviations():
    result = rheme.translate("  Dr. Smith sleeps.  The dog sleeps.\r\n\n\tGood morning!\n", "en", "de")
    assert result == "  Dr. Smith schläft.  Der Hund schläft.\r\n\n\tGuten Morgen!\n"


MARKUP = [
    "%s",
    "%d",
    "%(name)s",
    "{0}",
    "{}",
    "$HOME",
    "<br>",
    "</p>",
    "&amp;",
    "https://a.example/x?y=1",
    "#7#",
    "`ls`",
]


@pytest.mark.parametrize("target", ["es", "de"])
def test_markup_comes_through_once_and_in_order(target):
    chance, positional = random.Random(3), re.compile(r"%[sd]|\{\}|<br>|</p>").findall
    for _ in range(150):
        words = [*chance.choices(WORDS, k=chance.randrange(6)), *chance.choices(MARKUP, k=chance.randrange(1, 4))]
        chance.shuffle(words)
        result = rheme.translate(text := " ".join(words), "en", target)
        assert [result.count(part) for part in MARKUP] == [text.count(part) for part in MARKUP], (text, result)
        assert positional(result) == positional(text), (text, result)


def test_the_content_of_an_element_is_translated():
    assert rheme.translate('<p class="x">The dog sleeps.</p>', "en", "es") == '<p class="x">El perro duerme.</p>'


@settings(max_examples=150)
@given(
    st.text(max_size=40) | st.lists(st.sampled_from([*WORDS, *"‿#\0'\"¿.-\n9"])).map("".join), st.sampled_from(PAIRS)
)
def test_any_text_has_a_translation(text, pair):
    result = rheme.translate(text, *pair)
    assert json.loads(result.to_json())["text"] == text
    assert result.count("\n") == text.count("\n")
    assert result.strip() or not any(map(str.isalnum, text))


@pytest.mark.parametrize("piece", ["the dog and ", "of the house ", "x", "very ", "that I said ", "( "])
def test_an_endless_sentence_is_taken_in_parts(piece):
    result = rheme.translate(piece * (1500 // len(piece)) + "42", "en", "es")
    assert "42" in result and len(result) > 700


def test_workers_and_threads_change_nothing():
    texts = [row["en"] for row in PARALLEL[:4]] * 60 + ["I bought a lamp.", "It is old."]
    translator = rheme.Translator("en", "de")
    alone = [one.to_json() for one in translator.translate_many(texts, jobs=1)]
    assert [one.to_json() for one in translator.translate_many(texts, jobs=3)] == alone
    with ThreadPoolExecutor(4) as pool:
        assert [one.to_json() for one in pool.map(translator.translate, texts)] == alone
    assert translator.translate(" ".join(texts), 3).to_json() == translator.translate(" ".join(texts)).to_json()


def test_mistakes_in_a_call_are_named():
    with pytest.raises(rheme.TranslationError, match=r"no language `fr`\. Use de, en, es"):
        rheme.translate("a", "fr", "en")
    with pytest.raises(ValueError, match="address must be"):
        rheme.Translator("en", "de", address="polite")
    with pytest.raises(TypeError):
        rheme.translate(b"a", "en", "de")
    assert rheme.translate("the dog", "EN-gb", "es_MX") == "el perro"


def test_the_command_writes_a_line_for_each_item(command):
    status, output, notes = command("translate", "--from", "en", "--to", "es", stdin=b"the dog\r\nthe zorblet\r\n")
    assert (status, output) == (0, "el perro\nel zorblet\n")
    assert notes == "note: `the zorblet`: copied zorblet\n"
    status, output, _ = command("translate", "--from", "en", "--to", "es", "--json", "the dog")
    expected = {
        "text": "the dog",
        "translation": "el perro",
        "method": "interlingua",
        "unknown_words": [],
        "error": None,
    }
    assert (status, json.loads(output)) == (0, expected)
