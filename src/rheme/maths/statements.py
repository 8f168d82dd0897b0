"""Statements of one or more sentences, as one closed formula."""

import json
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from rheme import batch
from rheme.engines.failure import Failure
from rheme.processes import Trace

from .counting import uncounted
from .elaboration import closed, elaborated
from .reading import NotUnderstoodError, Reading, Sentence
from .scoping import bound_names, opened, settled, widened
from .semantics.context import Memory
from .semantics.values import Move
from .terms import (
    TRUE,
    MeaningError,
    Term,
    both,
    conjuncts,
    free_variables,
    fresh,
    make,
    quantified,
    rewritten,
    subterms,
)
from .tokens import Token, sentences_of, tokens_of
from .vocabulary import defined_words
from .writers import Notation, writer

MOST_MOVES = 200  # that a statement, or the context of a document, may have
MOST_LISTED = 6  # parses of a sentence that are tried for the other readings
HEADINGS = frozenset({"theorem", "lemma", "proposition", "corollary", "claim", "definition", "exercise", "fact"})


class Formula:
    """A closed formula. `str` gives it in Unicode."""

    def __init__(self, term: Term) -> None:
        self.term = term

    def to(self, notation: Notation) -> str:
        return writer(notation).dumps(self.term)

    def script(self, notation: Notation) -> str:
        """A whole file for a prover, with the declarations, and the formula as its goal."""
        return writer(notation).script(self.term)

    def __str__(self) -> str:
        return self.to("text")

    def __repr__(self) -> str:
        return f"<Formula {self}>"


class Alternative(NamedTuple):
    formula: Formula
    lost_because: str | None


class State(NamedTuple):
    memory: Memory = Memory()
    moves: tuple[Move, ...] = ()  # settled

    def after(self, reading: Reading) -> "State":
        memory, moves = reading.memory, [*self.moves]
        for act, formula, mark in reading.moves:
            known, act = memory.known, "claim" if act == "plan" and formula != TRUE else act
            formula = settled(formula, known, assumed=act == "assume")
            if act == "assume":
                witnesses, formula = opened(uncounted(formula), known)
                known = {*known, *free_variables(formula), *(one.text for one in witnesses)}
            elif act == "define":
                supposed = tuple(part for move in moves if move.act == "assume" for part in conjuncts(move.formula))
                words = defined_words(formula, supposed, memory.vocabulary)
                memory = memory._replace(vocabulary={**memory.vocabulary, **words})
            elif act == "label" and mark == "turn":
                continue
            elif act != "claim":
                raise MeaningError("this belongs in a proof. It states nothing", code="no-parse")
            memory = memory._replace(known=known)
            moves.append(Move(act, formula, mark))
        if len(moves) > MOST_MOVES:
            raise MeaningError(f"a statement and its context may have at most {MOST_MOVES} sentences", code="limit")
        return State(memory, tuple(moves))

    def folded(self, first: int) -> Term:
        """Each supposition governs what follows it. Definitions, and what is taken, count if nothing else is said."""
        acts = {move.act for move in self.moves[first:]}
        kept = "claim" if "claim" in acts else "define"
        rest = TRUE
        for index, (act, formula, _) in reversed([*enumerate(self.moves)]):
            if act == "assume":
                shown = _as_claim(formula) if index >= first and acts == {"assume"} else TRUE
                rest = make("implies", rewritten(formula, _untaken), both(shown, rest))
            elif act == kept:
                names = bound_names(formula) & free_variables(rest).keys() - self.memory.known
                rest = widened(make("and", formula, rest), names) if names else both(formula, rest)
        return rest


def _untaken(term: Term) -> Term | None:
    return TRUE if term.symbol == "taken" else None


def _as_claim(formula: Term) -> Term:
    """ "Take its powerset" claims that there is one."""
    taken = [term for part in conjuncts(formula) if part.symbol == "taken" for term in part.parts]
    names = [fresh(Term("variable", (), "X")) for _ in taken]
    equations = both(*(make("=", *pair) for pair in zip(names, taken, strict=True)))
    return quantified("exists", names, TRUE, equations) if taken else TRUE


def without_heading(sentences: list[list[Token]]) -> Iterator[tuple[list[Token], bool]]:
    """Each with whether it stands under "Definition"."""
    defining = False
    for tokens in sentences:
        if tokens[0].text.lower() in HEADINGS:
            colon = next((n for n, token in enumerate(tokens[:4]) if token.text == ":"), len(tokens))
            if colon <= 3 and all(token.kind != "word" for token in tokens[1:colon]):
                defining, tokens = tokens[0].text.lower() == "definition", tokens[colon + 1 :]
        if tokens:
            yield tokens, defining


