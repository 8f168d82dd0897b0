"""The layout of terms: tagged 64-bit cells. Python's encoder reads these constants too.

A cell's low three bits are its tag. A reference holds an offset, never an address, so that an arena
can grow, and be copied to another worker, without rewriting its cells.
"""

from typing import Final

TAG_BITS: Final = 3
TAG_MASK: Final = 7

REFERENCE: Final = 0  # to a cell; an unbound variable refers to itself
STRUCTURE: Final = 1  # to a header, which its arguments follow
INTEGER: Final = 2
ATOM: Final = 3  # a number in a table that Python keeps
HEADER: Final = 4
MOVED: Final = 7  # only while a term is being frozen

# A header holds, from its low bits up: the tag, the kind, the OPEN bit, the arity and the functor.
KIND_MASK: Final = 31
COMPOUND: Final = HEADER  # a Prolog term or a list, unified argument by argument
RECORD: Final = HEADER | 8  # a feature structure: feature, value, ..., in ascending order of features
FORMULA: Final = HEADER | 16  # logic, a tuple or a set: only ever compared. Argument 0 is its spelling.
LABEL: Final = HEADER | 24  # the name of the variable in the cell before, in the functor's place
OPEN: Final = 32  # the formula holds variables or is not in normal form
ARITY_SHIFT: Final = 6
ARITY_MASK: Final = (1 << 26) - 1
FUNCTOR_SHIFT: Final = 32

# Features are integers. A record that lacks SLASH clashes with one that has it.
NAME_FEATURE: Final = 0 << TAG_BITS | INTEGER
SLASH_FEATURE: Final = 1 << TAG_BITS | INTEGER
ABSENT: Final = 0 << TAG_BITS | ATOM  # what stands for the missing value in such a clash

# A frozen term is its size as an integer, its root, and what the root reaches; offsets count from the size.
ROOT: Final = 1
