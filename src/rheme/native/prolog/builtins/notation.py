"""Reading and writing terms, and the operators that both go by."""

from ...prims import Cell, Flag, native, total
from ...terms.cells import ATOM, EMPTY_LIST
from ...terms.store import payload, tagged
from ..generated import atom, builtin
from ..heap import argument, binary, is_atom, is_pair, small, ternary
from ..machine import Machine
from ..syntax.operators import CLAUSE_PRIORITY, POSTFIX, find_operator, set_operator
from ..syntax.reader import read_clause
from ..syntax.streams import WRITABLE, input_stream, put_letters, require_stream
from ..syntax.tokens import token_at
from ..syntax.writer import FULLSTOP, IGNORE_OPS, NUMBERVARS, QUOTED, SPACED, VERBATIM, write_term
from ..throwing import require_atom, require_count
from ..unification import unify
from .texts import stream_on, text_of


@native
def variable_names(m: Machine, singletons: Flag) -> Cell:
    made = EMPTY_LIST
    for index in range(m.found.size - 3, -1, -3):
        if not singletons or m.found.cells[index + 2] == 1:
            made = binary(m, atom("."), binary(m, atom("="), m.found.cells[index], m.found.cells[index + 1]), made)
    return made


@builtin("$read")
def read_from_stream(m: Machine, source: Cell, module: Cell, term: Cell, names: Cell, lone: Cell, line: Cell) -> Flag:
    read = read_clause(m, input_stream(m, source, 0), require_atom(m, module), m.program.double_quotes, True)
    named, singletons = variable_names(m, False), variable_names(m, True)
    if not unify(m, term, read) or not unify(m, names, named) or not unify(m, lone, singletons):
        return False
    return unify(m, line, small(token_at(m, 0).line))


@native
def parse_text(m: Machine, source: Cell, module: Cell) -> Cell:
    """The full stop may be left out."""
    stream = stream_on(m, text_of(m, source, atom("string"), m.first_text))
    return read_clause(m, stream, module, m.program.double_quotes, False)


@builtin("$parse")
def read_from_text(m: Machine, source: Cell, module: Cell, term: Cell, names: Cell) -> Flag:
    read = parse_text(m, source, require_atom(m, module))
    named = variable_names(m, False)
    return unify(m, term, read) and unify(m, names, named)


@total
def style_named(name: Cell) -> Cell:
    if name == atom("quoted"):
        return QUOTED
    elif name == atom("ignore_ops"):
        return IGNORE_OPS
    elif name == atom("numbervars"):
        return NUMBERVARS
    elif name == atom("fullstop"):
        return FULLSTOP
    return SPACED if name == atom("spaced") else VERBATIM if name == atom("verbatim") else 0


@builtin("$write")
def write_styled(m: Machine, target: Cell, term: Cell, styles: Cell, most: Cell, depth: Cell, module: Cell) -> Flag:
    stream = require_stream(m, target, WRITABLE)
    style = 0
    while is_pair(styles):
        style |= style_named(argument(m, styles, 0))
        styles = argument(m, styles, 1)
    text = write_term(m, term, style, require_count(m, most), require_count(m, depth), require_atom(m, module))
    put_letters(m, stream, text.letters, text.size)
    return True


@builtin("write")
def write_plainly(m: Machine, target: Cell, term: Cell) -> Flag:
    stream = require_stream(m, target, WRITABLE)
    text = write_term(m, term, NUMBERVARS, CLAUSE_PRIORITY, 0, atom("user"))
    put_letters(m, stream, text.letters, text.size)
    return True


@builtin("$op")
def define_operator(m: Machine, module: Cell, priority: Cell, kind: Cell, name: Cell) -> Flag:
    set_operator(m.program, require_atom(m, module), require_atom(m, name), require_count(m, priority), kind)
    m.program.notation_changed = True
    return True


@builtin("$operators")
def list_operators(m: Machine, module: Cell, name: Cell, found: Cell) -> Flag:
    """Each `op(Priority, Type, Name)` that a module sees; only of one name, if that is given."""
    made = EMPTY_LIST
    start = payload(name) if is_atom(name) else 0
    for number in range(start, start + 1 if is_atom(name) else m.program.symbol_count):
        for place in range(POSTFIX + 1 if m.program.symbols[number] else 0):
            entry = find_operator(m.program, require_atom(m, module), tagged(ATOM, number), place)
            if entry:
                term = ternary(m, atom("op"), small(entry.priority), entry.kind, tagged(ATOM, number))
                made = binary(m, atom("."), term, made)
    return unify(m, found, made)
