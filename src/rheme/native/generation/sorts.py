"""Constants that the generator shares with the engine that feeds it."""

from typing import Final

# What a rule asserts of a node.
HAS_VALUE: Final = 0
HAS_PART: Final = 1
HAS_MEMBER: Final = 2  # of a feature with many values
HAS_SLOT_VALUE: Final = 3  # whatever value was read into a slot; any, or none, if the slot is still free

# A slot holds a node of the meaning, a value, or one of these.
FREE: Final = -1  # nothing has been said yet
VOID: Final = -2  # a part that the meaning lacks, so that nothing may be said

# The first arcs are no words, but fines: for a value that is left unsaid, and for a first, second or later assumption.
FINES: Final = 4
OMISSION: Final = 0
NO_FINE: Final = -1

MOST_LITERALS: Final = 2_000

# Cells in each kind of record.
LITERAL_SIZE: Final = 7
ASSERTION_SIZE: Final = 5
READ_SIZE: Final = 3
PROGRAM_HEAD: Final = 3
WORD_HEAD: Final = 4
