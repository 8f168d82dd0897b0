"""German inflects as it should, does what its corpus says, and parses and generates alike."""

import pytest
from conftest import ROOT

import rheme
from rheme.testing import run_corpora

GERMAN = ROOT / "src" / "rheme" / "languages" / "german"


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """One cache folder for the module, so that the grammar is compiled once."""
    return tmp_path_factory.mktemp("german")


@pytest.fixture(scope="module")
def german(compiled):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RHEME_CACHE_DIR", str(compiled))
        return rheme.load("de")


def test_corpora_pass(german, compiled, monkeypatch):
    monkeypatch.setenv("RHEME_CACHE_DIR", str(compiled))
    [run] = run_corpora(GERMAN)
    assert [f"{failure.text}: {failure.problem}" for failure in run.failures] == []


@pytest.mark.parametrize(
    ("lemma", "forms"),
    [
        ("arbeiten", "arbeite arbeitest arbeitet arbeitete gearbeitet Arbeiten"),
        ("atmen", "atmest atmet atmete geatmet"),
        ("reisen", "reist reiste gereist"),
        ("lächeln", "lächle lächelst lächelten gelächelt"),
        ("bezahlen", "bezahlt bezahlte bezahlende"),
        ("geben", "gibst gibt gab gabst gib gegeben"),
        ("halten", "hältst hält hielt haltet gehalten"),
        ("lesen", "liest las lasest lies gelesen"),
        ("rufen", "anruft anrief anzurufen angerufen"),
        ("wissen", "weiß weißt wusste wüsste gewusst"),
        ("Haus", "Hauses Häuser Häusern"),
        ("Lehrer", "Lehrers Lehrern Lehrerin Lehrerinnen"),
        ("Zeitung", "Zeitungen Zeitungs‿"),
        ("Student", "Studenten Studenten‿"),
        ("dunkel", "dunkle dunkler dunkelste"),
        ("alt", "altem älter ältere älteste Altes"),
        ("hoch", "hohe höher höchste"),
    ],
)
def test_inflection(german, lemma, forms):
    assert set(forms.split()) - {word.text for word in german.inflect(lemma)} == set()


@pytest.mark.parametrize(
    "sentence",
    [
        "Ich habe dem Kind einen roten Apfel gegeben.",
        "Wir sind gestern nicht zum Bahnhof gegangen.",
        "Ruf mich morgen an.",
        "Können Sie mir bitte helfen?",
        "Woran denkst du?",
        "Wohin bist du gegangen?",
        "Ich habe keinen Hunger.",
        "Ich weiß nicht, ob er den Brief gelesen hat.",
        "Wenn ich Geld hätte, würde ich ein Haus kaufen.",
        "Der Mann, den ich gesehen habe, ist Arzt.",
        "Ich kenne die Frau, die hier wohnt.",
        "Wir haben versucht, die Tür zu öffnen.",
        "Du hättest dich beeilen sollen.",
        "Das Haus wurde im Mai verkauft.",
        "Ich schwimme nicht gerne.",
        "Ich wohne seit drei Jahren hier.",
    ],
)
def test_a_natural_sentence_is_its_own_best_wording(german, sentence):
    [reading] = german.parse(sentence).best(1)
    assert german.generate(reading, best=1) == [sentence]


@pytest.mark.parametrize(
    ("read", "written"),
    [
        ("Den Hund sah ich nicht.", "Ich habe den Hund nicht gesehen."),
        ("Er schlief in dem Garten.", "Er hat im Garten geschlafen."),
        ("Hilf mir doch mal!", "Hilf mir."),
    ],
)
def test_other_wordings_are_only_read(german, read, written):
    [reading] = german.parse(read).best(1)
    assert german.generate(reading, best=1) == [written]
