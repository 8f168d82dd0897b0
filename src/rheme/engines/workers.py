"""Machines, lent to one thread at a time."""

from collections.abc import Callable
from threading import Event
from typing import Any

from rheme.errors import RhemeError
from rheme.features.codec import Codec
from rheme.features.typed import Alternatives, factored
from rheme.features.typed_codec import TypedCodec
from rheme.features.values import Features
from rheme.native import Forest, Machine

FULL_VOCABULARY = 300_000  # parts of formulas, or names
FULL_MEMO = 20_000


class Worker:
    """A machine, with what Python remembers about its categories."""

    def __init__(self, machine: Machine, codec: Codec | TypedCodec) -> None:
        self.machine = machine
        self.codec = codec
        self.memo: dict[Any, Any] = {}
        self.decoded: tuple[dict[int, Features], ...] = {}, {}  # as they were written, and reduced

    @property
    def full(self) -> bool:
        remembered = len(self.memo) + len(self.decoded[0]) + len(self.decoded[1])
        return self.machine.full or self.codec.weight > FULL_VOCABULARY or remembered > FULL_MEMO

    def learn(self, names: dict[int, str]) -> None:
        """The names of atoms that come from the input, which the grammar cannot know."""
        if names and isinstance(self.codec, TypedCodec):
            self.codec.names |= names

    def features(self, category: int, reduce: bool) -> Features:
        if category not in self.decoded[reduce]:
            value = self.codec.decode(self.machine.term(category), reduce)
            value = factored(value) if isinstance(value, Alternatives) else value
            assert isinstance(value, Features)
            self.decoded[reduce][category] = value
        return self.decoded[reduce][category]


class Pool:
    """A worker that is full is not taken back, which keeps memory flat over any number of sentences.

    Nor may one be given back after an exception.
    """

    def __init__(
        self, make: Callable[[], Worker], reword: Callable[[RhemeError], RhemeError] = lambda error: error
    ) -> None:
        self._make = make
        self._reword = reword
        self._idle: list[Worker] = []

    def take(self) -> Worker:
        try:
            return self._idle.pop()
        except IndexError:
            return self._make()

    def give_back(self, worker: Worker) -> None:
        if not worker.full:
            self._idle.append(worker)

    def parse(self, lattices: list[Any], cancelled: Event | None = None) -> list[Forest | RhemeError]:
        """The forests of the first few lattices, at least one. The last may be an error instead."""
        outcomes: list[Forest | RhemeError] = []
        while True:
            worker = self.take()
            outcomes += worker.machine.parse(lattices[len(outcomes) :], cancelled)
            if isinstance(error := outcomes[-1], RhemeError):
                error.__traceback__ = None  # it would keep the spent machine's memory
                return [*outcomes[:-1], self._reword(error)]
            finished = len(outcomes) == len(lattices) or not worker.full
            self.give_back(worker)
            if finished:
                return outcomes
