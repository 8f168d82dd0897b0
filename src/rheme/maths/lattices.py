"""The lattice that the parser is given for a sentence, in which signs stand for variables, numerals and new words."""

from collections.abc import Callable, Collection, Mapping

from rheme.engines.lattice import Lattice

from .tokens import COMMAND, LABEL, LETTER, NUMERAL, SIGN, WORD, Token

LETTERS = "◇◆○●"  # small and capital, each after a space and not
FIGURE, COINAGE, HEADING, CITATION, GLOSS = "№☆§‡▫"
RESERVED = "◇◆○●№☆§‡▫△□▣▷▶"
LONGEST_PRODUCT = 4  # letters that may be variables though nothing marks them as a formula
LONGEST_TERM = 3  # words
OVERRIDDEN = 1e-6  # the weight of a word of the lexicon that the text has defined otherwise
OPERATORS = frozenset("+-−*/^_=<>")
PUNCTUATION = ",.;:'?"


class Words:
    """Each arc is one token of the parser's, and points are numbered without gaps, so that they are its columns."""

    def __init__(
        self,
        tokens: list[Token],
        variables: Collection[str],
        defined: Mapping[str, str],
        *,
        coining: bool = False,
        headed: bool = False,
        only_stressed: bool = False,
        may_be_hint: Callable[[str], bool] | None = None,
    ) -> None:
        """`defined` has the sign of each word that has been defined. While `coining`, any word may be a new one."""
        self.tokens = tokens
        self.is_plain, self.only_stressed = not coining and not may_be_hint, only_stressed
        self.arcs: list[tuple[int, int, str, float]] = [(0, 1, HEADING, 1.0)] * headed
        self.texts: dict[tuple[int, int], str] = {}
        self.owners: list[Token] = tokens[:headed]  # by point, the token that follows it
        self.letters = {*variables, *(token.text for token in tokens if len(token.text) == 1)}
        starts = []
        for index, token in enumerate(tokens):
            starts.append(len(self.owners))
            self._add(token, index)
            if may_be_hint and token.kind == WORD and may_be_hint(token.text):
                self.arcs.append((starts[-1], len(self.owners), GLOSS, 1.0))
        if coining or defined:
            self._add_terms([*starts, len(self.owners)], defined, coining)

    def _arc(self, start: int, end: int, word: str, text: str, weight: float = 1.0) -> None:
        self.arcs.append((start, end, word, weight))
        self.texts[start, end] = text

    def _add(self, token: Token, index: int) -> None:
        point, text = len(self.owners), token.text
        pieces = [text]
        if token.kind == COMMAND and len(text) > 1:
            pieces = ["\\", text[1:]]
        elif token.kind == LETTER:
            pieces = [LETTERS[2 * text.isupper() + token.glued]]
        elif token.kind in (NUMERAL, LABEL):
            pieces = [FIGURE if token.kind == NUMERAL else CITATION]
        elif text in RESERVED or not text.isprintable():
            pieces = ["\N{REPLACEMENT CHARACTER}"]
        if token.kind == WORD and (weight := self._as_product(token, index)):
            if not (text in "aA" and self._is_operand(index)):
                self._arc(point, point + len(text), text, text)
            for offset, letter in enumerate(text):
                sign = LETTERS[2 * letter.isupper() + (offset > 0 or token.glued)]
                self._arc(point + offset, point + offset + 1, sign, letter, 1.0 if offset else weight)
            self.owners += [token] * len(text)
            return
        for piece in pieces:
            self._arc(len(self.owners), len(self.owners) + 1, piece, text)
            self.owners.append(token)

    def _is_operand(self, index: int) -> bool:
        """In "a + b" and "a(b + 2)", "a" is no article."""
        after = self.tokens[min(index + 1, len(self.tokens) - 1)]
        return not after.in_formula and (after.text in OPERATORS or (after.glued and after.text == "("))

    def _as_product(self, token: Token, index: int) -> float:
        """How likely a word is to be variables instead. It is not, unless signs or other uses of them suggest it."""
        text = token.text
        if len(text) == 1:
            return 0.5 if text in "aA" else 1.0
        if len(text) > LONGEST_PRODUCT or not text.isascii():
            return 0.0
        if self.letters.issuperset(text):
            return 0.05
        near = self.tokens[max(index - 1, 0) : index + 2]
        has_sign = any(other.kind == SIGN and other.text not in PUNCTUATION and not other.in_formula for other in near)
        return 0.001 if (has_sign or token.glued) and text.lower() != "not" else 0.0

    def _add_terms(self, starts: list[int], defined: Mapping[str, str], coining: bool) -> None:
        tokens = self.tokens
        for first, token in enumerate(tokens):
            term = ""
            for last in range(first, min(first + LONGEST_TERM, len(tokens)) if token.kind == WORD else 0):
                if tokens[last].kind != WORD and tokens[last].text != "-":
                    break
                term += " " * (last > first and not tokens[last].glued) + tokens[last].text.lower()
                span = starts[first], starts[last + 1]
                if term in defined:
                    # The text's own meaning of a word goes before the lexicon's.
                    self.arcs = [(*arc[:3], OVERRIDDEN) if arc[2].lower() == term else arc for arc in self.arcs]
                    self._arc(*span, defined[term], term)
                if coining and tokens[last].kind == WORD and len(term) > 1:
                    is_marked = all(word.stressed for word in tokens[first : last + 1])
                    if is_marked or not self.only_stressed:
                        self._arc(*span, COINAGE, term, 1.0 if is_marked else 0.01 ** (1 + term.count(" ") * 2))

    def lattice(self) -> Lattice:
        return Lattice(self.arcs)

    def offsets(self, span: tuple[int, int] | None) -> tuple[int, int]:
        """In the text, of the words between two points, or of the sentence."""
        start, end = span or (0, len(self.owners))
        last = len(self.owners) - 1
        return self.owners[min(start, last)].start, self.owners[min(max(end - 1, start), last)].end
