"""The vocabulary of the native modules. Only the type checker reads the bodies.

`tools/lowering.py` lowers each name here to Cython. The native modules never run as Python.
"""

from collections.abc import Callable
from typing import Annotated, Any, Self, TypeAlias, TypeVar

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., object])

Cell: TypeAlias = int  # 64 bits
Small: TypeAlias = int  # 32 bits
Flag: TypeAlias = bool
Real: TypeAlias = float
Letter: TypeAlias = str  # one character
Readable: TypeAlias = Annotated[T, "an attribute of an extension class that Python may read"]

NULL: Any = None


class Ptr:
    """A pointer to cells."""

    def __getitem__(self, index: Cell) -> Cell:
        raise NotImplementedError

    def __setitem__(self, index: Cell, value: Cell) -> None:
        raise NotImplementedError

    def __add__(self, offset: Cell) -> Self:
        raise NotImplementedError

    def __sub__(self, offset: Cell) -> Self:
        raise NotImplementedError

    def __lt__(self, other: Self) -> Flag:
        raise NotImplementedError


class Words(Ptr):
    """A pointer to unsigned 32-bit words."""


class Reals:
    """A pointer to floating-point numbers, each as wide as a cell."""

    def __getitem__(self, index: Cell) -> Real:
        raise NotImplementedError

    def __setitem__(self, index: Cell, value: Real) -> None:
        raise NotImplementedError


class Interface:
    """A pointer to the interface function of a unit of generated C."""

    def __call__(self, action: Ptr, entry: Cell, arguments: Ptr) -> Cell:
        raise NotImplementedError


class Test:
    """A pointer to a test function in generated C."""

    def __call__(self, action: Ptr, frame: Ptr, candidate: Cell) -> Cell:
        raise NotImplementedError


def struct(kind: type[T]) -> type[T]:
    """A C structure. A value of this type is a pointer to one, and false when NULL."""
    return kind


def extension(kind: type[T]) -> type[T]:
    """A class that Python sees, whose attributes may be C values."""
    return kind


def total(function: Function) -> Function:
    """A C function that runs without the GIL and cannot raise."""
    return function


def native(function: Function) -> Function:
    """A C function that runs without the GIL and may raise. It must not return NULL."""
    return function


def locked(function: Function) -> Function:
    """Like `native`, but it takes the GIL for as long as it runs."""
    return function


def private(function: Function) -> Function:
    """A C function or method for callers that hold the GIL."""
    return function


def extern(function: Function) -> Function:
    """A function that C supplies. Its docstring gives the header, the name, and how it raises."""
    return function


def cast(kind: type[T], value: object) -> T:
    raise NotImplementedError


def address(place: Cell) -> Ptr:
    raise NotImplementedError


def place_of(pointer: object) -> Ptr:
    """The address of a field that is a pointer, seen as a cell."""
    raise NotImplementedError


def width(kind: type) -> Cell:
    """The size of a structure, in cells."""
    raise NotImplementedError


def new(kind: type[T], region: object) -> T:
    """A structure of zeros in a region."""
    raise NotImplementedError


@extern
def malloc(size: Cell) -> Ptr:
    """<stdlib.h> malloc"""
    raise NotImplementedError


@extern
def free(block: Ptr) -> None:
    """<stdlib.h> free"""


@extern
def memcpy(target: Ptr, source: Ptr, size: Cell) -> None:
    """<string.h> memcpy"""


@extern
def memset(target: Ptr, byte: Small, size: Cell) -> None:
    """<string.h> memset"""


@extern
def memcmp(first: Ptr, second: Ptr, size: Cell) -> Small:
    """<string.h> memcmp"""
    raise NotImplementedError


@extern
def exp(power: Real) -> Real:
    """<math.h> exp"""
    raise NotImplementedError


@extern
def logarithm(number: Real) -> Real:
    """<math.h> log"""
    raise NotImplementedError


@extern
def run_signal_handlers() -> Small:
    """<Python.h> PyErr_CheckSignals except -1"""
    raise NotImplementedError
