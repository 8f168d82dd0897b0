"""Finding the definitions, theorems and proofs in plain text, Markdown and LaTeX."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..tokens import Token, sentences_of, tokens_of

KINDS = {
    **dict.fromkeys(["theorem", "thm", "lemma", "lem", "proposition", "prop", "corollary", "cor", "claim"], "theorem"),
    **dict.fromkeys(["exercise", "problem", "example", "statement"], "theorem"),
    **dict.fromkeys(["definition", "defn", "def", "dfn"], "definition"),
    **dict.fromkeys(["axiom", "fact"], "axiom"),
    **dict.fromkeys(["proof", "solution", "pf"], "proof"),
    **dict.fromkeys(["remark", "note"], "prose"),
}
_NAMES = "|".join(KINDS)
_STRUCTURE = re.compile(
    rf"""\\begin\{{(?P<environment>{_NAMES})\*?\}}(?:\[[^\]\n]*\])?
    |(?:^|(?<=\.\ ))[ \t>]*(?P<hashes>\#*)\ *(?:\\noindent\ *)?(?P<open>[*_]{{0,3}}|\\(?:textbf|textit|emph)\{{)
        (?=(?-i:[A-Z]))(?P<heading>{_NAMES})
        (?:\ of\ [\w\ ]{{1,30}}?|\ by\ [a-z\ ]{{1,30}}?)?(?:[\ ~](?:\d+(?:\.\d+)*|(?-i:[A-Z])))?[*_}}]{{0,3}}(?:\ \([^()\n]*\))?
        (?:[*_}}]{{0,3}}\ ?[.:][*_}}]{{0,3}}|(?<=[*_}}])|[ \t]*$)
    |(?P<end>\\end\{{(?:{_NAMES}|document)\*?\}}|\bQ\.?E\.?D\b\.?|[∎□■◻◼]|\$?\\(?:qed|square|blacksquare|Box)\b\$?)
    |(?P<other>^\#+\ .*|\\(?:sub)*section\*?\{{.*)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_LAYOUT = re.compile(
    r"(?s:\A.*?\\begin\{document\})|\\(?:begin|end)\{(?:itemize|enumerate|description|center)\}|\\hfill"
    r"|^[ \t]*(?:>|[-*+•](?= +[A-Z*(])|\d+[.)](?= +[A-Z])|---+$)|(?s:<!--.*?-->)|\*\*|(?<=\\item)\[|(?<=[:.)])\](?=\s)",
    re.MULTILINE,
)
_COMMENT = re.compile(r"(?<!\\)%.*")


class Section(NamedTuple):
    kind: str  # theorem, definition, axiom or proof
    start: int  # of its heading
    end: int
    sentences: list[list[Token]]


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Offsets and lines stay as they are."""
    return pattern.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)


def sections_of(text: str) -> Iterator[Section]:
    """What stands outside them is not read."""
    text = _blanked(_COMMENT, text) if "\\begin{" in text else text
    marks = [*_STRUCTURE.finditer(text)]
    plain = _blanked(_LAYOUT, text)
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        kind = KINDS.get((mark["environment"] or mark["heading"] or "").lower(), "prose")
        if kind != "prose":
            end = following.start() if following else len(text)
            tokens = [token._replace(start=token.start + mark.end(), end=token.end + mark.end()) for token in tokens_of(plain[mark.end() : end])]
            last = following.end() if following and following["end"] else tokens[-1].end if tokens else mark.end()
            yield Section(kind, mark.end() - 1, last, [*sentences_of(tokens, text)])
