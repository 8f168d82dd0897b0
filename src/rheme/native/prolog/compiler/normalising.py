"""A body becomes a list of goals, each one of:

- `'$goal'(Predicate, Term)`: a call, or a native built-in;
- `'$if'(Guard, Then, Else)` and `'$or'(First, Second)`, whose arguments are such lists;
- `'$mark'(Level)`, `'$cut'(Level)`, `'$soft_cut'(Level)`, `'$commit'` and `fail`;
- a unification, an evaluation, a comparison or a type test, as it was written.
"""

from ...prims import Cell, Flag, cast, native, total
from ...terms.cells import ATOM, EMPTY_LIST, INTEGER, PAIR, REFERENCE, STRUCTURE
from ...terms.store import arity_of
from ..atoms import is_library
from ..boxes import FLOAT, LONG, STRING
from ..database.clauses import is_control
from ..database.predicates import predicate_for
from ..generated import atom, functor
from ..heap import (
    argument,
    arguments_of,
    binary,
    deref,
    header_of,
    is_atom,
    is_pair,
    is_variable,
    make_header,
    name_of,
    new_compound,
    new_variable,
    ternary,
    unary,
)
from ..machine import Machine
from ..numbers import EQUAL, GREATER, INCOMPARABLE, LESS
from ..piles import bit
from ..program import MOST_CALL_ARGUMENTS, PURE, Predicate


@total
def outcomes_of(header: Cell) -> Cell:
    """Those for which an arithmetic comparison holds; 0 for any other goal."""
    name = name_of(header) if arity_of(header) == 2 else 0
    if name == atom("<"):
        return LESS
    elif name == atom("=<"):
        return LESS | EQUAL
    elif name == atom("=:="):
        return EQUAL
    elif name == atom(">="):
        return GREATER | EQUAL
    elif name == atom(">"):
        return GREATER
    elif name == atom("=\\="):
        return LESS | GREATER | INCOMPARABLE
    return 0


@total
def kinds_of(header: Cell) -> Cell:
    """A bit for each kind of term that a type test accepts; 0 for any other goal."""
    name = name_of(header) if arity_of(header) == 1 else 0
    if name == atom("var"):
        return bit(REFERENCE)
    elif name == atom("nonvar"):
        return ~bit(REFERENCE)
    elif name == atom("atom"):
        return bit(ATOM)
    elif name == atom("integer"):
        return bit(INTEGER) | bit(LONG)
    elif name == atom("float"):
        return bit(FLOAT)
    elif name == atom("number"):
        return bit(INTEGER) | bit(LONG) | bit(FLOAT)
    elif name == atom("atomic"):
        return bit(ATOM) | bit(INTEGER) | bit(LONG) | bit(FLOAT) | bit(STRING)
    elif name == atom("compound"):
        return bit(STRUCTURE) | bit(PAIR)
    elif name == atom("callable"):
        return bit(ATOM) | bit(STRUCTURE) | bit(PAIR)
    return 0


@total
def is_primitive(header: Cell) -> Flag:
    if arity_of(header) == 2 and name_of(header) in (atom("="), atom("is"), atom("=="), atom("\\==")):
        return True
    return outcomes_of(header) != 0 or kinds_of(header) != 0 or header == functor("fail", 0)


@total
def callee_of(m: Machine, goal: Cell) -> Predicate:
    return cast(Predicate, argument(m, goal, 0) - INTEGER)


@total
def is_call(m: Machine, goal: Cell) -> Flag:
    return header_of(m, goal) == functor("$goal", 2) and not callee_of(m, goal).function


@total
def suits_guard(m: Machine, goal: Cell) -> Flag:
    """Whether it can be tried, and undone, without a choice point."""
    if header_of(m, goal) == functor("$goal", 2):
        return callee_of(m, goal).function != 0 and callee_of(m, goal).flags & PURE != 0
    return is_primitive(header_of(m, goal))


@total
def after_guard(m: Machine, goals: Cell) -> Cell:
    while is_pair(goals) and suits_guard(m, argument(m, goals, 0)):
        goals = argument(m, goals, 1)
    return goals


