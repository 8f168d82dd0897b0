"""A user's glossary: each row becomes a sense of its own, whose words outweigh those of the lexicon."""

import csv
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rheme.engines.entries import Entry
from rheme.engines.hierarchy import concept_key
from rheme.errors import TranslationError, ValueTypeError
from rheme.features.schema import CONCEPT, coerce
from rheme.features.typed import to_data
from rheme.grammar.image import NEXT_FORM, NEXT_SPELLING
from rheme.grammar.language.morphology import EndingError
from rheme.native import hash_name

from .languages import Language

KINDS = ("event", "quality", "formula", "physical", "abstraction")
MODELS = ("thing", "london")  # the senses whose words a new noun and a new name are like
_TERM = re.compile(r"(.*?)\s*(?:\(([^()]*)\))?", re.DOTALL)


class Term(NamedTuple):
    """A lemma, with any arguments and forms of its paradigm: `Konto (gender: neuter, plural: Konten)`."""

    lemma: str
    given: dict[str, str]
    place: str


def add_glossary(path: str | os.PathLike[str], source: Language, target: Language) -> None:
    for number, (one, other) in enumerate(_rows(Path(path), source.code, target.code)):
        sides = [(source, one, _listed(source, one)), (target, other, _listed(target, other))]
        senses = [
            [sense for entry in listed if (sense := side.runtime.entries.sense(entry))] for side, _, listed in sides
        ]
        shared = {_kind(source, sense) for sense in senses[0]} & {_kind(target, sense) for sense in senses[1]}
        models = [sense for sense in senses[0] or senses[1] if not shared or _kind(source, sense) in shared][:1]
        for model in models or MODELS:
            sense = f"{one.lemma} ({number + 1}{', a name' * (model == MODELS[1])})"
            for side, term, listed in sides:
                assert side.runtime.hierarchy
                side.runtime.hierarchy.added[concept_key(sense)] = [concept_key(model)]
                for entry in _entries(side, term, listed, model):
                    name = next(
                        name for name, kind in side.runtime.typed.paradigms[entry.paradigm].items() if kind == CONCEPT
                    )
                    side.runtime.entries.add(entry._replace(arguments={**entry.arguments, name: sense}, weight=1.0))


def _kind(language: Language, sense: str) -> str:
    """Things are one kind."""
    return next((kind for kind in KINDS[:3] if language.is_a(sense, kind)), "thing")


def _listed(language: Language, term: Term) -> list[Entry]:
    """The lexicon's entries of open classes for a term, the commonest first."""
    entries = language.runtime.entries
    found = [
        entry
        for lemma in dict.fromkeys([term.lemma, term.lemma.lower()])
        for entry in entries.of_lemma(hash_name(lemma))
        if (sense := entries.sense(entry)) and any(language.is_a(sense, kind) for kind in KINDS)
    ]
    return sorted(found, key=lambda entry: -entry.weight)


def _entries(language: Language, term: Term, listed: list[Entry], model: str) -> Iterator[Entry]:
    """A listed word keeps its forms. A new one goes like the usual word for the model sense."""
    entries, kind = language.runtime.entries, _kind(language, model)
    own = [entry for entry in listed if _kind(language, entries.sense(entry) or "") == kind]
    if own and not term.given:
        yield from own if kind == "event" else own[:1]
        return
    patterns = own or sorted(entries.of_sense(model), key=lambda entry: -entry.weight)
    if not patterns:
        raise TranslationError(f"{term.place}: {language.name} has no word that `{term.lemma}` could go like.")
    paradigm = entries.paradigm(patterns[0].paradigm)
    kinds, arguments = language.runtime.typed.paradigms[patterns[0].paradigm], dict(patterns[0].arguments)
    spelt: dict[str, Any] = {}
    for name in _spelling_arguments(paradigm.inflection.recipes) & arguments.keys() if not own else ():
        arguments[name] = (
            term.lemma if arguments[name] == patterns[0].arguments["lemma"] else paradigm.defaults.get(name)
        )
    arguments = {name: value for name, value in arguments.items() if value is not None} | {"lemma": term.lemma}
    try:
        for name, text in term.given.items():
            if name in paradigm.inflection.recipes:
                spelt[name] = text
            elif name in kinds:
                arguments[name] = to_data(
                    coerce(language.runtime.schema, {"true": True, "false": False}.get(text, text), kinds[name])
                )
            else:
                known = ", ".join(
                    [*(name for name in paradigm.in_order if kinds[name] != CONCEPT), *paradigm.inflection.forms[:4]]
                )
                raise TranslationError(f"{term.place}: `{term.lemma}` has no `{name}`. It has {known}.")
        entry = entries.inflected(patterns[0].paradigm, arguments, 1.0, spelt)
    except (EndingError, ValueTypeError) as error:
        raise TranslationError(f"{term.place}: {str(error).rstrip('.')}.") from None
    # A form that only entries give, such as a German plural, is better unchanged than missing.
    forms = zip(entry.spelled.split(NEXT_FORM), patterns[0].spelled.split(NEXT_FORM), strict=True)
    fallback = term.lemma if kind == "thing" else ""
    yield entry._replace(
        spelled=NEXT_FORM.join(new or fallback * (bool(old) and old[-1].isalpha()) for new, old in forms)
    )


def _spelling_arguments(recipes: dict[str, Any]) -> set[str]:
    pending, names = [recipe for recipe in recipes.values() if recipe], set()
    for recipe in pending:
        if recipe[0] == "name":
            names.add(recipe[1])
        elif recipe[0] != "text":
            pending += recipe[1:]
    return names


def _rows(path: Path, source: str, target: str) -> Iterator[tuple[Term, Term]]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise TranslationError(f"{path} is not UTF-8. Save it as CSV UTF-8.") from None
    except OSError as error:
        raise TranslationError(f"cannot read {path}: {error.strerror}.") from None
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    reader, columns = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), None
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            place = f"{path}:{reader.line_num}"
            if not any(cells) or cells[0].startswith("#"):
                continue
            if columns is None:
                header = [cell.lower() for cell in cells]
                if source not in header or target not in header:
                    raise TranslationError(
                        f"{place}: the first row must name the languages, as in `{source},{target}`."
                    )
                columns, width = (header.index(source), header.index(target)), len(header)
            elif any(cells[width:]):
                raise TranslationError(
                    f"{place}: this row has too many cells. Put quotes around a cell with a `{delimiter}`."
                )
            elif all(column < len(cells) and cells[column] for column in columns):
                yield _term(cells[columns[0]], place), _term(cells[columns[1]], place)
    except csv.Error as error:
        raise TranslationError(f"{path}:{reader.line_num}: {error}.") from None


def _term(cell: str, place: str) -> Term:
    match = _TERM.fullmatch(cell)
    if not match or not match[1] or ":" not in (match[2] or ""):
        return Term(cell.replace(NEXT_SPELLING, " "), {}, place)
    pairs = (part.partition(":") for part in re.split("[,;]", match[2]))
    return Term(match[1], {name.strip(): value.strip() for name, _, value in pairs if value.strip()}, place)
