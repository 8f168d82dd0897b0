"""The readings of one sentence, from the likeliest parse on, and what to say if it has none."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from rheme.api import Grammar, load
from rheme.engines.parser import Parse
from rheme.errors import LimitError
from rheme.grammar.shipped import LANGUAGES
from rheme.limits import Limits
from rheme.processes import Argument, Form, Trace, current, evaluate
from rheme.spelling import Speller, did_you_mean

from .lattices import Words
from .semantics.context import CONTEXT, Context, Memory, Mention
from .semantics.forms import Forms
from .semantics.values import Move
from .terms import MeaningError, Term
from .tokens import WORD, Token

Result = TypeVar("Result")

MOST_TOKENS = 400  # in a sentence
MOST_PARSES = 40
MOST_MENTIONS = 24  # that later sentences can refer to
MOST_TRIES = 12  # combinations of choices for one parse
SIGNS = {"adjective": "△", "symmetric": "△", "noun": "□", "nouns": "▣", "verb": "▷", "verbs": "▶"}


class NotUnderstoodError(Exception):
    """`start` and `end` are offsets in the text."""

    def __init__(self, code: str, message: str, start: int, end: int) -> None:
        super().__init__(message)
        self.code, self.start, self.end = code, start, end


class Reading(NamedTuple):
    moves: tuple[Move, ...]
    memory: Memory  # with this sentence's mentions
    reason: str  # why it comes after the first
    trace: Trace | None
    places: dict[Term, int]  # where in the text some of the formulas are claimed


async def remember(passage: Argument) -> tuple[tuple[Move, ...], list[Mention]]:
    """The moves, and what they mention, the latest first."""
    moves = await passage
    phrases = (process for process in current().below() if process.attributes.get("label") == "NP")
    return moves, [mention for phrase in phrases for mention in phrase.attributes.get("mentions", ())]


@cache
def grammar() -> Grammar:
    return load(LANGUAGES / "mathematics" / "mathematics.rheme", limits=Limits(steps=30_000_000), warn=False)


class Sentence:
    def __init__(
        self, tokens: list[Token], text: str, memory: Memory, *, defining: bool = False, seed: int | None = None
    ) -> None:
        """If it is `defining`, it stands under the heading of a definition."""
        self.tokens, self.text, self.memory, self.defining, self.seed = tokens, text, memory, defining, seed
        self.is_traced = self.is_in_proof = False
        self.problems: list[tuple[MeaningError, Words]] = []
        self.failed: list[tuple[Parse, Words]] = []

    def readings(
        self, accept: Callable[[Reading], Result], most: int = MOST_PARSES
    ) -> Iterator[tuple[Reading, Result]]:
        """Those that make sense to their processes and to `accept`, which may raise `MeaningError`."""
        if len(self.tokens) > MOST_TOKENS:
            message = f"a sentence may have at most {MOST_TOKENS} words and signs. Split it"
            raise NotUnderstoodError("limit", message, self.tokens[0].start, self.tokens[-1].end)
        found = False
        for words in self._lattices():
            try:
                parse = grammar().parse(words.lattice())
                self.failed += [(parse, words)] * (not parse)
                for rank, derivation in enumerate(islice(parse, most)):
                    for pair in self._variants(derivation.tree, words, accept, "a less likely parse" * bool(rank)):
                        found = True
                        yield pair
            except (LimitError, RecursionError):
                if not found:
                    raise NotUnderstoodError(
                        "limit", "the sentence is too intricate. Split it", *words.offsets(None)
                    ) from None
            if found:
                return
        raise self._refusal()

    def _lattices(self) -> Iterator[Words]:
        """A new word is expected under the heading of a definition, and allowed in a sentence that says so."""
        known, defined = (
            self.memory.known,
            {text: SIGNS[word.arguments["sign"]] for text, word in self.memory.vocabulary.items()},
        )
        if self.defining:
            yield Words(self.tokens, known, defined, coining=True, headed=True)
        plain, hinted = (partial(Words, self.tokens, known, defined, may_be_hint=one) for one in (None, _may_be_hint))
        yield from (words() for words in ((hinted, plain) if self.is_in_proof else (plain, hinted)))
        if not self.defining:
            yield Words(self.tokens, known, defined, coining=True)
            if any(token.stressed for token in self.tokens):
                yield Words(self.tokens, known, defined, coining=True, headed=True, only_stressed=True)

    def _variants(
        self, tree: Any, words: Words, accept: Callable[[Reading], Result], reason: str
    ) -> Iterator[tuple[Reading, Result]]:
        """With each choice of its processes made otherwise, in turn."""
        try:
            form = Forms(words.texts, self.memory.vocabulary).of(tree)
        except MeaningError as error:
            self.problems.append((error, words))
            return
        pending: list[tuple[dict[tuple[Any, ...], int], str]] = [({}, reason)]
        has_served = False
        for tries, (forced, why) in enumerate(pending):
            if tries == MOST_TRIES or (has_served and not why):
                continue
            context = Context(self.memory, forced)
            try:
                reading = self._evaluated(form, context, words, why)
                result = accept(reading)
                has_served = True
                yield reading, result
            except MeaningError as error:
                self.problems.append((error, words))
            if len(pending) < MOST_TRIES:
                last = max(forced, default=())
                for place, _, reasons in sorted(choice for choice in context.choices if choice.place > last):
                    pending += [({**forced, place: number}, text) for number, text in enumerate(reasons, 1)]

    def _evaluated(self, form: Form, context: Context, words: Words, reason: str) -> Reading:
        trace = Trace() if self.is_traced else None
        token = CONTEXT.set(context)
        try:
            moves, mentions = evaluate(Form(remember, form), seed=self.seed, trace=trace)
        finally:
            CONTEXT.reset(token)
        if context.doubts:
            raise context.doubts[0]
        recent = (*mentions, *self.memory.mentions)[:MOST_MENTIONS]
        places = {formula: words.offsets((column, column + 1))[0] for formula, column in context.places.items()}
        modulus = context.moduli[max(context.moduli)] if context.moduli else self.memory.modulus
        return Reading(
            moves, self.memory._replace(mentions=recent, series=context.series, modulus=modulus), reason, trace, places
        )

    def _refusal(self) -> NotUnderstoodError:
        if problems := [pair for pair in self.problems if pair[1].is_plain or pair[0].code != "no-parse"]:
            error, words = problems[0]
            return NotUnderstoodError(error.code, str(error), *words.offsets(error.span))
        if unknown := [token for token in self.tokens if token.kind == WORD and self._is_unknown(token)]:
            return self._unknown(unknown[-1 if self.is_in_proof else 0])
        parse, words = next(pair for pair in self.failed if pair[1].is_plain)
        failure = parse.error
        assert failure
        if failure.code in ("unknown-word", "unexpected-word"):
            position = (failure.details["words"][0] if failure.code == "unknown-word" else failure.details)["position"]
            start, end = words.offsets((position, position + 1))
            is_sign = failure.code == "unknown-word" and not self.text[start].isalpha()
            problem = "is not a known sign" if is_sign else "cannot come here"
            return NotUnderstoodError(
                "unknown-word" if is_sign else "unexpected-word", f"`{self.text[start:end]}` {problem}", start, end
            )
        if failure.code == "unexpected-end":
            return NotUnderstoodError(
                failure.code, "the sentence is not complete", self.tokens[-1].start, self.tokens[-1].end
            )
        message = "the words are known, but do not fit together. Look for a missing word or a slip of agreement"
        return NotUnderstoodError("no-parse", message, *words.offsets(None))

    def _is_unknown(self, token: Token) -> bool:
        """Any word may be part of a hint, so the parser calls none unknown."""
        word = token.text.lower()
        is_defined = any(word in term.split() for term in self.memory.vocabulary)
        return (
            len(word) > 2
            and not (self.is_in_proof and word.endswith("ing"))
            and word not in _known_words()
            and not is_defined
            and not set(word) <= self._letters()
        )

    def _letters(self) -> set[str]:
        return {*self.memory.known, *(token.text for token in self.tokens if len(token.text) == 1)}

    def _unknown(self, token: Token) -> NotUnderstoodError:
        advice = did_you_mean(Speller(sorted(_known_words())).near(token.text)) or "Define it, or use other words."
        return NotUnderstoodError(
            "unknown-word", f"`{token.text}` is not a known word. {advice}", token.start, token.end
        )


@lru_cache(4096)
def _may_be_hint(word: str) -> bool:
    return all(entry.paradigm != "telling" for entry in grammar().analyse(word))


@cache
def _known_words() -> frozenset[str]:
    return frozenset(re.findall(r"(?<!\\)\b[a-z]+", " ".join(grammar().words).lower()))
