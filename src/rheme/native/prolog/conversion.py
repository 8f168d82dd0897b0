"""Terms to Python objects and back, at any depth."""

import numbers
from collections.abc import Mapping
from typing import Any

from ..budget import tick
from ..prims import Cell, Letter, Words, address, cast, private
from ..terms.cells import ARITY_MASK, EMPTY_LIST, PAIR
from .atoms import intern_atom, spelling_of
from .boxes import STRING, box_at, integer_from_python, kind_of, new_float, new_string
from .generated import atom, string_from
from .heap import (
    argument,
    cell_at,
    count_arguments,
    deref,
    first_argument,
    header_of,
    is_atom,
    is_compound,
    is_pair,
    is_variable,
    make_header,
    name_of,
    new_compound,
    new_list,
    new_variable,
    skip_list,
)
from .machine import Machine
from .numbers import number_to_python
from .piles import Text, more_letters
from .throwing import representation_error
from .values import String, Term, Var
from .walking import fuel_for, is_cyclic


@private
def add_string(text: Text, string: str) -> None:
    letters = more_letters(text, len(string))
    letter: Letter
    for letter in string:
        letters[0] = ord(letter)
        letters += 1


@private
def atom_from_python(m: Machine, name: str) -> Cell:
    m.text.size = 0
    add_string(m.text, name)
    return intern_atom(m, m.text.letters, m.text.size)


@private
def atom_to_python(m: Machine, name: Cell) -> str:
    text = spelling_of(m.program, name)
    return string_from(text.letters, text.size)


@private
def leaf_to_python(m: Machine, term: Cell, variables: dict[int, Any]) -> Any:
    if is_atom(term):
        return [] if term == EMPTY_LIST else atom_to_python(m, term)
    if is_variable(term):
        if term not in variables:
            variables[term] = Var(f"_{len(variables)}")
        return variables[term]
    if kind_of(m, term) == STRING:
        return String(string_from(cast(Words, box_at(m.heap, term) + 2), box_at(m.heap, term)[1]))
    return number_to_python(m, term)


@private
def to_python(m: Machine, root: Cell, variables: dict[int, Any]) -> Any:
    root = deref(m, root)
    if not is_compound(root):
        return leaf_to_python(m, root, variables)
    fuel: Cell = fuel_for(m)
    length: Cell = 0
    term: Cell
    shared: dict[int, Any] = {}
    values: list[Any] = []
    waiting: list[int] = [root, 0]  # a term, and once its parts are under way, how many they are
    while waiting:
        count: Cell = waiting.pop()
        term = waiting.pop()
        if count:
            parts = values[len(values) - count :]
            del values[len(values) - count :]
            if not is_pair(term):
                values.append(Term(atom_to_python(m, name_of(header_of(m, term))), *parts))
            elif skip_list(m, term, address(length)) == EMPTY_LIST:
                values.append(parts)
            else:
                values.append(parts.pop())
                while parts:
                    values.append(Term(".", parts.pop(), values.pop()))
            if fuel < 0:
                shared[term] = values[-1]
        elif not is_compound(term):
            values.append(leaf_to_python(m, term, variables))
        elif fuel < 0 and term in shared:
            values.append(shared[term])
        else:
            parts = parts_of(m, term)
            if fuel >= 0 and fuel < (len(parts) + 1) // 2 and is_cyclic(m, root):
                representation_error(m, atom("acyclic_term"))
            fuel -= (len(parts) + 1) // 2
            waiting += (term, len(parts))
            while parts:
                waiting += (parts.pop(), 0)
    return values[0]


@private
def parts_of(m: Machine, term: Cell) -> list[Any]:
    """The arguments of a compound, or the elements of a list and any tail that is not []."""
    if not is_pair(term):
        return [argument(m, term, index) for index in range(count_arguments(m, term))]
    length: Cell = 0
    skip_list(m, term, address(length))
    parts = []
    for _ in range(length):
        parts.append(argument(m, term, 0))
        term = argument(m, term, 1)
    if term != EMPTY_LIST:
        parts.append(term)
    return parts


@private
def outermost_from_python(m: Machine, value: Any, variables: dict[Any, int], waiting: list[Any]) -> Cell:
    """The parts of a compound are left in `waiting`, each with the offset that it belongs at."""
    term: Cell
    index: Cell
    if type(value) is str:
        return atom_from_python(m, value)
    if type(value) is int:
        return integer_from_python(m, value)
    if isinstance(value, float):
        return new_float(m, value)
    if isinstance(value, (list, tuple)):
        elements = tuple(value)
        term = new_list(m, len(elements), EMPTY_LIST)
        for index in range(len(elements)):
            waiting.append((elements[index], term - PAIR + 16 * index))
        return term
    if isinstance(value, Term):
        if len(value.args) > ARITY_MASK:
            representation_error(m, atom("max_arity"))
        term = new_compound(m, make_header(atom_from_python(m, value.name), len(value.args)))
        for index in range(len(value.args)):
            waiting.append((value.args[index], first_argument(term) + 8 * index))
        return term
    if isinstance(value, Var):
        if value not in variables:
            variables[value] = new_variable(m)
        return variables[value]
    if isinstance(value, String):
        m.text.size = 0
        add_string(m.text, value.text)
        return new_string(m, m.text.letters, m.text.size)
    return outermost_from_python(m, plain_value(value), variables, waiting)


def plain_value(value: Any) -> Any:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, Mapping):
        return [Term("=", key, part) for key, part in value.items()]
    if isinstance(value, range):
        return list(value)
    kinds = "a str, a number, a bool, a list, a tuple, a mapping, a Term, a String or a Var"
    raise TypeError(f"Prolog has no term for {value!r:.60}. Give {kinds}.")


@private
def from_python(m: Machine, value: Any, variables: dict[Any, int]) -> Cell:
    waiting: list[Any] = []
    root = outermost_from_python(m, value, variables, waiting)
    place: Cell
    while waiting:
        value, place = waiting.pop()
        term = outermost_from_python(m, value, variables, waiting)
        cell_at(m.heap, place)[0] = term
        tick(m.budget, 64)
    return root
