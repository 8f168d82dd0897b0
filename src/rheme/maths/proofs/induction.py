"""Proof by induction, ordinary or strong, on a variable that the theorem bounds from below."""

from ..proving.models import UndecidedError, evaluated
from ..signature import BOOL, INT
from ..terms import TRUE, Term, both, conjuncts, free_variables, fresh, numeral, substituted
from .blocks import DERIVED, EXPORTED, Stack, bound, with_top
from .justification import HOLDS, Outcome, established, prover_of

MOST_BASES = 12


def _number(value: int) -> Term:
    return numeral(value, INT) if value >= 0 else Term("neg", (numeral(-value, INT),), "", INT)


def _relation(symbol: str, *parts: Term) -> Term:
    return Term(symbol, parts, "", BOOL)


def ground_value(term: Term) -> int | None:
    try:
        return None if free_variables(term) or term.sort != INT else int(evaluated(term, {}))
    except UndecidedError:
        return None


def lower_bound(condition: Term, variable: Term) -> int | None:
    symbol, parts = condition.symbol, condition.parts
    if symbol == "natural" and parts[0] == variable:
        return 0
    if symbol in (">", ">=", "<", "<="):
        large, small = parts if symbol[0] == ">" else parts[::-1]
        if large == variable and (value := ground_value(small)) is not None:
            return value + (len(symbol) == 1)
    return None


class Induction:
    def __init__(self, variable: Term, hypothesis: Term, conclusion: Term) -> None:
        conditions = conjuncts(hypothesis)
        bounds = [value for one in conditions if (value := lower_bound(one, variable)) is not None]
        others = [
            one for one in conditions if lower_bound(one, variable) is None and variable.text in free_variables(one)
        ]
        self.variable, self.first = variable, max(bounds)
        self.hypothesis = both(*(one for one in conditions if one not in others))
        self.claim = bound("forall", (), both(*others), conclusion)
        self.bases: set[int] = set()  # that the text has turned to
        self.has_base = False

    @classmethod
    def on(cls, hypothesis: Term, conclusion: Term, mentioned: set[str]) -> "Induction | None":
        variables = [one for one in free_variables(conclusion).values() if one.sort == INT]
        variables = [one for one in variables if any(lower_bound(c, one) is not None for c in conjuncts(hypothesis))]
        variables.sort(key=lambda one: (one.text in mentioned, one.text == "n"))
        return cls(variables[-1], hypothesis, conclusion) if variables else None

    def at(self, value: Term) -> Term:
        return substituted(self.claim, {self.variable.text: value})

    def in_range(self, value: Term) -> Term:
        return _relation(">=", value, _number(self.first))

    def successor(self, value: Term) -> Term:
        return Term("+", (value, numeral(1, INT)), "", INT)

    def outcome(self, stack: Stack) -> Outcome:
        """With all blocks ended."""
        bases = {value for value in self.bases if self.first <= value < self.first + MOST_BASES}
        if (
            not (bases or (self.has_base and not self.bases))
            or set(range(self.first, max(bases, default=self.first))) - bases
        ):
            return Outcome(False, f"the induction lacks a base case: it begins at {self.first}")
        last = max(bases, default=self.first)
        if not all(prover_of(stack).step(self.at(_number(value))) for value in range(self.first, last + 1)):
            return Outcome(False, "the base case of the induction does not hold")
        n, m = self.variable, fresh(self.variable)
        for goal, symbol in ((self.successor(n), "<="), (n, "<")):
            earlier = bound("forall", (m,), both(self.in_range(m), _relation(symbol, m, n)), self.at(m))
            so_far = both(_relation(">", goal, _number(last)), earlier, self.claim if symbol == "<=" else TRUE)
            block = stack[-1]._replace(
                facts=tuple(f._replace(origin=EXPORTED) if f.origin == DERIVED else f for f in stack[-1].facts)
            )
            if established(with_top(stack, block.knowing(so_far, EXPORTED)), self.at(goal), is_discharge=True):
                return HOLDS
        return Outcome(False, "the inductive step has not been shown")
