"""The options that several commands have."""

import re
import sys
from typing import BinaryIO, TypeAlias

import click

from .streams import Items

Settings: TypeAlias = dict[str, str | int]


def _settings(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> Settings:
    settings: Settings = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise click.UsageError(f"--set takes NAME=VALUE, not {text}.")
        settings[name] = int(value) if re.fullmatch(r"-?[0-9]{1,30}", value) else value
    return settings


set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    callback=_settings,
    metavar="NAME=VALUE",
    help="Give a global another first value.",
)
grammar_option = click.option(
    "-g", "--grammar", "path", default="en", metavar="GRAMMAR", help="A file, or a language.  [default: en]"
)
input_option = click.option(
    "-i", "--input", "file", type=click.File("rb"), metavar="FILE", help="One item a line; - for standard input."
)
json_option = click.option("--json", "json_lines", is_flag=True, help="Write one JSON object for each item.")
jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Workers.  [default: the cores]"
)


def items_of(texts: tuple[str, ...], file: BinaryIO | None) -> Items:
    if texts and file:
        raise click.UsageError("Give the text as arguments or with -i, not both.")
    if not texts and not file and sys.stdin.isatty():
        raise click.UsageError("Give an item in quotes, a file with -i FILE, or -i - to type items.")
    return Items(texts, file or (None if texts else sys.stdin.buffer))
