"""The native core. Its modules are typed Python that is compiled into one extension, `rheme._native`.

The modules that hold only constants, `cells`, `flags`, `kinds` and `sorts`, can also be imported as they are.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .bodies.lingware import Lingware, hash_name, key_of, shape_key
    from .bodies.operations import operation_addresses
    from .generation.descending import can_unify, descend
    from .generation.messages import take_apart
    from .generation.realising import realise
    from .generation.sampling import Sampler
    from .logic.expression import Expression
    from .logic.reduction import Reducer
    from .parsing.brackets import bracketed, bracketed_word
    from .parsing.forest import Derivations, Forest
    from .parsing.machine import Machine
    from .parsing.meanings import MeaningGraph
    from .parsing.replay import children_of, replay_downwards, replay_upwards
    from .parsing.scanning import arc_costs, find_words, spelling_key, tokenize
    from .terms.arena import Arena
else:
    from rheme._native import (
        Arena,
        Derivations,
        Expression,
        Forest,
        Lingware,
        Machine,
        MeaningGraph,
        Reducer,
        Sampler,
        arc_costs,
        bracketed,
        bracketed_word,
        can_unify,
        children_of,
        descend,
        find_words,
        hash_name,
        key_of,
        operation_addresses,
        realise,
        replay_downwards,
        replay_upwards,
        shape_key,
        spelling_key,
        take_apart,
        tokenize,
    )

__all__ = [
    "Arena",
    "Derivations",
    "Expression",
    "Forest",
    "Lingware",
    "Machine",
    "MeaningGraph",
    "Reducer",
    "Sampler",
    "arc_costs",
    "bracketed",
    "bracketed_word",
    "can_unify",
    "children_of",
    "descend",
    "find_words",
    "hash_name",
    "key_of",
    "operation_addresses",
    "realise",
    "replay_downwards",
    "replay_upwards",
    "shape_key",
    "spelling_key",
    "take_apart",
    "tokenize",
]
