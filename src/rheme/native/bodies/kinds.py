"""The kinds of facts and of calculations. Python's compiler reads these constants too."""

from typing import Final

# Kind, and what else is in the key: what the fact holds.
MEETS: Final = 1  # nothing: two types, and their common subtype
NAMES: Final = 2  # an atom: its name
FORMS: Final = 3  # the hash of a word as it is written: its lexical entry
LONGER_FORMS: Final = 4  # the hash of the beginning of an entry of several words: nothing
PARENTS: Final = 5  # a concept: its parents
ENTRIES: Final = 6  # a dictionary, and a key: a frozen term
EXAMPLES: Final = 7  # an example base, and a shape: two frozen terms, what is matched and the whole example
GLOBALS: Final = 8  # a global variable: a frozen term
LEMMAS: Final = 9  # the hash of a lemma: its entry, with all its forms
SENSES: Final = (
    10  # a concept, or 0 for none: the hash of the lemma of an entry that has it, unless they are spelt alike
)
TRANSFERS: Final = 11  # the type of a source, and of a target or 0 for any: the key and the name of a rule
SHAPES: Final = 20  # nothing: an example base, and a shape that occurs in it
HEADINGS: Final = 21  # the key of a transfer or rewrite rule: the type that it takes
COLUMNS: Final = 22  # the key of a paradigm: the parameters that its entries give in order, and its forms
SHEETS: Final = 23  # nothing: a module, a spreadsheet that it reads, and what its rows are

# The operators of `body_calculate`.
ADD: Final = 0
SUBTRACT: Final = 1
MULTIPLY: Final = 2
DIVIDE: Final = 3
REMAINDER: Final = 4
LESS: Final = 5
