"""Inflection: from a lemma to its forms, and from a form that no list has back to its lemma."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any

from rheme.features.schema import CONCEPT, INTEGER

Change = tuple[tuple[Any, ...], tuple[Any, ...], tuple[Any, ...]]
"""What ends the stem, what begins the affix, and what replaces both. A piece is a string, or a class of
letters as its name and its letters."""

Recipe = tuple[Any, ...]
"""`("text", s)`, `("name", n)`, or `("+", a, b)` and `("-", a, b)`."""

LEMMA = "lemma"
FROM_LEMMA = "*lemma*"  # in place of an argument that is the lemma itself
LONGEST_AFFIX = 12
_OWN_HASH = "\1"  # for one that is part of a word
_WITHOUT_EDGES = str.maketrans(_OWN_HASH, "#", "#")


class EndingError(Exception):
    """A recipe removes an ending that the word does not have."""


class Inflection:
    """The spelling of a paradigm's forms. Its arguments are plain data, so that an image can hold them."""

    def __init__(self, recipes: dict[str, Recipe | None], forms: tuple[str, ...], changes: tuple[Change, ...]) -> None:
        self.recipes = recipes  # of stems and forms; a form without one exists only where an entry gives it
        self.forms = forms
        self.changes = changes

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        def pattern(pieces: tuple[Any, ...]) -> str:
            return "".join(f"({re.escape(p)})" if isinstance(p, str) else f"([{re.escape(p[1])}])" for p in pieces)

        return [re.compile(f"{pattern(before)}\0{pattern(after)}") for before, after, _ in self.changes]

    def attach(self, stem: str, affix: str) -> str:
        """The first change that fits the boundary applies. `#` in a change is the edge of a word."""
        if stem and affix:
            joined = _with_edges(f"{stem}\0{affix}")
            for (before, after, replacement), pattern in zip(self.changes, self._patterns, strict=True):
                if match := pattern.search(joined):
                    matched = dict(zip(before + after, match.groups(), strict=True))
                    middle = "".join(piece if isinstance(piece, str) else matched[piece] for piece in replacement)
                    return (joined[: match.start()] + middle + joined[match.end() :]).translate(_WITHOUT_EDGES)
        return stem + affix

    @cached_property
    def _halves(self) -> tuple[re.Pattern[str], ...]:
        """For the start of an affix, and the end of a stem read backwards: a group for each change that fits."""

        def half(pieces: Iterable[Any]) -> str:
            return "".join(re.escape(p) if isinstance(p, str) else f"[{re.escape(p[1])}]" for p in pieces)

        starts = [half(after) for _, after, _ in self.changes]
        ends = [half(p[::-1] if isinstance(p, str) else p for p in before[::-1]) for before, _, _ in self.changes]
        return tuple(re.compile("".join(f"(?:(?={one})())?" for one in halves)) for halves in (starts, ends))

    def edges(self, word: str) -> tuple[int, int]:
        """As bit sets, the changes that fit if the word is the affix, and those that fit if it is the stem."""
        marked = _with_edges(word)
        start, end = self._halves[0].match(marked, 1), self._halves[1].match(marked[-2::-1])
        assert start and end
        return _bits(start.groups()), _bits(end.groups())

    def inflect(self, given: Mapping[str, Any]) -> dict[str, list[str]]:
        """The spellings of each form. `given` has the lemma, other arguments, and any irregular forms and stems."""
        known = {name: list(value) if isinstance(value, tuple) else [value] for name, value in given.items()}

        def spellings(recipe: Recipe | None) -> list[str]:
            match recipe:
                case ("text", text):
                    return [text]
                case ("name", name):
                    if name not in known:
                        known[name] = spellings(self.recipes.get(name))
                    return known[name]
                case ("+", stem, affix):
                    return [self.attach(a, b) for a in spellings(stem) for b in spellings(affix)]
                case ("-", word, ending):
                    endings = spellings(ending)
                    return [_without(text, endings) for text in spellings(word)]
                case ("|", *members):
                    return [text for member in members for text in spellings(member)]
            return []

        return {form: spellings(("name", form)) for form in self.forms}

    @cached_property
    def _lost_endings(self) -> list[str]:
        """What a lemma may end with that its forms no longer show."""
        endings, pending = {""}, list(self.recipes.values())
        for recipe in pending:
            if recipe and recipe[0] == "text":
                endings.add(recipe[1])
            elif recipe and recipe[0] != "name":
                pending += recipe[1:]
        for before, _, _ in self.changes:
            for piece in before[-1:]:
                endings.update([piece] if isinstance(piece, str) else piece[1])
        return sorted(endings)

    def lemmas(self, word: str, arguments: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
        """Each lemma that has the word as a regular form, with that form. Guesses are checked by inflecting them."""
        if all(recipe == ("name", "lemma") for recipe in self.recipes.values()):
            yield from ((word, form) for form in self.forms)
            return
        starts = [0, *(len(ending) for ending in self._lost_endings if ending and word.startswith(ending))]
        ends = range(len(word), max(len(word) - LONGEST_AFFIX, 0), -1)
        guesses = (
            word[start:end] + ending for start in starts for end in ends for ending in self._lost_endings if start < end
        )
        for lemma in dict.fromkeys(guesses):
            try:
                forms = self.inflect({**arguments, "lemma": lemma})
            except EndingError:
                continue
            yield from ((lemma, form) for form, texts in forms.items() if word in texts)


def _with_edges(text: str) -> str:
    return f"#{text.replace('#', _OWN_HASH)}#".replace(" ", "# #")


@cache
def _bits(groups: tuple[str | None, ...]) -> int:
    return sum(1 << number for number, group in enumerate(groups) if group is not None)


def _without(word: str, endings: list[str]) -> str:
    for ending in endings:
        if word.endswith(ending):
            return word.removesuffix(ending)
    raise EndingError(f"`{word}` does not end in {' or '.join(f'`{ending}`' for ending in endings)}")


def sense_of(arguments: Mapping[str, Any], kinds: Mapping[str, str]) -> str | None:
    """An entry's first argument that is a concept."""
    sense = next((value for name, value in arguments.items() if kinds[name] == CONCEPT), None)
    return sense if isinstance(sense, str) else None


def with_lemma(arguments: dict[str, Any], kinds: dict[str, str], lemma: str) -> dict[str, Any] | None:
    """The lemma, and the arguments with it in place of FROM_LEMMA; None if it would have to be an integer."""
    filled: dict[str, Any] = {LEMMA: lemma, **arguments}
    for name, value in arguments.items():
        if value == FROM_LEMMA:
            filled[name] = lemma
            if kinds[name] == INTEGER:
                if not re.fullmatch(r"-?\d{1,17}", digits := lemma.replace(",", "")):
                    return None
                filled[name] = int(digits)
    return filled
