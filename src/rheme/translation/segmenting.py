"""Running text as sentences, with what must come through untouched put out of the parser's way."""

import re
from collections.abc import Callable, Iterator

LONGEST_SENTENCE = 400  # characters; a longer one is cut at a comma, or else at a space

# Markup, placeholders, addresses and paths.
_VERBATIM = re.compile(
    r"""(?P<number>%(?:\(\w+\)|\d+\$)?\d*[diu]\b | \{(?:n|num|number|count)\})
    | (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)] | [\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+ | `[^`]{1,200}`
    | %(?:\(\w+\)|\d+\$)?[-+#0]?\d*(?:\.\d+)?[sfrxXgec]\b | %\d\b | \$?\{\{?[^{}\s]{0,60}\}\}? | \$[A-Za-z_]\w*
    | </?[A-Za-z][^<>]{0,200}> | &\#?\w{1,10}; | \#\d+\# | \b9\d{3}-0\b""",
    re.VERBOSE,
)
_STAND_IN = re.compile(r"#(\d+)#|\b9(\d{3})-0\b")
_END = re.compile(r"""[.?!…]+["”“»')\]]*(\s+)(?=\S)""")
_LAST_WORD = re.compile(r"\S{0,30}$")
_QUOTE = re.compile('["“”„«»]')


def protected(text: str) -> tuple[str, list[str]]:
    """Each such part becomes a code, or a figure if it stands for a number. Also returns the parts."""
    parts: list[str] = []

    def stand_in(match: re.Match[str]) -> str:
        parts.append(match[0])
        return f"9{len(parts) - 1:03}-0" if match["number"] and len(parts) <= 1000 else f"#{len(parts) - 1}#"

    return _VERBATIM.sub(stand_in, text), parts


def restored(text: str, parts: list[str]) -> str:
    def part(match: re.Match[str]) -> str:
        number = int(match[1] or match[2])
        return parts[number] if number < len(parts) else match[0]

    return _STAND_IN.sub(part, text) if parts else text


def sentences(line: str, is_word: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """Each with the space after it. A stop that `is_word` with what precedes it, as in "Dr.", ends none."""
    start = 0
    for end in _END.finditer(line):
        sentence, following = line[start : end.start(1)], line[end.end()]
        if len(sentence) < LONGEST_SENTENCE:
            word = _LAST_WORD.search(sentence)[0].lstrip('(¿¡"“„«')  # type: ignore[index]
            is_short = len(word) <= 2 or (len(word) == 3 and word[:2].isdigit())  # an initial or an ordinal
            if sentence[-1] == "." and (is_short or is_word(word) or ("." in word[:-1] and following.islower())):
                continue
            if len(_QUOTE.findall(sentence)) % 2 or (following.islower() and not sentence.endswith((".", "?", "!"))):
                continue
        yield from _cut(sentence, end[1])
        start = end.end()
    yield from _cut(line[start:], "")


def _cut(sentence: str, space: str) -> Iterator[tuple[str, str]]:
    start = 0
    while len(sentence) - start > LONGEST_SENTENCE:
        limit = start + LONGEST_SENTENCE
        end = max(sentence.rfind(mark, start + 1, limit) + 1 for mark in (", ", "; ")) or sentence.rfind(
            " ", start + 1, limit
        )
        if end <= start:
            yield sentence[start:limit], ""
            start = limit
        else:
            yield sentence[start:end], " "
            start = end + 1
    yield sentence[start:], space
