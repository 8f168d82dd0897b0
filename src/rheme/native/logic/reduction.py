"""Substitution that never captures a variable, beta reduction, and the merging of DRSs."""

from typing import Final

from rheme.errors import LimitError

from ..prims import Cell, Readable, extension, private, run_signal_handlers
from .expression import MAX_DEPTH, Expression, build, is_box, referents

MAX_REWRITES: Final = 2_000_000


@extension
class Reducer:
    """Rewrites formulas that belong together. New names depend on those formulas alone."""

    rewrites: Readable[Cell]
    serial: Cell

    def substitute(self, expression: Expression, values: dict[str, Expression]) -> Expression:
        """Replace free variables, all at once."""
        value: Expression
        for value in (expression, *values.values()):
            self.serial = max(self.serial, value.serial)
        return self.replace(expression, values)

    def reduce(self, expression: Expression) -> Expression:
        self.serial = max(self.serial, expression.serial)
        return self.normal_form(expression, 0)

    @private
    def fresh(self, name: str) -> Expression:
        self.serial += 1
        sort = "e0" if name[0] == "e" else "F" if name[0].isupper() else "z"
        return build("name", (f"{sort}{self.serial}",), ())

    @private
    def count_rewrite(self) -> None:
        self.rewrites += 1
        if self.rewrites > MAX_REWRITES:
            raise LimitError("reductions", MAX_REWRITES)
        if not self.rewrites & 0xFFF:
            run_signal_handlers()

    @private
    def replace(self, expression: Expression, values: dict[str, Expression]) -> Expression:
        if expression.free.isdisjoint(values):
            return expression
        if expression.operator == "name":
            return values[expression.names[0]]
        self.count_rewrite()
        if expression.bound:
            incoming: set[str] = set()
            inner = {}
            for name in values:
                if name in expression.free:
                    value: Expression = values[name]
                    inner[name] = value
                    incoming |= value.free
            values = inner
            expression = self.rename_bound(expression, incoming)
        return self.rebuild(expression, [self.replace(part, values) for part in expression.parts])

    @private
    def rename_bound(self, expression: Expression, taken: set[str]) -> Expression:
        """Give new names to those of the expression's own variables that are taken."""
        if taken.isdisjoint(expression.bound):
            return expression
        return self.rename(expression, {name: self.fresh(name) for name in expression.bound if name in taken})

    @private
    def rename(self, expression: Expression, fresh: dict[str, Expression]) -> Expression:
        """Change names wherever they stand, in binders too."""
        self.count_rewrite()
        names = tuple([fresh[name].names[0] if name in fresh else name for name in expression.names])
        parts = tuple([self.rename(part, fresh) for part in expression.parts])
        return build(expression.operator, names, parts)

    @private
    def rebuild(self, old: Expression, parts: list[Expression]) -> Expression:
        """`old` with other parts. Referents that a part has gained must not bind in the other part."""
        if old.operator == "+" or old.operator == "=>":
            for side in range(2 if old.operator == "+" else 1):
                gained = set(referents(parts[side])).difference(referents(old.part(side)))
                other: Expression = parts[1 - side]
                gained &= other.free.union(referents(other))
                parts[side] = self.rename_bound(parts[side], gained)
        return build(old.operator, old.names, tuple(parts))

    @private
    def normal_form(self, expression: Expression, depth: Cell) -> Expression:
        if depth > MAX_DEPTH:
            raise LimitError("depth", MAX_DEPTH)
        while not expression.reduced:
            self.count_rewrite()
            parts = [self.normal_form(part, depth + 1) for part in expression.parts]
            first: Expression = parts[0]
            if expression.operator == "apply" and first.operator == "lambda":
                expression = self.replace(first.part(0), {first.names[0]: parts[1]})
            else:
                expression = self.rebuild(expression, parts)
                if expression.operator == "+" and is_box(first) and is_box(parts[1]):
                    expression = self.merge(expression.part(0), expression.part(1))
        return expression

    @private
    def merge(self, first: Expression, second: Expression) -> Expression:
        """One DRS from two, in which no referent is declared twice."""
        first, second = as_drs(first), as_drs(second)
        declared: set[str] = set()
        collect_referents(first, declared)
        second = self.rename_referents(second, declared)
        return build("drs", first.names + second.names, first.parts + second.parts)

    @private
    def rename_referents(self, expression: Expression, taken: set[str]) -> Expression:
        if expression.operator == "name":
            return expression
        self.count_rewrite()
        if is_box(expression) or expression.operator == "+":
            expression = self.rename_bound(expression, taken)
        parts = tuple([self.rename_referents(part, taken) for part in expression.parts])
        return build(expression.operator, expression.names, parts)


@private
def as_drs(box: Expression) -> Expression:
    return box if box.operator == "drs" else build("drs", (), (box,))


@private
def collect_referents(expression: Expression, found: set[str]) -> None:
    if expression.operator == "drs":
        found.update(expression.names)
    for part in expression.parts:
        collect_referents(part, found)
