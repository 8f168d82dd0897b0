"""Finding a grammar's image: in the cache if it is there, or else by compiling."""

import os
from pathlib import Path

from rheme.errors import GrammarError

from .image import Image
from .shipped import LANGUAGES, shipped_grammars

NOTATIONS = ("rheme", "cfg", "pcfg", "fcfg")
WORTH_CACHING = 16_000  # bytes; a smaller grammar in NLTK's formats compiles faster than the cache opens


def find_grammar(name: str | os.PathLike[str]) -> Path:
    """A file, or the code of a shipped language."""
    path = Path(name)
    if path.suffix[1:].lower() in NOTATIONS:
        return path
    if (shipped := shipped_grammars()) and str(name) in shipped:
        return shipped[str(name)]
    suffixes = ", ".join(f".{notation}" for notation in NOTATIONS)
    raise GrammarError(
        f"{name} is neither a shipped language ({', '.join(shipped)}) nor a file that ends in {suffixes}."
    )


def read_grammar(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise GrammarError(f"cannot read {path}: {error.strerror}.") from None


def load_image(path: Path) -> Image:
    notation, content = path.suffix[1:].lower(), read_grammar(path)
    if notation != "rheme" and len(content) < WORTH_CACHING:
        return compile_text(content, notation, path)

    from .cache import Entry

    image = None
    if LANGUAGES in path.parents:  # an image holds machine code, so one beside any other grammar is not trusted
        image = _current(Entry(path, content, place=path.with_suffix(".image")).read(), path)
    if image is None:
        entry = Entry(path, content)
        if (image := _current(entry.read(), path)) is None:
            entry.write(image := compile_text(content, notation, path))
    return image


def precompile(path: Path) -> None:
    """Put the image beside a shipped grammar, where it is found before the cache."""
    from .cache import Entry
    from .language.build import Build

    content = read_grammar(path)
    Entry(path, content, place=path.with_suffix(".image")).write(Build(path, content, use_cache=False).image())


def _current(image: Image | None, path: Path) -> Image | None:
    from hashlib import sha256

    try:
        sources = image.typed.sources if image and image.typed else ()
        return (
            image
            if all(sha256((path.parent / name).read_bytes()).digest() == digest for name, digest in sources)
            else None
        )
    except OSError:
        return None


def compile_text(content: bytes, notation: str, path: Path, use_cache: bool = True) -> Image:
    """Its warnings name files as seen from the grammar's folder."""
    if notation == "rheme":
        from .language.build import Build

        return Build(path, content, use_cache).image()

    from .compiler import compile_grammar
    from .nltk.productions import decode
    from .source import Source

    image = compile_grammar(Source(str(path), decode(content)), notation)
    return image._replace(warnings=tuple(warning._replace(file=path.name) for warning in image.warnings))
