"""The `.rheme` language: typed against untyped, and grammars and lexicons of full size."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import rheme

from .measure import Table, duration, python_output, ratio, rheme_command, seconds
from .parsing import RHEME_LOAD

VALUES = {"case": ("nom", "acc", "dat"), "number": ("sg", "pl"), "gender": ("m", "f", "n")}
# A mother and daughters; `=` marks those that agree, and a value in brackets is a case that a daughter must have.
RULES = ["S= NP=(nom) VP=", "NP= Det= N=", "N= A= N=", "NP= NP= PP", "PP P NP(dat)", "VP= V= NP(acc)", "VP= VP= PP"]


def _twins(random: Random) -> tuple[str, str, list[str]]:
    """One grammar in both notations, with 3,000 words, and sentences for it."""
    typed = [f"values {feature.title()}: {' | '.join(values)}" for feature, values in VALUES.items()]
    typed += ["type Agreeing:", *(f"    {feature}: {feature.title()}" for feature in VALUES), "start S"]
    typed += [f"category {name} < Agreeing" for name in ("S", "NP", "VP", "PP", "Det", "N", "A", "V", "P")]
    untyped = ["%start S"]
    for number, rule in enumerate(RULES):
        parts = [
            (part.partition("(")[0].rstrip("="), "=" in part, part.partition("(")[2][:-1]) for part in rule.split()
        ]
        names = [parts[0][0], *(f"d{n}" for n in range(1, len(parts)))]
        typed.append(
            f"rule r{number}: {names[0]} -> " + " ".join(f"d{n}:{part[0]}" for n, part in enumerate(parts) if n)
        )
        categories = []
        for name, (category, agrees, case) in zip(names, parts, strict=True):
            shared = [f for f in VALUES if agrees and (parts[0][0] in ("NP", "N") or f == "number")]
            typed += [f"    {name}.{f} = {names[0]}.{f}" for f in shared if name != names[0]]
            typed += [f"    {name}.case = {case}"] * bool(case)
            categories.append(
                f"{category}[{', '.join([*(f'{f}=?{f}' for f in shared), *[f'case={case}'] * bool(case)])}]"
            )
        untyped.append(f"{categories[0]} -> {' '.join(categories[1:])}")
    words: dict[tuple[str, ...], list[str]] = {}
    for category in ("Det", "N", "A", "V", "P"):
        typed += [f"paradigm w{category}(case: Case, number: Number, gender: Gender): {category}"]
        typed += [f"    {category} = [case: case, number: number, gender: gender]", f"words w{category}:"]
        for _ in range(600):
            word, values = "".join(random.choices("abcdefghijklmnop", k=8)), [random.choice(v) for v in VALUES.values()]
            words.setdefault((category, *values), []).append(word)
            typed.append(f"    {word}, {', '.join(values)}")
            untyped.append(f"{category}[{', '.join(map('='.join, zip(VALUES, values, strict=True)))}] -> '{word}'")

    def phrase(case: str, number: str) -> str:
        gender = random.choice(VALUES["gender"])
        categories = ["Det", *["A"] * random.randrange(3), "N"]
        return " ".join(random.choice(words[category, case, number, gender]) for category in categories)

    def sentence() -> str:
        number = random.choice(VALUES["number"])
        verb, preposition = random.choice(words["V", "nom", number, "m"]), random.choice(words["P", "nom", "sg", "m"])
        more = (f"{preposition} {phrase('dat', 'pl')}" for _ in range(random.randrange(4)))
        return " ".join([phrase("nom", number), verb, phrase("acc", "sg"), *more])

    return "\n".join(typed), "\n".join(untyped), [sentence() for _ in range(20_000)]


def _counts(grammar: rheme.Grammar, texts: list[str]) -> list[int]:
    return [grammar.parse(text).count for text in texts]


def _trees(grammar: rheme.Grammar, texts: list[str]) -> list[str]:
    return [grammar.parse(text).to_json(1) for text in texts]


def typed(data: Path) -> Iterator[Table]:
    table = Table("One grammar in both notations: time a sentence", "Job", "`.rheme`", "`.fcfg`", "`.fcfg` / `.rheme`")
    ours, theirs, texts = _twins(Random(0))
    loaders = partial(rheme.loads, ours), partial(rheme.loads, theirs, "fcfg")
    assert _counts(loaders[0](), texts) == _counts(loaders[1](), texts)
    for name, job in (("Counting", _counts), ("The best reading as JSON", _trees)):
        runs = [[seconds(partial(job, loader(), texts)) / len(texts) for loader in loaders] for _ in range(3)]
        times = list(map(median, zip(*runs, strict=True)))
        table.add(name, *map(duration, times), ratio(times[1], times[0]))
    yield table


def _module(number: int, rules: int) -> str:
    """Twelve lines a rule on average; one rule in two has a body."""
    own, below = f"C{number}", f"C{max(number - 1, 0)}"
    lines = [f"import {f'module{number - 1}' if number else 'types'}", f"category {own} < Phrase"]
    lines += [f'rule word{number}: {own} -> "w{number}"', f"    {own}.size = 1"]
    for n in range(rules):
        lines += ["", f'rule r{number}_{n}: {own} -> head:{below} "k{n}" other:{own}?', f"    agree({own}, head)"]
        lines += [f"    head.agreement.case != {VALUES['case'][n % 3]}", "    other.agreement.number = sg"]
        lines += [f"    {own}.meaning = head.meaning", f"    {own}.meaning.parts = other.meaning", "    weight 0.5"]
        if n % 2:
            lines += [
                "    analysis:",
                f"        let size = head.size + {n}",
                "        if other != none and other.size > 2:",
            ]
            lines += [
                "            size := size * other.size",
                "        while size > 100:",
                "            size := size / 2",
            ]
            lines += ["        require size != 13", f"        {own}.size := size"]
    return "\n".join(lines) + "\n"


TYPES = """\
values Case: nom | acc | dat
values Number: sg | pl
type Agreement:
    case: Case
    number: Number
