"""Checking a document: each definition, theorem and proof in turn."""

import re
from bisect import bisect_right
from contextlib import suppress
from functools import partial
from itertools import count

from ..elaboration import Environment, closed, elaborated
from ..proving.counterexamples import counterexample
from ..proving.encoding import Strength
from ..proving.prover import Prover
from ..reading import NotUnderstoodError, Reading, Sentence, grammar
from ..scoping import opened
from ..semantics.context import Memory
from ..signature import BOOL, SET
from ..statements import State
from ..terms import (
    FALSE,
    SERIALS,
    TRUE,
    MeaningError,
    Term,
    both,
    conjuncts,
    fresh,
    renamed_apart,
    substituted,
    subterms,
    variable,
    written_name,
)
from ..tokens import WORD, Token
from .blocks import ASSUMED, HYPOTHESIS, WITNESSED, bound, facts_of
from .documents import Section, sections_of
from .following import Follower, Obligation
from .results import PLAINLY_FALSE, Report, Step, Task
from .steps import pieces_of

MOST_CHARACTERS = 200_000
FIRST_SERIAL = 10**12
MOST_PROSE = 5  # sentences before a theorem
MOST_SENTENCES = 300  # in a proof


class Checker:
    def __init__(self, text: str) -> None:
        self.text = text
        self.line_starts = [0, *(match.end() for match in re.finditer(r"\n", text))]
        self.steps: list[Step] = []
        self.context = State()
        self.results: list[Term] = []

    def note(
        self, start: int, end: int, verdict: str, message: str = "", at: int | None = None, **more: object
    ) -> None:
        line = bisect_right(self.line_starts, start if at is None else at)
        self.steps.append(Step(line, verdict, None, message, self.text[start:end], start, end, ())._replace(**more))  # type: ignore[arg-type]

    def run(self) -> list[Step]:
        if len(self.text) > MOST_CHARACTERS:
            self.note(0, 0, "not-understood", f"a document may have at most {MOST_CHARACTERS:,} characters. Split it")
            return self.steps
        sections = [*sections_of(self.text)]
        sections = [
            one
            for one, after in zip(sections, [*sections[1:], None], strict=False)
            if one.kind != "prose" or (after and after.kind == "theorem")
        ]
        for before, section, after in zip([None, *sections], sections, [*sections[1:], None], strict=False):
            if section.kind == "proof" and not (before and before.kind == "theorem"):
                self.note(section.start, section.start, "not-understood", "no theorem comes before this proof")
            elif section.kind == "prose":
                self._prose(section)
            elif section.kind != "proof":
                self._statement(section, after if after and after.kind == "proof" else None)
        if not any(section.kind in ("theorem", "proof") for section in sections):
            self.note(
                0, 0, "not-understood", "there is no theorem. Begin one with `Theorem.`, and its proof with `Proof.`"
            )
        return self.steps

    def _prose(self, section: Section) -> None:
        """Definitions and suppositions just before a theorem hold from there on. The rest is not read."""
        for tokens in section.sentences[-MOST_PROSE:]:
            with suppress(NotUnderstoodError):
                sentence = Sentence(tokens, self.text, self.context.memory)
                reading, (state, _) = next(sentence.readings(partial(_after, self.context)))
                if all(move.act in ("assume", "define") for move in reading.moves):
                    self.context = state._replace(moves=tuple(move for move in state.moves if move.act == "assume"))

    def _statement(self, section: Section, proof: Section | None) -> None:
        state, formula = self.context, None
        for tokens in section.sentences:
            sentence = Sentence(tokens, self.text, state.memory, defining=section.kind == "definition")
            try:
                _, (state, formula) = next(sentence.readings(partial(_after, state)))
            except NotUnderstoodError as error:
                self.note(tokens[0].start, tokens[-1].end, "not-understood", str(error), error.start)
                return
        self.context = self.context._replace(memory=self.context.memory._replace(vocabulary=state.memory.vocabulary))
        if section.kind == "definition" and any(move.act == "define" for move in state.moves):
            return
        if section.kind == "definition" and formula and all(move.act == "assume" for move in state.moves):
            self.context = state
            return
        if formula is None or not any(move.act == "claim" for move in state.moves) or section.kind == "definition":
            what = "defines nothing" if section.kind == "definition" else "claims nothing"
            self.note(section.start, section.end, "not-understood", f"this {what}")
        elif section.kind == "axiom":
            self.results.append(closed(formula[0]))
        elif proof is None:
            self.note(
                section.start, section.end, "unjustified", "this has no proof. To take it for granted, call it `Fact.`"
            )
        else:
            first = len(self.steps)
            hypothesis, conclusion, environment = _opened_theorem(*formula)
            _Proof(self, proof, state.memory, Follower(self.results, hypothesis, conclusion, environment)).run()
            if all(step.verdict == "ok" for step in self.steps[first:]):
                self.results.append(renamed_apart(closed(bound("forall", (), hypothesis, conclusion))))


