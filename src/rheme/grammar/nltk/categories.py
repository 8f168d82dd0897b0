"""Categories with features, such as `VP[AGR=[NUM=?n], +AUX, SEM=<?v(?obj)>]/NP`."""

import ast
import re
import warnings

from rheme.features.values import (
    NAME,
    SLASH,
    Concatenation,
    FeatureList,
    Features,
    FeatureSet,
    FeatureTuple,
    Union,
    Value,
    Variable,
    make_group,
)
from rheme.native import Expression

from .logic import read_formula
from .misread import MisreadError, expected

MAX_NESTING = 100
FILLER = "\x1f"  # white space that stands where lines were joined, so that offsets stay true

_TAG = r"(?:\((\d+)\)\s*)?"
_NAME = r"\??(?:\w|-(?!>))+"
_FEATURE = r"""[^\s()<>"'=\[\],-]+(?:-\w+)*"""
_ATOM = r"\w+(?:[-.]\w+)*"
_CATEGORY = re.compile(rf"\s*{_TAG}({_NAME})?\s*(\[)?\s*").match
_OPENS_STRUCTURE = re.compile(rf"{_TAG}(?:{_NAME})?\[").match
_OPENS_RECORD = re.compile(rf"[+-]{_FEATURE}|{_FEATURE}\s*(?:=|->)|\]").match
# Most features have a sign or a plain value, and are read by this one match.
_SLOT = re.compile(rf"(?:([+-])({_FEATURE})|({_FEATURE})\s*(?:=\s*(?:(\??{_ATOM})(?=\s*[,\]]))?|(?=->)))\s*").match
_SEPARATOR = re.compile(r"\s*(?:,\s*|(?=\]))").match
_POINTER = re.compile(r"->\s*\((\d+)\)").match
_PLAIN = re.compile(rf"\?\w+|-\d+|{_ATOM}").match
_INTEGER = re.compile(r"-?\d{1,4000}\Z").match
_STRING = re.compile(r"""[uU]?([rR]?)('''|\"\"\"|'|")((?:\\.|[^\\])*?)\2""").match
_FORMULA = re.compile(r"<(.*?)(?<![-=])>").match
_APPLICATION = re.compile(r"<app\((\?[a-z]+)\s*,\s*(\?[a-z]+)\)>").match
_BLANKS = re.compile(r"\s*").match
_GROUPS = {"(": (")", FeatureTuple, Concatenation), "{": ("}", FeatureSet, Union)}
_EXAMPLE = "Features are written like `NP[NUM=sg, +DEF, AGR=?a]`."