@total
def needs_frame(m: Machine, goals: Cell) -> Flag:
    while is_pair(goals):
        goal = argument(m, goals, 0)
        if is_call(m, goal) or header_of(m, goal) == functor("$or", 2):
            return True
        if header_of(m, goal) == functor("$if", 3) and (
            needs_frame(m, argument(m, goal, 1)) or needs_frame(m, argument(m, goal, 2))
        ):
            return True
        goals = argument(m, goals, 1)
    return False


@native
def before(m: Machine, goal: Cell, rest: Cell) -> Cell:
    return binary(m, atom("."), goal, rest)


@native
def call_before(m: Machine, predicate: Predicate, term: Cell, rest: Cell) -> Cell:
    predicate.called = True
    return before(m, binary(m, atom("$goal"), cast(Cell, predicate) + INTEGER, term), rest)


@native
def system_before(m: Machine, term: Cell, rest: Cell) -> Cell:
    return call_before(m, predicate_for(m, atom("system"), header_of(m, term)), term, rest)


@native
def with_arguments(m: Machine, header: Cell, term: Cell) -> Cell:
    made = new_compound(m, header)
    for index in range(arity_of(header_of(m, term))):
        arguments_of(m, made)[index] = argument(m, term, index)
    return made


@native
def metacall_before(m: Machine, term: Cell, module: Cell, rest: Cell) -> Cell:
    """call/N is given the module as a last argument."""
    arity = arity_of(header_of(m, term))
    term = with_arguments(m, make_header(atom("$meta"), arity + 1), term)
    arguments_of(m, term)[arity] = module
    return system_before(m, term, rest)


@native
def goal_before(m: Machine, predicate: Predicate, term: Cell, module: Cell, rest: Cell) -> Cell:
    if predicate.meta:
        term = with_arguments(m, predicate.header, term)
    rest = call_before(m, predicate, term, rest)
    for index in range(min(arity_of(predicate.header), 63)):
        given = argument(m, term, index)
        if predicate.meta & bit(index) and header_of(m, given) != functor(":", 2):
            passed = new_variable(m) if is_variable(given) else binary(m, atom(":"), module, given)
            arguments_of(m, term)[index] = passed
            if is_variable(given):
                rest = system_before(m, ternary(m, atom("$qualify"), module, given, passed), rest)
    return rest


@total
def is_body(m: Machine, term: Cell) -> Flag:
    """Whether it can be compiled in place of calling it. A variable in it might turn out to be a cut."""
    header = header_of(m, term)
    if arity_of(header) == 2 and name_of(header) in (atom(","), atom(";"), atom("->"), atom("*->")):
        return is_body(m, argument(m, term, 0)) and is_body(m, argument(m, term, 1))
    return header != 0 and header != functor("|", 2)


@native
def opaque_before(m: Machine, term: Cell, module: Cell, rest: Cell) -> Cell:
    """A goal whose cuts are its own."""
    if not is_body(m, term):
        return metacall_before(m, unary(m, atom("call"), term), module, rest)
    level = new_variable(m)
    cuts = m.cuts
    rest = normalise(m, term, module, level, rest)
    if m.cuts != cuts:
        rest = before(m, unary(m, atom("$mark"), level), rest)
    m.cuts = cuts
    return rest


@native
def conditional_before(m: Machine, condition: Cell, module: Cell, then: Cell, otherwise: Cell, rest: Cell) -> Cell:
    """The branches are normalised already."""
    guard = opaque_before(m, condition, module, EMPTY_LIST)
    if after_guard(m, guard) == EMPTY_LIST:
        return before(m, ternary(m, atom("$if"), guard, then, otherwise), rest)
    level = new_variable(m)
    last = guard
    while is_pair(argument(m, last, 1)):
        last = argument(m, last, 1)
    then = before(m, unary(m, atom("$cut"), level), then)
    arguments_of(m, last)[1] = then
    return before(m, unary(m, atom("$mark"), level), before(m, binary(m, atom("$or"), guard, otherwise), rest))


@native
def negation_before(m: Machine, term: Cell, module: Cell, rest: Cell) -> Cell:
    return conditional_before(m, term, module, before(m, atom("fail"), EMPTY_LIST), EMPTY_LIST, rest)


