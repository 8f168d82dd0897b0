"""Numbers in digits, whose points and commas mean different things in different languages."""

import re

from .languages import Language

_GROUPED = re.compile(r"(?<![\w.,:/-])[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3}){0,4}(?:(?!\1)[.,]\d+)?(?![.,]?\w)")
_NUMBER = re.compile(r"(?<![\d.,])\d+(?:[.,]\d+)?(?![.,]?\d)")
_DECIMAL = re.compile(r"\d+[.,]\d\d?").fullmatch
_INTEGERS = re.compile(r"\d{1,15}").findall
_SWAPPED = str.maketrans(".,", ",.")


class Figures:
    """In its `text` no digits are grouped, so that every grammar reads them as one number."""

    def __init__(self, text: str, source: Language, target: Language) -> None:
        self._source, self._target = source, target
        self._grouped: dict[str, str] = {}
        self.text = _GROUPED.sub(self._ungrouped, text)

    def _ungrouped(self, match: re.Match[str]) -> str:
        typed, mark = match[0], match[1]
        if mark == self._source.decimal_mark and typed.partition(mark)[2].isdecimal():
            return typed  # perhaps three decimals
        plain = typed.replace(mark, "")
        self._grouped[plain.replace(",", ".")] = (
            typed.translate(_SWAPPED) if mark == self._target.decimal_mark else typed
        )
        return plain

    def restored(self, translation: str) -> str:
        """With those numbers grouped again, as the target language does it."""
        if not self._grouped:
            return translation
        return _NUMBER.sub(lambda match: self._grouped.get(match[0].replace(",", "."), match[0]), translation)


def integers(text: str) -> set[int]:
    return set(map(int, _INTEGERS(text)))


def localised(figure: str, target: Language) -> str:
    return re.sub("[.,]", target.decimal_mark, figure) if _DECIMAL(figure) else figure
