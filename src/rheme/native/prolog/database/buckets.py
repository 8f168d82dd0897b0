"""The clauses of a predicate in order, and hash indexes on them, each built when a call first could use it."""

from typing import Final

from ...containers import Table, mix, probe
from ...prims import NULL, Cell, Flag, Ptr, cast, memcpy, native, place_of, total, width
from ...terms.cells import BOX, PAIR, STRUCTURE
from ...terms.store import arity_of, tagged
from ..boxes import box_at
from ..generated import inlined
from ..heap import cell_at, first_argument, follow, has_tag, is_box, is_compound, is_constant, is_pair
from ..machine import Machine, registers_of
from ..parallel.atomics import announce, observe
from ..parallel.locking import lock_program, unlock_program
from ..piles import give_back, obtain, obtain_zeros
from ..program import Bucket, Clause, Index, Predicate, Program
from .retiring import RETIRED_BUCKET, retire

ALIVE: Final = -1  # in place of the generation of death
FEW_CLAUSES: Final = 6
PAIRED: Final = 1 << 12


@inlined
@total
def record_of(clause: Clause) -> Ptr:
    """Its roots are the head and the body, and the head's header comes next."""
    return cast(Ptr, clause) + width(Clause)


@inlined
@total
def clauses_in(bucket: Bucket) -> Ptr:
    return cast(Ptr, bucket) + width(Bucket)


@inlined
@total
def is_alive(clause: Cell) -> Flag:
    return cast(Clause, clause).died == ALIVE


@total
def box_key(box: Ptr) -> Cell:
    digest = 0
    for index in range(1 + min(arity_of(box[0]), 16)):
        digest = mix(digest + box[index])
    return tagged(BOX, digest)


@inlined
@total
def key_of(base: Cell, term: Cell) -> Cell:
    """Terms with different keys do not unify. A variable has none. `base` is the heap, or a record."""
    if is_constant(term):
        return term
    if has_tag(term, STRUCTURE):
        return cell_at(base, term - STRUCTURE)[0]
    return PAIR if is_pair(term) else box_key(box_at(base, term)) if is_box(term) else 0


@inlined
@total
def inner_term(base: Cell, term: Cell) -> Cell:
    """The first argument of a compound, such as the word that a grammar rule begins with."""
    return follow(base, cell_at(base, first_argument(term))[0]) if is_compound(term) else term


