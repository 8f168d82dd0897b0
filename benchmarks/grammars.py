"""The three large grammars, and sentences for them."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import nltk

LARGE = {"ATIS": "atis.cfg", "CommandTalk": "commandtalk.cfg", "Alvey": "alvey.fcfg"}


def path_of(name: str, data: Path) -> Path:
    return data / "grammars" / LARGE[name]


def cases(path: Path) -> list[tuple[str, int]]:
    lines = path.with_suffix(".cases.jsonl").read_text(encoding="utf-8").splitlines()
    return [(case["text"], case["parses"]) for case in map(json.loads, lines)]


@cache
def nltk_grammar(path: Path) -> Any:
    kind = {".cfg": nltk.CFG, ".pcfg": nltk.PCFG, ".fcfg": nltk.grammar.FeatureGrammar}[path.suffix]
    return kind.fromstring(path.read_text(encoding="latin-1"))


def variations(path: Path, count: int) -> list[str]:
    """New sentences: the grammatical cases, with some words swapped for others that rules use alike."""
    productions = nltk_grammar(path).productions()
    roles = defaultdict(set)
    for production in productions:
        for position, symbol in enumerate(rhs := production.rhs()):
            if isinstance(symbol, str):
                roles[symbol].add(repr((production.lhs(), rhs[:position], rhs[position + 1 :])))
    users = defaultdict(set)
    for production in productions:
        if len(production.rhs()) == 1:
            users[repr((production.rhs()[0], (), ()))].add(repr(production.lhs()))
    alike = defaultdict(list)
    for word, own in roles.items():  # ATIS gives each word a category of its own, so look one rule further up
        for use in {user for role in own for user in users.get(role, [role])}:
            alike[use].append(word)
    partners: dict[str, list[str]] = defaultdict(list)
    for _, words in sorted(alike.items()):
        for word in words:
            partners[word] += words
    random = Random(0)
    texts = [text.split() for text, parses in cases(path) if parses]
    return [
        " ".join(random.choice(partners[word]) if random.random() < 0.3 else word for word in random.choice(texts))
        for _ in range(count)
    ]
