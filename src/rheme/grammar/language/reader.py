"""From a module's text to its declarations. Each is parsed alone, so one run finds the errors of all."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from lark import Lark, Token
from lark.exceptions import UnexpectedCharacters, UnexpectedToken
from lark.indenter import DedentError, Indenter

from rheme.errors import Diagnostic
from rheme.spelling import Speller, did_you_mean

from ..source import Source
from .nodes import Leaf, Node, Syntax

MAX_DEPTH = 60
_DECLARATION = re.compile(r"(?m)^[^\s#\])]")
CONTINUING = {"|", ",", "and", "or"}  # a line that ends with one of these goes on
_DESCRIPTIONS = {
    "NAME": "a name",
    "MODULE": "a module",
    "STRING": "a word in double quotes",
    "PATTERN": "a /pattern/",
    "NUMBER": "a number",
    "_NL": "the end of the line",
    "_INDENT": "an indented line",
    "_DEDENT": "the end of the block",
    "$END": "the end of the declaration",
}


class _Layout(Indenter):
    NL_type, INDENT_type, DEDENT_type, tab_len = "_NL", "_INDENT", "_DEDENT", 4
    OPEN_PAREN_types, CLOSE_PAREN_types = ["LPAR", "LSQB"], ["RPAR", "RSQB"]

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        self.last = Token("_NL", "", 0)
        tokens: Iterator[Token] = super().process(self._joined(stream))  # type: ignore[no-untyped-call]
        return tokens

    def _joined(self, stream: Iterator[Token]) -> Iterator[Token]:
        for token in stream:
            if token.type != "_NL" or self.last not in CONTINUING:
                self.last = token
                yield token
            if self.paren_level + len(self.indent_level) > MAX_DEPTH:
                raise RecursionError


_LAYOUT = _Layout()
_LOCK = Lock()  # the layout keeps the indentation of what is being read


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("rheme.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", start=["declaration", "expression"], postlex=_LAYOUT, tree_class=Node)


def read_module(source: Source, errors: list[Diagnostic]) -> list[Node]:
    text = source.text
    starts = [match.start() for match in _DECLARATION.finditer(text)]
    if stray := re.search(r"(?m)^[^\S\n]*[^\s#]", text[: starts[0] if starts else None]):
        message, remedy = "a declaration begins at the left margin", "Remove the space before it."
        errors.append(source.diagnostic("error", "syntax", stray.end() - 1, 1, message, remedy))
    found = [
        _read(source, start, end, "declaration", errors)
        for start, end in zip(starts, [*starts[1:], len(text)], strict=False)
    ]
    return [node for node in found if isinstance(node, Node)]


def read_expression(source: Source, start: int, end: int, errors: list[Diagnostic]) -> Syntax | None:
    return _read(source, start, end, "expression", errors)


def _read(source: Source, start: int, end: int, rule: str, errors: list[Diagnostic]) -> Syntax | None:
    text = source.text[start:end].rstrip() + "\n" * (rule == "declaration")
    with _LOCK:
        parser = _parser()
        try:
            return _with_leaves(parser.parse(text, start=rule), start)
        except UnexpectedCharacters as error:
            offset, width, message = error.pos_in_stream or 0, 1, f"{error.char!r} cannot stand here"
            remedy = 'Words go in straight double quotes, like "dog", which close on the same line.'
        except UnexpectedToken as error:
            offset, width, message, remedy = _unexpected(error, parser, text)
        except DedentError:
            offset, width = _LAYOUT.last.end_pos or 0, 1
            message, remedy = "this line is indented like no line before it", "Line it up with its block."
        except RecursionError:
            offset, width = _LAYOUT.last.start_pos or 0, 1
            message, remedy = f"this is nested more than {MAX_DEPTH} deep", "Split it into smaller parts."
    errors.append(source.diagnostic("error", "syntax", start + min(offset, len(text.rstrip())), width, message, remedy))
    return None


def _unexpected(error: UnexpectedToken, parser: Lark, text: str) -> tuple[int, int, str, str]:
    token = error.token
    accepted = sorted(error.interactive_parser.accepts())  # type: ignore[no-untyped-call]
    literals = [
        parser.get_terminal(kind).pattern.value
        for kind in accepted
        if kind not in _DESCRIPTIONS and kind != "COMPARISON"
    ]
    wanted = [_DESCRIPTIONS[kind] for kind in accepted if kind in _DESCRIPTIONS] + [
        f"`{literal}`" for literal in literals
    ]
    if "NAME" in accepted and "NUMBER" in accepted:
        wanted = ["a value or a path", *(w for w in wanted if w in ("`]`", "`)`"))]
    elif "`or`" in wanted or "`.`" in wanted:
        wanted = [w for w in wanted if w in ("`]`", "`)`", "`,`", "`:`", "`=`", _DESCRIPTIONS["_NL"])] + ["an operator"]
    layout = token.type in ("_NL", "_INDENT", "_DEDENT", "$END")
    offset = len(text) if token.type == "$END" else token.end_pos if token.type == "_INDENT" else token.start_pos
    remedy = "" if layout else did_you_mean(Speller([literal for literal in literals if literal.isalpha()]).near(token))
    if layout and _LAYOUT.paren_level:
        remedy = "A bracket is still open."
    remedy = remedy or f"What could come here: {', '.join(wanted)}."
    found = _DESCRIPTIONS[token.type] if layout else f"`{token}`"
    return offset or 0, 1 if layout else len(token), f"{found} cannot come here", remedy


def _with_leaves(root: Any, base: int) -> Syntax:
    top = Node("", [root])
    pending = [top]
    while pending:
        children = pending.pop().children
        children[:] = [child for child in children if not (isinstance(child, Token) and child.type == "_NL")]
        for index, child in enumerate(children):
            if isinstance(child, Node):
                pending.append(child)
            elif child is not None:
                children[index] = Leaf.of(child.value, child.type, base + child.start_pos)
    syntax: Syntax = top.children[0]
    return syntax
