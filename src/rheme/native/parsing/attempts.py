"""A rule applied to all its daughters at once, for what the parser itself never needs to know."""

from typing import Any

from ..prims import Cell, cast, private
from ..terms.clashes import export_clashes
from ..terms.freeze import export_term, freeze, thaw
from ..terms.unify import unify
from .categories import Category, category_of
from .image import is_complete, is_word
from .items import Rules, daughter, end_attempt, first_item


@private
def build_rule(rules: Rules, rule: Cell) -> list[int]:
    """Put a rule in the arena. Returns the roots of its nonterminal daughters, and last of its mother."""
    image = rules.image
    bindings = thaw(rules.store, first_item(rules, rule).bindings)
    position = image.openings[rule]
    roots = []
    while not is_complete(image, position):
        if not is_word(image, image.bodies[position]):
            roots.append(daughter(rules, position, bindings))
        position += 1
    roots.append(daughter(rules, position, bindings))
    return roots


@private
def rule_categories(rules: Rules, rule: Cell) -> list[list[int]]:
    terms = [export_term(freeze(rules.store, root).cells) for root in build_rule(rules, rule)[:-1]]
    end_attempt(rules)
    return terms


@private
def resolve_daughters(rules: Rules, rule: Cell, mother: Category, daughters: list[int]) -> list[int]:
    roots = build_rule(rules, rule)
    for index in range(len(daughters)):
        unify(rules.store, roots[index], thaw(rules.store, cast(Category, cast(Cell, daughters[index])).term))
    unify(rules.store, thaw(rules.store, mother.term), roots[-1])
    resolved = []
    for index in range(len(daughters)):
        symbol = cast(Category, cast(Cell, daughters[index])).symbol
        resolved.append(category_of(rules.categories, symbol, roots[index], False, 0).number)
    end_attempt(rules)
    return resolved


@private
def explain_attempt(rules: Rules, rule: Cell, daughters: list[int]) -> list[Any]:
    store = rules.store
    roots = build_rule(rules, rule)
    tolerant = store.tolerant
    store.tolerant = True
    found = []
    for index in range(len(daughters)):
        unify(store, roots[index], thaw(store, cast(Category, cast(Cell, daughters[index])).term))
        found += [(index, *details) for details in export_clashes(store)]
    store.tolerant = tolerant
    end_attempt(rules)
    return found