def _after(state: State, reading: Reading) -> tuple[State, tuple[Term, Environment]]:
    return (after := state.after(reading)), elaborated(after.folded(0))


def _opened_theorem(formula: Term, environment: Environment) -> tuple[Term, Term, Environment]:
    """Its hypotheses and its conclusion, with its universal variables free under the names that the text gives them."""
    hypotheses, sorts, kinds = [], dict(environment.sorts), dict(environment.kinds)
    while formula.symbol in ("forall", "implies"):
        names, (witnesses, hypothesis) = {}, opened(formula.parts[0], set())
        for one in (*formula.parts[2:], *(one for one in witnesses if written_name(one))):
            name = one.text.partition("#")[0]
            names[one.text] = own = (
                one._replace(text=name) if name and name not in sorts else fresh(one._replace(text=""))
            )
            sorts[own.text], kinds[own.text] = own.sort, _kind_of(own)
        unnamed = tuple(one for one in witnesses if not written_name(one))
        hypotheses.append(substituted(bound("exists", unnamed, TRUE, hypothesis), names))
        formula = substituted(formula.parts[1], names)
    if sorts.get("U") == SET and any(part.symbol == "complement" for part in subterms(both(*hypotheses, formula))):
        element = fresh(variable("u", SET))  # complements are taken within U
        hypotheses.append(bound("forall", (element,), TRUE, Term("member", (element, variable("U", SET)), "", BOOL)))
    return both(*hypotheses), formula, environment._replace(sorts=sorts, kinds=kinds)


def _kind_of(one: Term) -> str:
    return (
        "Number"
        if one.sort in ("Int", "Real")
        else "Element"
        if one.sort == SET and not one.text[0].isupper()
        else one.sort
    )


