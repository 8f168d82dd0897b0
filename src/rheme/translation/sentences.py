"""One sentence: analysed to the interlingua and generated from it; or else relaxed; or else taken in fragments."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from rheme.engines.covers import Cover
from rheme.engines.parser import Parse, parse_some
from rheme.engines.readings import Reading, Tree
from rheme.errors import LimitError, SemanticsError
from rheme.features.values import Features
from rheme.grammar.image import BOUND

from .discourse import Discourse, distribute_tense
from .figures import Figures, integers
from .languages import Language

Method: TypeAlias = Literal["interlingua", "relaxed", "fragments"]

MEANINGS_TRIED = 4
READINGS_SEEN = 12
ACCENTS = frozenset("áéíóúäöü")
_WORDS = re.compile(r"[^\W\d_]+").findall


class Piece(NamedTuple):
    """What one analysis became. Words that are only copied have no reading."""

    source: str
    text: str
    reading: Reading | None = None
    meaning: Features | None = None
    notes: tuple[str, ...] = ()


class Rendering(NamedTuple):
    text: str
    pieces: list[Piece]
    method: Method
    unknown_words: list[str]


class SentenceTranslator:
    def __init__(self, source: Language, target: Language) -> None:
        self.source, self.target = source, target

    def render(self, text: str, discourse: Discourse) -> Rendering:
        figures, opens = Figures(text, self.source, self.target), _opens(text)
        text = figures.text
        parse = self.parse(text, discourse)
        piece = self._best(parse, text, discourse, opens)
        method: Method = "interlingua"
        if not piece and (relaxed := self._relaxed(parse, text)):
            piece, method = self._best(relaxed, text, discourse, opens), "relaxed"
        pieces = [piece] if piece else list(self._fragments(text, discourse, opens))
        unknown, is_doubtful = self._doubts(pieces)
        method = "fragments" if not piece else "relaxed" if is_doubtful else method
        return Rendering(figures.restored(_spaced(pieces, text)), pieces, method, unknown)

    def render_around(self, stretches: list[tuple[str, str]], discourse: Discourse) -> Rendering:
        """Each stretch of a sentence by itself, with what follows it copied."""
        text, pieces, unknown = "", list[Piece](), list[str]()
        for stretch, after in stretches:
            if any(map(str.isalpha, stretch)):
                one = self.render(body := stretch.strip(), discourse)
                stretch = stretch.replace(body, one.text, 1)
                pieces += one.pieces
                unknown += one.unknown_words
            text += stretch + after
        return Rendering(text, pieces, "fragments", unknown)

    def parse(self, text: str, discourse: Discourse) -> Parse:
        return parse_some([text], self.source.runtime)[0].within(discourse.context)

    def alternatives(self, text: str, discourse: Discourse, most: int) -> list[str]:
        """Other readings and other wordings, by turns."""
        figures, opens = Figures(text, self.source, self.target), _opens(text)
        text = figures.text
        try:
            readings = list(islice(self.parse(text, discourse), most))
        except LimitError:
            return []
        found = [self.generated(reading, text, discourse, opens, best=most) for reading in readings]
        ranked = sorted(
            (one + other, one, piece.text) for one, some in enumerate(found) for other, piece in enumerate(some)
        )
        return list(dict.fromkeys(figures.restored(text) for *_, text in ranked))

    def _relaxed(self, parse: Parse, text: str) -> Parse | None:
        """With accents supplied, or else with one clash of agreement forgiven."""
        runtime = self.source.runtime
        try:
            if parse:
                return None
            arcs = self.source.unaccented_scanner.arcs(text) if ACCENTS.isdisjoint(text) else []
            if len(arcs) > len(runtime.scanner.arcs(text)):
                accented = Parse(text, arcs, runtime.parsers.parse([arcs])[0], runtime)
                if accented:
                    return accented
            relaxed = runtime.relaxer.forgive(runtime.scan(text), 1, "grammatical")
        except LimitError:
            return None
        return relaxed and Parse.of(text, relaxed, runtime)

    def _best(self, parse: Parse, text: str, discourse: Discourse, opens: bool) -> Piece | None:
        try:
            tried: set[str] = set()
            for reading in islice(parse, READINGS_SEEN):
                if tried and str(reading.sem) in tried:
                    continue
                if pieces := self.generated(reading, text, discourse, opens):
                    discourse.accept(pieces[0].meaning)
                    return pieces[0]
                tried.add(str(reading.sem))
                if len(tried) == MEANINGS_TRIED:
                    break
        except (LimitError, SemanticsError):
            pass
        return None

    def generated(
        self, reading: Reading, text: str, discourse: Discourse, opens: bool, is_part: bool = False, best: int = 1
    ) -> list[Piece]:
        """None if the target language cannot say it."""
        try:
            if not isinstance(meaning := reading.sem, Features):
                return []
            if is_part:
                meaning.slots["fragment"] = True
            discourse.adapt(meaning, reading.structures)
            found = self.target.realiser.wordings(meaning, best, opens, integers(text))
            if not found and distribute_tense(reading.structures):
                found = self.target.realiser.wordings(meaning, best, opens, integers(text))
        except (SemanticsError, LimitError):
            return []
        return [
            Piece(text, _as_typed(one.removesuffix(","), text), reading, meaning, tuple(discourse.notes))
            for one in found
        ]

    def _fragments(self, text: str, discourse: Discourse, opens: bool) -> Iterator[Piece]:
        runtime = self.source.runtime
        try:
            relaxed = runtime.relaxer.cover(runtime.scan_all(text))
            cover = relaxed and next(iter(Parse.of(text, relaxed, runtime)))
        except LimitError:
            words = text.split(" ")
            halves = [words[: len(words) // 2], words[len(words) // 2 :]] if len(words) > 1 else []
            yield from self._each(list(map(" ".join, halves)), discourse, opens) if halves else [Piece(text, text)]
            return
        for part in cover.pieces if isinstance(cover, Cover) else [text]:
            if isinstance(part, str):
                yield Piece(part, part.removesuffix(BOUND))
                opens = opens and not part.isalnum()
                continue
            words = part.tree.leaves()
            if not any(map(str.isalpha, "".join(words))):
                yield from (Piece(word, word) for word in words)
            elif pieces := self.generated(part, _spelt(words), discourse, opens, is_part=True):
                discourse.accept(pieces[0].meaning)
                yield pieces[0]
            elif len(branches := _branches(part.tree)) > 1:
                yield from self._each(list(map(_spelt, branches)), discourse, opens)
            else:
                yield Piece(words[0], words[0].removesuffix(BOUND))
            opens = False

    def _each(self, texts: list[str], discourse: Discourse, opens: bool) -> Iterator[Piece]:
        for number, text in enumerate(texts):
            yield from self._fragments(text, discourse, opens and not number)

    def _doubts(self, pieces: list[Piece]) -> tuple[list[str], bool]:
        """The words that were left untranslated, and whether there are any or some were taken for slips."""
        unknown, scanner, is_mended = [], self.source.scanner, False
        for piece in pieces:
            if piece.reading is None:
                unknown += [piece.text] * any(map(str.isalpha, piece.text))
            elif not scanner.doubtful.isdisjoint(_WORDS(piece.source)):
                for text, word in piece.reading.words:
                    unknown += [text] * (word.paradigm in scanner.guesses)
                    is_mended |= text in scanner.doubtful and word.text.lower() != text.lower()
        return list(dict.fromkeys(unknown)), is_mended or bool(unknown)


def _spaced(pieces: list[Piece], source: str) -> str:
    """Two pieces are joined without a space if the source has none there, and one of them is punctuation."""
    if len(pieces) == 1:
        return pieces[0].text
    text, end = "", 0
    for piece in pieces:
        is_tight = not source[end : end + 1].isspace() and not (text[-1:].isalnum() and piece.text[:1].isalnum())
        text += piece.text if is_tight or not (text and piece.text) else f" {piece.text}"
        for _ in piece.source.replace(BOUND, "").replace(" ", ""):
            while source[end : end + 1].isspace():
                end += 1
            end += 1
    return text


def _opens(text: str) -> bool:
    """Whether its translation begins with a capital."""
    return not text[:1].islower() or text.endswith((".", "?", "!"))


def _as_typed(translation: str, source: str) -> str:
    """A name that begins with a small letter keeps it at the start of a sentence: "iPhone"."""
    first = translation.partition(" ")[0].rstrip(",.?!")
    typed = first[:1].lower() + first[1:]
    return typed + translation[len(first) :] if not typed.islower() and typed in source else translation


def _branches(tree: Tree) -> list[list[str]]:
    """The words of each child, at the first node that has several with words."""
    while True:
        children = [child for child in tree.children if isinstance(child, str) or child.leaves()]
        if len(children) > 1 or isinstance(children[0], str):
            return [[child] if isinstance(child, str) else child.leaves() for child in children]
        tree = children[0]


def _spelt(words: list[str]) -> str:
    return " ".join(words).replace(BOUND, "")
