"""`rheme formalize`."""

import re
import sys
from collections.abc import Generator
from pathlib import Path
from typing import BinaryIO

import click

from rheme.files import write_atomically
from rheme.maths import Formalization, formalize, formalize_document, formalize_many
from rheme.maths.writers import NOTATIONS, Notation
from rheme.processes import Trace

from .display import Output, inert
from .options import input_option, items_of, jobs_option, json_option
from .streams import Page, make_page, write_pages


@click.command("formalize")
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@input_option
@click.option("--to", "notation", type=click.Choice(NOTATIONS), default="text", show_default=True, help="The notation.")
@click.option("--script", is_flag=True, help="Write a whole file for a prover, with the declarations.")
@click.option("--readings", is_flag=True, help="List the other readings too, each with why it lost.")
@click.option("--document", is_flag=True, help="Read each item in the context of those before it.")
@click.option("--trace", is_flag=True, help="Show the graph of semantic processes at each step, on standard error.")
@click.option("--trace-svg", "drawing", type=click.Path(dir_okay=False, path_type=Path), help="Draw it in this file.")
@click.option("--seed", type=int, metavar="N", help="Shuffle the order in which the processes run.")
@json_option
@jobs_option
def formalize_command(
    texts: tuple[str, ...],
    file: BinaryIO | None,
    notation: Notation,
    script: bool,
    readings: bool,
    document: bool,
    trace: bool,
    drawing: Path | None,
    seed: int | None,
    json_lines: bool,
    jobs: int | None,
) -> int:
    """Turn each statement of mathematical English into a formula, or say which part was not understood."""
    items, is_traced, whole = items_of(texts, file), trace or drawing is not None, Trace()
    statements = (item for item in items if isinstance(item, str))
    if document:
        results = formalize_document(statements, seed=seed, trace=is_traced)
    elif is_traced or seed is not None:
        results = (formalize(statement, seed=seed, trace=is_traced) for statement in statements)
    else:
        results = formalize_many(items, jobs)

    def pages() -> Generator[Page, None, None]:
        for result in results:
            text, message, succeeded = (
                (result.to_json(notation) + "\n", "", bool(result))
                if json_lines
                else _as_text(result, notation, script, readings or sys.stdout.isatty())
            )
            whole.steps += [step for one in result.traces for step in one.steps] if drawing else []
            steps = "".join(f"{one}\n\n" for one in result.traces if trace)
            yield make_page([("", steps, succeeded)] * bool(steps) + [(text, message, succeeded)])

    all_well = write_pages(pages(), items, progress=True)
    if drawing:
        write_atomically(drawing, whole.svg().encode(errors="replace"))
    return int(not all_well)


def _as_text(result: Formalization, notation: Notation, script: bool, readings: bool) -> Output:
    if result.formula is None:
        assert result.error
        start, end = result.error.details["start"], result.error.details["end"]
        pieces = result.text[:start], result.text[start:end], result.text
        before, part, quoted = (re.sub("[\n\t]", " ", inert(piece)) for piece in pieces)
        return "", f"{inert(str(result.error))}\n  {quoted}\n  {' ' * len(before)}{'^' * len(part)}\n", False
    if script:
        return result.formula.script(notation).rstrip("\n") + "\n", "", True
    others = (
        [f"  or {formula.to(notation)}\n     ({why})\n" for formula, why in result.readings[1:]] if readings else []
    )
    return inert("".join([result.formula.to(notation), "\n", *others])), "", True
