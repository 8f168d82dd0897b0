"""A language as the translator uses it: its grammar, as a reader and as a writer."""

from functools import cache, cached_property, lru_cache
from pathlib import Path

from rheme.engines.generation.generator import Realiser
from rheme.engines.hierarchy import REMEMBERED, concept_key
from rheme.engines.typed_runtime import TypedRuntime
from rheme.errors import TranslationError
from rheme.grammar.image import Image
from rheme.grammar.language.code import CONSTANT
from rheme.grammar.loading import load_image
from rheme.grammar.shipped import shipped_grammars
from rheme.limits import Limits
from rheme.native import hash_name

from .scanning import ForgivingScanner, UnaccentedScanner

QUOTATION_MARKS = ("„", "“"), ("«", "»"), ("“", "”")
LIMITS = Limits(words=400, steps=3_000_000, memory=256)  # for one analysis; past them, the text is taken in parts


class Language:
    """Known by its code, or by the path of its grammar."""

    def __init__(self, name: str) -> None:
        path = _path_of(name)
        if not (image := _image(path)).typed or "Meaning" not in image.typed.types[0]:
            raise TranslationError(f"{name} is no grammar of the interlingua. Let it import rheme/interlingua.")
        self.name, self.code = name, path.stem
        self.runtime = TypedRuntime(image, LIMITS, name, str(path.parent), {})
        self.runtime.scanner = self.scanner = ForgivingScanner(self.runtime)
        self.gender_of = lru_cache(REMEMBERED)(self._gender_of)

    @cached_property
    def realiser(self) -> Realiser:
        return Realiser(self.runtime, loose=True)

    def is_a(self, sense: str, concept: str) -> bool:
        assert self.runtime.hierarchy
        return concept_key(concept) in self.runtime.hierarchy.ancestors(sense)

    def _gender_of(self, sense: str) -> str:
        """That of the usual noun for a sense. Where nouns have none, things are neuter."""
        entries = sorted(self.runtime.entries.of_sense(sense), key=lambda entry: -entry.weight)
        gender = entries[0].arguments.get("gender") if entries else None
        return gender if isinstance(gender, str) else "neuter"

    def gender_of_name(self, name: str) -> str | None:
        """If its likeliest entry has one."""
        words = sorted(self.scanner.analyses(name), key=lambda word: -word.weight)
        return next((word.arguments.get("gender") for word in words if word.lemma == name), None)

    @cached_property
    def decimal_mark(self) -> str:
        from babel import UnknownLocaleError
        from babel.numbers import get_decimal_symbol

        try:
            return get_decimal_symbol(self.code)
        except (UnknownLocaleError, ValueError):
            return "."

    @cached_property
    def unaccented_scanner(self) -> UnaccentedScanner:
        return UnaccentedScanner(self.runtime)

    @cached_property
    def quotation_marks(self) -> tuple[str, str]:
        listed = self.runtime.entries.of_lemma
        return next((pair for pair in QUOTATION_MARKS if listed(hash_name(pair[0]))), ('"', '"'))

    @cached_property
    def marks_address(self) -> bool:
        """Whether it tells formal address from familiar."""
        says = (assertion for _, _, (_, _, assertions) in self.runtime.rules for assertion in assertions)
        return any(feature == "formal" and (sort == CONSTANT or source) for _, feature, _, sort, source in says)

    @property
    def is_formal(self) -> bool:
        """Whether formal address is its default."""
        return any(feature == "formal" and values[0] for feature, values, _ in self.runtime.typed.assumed)


def _path_of(name: str) -> Path:
    shipped = shipped_grammars()
    if (code := name.lower().replace("_", "-").partition("-")[0]) in shipped and not name.endswith(".rheme"):
        return shipped[code]
    if not name.endswith(".rheme"):
        raise TranslationError(
            f"there is no language `{name:.40}`. Use {', '.join(sorted(shipped))}, or a .rheme file."
        )
    return Path(name)


@cache
def _shipped_image(path: Path) -> Image:
    return load_image(path)


def _image(path: Path) -> Image:
    return _shipped_image(path) if path in shipped_grammars().values() else load_image(path)


@cache
def language(name: str) -> Language:
    """One that all translators without a glossary share."""
    return Language(name)
