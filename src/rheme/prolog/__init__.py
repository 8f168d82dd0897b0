"""Prolog: ISO, with the extensions that language programs use."""

from rheme.errors import PrologError

from .engine import Engine
from .extension import Query, String, Term, Var

__all__ = ["Engine", "PrologError", "Query", "String", "Term", "Var"]
