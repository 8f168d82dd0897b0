"""The formulas between `<` and `>`: the lambda calculus with first-order logic or DRT."""

import re

from rheme.errors import LimitError
from rheme.native import Expression

from .misread import MisreadError, expected

MAX_NESTING = 200

_SYNONYMS = {
    "\\": "lambda",
    **dict.fromkeys(["not", "!", "-"], "not"),
    **dict.fromkeys(["and", "&", "^"], "&"),
    **dict.fromkeys(["or", "|"], "|"),
    **dict.fromkeys(["implies", "->", "=>"], "->"),
    **dict.fromkeys(["iff", "<->", "<=>"], "<->"),
    **dict.fromkeys(["some", "exist", "exists"], "exists"),
    **dict.fromkeys(["all", "forall"], "all"),
    **dict.fromkeys(["=", "=="], "="),
    **{token: token for token in ["iota", "!=", ".", ",", "(", ")", ""]},
}
_DRT_SYNONYMS = {**_SYNONYMS, **{token: token for token in "+[]:"}}

# An operand of an operator takes in only what binds tighter, which here is a lower number.
_LOOSENESS = {"lambda": 1, "not": 2, "(": 3, "=": 4, "!=": 4, "exists": 5, "all": 5, "iota": 5, ":": 5}
_LOOSENESS |= {"+": 6, "&": 6, "|": 7, "->": 8, "<->": 9}
_ANYTHING = 10
_INFIX = {"(", "=", "!=", "+", "&", "|", "->", "<->"}

_TOKEN = r"<->|<=>|->|=>|==|!=|[-\\.(),!&^|={0}]|(?:(?!<[-=]>)[^\s\-\\.(),!&^|={0}])+"
_TOKENS = {False: re.compile(_TOKEN.format("")), True: re.compile(_TOKEN.format(r"+\[\]:"))}
_VARIABLE = re.compile(r"[a-zA-Z]\d*\Z").match
_INDIVIDUAL = re.compile(r"[a-z]\d*\Z").match

mentions_drs = re.compile(r"(?m)^[^#\n<]*<[^#\n]*\(\s*\[").search


def read_formula(line: str, start: int, end: int, is_drt: bool) -> Expression:
    reader = _Reader(line[: end + 1], start, is_drt)
    try:
        formula = reader.expression(_ANYTHING)
    except LimitError as error:
        raise MisreadError(start, str(error), "Split the formula over several rules.") from None
    reader.take("", "an operator or `>`", "Check that the brackets match, and that `f(x)` has its brackets.")
    return formula


class _Reader:
    def __init__(self, line: str, start: int, is_drt: bool) -> None:
        self.line = line
        self.is_drt = is_drt
        synonyms = _DRT_SYNONYMS if is_drt else _SYNONYMS
        matches = _TOKENS[is_drt].finditer(line, start, len(line) - 1)
        tokens = [(synonyms.get(match[0], "name"), match[0], match.start()) for match in matches]
        self.tokens = [("", "", len(line) - 1), *reversed(tokens)]
        self.depth = 0

    def accept(self, kind: str) -> bool:
        if found := self.tokens[-1][0] == kind:
            self.tokens.pop()
        return found

    def take(self, kind: str, wanted: str, remedy: str) -> None:
        if not self.accept(kind):
            raise expected(wanted, self.line, self.tokens[-1][2], remedy)

    def close(self) -> None:
        self.take(")", "`)`", "Close the bracket, or put a comma between arguments.")

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            message = f"the formula is nested more than {MAX_NESTING} deep"
            raise MisreadError(self.tokens[-1][2], message, "Split it over several rules.")

    def expression(self, context: int) -> Expression:
        depth = self.depth
        self.deeper()
        left = self.operand()
        while (operator := self.tokens[-1][0]) in _INFIX and _LOOSENESS[operator] < context:
            self.deeper()
            if operator == "(":
                left = self.application(left)
                continue
            self.tokens.pop()
            parts = left, self.expression(_LOOSENESS[operator])
            if operator == "!=":
                left = Expression("not", (), (Expression("=", (), parts),))
            else:
                left = Expression("=>" if operator == "->" and left.operator in ("drs", "+") else operator, (), parts)
        self.depth = depth
        return left

    def operand(self) -> Expression:
        kind, text, offset = self.tokens[-1]
        if kind not in ("name", "not", "(", "lambda", "exists", "all", "iota"):
            raise expected("a formula", self.line, offset, r"A formula is like `<\x.(dog(x) & bark(x))>`.")
        self.tokens.pop()
        if kind == "not":
            return Expression("not", (), (self.expression(_LOOSENESS["not"]),))
        if kind == "(" or (self.is_drt and text.upper() == "DRS" and self.accept("(")):
            inner = self.drs() if self.tokens[-1][0] == "[" else self.expression(_ANYTHING)
            self.close()
            return inner
        if kind == "name":
            name = Expression("name", (text,))
            if self.accept(":"):
                return Expression("prop", (), (name, self.expression(_LOOSENESS[":"])))
            return self.application(name) if self.tokens[-1][0] == "(" else name
        variables = [self.variable()]
        while self.tokens[-1][0] == "name":
            variables.append(self.variable())
        self.accept(".")
        body = self.expression(_LOOSENESS[kind])
        for variable in reversed(variables):
            body = Expression(kind, (variable,), (body,))
        return body

    def variable(self) -> str:
        _, text, offset = self.tokens[-1]
        if not _VARIABLE(text):
            remedy = "Bound variables are like `x`, `e1` and `P`, and a dot follows the last."
            raise expected("a variable", self.line, offset, remedy)
        self.tokens.pop()
        self.deeper()
        return text

    def application(self, function: Expression) -> Expression:
        _, _, offset = self.tokens.pop()
        if function.operator == "name" and _INDIVIDUAL(name := function.names[0]):
            remedy = f"Write a function variable like `{name.upper()}(...)`, or give a constant a longer name."
            raise MisreadError(
                offset - len(name), f"`{name}` stands for an individual, so it takes no arguments", remedy
            )
        if function.operator not in ("name", "lambda", "apply"):
            remedy = "Put an operator before the bracket, or brackets around what takes the argument."
            raise MisreadError(offset, f"`{function}` is not a function, so it takes no arguments", remedy)
        depth = self.depth
        while True:
            function = Expression("apply", (), (function, self.expression(_ANYTHING)))
            if not self.accept(","):
                break
            self.deeper()
        self.depth = depth
        self.close()
        return function

    def drs(self) -> Expression:
        remedy = "A DRS is like `DRS([x],[dog(x), bark(x)])`."
        referents, conditions = [], []
        depth = self.depth
        self.take("[", "`[`", remedy)
        while not self.accept("]"):
            referents.append(self.variable())
            self.accept(",")
        self.depth = depth
        self.accept(",")
        self.take("[", "a list of conditions", remedy)
        while not self.accept("]"):
            conditions.append(self.expression(_ANYTHING))
            self.accept(",")
        return Expression("drs", tuple(referents), tuple(conditions))
