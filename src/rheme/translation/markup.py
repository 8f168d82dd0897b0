"""Placeholders, tags and addresses, which must come through a translation untouched."""

import re
from collections.abc import Callable

_VERBATIM = re.compile(
    r"""(?P<number>%(?:\(\w+\)|\d+\$)?\d*[lzh]{0,2}[diu]\b | \{(?:n|num|number|count)\})
    | (?P<opening><(?P<tag>[A-Za-z]\w{0,20})(?:\s[^<>]{0,200})?>) (?P<content>[^<>]+) (?P<closing></(?P=tag)>)
    | (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)] | (?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+ | `[^`]{1,200}`
    | %(?:\(\w+\)|\d+\$)?[-+#0]?\d*(?:\.\d+)?l?[sfrxXgec]\b | %\d\b | %% | \$?\{\{?[^{}\s]{0,60}\}\}? | \$[A-Za-z_]\w*
    | </?[A-Za-z][^<>]{0,200}> | &\#?\w{1,10}; | \#\d+\# | \b9\d{3}-0\b""",
    re.VERBOSE,
)
_STAND_IN = re.compile(r"#(\d+)#|\b9(\d{3})-0\b")
_IS_POSITIONAL = re.compile(r"%[^($]*[a-zA-Z]|\{(:.*)?\}").fullmatch
_IS_TAG = re.compile(r"</?[a-z][^<>]*>").fullmatch
FIGURES = 1000  # how many parts can stand as figures


class Markup:
    """In its `text`, each part has a stand-in that grammars read as a name, or as a figure if it stands for a number.

    An element without others inside is one part, whose content goes through `translate`.
    """

    def __init__(self, text: str, translate: Callable[[str], str]) -> None:
        self.parts: list[str] = []
        self._translate = translate
        self.text = _VERBATIM.sub(self._stand_in, text)

    def _stand_in(self, match: re.Match[str]) -> str:
        content, number = match["content"], len(self.parts)
        self.parts.append(match["opening"] + self._translate(content) + match["closing"] if content else match[0])
        return f"9{number:03}-0" if match["number"] and number < FIGURES else f"#{number}#"

    def restored(self, text: str) -> str:
        return _STAND_IN.sub(self._part, text) if self.parts else text

    def _part(self, match: re.Match[str]) -> str:
        number = int(match[1] or match[2])
        return self.parts[number] if number < len(self.parts) else match[0]

    def is_kept(self, source: str, translation: str) -> bool:
        """Whether each part is there once, and tags and placeholders that have only their position are in order."""
        one, other = ([*map(self._part, _STAND_IN.finditer(text))] for text in (source, translation))
        return sorted(one) == sorted(other) and [*filter(_has_place, one)] == [*filter(_has_place, other)]

    def split(self, text: str, tags_only: bool = False) -> list[tuple[str, str]]:
        """The stretches of text, each with the stand-in that follows it."""
        stretches, start = [], 0
        for match in _STAND_IN.finditer(text) if self.parts else ():
            if not tags_only or _IS_TAG(self._part(match)):
                stretches.append((text[start : match.start()], match[0]))
                start = match.end()
        return [*stretches, (text[start:], "")]


def _has_place(part: str) -> bool:
    return bool(_IS_POSITIONAL(part) or _IS_TAG(part))
