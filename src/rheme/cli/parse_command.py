"""`rheme parse`."""

import gc
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, BinaryIO

import click

from rheme.api import Grammar, load, summarise
from rheme.limits import Limits

from .display import Output, as_count, as_json, as_text
from .options import Settings, grammar_option, input_option, items_of, jobs_option, json_option, set_option
from .streams import make_page, write_pages

FAILED = 1

LIMIT_HELP = {
    "words": "Words in an item.",
    "nodes": "Nodes of the stack and the forest.",
    "steps": "Steps of the parser.",
    "memory": "Megabytes for each worker.",
    "seconds": "Seconds for a parse.",
    "cycles": "Nodes for counting the trees of cyclic rules.",
    "readings": "Readings listed for an item.",
}


def limit_options(command: Callable[..., int]) -> Callable[..., int]:
    for limit, default in reversed(Limits()._asdict().items()):
        kind = float if default is None else int
        text = f"{LIMIT_HELP[limit]}  [default: {'none' if default is None else format(default, ',')}]"
        option = click.option(f"--max-{limit}", limit, type=kind, default=default, metavar="N", help=text)
        command = option(command)
    return command


@click.command("parse")
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@grammar_option
@set_option
@input_option
@click.option("--best", type=click.IntRange(min=0), metavar="N", help="Show the best N readings.  [default: 10]")
@click.option("--all", "everything", is_flag=True, help="Show every reading.")
@click.option("--count", is_flag=True, help="Show only how many there are.")
@click.option("--relax", is_flag=True, help="Give what the grammar rejects the nearest readings that there are.")
@click.option("--document", is_flag=True, help="Rank the readings of each item in the context of those before it.")
@json_option
@jobs_option
@click.option("-q", "--quiet", is_flag=True, help="Show no warnings about the grammar, and no progress bar.")
@limit_options
def parse_command(
    texts: tuple[str, ...],
    path: str,
    settings: Settings,
    file: BinaryIO | None,
    best: int | None,
    everything: bool,
    count: bool,
    relax: bool,
    document: bool,
    json_lines: bool,
    jobs: int | None,
    quiet: bool,
    **limits: Any,
) -> int:
    """Parse each TEXT, or each line of the input, and show its readings or why it has none."""
    if everything + count + (best is not None) > 1:
        raise click.UsageError("Give only one of --best, --all and --count.")
    items = items_of(texts, file)
    try:
        checked = Limits(**limits).checked()
    except ValueError as error:
        raise click.UsageError(f"{error}.") from None
    grammar = load(path, limits=checked, settings=settings, warn=False)
    if not quiet:
        show_warnings(grammar)
    best = None if everything else 0 if count else 10 if best is None else best
    render: Callable[..., Output] = partial(as_text, best=best, styled=sys.stdout.isatty())
    if json_lines or count:
        render = partial(as_json, best=best) if json_lines else as_count
    gc.freeze()  # what is loaded stays, so neither this process nor its forks need look at it again
    if document:
        in_turn = grammar.parse_document((item for item in items if isinstance(item, str)), relax=relax)
        pages = (make_page([render(one)]) for one in in_turn)
    else:
        pages = grammar.map(lambda parses: make_page(map(render, parses)), items, jobs, relax=relax)
    return 0 if write_pages(pages, items, progress=not quiet) else FAILED


def show_warnings(grammar: Grammar) -> None:
    if grammar.warnings:
        click.echo(summarise(grammar.warnings, f"`rheme compile {grammar.name}` shows them all."), err=True)
