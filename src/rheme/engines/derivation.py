"""One derivation: its rules and arcs in preorder, and the features that they give each node."""

from functools import cached_property
from typing import TYPE_CHECKING

from rheme.features.values import Features
from rheme.native import bracketed
from rheme.native.parsing.flags import FIRST_ARC

from .runtime import Runtime
from .sentence import Sentence
from .workers import Worker

if TYPE_CHECKING:
    from .meaning import Meanings

NO_FEATURES = Features()


class Derivation:
    """A node is known by its index in `labels`. Node 0 is the root rule, and node 1 the start category."""

    def __init__(self, labels: list[int], sentence: Sentence, runtime: Runtime) -> None:
        self.labels = labels
        self.sentence = sentence
        self.runtime = runtime

    def word(self, node: int) -> str:
        return self.sentence.words[FIRST_ARC - self.labels[node]]

    @cached_property
    def children(self) -> list[list[int]]:
        shapes = self.runtime.rule_shapes
        children: list[list[int]] = [[]] * len(self.labels)
        finished: list[int] = []
        for node in reversed(range(len(self.labels))):
            if (label := self.labels[node]) >= 0 and (count := shapes[label][1]):
                children[node] = finished[: -count - 1 : -1]
                del finished[-count:]
            finished.append(node)
        return children

    @cached_property
    def phrases(self) -> list[list[int]]:
        """By node, its children that have features: all but most words."""
        labels, terms = self.labels, self.sentence.terms
        return [
            [c for c in children if labels[c] >= 0 or (terms and terms[FIRST_ARC - labels[c]])]
            for children in self.children
        ]

    def is_shown(self, node: int) -> bool:
        """Whether it is a node of the tree: not a word, nor a run of repeated daughters."""
        return self.labels[node] >= 0 and bool(self.runtime.rule_shapes[self.labels[node]][0])

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """By node, the columns that it lies between."""
        starts, column = [], 0
        for label in self.labels:
            starts.append(column)
            if label < 0:
                column = self.sentence.spans[FIRST_ARC - label][1]
        ends = [*starts[1:], column]
        for node in reversed(range(len(ends))):
            if self.children[node]:
                ends[node] = ends[self.children[node][-1]]
        return list(zip(starts, ends, strict=True))

    def bracketed(self, node: int = 1) -> str:
        return bracketed(self.labels, node, self.runtime.rule_shapes, self.sentence.words)

    @cached_property
    def root_features(self) -> Features:
        if self.runtime.image.typed:
            return self.with_meanings(1)
        return self._replay(resolved=False, nodes=2)[1]

    def with_meanings(self, node: int) -> Features:
        """A node's resolved features; in a typed grammar, with those that hold meanings."""
        features = self.features[node]
        return type(features)({**features.slots, **self._meanings.of(node)}) if self.runtime.image.typed else features

    @cached_property
    def _meanings(self) -> "Meanings":
        from .meaning import Meanings
        from .typed_runtime import TypedRuntime

        assert isinstance(self.runtime, TypedRuntime)
        return Meanings(self, self.runtime, self.features)

    @cached_property
    def inside_features(self) -> list[Features]:
        """By node, what its own rule makes of its daughters."""
        return self._replay(resolved=False, nodes=len(self.labels))

    @cached_property
    def features(self) -> list[Features]:
        """By node, with what the rest of the tree adds."""
        return self._replay(resolved=True, nodes=len(self.labels))

    def _replay(self, resolved: bool, nodes: int) -> list[Features]:
        """Apply the rules again, this time with every feature; the forest keeps none."""
        if not self.runtime.has_features:
            return [NO_FEATURES] * nodes
        worker = self.runtime.replayers.take()
        categories = self.categories(worker)
        if resolved:
            self._from_above(worker, categories)
        features = [
            worker.features(category, reduce=resolved and node > 1) if category >= 0 else NO_FEATURES
            for node, category in enumerate(categories[:nodes])
        ]
        self.runtime.replayers.give_back(worker)
        return features

    def categories(self, worker: Worker) -> list[int]:
        """By node, the number of the category that the worker's machine builds; -1 for none."""
        phrases = self.phrases
        categories = [-1] * len(self.labels)
        for node in range(len(self.labels) - 1, -1, -1):
            if (rule := self.labels[node]) >= 0:
                mother = worker.machine.apply(rule, tuple([categories[child] for child in phrases[node]]))
                assert mother is not None
                categories[node] = mother
            elif self.sentence.terms and self.sentence.terms[FIRST_ARC - rule]:
                analysis = self.sentence.entries[FIRST_ARC - rule]
                worker.learn(analysis.names)
                categories[node] = worker.machine.word(analysis.symbol, analysis.term)
        return categories

    def _from_above(self, worker: Worker, categories: list[int]) -> None:
        for node in range(1, len(self.labels)):
            if children := self.phrases[node]:
                key = self.labels[node], categories[node], tuple([categories[child] for child in children])
                if (daughters := worker.memo.get(key)) is None:
                    daughters = worker.memo[key] = worker.machine.resolve(*key)
                for child, category in zip(children, daughters, strict=True):
                    categories[child] = category
