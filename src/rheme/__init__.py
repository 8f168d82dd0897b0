"""Exact, self-explaining, offline language understanding."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .public import *  # noqa: F403
else:
    # Importing the parser takes longer than starting Prolog, so it waits until one of its names is used.
    def __getattr__(name: str) -> Any:
        from importlib.util import find_spec

        # `from . import batch` comes here too, perhaps while the public names are still being imported.
        if name.isidentifier() and not name.startswith("_") and find_spec(f"{__name__}.{name}"):
            return import_module(f".{name}", __name__)
        if name == "__all__" or not name.startswith("_"):
            public = import_module(".public", __name__)
            globals().update({known: getattr(public, known) for known in [*public.__all__, "__all__"]})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "prolog"]
