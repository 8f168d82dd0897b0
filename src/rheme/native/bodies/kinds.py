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
SENSES: Final = 10  # a concept, or 0 for none: the hash of the lemma of an entry that has it
TRANSFERS: Final = 11  # nothing: for each transfer rule in turn, its key and the type that it takes

# The operators of `body_calculate`.
ADD: Final = 0
SUBTRACT: Final = 1
MULTIPLY: Final = 2
DIVIDE: Final = 3
REMAINDER: Final = 4
LESS: Final = 5
