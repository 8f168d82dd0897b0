"""Why an item has no result."""

from typing import Any, NamedTuple

from rheme.errors import LimitError, RhemeError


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
    details = {"limit": error.limit, "value": error.value} if isinstance(error, LimitError) else {}
    return Failure(error.code, str(error), details)
