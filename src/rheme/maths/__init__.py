"""Mathematical English: statements to first-order logic, and the checking of proofs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .statements import Alternative, Formalization, Formula, formalize, formalize_document, formalize_many

if TYPE_CHECKING:
    from .proofs import Report, Step, Task, check, check_many, check_text, html_page
else:
    # The checker needs z3, which takes longer to import than a statement takes to read.
    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".proofs", __name__), name)


__all__ = [
    "Alternative",
    "Formalization",
    "Formula",
    "Report",
    "Step",
    "Task",
    "check",
    "check_many",
    "check_text",
    "formalize",
    "formalize_document",
    "formalize_many",
    "html_page",
]
