"""What checking a document finds."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from rheme.engines.failure import Failure
from rheme.files import write_atomically

from ..terms import Term, free_variables, rewritten
from ..writers import smtlib, tptp

PLAINLY_FALSE = "this is false"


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
        return (smtlib.script if notation == "smtlib" else tptp.script)(claim, tuple(facts))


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

    @property
    def remark(self) -> str:
        values = ", ".join(f"{name} = {value}" for name, value in (self.counterexample or {}).items())
        parts = [self.message] * (not values or self.message != PLAINLY_FALSE) + [f"take {values}"] * bool(values)
        return f"{self.verdict}: {': '.join(parts)}"


class Line(NamedTuple):
    """Of the text, with what belongs in its margin."""

    number: int
    text: str
    mark: str
    faults: list[Step]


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

    @property
    def summary(self) -> str:
        if step := self.first_bad_step:
            return f"not valid: line {step.line} is {step.verdict.replace('-', ' ')}"
        return "could not be read" if self.error else "valid"

    def lines(self) -> Iterator[Line]:
        by_line = defaultdict(list)
        for step in self.steps:
            by_line[step.line].append(step)
        for number, text in enumerate(self.text.removesuffix("\n").split("\n"), 1):
            faults = [step for step in by_line[number] if step.verdict != "ok"]
            yield Line(number, text, "✗" if faults else "✓" * bool(by_line[number]), faults)

    def export(self, folder: Path) -> None:
        """As `line-N-K.smt2` and `line-N-K.p`, for the Kth obligation of line N."""
        counts = Counter[int]()
        for line, task in ((step.line, task) for step in self.steps for task in step.obligations):
            counts[line] += 1
            write_atomically(folder / f"line-{line}-{counts[line]}.smt2", task.script("smtlib").encode())
            write_atomically(folder / f"line-{line}-{counts[line]}.p", task.script("tptp").encode())

    def to_json(self) -> str:
        """The line that `rheme check --json` writes."""
        fields = "line", "verdict", "counterexample", "message", "text"
        data: dict[str, Any] = {"file": self.file, "valid": self.valid, "first_bad_line": self.first_bad_line}
        data["steps"] = [{field: getattr(step, field) for field in fields} for step in self.steps]
        return json.dumps(data | {"error": self.error and self.error.as_data()}, ensure_ascii=False)