@native
def branches_before(m: Machine, first: Cell, second: Cell, module: Cell, level: Cell, rest: Cell) -> Cell:
    otherwise = normalise(m, second, module, level, EMPTY_LIST)
    if header_of(m, first) == functor("->", 2):
        then = normalise(m, argument(m, first, 1), module, level, EMPTY_LIST)
        return conditional_before(m, argument(m, first, 0), module, then, otherwise, rest)
    if header_of(m, first) == functor("*->", 2):
        choice = new_variable(m)
        then = normalise(m, argument(m, first, 1), module, level, EMPTY_LIST)
        then = opaque_before(m, argument(m, first, 0), module, before(m, unary(m, atom("$soft_cut"), choice), then))
        then = before(m, unary(m, atom("$mark"), choice), then)
    else:
        then = normalise(m, first, module, level, EMPTY_LIST)
    return before(m, binary(m, atom("$or"), then, otherwise), rest)


@native
def findall_before(m: Machine, term: Cell, module: Cell, rest: Cell) -> Cell:
    adding = system_before(
        m, unary(m, atom("$add_solution"), argument(m, term, 0)), before(m, atom("fail"), EMPTY_LIST)
    )
    searching = opaque_before(m, argument(m, term, 1), module, adding)
    rest = system_before(m, binary(m, atom("$close_bag"), argument(m, term, 2), EMPTY_LIST), rest)
    rest = before(m, binary(m, atom("$or"), searching, EMPTY_LIST), rest)
    return system_before(m, unary(m, atom("$open_bag"), argument(m, term, 2)), rest)


@native
def normalise(m: Machine, term: Cell, module: Cell, level: Cell, rest: Cell) -> Cell:
    """Put the goals of a body before `rest`. Its cuts go to the variable `level`, and are counted in `m.cuts`."""
    term = deref(m, term)
    term = unary(m, atom("consult"), term) if is_pair(term) else term
    header = header_of(m, term)
    arity, name = arity_of(header), name_of(header)
    first = argument(m, term, 0) if arity else 0
    second = argument(m, term, 1) if arity > 1 else 0
    if header == functor(",", 2):
        return normalise(m, first, module, level, normalise(m, second, module, level, rest))
    if header == functor(":", 2) and is_atom(first) and header_of(m, second):
        return normalise(m, second, first, level, rest)
    if not header or header == functor(":", 2):
        return metacall_before(m, unary(m, atom("call"), term), module, rest)
    if term == atom("true"):
        return rest
    if term == atom("!"):
        m.cuts += 1
        return before(m, unary(m, atom("$cut"), level), rest)
    if header == functor(";", 2):
        return branches_before(m, first, second, module, level, rest)
    if header == functor("->", 2) or header == functor("*->", 2):
        return branches_before(m, term, atom("fail"), module, level, rest)
    if header == functor("\\+", 1):
        return negation_before(m, first, module, rest)
    if header == functor("\\=", 2):
        return negation_before(m, binary(m, atom("="), first, second), module, rest)
    if header == functor("once", 1):
        return conditional_before(m, first, module, EMPTY_LIST, before(m, atom("fail"), EMPTY_LIST), rest)
    if header == functor("findall", 3) and (is_variable(second) or is_control(header_of(m, second))):
        return findall_before(m, term, module, rest)
    if name == atom("call") and 0 < arity <= MOST_CALL_ARGUMENTS:
        return metacall_before(m, term, module, rest)
    if term == atom("false"):
        return before(m, atom("fail"), rest)
    if is_primitive(header) or (arity == 1 and name in (atom("$mark"), atom("$cut")) and is_library(m.program, module)):
        return before(m, term, rest)
    predicate = predicate_for(m, module, header)
    if predicate.module == atom("system"):
        predicate.called = True
        if header == functor("&", 2):
            return opaque_before(m, first, module, opaque_before(m, second, module, rest))
        if header == functor("=>", 2):
            return conditional_before(m, first, module, EMPTY_LIST, EMPTY_LIST, opaque_before(m, second, module, rest))
        if header == functor("not", 1):
            return negation_before(m, first, module, rest)
        if header == functor("ignore", 1):
            return conditional_before(m, first, module, EMPTY_LIST, EMPTY_LIST, rest)
        if header == functor("forall", 2):
            first = first if is_body(m, first) else unary(m, atom("call"), first)
            return negation_before(m, binary(m, atom(","), first, unary(m, atom("\\+"), second)), module, rest)
    return goal_before(m, predicate, term, module, rest)
