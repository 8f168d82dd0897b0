"""Guessing which name a slip was meant to be."""

from collections.abc import Sequence
from unicodedata import combining, normalize


def fold(name: str) -> str:
    """Without case or accents."""
    if name.isascii():
        return name.lower()
    return "".join(letter for letter in normalize("NFKD", name.casefold()) if not combining(letter))


class Speller:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._folded = [fold(name) for name in names]

    def near(self, slip: str, most: int = 3) -> list[str]:
        """The nearest other names: an edit away, or two for a long name. Case and accents are free."""
        from rapidfuzz import distance, process

        edits = 0 if len(slip) < 2 else 1 if len(slip) < 6 else 2
        found = process.extract(
            fold(slip), self._folded, scorer=distance.OSA.distance, score_cutoff=edits, limit=most + 1
        )
        others = [(self._names[index], away) for _, away, index in found if self._names[index] != slip]
        return [name for name, away in others[:most] if away == others[0][1]]


def either(names: Sequence[str], conjunction: str = "or") -> str:
    quoted = [f"`{name}`" for name in names]
    return f"{', '.join(quoted[:-1])} {conjunction} {quoted[-1]}" if len(quoted) > 1 else quoted[0]


def did_you_mean(names: Sequence[str]) -> str:
    return f"Did you mean {either(names)}?" if names else ""
