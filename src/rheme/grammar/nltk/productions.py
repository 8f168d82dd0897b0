"""The lines of a grammar: productions, comments and `%start`."""

import io
import re
from collections import defaultdict

from rheme.errors import Diagnostic, GrammarError
from rheme.features.values import NAME, Features, Variable, variables_in

from ..source import ROOT, WORD, Production, Productions, Source
from .categories import FILLER, CategoryReader
from .logic import mentions_drs
from .misread import MisreadError, expected

MAX_ERRORS = 20

_NAME = r"(?:[\w/]|-(?=\w))[\w/^<>$-]*"
_MOTHER = re.compile(rf"\s*({_NAME})\s*(?:->|→)\s*").match
_ARROW = re.compile(r"\s*(?:->|→)\s*").match
_SYMBOL = re.compile(rf"({_NAME})\s*").match
_WORD = re.compile("""(?:'([^']*)'|"([^"]*)"|\u2018([^\u2019]*)\u2019|\u201c([^\u201d]*)\u201d)\\s*""").match
_QUOTES = "'\"\u2018\u201c"
_PROBABILITY = re.compile(r"\[\s*((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*\]\s*").match
_BAR = re.compile(r"\|\s*").match
_DIRECTIVE = re.compile(r"%\s*(\S*)\s*").match
_CONTINUATION = re.compile(r"\\[^\S\n]*(?:\n[^\S\n]*|\Z)")
_QUOTED = re.compile("""'[^']*'|"[^"]*\"""")
_EXAMPLE = "A rule is like `NP -> Det N | 'Kim'`. To go on in the next line, end this one with `\\`."


