"""The IR of bodies: structured, with one call of the runtime in each step."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from rheme.native import hash_name

INTERFACE = "rheme_apply"  # the one function that a unit of C exports
REPORT = "*transfer*"  # the function that transfers a structure, and says how
LINE_BITS = 24  # of a place, whose other bits are the module's number
NODE, CONSTANT, FEATURE = range(3)  # the sorts of values in a meaning program

OPERATIONS = {
    "get": "cell record, cell feature",
    "set": "cell record, cell feature, cell value",
    "slot": "cell record, cell feature",
    "record": "cell type",
    "open": "cell value, cell type",
    "value": "cell value",
    "unify": "cell first, cell second",
    "equal": "cell first, cell second",
    "is": "cell value, cell type",
    "copy": "cell value",
    "calculate": "cell operator, cell first, cell second",
    "prepend": "cell first, cell rest",
    "join": "cell front, cell back",
    "length": "cell list",
    "reverse": "cell list",
    "item": "cell list, cell index",
    "contains": "cell list, cell value",
    "bind": "cell value, test *test, void *frame",
    "rename": "cell record, cell from, cell to, test *test, void *frame",
    "find": "cell root, test *test, void *frame",
    "look_up": "cell dictionary, cell key",
    "is_a": "cell concept, cell ancestor",
    "distance": "cell first, cell second",
    "nearest": "cell examples, cell query, test *test, void *frame",
    "global": "cell variable",
    "set_global": "cell variable, cell value",
    "call": "cell entry, cell *arguments",
    "step": "",
    "transfer": "cell source, cell type",
    "report": "cell source",
}
"""The runtime's table, in order: the parameters of each operation after the machine. See rheme.native.bodies."""


def entry_key(name: str) -> int:
    """Of a function, a body, a dictionary, an example base or a global."""
    return hash_name(str(name)) | 1


def transformation_name(rule: str) -> str:
    """Of the function that a transfer or rewrite rule becomes."""
    return f"{rule}.rule"


def module_number(module: str) -> int:
    return hash_name(module) & (1 << 32) - 1


class Variable(NamedTuple):
    """A parameter or a local variable, which test functions can see too."""

    name: str
    number: int  # tells apart variables of the same name

    def __str__(self) -> str:
        return self.name + "'" * self.number


class Temporary(NamedTuple):
    number: int

    def __str__(self) -> str:
        return f"%{self.number}"


class Constant(NamedTuple):
    cell: int
    label: str

    def __str__(self) -> str:
        return self.label


class Test(NamedTuple):
    number: int

    def __str__(self) -> str:
        return f"test {self.number}"


Operand: TypeAlias = Variable | Temporary | Constant | Test


class Operation(NamedTuple):
    """One of OPERATIONS. If it refuses, so does the function."""

    target: Temporary
    name: str
    operands: tuple[Operand, ...]


class Read(NamedTuple):
    """The value at one of the function's paths, with the disjunctions along the way expanded."""

    target: Temporary
    path: int


class Move(NamedTuple):
    target: Variable | Temporary
    source: Operand


class If(NamedTuple):
    operand: Operand
    equals: Constant
    then: "Block"
    otherwise: "Block"


class Loop(NamedTuple):
    block: "Block"


class Jump(NamedTuple):
    kind: str  # break, continue, return or fail
    value: Operand | None = None


class Line(NamedTuple):
    number: int


Block: TypeAlias = list[Operation | Read | Move | If | Loop | Jump | Line]


class Function(NamedTuple):
    """A function of the grammar, or a body of a rule."""

    name: str
    key: int
    module: str
    variables: list[Variable]
    parameters: int  # how many of the first variables they are
    paths: list[tuple[Variable, tuple[Constant, ...]]]
    tests: list[tuple[Variable, Block]]  # the variable gets the candidate
    block: Block

    def __str__(self) -> str:
        lines = [f"function {self.name}({', '.join(map(str, self.variables[: self.parameters]))}):"]
        for number, (root, features) in enumerate(self.paths):
            lines.append(f"    path {number}: {'.'.join(map(str, (root, *features)))}")
        for number, (variable, block) in enumerate(self.tests):
            lines += [f"    test {number}({variable}):", *_format(block, 2)]
        return "\n".join([*lines, *_format(self.block, 1)])


def _format(block: Block, depth: int) -> Iterator[str]:
    indent = "    " * depth
    for step in block:
        match step:
            case Operation(target, name, operands):
                yield f"{indent}{target} = {name} {', '.join(map(str, operands))}".rstrip()
            case Read(target, path):
                yield f"{indent}{target} = path {path}"
            case Move(target, source):
                yield f"{indent}{target} = {source}"
            case If(operand, equals, then, otherwise):
                yield f"{indent}if {operand} is {equals}:"
                yield from _format(then, depth + 1)
                if otherwise:
                    yield f"{indent}else:"
                    yield from _format(otherwise, depth + 1)
            case Loop(inner):
                yield f"{indent}loop:"
                yield from _format(inner, depth + 1)
            case Jump(kind, value):
                yield f"{indent}{kind} {value or ''}".rstrip()
            case Line(number):
                yield f"{indent}# line {number}"
