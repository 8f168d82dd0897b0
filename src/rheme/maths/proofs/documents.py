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
ASIDES = frozenset({"note", "remark", "claim", "fact"})  # they may also stand within a proof
_NAMES = "|".join(KINDS)
_STRUCTURE = re.compile(
    rf"""\\begin\{{(?P<environment>{_NAMES})\*?\}}(?:\[[^\]\n]*\])?
    |(?:(?<!\bby\n)(?<!\bfrom\n)^|(?<=\.\ ))
        [ \t>]*(?P<hashes>\#*)\ *(?:\\noindent\ *)?(?P<open>[*_]{{0,3}}|\\(?:textbf|textit|emph)\{{)
        (?=(?-i:[A-Z]))(?P<heading>{_NAMES})
        (?:\ of\ [\w\ ]{{1,30}}?|\ by\ [a-z\ ]{{1,30}}?)?
        (?:[\ ~](?:\d+(?:\.\d+)*(?:[a-z]|\(\w{{1,4}}\))?|(?-i:[A-Z])))?[*_}}]{{0,3}}(?:\ \([^()\n]*\))?
        (?:[*_}}]{{0,3}}\ ?[.:][*_}}]{{0,3}}|(?<=[*_}}])|[ \t]*$|(?<=\d)\)?(?=\ (?-i:[A-Z][a-z])))
    |(?P<end>\\end\{{(?:{_NAMES}|document)\*?\}}|\bQ\.?E\.?D\b\.?|[∎□■◻◼]|\$?\\(?:qed|square|blacksquare|Box)\b\$?)
    |(?P<other>^\#+\ .*|\\(?:sub)*section\*?\{{.*)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_LAYOUT = re.compile(
    r"(?s:\A.*?\\begin\{document\})|\\(?:begin|end)\{(?:itemize|enumerate|description|center)\}|\\hfill"
    r"|^[ \t]*(?:>|[-*+•](?= +[A-Z*(])|\d+[.)](?= +[A-Z])|---+$)|\*\*|(?<=\\item)\[|(?<=[:.)])\](?=\s)",
    re.MULTILINE,
)
_HIDDEN = re.compile(r"<!--.*?-->", re.DOTALL)
_COMMENT = re.compile(r"(?<!\\)%.*")


class Section(NamedTuple):
    kind: str  # theorem, definition, axiom, proof or prose
    start: int  # of its heading
    end: int
    sentences: list[list[Token]]


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Offsets and lines stay as they are."""
    return pattern.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)


def _kind(mark: re.Match[str] | None) -> str:
    return KINDS.get(((mark and (mark["environment"] or mark["heading"])) or "").lower(), "prose")


def _is_aside(mark: re.Match[str]) -> bool:
    return (mark["heading"] or "").lower() in ASIDES


def _goes_on(proof: re.Match[str], mark: re.Match[str], later: list[re.Match[str]]) -> bool:
    """Whether a heading is within the proof before it, so that what follows it must be checked as steps."""
    between = mark.string[proof.end() : mark.start()]
    if _kind(mark) == "proof":
        return not between.strip()
    if not _is_aside(mark) or (later and _kind(later[0]) == "proof"):
        return False
    after = next((one for one in later if not _is_aside(one)), None)
    if after and after["end"] and "document" not in after["end"]:
        return True
    is_new_paragraph = between[len(between.rstrip()) :].count("\n") > 1
    return not is_new_paragraph and not mark["hashes"] and not (after and _kind(mark) == "axiom")


def sections_of(text: str) -> Iterator[Section]:
    """What stands outside them is prose."""
    text = _blanked(_COMMENT, text) if "\\begin{" in text else text
    text = _blanked(_HIDDEN, text)
    marks: list[re.Match[str]] = []
    letters = [*_blanked(_LAYOUT, text)]
    found = [*_STRUCTURE.finditer(text)]
    for index, one in enumerate(found):
        if marks and _kind(marks[-1]) == "proof" and _goes_on(marks[-1], one, found[index + 1 :]):
            letters[one.start() : one.end()] = " " * len(one[0])
        else:
            marks.append(one)
    plain = "".join(letters)
    for mark, following in zip([None, *marks], [*marks, None], strict=True):
        kind = _kind(mark)
        start, end = mark.end() if mark else 0, following.start() if following else len(text)
        tokens = [one._replace(start=one.start + start, end=one.end + start) for one in tokens_of(plain[start:end])]
        if tokens or kind != "prose":
            yield Section(kind, max(start - 1, 0), tokens[-1].end if tokens else start, [*sentences_of(tokens, text)])
