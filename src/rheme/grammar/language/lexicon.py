"""Words: listed in a module, read from a spreadsheet, or matched by a pattern."""

import re
import struct
from collections.abc import Callable
from typing import Any

from rheme.features.schema import CONCEPT, TEXT, coerce
from rheme.features.typed import Concept, to_data
from rheme.features.typed_codec import text_atom
from rheme.native import hash_name, spelling_key
from rheme.native.bodies.kinds import FORMS, LEMMAS, LONGER_FORMS, PARENTS, SENSES
from rheme.spelling import Speller, did_you_mean

from ..image import cells
from .constants import constant, data_of
from .facts import Facts
from .morphology import LEMMA, EndingError, Inflection, sense_of, with_lemma
from .nodes import Errors, Leaf, Node, Problem, Syntax, string_of
from .paradigms import REQUIRED, Paradigm, named_arguments, resolve_paradigm
from .signature import Signature, require
from .spreadsheets import cell_data, read_rows

WEIGHT, BAND = "weight", "band"
TOP_BAND, TOP_WEIGHT = 9, 0.02


class Lexicon:
    """An entry is stored under its lemma as its paradigm, arguments, weight and forms; each form points at it."""

    def __init__(self, signature: Signature, facts: Facts, open_file: Callable[[Leaf], Errors]) -> None:
        self.signature = signature
        self.facts = facts
        self.open_file = open_file
        self.words: dict[str, None] = {}
        self.samples: dict[str, str] = {}  # a word for each form of a paradigm, for messages
        self.open_classes: list[tuple[Any, ...]] = []
        self._paradigms: dict[str, Paradigm] = {}
        self._parents: list[Any] = []  # of the senses of the words being added

    def add_words(self, node: Node, errors: Errors) -> None:
        name, *entries = filter(None, node.children)
        self._parents = []
        if entries[0].data == "under":
            self._parents = [
                constant(self.signature, parent, CONCEPT) for parent in entries.pop(0).children[0].children
            ]
        require(self.signature, "paradigm", name)
        if name not in self._paradigms:
            with errors.caught(name, foreign=True):
                self._paradigms[name] = resolve_paradigm(self.signature, name)
        for entry in entries if (paradigm := self._paradigms.get(name)) else ():
            with errors.caught(entry):
                match entry:
                    case Node("entry", [Node(_, [Leaf() as lemma, *arguments])]) if paradigm:
                        text = string_of(lemma) if lemma.kind == "STRING" else str(lemma)
                        self._add_entry(paradigm, text, self._given(paradigm, arguments), lemma)
                    case Node("file", [path]) if paradigm:
                        self._add_file(paradigm, self.open_file(path))
                    case Node("matching", [_, pattern, _, unknown, _, arguments]) if paradigm:
                        self._add_open_class(
                            paradigm, pattern, str(unknown or ""), arguments.children if arguments else []
                        )
                    case _:
                        raise Problem("syntax", entry, "an entry begins with its lemma", "Put it in double quotes.")

    def _given(self, paradigm: Paradigm, arguments: list[Any]) -> dict[str, Any]:
        given = {}
        for name, syntax in named_arguments(paradigm, arguments).items():
            if name not in _columns(paradigm):
                remedy = (
                    did_you_mean(Speller(_columns(paradigm)).near(name)) or f"It has {', '.join(_columns(paradigm))}."
                )
                raise Problem("unknown-name", syntax, f"`{paradigm.name}` has no parameter or form `{name}`", remedy)
            is_missing = name in paradigm.inflection.recipes and syntax == "none"
            given[str(name)] = syntax if name in (WEIGHT, BAND) else () if is_missing else data_of(syntax)
        return given

    def _add_file(self, paradigm: Paradigm, errors: Errors) -> None:
        for row in read_rows(errors, (LEMMA, "word"), _columns(paradigm)):
            lemma = row.pop(LEMMA)
            with errors.caught(lemma):
                given = {
                    name: ()
                    if cell == "-" and name in paradigm.inflection.recipes
                    else cell_data(cell, paradigm.kinds.get(name, TEXT), self.signature, errors.source)
                    for name, cell in row.items()
                }
                self._add_entry(paradigm, str(lemma), given, lemma)

    def _arguments(self, paradigm: Paradigm, given: dict[str, Any], place: Syntax) -> tuple[dict[str, Any], float]:
        arguments = {}
        for name, default in paradigm.defaults.items():
            if name in given:
                arguments[name] = to_data(coerce(self.signature, given[name], paradigm.kinds[name]))
            elif default == REQUIRED:
                raise Problem(
                    "template-arguments", place, f"this {paradigm.name} needs its `{name}`", f"Add `{name}: ...`."
                )
            elif default is not None:
                arguments[name] = default
        return arguments, weight_of(given.get(WEIGHT, 1), place) * (
            _band_weight(given[BAND], place) if BAND in given else 1
        )

    def _add_entry(self, paradigm: Paradigm, lemma: str, given: dict[str, Any], place: Leaf) -> None:
        arguments, weight = self._arguments(paradigm, given, place)
        if (filled := with_lemma(arguments, paradigm.kinds, lemma)) is None:
            raise Problem("impossible-value", place, f"`{lemma}` is not an integer", "Give the value as an argument.")
        texts = {name: value for name, value in filled.items() if paradigm.kinds[name] == TEXT}
        for name in given.keys() & paradigm.inflection.recipes.keys():
            texts[name] = given[name] and to_data(coerce(self.signature, given[name], TEXT))
        forms = forms_of(paradigm.name, paradigm.inflection, texts, place)
        for form, spellings in forms.items():
            for spelling in spellings:
                self.samples.setdefault(f"{paradigm.name}.{form}", spelling)
                self._add_form(spelling, lemma)
        self.facts.add_data(LEMMAS, hash_name(lemma), (paradigm.name, filled, weight, forms))
        self._index(lemma, sense_of(filled, paradigm.kinds))

    def _index(self, lemma: str, sense: str | None) -> None:
        """For generation, an entry is found by its first concept; one without any is always at hand."""
        atom = 0 if sense is None else text_atom(Concept(sense))
        if sense != lemma:  # or else the lemma finds it
            self.facts.add(SENSES, atom, 0, struct.pack("q", hash_name(lemma)))
        if sense is not None and self._parents and not self.signature.is_concept(sense):  # so there is no cycle
            self.facts.add(PARENTS, atom, 0, cells(map(text_atom, self._parents)))

    def add_literal(self, word: str) -> None:
        """A word that a rule mentions."""
        self._add_form(word, word)
        self._index(word, None)
        self.facts.add_data(LEMMAS, hash_name(word), ("", {LEMMA: word}, 1.0, {word: [word]}))

    def _add_form(self, spelling: str, lemma: str) -> None:
        key = spelling_key(spelling)
        self.words[spelling] = None
        self.facts.add(FORMS, hash_name(key), 0, struct.pack("q", hash_name(lemma)))
        while key := key.rpartition(" ")[0]:
            self.facts.add(LONGER_FORMS, hash_name(key.lower()), 0, b"")

    def _add_open_class(self, paradigm: Paradigm, pattern: Leaf, condition: str, arguments: list[Any]) -> None:
        try:
            re.compile(pattern[1:-1])
        except (re.error, OverflowError) as error:
            raise Problem(
                "syntax", pattern, f"this is not a regular expression: {error}", "It is read by Python's `re`."
            ) from None
        given, weight = self._arguments(paradigm, self._given(paradigm, arguments), pattern)
        inflection = paradigm.inflection
        spelling = inflection.recipes, inflection.forms, inflection.changes
        self.open_classes.append((paradigm.name, pattern[1:-1], condition, given, weight, spelling))


