"""A user's glossary: each row becomes a sense of its own, whose words outweigh those of the lexicon."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from rheme.engines.entries import Entry
from rheme.engines.hierarchy import concept_key
from rheme.errors import TranslationError, ValueTypeError
from rheme.features.schema import CONCEPT, coerce
from rheme.features.typed import to_data
from rheme.grammar.image import NEXT_FORM, NEXT_SPELLING
from rheme.grammar.language.morphology import EndingError
from rheme.native import hash_name, spelling_key

from .analogy import Analogy, renamed
from .glossary_files import Term, rows
from .languages import Language

KINDS = {"event": "event", "quality": "quality", "formula": "formula", "physical": "thing", "abstraction": "thing"}
NOUN, NAME = "thing", "london"  # the senses that a new noun and a new name are like
LIKE = "like"


def add_glossary(path: str | os.PathLike[str], source: Language, target: Language) -> None:
    sides = Side(source), Side(target)
    for number, terms in enumerate(rows(Path(path), source.code, target.code), 1):
        model = _model(sides, terms)
        for side, term in zip(sides, terms, strict=True):
            side.add(term, f"{terms[0].lemma} ({number})", model)


def _model(sides: tuple["Side", "Side"], terms: tuple[Term, Term]) -> str:
    """The sense of the lexicon that lends a row its frame and its place in the hierarchy."""
    for side, term in zip(sides, terms, strict=True):
        if LIKE in term.given:
            if not (senses := side.senses(term.given[LIKE])):
                raise TranslationError(f"{term.place}: the lexicon has no `{term.given[LIKE]}`. Try a commoner word.")
            return senses[0]
    ours, theirs = (side.senses(term.lemma) for side, term in zip(sides, terms, strict=True))
    kinds = set(map(sides[1].kind, theirs))
    shared = [sense for sense in ours if sense in theirs] or [one for one in ours if sides[0].kind(one) in kinds]
    if not shared and all(term.lemma[0].isupper() for term in terms):
        return NAME
    return [*shared, *(ours or theirs), NOUN][0]


class Side:
    """What a glossary adds to one language."""

    def __init__(self, language: Language) -> None:
        self.language, self.entries, self.analogy = language, language.runtime.entries, Analogy(language)

    def kind(self, sense: str | None) -> str | None:
        """None for the closed classes."""
        return next((kind for concept, kind in KINDS.items() if sense and self.language.is_a(sense, concept)), None)

    def senses(self, lemma: str) -> list[str]:
        return [sense for entry in self._listed(lemma) if (sense := self.entries.sense(entry))]

    def _listed(self, text: str) -> list[Entry]:
        """The commonest first. A separable verb is found by its spelling, since its lemma is only a part of it."""
        entries, lemmas = self.entries, dict.fromkeys([text, text.lower()])
        found = [entry for lemma in lemmas for entry in entries.of_lemma(hash_name(lemma)) if self._is_plain(entry)]
        if not found:
            words = [word for word in entries.spelt(spelling_key(text)) if text.endswith(word.lemma)]
            found = [one for w in words for one in entries.of_lemma(hash_name(w.lemma)) if one.arguments is w.arguments]
        return sorted((one for one in found if self.kind(entries.sense(one))), key=lambda entry: -entry.weight)

    def _is_plain(self, entry: Entry) -> bool:
        return not any(map(entry.arguments.get, self.language.runtime.typed.partners))

    def add(self, term: Term, sense: str, model: str) -> None:
        runtime = self.language.runtime
        assert runtime.hierarchy
        runtime.hierarchy.added[concept_key(sense)] = [concept_key(model)]
        for entry in self._entries(term, model):
            name = next(name for name, kind in runtime.typed.paradigms[entry.paradigm].items() if kind == CONCEPT)
            entry = self._as_given(entry, term)
            self.entries.add(entry._replace(arguments={**entry.arguments, name: sense}, weight=1.0))

    def _entries(self, term: Term, model: str) -> list[Entry]:
        """A listed word keeps its forms. A new one behaves like the model's usual word."""
        kind, gender = self.kind(model), term.given.get("gender")

        def fits(entry: Entry) -> bool:
            is_alike = self.kind(self.entries.sense(entry)) == kind
            return is_alike and gender in (None, entry.arguments.get("gender", gender))

        if model != NAME and (own := list(filter(fits, self._listed(term.lemma)))):
            own = [entry for entry in own if self.entries.sense(entry) == model] or own
            return own if kind == "event" else own[:1]
        usual = max(self.entries.of_sense(model), key=lambda one: (self._is_plain(one), one.weight), default=None)
        if usual is None:
            raise TranslationError(f"{term.place}: {self.language.name} has no word that `{term.lemma}` could go like.")
        like = usual
        if model != NAME and kind != "formula":
            like = self.analogy.entry(term.lemma, lambda one: fits(one) and self._is_whole(one, usual)) or usual
        own_names = {"gender", *like.arguments.keys() - self.entries.paradigm(like.paradigm).in_order}
        lent = {name: value for name, value in usual.arguments.items() if name not in own_names}
        lent |= {name: "" for name in self.language.runtime.typed.partners if name in lent}
        arguments = {name: like.arguments[name] for name in own_names & like.arguments.keys()} | lent
        like = renamed(usual, term.lemma) if like is usual else like
        return [like._replace(arguments=arguments | {"lemma": term.lemma})]

    def _spelled(self, entry: Entry) -> dict[str, str]:
        forms = self.entries.paradigm(entry.paradigm).inflection.forms
        return dict(zip(forms, entry.spelled.split(NEXT_FORM), strict=True))

    def _is_whole(self, entry: Entry, usual: Entry) -> bool:
        """Whether it is plain, and lacks no parameter or form that the other has."""
        parameters, theirs = self.language.runtime.typed.paradigms, self._spelled(usual)
        return (
            self._is_plain(entry)
            and parameters[entry.paradigm].keys() >= parameters[usual.paradigm].keys()
            and all(text or not theirs.get(form) for form, text in self._spelled(entry).items())
        )

    def _as_given(self, entry: Entry, term: Term) -> Entry:
        runtime = self.language.runtime
        kinds, inflection = runtime.typed.paradigms[entry.paradigm], self.entries.paradigm(entry.paradigm).inflection
        spelled, arguments = self._spelled(entry), dict(entry.arguments)
        for name, text in term.given.items():
            if name in spelled:
                spelled[name] = text
                with suppress(EndingError):  # the forms that are made from this one follow it
                    before, after = (inflection.inflect({"lemma": term.lemma, name: one}) for one in ("", text))
                    spelled |= {form: NEXT_SPELLING.join(after[form]) for form in after if before[form] != after[form]}
            elif name in kinds and kinds[name] != CONCEPT:
                value: Any = {"true": True, "false": False}.get(text, text)
                try:
                    arguments[name] = to_data(coerce(runtime.schema, value, kinds[name]))
                except ValueTypeError as error:
                    raise TranslationError(f"{term.place}: {str(error).rstrip('.')}.") from None
            elif name != LIKE:
                known = ", ".join(
                    [LIKE, *(name for name, kind in kinds.items() if kind != CONCEPT), *inflection.forms[:4]]
                )
                raise TranslationError(f"{term.place}: `{term.lemma}` has no `{name}`. It has {known}.")
        return entry._replace(arguments=arguments, spelled=NEXT_FORM.join(spelled.values()))
