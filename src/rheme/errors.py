"""What can go wrong, and how it is put to the user: where, what, and what to try."""

from typing import Any, Literal, NamedTuple


class Diagnostic(NamedTuple):
    """An error or a warning about a place in a grammar. Lines and columns count from 1."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    file: str
    line: int
    column: int
    source_line: str
    width: int = 1
    remedy: str = ""

    def __str__(self) -> str:
        skipped = max(0, self.column - 60)
        shown = self.source_line.replace("\t", " ")[skipped : skipped + 100]
        shown = "".join(letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}" for letter in shown)
        indent = self.column - 1 - skipped
        marks = "^" * max(1, min(self.width, len(shown) - indent))
        lines = [
            f"{self.severity}[{self.code}]: {self.message}",
            f"  {self.file}:{self.line}:{self.column}",
            f"  {self.line} | {shown}",
            f"  {' ' * len(str(self.line))} | {' ' * indent}{marks}",
        ]
        return "\n".join([*lines, f"  {self.remedy}"] if self.remedy else lines)


class RhemeError(Exception):
    """The base of rheme's errors. `code` names the kind, as `error.code` does in JSON."""

    code = "error"


class GrammarError(RhemeError):
    """A grammar cannot be loaded. `diagnostics` has each error that has a place in the file."""

    code = "grammar"

    def __init__(self, message: str, diagnostics: tuple[Diagnostic, ...] = ()) -> None:
        super().__init__(message)
        self.diagnostics = diagnostics


class GrammarWarning(UserWarning):
    """A grammar loaded, but probably does not say what its author meant."""


class SemanticsError(RhemeError):
    """A rule puts a value into a formula that cannot stand there."""

    code = "bad-semantics"


class ValueTypeError(RhemeError):
    """A value does not fit its type. `culprit` is the part of it that is wrong."""

    def __init__(self, code: str, culprit: object, problem: str, remedy: str) -> None:
        super().__init__(f"{problem}. {remedy}".strip())
        self.code, self.culprit, self.problem, self.remedy = code, culprit, problem, remedy


class BodyError(RhemeError):
    """A body or a function did something that has no result, such as dividing by zero."""

    code = "bad-body"

    def __init__(self, message: str, place: int = 0) -> None:
        super().__init__(message)
        self.place = place  # a module and a line, until the message names them


class GenerationError(RhemeError):
    """No sentence expresses a meaning. `parts` has the paths of what could not be said, with their values."""

    code = "unexpressed"

    def __init__(self, parts: list[str]) -> None:
        shown = ", ".join(f"`{part}`" for part in parts[:8]) or "just this"
        remedy = "Add a word or a rule for it, or what the meaning may lack, such as a tense."
        super().__init__(f"nothing in the grammar expresses {shown} here. {remedy}")
        self.parts = parts

    def __reduce__(self) -> tuple[Any, ...]:
        return GenerationError, (self.parts,)


class TransferError(RhemeError):
    """No rule transfers the source, or a part that it needs."""

    code = "no-transfer"


class WriteError(RhemeError):
    """A file cannot be replaced."""

    code = "unwritable"


class DialogError(RhemeError):
    """A dialog, or its language, time or zone, cannot be read. `id` is the dialog's own, if it has one."""

    def __init__(self, message: str, code: str = "bad-dialog", id: str | int | None = None) -> None:
        super().__init__(message)
        self.code, self.id = code, id


class TranslationError(RhemeError):
    """A language, a glossary or a catalogue cannot be used."""

    code = "bad-input"


class CancelledError(RhemeError):
    """Nobody is waiting for the result any more."""

    code = "cancelled"


_RAISE = "Raise it with --max-{0}, or Limits({0}=...) in Python."
_RUNAWAY = "If the input is short, look for a rule that can apply to its own result for ever."
_LIMITS = {
    "words": f"the input has more than {{1:,}} words. Split it into sentences. {_RAISE}",
    "nodes": f"the parse needs more than {{1:,}} nodes. {_RUNAWAY} {_RAISE}",
    "steps": f"the parse takes more than {{1:,}} steps. {_RUNAWAY} {_RAISE}",
    "memory": f"the item needs more than {{1:,}} MB. {_RUNAWAY} {_RAISE}",
    "seconds": f"the parse takes longer than {{1:g}} s. {_RAISE}",
    "cycles": f"counting the trees of cyclic rules needs more than {{1:,}} nodes. {_RAISE}",
    "readings": f"more than {{1:,}} readings would be listed. Ask for the best few, or the count. {_RAISE}",
    "formula": f"a formula has more than {{1:,}} parts. {_RUNAWAY}",
    "meaning": "the meaning has more than {1:,} features. Split it into sentences.",
    "depth": f"a value is nested more than {{1:,}} deep. {_RUNAWAY}",
    "alternatives": "one rule has to try more than {1:,} combinations of alternatives. Let it read fewer.",
    "body": "a body takes more than {1:,} steps. Look for a loop that does not end.",
    "calls": "functions call each other more than {1:,} deep. Look for a recursion that does not end.",
    "reductions": "a formula is not in normal form after {1:,} steps. Look for a function applied to itself.",
}


class LimitError(RhemeError):
    """A named limit was reached, so the answer is unknown; it does not mean that there is no parse."""

    code = "limit"

    def __init__(self, limit: str, value: float) -> None:
        super().__init__(f"limit `{limit}` reached: " + _LIMITS[limit].format(limit, value))
        self.limit = limit
        self.value = value

    def __reduce__(self) -> tuple[Any, ...]:
        return LimitError, (self.limit, self.value)


class WorkerError(RhemeError):
    """A worker process ended without its results."""

    code = "worker"


class PrologError(RhemeError):
    """Prolog threw `term`, and nothing caught it. A Python predicate raises one to throw."""

    code = "prolog"

    def __init__(self, term: object, message: str = "") -> None:
        super().__init__(message or repr(term))
        self.term = term
