"""Attributed variables. The attributes are a chain `att(Module, Value, Rest)` that ends in []."""

from ...prims import Cell, Flag, total
from ...terms.cells import EMPTY_LIST
from ..generated import atom, builtin, functor
from ..heap import (
    argument,
    assign,
    bind,
    cell_at,
    deref,
    first_argument,
    header_of,
    is_attributed,
    is_variable,
    list_from,
    new_attributed,
    ternary,
    unary,
)
from ..machine import Machine
from ..throwing import require_atom, throw_error
from ..unification import unify
from ..walking import THROUGH_ATTRIBUTES, find_variables


@total
def attributes_of(m: Machine, term: Cell) -> Cell:
    return cell_at(m.heap, term)[2] if is_variable(term) and is_attributed(m, term) else EMPTY_LIST


@total
def attribute_place(m: Machine, variable: Cell, module: Cell) -> Cell:
    """Of the link to a module's attribute, or of the end of the chain."""
    place = variable + 16
    while header_of(m, deref(m, place)) == functor("att", 3) and argument(m, deref(m, place), 0) != module:
        place = first_argument(deref(m, place)) + 16
    return place


@total
def attribute_of(m: Machine, term: Cell, module: Cell) -> Cell:
    """Or 0."""
    if attributes_of(m, term) == EMPTY_LIST:
        return 0
    link = deref(m, attribute_place(m, term, module))
    return link if header_of(m, link) == functor("att", 3) else 0


@builtin("attvar")
def attvar(m: Machine, term: Cell) -> Flag:
    return attributes_of(m, term) != EMPTY_LIST


@builtin("get_attrs")
def get_attrs(m: Machine, term: Cell, attributes: Cell) -> Flag:
    return attvar(m, term) and unify(m, attributes, attributes_of(m, term))


@builtin("get_attr")
def get_attr(m: Machine, term: Cell, module: Cell, value: Cell) -> Flag:
    link = attribute_of(m, term, require_atom(m, module))
    return link != 0 and unify(m, value, argument(m, link, 1))


@builtin("put_attr")
def put_attr(m: Machine, term: Cell, module: Cell, value: Cell) -> Flag:
    if not is_variable(term):
        throw_error(m, unary(m, atom("uninstantiation_error"), term))
    link = attribute_of(m, term, require_atom(m, module))
    if link:
        assign(m, first_argument(link) + 8, value)
        return True
    if not is_attributed(m, term):
        variable = new_attributed(m)
        bind(m, term, variable)
        term = variable
    assign(m, attribute_place(m, term, module), ternary(m, atom("att"), module, value, EMPTY_LIST))
    return True


@builtin("del_attr")
def del_attr(m: Machine, term: Cell, module: Cell) -> Flag:
    link = attribute_of(m, term, require_atom(m, module))
    if link:
        assign(m, attribute_place(m, term, module), argument(m, link, 2))
    return True


@builtin("term_attvars")
def term_attvars(m: Machine, term: Cell, variables: Cell) -> Flag:
    find_variables(m, term, THROUGH_ATTRIBUTES)
    kept = 0
    for index in range(m.found.size):
        if attvar(m, m.found.cells[index]):
            m.found.cells[kept] = m.found.cells[index]
            kept += 1
    m.found.size = kept
    return unify(m, variables, list_from(m, m.found, 0, EMPTY_LIST))
