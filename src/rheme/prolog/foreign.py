"""Python functions as predicates."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any

from rheme.errors import PrologError

from .extension import String, Term, Var


def readings(grammar: str, text: str) -> Iterator[tuple[Any, Any]]:
    from .readings import parse_to_terms

    return parse_to_terms(grammar, text)


class Foreign:
    """A function's results go to Prolog as a list, with one element for each output."""

    def __init__(self) -> None:
        self._functions: dict[int | str, tuple[Callable[..., Any], int]] = {"readings": (readings, 2)}
        self._running: dict[int, tuple[Iterator[Any], int]] = {}
        self._handles = count()
        self.last_raised: Exception | None = None
        self.services: dict[str, Callable[..., Any]] = {
            "call": self._guarded(self._call),
            "begin": self._guarded(self._begin),
            "next": self._guarded(self._next),
            "end": self._guarded(self._end),
        }

    def clause_for(self, name: str, modes: list[str], function: Callable[..., Any], many: bool) -> Term:
        arguments = [Var() for _ in modes]
        inputs = [argument for argument, mode in zip(arguments, modes, strict=True) if mode == "+"]
        outputs = [argument for argument, mode in zip(arguments, modes, strict=True) if mode == "-"]
        number = len(self._functions)
        self._functions[number] = function, len(outputs)
        body = Term(":", "system", Term("$python_each" if many else "$python_once", number, inputs, outputs))
        return Term(":-", Term(name, *arguments) if modes else name, body)

    def _guarded(self, service: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(*arguments: Any) -> Any:
            try:
                return service(*arguments)
            except PrologError:
                raise
            except Exception as error:
                self.last_raised = error
                formal = Term("python_error", type(error).__name__, String(str(error)))
                raise PrologError(Term("error", formal, Var())) from error

        return guarded

    def _call(self, number: int, inputs: list[Any]) -> Any:
        function, outputs = self._functions[number]
        result = function(*inputs)
        return None if (result is None if outputs else result is not None and not result) else spread(result, outputs)

    def _begin(self, number: int | str, inputs: list[Any]) -> int:
        function, outputs = self._functions[number]
        results: Iterable[Any] = function(*inputs)
        handle = next(self._handles)
        self._running[handle] = iter(results), outputs
        return handle

    def _next(self, handle: int) -> Any:
        results, outputs = self._running[handle]
        return next((spread(result, outputs) for result in results), None)

    def _end(self, handle: int) -> bool:
        results, _ = self._running.pop(handle)
        getattr(results, "close", bool)()
        return True


def spread(result: Any, outputs: int) -> list[Any]:
    if outputs < 2:
        return [result][:outputs]
    if not isinstance(result, tuple | list) or len(result) != outputs:
        raise TypeError(f"a predicate with {outputs} outputs needs a tuple of {outputs}, not {result!r:.60}")
    return list(result)
