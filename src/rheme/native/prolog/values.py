"""The Python objects for the terms that Python has no type for."""

from typing import Any

from ..prims import Readable, extension


@extension
class Term:
    """A compound: `Term("point", 1, 2)` is `point(1, 2)`."""

    __match_args__ = ("name", "args")

    name: Readable[str]
    args: Readable[tuple[Any, ...]]

    def __init__(self, name: str, *args: Any) -> None:
        if not args:
            raise ValueError(f"a compound has arguments. The atom is just the string {name!r}.")
        self.name = str(name)
        self.args = args

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.name == other.name and self.args == other.args

    def __hash__(self) -> int:
        return hash((self.name, len(self.args)))

    def __repr__(self) -> str:
        return f"Term({', '.join(map(repr, (self.name, *self.args)))})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.name, *self.args)


@extension
class Var:
    """An unbound variable. Within one answer, or one set of inputs, the same object is the same variable."""

    name: Readable[str]

    def __init__(self, name: str = "_") -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"Var({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Var, (self.name,)


@extension
class String:
    """A Prolog string. A Python string is an atom."""

    __match_args__ = ("text",)

    text: Readable[str]

    def __init__(self, text: str) -> None:
        self.text = str(text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, String) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"String({self.text!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return String, (self.text,)
