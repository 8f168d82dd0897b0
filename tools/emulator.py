"""Derive the Prolog emulator's loop and tables from the functions that define instructions and built-ins.

`native/prolog/generated.py` declares what this supplies.
"""

import ast
from collections.abc import Iterable, Iterator
from itertools import product

from .lowering import Lowering, expression, marks

ATOM, COMPOUND, TAG_BITS, ARITY_SHIFT = 3, 4, 3, 6  # as in cells.py

MACROS = '''\
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec
cdef Cell microseconds() noexcept nogil:
    cdef timespec now
    clock_gettime(CLOCK_MONOTONIC, &now)
    return now.tv_sec * <Cell>1000000 + now.tv_nsec // 1000
from cpython.unicode cimport PyUnicode_FromKindAndData
cdef str string_from(Words letters, Cell size):
    return PyUnicode_FromKindAndData(4, letters, size)
cdef extern from "Python.h" nogil:
    ctypedef struct PyThreadState
    PyThreadState* PyEval_SaveThread()
    void PyEval_RestoreThread(PyThreadState*)
    void* PyThread_allocate_lock()
    int PyThread_acquire_lock_timed(void*, long long, int)
    void ring_alarm "PyThread_release_lock"(void*)
    void free_alarm "PyThread_free_lock"(void*)
cdef Ptr release_gil() noexcept nogil:
    return <Ptr>PyEval_SaveThread()
cdef void regain_gil(Ptr state) noexcept nogil:
    PyEval_RestoreThread(<PyThreadState*>state)
cdef Flag await_alarm(Ptr alarm, Cell microseconds) noexcept nogil:
    return PyThread_acquire_lock_timed(alarm, microseconds, 1) == 1
cdef Ptr new_alarm() noexcept nogil:
    cdef Ptr alarm = <Ptr>PyThread_allocate_lock()
    if alarm:
        await_alarm(alarm, 0)
    return alarm
ctypedef Ptr Label
ctypedef Flag (*Builtin)(Machine, Cell) except -1 nogil
cdef extern from *:
    """
    #define RHEME_LABEL(n) instruction_##n:;
    #define RHEME_ADDRESS(n) ((long long)&&instruction_##n)
    #define RHEME_DISPATCH(pc) goto *(void *)(pc)[0]
    %s
    """
    void RHEME_LABEL(int) nogil
    Cell RHEME_ADDRESS(int) nogil
    void RHEME_DISPATCH(Ptr) nogil
    int* RHEME_SIZES
    int* RHEME_LABELS
    int* RHEME_FUSIONS
'''


def operands(function: ast.FunctionDef) -> list[str]:
    """Their types."""
    return [ast.unparse(argument.annotation) for argument in function.args.args[1:] if argument.annotation]


def runs_in(text: str) -> Iterator[tuple[str, ...]]:
    """Each line names a run of instructions; `a|b` stands for either."""
    for line in text.splitlines():
        if words := line.partition("#")[0].split():
            yield from product(*(word.split("|") for word in words))


