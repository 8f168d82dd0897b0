"""What the machines of one engine share: atoms, predicates, clauses and streams."""

from typing import Final

from ..containers import Table
from ..prims import Cell, Flag, Ptr, Words, struct
from .parallel.crew import Crew
from .piles import Pile, Pool, Text

MAX_ARITY: Final = 1024  # of a predicate
MOST_CALL_ARGUMENTS: Final = 12  # of call/N
SCAN_STATE: Final = 4  # registers: the cursor, the end, the generation and the purpose

# The flags of a predicate. Prolog sets them by the names in `builtins/declaring.py`.
DEFINED: Final = 1
DYNAMIC: Final = 2
MULTIFILE: Final = 4
DISCONTIGUOUS: Final = 8
EXPORTED: Final = 16
PROTECTED: Final = 32  # no module may have one of its own with this name
PURE: Final = 64  # it has no effect, and reads nothing but its arguments
INSPECTS: Final = 128  # it is pure, and binds nothing
LOCAL: Final = 256  # it changes only its own machine
SPECIAL: Final = 512  # its entry is one instruction, and never changes
ACTING: Final = 1024  # it changes the program, or does input or output
SCOUTING: Final = 2048

# Offsets in a predicate's stubs.
ENTER: Final = 0
EXECUTE: Final = 2
SCAN: Final = 4
RESCAN: Final = 7
STUB_CELLS: Final = 10


@struct
class Clause:
    """Followed by the record of its head and body."""

    died: Cell  # the generation in which it was erased
    code: Ptr  # where a scan enters it; NULL until then
    size: Cell
    variables: Cell
    predicate: "Predicate"
    source: Cell  # the file that it was loaded from, or 0
    reference: Cell  # the number in its '$clause'(N), or 0
    next_dead: "Clause"


@struct
class Bucket:
    """Followed by its clauses. A scan keeps a cursor and an end, so what is added later is out of its sight."""

    capacity: Cell
    front: Cell  # the lowest place that was ever used
    first: Cell  # those before it are erased
    last: Cell


@struct
class Index:
    position: Cell
    buckets: Table  # by key; NULL if an index on this position would be too large
    unkeyed: Bucket  # the clauses that match any key
    next: "Index"


@struct
class Predicate:
    entry: Ptr
    header: Cell
    module: Cell
    flags: Cell
    function: Cell  # of a built-in
    meta: Cell  # a bit for each argument that is taken relative to the caller's module
    origin: "Predicate"  # if it is imported
    stubs: Ptr
    clauses: Bucket
    living: Cell
    dead: Cell
    last_dead: Clause
    indexes: Index
    blocks: Ptr  # of compiled code
    scanned_rules: Flag  # whether any clause has code of its own
    called: Flag  # whether compiled code takes its name to mean it
    version: Cell  # of its code
    source: Cell
    number: Cell
    note: Cell  # what the scout's analysis has found
    shared: Cell  # whether machines that run ahead may read its dynamic clauses
    unshared_at: Cell
    quiet_time: Cell
    changed_in: Cell  # a generation
    replayed: Flag
    namesake: "Predicate"
    next: "Predicate"


@struct
class Operator:
    module: Cell
    place: Cell  # prefix, infix or postfix
    kind: Cell  # such as xfy
    priority: Cell  # 0 hides the operator of a parent module
    left: Cell  # the highest priority of each operand
    right: Cell
    next: "Operator"


@struct
class Stream:
    buffer: Text
    position: Cell  # of the next letter to read
    number: Cell
    mode: Cell
    line: Cell
    column: Cell
    count: Cell
    next: "Stream"


@struct
class Roles:
    """What an atom names. Most name nothing, and have none."""

    predicates: Predicate
    operators: Operator
    stream: Cell  # the number of the one that it is an alias of, plus 1
    variable: Cell  # the number of the global variable, from 1
    library: Flag  # whether it is a module of the system


@struct
class Symbol:
    """An atom. Its letters follow it, and it begins like a text."""

    letters: Words
    size: Cell
    digest: Cell
    roles: Roles


@struct
class Program:
    crew: Crew
    lock: Cell
    epoch: Cell  # counts changes to what is defined
    mutable: Cell  # whether setarg/3 has been mentioned, so that copying a term might show
    names: Cell  # given to variables
    pool: Pool
    symbol_pool: Pool
    symbols: Ptr  # by number; 0 where an atom was collected
    symbol_count: Cell
    free_symbols: Pile
    symbol_table: Ptr
    lasting_atoms: Cell  # so many, from the first, are never collected
    atoms_until_collection: Cell
    predicates: Predicate
    generation: Cell
    references: Pile  # clauses, or the next free number
    free_reference: Cell
    retired: Pile  # blocks that a machine may still be using
    retired_cells: Cell
    lowest_retired: Cell  # addresses
    highest_retired: Cell
    reclaim_at: Cell
    variables: Pile  # for each global: its name, its record, and how often it was set
    routines: Ptr  # code that belongs to no predicate
    streams: Stream
    stream_count: Cell
    input: Stream
    output: Stream
    standard_output: Stream
    standard_error: Stream
    machines: Pile
    inferences: Cell  # of finished queries
    collections: Cell  # likewise
    random_state: Cell
    stack_limit: Cell  # bytes for each machine
    iso: Flag
    double_quotes: Cell
    notation_changed: Flag  # since the texts of queries were last read
    last_loaded: Predicate
    host: Ptr  # the Python function that serves files and foreign predicates
