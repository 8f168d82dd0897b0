"""One sentence: analysed to the interlingua and generated from it, or else taken in fragments."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeAlias

from rheme.engines.parser import Parse, parse_some
from rheme.engines.readings import Reading, Tree
from rheme.errors import GenerationError, LimitError, SemanticsError
from rheme.features.typed import to_data

from .languages import Language

Method: TypeAlias = Literal["interlingua", "relaxed", "fragments"]
Meaning: TypeAlias = dict[str, Any]

READINGS_TRIED = 4
CLOSING, OPENING = frozenset(".,;:!?)”…%"), frozenset("(¿¡“„«")


class Piece(NamedTuple):
    """What one analysis became. A word that is only copied has no reading."""

    source: str
    text: str
    reading: Reading | None = None
    meaning: Meaning | None = None


class Rendering(NamedTuple):
    pieces: list[Piece]
    method: Method

    @property
    def text(self) -> str:
        return joined([piece.text for piece in self.pieces])


def joined(words: list[str]) -> str:
    text = ""
    for word in filter(None, words):
        text += word if not text or word[0] in CLOSING or text[-1] in OPENING else f" {word}"
    return text


class SentenceTranslator:
    def __init__(self, source: Language, target: Language) -> None:
        self.source, self.target = source, target

    def render(self, text: str, adapt: Any) -> Rendering:
        """`adapt` changes each meaning on its way, in place."""
        opens = not text[:1].islower()
        parse = parse_some([text], self.source.runtime)[0]
        if piece := self._whole(parse, text, adapt, opens):
            return Rendering([piece], "interlingua")
        return Rendering(list(self._fragments(text, adapt, opens)), "fragments")

    def _whole(self, parse: Parse, text: str, adapt: Any, opens: bool) -> Piece | None:
        try:
            for reading in islice(parse, READINGS_TRIED):
                if piece := self._generated(reading, text, adapt, opens, False):
                    return piece
        except LimitError:
            pass
        return None

    def _generated(self, reading: Reading, text: str, adapt: Any, opens: bool, is_part: bool) -> Piece | None:
        try:
            meaning = to_data(reading.sem)
            if not meaning:
                return Piece(text, "", reading)
            if is_part:
                meaning["fragment"] = True
            adapt(meaning)
            return Piece(text, self.target.realiser.generate(meaning, 1, opens)[0], reading, meaning)
        except (GenerationError, SemanticsError, LimitError):
            return None

    def _fragments(self, text: str, adapt: Any, opens: bool) -> Iterator[Piece]:
        runtime = self.source.runtime
        try:
            relaxed = runtime.relaxer.cover(runtime.scan_all(text))
            cover = relaxed and next(iter(Parse.of(text, relaxed, runtime)))
        except LimitError:
            cover = None
        if not cover:
            yield Piece(text, text)
            return
        for part in cover.pieces:
            if isinstance(part, str):
                yield Piece(part, part)
                opens = opens and not part.isalnum()
                continue
            words = part.tree.leaves()
            if piece := self._generated(part, _spelt(words), adapt, opens, True):
                yield piece
            elif len(words) == 1:
                yield Piece(words[0], words[0])
            else:
                for child in _branches(part.tree):
                    yield from self._fragments(_spelt(child), adapt, opens)
                    opens = False
            opens = False


def _branches(tree: Tree) -> list[list[str]]:
    """The words of each child, at the first node that has several with words."""
    while True:
        children = [child for child in tree.children if isinstance(child, str) or child.leaves()]
        if len(children) > 1 or isinstance(children[0], str):
            return [[child] if isinstance(child, str) else child.leaves() for child in children]
        tree = children[0]


def _spelt(words: list[str]) -> str:
    return " ".join(words).replace("\N{UNDERTIE}", "")
