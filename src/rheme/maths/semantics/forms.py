"""From a syntax tree to the form that evaluates it."""

from collections.abc import Mapping
from typing import Any

from rheme.engines.readings import Tree
from rheme.processes import Form

from ..templates import read_templates
from ..terms import MeaningError, numeral, variable
from . import arguments, claims, descriptions, moves, notation, predicates, things  # noqa: F401  (they register their rules)
from .context import PROGRAMS
from .quantifiers import determiner_of, possessive
from .reference import pronoun
from .values import Entry

SILENT = object()  # the value of words that only hold a rule together
PHRASES = frozenset({"N", "Nom", "Agreeing", "NP", "AP", "VP", "S", "Claim"})
MEANINGFUL = frozenset({"Aux", "Marker", "Preposition", "Tilde"})


class Forms:
    def __init__(self, texts: Mapping[tuple[int, int], str], vocabulary: Mapping[str, Entry]) -> None:
        self.texts = texts
        self.vocabulary = vocabulary

    def of(self, tree: Tree) -> Any:
        label, word = tree.label, tree.word
        if label in ("Number", "Ordinal"):
            return word.arguments["value"] if word else tree.syntactic_features["value"]
        if label in ("Preface", "Announcer", "Closing"):
            return SILENT
        if word:
            return self._word(tree, label, word)
        children = tree.children
        # Of the words that a rule spells out, only "not" can be optional and still matter.
        values = [child if isinstance(child, str) else self.of(child) for child in children if _matters(child)]
        values = [value for value in values if value is not SILENT]
        if not (program := PROGRAMS.get(rule := tree.rule)):
            if len(values) > 1 or (not values and label in PHRASES):
                raise MeaningError("it is not clear what this stands for", tree.span)
            return values[0] if values else SILENT
        daughters = [child.label for child in children if not isinstance(child, str)] if label == "N" else ()
        return Form(program, *values, rule=rule, label=label, span=tree.span, daughters=daughters)

    def _word(self, tree: Tree, label: str, word: Any) -> Any:
        given, span = word.arguments, tree.span
        if label in ("Letter", "Numeral", "Coinage", "Citation"):
            text = self.texts[span]
            return variable(text) if label == "Letter" else numeral(text) if label == "Numeral" else text
        if given.get("means") == "":
            return self.vocabulary[self.texts[span]]._replace(form=word.form, span=span)
        if "means" not in given and label not in MEANINGFUL and label not in ("Det", "NP", "Indefinite"):
            if label in PHRASES:
                raise MeaningError("it is not clear what this stands for", span)
            return SILENT
        entry = Entry(word.lemma, word.paradigm, word.form, given, read_templates(given.get("means", "")), span)
        if label == "NP" or word.paradigm == "possessive":
            return Form(pronoun if label == "NP" else possessive, entry, rule=word.paradigm, label=label, span=span)
        return Form(determiner_of, entry) if label == "Det" else entry


def _matters(child: Tree | str) -> bool:
    return not isinstance(child, str) or child.lower() == "not"
