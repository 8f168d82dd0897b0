"""A rule's equations, solved by the native unifier and cut into the patterns that the parser runs."""

from collections.abc import Iterator
from typing import Any

from rheme.features.typed import Alternatives, Structure, ValueSet
from rheme.features.typed_codec import DISJUNCTION_HEADER, Encoder, feature_key, text_atom
from rheme.features.values import NAME, Value, Variable
from rheme.limits import Limits
from rheme.native import Arena
from rheme.native.terms.cells import (
    ABSENT,
    ARITY_MASK,
    ARITY_SHIFT,
    COMPOUND,
    DOMAIN,
    DOMAIN_MASK,
    INTEGER,
    KIND_MASK,
    OWN_VARIABLE,
    RECORD,
    REFERENCE,
    ROOT,
    STRUCTURE,
    TAG_BITS,
    TAG_MASK,
)

from ..image import cells
from .constraints import Equation, Path
from .nodes import Problem, Syntax
from .rules import PlainRule
from .signature import Signature


class Solver:
    def __init__(self, signature: Signature, encoder: Encoder) -> None:
        self.signature = signature
        self.encoder = encoder
        self.arena = Arena(Limits())
        for kinds in signature.meets():
            self.arena.add_meet(*map(text_atom, kinds))

    def patterns(self, rule: PlainRule) -> tuple[bytes, list[bytes]]:
        """The rule's variables; and a pattern for each daughter, or nothing, and for the mother."""
        parts = [*rule.daughters, rule.mother]
        roots = {p.name: _record(p.symbol if self.signature.kind(p.symbol) else "") for p in parts if p.has_features}
        arguments = [f"*argument {number}*" for number in range(len(rule.arguments))]
        equations = [equation for equation in rule.equations if not equation.path.in_meaning]
        # Disjunctions come last, when there is most to rule their alternatives out.
        equations.sort(key=lambda e: isinstance(e.other, Alternatives) and not isinstance(e.other, ValueSet))
        ties = [
            Equation(Path(name, (), ""), path, rule.syntax)
            for name, path in zip(arguments, rule.arguments, strict=True)
        ]
        terms: list[tuple[Syntax, list[int]]] = [(rule.syntax, self.encoder.encode(Structure(dict(roots))))]
        steps = (step for equation in [*ties, *equations] for path in equation.paths() for step in path.steps)
        self.encoder.names |= {feature_key(step.feature): step.feature for step in steps if not step.record}
        for number, equation in enumerate([*ties, *equations]):
            terms += [(equation.syntax, self.encoder.encode(term)) for term in _terms(equation, f"*link {number}*")]
        if (solved := self.arena.solve([term for _, term in terms])) is None:
            failing = next(n for n in range(len(terms)) if not self.arena.solve([term for _, term in terms[: n + 1]]))
            absent = "" if rule.name == rule.syntax else f" for `{rule.name}`"
            message = f"the rule can never apply{absent}: this contradicts its other constraints"
            raise Problem("never-applies", terms[failing][0], message, "Remove one of them, or split the rule.")
        variables, patterns = _Cutter(solved).cut(arguments, list(roots))
        remaining = iter(patterns)
        return cells(variables), [cells(next(remaining)) if part.has_features else b"" for part in parts]


def _record(kind: str) -> Structure:
    return Structure({NAME: kind} if kind else {})


def _terms(equation: Equation, link: str) -> Iterator[Structure]:
    """Structures over the whole rule. Two paths are joined through a feature that exists for that alone."""
    value: Value = Variable("?") if isinstance(equation.other, Path) else equation.other
    for path in equation.paths():
        nested = value
        for step in reversed(path.steps):
            outer = _record(step.record)
            outer.slots[step.feature], nested = nested, outer
        yield Structure({path.root: nested, **({link: value} if isinstance(equation.other, Path) else {})})


class _Cutter:
    """What two categories share, and all that a body can reach, goes into the rule's variables."""

    def __init__(self, term: list[int]) -> None:
        self.term = term

    def arguments(self, cell: int) -> list[int]:
        start = (cell >> TAG_BITS) + 1
        return (
            self.term[start : start + (self.term[start - 1] >> ARITY_SHIFT & ARITY_MASK)]
            if cell & TAG_MASK == STRUCTURE
            else []
        )

    def values(self, record: int, names: list[str]) -> list[int]:
        arguments = self.arguments(record)
        slots = dict(zip(arguments[::2], arguments[1::2], strict=True))
        return [slots.get(feature_key(name), ABSENT) for name in names]

    def reached(self, roots: list[int]) -> set[int]:
        found, pending = set(), list(roots)
        for cell in pending:
            if cell & TAG_MASK <= STRUCTURE and cell not in found:
                found.add(cell)
                pending += self.arguments(cell)
        return found

    def cut(self, arguments: list[str], categories: list[str]) -> tuple[list[int], list[list[int]]]:
        root = self.term[ROOT]
        if self.term[root >> TAG_BITS] & KIND_MASK != RECORD:  # alternatives that span several categories
            alternatives = [self.values(record, arguments + categories) for record in self.arguments(root)]
            numbers = range(len(arguments), len(arguments) + len(categories))
            return self.copy(alternatives), [[2 << TAG_BITS | INTEGER, n << TAG_BITS | REFERENCE] for n in numbers]
        variables, roots = self.values(root, arguments), self.values(root, categories)
        seen = self.reached(variables)
        shared = set(seen)
        for cell in roots:
            own = self.reached([cell])
            shared |= own & seen
            seen |= own
        patterns = [self.copy(cell, shared, variables) for cell in roots]
        return self.copy([variables]), patterns

    def copy(
        self, root: int | list[list[int]], shared: set[int] | None = None, variables: list[int] | None = None
    ) -> list[int]:
        """A cell as a pattern, whose shared parts join `variables`; or lists of cells as alternative compounds."""
        out = [0, 0]
        placed: dict[int, int] = {}
        pending: list[tuple[int, Any]] = [(ROOT, root)]
        for home, part in pending:
            if isinstance(part, list):
                if home == ROOT and len(part) == 1:
                    part = part[0]
                is_disjunction = bool(part) and isinstance(part[0], list)
                out[home] = len(out) << TAG_BITS | STRUCTURE
                pending += enumerate(part, len(out) + 1)
                out += [
                    len(part) << ARITY_SHIFT | (DISJUNCTION_HEADER if is_disjunction else COMPOUND),
                    *[0] * len(part),
                ]
            elif shared and variables is not None and part in shared:
                if part not in variables:
                    variables.append(part)
                out[home] = variables.index(part) << TAG_BITS | REFERENCE
            elif part & TAG_MASK > STRUCTURE or part in placed:
                out[home] = placed.get(part, part)
            elif part & TAG_MASK == STRUCTURE:
                out[home] = placed[part] = len(out) << TAG_BITS | STRUCTURE
                arguments = self.arguments(part)
                pending += enumerate(arguments, len(out) + 1)
                out += [self.term[part >> TAG_BITS], *arguments]
            else:
                label = self.term[(part >> TAG_BITS) + 1 : (part >> TAG_BITS) + 2]
                has_domain = bool(label) and label[0] & DOMAIN_MASK == DOMAIN
                tag = REFERENCE if shared is None else OWN_VARIABLE
                out[home] = placed[part] = (len(out) if has_domain else home) << TAG_BITS | tag
                out += [out[home], *label] if has_domain else []
        out[0] = len(out) << TAG_BITS | INTEGER
        return out
