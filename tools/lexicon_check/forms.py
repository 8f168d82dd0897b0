"""Inflection and gender. A word agrees if the source allows every form of it that is compared."""

import csv
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from importlib.resources import files
from pathlib import Path

import ablaut
import lemminflect

from . import apertium
from .agreement import Agreement, Verdict, tally
from .lexicon import Lexeme, lexicon

PENN_TAGS = {
    "verbs": ("VERB", {"third": "VBZ", "past": "VBD", "participle": "VBN", "gerund": "VBG"}),
    "plurals": ("NOUN", {"plural": "NNS"}),
    "comparison": ("ADJ", {"comparative": "JJR", "superlative": "JJS"}),
}
SPANISH_TENSES = {
    "present": "present",
    "preterite": "preterite",
    "imperfect": "imperfect",
    "future": "future",
    "conditional": "conditional",
    "subjunctive": "subjunctive_present",
    "past_subjunctive": "subjunctive_imperfect",
}
GERMAN_PRESENT = ["first", "second", "third", "plural", "second_plural"]
GERMAN_PAST = ["past_first", "past_second", "past", "past_plural", "past_second_plural"]


def compare(lexeme: Lexeme, ours: Mapping[str, str], theirs: Mapping[str, Collection[str]]) -> Iterator[Verdict]:
    """No verdict if the source has none of our forms' cells."""
    if cells := [cell for cell in ours if theirs.get(cell)]:
        wrong = [cell for cell in cells if ours[cell] not in theirs[cell]]
        objection = "; ".join(f"{ours[cell]} (source: {'/'.join(sorted(theirs[cell]))})" for cell in wrong)
        yield Verdict(lexeme.band, lexeme.arguments.get("prefix", "") + lexeme.lemma, objection)


def english() -> Iterator[Agreement]:
    for subject, (part_of_speech, tags) in PENN_TAGS.items():
        verdicts: list[Verdict] = []
        for lexeme in lexicon("en").having(*tags):
            if lexeme.lemma.islower() and "place" not in lexeme.arguments:
                listed = lemminflect.getAllInflections(lexeme.lemma, part_of_speech)
                listed.setdefault("VBN", listed.get("VBD"))  # it lists a participle only where that differs
                verdicts += compare(lexeme, lexeme.forms, {form: listed.get(tag) for form, tag in tags.items()})
        yield tally(f"English {subject}", "lemminflect", verdicts)


def spanish_verbs() -> Iterator[Verdict]:
    for lexeme in lexicon("es").having("infinitive", "gerund"):
        try:
            table = ablaut.conjugate(lexeme.lemma, lang="es")
        except ValueError:
            continue
        theirs = {
            f"{tense}_{person}": form
            for tense, name in SPANISH_TENSES.items()
            for person, form in enumerate(getattr(table, name), 1)
        }
        theirs.update(gerund=table.gerund, participle=table.past_participle)
        theirs.update(imperative=table.imperative[0], imperative_plural=table.imperative[3])
        yield from compare(lexeme, lexeme.forms, {cell: [form] for cell, form in theirs.items() if form})


def spanish(data: Path) -> Iterator[Agreement]:
    yield tally("Spanish verbs", "ablaut", spanish_verbs())
    nouns = lexicon("es").nouns()
    readings = apertium.analyses(data / "spa-eng.automorf.bin", (noun.lemma for noun in nouns))
    verdicts: list[Verdict] = []
    for noun in nouns:
        tags = [tags for _, tags in readings.get(noun.lemma, []) if tags[:1] == ["n"]]
        genders = {gender for _, *rest in tags for tag in rest if tag in ("m", "f", "mf") for gender in tag}
        verdicts += compare(noun, {"gender": noun.arguments["gender"][0]}, {"gender": genders})
    yield tally("Spanish genders", "apertium-eng-spa", verdicts)


def german_verbs() -> Iterator[Agreement]:
    conjugations: list[Verdict] = []
    auxiliaries: list[Verdict] = []
    for lexeme in lexicon("de").having("infinitive", "third"):
        try:
            table = ablaut.conjugate(lexeme.forms["infinitive"])
        except ValueError:
            continue
        prefix = lexeme.arguments.get("prefix", "").strip()
        ours = {cell: f"{form} {prefix}".strip() for cell, form in lexeme.forms.items()}
        ours["participle"] = lexeme.forms.get("joined_participle") or lexeme.forms.get("participle", "")
        theirs = {"participle": table.past_participle}
        theirs.update(zip(GERMAN_PRESENT, table.present, strict=False))
        theirs.update(zip(GERMAN_PAST, table.preterite, strict=False))
        conjugations += compare(lexeme, ours, {cell: [form] for cell, form in theirs.items()})
        auxiliaries += compare(lexeme, {"perfect": lexeme.arguments["perfect"]}, {"perfect": [table.auxiliary]})
    yield tally("German verbs", "ablaut", conjugations)
    yield tally("German haben or sein", "ablaut", auxiliaries)


def wiktionary_nouns() -> dict[str, dict[str, set[str]]]:
    """By lemma and by column, with the numbered and starred variants of a column taken together."""
    nouns: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    with (files("german_nouns") / "nouns.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            for column, value in row.items():
                if value and column.startswith(("genus", "nominativ plural", "akkusativ singular")):
                    nouns[row["lemma"]][column.split()[0]].add(value)
    return nouns


def german() -> Iterator[Agreement]:
    yield from german_verbs()
    listed = wiktionary_nouns()
    genders: list[Verdict] = []
    plurals: list[Verdict] = []
    for noun in lexicon("de").nouns():
        theirs = listed.get(noun.lemma, {})
        genders += compare(noun, {"genus": noun.arguments["gender"][0]}, theirs)
        if "plural" in noun.forms and noun.arguments["count"] not in ("mass", ("mass",)):
            accusative = noun.forms.get("oblique", noun.forms["singular"])
            plurals += compare(noun, {"nominativ": noun.forms["plural"], "akkusativ": accusative}, theirs)
    yield tally("German genders", "german-nouns", genders)
    yield tally("German plurals and weak endings", "german-nouns", plurals)
