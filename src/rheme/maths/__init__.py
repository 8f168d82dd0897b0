"""Mathematical English: statements to first-order logic, and the checking of proofs."""

from .statements import Alternative, Formalization, Formula, formalize, formalize_document

__all__ = ["Alternative", "Formalization", "Formula", "formalize", "formalize_document"]