def weight_of(data: Any, place: Any) -> float:
    try:
        weight = float(str(data).replace(",", "."))
    except ValueError:
        weight = 0
    if not 0 < weight <= 1:
        raise Problem("impossible-value", place, "a weight is a number above 0 and at most 1")
    return weight


def _band_weight(data: Any, place: Any) -> float:
    if str(data) not in map(str, range(1, TOP_BAND + 1)):
        raise Problem("impossible-value", place, f"a band is a whole number from 1, for rare words, to {TOP_BAND}")
    return TOP_WEIGHT * 2.0 ** (int(str(data)) - TOP_BAND)


def forms_of(paradigm: str, inflection: Inflection, texts: dict[str, Any], place: Any) -> dict[str, list[str]]:
    try:
        forms = inflection.inflect(texts)
    except EndingError as error:
        raise Problem("impossible-value", place, f"{error}, as a {paradigm} must", "Use another paradigm.") from None
    for form, spellings in forms.items():
        if not all(map(str.strip, spellings)):
            raise Problem(
                "impossible-value", place, f"the form `{form}` of this word is empty", f"Write `{form}: none`."
            )
    return forms


def _columns(paradigm: Paradigm) -> list[str]:
    return [
        *(name for name in paradigm.defaults if name not in paradigm.fixed),
        *paradigm.inflection.recipes,
        WEIGHT,
        BAND,
    ]
