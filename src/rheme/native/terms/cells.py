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
PAIR: Final = 5  # in Prolog, to the head and tail of a list, which have no header
BOX: Final = 6  # in Prolog, to a float, a long integer or a string
NUMBERED: Final = 7  # in Prolog, a variable of a stored term
MOVED: Final = 7  # only while a term is being frozen
OWN_VARIABLE: Final = 7  # only in a pattern: a reference within it, where REFERENCE means a variable of the rule

# A header holds, from its low bits up: the tag, the kind, the OPEN bit, the arity and the functor.
KIND_MASK: Final = 31
COMPOUND: Final = HEADER  # a Prolog term or a list, unified argument by argument
RECORD: Final = HEADER | 8  # a feature structure: feature, value, ..., in ascending order of features
FORMULA: Final = HEADER | 16  # logic, a tuple or a set: only ever compared. Argument 0 is its spelling.
LABEL: Final = HEADER | 24  # the name of the variable in the cell before, in the functor's place
OPEN: Final = 32  # the formula holds variables or is not in normal form
BOXED: Final = COMPOUND | OPEN  # what follows is not cells
ARITY_SHIFT: Final = 6
ARITY_MASK: Final = (1 << 26) - 1
FUNCTOR_SHIFT: Final = 32

DISJUNCTION: Final = 1  # the functor of a compound whose arguments are alternatives that share nothing

# A variable that may take only some values of an enumeration has a label with the OPEN bit. The
# enumeration stands in the arity's place, and the values, as a bit set, in the functor's.
DOMAIN: Final = LABEL | OPEN
DOMAIN_MASK: Final = 63
MOST_VALUES: Final = 31  # in an enumeration that has sets

# In a typed grammar an atom needs no table, so modules compile apart: its top bits say what it is, and
# the rest is a hash of its name. A value of an enumeration has that type's hash, and its own index.
SORT_SHIFT: Final = 61
TEXT: Final = 1  # also the name of a type
CONCEPT: Final = 2
ENUMERATED: Final = 3
INDEX_BITS: Final = 16
INTEGER_BITS: Final = 59  # the magnitude of an integer

# Features are integers. A record that lacks SLASH clashes with one that has it.
NAME_FEATURE: Final = 0 << TAG_BITS | INTEGER
SLASH_FEATURE: Final = 1 << TAG_BITS | INTEGER
ABSENT: Final = 0 << TAG_BITS | ATOM  # stands for a missing value

# A list of a typed grammar is EMPTY_LIST, or a record of these two features.
FIRST_FEATURE: Final = 2 << TAG_BITS | INTEGER
REST_FEATURE: Final = 3 << TAG_BITS | INTEGER
EMPTY_LIST: Final = 1 << TAG_BITS | ATOM

# A frozen term is its size as an integer, its root, and what the root reaches; offsets count from the size.
ROOT: Final = 1