@total
def key_at(base: Cell, arguments: Ptr, arity: Cell, position: Cell) -> Cell:
    """The positions are the arguments, and then their inner terms. Above `PAIRED` one stands for two of those."""
    if position >= PAIRED:
        first = key_at(base, arguments, arity, position // PAIRED - 1)
        second = key_at(base, arguments, arity, position % PAIRED)
        return mix(first) + second | 1 if first and second else 0
    if position < arity:
        return key_of(base, follow(base, arguments[position]))
    return key_of(base, inner_term(base, follow(base, arguments[position - arity])))


@total
def clause_key(clause: Clause, position: Cell) -> Cell:
    record = record_of(clause)
    return key_at(cast(Cell, record), record + 3, arity_of(record[2]), position)


@inlined
@total
def trim(bucket: Bucket) -> None:
    """Pass over the erased clauses in front."""
    while bucket.first < bucket.last and not is_alive(clauses_in(bucket)[bucket.first]):
        bucket.first += 1


@native
def copy_bucket(program: Program, old: Bucket, room_before: Flag, room_after: Flag) -> Bucket:
    """Only its living clauses are copied."""
    living = 0
    if old:
        for place in range(old.first, old.last):
            living += is_alive(clauses_in(old)[place])
    before = living + 1 if room_before else min(old.front, living) if old else 0
    after = living + 1 if room_after else min(old.capacity - old.last, living) if old else 0
    bucket = cast(Bucket, obtain(program.pool, width(Bucket) + before + living + after))
    bucket.capacity = before + living + after
    bucket.front = bucket.first = bucket.last = before
    if old:
        for place in range(old.first, old.last):
            if is_alive(clauses_in(old)[place]):
                clauses_in(bucket)[bucket.last] = clauses_in(old)[place]
                bucket.last += 1
    return bucket


@native
def retire_bucket(program: Program, bucket: Bucket) -> None:
    retire(program, RETIRED_BUCKET, cast(Ptr, bucket), width(Bucket) + bucket.capacity)


@native
def renew_bucket(program: Program, old: Bucket, room_before: Flag, room_after: Flag) -> Bucket:
    bucket = copy_bucket(program, old, room_before, room_after)
    retire_bucket(program, old)
    return bucket


LAST: Final = 0
FIRST: Final = 1
FIRST_UNWATCHED: Final = 2  # no scan is under way, so the place of an erased clause can be used again


@native
def with_clause(program: Program, bucket: Bucket, clause: Clause, where: Cell) -> Bucket:
    if where == LAST:
        if bucket.last == bucket.capacity:
            bucket = renew_bucket(program, bucket, False, True)
        clauses_in(bucket)[bucket.last] = cast(Cell, clause)
        bucket.last += 1
        return bucket
    trim(bucket)
    if (bucket.first if where == FIRST_UNWATCHED else bucket.front) == 0:
        bucket = renew_bucket(program, bucket, True, False)
    bucket.first = (bucket.first if where == FIRST_UNWATCHED else bucket.front) - 1
    bucket.front = min(bucket.front, bucket.first)
    clauses_in(bucket)[bucket.first] = cast(Cell, clause)
    return bucket


@native
def enlarge_table(program: Program, table: Table, capacity: Cell) -> None:
    old, old_capacity = table.slots, table.mask + 1
    table.slots = obtain_zeros(program.pool, 2 * capacity)
    table.mask = capacity - 1
    if old:
        for place in range(old_capacity):
            if old[2 * place]:
                memcpy(probe(table, old[2 * place]), old + 2 * place, 16)
        give_back(program.pool, old, 2 * old_capacity)


@native
def drop_buckets(program: Program, index: Index) -> None:
    table = index.buckets
    index.buckets = NULL
    if table:
        for place in range(table.mask + 1):
            if table.slots[2 * place]:
                retire_bucket(program, cast(Bucket, table.slots[2 * place + 1]))
        retire_bucket(program, index.unkeyed)
        give_back(program.pool, table.slots, 2 * (table.mask + 1))
        give_back(program.pool, cast(Ptr, table), width(Table))


@native
def drop_indexes(program: Program, predicate: Predicate) -> None:
    while predicate.indexes:
        index = predicate.indexes
        predicate.indexes = index.next
        drop_buckets(program, index)
        give_back(program.pool, cast(Ptr, index), width(Index))


@native
def index_clause(program: Program, index: Index, clause: Clause, where: Cell) -> None:
    table = index.buckets
    key = clause_key(clause, index.position)
    if (index.unkeyed.last - index.unkeyed.first) * table.count > 32 * clause.predicate.living + 1024:
        drop_buckets(program, index)  # each bucket repeats the clauses that have no key
    elif key:
        if 2 * table.count >= table.mask:
            enlarge_table(program, table, 2 * (table.mask + 1))
        slot = probe(table, key)
        if not slot[0]:
            slot[1] = cast(Cell, copy_bucket(program, index.unkeyed, where != LAST, where == LAST))
            slot[0] = key
            table.count += 1
        slot[1] = cast(Cell, with_clause(program, cast(Bucket, slot[1]), clause, where))
    else:
        index.unkeyed = with_clause(program, index.unkeyed, clause, where)
        for place in range(table.mask + 1):
            slot = table.slots + 2 * place
            if slot[0]:
                slot[1] = cast(Cell, with_clause(program, cast(Bucket, slot[1]), clause, where))


@inlined
@total
def find_index(predicate: Predicate, position: Cell) -> Index:
    index = cast(Index, observe(place_of(predicate.indexes)))
    while index and index.position != position:
        index = index.next
    return index


@native
def build_index(m: Machine, predicate: Predicate, position: Cell) -> Index:
    program = m.program
    lock_program(m)
    index = find_index(predicate, position)
    if not index:
        index = cast(Index, obtain_zeros(program.pool, width(Index)))
        index.position = position
        index.unkeyed = copy_bucket(program, NULL, False, False)
        index.buckets = cast(Table, obtain_zeros(program.pool, width(Table)))
        enlarge_table(program, index.buckets, 16)
        clauses = predicate.clauses
        for place in range(clauses.first, clauses.last):
            if index.buckets and is_alive(clauses_in(clauses)[place]):
                index_clause(program, index, cast(Clause, clauses_in(clauses)[place]), LAST)
        index.next = predicate.indexes
        announce(place_of(predicate.indexes), cast(Cell, index))
    unlock_program(m)
    return index


@inlined
@total
def bucket_for(index: Index, key: Cell) -> Bucket:
    bucket = cast(Bucket, probe(index.buckets, key)[1] if key else 0)
    return bucket if bucket else index.unkeyed


@total
def trim_after(erased: Clause) -> None:
    trim(erased.predicate.clauses)
    index = erased.predicate.indexes
    while index:
        if index.buckets:
            trim(bucket_for(index, clause_key(erased, index.position)))
        index = index.next


@inlined
@native
def better_bucket(m: Machine, predicate: Predicate, position: Cell, key: Cell, best: Bucket) -> Bucket:
    index = find_index(predicate, position)
    index = index if index else build_index(m, predicate, position)
    bucket = bucket_for(index, key) if index.buckets else best
    return bucket if bucket.last - bucket.first < best.last - best.first else best


@native
def candidates_for(m: Machine, predicate: Predicate) -> Bucket:
    """The bound arguments are tried in turn until few clauses are left: each with the best so far, and then alone."""
    best, best_position = predicate.clauses, -1
    heap, arguments = m.heap, registers_of(m)
    arity = arity_of(predicate.header)
    position = 0
    while best.last - best.first > FEW_CLAUSES and position < 2 * arity:
        key = key_at(heap, arguments, arity, position)
        if key and (position < arity or is_compound(follow(heap, arguments[position - arity]))):
            before = best
            if best_position >= 0:
                both = (best_position + 1) * PAIRED + position
                best = better_bucket(m, predicate, both, key_at(heap, arguments, arity, both), best)
            if best == before:
                best = better_bucket(m, predicate, position, key, best)
                best_position = best_position if best == before else position
        position += 1
    return best
