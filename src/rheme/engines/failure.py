"""Why an item has no result."""

from typing import Any, NamedTuple

from rheme.errors import GenerationError, LimitError, RhemeError


class Failure(NamedTuple):
    """`message` is for people; `details` holds the same facts as plain data, and depends on `code`."""

    code: str
    message: str
    details: dict[str, Any]

    def __str__(self) -> str:
        return f"error[{self.code}]: {self.message}"

    def as_data(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, **self.details}


def failure_from(error: RhemeError) -> Failure:
    details: dict[str, Any] = {"limit": error.limit, "value": error.value} if isinstance(error, LimitError) else {}
    details |= {"parts": error.parts} if isinstance(error, GenerationError) else {}
    return Failure(error.code, str(error), details)
