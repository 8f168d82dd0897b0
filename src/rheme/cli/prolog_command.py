"""`rheme prolog`."""

import sys
from io import TextIOWrapper
from typing import Any, TextIO

import click

from rheme.prolog import Engine, PrologError
from rheme.prolog.engine import PROGRAM_LIMIT, STACK_LIMIT

MEGABYTES = click.IntRange(4, 1 << 20)


@click.command("prolog")
@click.argument("files", nargs=-1, metavar="[FILE]... [-- ARGUMENT...]")
@click.option("-g", "--goal", "goals", multiple=True, metavar="GOAL", help="Run it once, and end.")
@click.option("-t", type=click.Choice(["halt"]), hidden=True, expose_value=False)  # a habit from swipl
@click.option("-j", "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Workers.  [default: the cores]")
@click.option("--stats", is_flag=True, help="Report work, critical path and steals, on standard error.")
@click.option(
    "--timeline", type=click.File("w", "utf-8", atomic=True), metavar="FILE", help="Draw what each worker did, as SVG."
)
@click.option("--annotate", is_flag=True, help="Print what can run in parallel, and what cannot; run no goal.")
@click.option("--stack-limit", type=MEGABYTES, default=STACK_LIMIT, show_default=True, help="Megabytes for a query.")
@click.option(
    "--program-limit", type=MEGABYTES, default=PROGRAM_LIMIT, show_default=True, help="Megabytes for clauses and atoms."
)
def prolog_command(
    files: tuple[str, ...],
    goals: tuple[str, ...],
    annotate: bool,
    stats: bool,
    timeline: TextIO | None,
    **settings: Any,
) -> int:
    """Load each Prolog FILE, and run a goal or open a top level."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    engine = Engine(**settings)
    if sys.stdout and sys.stdout.isatty():
        engine.once("set_stream(user_output, buffer(line))")
    arguments = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    try:
        engine.once("set_prolog_flag(argv, Arguments)", Arguments=arguments)
        if annotate:
            engine.once("nb_setval('$postponed', []), set_output(user_error)")
        engine.once("consult(Files)", Files=files[: len(files) - len(arguments)])
        if annotate:
            sys.stdout.write(engine.annotate(*goals))
            return 0
        if not stats and not timeline:
            return run_goals(engine, goals)
        if timeline:
            timeline.flush()  # opens it, so that a bad path is reported before a long run
        try:
            with engine.measure() as measurement:
                return run_goals(engine, goals)
        finally:
            if stats:
                click.echo(measurement, err=True)
            if timeline:
                timeline.write(measurement.svg())
    except PrologError as error:
        click.echo(f"error: {error}", err=True)
        return 2


def run_goals(engine: Engine, goals: tuple[str, ...]) -> int:
    if not goals and not engine.holds("nb_current('$main', _)"):
        from rheme.prolog.toplevel import interact

        interact(engine)
        return 0
    for goal in goals or ["nb_getval('$main', _Main), call(_Main)"]:
        if not engine.holds("term_to_atom(_Goal, Text), call(_Goal)", Text=goal):
            click.echo(f"The goal failed: {goal if goals else 'the main goal'}", err=True)
            return 1
    return 0
