"""Loading a grammar, and what can be done with one."""

import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from threading import Event
from time import perf_counter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from . import batch
from .engines.context import Context
from .engines.interface import RuleInterface
from .engines.nltk_runtime import NltkRuntime
from .engines.parser import Parse, parse_some
from .engines.runtime import Runtime
from .engines.sentence import Input
from .engines.sequencing import Morpheme, morphemes
from .errors import Diagnostic, GrammarError, GrammarWarning, RhemeError
from .features.values import Value
from .grammar.image import Image
from .grammar.loading import NOTATIONS, compile_text, find_grammar, load_image, read_grammar
from .limits import Limits
from .native import hash_name

if TYPE_CHECKING:
    from .engines.generation.enumerator import Sample
    from .engines.generation.generator import Realisation, Realiser
    from .engines.rewriting.files import Rewritten
    from .engines.scanner import Word
    from .engines.transfer import Transfer
    from .engines.typed_runtime import TypedRuntime

Result = TypeVar("Result")

WARNINGS_SHOWN = 5
DEFAULT_LIMITS = Limits()


class Grammar:
    """A compiled grammar. Any number of threads may use one at the same time."""

    def __init__(self, image: Image, name: str, path: Path, limits: Limits, settings: Mapping[str, Any]) -> None:
        self._folder = path.parent
        self._runtime: Runtime
        if image.typed:
            from .engines.typed_runtime import TypedRuntime

            self._runtime = TypedRuntime(image, limits.checked(), name, str(self._folder), settings)
        elif settings:
            raise GrammarError(f"{name} has no globals to set: only a .rheme grammar can.")
        else:
            self._runtime = NltkRuntime(image, limits.checked(), name)

    @property
    def name(self) -> str:
        return self._runtime.name

    @property
    def limits(self) -> Limits:
        return self._runtime.limits

    @property
    def rules(self) -> list[tuple[str, str]]:
        """The name of each rule, and its file and line. Each form of a paradigm that some word has is a rule."""
        return list(dict.fromkeys(map(self._runtime.rule_label, self._runtime.usable_rules())))

    @property
    def words(self) -> tuple[str, ...]:
        return self._runtime.words

    @property
    def deferred_features(self) -> tuple[str, ...]:
        """The features that no rule tests. They stay out of the forest until a reading is unpacked."""
        features = self._runtime.image.features
        return features.deferred if features else ()

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """Undefined and unreachable categories, probably misspelt features, and the like."""
        found = self._runtime.image.warnings
        return tuple(warning._replace(file=os.path.normpath(self._folder / warning.file)) for warning in found)

    def __repr__(self) -> str:
        return f"<Grammar {self.name}>"

    def parse(self, text: Input, *, relax: bool = False, context: Context | None = None) -> Parse:
        """Parse a sentence, a list of words or a lattice. Raises `LimitError` if it cannot be finished.

        With `relax`, what the grammar rejects gets the nearest readings that there are.
        A `context` helps to rank the readings, and takes in the best one.
        """
        [parse] = parse_some([text], self._runtime, None, relax)
        if isinstance(parse._outcome, RhemeError):
            raise parse._outcome
        return parse if context is None else parse._enter(context)

    def parse_document(
        self, texts: Iterable[Input], *, relax: bool = False, context: Context | None = None
    ) -> Iterator[Parse]:
        """Like `parse_many`, but one after another, each in the context of those before it."""
        batch.refuse_one_text(texts)
        shared = context or Context()
        return (parse_some([text], self._runtime, None, relax)[0]._enter(shared) for text in texts)

    def lattice(self, text: Input, *, pruned: bool = True) -> list[Morpheme]:
        """Every word that the lexicon finds in a text; if `pruned`, only those that the sequencing rules keep."""
        return [word for word in morphemes(text, self._runtime) if word.kept or not pruned]

    def call(self, function: str, *arguments: Any) -> Value:
        """Run a function of a `.rheme` grammar on dictionaries, lists, strings, numbers or values from a reading.

        Returns None if it fails, or returns nothing.
        """
        return self._typed().call(function, arguments)

    def transfer(self, source: Mapping[str, Any]) -> "Transfer":
        """Apply the `transfer` rules to a structure, such as a reading's `sem`. Raises `TransferError` if none does."""
        from .engines.transfer import transfer

        return transfer(self._typed(), source)

    def rewrite(self, *files: str | os.PathLike[str], write: bool = False) -> "list[Rewritten]":
        """Apply the `rewrite` rules to each entry in some files. With `write`, all of them change, or none."""
        from .engines.rewriting.engine import rewrite

        return rewrite(self._typed(), files, write)

    def analyse(self, word: str) -> "list[Word]":
        """Each entry and form of a `.rheme` grammar that is spelt like this."""
        return self._typed().scanner.analyses(word)

    def inflect(self, lemma: str) -> "list[Word]":
        """Each form of each entry with this lemma."""
        return [word for word in self._typed().scanner.entries(hash_name(lemma)) if word.paradigm]

    def generate(self, meaning: Any, best: int | None = 10, *, loose: bool = False) -> "list[Realisation]":
        """The best sentences, or all for None, that express a meaning. Raises `GenerationError` if none does.

        The meaning may be a reading, its `sem`, the same as dictionaries and lists, or the same as text.
        If `loose`, the grammar's `omit` and `assume` apply.
        """
        return (self._loose_generator if loose else self._generator).generate(meaning, best)

    @cached_property
    def _generator(self) -> "Realiser":
        from .engines.generation.generator import Realiser

        return Realiser(self._typed())

    @cached_property
    def _loose_generator(self) -> "Realiser":
        from .engines.generation.generator import Realiser

        return Realiser(self._typed(), loose=True)

    def enumerate(self, n: int | None = None, *, seed: int = 0, classes: Sequence[str] = ()) -> "Iterator[Sample]":
        """`n` random sentences, or endlessly many. `classes` are concepts that their words should be under."""
        from .engines.generation.enumerator import Enumerator

        return Enumerator(self._runtime, classes).samples(seed, count() if n is None else range(n))

    def rule_interface(self) -> RuleInterface:
        """The rules one by one, for an engine of your own."""
        return RuleInterface(self._runtime)

    def _typed(self) -> "TypedRuntime":
        from .engines.typed_runtime import TypedRuntime

        if not isinstance(self._runtime, TypedRuntime):
            raise GrammarError(f"{self.name} has no meanings, functions or paradigms: only a .rheme grammar can.")
        return self._runtime

    def parse_many(self, texts: Iterable[Input], jobs: int | None = None, *, relax: bool = False) -> Iterator[Parse]:
        """Parse on `jobs` threads, by default one for each core. The results stream out in order."""
        batch.refuse_one_text(texts)
        cancelled = Event()

        def work(inputs: list[Input]) -> tuple[int, list[Parse]]:
            parses = parse_some(inputs, self._runtime, cancelled, relax)
            return len(parses), parses

        return chain.from_iterable(batch.in_order(work, texts, jobs, batch.threads(cancelled)))

    def map(
        self,
        function: Callable[[Iterator[Parse]], Result],
        texts: Iterable[Input | batch.Pause],
        jobs: int | None = None,
        *,
        relax: bool = False,
    ) -> Generator[Result, None, None]:
        """Like `parse_many`, but on forked processes, which also share the work of `function`.

        It is given one run of parses after another to iterate over, and returns what can be pickled.
        """
        batch.refuse_one_text(texts)

        def work(inputs: list[Input]) -> tuple[int, Result]:
            deadline = perf_counter() + 10 * batch.CHUNK_SECONDS
            done = 0

            def run() -> Iterator[Parse]:
                nonlocal done
                for parse in parse_some(inputs, self._runtime, None, relax):
                    done += 1
                    yield parse
                    if perf_counter() > deadline:
                        return

            result = function(run())
            if not done:
                raise ValueError("the function given to `map` must iterate over its argument")
            return done, result

        return batch.in_order(work, texts, jobs, batch.processes)