meaning Thing:
    sense: Concept
    parts: many Thing
type Phrase:
    agreement: Agreement
    size: Integer
    meaning: Thing
template agree(a: Phrase, b: Phrase):
    a.agreement = b.agreement
"""
NOUNS = """\
import types
category N < Phrase
start N
paradigm noun(sense: Concept = lemma): N
    N.meaning.sense = sense
    form singular = lemma: N.agreement.number = sg
    form plural = lemma + "s": N.agreement.number = pl
words noun from "nouns.csv"
"""


def size(data: Path) -> Iterator[Table]:
    table = Table("Grammars of full size", "Job", "Time")
    shutil.rmtree(os.environ["RHEME_CACHE_DIR"], ignore_errors=True)
    with tempfile.TemporaryDirectory() as name:
        folder, random = Path(name), Random(0)
        modules = {f"module{number}": _module(number, 42) for number in range(80)}
        modules |= {"types": TYPES, "large": "import module79\nstart C79\n", "nouns": NOUNS}
        for module, text in modules.items():
            (folder / f"{module}.rheme").write_text(text, encoding="utf-8")
        lines = sum(text.count("\n") for text in modules.values())
        parse = partial(rheme_command, "parse", "-g", folder / "large.rheme", "w79")
        table.add(f"`rheme parse`, compiling {lines:,} lines in 82 modules", duration(seconds(parse)))
        table.add("The same from the cache", duration(seconds(parse, runs=5)))

        def edit_and_parse() -> None:
            edited = modules["module40"].replace("!= 13", f"!= {random.randrange(10**9)}")
            (folder / "module40.rheme").write_text(edited, encoding="utf-8")
            parse()

        table.add("The same after an edit to the bodies of one module", duration(seconds(edit_and_parse, runs=5)))

        lemmas = ("".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=8)) for _ in range(100_000))
        (folder / "nouns.csv").write_text("\n".join(["lemma", *lemmas]), encoding="utf-8")
        loads = [float(python_output(RHEME_LOAD, folder / "nouns.rheme")) for _ in range(6)]
        table.add("`rheme.load`, compiling a lexicon of 100,000 entries", duration(loads[0]))
        table.add("The same from the cache, in a new process", duration(median(loads[1:])))
    yield table
