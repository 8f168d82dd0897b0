"""The entries of a `.rheme` file, and the least edits that change one."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

from rheme.features.schema import CONCEPT, coerce, element_of
from rheme.features.typed import format_typed
from rheme.features.values import NAME
from rheme.grammar.language.constants import data_of
from rheme.grammar.language.lexicon import WEIGHT
from rheme.grammar.language.morphology import LEMMA
from rheme.grammar.language.nodes import Errors, Leaf, Node, Problem, offset_of
from rheme.grammar.language.reader import CONTINUING, read_module

from ..typed_runtime import TypedRuntime
from .cases import same
from .entries import NO_FORM, Entry, Table, Words, columns_of
from .files import Edit

Tokens: TypeAlias = list[re.Match[str]]

_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|#.*|\w+|\n|\S')
_BLANKS = re.compile(r"[^\S\n]*")
_NESTING = {"[": 1, "(": 1, "]": -1, ")": -1}


def module_entries(runtime: TypedRuntime, errors: Errors) -> Iterator[Entry]:
    for node in read_module(errors.source, errors.found):
        with errors.caught(node):
            match node:
                case Node("table", [_, _, _, kind, _, by, Node("rows", rows)]):
                    yield from _rows(Table(runtime, kind, by), rows, errors)
                case Node("words", [name, *lines]) if lines[-1].data == "entry":
                    yield from _words(Words(runtime, name), [n for n in lines if n and n.data == "entry"], errors)


def _rows(table: Table, rows: list[Node], errors: Errors) -> Iterator[Entry]:
    text = errors.source.text
    for row in rows:
        with errors.caught(row):
            data = table.checked(data_of(row.children[0]))
            editor = partial(_Editor, table, text, text.rfind("\n", 0, offset_of(row)) + 1)
            yield Entry(row, table, data, partial(_edit_row, editor, data))


def _edit_row(make_editor: "Callable[[], _Editor]", old: Any, new: Any) -> list[Edit]:
    editor = make_editor()
    editor.value(editor.tokens, old, new, editor.table.name)
    return editor.edits


def _words(words: Words, lines: list[Node], errors: Errors) -> Iterator[Entry]:
    for line in lines:
        with errors.caught(line):
            if not isinstance(line.children[0].children[0], Leaf):
                raise Problem("syntax", line, "an entry begins with its lemma", "Put it in double quotes.")
            unnamed, given = iter([LEMMA, *words.in_order]), {}
            for part in line.children[0].children:
                is_slot = isinstance(part, Node) and part.data == "slot"
                column, syntax = part.children if is_slot else (next(unnamed, None), part)
                if column is None or column in given:
                    raise Problem("template-arguments", part, f"`{words.name}` has no place for this", "Remove it.")
                is_literal = column in (LEMMA, WEIGHT) and isinstance(syntax, Leaf) and syntax.kind == "NUMBER"
                is_missing = column in words.forms and syntax == "none"
                given[column] = syntax if is_literal else NO_FORM if is_missing else data_of(syntax)
            data = words.checked(given)
            editor = partial(_Editor, words, errors.source.text, offset_of(line))
            yield Entry(line, words, data, partial(_edit_word, editor, data))


def _edit_word(make_editor: "Callable[[], _Editor]", old: dict[str, Any], new: Any) -> list[Edit]:
    editor, new = make_editor(), columns_of(new)
    words = editor.table
    assert isinstance(words, Words)
    items, commas = _split(editor.tokens)
    named, has_gap = dict(zip(old, items, strict=True)), False

    def written(column: str) -> str:
        if column in words.forms and new[column] == NO_FORM:
            return "none"
        if column == WEIGHT:
            if not (re.fullmatch(r"[0-9]+(\.[0-9]+)?", str(new[column])) and 0 < float(new[column]) <= 1):
                raise Problem("impossible-value", Leaf.of("", "", 0), "a weight is a number above 0 and at most 1")
            return str(new[column])
        is_bare = column == LEMMA and items[0][0][0][0] != '"'
        return editor.written(new[column], CONCEPT if is_bare else words.kinds[column])

    for column, item in named.items():
        is_slot = len(item) > 1 and item[1][0] == ":"
        has_gap |= column not in new and not is_slot
        if column in new and has_gap and not is_slot:  # it has lost its place in the order
            editor.edits.append(Edit(item[0].start(), item[0].start(), f"{column}: "))
        if column in new and isinstance(new[column], dict | list):
            editor.value(item[2 * is_slot :], old[column], new[column], words.kinds[column])
        elif column in new and not same(old[column], new[column]):
            editor.replace(item[2 * is_slot :], written(column))
    editor.rearrange(named, commas, new, written, items[0][0].start())
    return editor.edits


class _Editor:
    """Of one entry. A comment inside something that is replaced moves to the end of the entry's last line."""

    def __init__(self, table: Table, text: str, start: int) -> None:
        self.table, self.text = table, text
        self.tokens: Tokens = []
        self.comments: Tokens = []
        self.edits: list[Edit] = []
        self.end, depth = len(text), 0
        for token in _TOKEN.finditer(text, start):
            if token[0] != "\n":
                (self.comments if token[0][0] == "#" else self.tokens).append(token)
                depth += _NESTING.get(token[0], 0)
            elif not depth and self.tokens[-1][0] not in CONTINUING:
                self.end = token.start()
                break

    def written(self, data: Any, kind: str) -> str:
        return format_typed(coerce(self.table.runtime.schema, data, kind))

    def replace(self, tokens: Tokens, text: str) -> None:
        self._change(tokens[0].start(), tokens[-1].end(), text)

    def _change(self, start: int, end: int, text: str) -> None:
        self.edits.append(Edit(start, end, text))
        self.edits += [Edit(self.end, self.end, f"  {lost[0]}") for lost in self.comments if start < lost.start() < end]

    def value(self, tokens: Tokens, old: Any, new: Any, kind: str) -> None:
        if same(old, new):
            return
        inside = _inside(tokens)
        items, commas = _split(inside or [])
        if inside and isinstance(old, dict) and isinstance(new, dict) and old[NAME] == new[NAME]:
            kinds, named = self.table.runtime.schema.features(new[NAME]), {item[0][0]: item for item in items}
            for feature in named.keys() & new.keys():
                self.value(named[feature][2:], old[feature], new[feature], kinds[feature])
            self.rearrange(named, commas, columns_of(new), lambda f: self.written(new[f], kinds[f]), inside[0].start())
        elif inside and kind[0] == "[" and type(old) is type(new) is list and len(old) == len(new):
            for item, before, after in zip(items, old, new, strict=True):
                self.value(item, before, after, element_of(kind) or kind)
        else:
            self.replace(tokens, self.written(new, kind))

    def rearrange(
        self, named: dict[str, Tokens], commas: Tokens, new: dict[str, Any], written: Callable[[str], str], start: int
    ) -> None:
        """Remove the items that are not wanted, each with one comma, and add those that are missing."""
        items = list(named.values())
        last = max((number for number, name in enumerate(named) if name in new), default=-1)
        if added := [f"{name}: {written(name)}" for name in new if name not in named]:
            place = items[last][-1].end() if last >= 0 else start
            self.edits.append(Edit(place, place, ", " * (last >= 0) + ", ".join(added)))
        for number, (name, item) in enumerate(named.items()):
            if name not in new:
                is_followed = number < last or len(commas) == len(items)
                self._remove(item, commas[number] if is_followed else commas[number - 1] if number else None)

    def _remove(self, item: Tokens, comma: re.Match[str] | None) -> None:
        text, start, end = self.text, item[0].start(), item[-1].end()
        if comma and self._after_blanks(end) == comma.start():
            end = self._after_blanks(comma.end())
        elif comma and self._after_blanks(comma.end()) == start:
            start = comma.start()
        elif comma:
            self.edits.append(Edit(comma.start(), comma.end(), ""))
        line = text.rfind("\n", 0, start)
        if not text[line:start].strip() and text[end : end + 1] == "\n":
            start = line
        self._change(start, end, "")

    def _after_blanks(self, offset: int) -> int:
        blanks = _BLANKS.match(self.text, offset)
        assert blanks
        return blanks.end()


def _inside(tokens: Tokens) -> Tokens | None:
    """What stands in the brackets, if this is one structure or list."""
    opening, depth = int(tokens[0][0] != "["), 0
    if len(tokens) <= opening or tokens[opening][0] != "[" or tokens[0][0] in ("not", "("):
        return None
    for token in tokens[opening:-1]:
        if not (depth := depth + _NESTING.get(token[0], 0)):
            return None
    return tokens[opening + 1 : -1]


def _split(tokens: Tokens) -> tuple[list[Tokens], Tokens]:
    """The items, and the commas after them."""
    items: list[Tokens] = [[]]
    commas, depth = [], 0
    for token in tokens:
        depth += _NESTING.get(token[0], 0)
        if token[0] == "," and not depth:
            commas.append(token)
            items.append([])
        else:
            items[-1].append(token)
    return list(filter(None, items)), commas
