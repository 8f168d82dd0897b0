"""Feature structures as `Features.to_json` writes them, back to the data that `coerce` reads."""

import re
from typing import Any

from rheme.errors import ValueTypeError

from .typed import EITHER, Alternatives

_VARIABLE = re.compile(r"\?[0-9]+").fullmatch
MOST_PARTS = 1_000_000


def from_json(written: Any) -> Any:
    """What is shared is copied, and a variable says nothing. Anything but JSON's own types is left as it is."""
    shared: dict[str, Any] = {}
    pending = [written]
    for part in pending:
        pending += part.values() if type(part) is dict else part if type(part) is list else ()
        if type(part) is dict and "*id*" in part:
            shared[str(part["*id*"])] = part
        if len(pending) > MOST_PARTS:
            raise _unreadable(f"this structure has more than {MOST_PARTS:,} parts")
    parts = 0

    def read(part: Any) -> Any:
        nonlocal parts
        if (parts := parts + 1) > MOST_PARTS:
            raise _unreadable(f"written out, this structure has more than {MOST_PARTS:,} parts")
        if type(part) is list:
            return list(map(read, part))
        if type(part) is not dict:
            return None if type(part) is str and _VARIABLE(part) else part
        if "*ref*" in part:
            if str(part["*ref*"]) not in shared:
                raise _unreadable(f"nothing has the `*id*` {part['*ref*']}")
            return read(shared[str(part["*ref*"])])
        slots = {feature: read(value) for feature, value in part.items() if feature != "*id*"}
        if isinstance(slots.get("*list*"), list):
            return slots["*list*"]
        if isinstance(slots.get(Alternatives.json_key), list):
            return tuple(slots[Alternatives.json_key])
        if isinstance(rests := slots.get(EITHER), tuple) and all(isinstance(rest, dict) for rest in rests):
            del slots[EITHER]
            return tuple(slots | rest for rest in rests)
        return slots

    try:
        return read(written)
    except RecursionError:
        raise _unreadable("this structure contains itself, or is nested too deeply") from None


def _unreadable(problem: str) -> ValueTypeError:
    return ValueTypeError("impossible-value", None, problem, "")
