"""Semantic processes: PLISP, from Smith and Rawson, *A Multi-Processing Model of Natural Language Understanding*."""

from .primitives import Form, apply, current, evaluate, finish, form_of, splice, start, terminate
from .records import Argument, Process, Status
from .scheduler import DeadlockError
from .traces import Step, Trace

__all__ = [
    "Argument",
    "DeadlockError",
    "Form",
    "Process",
    "Status",
    "Step",
    "Trace",
    "apply",
    "current",
    "evaluate",
    "finish",
    "form_of",
    "splice",
    "start",
    "terminate",
]