class _Proof:
    def __init__(self, checker: Checker, section: Section, memory: Memory, follower: Follower) -> None:
        self.checker, self.section = checker, section
        self.memory = memory._replace(mentions=tuple(m for m in memory.mentions if "#" not in str(m.group)))
        self.follower = follower
        self.steps_of_pieces: dict[int, int] = {}
        self.repeated: list[int] = []
        for tokens in section.sentences:
            if any(token.kind == WORD and _speaks_of_induction(token.text) for token in tokens):
                self.follower.use_induction({token.text for token in tokens[-1:]})
                break

    def run(self) -> None:
        checker, first = self.checker, len(self.checker.steps)
        if len(self.section.sentences) > MOST_SENTENCES:
            message = f"a proof may have at most {MOST_SENTENCES} sentences. Split it into lemmas"
            checker.note(self.section.start, self.section.start, "not-understood", message)
            return
        for tokens in self.section.sentences:
            try:
                self._sentence(tokens)
            except NotUnderstoodError as error:
                checker.note(tokens[0].start, tokens[-1].end, "not-understood", str(error), error.start)
            except MeaningError as error:
                checker.note(tokens[0].start, tokens[-1].end, "not-understood", str(error))
        if (
            any(step.verdict != "ok" for step in checker.steps[first:])
            or (ending := self.follower.conclusion()).outcome
        ):
            return
        if len(checker.steps) == first:
            checker.note(self.section.start, self.section.end, "ok")
        index = self.repeated[0] if self.repeated else len(checker.steps) - 1
        reason = ending.outcome.reason if self.repeated else "the proof ends here, but the theorem has not been reached"
        step = self._judged(checker.steps[index], ending, reason)
        is_refuted = step.verdict == "false" and not self.repeated
        checker.steps[index] = (
            step._replace(message="the proof ends here, but the theorem is false") if is_refuted else step
        )

    def _sentence(self, tokens: list[Token]) -> None:
        follower, checker = self.follower, self.checker
        memory = self.memory._replace(known=follower.known, claims=follower.names.keys())

        def accept(reading: Reading) -> None:
            if any(move.act == "define" for move in reading.moves):
                raise MeaningError("a definition belongs before the theorem")
            follower.try_reading([piece for move in reading.moves for piece in pieces_of(move)])

        sentence = Sentence(tokens, checker.text, memory)
        sentence.is_in_proof = True
        reading, _ = next(sentence.readings(accept))
        self.memory, start, end = reading.memory, tokens[0].start, tokens[-1].end
        checker.note(start, end, "ok")
        for piece in (piece for move in reading.moves for piece in pieces_of(move)):
            places = [reading.places.get(part) for part in conjuncts(_core(piece.formula))]
            for number, obligation in enumerate(follower.follow(piece)):
                place = places[min(number, len(places) - 1)] if places else None
                self._note(obligation, start, end, place)
            self.steps_of_pieces[follower.count] = len(checker.steps) - 1

    def _note(self, obligation: Obligation, start: int, end: int, place: int | None) -> None:
        steps = self.checker.steps
        task = Task(tuple(fact.formula for fact in facts_of(obligation.stack)), obligation.claim)
        step = steps[-1] = steps[-1]._replace(obligations=(*steps[-1].obligations, task))
        if obligation.is_repeated:
            self.repeated.append(len(steps) - 1)
        elif obligation.outcome and len(obligation.stack) == 1:
            self.repeated.clear()
        if obligation.earlier and (index := self.steps_of_pieces.get(obligation.earlier[0])) is not None:
            steps[index] = steps[index]._replace(verdict="unjustified", message=obligation.earlier[1])
        if not obligation.outcome and step.verdict == "ok":
            line = bisect_right(self.checker.line_starts, place) if place else step.line
            steps[-1] = self._judged(step._replace(line=line), obligation, obligation.outcome.reason)

    def _judged(self, step: Step, obligation: Obligation, reason: str) -> Step:
        facts = facts_of(obligation.stack)
        for origins in ((HYPOTHESIS, ASSUMED, WITNESSED), (ASSUMED, WITNESSED)):
            given = [fact.formula for fact in facts if fact.origin in origins]
            if (values := counterexample(given, obligation.claim)) is not None:
                return step._replace(verdict="false", counterexample=values, message=PLAINLY_FALSE)
            if not Prover(given).derivation(FALSE, Strength.DEFINITIONS):
                break
        if obligation.outcome.gave_up:
            return step._replace(
                verdict="unknown", message="this could be neither proved nor refuted. Take smaller steps"
            )
        return step._replace(verdict="unjustified", message=reason)


def _core(formula: Term) -> Term:
    while formula.symbol in ("by", "where", "exists", "loose"):
        formula = formula.parts[formula.symbol in ("exists", "loose")]
    return formula


def _speaks_of_induction(word: str) -> bool:
    return (
        any(entry.arguments.get("means") == "induction" for entry in grammar().analyse(word)) or word.lower() == "base"
    )


def check_text(text: str, name: str = "<text>") -> Report:
    text = re.sub(r"\r\n?", "\n", text)
    # The names of variables can sway how much effort z3 needs, so they must not depend on what was checked before.
    serials = SERIALS.set(count(FIRST_SERIAL))
    try:
        return Report(name, text, tuple(Checker(text).run()))
    finally:
        SERIALS.reset(serials)
