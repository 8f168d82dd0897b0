"""What checking a document finds."""

import json
from typing import Any, Literal, NamedTuple

from rheme.engines.failure import Failure

from ..terms import Term, free_variables, rewritten
from ..writers import smtlib, tptp


class Task(NamedTuple):
    """A claim, and the facts that are in scope for it."""

    facts: tuple[Term, ...]
    claim: Term

    def script(self, notation: Literal["smtlib", "tptp"]) -> str:
        """A sum is written as a function of its length, of which nothing is known."""
        summands: dict[Term, int] = {}

        def opaque(term: Term) -> Term | None:
            if term.symbol != "sum":
                return None
            number = summands.setdefault(term.parts[1], len(summands) + 1)
            return Term(f":sum {number}", (term.parts[0], *free_variables(term.parts[1]).values()), "", term.sort)

        claim, *facts = (rewritten(formula, opaque) for formula in (self.claim, *self.facts))
        return (smtlib if notation == "smtlib" else tptp).script(claim, tuple(facts))


class Step(NamedTuple):
    """A sentence. Its `line`, from 1, is that of the part to blame if it is not `ok`."""

    line: int
    verdict: str  # ok, false, unjustified, unknown or not-understood
    counterexample: dict[str, str] | None
    message: str
    text: str
    start: int
    end: int
    obligations: tuple[Task, ...]


class Report(NamedTuple):
    file: str
    text: str
    steps: tuple[Step, ...]
    error: Failure | None = None  # if the file could not be read

    @property
    def valid(self) -> bool:
        return self.error is None and self.first_bad_step is None

    @property
    def first_bad_step(self) -> Step | None:
        return next((step for step in self.steps if step.verdict != "ok"), None)

    @property
    def first_bad_line(self) -> int | None:
        return step.line if (step := self.first_bad_step) else None

    def to_json(self) -> str:
        """The line that `rheme check --json` writes."""
        fields = "line", "verdict", "counterexample", "message", "text"
        data: dict[str, Any] = {"file": self.file, "valid": self.valid, "first_bad_line": self.first_bad_line}
        data["steps"] = [{field: getattr(step, field) for field in fields} for step in self.steps]
        return json.dumps(data | {"error": self.error and self.error.as_data()}, ensure_ascii=False)
