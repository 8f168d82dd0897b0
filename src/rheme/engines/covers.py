"""A reading that is a row of fragments and skipped words."""

import json
from collections.abc import Iterator
from typing import Any

from rheme.features.values import Features
from rheme.native import bracketed_word
from rheme.native.parsing.flags import FIRST_ARC, ROOT_RULE

from .derivation import NO_FEATURES, Derivation
from .readings import Reading, Tree
from .sentence import TEXT

LABEL = "FRAGMENTS"


class Cover(Reading):
    """Its derivation has only labels: those of each fragment or skipped arc in turn."""

    __slots__ = ("pieces",)

    def __init__(self, derivation: Derivation) -> None:
        super().__init__(derivation)
        self.pieces = list(_pieces_of(derivation))

    @property
    def tree(self) -> Tree:
        return _Row(self._derivation, [piece if isinstance(piece, str) else piece.tree for piece in self.pieces])

    @property
    def sem(self) -> None:
        return None

    @property
    def features(self) -> Features:
        return NO_FEATURES

    @property
    def fragments(self) -> list[Reading]:
        return [piece for piece in self.pieces if isinstance(piece, Reading)]

    @property
    def skipped(self) -> list[str]:
        return [piece for piece in self.pieces if isinstance(piece, str)]

    @property
    def rules(self) -> list[tuple[str, str]]:
        return [rule for fragment in self.fragments for rule in fragment.rules]

    def _json_fields(self) -> str:
        return (
            f'"tree": {json.dumps(str(self.tree), ensure_ascii=False)}, "features": {{}}, "sem": null, "nodes": null, '
            f'"fragments": [{", ".join(fragment.to_json() for fragment in self.fragments)}], '
            f'"skipped": {json.dumps(self.skipped, ensure_ascii=False)}'
        )


def _pieces_of(row: Derivation) -> Iterator[Reading | str]:
    start, missing = 0, 1
    for end, label in enumerate(row.labels, 1):
        missing += row.runtime.rule_shapes[label][1] - 1 if label >= 0 else -1
        if not missing:
            if row.labels[start] < 0:
                yield row.sentence.arcs[FIRST_ARC - label][TEXT]
            else:
                yield Reading(Derivation([ROOT_RULE, *row.labels[start:end]], row.sentence, row.runtime))
            start, missing = end, 1


class _Row(Tree):
    """The root of a cover, which no rule builds."""

    __slots__ = ("_pieces",)

    def __init__(self, derivation: Derivation, pieces: list[Tree | str]) -> None:
        super().__init__(derivation, 0)
        self._pieces = pieces

    @property
    def label(self) -> str:
        return LABEL

    @property
    def children(self) -> list[Tree | str]:
        return list(self._pieces)

    @property
    def features(self) -> Features:
        return NO_FEATURES

    syntactic_features = inside_features = features

    @property
    def span(self) -> tuple[int, int]:
        sentence = self._derivation.sentence
        return (sentence.points[0], sentence.points[-1]) if sentence.points else (0, sentence.last_column)

    @property
    def line(self) -> int:
        return 0

    @property
    def rule(self) -> str:
        return LABEL

    def subtrees(self) -> Iterator[Tree]:
        yield self
        yield from (tree for piece in self._pieces if isinstance(piece, Tree) for tree in piece.subtrees())

    def leaves(self) -> list[str]:
        return [word for piece in self._pieces for word in ([piece] if isinstance(piece, str) else piece.leaves())]

    def __str__(self) -> str:
        return f"({LABEL} {' '.join(bracketed_word(p) if isinstance(p, str) else str(p) for p in self._pieces)})"

    def to_nltk(self) -> Any:
        from nltk import Tree as PlainTree

        return PlainTree(LABEL, [piece if isinstance(piece, str) else piece.to_nltk() for piece in self._pieces])
