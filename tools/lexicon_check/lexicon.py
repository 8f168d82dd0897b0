"""The lexicon of a shipped grammar, as the translator sees it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from math import log2
from typing import Any, NamedTuple

from rheme.engines.scanner import Scanner
from rheme.native import spelling_key
from rheme.translation.languages import LIMITS, language

TOP_BAND, TOP_WEIGHT = 9, 0.02  # each band below halves the weight; closed classes weigh more


class Lexeme(NamedTuple):
    """An entry of an open class."""

    lemma: str
    sense: str
    paradigm: str
    arguments: dict[str, Any]
    weight: float
    forms: dict[str, str]  # by name, the spelling that is written

    @property
    def band(self) -> int:
        return max(1, round(TOP_BAND + log2(self.weight / TOP_WEIGHT)))

    @property
    def complement(self) -> str:
        """The unchanging words of a phrasal verb or an idiom."""
        return str(self.arguments.get("particle") or self.arguments.get("fixed") or "")

    @property
    def headword(self) -> str:
        """As a dictionary has it: "anrufen", "give up"."""
        return f"{self.arguments.get('prefix', '')}{self.lemma} {self.complement}".strip()


class Lexicon:
    def __init__(self, code: str) -> None:
        self.code = code
        runtime = language(code).runtime
        self._entries, self._spellings = runtime.entries, runtime.typed.words.decode().split("\n")
        # The translator's own scanner would mend a missing word into a known one.
        self._scanner = Scanner(runtime.typed, runtime.entries, runtime.scanner.schema, LIMITS.words)

    @cached_property
    def senses(self) -> dict[str, list[Lexeme]]:
        """The words for each sense, beginning with the one that is written."""
        words = (word for text in dict.fromkeys(self._spellings) for word in self._entries.spelt(spelling_key(text)))
        senses = sorted({sense for word in words if (sense := self._entries.sense(word))})
        return {sense: lexemes for sense in senses if (lexemes := list(self._lexemes(sense)))}

    def _lexemes(self, sense: str) -> Iterator[Lexeme]:
        for entry in sorted(self._entries.of_sense(sense), key=lambda entry: -entry.weight):
            if entry.weight <= TOP_WEIGHT:
                forms = {word.form: word.text for word in reversed(self._entries.words(entry))}
                yield Lexeme(entry.arguments["lemma"], sense, entry.paradigm, entry.arguments, entry.weight, forms)

    def having(self, *forms: str) -> list[Lexeme]:
        """The entries that have all these forms."""
        lexemes = (lexeme for lexemes in self.senses.values() for lexeme in lexemes)
        return [lexeme for lexeme in lexemes if all(form in lexeme.forms for form in forms)]

    def nouns(self) -> list[Lexeme]:
        """Those that have a singular and a gender."""
        return [lexeme for lexeme in self.having("singular") if "gender" in lexeme.arguments]

    def knows(self, text: str) -> bool:
        """Whether listed words cover it, as they do "can't", "dámelo" and "Hotelzimmer". A guessed name is none."""
        arcs = self._scanner.arcs(text)
        ends = defaultdict(set)
        for start, end, *_, analysis in arcs:
            if analysis and self._entries.has(spelling_key(analysis.word.text)):
                ends[start].add(end)
        reached = {0}
        for start in sorted(ends):
            if start in reached:
                reached |= ends[start]
        last: int = max(token[1] for token in self._scanner.scan(text).tokens)
        return last in reached


lexicon = cache(Lexicon)
