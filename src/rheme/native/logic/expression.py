"""Expressions of the lambda calculus, first-order logic and DRT."""

from __future__ import annotations

import re
from typing import Any, Final

from rheme.errors import LimitError

from ..prims import Cell, Flag, Readable, extension, private

MAX_SIZE: Final = 100_000
MAX_DEPTH: Final = 2_000  # which keeps recursion well within any thread's stack

is_variable = re.compile(r"[a-zA-Z]\d*\Z|[?@]").match
generated_name = re.compile(r"[zeF](\d{1,9})\Z").match
NO_NAMES: frozenset[str] = frozenset()


@extension
class Expression:
    """A formula. It does not change, prints in NLTK's notation, and equals its alphabetic variants.

    | operator | names | parts |
    | --- | --- | --- |
    | `name` | the variable or constant | |
    | `apply` | | function, argument |
    | `lambda`, `exists`, `all`, `iota` | the variable | body |
    | `not` | | operand |
    | `&`, `|`, `->`, `<->`, `=` | | operands |
    | `drs` | referents | conditions |
    | `+` | | two DRSs to be merged |
    | `=>` | | a DRS, and the consequent that its referents bind |
    | `prop` | | label, DRS |
    """

    operator: Readable[str]
    names: Readable[tuple[str, ...]]
    parts: Readable[tuple[Expression, ...]]
    free: Readable[frozenset[str]]
    size: Readable[Cell]
    reduced: Readable[Flag]
    bound: tuple[str, ...]  # in all the parts
    depth: Cell
    serial: Cell  # no generated name in it has a higher number
    text: Any

    def __init__(self, operator: str, names: tuple[str, ...] = (), parts: tuple[Expression, ...] = ()) -> None:
        self.fill(operator, names, parts)

    @private
    def fill(self, operator: str, names: tuple[str, ...], parts: tuple[Expression, ...]) -> None:
        self.operator = operator
        self.names = self.bound = names
        self.parts = parts
        self.size = self.depth = 1
        self.reduced = True
        free = NO_NAMES
        part: Expression
        for part in parts:
            free = part.free if not free else free if part.free <= free else free | part.free
            self.size += part.size
            self.depth = max(self.depth, part.depth + 1)
            self.serial = max(self.serial, part.serial)
            self.reduced = self.reduced and part.reduced
        if self.size > MAX_SIZE:
            raise LimitError("formula", MAX_SIZE)
        if self.depth > MAX_DEPTH:
            raise LimitError("depth", MAX_DEPTH)
        for name in names:
            if len(name) > 1 and (match := generated_name(name)):
                self.serial = max(self.serial, int(match[1]))
        if operator == "name":
            self.bound = ()
            free = frozenset(names) if is_variable(names[0]) else NO_NAMES
        elif operator == "apply":
            self.reduced = self.reduced and self.part(0).operator != "lambda"
        elif operator == "+":
            self.bound = referents(self.part(0)) + referents(self.part(1))
            self.reduced = self.reduced and not (is_box(self.part(0)) and is_box(self.part(1)))
        elif operator == "=>":
            self.bound = referents(self.part(0))
        self.free = free.difference(self.bound) if self.bound and free else free

    @private
    def part(self, index: Cell) -> Expression:
        return self.parts[index]

    def __str__(self) -> str:
        return format_expression(self)

    def __repr__(self) -> str:
        return f"<{self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expression) and self.outline() == other.outline()

    def __hash__(self) -> int:
        return hash(self.outline())

    def __reduce__(self) -> tuple[Any, ...]:
        return Expression, (self.operator, self.names, self.parts)

    def outline(self) -> tuple[str, tuple[str, ...]]:
        """The form with all its variables numbered, and the free ones in the order of their numbers."""
        tokens: list[str] = []
        free: dict[str, str] = {}
        self.write_outline({}, free, tokens)
        return " ".join(tokens), tuple(free)

    @private
    def write_outline(self, scope: dict[str, str], free: dict[str, str], tokens: list[str]) -> None:
        if self.operator == "name":
            name = self.names[0]
            if name in scope:
                tokens.append(scope[name])
            elif self.free:
                tokens.append(free.setdefault(name, f"?{len(free)}"))
            else:
                tokens.append("'" + name)
            return
        tokens.append(self.operator)
        if self.bound:
            scope = scope.copy()
            for name in self.bound:
                scope[name] = f"^{len(tokens)}"
                tokens.append("^")
        part: Expression
        for part in self.parts:
            part.write_outline(scope, free, tokens)
        tokens.append(")")


@private
def build(operator: str, names: tuple[str, ...], parts: tuple[Expression, ...]) -> Expression:
    expression: Expression = Expression.__new__(Expression)
    expression.fill(operator, names, parts)
    return expression


@private
def referents(expression: Expression) -> tuple[str, ...]:
    """The variables that an expression binds in what it is merged with."""
    return expression.bound if expression.operator in ("drs", "+") else ()


@private
def is_box(expression: Expression) -> Flag:
    return expression.operator in ("drs", "=>")


@private
def format_expression(expression: Expression) -> str:
    if expression.text is None:
        expression.text = format_parts(expression)
    text: str = expression.text
    return text


@private
def format_parts(expression: Expression) -> str:
    operator = expression.operator
    if operator == "name":
        return expression.names[0]
    if operator == "apply":
        return format_application(expression)
    if operator in ("lambda", "exists", "all", "iota"):
        variables = []
        while expression.operator == operator:
            variables.append(expression.names[0])
            expression = expression.part(0)
        opening = "\\" if operator == "lambda" else operator + " "
        return f"{opening}{' '.join(variables)}.{format_expression(expression)}"
    texts = []
    part: Expression
    for part in expression.parts:
        text = format_expression(part)
        texts.append(text[1:-1] if part.operator == operator and operator in ("&", "|", "+") else text)
    if operator == "not":
        return "-" + texts[0]
    if operator == "drs":
        return f"([{','.join(sorted(expression.names, key=referent_order))}],[{', '.join(texts)}])"
    if operator == "prop":
        return f"prop({texts[0]}, {texts[1]})"
    return f"({texts[0]} {'->' if operator == '=>' else operator} {texts[1]})"


@private
def format_application(expression: Expression) -> str:
    arguments = []
    head = expression
    while head.operator == "apply":
        arguments.append(format_expression(head.part(1)))
        head = head.part(0)
    if head.operator == "name":
        return f"{head.names[0]}({','.join(arguments[::-1])})"
    function = expression.part(0)
    bare = function.operator != "apply"
    if function.operator == "lambda":
        body = function.part(0)
        if body.operator == "apply":
            bare = body.part(0).operator == "name"
        else:
            bare = body.operator in ("&", "|", "->", "<->", "+")
    text = format_expression(function)
    return f"{text}({arguments[0]})" if bare else f"({text})({arguments[0]})"


def referent_order(name: str) -> tuple[bool, str, int, str]:
    """Events, then functions, then individuals; within a letter, by number."""
    return name[0] != "e", name[0], len(name), name
