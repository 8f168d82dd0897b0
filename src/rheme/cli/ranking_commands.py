"""The commands that show the lattice of a text, and fit the weights of a grammar."""

import json
from typing import BinaryIO

import click

from rheme.api import Grammar, load
from rheme.engines.failure import failure_from
from rheme.engines.sequencing import Morpheme
from rheme.errors import RhemeError

from .display import Output, inert
from .options import grammar_option, input_option, items_of, json_option
from .streams import make_page, write_pages


@click.command("lattice")
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@grammar_option
@input_option
@click.option("--all", "everything", is_flag=True, help="Also show the words that sequencing rules remove.")
@json_option
def lattice_command(
    texts: tuple[str, ...], path: str, file: BinaryIO | None, everything: bool, json_lines: bool
) -> int:
    """Show the words that the lexicon finds in each TEXT, or in each line of the input."""
    items, grammar = items_of(texts, file), load(path, warn=False)
    pages = (make_page([_lattice(grammar, text, everything, json_lines)]) for text in items if isinstance(text, str))
    return int(not write_pages(pages, items, progress=False))


def _lattice(grammar: Grammar, text: str, everything: bool, json_lines: bool) -> Output:
    try:
        found = grammar.lattice(text, pruned=False)
        failure = None if any(word.kept for word in found) else grammar.parse(text).error
    except RhemeError as error:
        found, failure = [], failure_from(error)
    shown = [word for word in found if word.kept or everything]
    if json_lines:
        fields = {"text": text, "words": [word._asdict() for word in shown], "error": failure and failure.as_data()}
        return json.dumps(fields, ensure_ascii=False) + "\n", "", not failure
    heading = f"{text}  ({sum(word.kept for word in found)} of {len(found)} words kept)"
    lines = "".join(f"{line}\n" for line in [heading, *map(_line, shown)])
    return inert(lines), inert(f"{failure}\n") if failure else "", not failure


def _line(word: Morpheme) -> str:
    notes = [
        word.form,
        word.lemma,
        word.sense and f"sense {word.sense}",
        f"weight {word.weight:g}" * (word.weight != 1),
        "unknown" * (not word.known),
        "(removed)" * (not word.kept),
    ]
    return "  ".join(["", f"{word.start}-{word.end}", word.text, *filter(None, notes)])


@click.command("fit")
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
@grammar_option
@click.option("-o", "--output", metavar="FILE", help="Write the module here.  [default: standard output]")
def fit_command(corpora: tuple[str, ...], path: str, output: str | None) -> int:
    """Fit the weights of rules to the `means` headings of each CORPUS, as a module for the grammar to import."""
    from rheme.testing.fitting import fit

    fitted = fit(load(path, warn=False), *corpora)
    if output and output != "-":
        fitted.save(output)
    else:
        click.echo(fitted.module(), nl=False)
    for text in fitted.unreachable:
        click.echo(inert(f"no reading has the meaning that is given: {text}"), err=True)
    click.echo(
        f"{len(fitted.weights)} weights; the best reading is right in {fitted.right_after} of {fitted.sentences} "
        f"sentences, and was in {fitted.right_before}",
        err=True,
    )
    return int(bool(fitted.unreachable))
