"""The words that may serve a meaning, as the native generator reads them."""

import sys
from collections.abc import Iterable, Sequence
from math import log
from typing import Any, NamedTuple

from rheme.features.typed import Concept
from rheme.features.typed_codec import text_atom
from rheme.features.values import Value
from rheme.grammar.image import cells, reals
from rheme.native import hash_name
from rheme.native.bodies.kinds import SENSES
from rheme.native.generation.sorts import WORD_HEAD

from ..scanner import Word
from ..sentence import ANALYSIS, SYMBOL, TERM, WEIGHT
from ..typed_runtime import TypedRuntime

Arc = tuple[Any, ...]


class Block(NamedTuple):
    """Some words. Each is an arc, whose text may hold several words with NUL between them."""

    entries: bytes
    arcs: list[Arc]
    costs: bytes
    texts: list[int]  # the atoms among the arguments that rules test


def block_of(words: Iterable[tuple[Arc, int, Sequence[int]]]) -> Block:
    """Each word is an arc with its lexical rule and that rule's program, or else with -1 and nothing."""
    entries: list[bytes] = []
    arcs = []
    for arc, rule, program in words:
        size = len(arc[TERM]) // 8
        entries += cells([WORD_HEAD + size + len(program), arc[SYMBOL], rule, size]), arc[TERM], cells(program)
        arcs.append(arc)
    texts = {atom for arc in arcs if arc[ANALYSIS] for atom in arc[ANALYSIS].names}
    return Block(b"".join(entries), arcs, reals([abs(log(arc[WEIGHT])) for arc in arcs]), list(texts))


def listed_words(runtime: TypedRuntime, concept: str | None) -> list[Word]:
    """Those that have this sense; for None, those that have no sense."""
    found = runtime.lingware.find(SENSES, 0 if concept is None else text_atom(Concept(concept)))
    lemmas = [hash_name(concept)] if concept else []
    lemmas += (int.from_bytes(lemma, sys.byteorder) for lemma in found)
    entries = map(runtime.scanner.entries, dict.fromkeys(lemmas))
    return [word for words in entries for word in words if runtime.scanner.sense(word) == concept]


def words_for(runtime: TypedRuntime, value: Value) -> list[Word]:
    """The words of a concept; and for that, a text or a number, the forms that open classes have for it as a lemma."""
    words = listed_words(runtime, str(value)) if isinstance(value, Concept) else []
    if not words and type(value) in (Concept, str, int) and (text := str(value)).strip():
        words = runtime.scanner.open_forms(text)
    return words