class Formalization:
    """The formula of a statement, or the `error` that says which part was not understood. It is true with a formula."""

    def __init__(self, text: str, before: State, *, in_document: bool, seed: int | None, trace: bool) -> None:
        self.text = text
        self.formula: Formula | None = None
        self.error: Failure | None = None
        self.traces: list[Trace] = []
        """With `trace=True`, one for each sentence."""
        self._before = self._after = before
        self._seed = seed
        self._sentences = [*without_heading([*sentences_of(tokens_of(text), text)])]
        try:
            self._read(trace, in_document)
        except NotUnderstoodError as error:
            details = {"part": text[error.start : error.end], "start": error.start, "end": error.end}
            self.error = Failure(error.code, _as_sentence(str(error)), details)

    def _readings(self, index: int, state: State, **options: Any) -> Iterator[tuple[Reading, tuple[State, Term]]]:
        tokens, defining = self._sentences[index]
        sentence = Sentence(tokens, self.text, state.memory, defining=defining, seed=self._seed)
        sentence.is_traced = options.pop("trace", False)

        def accept(reading: Reading) -> tuple[State, Term]:
            term = closed(elaborated((after := state.after(reading)).folded(len(self._before.moves)))[0])
            if any(part.symbol == "sum" for part in subterms(term)):
                raise MeaningError("a sum of any number of terms has no first-order formula")
            return after, term

        return sentence.readings(accept, **options)

    def _read(self, trace: bool, in_document: bool) -> None:
        state, term = self._before, TRUE
        self._states = []
        for index in range(len(self._sentences)):
            self._states.append(state)
            reading, (state, term) = next(self._readings(index, state, trace=trace))
            self.traces += [reading.trace] if reading.trace else []
        own = state.moves[len(self._before.moves) :]
        if not any(move.act != "assume" or _as_claim(move.formula) != TRUE or in_document for move in own):
            raise NotUnderstoodError("no-claim", "this claims nothing. Go on with `Then ...`", 0, len(self.text))
        self.formula, self._after = Formula(term), state

    def __bool__(self) -> bool:
        return self.formula is not None

    @cached_property
    def readings(self) -> list[Alternative]:
        """The best, and then those that differ from it in one sentence."""
        if self.formula is None:
            return []
        found = {str(self.formula): Alternative(self.formula, None)}
        for index, state in enumerate(self._states):
            with suppress(NotUnderstoodError):
                for reading, (after, term) in islice(self._readings(index, state, most=MOST_LISTED), 1, None):
                    for later in range(index + 1, len(self._sentences)):
                        after, term = next(self._readings(later, after))[1]
                    found.setdefault(str(Formula(term)), Alternative(Formula(term), reading.reason))
        return [*found.values()]

    def to_json(self, notation: Notation = "text") -> str:
        """The line that `rheme formalize --json` writes."""
        data: dict[str, Any] = {"text": self.text, "formula": self.formula and self.formula.to(notation)}
        if notation in ("smtlib", "tptp", "lean"):
            data[notation] = self.formula and self.formula.script(notation)
        data["readings"] = [{"formula": one.to(notation), "lost_because": why} for one, why in self.readings]
        return json.dumps(data | {"error": self.error and self.error.as_data()}, ensure_ascii=False)

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("text", "formula", "error", "traces", "readings")}

    def __repr__(self) -> str:
        return f"<Formalization {self.formula or self.error}>"


def _as_sentence(message: str) -> str:
    return message.strip() + "." * (not message.strip().endswith((".", "?")))


def formalize(text: str, *, seed: int | None = None, trace: bool = False) -> Formalization:
    """`seed` shuffles the order in which the semantic processes run, which must not matter."""
    return Formalization(text, State(), in_document=False, seed=seed, trace=trace)


def formalize_many(texts: Iterable[str | batch.Pause], jobs: int | None = None) -> Generator[Formalization, None, None]:
    """Each by itself, in order, on several cores."""
    batch.refuse_one_text(texts)
    return batch.one_by_one(batch.mapped(formalize, texts, jobs))


def formalize_document(
    texts: Iterable[str], *, seed: int | None = None, trace: bool = False
) -> Generator[Formalization, None, None]:
    """Each in the context of what those before it suppose, mention and define."""
    batch.refuse_one_text(texts)
    state = State()
    for text in texts:
        yield (result := Formalization(text, state, in_document=True, seed=seed, trace=trace))
        state = result._after._replace(moves=tuple(move for move in result._after.moves if move.act == "assume"))
