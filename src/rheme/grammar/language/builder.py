"""Putting a function's IR together."""

from collections import ChainMap, Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rheme.features.typed import format_typed
from rheme.features.typed_codec import Encoder, feature_key
from rheme.native.terms.cells import EMPTY_LIST

from .code import Block, Constant, Function, If, Move, Operand, Operation, Read, Temporary, Test, Variable, entry_key

NONE = Constant(Encoder().atom(None), "none")
TRUE = Constant(Encoder().atom(True), "true")
FALSE = Constant(Encoder().atom(False), "false")
EMPTY = Constant(EMPTY_LIST, "empty")


def key_constant(name: str) -> Constant:
    return Constant(entry_key(name), str(name))


def feature_constant(feature: str) -> Constant:
    return Constant(feature_key(feature), str(feature))


class Builder:
    def __init__(self, name: str, module: str, parameters: dict[str, str], encoder: Encoder) -> None:
        self.encoder = encoder
        self.function = Function(name, entry_key(name), module, [], len(parameters), [], [], [])
        self.block = self.function.block
        self.scope: ChainMap[str, tuple[Variable, str]] = ChainMap()
        self._namesakes: Counter[str] = Counter()
        self._temporaries = 0
        self.parameters = {self.declare(parameter, kind) for parameter, kind in parameters.items()}

    def declare(self, name: str, kind: str) -> Variable:
        variable = Variable(str(name), self._namesakes[name])
        self._namesakes[name] += 1
        self.function.variables.append(variable)
        self.scope[name] = variable, kind
        return variable

    def constant(self, value: str | int | None) -> Constant:
        return Constant(self.encoder.atom(value), format_typed(value))

    def temporary(self) -> Temporary:
        self._temporaries += 1
        return Temporary(self._temporaries)

    def do(self, operation: str, *operands: Operand) -> Temporary:
        self.block.append(Operation(target := self.temporary(), operation, operands))
        return target

    def keep(self, operand: Operand) -> Temporary:
        self.block.append(Move(target := self.temporary(), operand))
        return target

    def read(self, root: Variable, features: list[str]) -> Temporary:
        path, paths = (root, tuple(map(feature_constant, features))), self.function.paths
        if path not in paths:
            paths.append(path)
        self.block.append(Read(target := self.temporary(), paths.index(path)))
        return target

    def branch(self, operand: Operand, equals: Constant) -> tuple[Block, Block]:
        self.block.append(step := If(operand, equals, [], []))
        return step.then, step.otherwise

    @contextmanager
    def inside(self, block: Block) -> Iterator[None]:
        """Steps go to the block, and variables end with it."""
        outer, self.block, self.scope = self.block, block, self.scope.new_child()
        try:
            yield
        finally:
            self.block, self.scope = outer, self.scope.parents

    @contextmanager
    def test(self, name: str, kind: str) -> Iterator[tuple[Test, Variable]]:
        block: Block = []
        with self.inside(block):
            variable = self.declare(name, kind)
            self.function.tests.append((variable, block))
            yield Test(len(self.function.tests) - 1), variable
