"""The grammars that come with rheme. They are compiled when the package is built."""

from pathlib import Path

LANGUAGES = Path(__file__).parents[1] / "languages"


def application_grammars() -> list[Path]:
    """Each is named after a folder: `mathematics/mathematics.rheme`, `scheduling/english.rheme`."""
    return [path for path in sorted(LANGUAGES.glob("*/*.rheme")) if (LANGUAGES / path.stem).is_dir()]


def shipped_grammars() -> dict[str, Path]:
    """By language code. A language is a folder with a grammar named after its code: `english/en.rheme`."""
    return {path.stem: path for path in sorted(LANGUAGES.glob("*/??.rheme"))}