def load(
    grammar: str | os.PathLike[str] = "en",
    *,
    limits: Limits = DEFAULT_LIMITS,
    settings: Mapping[str, Any] | None = None,
    warn: bool = True,
) -> Grammar:
    """Load a grammar file, or a shipped language by its code. Raises `GrammarError`; may issue a `GrammarWarning`.

    `settings` gives globals other first values than the grammar does.
    """
    path = find_grammar(grammar)
    return _announce(Grammar(load_image(path), os.fspath(grammar), path, limits, settings or {}), warn)


def loads(
    text: str,
    notation: Literal["rheme", "cfg", "pcfg", "fcfg"] = "rheme",
    *,
    limits: Limits = DEFAULT_LIMITS,
    settings: Mapping[str, Any] | None = None,
    warn: bool = True,
) -> Grammar:
    """Like `load`, from the text of a grammar. It imports from the current folder, and nothing is cached."""
    if notation not in NOTATIONS:
        raise ValueError(f"the notation must be one of {', '.join(NOTATIONS)}, not {notation!r}")
    path = Path("<string>")
    image = compile_text(text.encode(errors="replace"), notation, path, use_cache=False)
    return _announce(Grammar(image, str(path), path, limits, settings or {}), warn)


class Listing(NamedTuple):
    ir: str
    c: str


def emit(grammar: str | os.PathLike[str]) -> Listing:
    """Check a `.rheme` grammar, and give its IR and its C. This needs no C compiler."""
    from .grammar.language.build import Build
    from .grammar.language.emit_c import emit_c

    path = find_grammar(grammar)
    if path.suffix.lower() != ".rheme":
        raise GrammarError(f"{path} has no bodies to compile: only a .rheme grammar does.")
    build = Build(path, read_grammar(path), use_cache=False, runnable=False)
    build.image()
    return Listing("".join(f"{part}\n\n" for part in (*build.rules, *build.functions)), emit_c(build.functions))


def summarise(found: tuple[Diagnostic, ...], hint: str) -> str:
    """The first few warnings, with one of each kind if there is room, and how to see the rest."""
    firsts = {warning.code: warning for warning in reversed(found)}.values()
    shown = list(dict.fromkeys([*firsts, *found[:WARNINGS_SHOWN]]))[:WARNINGS_SHOWN]
    lines = [str(warning) for warning in sorted(shown, key=found.index)]
    return "\n".join([*lines, f"... and {len(found) - len(shown):,} more warnings; {hint}"][: len(found)])


def _announce(grammar: Grammar, warn: bool) -> Grammar:
    if warn and grammar.warnings:
        message = "\n" + summarise(grammar.warnings, "`grammar.warnings` has them all.")
        warnings.warn(message, GrammarWarning, stacklevel=3)
    return grammar
