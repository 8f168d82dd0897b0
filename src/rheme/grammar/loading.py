"""Finding a grammar's image: in the cache if it is there, or else by compiling."""

from pathlib import Path

from rheme.errors import GrammarError

from .image import Image

NOTATIONS = ("cfg", "pcfg", "fcfg")
WORTH_CACHING = 16_000  # bytes; a smaller grammar compiles faster than the cache opens


def load_image(path: Path) -> Image:
    notation = path.suffix[1:].lower()
    try:
        content = path.read_bytes() if notation in NOTATIONS else None
    except OSError as error:
        raise GrammarError(f"cannot read the grammar {path}: {error.strerror}.") from None
    if content is None:
        raise GrammarError(
            f"{path} is not a grammar file that rheme knows: its name must end in .cfg, .pcfg or .fcfg."
        )
    if len(content) < WORTH_CACHING:
        return compile_text(content, notation, str(path))

    from .cache import Entry

    entry = Entry(path, content)
    if image := entry.read():
        return image._replace(warnings=tuple(warning._replace(file=str(path)) for warning in image.warnings))
    image = compile_text(content, notation, str(path))
    entry.write(image)
    return image


def compile_text(content: bytes, notation: str, name: str) -> Image:
    from .compiler import compile_grammar
    from .nltk.productions import decode
    from .source import Source

    return compile_grammar(Source(name, decode(content)), notation)
