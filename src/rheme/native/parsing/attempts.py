"""A rule applied to all its daughters at once, for what the parser itself never needs to know."""

from typing import Any

from ..bodies.action import refusal, run_body
from ..memory import allocate, bytes_of, cells_of
from ..prims import Cell, Flag, Ptr, cast, memcpy, native, private
from ..terms.cells import COMPOUND
from ..terms.choices import begin_search, end_search, expand, keep_result, next_attempt
from ..terms.clashes import export_clashes
from ..terms.disjunctions import unify_packed
from ..terms.freeze import export_term, freeze, import_term, thaw
from ..terms.store import arity_of, cells_at, new_structure
from ..terms.unify import PAIR_SIZE
from .categories import Category, intern_category
from .checks import must_clash, quick_check
from .flags import ANALYSIS, TEST
from .forgiving import pardons_clashes
from .image import has_pattern, is_complete, is_word, pattern_of
from .items import Rules, action_of, daughter, run_action


@native
def build_rule(rules: Rules, rule: Cell) -> Cell:
    """Within a search: a compound of the rule's bindings, its daughters that have features, and its mother."""
    image, store = rules.image, rules.store
    bindings = expand(store, thaw(store, image.patterns + image.variables_at[rule]))
    size = 1
    for position in range(image.openings[rule], image.openings[rule + 1]):
        size += has_pattern(image, position)
    parts = new_structure(store, COMPOUND, size)
    cells_at(store, parts)[1] = bindings
    size = 1
    for position in range(image.openings[rule], image.openings[rule + 1]):
        if has_pattern(image, position):
            size += 1
            category = daughter(rules, position, bindings)
            cells_at(store, parts)[size] = category
    return parts


@native
def unify_part(rules: Rules, parts: Cell, index: Cell, category: Cell) -> Flag:
    store = rules.store
    found = thaw(store, cast(Category, category).term)
    return unify_packed(store, cells_at(store, parts)[2 + index], found, parts) or store.tolerant


@private
def rule_categories(rules: Rules, rule: Cell) -> list[int]:
    store = rules.store
    begin_search(store)
    parts = build_rule(rules, rule)
    count = arity_of(cells_at(store, parts)[0]) - 2
    daughters = new_structure(store, COMPOUND, count)
    memcpy(cells_at(store, daughters) + 1, cells_at(store, parts) + 2, 8 * count)
    term = export_term(freeze(store, daughters).cells)
    next_attempt(store)
    end_search(store)
    return term


@private
def resolve_daughters(rules: Rules, rule: Cell, mother: Cell, daughters: list[int]) -> list[int]:
    """What an analysis body has made of the mother says nothing about the daughters."""
    store = rules.store
    categories = daughters if action_of(rules.image, rule, ANALYSIS) else [*daughters, mother]
    begin_search(store)
    while True:
        parts = build_rule(rules, rule)
        unified: Flag = True
        faults: Cell = 0
        for index in range(len(categories)):
            unified = unified and unify_part(rules, parts, index, categories[index])
            if rules.pardon:
                unified = unified and pardons_clashes(rules.pardon, store)
                faults += store.clashes.size // PAIR_SIZE
        if unified and not run_action(rules, rule, TEST, cells_at(store, parts)[1]):
            unified = rules.excused == ANALYSIS
            faults += 1
        if unified:
            keep_result(store, parts, faults)
        if not next_attempt(store):
            break
    if end_search(store) < 0:
        return [cast(Category, cast(Cell, address)).number for address in daughters]
    whole = bytes_of(store.frozen.cells, store.frozen.size)
    resolved = []
    for index in range(len(daughters)):
        begin_search(store)
        while True:
            parts = expand(store, thaw(store, cells_of(whole)))
            keep_result(store, cells_at(store, parts)[2 + index], 0)
            if not next_attempt(store):
                break
        end_search(store)
        resolved.append(
            intern_category(rules.categories, cast(Category, cast(Cell, daughters[index])).symbol, 0).number
        )
    return resolved


@private
def explain_attempt(rules: Rules, rule: Cell, daughters: list[int]) -> list[Any]:
    """The clashes of the alternative that has the fewest; where a body refuses, its place."""
    store = rules.store
    tolerant = store.tolerant
    store.tolerant = True
    outcomes = []
    begin_search(store)
    while True:
        parts = build_rule(rules, rule)
        found: list[Any] = []
        for index in range(len(daughters)):
            unify_part(rules, parts, index, daughters[index])
            found += [(index, *details) for details in export_clashes(store)]
        bindings = cells_at(store, parts)[1]
        if not found and not (run_action(rules, rule, TEST, bindings) and run_action(rules, rule, ANALYSIS, bindings)):
            found.append(rules.action.place)
        outcomes.append(found)
        if not next_attempt(store):
            break
    end_search(store)
    store.tolerant = tolerant
    return min(outcomes, key=len)


@private
def call_function(rules: Rules, entry: Cell, arguments: list[int]) -> list[int] | None:
    """`arguments` is a frozen compound. Returns the frozen result, or None if the function fails."""
    store = rules.store
    rules.action.steps = 0
    begin_search(store)
    while True:
        result = run_body(rules.action, entry, cells_at(store, import_term(store, arguments)) + 1)
        if result != refusal():
            keep_result(store, result, 0)
        if not next_attempt(store):
            break
    return export_term(store.frozen.cells) if end_search(store) >= 0 else None


@native
def can_meet(rules: Rules, rule: Cell, index: Cell, other: Cell) -> Flag:
    """Whether a rule's daughter, the `index`th with features, unifies with the mother of another rule."""
    store = rules.store
    unified: Flag = False
    begin_search(store)
    while not unified:
        parts, others = build_rule(rules, rule), build_rule(rules, other)
        mother = cells_at(store, others)[arity_of(cells_at(store, others)[0])]
        unified = unify_packed(store, cells_at(store, parts)[2 + index], mother, parts)
        if not next_attempt(store):
            break
    end_search(store)
    return unified


@private
def unmatched_daughters(rules: Rules, producers: list[list[int]]) -> list[tuple[int, int]]:
    """The daughters, by rule and number, that unify with no rule's mother. `producers` has the rules by symbol."""
    image = rules.image
    mothers = allocate(rules.region, image.rules)
    for rule in range(image.rules):
        mothers[rule] = cast(Cell, check_at(rules, rule, image.openings[rule + 1] - 1))
    found = []
    for rule in range(image.rules):
        index = 0
        for position in range(image.openings[rule], image.openings[rule + 1] - 1):
            if not is_word(image, image.bodies[position]):
                check = check_at(rules, rule, position)
                other: Cell
                for other in producers[image.bodies[position]]:
                    if action_of(image, other, ANALYSIS) or (
                        not must_clash(check, cast(Ptr, mothers[other])) and can_meet(rules, rule, index, other)
                    ):
                        break
                else:
                    found.append((rule, position - image.openings[rule]))
            index += has_pattern(image, position)
    return found


@native
def check_at(rules: Rules, rule: Cell, position: Cell) -> Ptr:
    image = rules.image
    symbol = image.mothers[rule] if is_complete(image, position) else image.bodies[position]
    variables = image.patterns + image.variables_at[rule]
    return quick_check(rules.categories.checker, symbol, pattern_of(image, position), variables)
