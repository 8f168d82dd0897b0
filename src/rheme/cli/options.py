"""The options that several commands have."""

import sys
from typing import BinaryIO

import click

from .streams import Items

grammar_option = click.option(
    "-g", "--grammar", "path", default="en", metavar="GRAMMAR", help="A file, or a language.  [default: en]"
)
input_option = click.option(
    "-i", "--input", "file", type=click.File("rb"), metavar="FILE", help="One item a line; - for standard input."
)


def items_of(texts: tuple[str, ...], file: BinaryIO | None) -> Items:
    if texts and file:
        raise click.UsageError("Give the text as arguments or with -i, not both.")
    if not texts and not file and sys.stdin.isatty():
        raise click.UsageError("Give a sentence in quotes, a file with -i FILE, or -i - to type sentences.")
    return Items(texts, file or (None if texts else sys.stdin.buffer))