class CategoryReader:
    """Reads from `line` at `offset`, and moves the offset on."""

    def __init__(self, is_drt: bool) -> None:
        self.is_drt = is_drt
        self.line = ""
        self.offset = 0
        self.tags: dict[str, Value] = {}
        self.plain: dict[str, Value] = {"None": None, "True": True, "False": False}
        self.formulas: dict[str, Expression] = {}

    def category(self, line: str, offset: int) -> tuple[Features, int]:
        self.line, self.offset, self.tags = line, offset, {}
        category = self.structure(0)
        if not isinstance(category, Features) or not isinstance(category.name, str | Variable):
            raise MisreadError(offset, "this category has no name", "Put a name before the bracket: `NP[NUM=sg]`.")
        return category, self.offset

    def skip(self, text: str = "") -> bool:
        """Move past white space, and past `text` and more white space if it is there."""
        blanks = _BLANKS(self.line, self.offset)
        assert blanks
        self.offset = blanks.end()
        if found := bool(text) and self.line.startswith(text, self.offset):
            self.offset += len(text)
            self.skip()
        return found

    def structure(self, depth: int) -> Features | FeatureList:
        match = _CATEGORY(self.line, self.offset)
        assert match
        tag, name, bracket = match.groups()
        if not (name or bracket):
            remedy = "Words go in quotes, like `'dog'`; categories are like `NP` or `NP[NUM=sg]`."
            raise expected("a category", self.line, self.offset, remedy)
        self.check_depth(depth)
        self.offset = match.end()
        made = Features() if name or _OPENS_RECORD(self.line, self.offset) else FeatureList()
        if tag and self.tags.setdefault(tag, made) is not made:
            raise MisreadError(match.start(1), f"the tag ({tag}) is used twice", "Give this one another number.")
        if name and isinstance(made, Features):
            made.slots[NAME] = Variable(name) if name[0] == "?" else name
        while bracket and not self.line.startswith("]", self.offset):
            if isinstance(made, Features):
                self.slot(made.slots, depth)
            else:
                made.append(self.value(depth + 1))
            if not (separator := _SEPARATOR(self.line, self.offset)):
                remedy = "Separate features with commas, close each bracket, and put odd values in quotes."
                raise expected("`,` or `]`", self.line, self.offset, remedy)
            self.offset = separator.end()
        self.offset += bool(bracket)
        if self.skip("/") and isinstance(made, Features):
            made.slots[SLASH] = self.structure(depth + 1)
        return made

    def check_depth(self, depth: int) -> None:
        if depth > MAX_NESTING:
            message = f"features are nested more than {MAX_NESTING} deep"
            raise MisreadError(self.offset, message, "Build the value with several rules.")

    def slot(self, slots: dict[str, Value], depth: int) -> None:
        match = _SLOT(self.line, self.offset)
        if not match:
            raise expected("a feature with its value", self.line, self.offset, _EXAMPLE)
        sign, signed, feature, plain = match.groups()
        feature = feature or signed
        if feature in slots:
            raise MisreadError(self.offset, f"`{feature}` is given twice", "Remove one.", len(feature))
        self.offset = match.end()
        if feature == SLASH:
            if sign != "-":
                slots[feature] = self.structure(depth + 1)
        elif sign:
            slots[feature] = sign == "+"
        else:
            slots[feature] = self.plain_value(plain) if plain else self.value(depth + 1)

    def plain_value(self, text: str) -> Value:
        if text not in self.plain:
            self.plain[text] = Variable(text) if text[0] == "?" else int(text) if _INTEGER(text) else text
        return self.plain[text]

    def value(self, depth: int) -> Value:
        line, offset = self.line, self.offset
        if _OPENS_STRUCTURE(line, offset):
            return self.structure(depth)
        value: Value
        if match := _POINTER(line, offset):
            if match[1] not in self.tags:
                remedy = f"Write `({match[1]})` before a structure earlier in the same category."
                raise MisreadError(offset, f"nothing has the tag ({match[1]})", remedy, len(match[0]))
            value = self.tags[match[1]]
        elif match := _STRING(line, offset):
            value = _string(match)
        elif match := _PLAIN(line, offset):
            value = self.plain_value(match[0])
        elif match := _APPLICATION(line, offset):
            value = Expression("apply", (), tuple(Expression("name", (name,)) for name in match.groups()))
        elif match := _FORMULA(line, offset):
            if match[1] not in self.formulas:
                self.formulas[match[1]] = read_formula(line, *match.span(1), self.is_drt)
            value = self.formulas[match[1]]
        elif line[offset : offset + 1] in _GROUPS:
            return self.group(depth)
        elif closing := {"<": ">", "'": "'", '"': '"'}.get(line[offset : offset + 1]):
            raise MisreadError(offset, f"this `{line[offset]}` is never closed", f"End the value with `{closing}`.")
        else:
            raise expected("a value", line, offset, _EXAMPLE)
        self.offset = match.end()
        return value

    def group(self, depth: int) -> Value:
        self.check_depth(depth)
        opening = self.line[self.offset]
        closing, kind, summed = _GROUPS[opening]
        self.skip(opening)
        self.skip("/")
        members = []
        while not self.skip(closing):
            members.append(self.value(depth + 1))
            if self.skip("+"):
                kind = summed
            elif not self.skip(",") and not self.line.startswith(closing, self.offset):
                raise expected(f"`,`, `+` or `{closing}`", self.line, self.offset, f"Close the `{opening}`.")
        return make_group(kind, members)


def _string(match: re.Match[str]) -> str:
    if "\\" not in match[3]:
        return match[3].replace(FILLER, "")
    try:
        with warnings.catch_warnings(action="ignore"):  # about escapes that Python leaves as they are
            return str(ast.literal_eval(match[0].replace(FILLER, "")))
    except (SyntaxError, ValueError):
        message = "this string has an escape that Python does not know"
        raise MisreadError(match.start(), message, r"Write a backslash as `\\`.", len(match[0])) from None
