"""The addresses of the operations, for the table that generated C calls through."""

from ..prims import Cell, Ptr, cast
from .action import body_call, body_step, body_value
from .arithmetic import body_calculate
from .lists import body_contains, body_item, body_join, body_length, body_prepend, body_reverse
from .nearest import body_nearest
from .queries import body_distance, body_global, body_is_a, body_look_up, body_set_global
from .records import (
    body_bind,
    body_copy,
    body_equal,
    body_find,
    body_get,
    body_is,
    body_open,
    body_record,
    body_rename,
    body_set,
    body_slot,
    body_unify,
)
from .transfers import body_report, body_transfer


def operation_addresses() -> dict[str, int]:
    """`rheme.grammar.language.code.OPERATIONS` has their parameters."""
    return {
        "bind": cast(Cell, cast(Ptr, body_bind)),
        "calculate": cast(Cell, cast(Ptr, body_calculate)),
        "call": cast(Cell, cast(Ptr, body_call)),
        "contains": cast(Cell, cast(Ptr, body_contains)),
        "copy": cast(Cell, cast(Ptr, body_copy)),
        "distance": cast(Cell, cast(Ptr, body_distance)),
        "equal": cast(Cell, cast(Ptr, body_equal)),
        "find": cast(Cell, cast(Ptr, body_find)),
        "get": cast(Cell, cast(Ptr, body_get)),
        "global": cast(Cell, cast(Ptr, body_global)),
        "is": cast(Cell, cast(Ptr, body_is)),
        "is_a": cast(Cell, cast(Ptr, body_is_a)),
        "item": cast(Cell, cast(Ptr, body_item)),
        "join": cast(Cell, cast(Ptr, body_join)),
        "length": cast(Cell, cast(Ptr, body_length)),
        "look_up": cast(Cell, cast(Ptr, body_look_up)),
        "nearest": cast(Cell, cast(Ptr, body_nearest)),
        "open": cast(Cell, cast(Ptr, body_open)),
        "prepend": cast(Cell, cast(Ptr, body_prepend)),
        "record": cast(Cell, cast(Ptr, body_record)),
        "rename": cast(Cell, cast(Ptr, body_rename)),
        "report": cast(Cell, cast(Ptr, body_report)),
        "reverse": cast(Cell, cast(Ptr, body_reverse)),
        "set": cast(Cell, cast(Ptr, body_set)),
        "set_global": cast(Cell, cast(Ptr, body_set_global)),
        "slot": cast(Cell, cast(Ptr, body_slot)),
        "step": cast(Cell, cast(Ptr, body_step)),
        "transfer": cast(Cell, cast(Ptr, body_transfer)),
        "unify": cast(Cell, cast(Ptr, body_unify)),
        "value": cast(Cell, cast(Ptr, body_value)),
    }
