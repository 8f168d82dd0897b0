"""Spanish inflects as it should, does what its corpus says, and parses and generates alike."""

import pytest
from conftest import ROOT

import rheme
from rheme.testing import run_corpora

SPANISH = ROOT / "src" / "rheme" / "languages" / "spanish"


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    """One cache folder for the module, so that the grammar is compiled once."""
    return tmp_path_factory.mktemp("spanish")


@pytest.fixture(scope="module")
def spanish(compiled):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RHEME_CACHE_DIR", str(compiled))
        return rheme.load("es")


def test_corpora_pass(spanish, compiled, monkeypatch):
    monkeypatch.setenv("RHEME_CACHE_DIR", str(compiled))
    [run] = run_corpora(SPANISH)
    assert [f"{failure.text}: {failure.problem}" for failure in run.failures] == []


@pytest.mark.parametrize(
    ("lemma", "forms"),
    [
        ("hablar", "hablo hablamos hablé hablabais hablaré hablaría hable habláramos hablad hablando háble‿"),
        ("buscar", "busqué busquemos búsque‿"),
        ("empezar", "empiezo empecé empiece empecemos empiéza‿"),
        ("comer", "comió comisteis comíais comierais comido cóme‿"),
        ("dormir", "duermo durmió durmamos durmiendo"),
        ("seguir", "sigo sigue siguió sigamos seguimos"),
        ("conocer", "conozco conoces conozcamos"),
        ("leer", "leyó leíste leímos leyendo leído"),
        ("construir", "construyo construyó construido"),
        ("reír", "río riendo rieron reiré"),
        ("traer", "traigo trajo trajeron trayendo tráiga‿"),
        ("tener", "tengo tienes tuve tuvieron tendré ten tengamos"),
        ("mantener", "mantengo mantuvo mantén"),
        ("hacer", "hago hizo hicimos haré hecho haz"),
        ("decir", "digo dijo dijeron diré dicho di diciendo"),
        ("ir", "voy iba fui vaya yendo ve vámo‿"),
        ("canción", "canciones"),
        ("luz", "luces"),
        ("inglés", "inglesa ingleses"),
        ("bueno", "buen buenas mejor"),
    ],
)
def test_inflection(spanish, lemma, forms):
    assert set(forms.split()) - {word.text for word in spanish.inflect(lemma)} == set()


@pytest.mark.parametrize(
    "sentence",
    [
        "Voy al parque.",
        "El agua está fría.",
        "Ana es médica.",
        "A Ana no le gustan los perros.",
        "Me duele la cabeza.",
        "Tengo tanta hambre.",
        "Se lo di a Ana.",
        "Dámelo.",
        "No lo compres.",
        "Quiero ducharme.",
        "No vi a nadie.",
        "Nadie vino.",
        "Quiero que cantes.",
        "Le pedí a Ana que cantara.",
        "No creo que llueva.",
        "Comeremos cuando llegues.",
        "Si tuviera dinero, viajaría.",
        "Ana es más alta que Luis.",
        "Ana e Inés cantan.",
        "Ana canta conmigo.",
        "Son las siete y media.",
        "¿Quién canta?",
        "¿De dónde es Ana?",
        "¿Qué compró Ana?",
        "¡Canta!",
    ],
)
def test_first_realisation_is_the_plain_one(spanish, sentence):
    assert spanish.generate(spanish.parse(sentence).best(1)[0], 1) == [sentence]


@pytest.mark.parametrize(
    ("hearer", "sentence"),
    [
        ("", "Siéntate."),
        (", number: plural", "Sentaos."),
        (", formal: true", "Siéntese."),
        (", number: plural, formal: true", "Siéntense."),
    ],
)
def test_address(spanish, hearer, sentence):
    assert spanish.generate(f"[act: command, sense: sit_down, agent: [sense: addressee{hearer}]]", 1) == [sentence]
