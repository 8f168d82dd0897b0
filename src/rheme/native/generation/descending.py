"""Rules applied from the mother down, for categories whose values are computed, such as numbers."""

from ..parsing.attempts import build_rule, unify_part
from ..parsing.categories import Category, intern_category
from ..parsing.flags import GENERATION
from ..parsing.image import has_pattern
from ..parsing.items import run_action
from ..parsing.machine import Machine
from ..prims import Cell, Flag, cast
from ..terms.choices import begin_search, end_search, keep_result, next_attempt
from ..terms.disjunctions import unify_packed
from ..terms.freeze import thaw
from ..terms.store import arity_of, cells_at


def descend(machine: Machine, rule: Cell, mother: Cell) -> list[int] | None:
    """What a rule and its generation body ask of the daughters that have features; None if it refuses."""
    rules = machine.rules
    image, store = rules.image, rules.store
    goal = cast(Cell, machine.category(mother))
    daughters: list[int] = []
    for position in range(image.openings[rule], image.openings[rule + 1] - 1):
        if has_pattern(image, position):
            rules.action.steps = 0
            begin_search(store)
            while True:
                parts = build_rule(rules, rule)
                unified: Flag = unify_part(rules, parts, arity_of(cells_at(store, parts)[0]) - 2, goal)
                if unified and run_action(rules, rule, GENERATION, cells_at(store, parts)[1]):
                    keep_result(store, cells_at(store, parts)[2 + len(daughters)], 0)
                if not next_attempt(store):
                    break
            if end_search(store) < 0:
                return None
            daughters.append(intern_category(rules.categories, image.bodies[position], 0).number)
    return daughters


def can_unify(machine: Machine, first: Cell, second: Cell) -> bool:
    store = machine.rules.store
    one: Category = machine.category(first)
    other: Category = machine.category(second)
    begin_search(store)
    while True:
        term = thaw(store, one.term)
        if unify_packed(store, term, thaw(store, other.term), term):
            keep_result(store, term, 0)
        if not next_attempt(store):
            return end_search(store) >= 0
