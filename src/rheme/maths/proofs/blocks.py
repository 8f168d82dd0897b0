"""The blocks of a proof. An assumption holds until its block ends, and then conditions all that was found in it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from ..elaboration import Environment
from ..signature import BOOL
from ..terms import FALSE, TRUE, Term, both, free_variables, negated, quantified, substituted, subterms

# Where a fact comes from.
RESULT, HYPOTHESIS, ASSUMED, WITNESSED, DERIVED, EXPORTED = [
    "result",
    "hypothesis",
    "assumed",
    "witnessed",
    "derived",
    "exported",
]
GIVEN = (RESULT, HYPOTHESIS, ASSUMED)
CASES = ("case", "subcase", "if")
PARTIAL = frozenset({"/", "mod", "sqrt", "factorial", "pow", "rpow"})


class Fact(NamedTuple):
    formula: Term
    origin: str


class Entry(NamedTuple):
    """Of a block that has ended."""

    condition: Term  # under which it applies
    kind: str
    has_steps: bool
    is_finished: bool


class Block(NamedTuple):
    kind: str  # proof, let, suppose, contrary, wlog, or one of CASES
    environment: Environment
    variables: tuple[Term, ...] = ()  # arbitrary
    witnesses: tuple[Term, ...] = ()
    facts: tuple[Fact, ...] = ()
    entries: tuple[Entry, ...] = ()
    values: Mapping[str, Term] = {}  # that a variable of induction has for now
    is_finished: bool = False  # it has come to a goal, or to a contradiction
    aim: Term | None = None  # that goal

    @property
    def names(self) -> set[str]:
        return {one.text for one in (*self.variables, *self.witnesses)}

    @property
    def assumption(self) -> Term:
        return both(*(fact.formula for fact in self.facts if fact.origin == ASSUMED))

    @property
    def is_absurd(self) -> bool:
        return any(fact.formula == FALSE for fact in self.facts)

    def knowing(self, formula: Term, origin: str) -> "Block":
        return self._replace(facts=(*self.facts, Fact(formula, origin))) if formula != TRUE else self

    def export(self) -> Term:
        findings = [fact.formula for fact in self.facts if fact.origin != ASSUMED]
        plain = [formula for formula in findings if not _mentions(formula, self.witnesses)]
        rest = both(*(formula for formula in findings if formula not in plain))
        if self.aim is not None and not _mentions(self.aim, (*self.variables, *self.witnesses)):  # the rest is spent
            found = both(*(formula for formula in plain if not _mentions(formula, self.variables)))
            return bound("forall", (), bound("exists", self.variables, TRUE, self.assumption), found)
        rest = TRUE if self.aim in plain else bound("exists", self.witnesses, TRUE, rest)
        found = FALSE if self.is_absurd else both(*plain, rest)
        return bound("forall", self.variables, self.assumption, found)


Stack: TypeAlias = tuple[Block, ...]


def _mentions(formula: Term, variables: tuple[Term, ...]) -> bool:
    return not free_variables(formula).keys().isdisjoint(one.text for one in variables)


def bound(symbol: str, variables: tuple[Term, ...], restriction: Term, body: Term) -> Term:
    if variables := tuple(one for one in variables if _mentions(Term("list", (restriction, body)), (one,))):
        return quantified(symbol, variables, restriction, body)._replace(sort=BOOL)
    if symbol == "exists" or restriction == TRUE:
        return both(restriction, body)
    # "1/x is not 2" would say that x is not zero, which refuting "1/x is 2" does not show.
    is_denial = body == FALSE and PARTIAL.isdisjoint(part.symbol for part in subterms(restriction))
    return negated(restriction) if is_denial else Term("implies", (restriction, body), "", BOOL)


def facts_of(stack: Stack) -> list[Fact]:
    return [fact for block in stack for fact in block.facts]


def with_top(stack: Stack, block: Block) -> Stack:
    return (*stack[:-1], block)


def popped(stack: Stack) -> Stack:
    *_, parent, block = stack
    has_steps = any(fact.origin not in GIVEN for fact in block.facts)
    entry = Entry(bound("exists", block.variables, TRUE, block.assumption), block.kind, has_steps, block.is_finished)
    parent = parent._replace(entries=(*parent.entries, entry))
    return (*stack[:-2], parent.knowing(block.export(), EXPORTED) if has_steps else parent)


def renamed(stack: Stack, old: Term, new: Term) -> Stack:
    """So that the text can use a witness's name again."""

    def changed(block: Block) -> Block:
        sorts = {name: sort for name, sort in block.environment.sorts.items() if name != old.text}
        kinds = {name: kind for name, kind in block.environment.kinds.items() if name != old.text}
        return block._replace(
            environment=block.environment._replace(sorts=sorts, kinds=kinds),
            witnesses=tuple(new if one.text == old.text else one for one in block.witnesses),
            facts=tuple(Fact(substituted(formula, {old.text: new}), origin) for formula, origin in block.facts),
            entries=tuple(one._replace(condition=substituted(one.condition, {old.text: new})) for one in block.entries),
        )

    return tuple(map(changed, stack))
