"""What `rheme._prolog` offers. Its source is `native/prolog`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rheme.native.prolog.core import Core, Query
    from rheme.native.prolog.generated import known_atoms
    from rheme.native.prolog.values import String, Term, Var
else:
    from rheme._prolog import Core, Query, String, Term, Var, known_atoms

__all__ = ["Core", "Query", "String", "Term", "Var", "known_atoms"]
