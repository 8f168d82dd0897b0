"""Constants that the parser shares with the grammar compiler and the engines."""

from typing import Final

# A rule's flags.
VERBATIM: Final = 1  # the mother's formulas are left as they were written
TWIN_SHIFT: Final = 1  # the other bits number its group of twins, or are 0: see rheme.grammar.twins

# A rule's bodies.
TEST: Final = 0
ANALYSIS: Final = 1
GENERATION: Final = 2
ACTIONS_A_RULE: Final = 3

ROOT_RULE: Final = 0  # added to every grammar: it derives the start category

UNKNOWN: Final = -1  # the symbol of a word that the grammar lacks
FIRST_ARC: Final = -2  # in a derivation, arc n is FIRST_ARC - n, and a rule is its number

# Filters. They only save work, and are switched off to see what a failed parse could have done.
PREDICTION: Final = 1
LOOKAHEAD: Final = 2

# What sequencing rules make of an arc, unless they rule out every way to it.
REACHED: Final = 1
KEPT: Final = 2

EVERY_CLASH: Final = 1 << 20  # an allowance under which clashes are not even counted
