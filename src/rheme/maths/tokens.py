"""From text with formulas in LaTeX, Unicode or ASCII to sentences of tokens. Only typography is dealt with here."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from unicodedata import decomposition, lookup, name, normalize

WORD, LETTER, NUMERAL, COMMAND, SIGN, LABEL = "word", "letter", "numeral", "command", "sign", "label"

_DISPLAYS = r"(?:equation|align|aligned|gather|multline|eqnarray|displaymath|split)\*?"
_TOKEN = re.compile(
    rf"""(?P<space>\s+|[\u200b\ufeff\u00ad&`]|\\\\(?:\[\d\w+\])?|\\[ ,;:!/\n-]|\\(?:left|right)\.
        |\\(?:left|right|[bB]igg?[lrm]?|middle|q?quad|displaystyle|textstyle|nonumber|notag|noindent|qedhere|item
            |(?:small|med|big)skip|par|newline)(?![A-Za-z])
        |\\(?:label|tag|index|[hv]space)\*?\{{[^{{}}]*\}})
    |(?P<dollar>\$\$?)
    |(?P<opening>\\[(\[]|\\begin\{{{_DISPLAYS}\}})
    |(?P<closing>\\[)\]]|\\end\{{{_DISPLAYS}\}})
    |\\(?:[cC]|auto|eq)?ref\{{(?P<label>[^{{}}]*)\}}
    |\\(?P<font>mathbb|Bbb|mathbf|mathcal|mathscr)\s*(?:\{{\s*(?P<styled>[A-Z])\s*\}}|(?P<bare>[A-Z]))
    |(?P<prose>\\(?:text(?:rm|normal)?|mbox|mathrm|mathsf|operatorname)\s*\{{)
    |(?P<stress>\\(?:emph|textit|textbf|underline|term|define)\s*\{{)
    |(?P<command>\\[A-Za-z]+|\\[{{}}])
    |(?P<abbreviation>(?:[A-Za-z]\.){{2,}})
    |(?P<numeral>[0-9]+(?:\.[0-9]+)?)
    |(?P<word>[A-Za-zÀ-ÖÙ-öø-ÿ]+)
    |(?P<raised>[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵃᵇᶜᵈʲᵏᵐᵖʳˣʸ]+)
    |(?P<lowered>[₀-₉₊₋ₐᵢⱼₖₘₙ]+)
    |(?P<unequal>!=)
    |(?P<dots>\.\.\.|…)
    |(?P<sign>.)""",
    re.VERBOSE | re.DOTALL,
)
_MARKED = re.compile(r"(?<![\w)*])(\*\*?|__?)(?=[A-Za-z]{3})([A-Za-z][A-Za-z0-9 ()-]*[A-Za-z0-9)][.:]?)\1(?![\w(*])")
_ITALIC_LETTER = re.compile(r"(?<![A-Za-z)*])\*[A-Za-z]\*(?![\w(*])")
_QUOTED = re.compile(r'["“]([A-Za-z][A-Za-z -]*)["”]')
_ALIKE = {"\u2019": "'", "\u2032": "'", "\u2010": "-", "\u2011": "-"}


class Token(NamedTuple):
    kind: str
    text: str
    start: int  # in the text
    end: int
    glued: bool  # to the token before it: with no space between them, or in one formula of LaTeX
    in_formula: bool = False
    stressed: bool = False


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens: list[Token] = []
        self.is_latex = "$" in text or "\\)" in text or "\\]" in text or "\\begin" in text
        self.in_formula = self.glued = False
        self.groups: list[tuple[str, bool]] = []  # what each open brace is, and whether a formula was around it
        marked = (found for pattern in (_MARKED, _ITALIC_LETTER, _QUOTED) for found in pattern.finditer(text))
        self.stresses = {n for found in marked for n in range(*found.span())}
        for match in _TOKEN.finditer(text):
            self.span = match.span()
            self._read(match.lastgroup or "", match)

    def _add(self, kind: str, text: str) -> None:
        stressed = self.span[0] in self.stresses or any(group == "stress" for group, _ in self.groups[-2:])
        self.tokens.append(Token(kind, text, *self.span, self.glued, self.in_formula, stressed))
        self.glued = True

    def _read(self, kind: str, match: re.Match[str]) -> None:
        text = match[0]
        follows = self.tokens and self.tokens[-1].kind != COMMAND and self.tokens[-1].text not in "∈⊆:→"
        if len(text) == 2 and text[0] == "\\" and not self.is_latex and follows and text[1] not in "NZQR":  # A \ B
            self._add(SIGN, text[0])
            self.glued = text[1] != " "
            if self.glued:
                self._read(WORD if text[1].isalpha() else SIGN, _TOKEN.match(match.string, match.start() + 1) or match)
        elif kind == "space" or (text == "~" and self.is_latex and not self.in_formula):
            self.glued &= self.in_formula
        elif kind in ("dollar", "opening", "closing"):
            self.in_formula, self.glued = not self.in_formula if kind == "dollar" else kind == "opening", False
        elif kind in ("prose", "stress"):
            self.groups.append((kind, self.in_formula))
            self.in_formula = False
        elif kind in ("styled", "bare"):
            self._styled(match["font"], match[kind])
        elif kind in ("raised", "lowered"):
            self._script("^" if kind == "raised" else "_", text)
        elif kind == "word" and self.in_formula:
            for offset, letter in enumerate(text, match.start()):
                self.span = offset, offset + 1
                self._add(LETTER, letter)
        elif kind == "numeral" and len(text) == 2 and self.tokens and self.tokens[-1].text.endswith("frac"):
            self._add(NUMERAL, text[0])
            self._add(NUMERAL, text[1])
        elif kind in ("word", "command") and (letter := _greek(text.removeprefix("\\"), kind == "command")):
            self._add(LETTER, letter)
        elif kind == "abbreviation":
            for piece in text:
                self._add(WORD if piece != "." else COMMAND, piece)
        elif kind in ("dots", "unequal"):
            self._add(SIGN, "…" if kind == "dots" else "≠")
        elif kind == "sign":
            self._sign(_ALIKE.get(text, text))
        else:
            self._add(kind, match[kind])

    def _styled(self, font: str, letter: str) -> None:
        if font in ("mathbb", "Bbb", "mathbf") and letter in "NZQRC":
            self._add(SIGN, lookup(f"DOUBLE-STRUCK CAPITAL {letter}"))
        elif letter == "P":
            self._add(SIGN, "𝒫")
        else:
            self._add(LETTER, lookup(f"MATHEMATICAL BOLD SCRIPT CAPITAL {letter}"))

    def _script(self, sign: str, text: str) -> None:
        self._add(SIGN, sign)
        self._add(SIGN, "{")
        for piece in re.findall(r"\d+|.", normalize("NFKC", text)):
            self._add(NUMERAL if piece.isdigit() else LETTER if piece.isalpha() else SIGN, piece)
        self._add(SIGN, "}")

    def _sign(self, text: str) -> None:
        if text == "{":
            before = self.tokens[-1] if self.tokens else None
            is_operand = before and self.glued and (before.text in "^_}" or before.kind == COMMAND)
            self.groups.append(("group" if self.in_formula or is_operand else "set", self.in_formula))
        group = self.groups[-1][0] if self.groups and text in "{}" else "group"
        if text == "}" and self.groups:
            self.in_formula = self.groups.pop()[1]
            self.glued &= group not in ("prose", "stress")
        if group == "set":
            self._add(COMMAND, "\\" + text)
        elif group == "group" and not (self.span[0] in self.stresses and text in '*_"“”'):
            is_letter = text.isalpha() and "GREEK" in name(text, "") and text not in "πΣΠ" and not decomposition(text)
            self._add(LETTER if is_letter or text in "ϵϕℓ" else SIGN, text)


def _greek(word: str, is_command: bool) -> str:
    if word.lower() != "pi" and (is_command or len(word) > 3):
        with suppress(KeyError):
            plain = word.removeprefix("var").replace("ambda", "amda")
            return lookup(f"GREEK {'CAPITAL' if word[0].isupper() else 'SMALL'} LETTER {plain}")
    return "ℓ" if is_command and word == "ell" else ""


def tokens_of(text: str) -> list[Token]:
    return _Reader(text).tokens


def sentences_of(tokens: list[Token], text: str) -> Iterator[list[Token]]:
    """Without their full stops. A stop within a formula ends a sentence only if it ends the formula too."""
    sentence: list[Token] = []
    in_aside = False
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        goes_on = following is not None and token.in_formula and following.in_formula and following.glued
        is_stop = token.kind == SIGN and (token.text == "." or _exclaims(sentence, token)) and not goes_on
        if is_stop and following and following.text == ")":  # "(Contrapositive.)"
            in_aside = True
            continue
        if in_aside:
            sentence.append(token)
            in_aside = False
        elif not is_stop:
            sentence.append(token)
            if not (following and "\n" in text[token.end : following.start] and _ends(token, following)):
                continue
        if sentence:
            yield sentence
        sentence = []
    if sentence:
        yield sentence


def _exclaims(before: list[Token], token: Token) -> bool:
    """After two words, as in "is even!", it is no factorial, unless the last could be a product of variables."""
    if token.text != "!" or [one.kind for one in before[-2:]] != [WORD, WORD]:
        return False
    word = before[-1].text
    return len(word) > 2 and not {one.text for one in before}.issuperset(word) and bool(set(word) & set("eiou"))


def _ends(token: Token, following: Token) -> bool:
    """Whether the end of a line between them ends a sentence that has no stop."""
    is_capitalised = following.kind == WORD and following.text.istitle() and len(following.text) > 1
    return is_capitalised and token.kind != WORD and token.text not in ",:"
