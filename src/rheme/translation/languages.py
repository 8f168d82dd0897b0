"""A language as the translator uses it: its grammar, loaded once, as a reader and as a writer."""

from functools import cache, cached_property
from pathlib import Path

from rheme.engines.generation.generator import Realiser
from rheme.engines.typed_runtime import TypedRuntime
from rheme.errors import GrammarError
from rheme.grammar.loading import load_image
from rheme.grammar.shipped import shipped_grammars
from rheme.limits import Limits

from .scanning import ForgivingScanner

LIMITS = Limits(words=400, steps=3_000_000, memory=256)  # for one sentence; past them it is taken in parts


class Language:
    def __init__(self, name: str, path: Path) -> None:
        self.name = name
        self.runtime = TypedRuntime(load_image(path), LIMITS, name, str(path.parent), {})
        self.runtime.scanner = self.scanner = ForgivingScanner(self.runtime)

    @cached_property
    def realiser(self) -> Realiser:
        return Realiser(self.runtime, loose=True)


@cache
def language(name: str) -> Language:
    """By its code, or by the path of its grammar."""
    shipped = shipped_grammars()
    if name not in shipped and not name.endswith(".rheme"):
        raise GrammarError(f"there is no language `{name}`. Use {', '.join(shipped)}, or the path of a .rheme file.")
    return Language(name, shipped.get(name) or Path(name))
