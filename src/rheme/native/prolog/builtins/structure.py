"""Taking terms apart, building, copying and comparing them."""

from ...prims import Cell, Flag, native
from ...terms.cells import ARITY_MASK, EMPTY_LIST
from ...terms.store import arity_of
from ..boxes import STRING, kind_of
from ..generated import atom, builtin
from ..heap import (
    argument,
    arguments_of,
    assign,
    binary,
    cell_at,
    count_arguments,
    defer,
    first_argument,
    header_of,
    is_compound,
    is_constant,
    is_variable,
    list_from,
    make_header,
    name_of,
    new_compound,
    new_list,
    small,
    ternary,
    untrail,
)
from ..machine import Machine, choice_at
from ..parallel.locking import give_up
from ..parallel.watching import note_lasting_change
from ..records import WITH_ATTRIBUTES, duplicate
from ..throwing import (
    domain_error,
    instantiation_error,
    representation_error,
    require_atom,
    require_count,
    require_integer,
    require_list,
    require_partial_list,
    type_error,
)
from ..unification import compare_terms, unify, unify_output
from ..walking import ALL_VARIABLES, ANY_VARIABLE, find_variables, is_cyclic


@native
def blank_compound(m: Machine, name: Cell, arity: Cell) -> Cell:
    if is_compound(name) or is_variable(name):
        type_error(m, atom("atomic"), name)
    if arity > ARITY_MASK:
        representation_error(m, atom("max_arity"))
    if not arity:
        return name
    term = new_compound(m, make_header(require_atom(m, name), arity))
    for index in range(arity):
        arguments_of(m, term)[index] = first_argument(term) + 8 * index
    return term


@builtin("functor")
def functor_of(m: Machine, term: Cell, name: Cell, arity: Cell) -> Flag:
    if is_compound(term):
        header = header_of(m, term)
        return unify_output(m, name, name_of(header)) and unify_output(m, arity, small(arity_of(header)))
    if not is_variable(term):
        return unify(m, name, term) and unify_output(m, arity, small(0))
    if is_variable(name):
        instantiation_error(m)
    return unify_output(m, term, blank_compound(m, name, require_count(m, arity)))


@builtin("arg")
def argument_of(m: Machine, number: Cell, term: Cell, value: Cell) -> Flag:
    if not is_compound(term):
        type_error(m, atom("compound"), term)
    if is_variable(number) and not m.program.iso:
        return defer(m, ternary(m, atom("$each_argument"), number, term, value))
    index = require_count(m, number) - 1
    return 0 <= index < count_arguments(m, term) and unify_output(m, value, argument(m, term, index))


@builtin("=..")
def univ(m: Machine, term: Cell, parts: Cell) -> Flag:
    if not is_variable(term):
        require_partial_list(m, parts)
        arity = count_arguments(m, term)
        made = new_list(m, 1 + arity, EMPTY_LIST)
        cells = arguments_of(m, made)
        cells[0] = name_of(header_of(m, term)) if arity else term
        for index in range(arity):
            cells[2 * index + 2] = arguments_of(m, term)[index]
        return unify_output(m, parts, made)
    arity = require_list(m, parts) - 1
    if arity < 0:
        domain_error(m, atom("non_empty_list"), parts)
    name = argument(m, parts, 0)
    made = blank_compound(m, require_atom(m, name) if arity else name, arity)
    for index in range(arity):
        parts = argument(m, parts, 1)
        arguments_of(m, made)[index] = arguments_of(m, parts)[0]
    return unify_output(m, term, made)


@builtin("copy_term")
def copy_term(m: Machine, term: Cell, copy: Cell) -> Flag:
    return unify(m, copy, duplicate(m, term, WITH_ATTRIBUTES))


@builtin("copy_term_nat")
def copy_term_nat(m: Machine, term: Cell, copy: Cell) -> Flag:
    return unify(m, copy, duplicate(m, term, 0))


@native
def argument_place(m: Machine, number: Cell, term: Cell) -> Cell:
    """Or 0."""
    index = require_integer(m, number) - 1
    if not is_compound(term):
        type_error(m, atom("compound"), term)
    if m.probe and term < choice_at(m, m.probe).top:
        give_up()  # the term is only a copy of the owner's
    if index < -1:
        type_error(m, atom("not_less_than_zero"), number)
    return first_argument(term) + 8 * index if 0 <= index < count_arguments(m, term) else 0


@builtin("setarg")
def setarg(m: Machine, number: Cell, term: Cell, value: Cell) -> Flag:
    place = argument_place(m, number, term)
    if place:
        assign(m, place, value)
    return place != 0


@native
def lasting_copy(m: Machine, term: Cell) -> Cell:
    """One that backtracking does not take back."""
    if not is_constant(term):
        term = duplicate(m, term, WITH_ATTRIBUTES)
        m.floor = m.boundary = m.top
    return term


@builtin("nb_setarg")
def nb_setarg(m: Machine, number: Cell, term: Cell, value: Cell) -> Flag:
    place = argument_place(m, number, term)
    if place:
        if m.base and place < m.inherited:
            give_up()
        note_lasting_change(m, place)
        value = lasting_copy(m, value)
        cell_at(m.heap, place)[0] = value
        m.assigned = True
    return place != 0


@builtin("term_variables")
def term_variables(m: Machine, term: Cell, variables: Cell) -> Flag:
    require_partial_list(m, variables)
    find_variables(m, term, ALL_VARIABLES)
    return unify(m, variables, list_from(m, m.found, 0, EMPTY_LIST))


@builtin("ground")
def ground(m: Machine, term: Cell) -> Flag:
    return not find_variables(m, term, ANY_VARIABLE)


@builtin("acyclic_term")
def acyclic_term(m: Machine, term: Cell) -> Flag:
    return not is_cyclic(m, term)


@builtin("string")
def is_string(m: Machine, term: Cell) -> Flag:
    return kind_of(m, term) == STRING


@builtin("unifiable")
def unifiable(m: Machine, first: Cell, second: Cell, bindings: Cell) -> Flag:
    boundary, mark, woken = m.boundary, m.trailed, m.woken
    m.boundary = m.top
    unified: Flag = unify(m, first, second)
    made = EMPTY_LIST
    for index in range(mark, m.trailed):
        variable: Cell = m.trail[index]
        made = binary(m, atom("."), binary(m, atom("="), variable, cell_at(m.heap, variable)[0]), made)
    untrail(m, m.heap, mark)
    m.boundary, m.woken = boundary, woken
    return unified and unify(m, bindings, made)


@builtin("compare")
def compare(m: Machine, order: Cell, first: Cell, second: Cell) -> Flag:
    if not is_variable(order) and require_atom(m, order) not in (atom("<"), atom("="), atom(">")):
        domain_error(m, atom("order"), order)
    sign = compare_terms(m, first, second)
    return unify_output(m, order, atom("<") if sign < 0 else atom(">") if sign else atom("="))


@builtin("@<")
def precedes(m: Machine, first: Cell, second: Cell) -> Flag:
    return compare_terms(m, first, second) < 0


@builtin("@>")
def follows(m: Machine, first: Cell, second: Cell) -> Flag:
    return compare_terms(m, first, second) > 0


@builtin("@=<")
def never_follows(m: Machine, first: Cell, second: Cell) -> Flag:
    return compare_terms(m, first, second) <= 0


@builtin("@>=")
def never_precedes(m: Machine, first: Cell, second: Cell) -> Flag:
    return compare_terms(m, first, second) >= 0
