"""Names for variables that differ wherever they must, and that a notation can spell."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import count
from unicodedata import name as unicode_name
from unicodedata import normalize

from ..signature import FUN, INT, REAL, REL, SET
from ..terms import BINDERS, Term, free_variables, subterms, written_name

LETTERS = {INT: "nmkabcd", REAL: "xyzuvw", SET: "ABCDE", FUN: "fgh", REL: "RST"}
ELEMENTS = "xyzuvw"


def ascii_name(name: str) -> str:
    """Letters, digits and underscores, beginning with a letter."""

    def spelt(match: re.Match[str]) -> str:
        return (
            "_prime"
            if match[0] == "'"
            else "_"
            if match[0] in " -"
            else unicode_name(match[0], "u").split()[-1].lower()
        )

    plain = re.sub(
        r"[^A-Za-z0-9_]", spelt, normalize("NFKC", name).replace("∼", "R").replace("≈", "S").replace("≼", "L")
    )
    plain = re.sub(r"\W", "_", plain)
    return plain if plain[:1].isalpha() else f"v{plain}"


def named(formula: Term, spell: Callable[[str], str] = str, reserved: Collection[str] = ()) -> Term:
    parts = [*subterms(formula)]
    written = {spell(written_name(part)) for part in parts if part.symbol == "variable" and written_name(part)}
    elements = {part.parts[0].text for part in parts if part.symbol == "member"}

    def choices(variable: Term) -> Iterator[str]:
        own = written_name(variable)
        letters = (own and [own]) or (ELEMENTS if variable.text in elements else LETTERS.get(variable.sort, ELEMENTS))
        yield from (name for letter in letters if (name := spell(letter)) not in written or own)
        stem = letters[0] + "_" * ("_" not in letters[0])
        yield from (name for number in count(1) if (name := spell(f"{stem}{number}")) not in written)

    def extended(names: dict[str, str], variables: Collection[Term]) -> dict[str, str]:
        names = dict(names)
        for variable in variables:
            taken = set(names.values())
            names[variable.text] = next(one for one in choices(variable) if one not in taken and one not in reserved)
        return names

    def renamed(term: Term, names: dict[str, str]) -> Term:
        if term.symbol == "variable":
            return term._replace(text=names[term.text])
        names = extended(names, term.parts[2:]) if term.symbol in BINDERS else names
        return term.with_parts([renamed(part, names) for part in term.parts])

    return renamed(formula, extended({}, free_variables(formula).values()))


def own_symbols(formula: Term) -> dict[str, tuple[tuple[str, ...], str]]:
    """Those that are not in the signature, with the sorts of their arguments and their own."""
    own = (part for part in subterms(formula) if part.symbol[0] == ":")
    return {part.symbol: (tuple(one.sort for one in part.parts), part.sort) for part in own}


def own_name(symbol: str) -> str:
    return f"own_{ascii_name(symbol[1:])}"