class Emulator(Lowering):
    """Also lowers `atom`, `functor` and `op` to constants."""

    def __init__(self, modules: Iterable[ast.Module], fusions: str) -> None:
        self.atoms = {"": 0, "[]": 1}
        self.instructions: dict[str, ast.FunctionDef] = {}
        self.builtins: list[tuple[str, ast.FunctionDef]] = []
        for node in (node for module in modules for node in ast.walk(module)):
            match node:
                case ast.FunctionDef(name, decorator_list=[ast.Name("instruction")]):
                    self.instructions[name] = node
                case ast.FunctionDef(decorator_list=[ast.Call(ast.Name("builtin"), [ast.Constant(str(name))])]):
                    self.builtins.append((name, node))
                case ast.Call(ast.Name("atom" | "functor"), [ast.Constant(str(name)), *_]):
                    self.atoms.setdefault(name, len(self.atoms))

        # Operations are numbered from 1: each instruction, each fused run, and each beginning of a run.
        self.runs = dict.fromkeys([*((name,) for name in self.instructions), *runs_in(fusions)])
        beginnings = (run[:length] for run in self.runs for length in range(1, len(run)))
        self.numbers = {run: number for number, run in enumerate(dict.fromkeys([*self.runs, *beginnings]), 1)}

    def inlines(self, node: ast.FunctionDef) -> bool:
        return bool({"inlined", "instruction", "builtin"} & {*marks(node)})

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Name("atom"), [ast.Constant(str(name))]):
                return ast.Constant(self.atoms[name] << TAG_BITS | ATOM)
            case ast.Call(ast.Name("functor"), [ast.Constant(str(name)), ast.Constant(int(arity))]):
                return expression(f"cython.cast(Cell, {self.atoms[name]}) << 32 | {arity << ARITY_SHIFT | COMPOUND}")
            case ast.Call(ast.Name("op"), [ast.Constant(str(name))]):
                return ast.Constant(self.numbers[name,])
        return super().visit_Call(node)

    def declarations(self) -> str:
        kinds = [[], *map(operands, self.instructions.values())]
        fusions = [0] * (len(self.numbers) + 1) * len(kinds)
        for run, number in self.numbers.items():
            if len(run) > 1:
                fusions[self.numbers[run[:-1]] * len(kinds) + self.numbers[run[-1:]]] = number
        tables = {
            "SIZES": [1 + len(types) for types in kinds],
            "LABELS": [sum(2 << place for place, kind in enumerate(types) if kind == "Label") for types in kinds],
            "FUSIONS": fusions,
        }
        arrays = (f"static int RHEME_{name}[] = {{{','.join(map(str, table))}}};" for name, table in tables.items())
        return MACROS % "\n    ".join(arrays)

    def definitions(self) -> str:
        return "\n".join([*self.tables(), *self.loop(), *self.wrappers(), "emulate(NULL)"])

    def tables(self) -> Iterator[str]:
        yield f"cdef Cell THREADED[{len(self.numbers) + 1}]"
        for signature, value in {
            "address_of(Cell operation)": "THREADED[operation]",
            "size_of(Cell operation)": "RHEME_SIZES[operation]",
            "labels_of(Cell operation)": "RHEME_LABELS[operation]",
            "fusion_of(Cell run, Cell operation)": f"RHEME_FUSIONS[run * {len(self.instructions) + 1} + operation]",
        }.items():
            yield f"cdef Cell {signature} noexcept nogil:\n    return {value}"
        yield f"def known_atoms():\n    return {tuple(self.atoms)!a}"

    def loop(self) -> Iterator[str]:
        """Threaded code: each operation ends in a jump of its own. An instruction that jumps returns false."""
        yield "cdef Small emulate(Machine m) except -1 nogil:"
        yield "    cdef RegistersFields registers\n    cdef Registers r = &registers\n    cdef Ptr pc\n    if not m:"
        yield from (f"        THREADED[{self.numbers[run]}] = RHEME_ADDRESS({self.numbers[run]})" for run in self.runs)
        yield "        return 0\n    r.machine = m\n    unpark(r)\n    RHEME_DISPATCH(r.pc)"
        for run in self.runs:
            yield f"    RHEME_LABEL({self.numbers[run]})"
            for depth, name in enumerate(run, 1):
                indent, kinds = "    " * depth, operands(self.instructions[name])
                values = "".join(f", <{kind}>pc[{place}]" for place, kind in enumerate(kinds, 1))
                yield f"{indent}pc = r.pc\n{indent}r.pc = pc + {1 + len(kinds)}"
                if name == "stop":
                    yield f"{indent}if {name}(r{values}):\n{indent}    return 0"
                else:
                    yield f"{indent}if {name}(r{values}):" if depth < len(run) else f"{indent}{name}(r{values})"
            yield "    RHEME_DISPATCH(r.pc)"

    def wrappers(self) -> Iterator[str]:
        """A built-in is given its arguments dereferenced, from the registers that the bytes of an operand name."""
        rows = []
        for name, function in self.builtins:
            arity = len(operands(function))
            values = "".join(f", deref(m, registers_of(m)[places >> {8 * i} & 255])" for i in range(arity))
            yield f"cdef Flag run_{function.name}(Machine m, Cell places) except -1 nogil:"
            yield f"    return {function.name}(m{values})"
            rows.append(f"({name!r}, {arity}, <Cell>run_{function.name})")
        yield f"def builtin_functions():\n    return [{', '.join(rows)}]"
