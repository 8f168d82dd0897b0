"""The lattice of morphemes, and what sequencing rules leave of it."""

from typing import TYPE_CHECKING, Any, NamedTuple

from rheme.native.parsing.flags import KEPT, UNKNOWN
from rheme.spelling import either

from .failure import Failure
from .sentence import ANALYSIS, END, START, SYMBOL, TEXT, WEIGHT, Input, Sentence

if TYPE_CHECKING:
    from .runtime import Runtime


class Morpheme(NamedTuple):
    """One analysis of the text between two columns. Only an entry of a lexicon has a lemma and a form."""

    start: int
    end: int
    text: str
    lemma: str | None
    form: str | None  # the paradigm and its form: `verb.past`
    sense: str | None
    weight: float
    known: bool
    kept: bool  # whether it lies on a path that the sequencing rules permit


def _marks(sentence: Sentence, runtime: "Runtime") -> list[int]:
    if not runtime.sequencers:
        return [KEPT] * len(sentence.arcs)
    worker = runtime.sequencers.take()
    marks = worker.machine.sequence(sentence.arcs)
    runtime.sequencers.give_back(worker)
    return marks


def pruned(sentence: Sentence, runtime: "Runtime") -> Sentence:
    arcs = [arc for arc, mark in zip(sentence.arcs, _marks(sentence, runtime), strict=True) if mark == KEPT]
    if sentence.arcs and not arcs:  # or the parser would take it for the empty sentence
        arcs = [(0, sentence.last_column, UNKNOWN, b"", "", 1.0, None)]
    return Sentence(arcs, sentence.tokens, sentence.points)


def blocked(given: Input, runtime: "Runtime") -> Failure | None:
    """None if the sequencing rules permit some path."""
    if not runtime.sequencers:
        return None
    sentence = runtime.scan_all(given)
    if KEPT in (marks := _marks(sentence, runtime)) or not marks:
        return None
    reached = [arc for arc, mark in zip(sentence.arcs, marks, strict=True) if mark]
    column = max((arc[END] for arc in reached), default=0)
    before = list(dict.fromkeys(arc[TEXT] for arc in reached if arc[END] == column))
    found = list(dict.fromkeys(arc[TEXT] for arc in sentence.arcs if arc[START] == column))
    place = f"follow {either(before)}" if before else "begin a sentence"
    message = f"no sequencing rule lets {either(found)} {place}." if found else f"no word is known to {place} here."
    return Failure("bad-sequence", message, {"position": column, "found": found, "after": before})


def morphemes(given: Input, runtime: "Runtime") -> list[Morpheme]:
    sentence = runtime.scan_all(given)

    def describe(arc: tuple[Any, ...], mark: int) -> Morpheme:
        word = arc[ANALYSIS] and arc[ANALYSIS].word
        lemma, form = (word.lemma, f"{word.paradigm}.{word.form}") if word and word.paradigm else (None, None)
        sense, known = runtime.sense_of(arc) or None, arc[SYMBOL] != UNKNOWN
        return Morpheme(arc[START], arc[END], arc[TEXT], lemma, form, sense, arc[WEIGHT], known, mark == KEPT)

    return list(map(describe, sentence.arcs, _marks(sentence, runtime)))
