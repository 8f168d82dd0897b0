"""Why a sentence was translated as it was."""

from collections.abc import Iterator

from rheme.features.typed import format_typed

from .languages import Language
from .sentences import Piece, Rendering

RIVALS_SHOWN = 4


def explained(sentence: str, rendering: Rendering, source: Language) -> Iterator[str]:
    yield f"{sentence}  ({rendering.method})"
    for piece in rendering.pieces:
        if len(rendering.pieces) > 1:
            yield f"  `{piece.source}` is {f'`{piece.text}`' if piece.reading else 'copied'}"
        yield from (f"  {'  ' * (len(rendering.pieces) > 1)}{line}" for line in _choices(piece, source))


def _choices(piece: Piece, source: Language) -> Iterator[str]:
    if piece.reading is None:
        return
    yield f"interlingua: {format_typed(piece.meaning)}"
    entries = source.runtime.entries
    for text, word in piece.reading.words:
        sense = entries.sense(word)
        others = sorted(source.scanner.analyses(text), key=lambda other: -other.weight)
        rivals = [rival for rival in dict.fromkeys(map(entries.sense, others)) if rival and rival != sense]
        if word.paradigm in source.scanner.guesses:
            yield f"{text}: unknown, and copied"
        elif text in source.scanner.doubtful and word.text.lower() != text.lower():
            yield f"{text}: read as `{word.text}`"
        elif sense and rivals:
            yield f"{text}: {sense}, not {', '.join(rivals[:RIVALS_SHOWN])}"
    yield from (f"against a preference: {role} of {head} is {sense}" for head, role, sense in piece.reading.violations)
    yield from piece.notes
