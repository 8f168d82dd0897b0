"""The built-ins with which `system/scout.pl` reads ahead, and runs what it foresees.

A goal is run under a probe: a choice point that the machine falls back to if the goal takes too long, throws, or comes
to something that it must not do.
"""

from typing import Final

from ...prims import NULL, Cell, Flag, Ptr, address, cast, native, total, width
from ...terms.cells import EMPTY_LIST, INTEGER
from ...terms.store import arity_of, payload
from ..compiler.heads import MOST_CELLS, prepared_clause
from ..compiler.normalising import normalise
from ..database.buckets import clauses_in, is_alive
from ..database.clauses import is_control
from ..database.predicates import resolve
from ..generated import atom, builtin, functor
from ..heap import argument, binary, header_of, new_variable, small
from ..machine import Machine, inferences_of, level_of, trip
from ..program import ACTING, DEFINED, DYNAMIC, LOCAL, PURE, SPECIAL, Clause, Predicate
from ..unification import unify
from ..walking import ALL_VARIABLES, find_variables
from .atomics import announce, observe
from .crew import Layout
from .locking import give_up, lock_program, unlock_program
from .planning import layout_of, unfolding_bit

MOST_CLAUSES_READ: Final = 64
NOTE_BITS: Final = 16


@total
def predicate_in(cell: Cell) -> Predicate:
    return cast(Predicate, cell - INTEGER)


@native
def clause_with_goals(m: Machine, clause: Clause) -> Cell:
    """`Head :- Goals`, as the compiler sees it."""
    lock_program(m)
    term = prepared_clause(m, clause)
    unlock_program(m)
    return term


@builtin("$frame")
def frame_to_scout(m: Machine, predicate: Cell, clause: Cell, ordinal: Cell, slots: Cell) -> Flag:
    """The plan's clause, and `Slot-Variable` for each variable that has a slot."""
    site = m.task.plan.site
    layout = layout_of(site)
    term = clause_with_goals(m, cast(Clause, layout.clause))
    find_variables(m, term, ALL_VARIABLES)
    pairs = EMPTY_LIST
    for number in range(layout.variables if layout.variables == m.found.size else 0):
        slot = (cast(Ptr, layout) + width(Layout))[number]
        if slot:
            pairs = binary(m, atom("."), binary(m, atom("-"), small(slot), m.found.cells[number]), pairs)
    if not unify(m, predicate, cast(Cell, layout.predicate) + INTEGER) or not unify(m, clause, term):
        return False
    return unify(m, ordinal, small(site.ordinal)) and unify(m, slots, pairs)


@builtin("$nth_clause")
def nth_clause(m: Machine, predicate: Cell, number: Cell, clause: Cell) -> Flag:
    """Of a static predicate, from 1."""
    bucket = predicate_in(predicate).clauses
    place = bucket.first + payload(number) - 1
    if place >= bucket.last or not is_alive(clauses_in(bucket)[place]):
        return False
    found = cast(Clause, clauses_in(bucket)[place])
    return found.size <= MOST_CELLS and unify(m, clause, clause_with_goals(m, found))


@builtin("$goals")
def goals_of(m: Machine, module: Cell, body: Cell, goals: Cell) -> Flag:
    if measure_control(m, body, MOST_CELLS // 4) < 0:
        return False
    lock_program(m)
    made = normalise(m, body, module, new_variable(m), EMPTY_LIST)
    unlock_program(m)
    return unify(m, goals, made)


@total
def measure_control(m: Machine, body: Cell, most: Cell) -> Cell:
    """What is left of `most` after the goals that the compiler might go into; negative if they are more."""
    header = header_of(m, body)
    predicate: Predicate = resolve(m.program, atom("system"), header) if header else NULL
    if most < 0 or not (header == functor(":", 2) or is_control(header) or (predicate and predicate.meta)):
        return most - 1
    for index in range(arity_of(header)):
        most = measure_control(m, argument(m, body, index), most - 1)
    return most


@builtin("$nature")
def nature_of(m: Machine, cell: Cell, nature: Cell) -> Flag:
    """`acts`, `native`, `special`, `data`, or `rules(Clauses, Module)`."""
    predicate = predicate_in(cell)
    flags = predicate.flags
    found = atom("data")
    if flags & ACTING or (predicate.function and not flags & (PURE | LOCAL)) or not flags & DEFINED:
        found = atom("acts")
    elif predicate.function or flags & SPECIAL:
        found = atom("native") if predicate.function else atom("special")
    elif not flags & DYNAMIC and predicate.living <= MOST_CLAUSES_READ:
        found = binary(m, atom("rules"), small(predicate.clauses.last - predicate.clauses.first), predicate.module)
    return unify(m, nature, found)


@builtin("$noted")
def noted(m: Machine, predicate: Cell, note: Cell) -> Flag:
    """What the analysis has found since the program last changed its shape, or 0."""
    stored = observe(address(predicate_in(predicate).note))
    return unify(m, note, small(stored & (1 << NOTE_BITS) - 1 if stored >> NOTE_BITS == m.program.epoch else 0))


@builtin("$note")
def make_note(m: Machine, predicate: Cell, note: Cell) -> Flag:
    announce(address(predicate_in(predicate).note), m.program.epoch << NOTE_BITS | payload(note))
    return True


@builtin("$unfolding")
def unfolding(m: Machine, predicate: Cell) -> Flag:
    plan = m.task.plan
    announce(address(plan.unfolded), observe(address(plan.unfolded)) | unfolding_bit(predicate_in(predicate)))
    return True


@total
def give_fuel(m: Machine, fuel: Cell) -> None:
    m.fuel = inferences_of(m) + fuel if fuel else 0
    trip(m)


@builtin("$probe")
def begin_probe(m: Machine, fuel: Cell, opaque: Cell) -> Flag:
    """At the last choice point."""
    m.probe, m.verdict, m.opaque = level_of(m, m.choice), atom("failed"), opaque == atom("true")
    m.blindness = (1 << 16) - 4 * inferences_of(m)
    give_fuel(m, 1 + payload(fuel) // 64 if m.program.crew.seed and payload(fuel) else payload(fuel))
    return True


@builtin("$probed")
def end_probe(m: Machine, verdict: Cell) -> Flag:
    """If the goal did not succeed: `failed`, `heavy`, `looked` (at a value not yet known), `acts` or `stuck`."""
    m.probe = m.fuel = 0
    m.opaque = False
    return unify(m, verdict, m.verdict)


@builtin("$looked")
def looked(m: Machine) -> Flag:
    """Succeeds unless values that are not yet known must be left alone."""
    if m.opaque:
        m.verdict = atom("looked")
        give_up()
    return True
