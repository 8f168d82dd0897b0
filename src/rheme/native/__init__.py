"""The native core. Its modules are typed Python that is compiled into one extension, `rheme._native`.

The modules that hold only constants, `terms.cells` and `parsing.flags`, can also be imported as they are.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .logic.expression import Expression
    from .logic.reduction import Reducer
    from .parsing.brackets import bracketed, bracketed_word
    from .parsing.forest import Derivations, Forest
    from .parsing.machine import Machine
    from .terms.arena import Arena
else:
    from rheme._native import (
        Arena,
        Derivations,
        Expression,
        Forest,
        Machine,
        Reducer,
        bracketed,
        bracketed_word,
    )

__all__ = [
    "Arena",
    "Derivations",
    "Expression",
    "Forest",
    "Machine",
    "Reducer",
    "bracketed",
    "bracketed_word",
]