def decode(data: bytes) -> str:
    """NLTK's formats are UTF-8, or else Latin-1."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        return io.TextIOWrapper(io.BytesIO(data), encoding="latin-1").read()


def read_productions(source: Source, notation: str) -> Productions:
    if "\0" in source.text:
        raise GrammarError(f"{source.name} is not UTF-8 or Latin-1 text; it may be UTF-16. Save it as UTF-8.")
    return _Reader(source, notation).read()


class _Reader:
    def __init__(self, source: Source, notation: str) -> None:
        self.source = source
        self.notation = notation
        self.is_drt = notation == "fcfg" and bool(mentions_drs(source.text))
        self.categories = CategoryReader(self.is_drt) if notation == "fcfg" else None
        self.rules: list[Production] = []
        self.root: Production | None = None
        self.mother: tuple[str, Features | None] | None = None
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []

    def read(self) -> Productions:
        start = 0
        for line in _CONTINUATION.sub(self.join, self.source.text.replace("\ufeff", " ")).split("\n"):
            try:
                self.read_line(line, start)
            except MisreadError as error:
                self.error("syntax", start + error.offset, error.width, error.message, error.remedy)
                if len(self.errors) == MAX_ERRORS:
                    break
            start += len(line) + 1
        if self.notation == "pcfg" and not self.errors:
            self.check_sums()
        if self.errors:
            raise GrammarError("\n".join(map(str, self.errors)), tuple(self.errors))
        if not self.rules:
            raise GrammarError(f"{self.source.name} has no rules. {_EXAMPLE}")
        rules = [self.root or self.default_root(), *self.rules]
        return Productions(rules, self.warnings, self.notation == "fcfg", self.notation == "pcfg", self.is_drt)

    def error(self, code: str, offset: int, width: int, message: str, remedy: str) -> None:
        self.errors.append(self.source.diagnostic("error", code, offset, width, message, remedy))

    def join(self, match: re.Match[str]) -> str:
        """Blank out a backslash and its line break, unless they end a comment."""
        before = match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()]
        if "#" in _QUOTED.sub("", before):
            return match[0]
        if "\n" not in match[0]:
            return "\0" * len(match[0])
        return (FILLER if before[-1:].isspace() else " ").ljust(len(match[0]), FILLER)

    def read_line(self, line: str, start: int) -> None:
        content = line.lstrip()
        offset = len(line) - len(content)
        if not content or content[0] == "#":
            return
        if content[-1] == "\0":
            message = "the file ends with `\\`, so this rule is left out, as it is in NLTK"
            warning = self.source.diagnostic(
                "warning", "lost-rule", start + line.index("\0"), 1, message, "Remove the `\\`."
            )
            self.warnings.append(warning)
        elif content[0] == "%":
            self.read_directive(line, offset, start)
        elif self.mother and (bar := _BAR(line, offset)):
            self.read_alternatives(line, bar.end(), start, *self.mother)
        elif not self.categories and (match := _MOTHER(line)):
            self.mother = match[1], None
            self.read_alternatives(line, match.end(), start, *self.mother)
        else:
            name, category, offset = self.read_category(line, offset)
            if not (arrow := _ARROW(line, offset)):
                raise expected("`->`", line, offset, self.advice(line, offset) or _EXAMPLE)
            self.mother = name, category
            self.read_alternatives(line, arrow.end(), start, *self.mother)

    def read_category(self, line: str, offset: int) -> tuple[str, Features | None, int]:
        if self.categories and not _PROBABILITY(line, offset):
            category, offset = self.categories.category(line, offset)
            return str(category.name), category, offset
        if match := _SYMBOL(line, offset):
            return match[1], None, match.end()
        remedy = self.advice(line, offset) or "Words and punctuation go in quotes, like `'dog'` and `','`."
        raise expected("a category", line, offset, remedy)

    def advice(self, line: str, offset: int) -> str:
        """For a bracket that belongs to another format."""
        if _PROBABILITY(line, offset):
            return "Only a `.pcfg` file has probabilities, each after its alternative."
        if line.startswith("[", offset):
            return "A probability is like `[0.5]`, in a `.pcfg` file. Features need an `.fcfg` file."
        return ""

    def read_directive(self, line: str, offset: int, start: int) -> None:
        directive = _DIRECTIVE(line, offset)
        assert directive
        if directive[1] != "start":
            remedy = "The only directive is `%start`. Comments begin with `#`."
            raise MisreadError(offset, f"`%{directive[1]}` is not a directive", remedy, directive.end(1) - offset)
        name, category, offset = self.read_category(line, directive.end())
        if line[offset : offset + 1] not in ("", "#"):
            raise expected("the end of the line", line, offset, "`%start` takes one category.")
        self.root = _root_rule(name, category, start + directive.end())

    def read_alternatives(self, line: str, offset: int, start: int, name: str, mother: Features | None) -> None:
        weighted = self.notation == "pcfg"
        daughters: list[str] = []
        categories: list[Features] = []
        probability, opening, end = float(not weighted), offset, len(line)
        while True:
            letter = line[offset] if offset < end else "#"
            if letter in "|#":
                all_categories = () if mother is None else (*categories, mother)
                self.rules.append(Production(name, tuple(daughters), start + opening, all_categories, probability))
                if not (bar := _BAR(line, offset)):
                    return
                daughters, categories, probability = [], [], float(not weighted)
                opening = offset = bar.end()
            elif letter in _QUOTES:
                if not (word := _WORD(line, offset)):
                    remedy = """End the word with the same quote. Put a word like "don't" in double quotes."""
                    raise MisreadError(offset, "this quote is never closed", remedy)
                daughters.append(WORD + word[word.lastindex or 0].replace(FILLER, ""))
                offset = word.end()
            elif weighted and (number := _PROBABILITY(line, offset)):
                if (probability := float(number[1])) > 1:
                    remedy = "A probability is between 0 and 1."
                    raise MisreadError(offset + 1, f"{number[1]} is more than 1", remedy, len(number[1]))
                offset = number.end()
            else:
                daughter, category, offset = self.read_category(line, offset)
                daughters.append(daughter)
                if category is not None:
                    categories.append(category)

    def check_sums(self) -> None:
        alternatives = defaultdict(list)
        for rule in self.rules:
            alternatives[rule.mother].append(rule)
        for mother, rules in alternatives.items():
            total = sum(rule.probability for rule in rules)
            if not 0.99 < total < 1.01 and len(self.errors) < MAX_ERRORS:
                message = f"the probabilities of the rules for `{mother}` add up to {total:g}, not 1"
                remedy = "Put one after each alternative, like `[0.5]`; a missing one counts as 0."
                self.error("probabilities", rules[0].offset, 1, message, remedy)

    def default_root(self) -> Production:
        first = self.rules[0]
        mother = first.categories[-1] if first.categories else None
        if mother is not None and (fixed := [f for f, value in mother.items() if not isinstance(value, Variable)]):
            effect = "no sentence may parse" if variables_in(mother[fixed[0]]) else "other sentences will not parse"
            message = f"without `%start`, the start category is `{mother}`, features and all, so {effect}"
            remedy = f"Add the line `%start {first.mother}`."
            self.warnings.append(self.source.warning("start-features", first.offset, fixed[0], message, remedy))
        return _root_rule(first.mother, mother, first.offset)


def _root_rule(name: str, category: Features | None, offset: int) -> Production:
    return Production(ROOT, (name,), offset, () if category is None else (category, Features({NAME: ROOT})))
