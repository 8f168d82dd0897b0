"""What `tools/emulator.py` supplies. Only the type checker reads the bodies."""

from collections.abc import Callable
from typing import TypeAlias

from ..prims import Cell, Flag, Function, Ptr, Words

Label: TypeAlias = Ptr
"""An operand that the assembler turns into an address of code or data. Label 0 becomes NULL."""


class Builtin:
    """A pointer to a built-in. Each byte of `places` names the register of an argument."""

    def __call__(self, machine: object, places: Cell) -> Flag:
        raise NotImplementedError


def inlined(function: Function) -> Function:
    """Always inlined. A function that is given the emulator's registers must be."""
    return function


def instruction(function: Function) -> Function:
    """Takes the registers and its operands, with `pc` already past them. Returns whether it left `pc` alone."""
    return function


def builtin(name: str) -> Callable[[Function], Function]:
    """A deterministic predicate. Takes the machine and its dereferenced arguments."""
    raise NotImplementedError


def atom(name: str) -> Cell:
    """A constant: these atoms have the same numbers in every engine."""
    raise NotImplementedError


def functor(name: str, arity: int) -> Cell:
    """The header of a compound, as a constant."""
    raise NotImplementedError


def op(name: str) -> Cell:
    """The number of an instruction, as a constant."""
    raise NotImplementedError


def address_of(operation: Cell) -> Cell:
    """Where the emulator runs it; 0 for the beginning of a run that is not itself fused."""
    raise NotImplementedError


def size_of(operation: Cell) -> Cell:
    raise NotImplementedError


def labels_of(operation: Cell) -> Cell:
    """A bit for each cell of the instruction that is a label."""
    raise NotImplementedError


def fusion_of(run: Cell, operation: Cell) -> Cell:
    """The run that is one instruction longer, or 0."""
    raise NotImplementedError


def emulate(machine: object) -> None:
    """Run until `stop`."""


def known_atoms() -> tuple[str, ...]:
    raise NotImplementedError


def builtin_functions() -> list[tuple[str, int, Cell]]:
    """The name, arity and address of each."""
    raise NotImplementedError


def microseconds() -> Cell:
    """On the monotonic clock."""
    raise NotImplementedError


def string_from(letters: Words, size: Cell) -> str:
    raise NotImplementedError


def release_gil() -> Ptr:
    raise NotImplementedError


def regain_gil(state: Ptr) -> None:
    pass


def new_alarm() -> Ptr:
    """A semaphore for one thread to sleep on."""
    raise NotImplementedError


def free_alarm(alarm: Ptr) -> None:
    pass


def ring_alarm(alarm: Ptr) -> None:
    pass


def await_alarm(alarm: Ptr, microseconds: Cell) -> Flag:
    """Whether it rang in that time."""
    raise NotImplementedError
