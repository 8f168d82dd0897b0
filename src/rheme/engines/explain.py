"""The reason why a sentence has no parse. It comes from further runs, so that parsing pays nothing for it."""

import re
from itertools import islice, zip_longest
from typing import Any

from rheme.native.parsing.flags import UNKNOWN
from rheme.spelling import did_you_mean, either

from .clashes import explain_clash
from .failure import Failure
from .runtime import Runtime
from .sentence import START, SYMBOL, TEXT, Sentence

MOST_SHOWN = 8
MOST_TRIED = 40


def explain(sentence: Sentence, runtime: Runtime) -> Failure:
    if unknown := _unknown_arcs(sentence):
        return _unknown_words(unknown, runtime)
    if runtime.has_features and (failure := explain_clash(sentence, runtime)):
        return failure
    return _dead_end(sentence, runtime)


def _unknown_arcs(sentence: Sentence) -> list[tuple[Any, ...]]:
    """None, if some path through the lattice avoids them all."""
    reached = {0}
    for start, end, symbol, *_ in sentence.arcs:
        if symbol != UNKNOWN and start in reached:
            reached.add(end)
    return [] if sentence.last_column in reached else [arc for arc in sentence.arcs if arc[SYMBOL] == UNKNOWN]


def _unknown_words(arcs: list[tuple[Any, ...]], runtime: Runtime) -> Failure:
    positions = {arc[TEXT]: arc[START] for arc in reversed(arcs)}
    lines = []
    words: list[dict[str, Any]] = []
    for word in dict.fromkeys(arc[TEXT] for arc in arcs):
        suggestions: list[str] = []
        if len(words) < MOST_SHOWN:
            suggestions, advice = _guess(word, runtime)
            lines.append(f"the grammar has no word `{word:.80}` (word {positions[word] + 1}). {advice}".strip())
        words.append({"word": word, "position": positions[word], "suggestions": suggestions})
    if len(words) > MOST_SHOWN:
        lines.append(f"and {len(words) - MOST_SHOWN} more words are unknown.")
    return Failure("unknown-word", "\n  ".join(lines), {"words": words})


def _guess(word: str, runtime: Runtime) -> tuple[list[str], str]:
    if "\N{REPLACEMENT CHARACTER}" in word or "\0" in word:
        return [], "The text does not seem to be UTF-8; save it as UTF-8."
    pieces = [piece for piece in re.split(r"(^\W+|\b\W+$)", word[:200]) if piece]
    if runtime.splits_on_spaces and len(pieces) > 1 and max(pieces, key=len) in runtime.words:
        known = " ".join(piece for piece in pieces if piece in runtime.words)
        return [known], f"Text is split on white space only. {did_you_mean([known])}"
    near = runtime.speller.near(word)
    return near, did_you_mean(near)


def _dead_end(sentence: Sentence, runtime: Runtime) -> Failure:
    worker = runtime.backbone_parsers.take()
    column, _, expected = worker.machine.prospect(sentence.arcs)
    runtime.backbone_parsers.give_back(worker)
    if column == 0:
        expected = [*runtime.daughters(0)]
    names = runtime.image.symbols
    categories = [names[symbol] for symbol in expected if symbol < runtime.nonterminals and names[symbol]]
    words = list(dict.fromkeys(names[symbol] for symbol in _next_words(sentence, column, expected, runtime)))
    found = [text for start, _, text, *_ in sentence.tokens if start == column]
    before = [text for _, end, text, *_ in sentence.tokens if end <= column]
    place = f"`{'… ' * (len(before) > 6)}{' '.join(before[-6:])}`"
    if sentence.points:
        place = f"point {sentence.points[column]}" if before else ""
    if not found:
        problem = f"the sentence is not complete after {place}." if before else "the sentence is empty."
    elif before:
        problem = f"parsing got as far as {place}, but {either(found)} (word {column + 1}) cannot come next."
    else:
        problem = f"a sentence cannot begin with {either(found)}."
    lines = [problem]
    if categories:
        more = f" or {len(categories) - MOST_SHOWN} more categories" * (len(categories) > MOST_SHOWN)
        lines.append(f"What could come next: {', '.join(categories[:MOST_SHOWN])}{more}.")
    if words:
        lines.append(f"{'For example' if categories else 'What could come next'}: {either(words)}.")
    if not expected:
        lines.append("Only the end of the sentence could come here.")
    details = {"position": column, "found": found, "expected_categories": categories, "expected_words": words}
    return Failure("unexpected-word" if found else "unexpected-end", "\n  ".join(lines), details)


def _next_words(sentence: Sentence, column: int, expected: list[int], runtime: Runtime) -> list[int]:
    """A few words that could come next; with features, those that agree with what came before."""
    columns = zip_longest(*map(runtime.first_words, expected[:MOST_TRIED]))
    tried = list(dict.fromkeys(word for row in columns for word in row if word))[:MOST_TRIED]
    if not runtime.image.features or sentence.points or column > 50:
        return tried[:MOST_SHOWN]
    with_features, without = runtime.parsers.take(), runtime.backbone_parsers.take()

    def agrees(word: int) -> bool:
        prefix = [*(arc[SYMBOL] for arc in sentence.arcs[:column]), word]
        reached, earliest, _ = with_features.machine.prospect(prefix)
        # A word that would finish a rule begun before it, were it not for its features, is no good example.
        return reached > column and (earliest < column or without.machine.prospect(prefix)[1] >= column)

    found = list(islice(filter(agrees, tried), MOST_SHOWN))
    runtime.parsers.give_back(with_features)
    runtime.backbone_parsers.give_back(without)
    return found or tried[:MOST_SHOWN]
