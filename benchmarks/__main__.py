"""Run benchmarks: `python -m benchmarks [NAME...] --data FOLDER --programs FOLDER`."""

import os
import platform
import tempfile
from pathlib import Path

import click

from rheme.limits import available_cores

from . import english, examples, language, maths, parallel, parsing, prolog, scaling, schedule, translate

BENCHMARKS = {
    "count": parsing.count,
    "readings": parsing.readings,
    "load": parsing.load,
    "workers": scaling.workers,
    "memory": scaling.memory,
    "typed": language.typed,
    "size": language.size,
    "english": english.english,
    "examples": examples.look_up,
    "maths": maths.maths,
    "schedule": schedule.scheduling,
    "translate": translate.translation,
}
"""Each takes the data folder, and yields tables."""

WITH_PROGRAMS = {
    "prolog-bench": prolog.bench,
    "prolog-programs": prolog.programs,
    "prolog-iso": prolog.conformance,
    "prolog-loading": prolog.loading,
    "prolog-calls": prolog.calls,
    "parallel": parallel.speed_up,
    "parallel-overhead": parallel.overhead,
}
"""These also take the folder of outside Prolog programs."""


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*BENCHMARKS, *WITH_PROGRAMS]))
@click.option("--data", type=click.Path(exists=True, path_type=Path), default="../shared/data", show_default=True)
@click.option(
    "--programs",
    type=click.Path(path_type=Path),
    default="../shared/programs",
    show_default=True,
    help="The folder with clones of SWI-Prolog/bench, thetrime/proscript2 and JanWielemaker/chat80.",
)
def main(names: tuple[str, ...], data: Path, programs: Path) -> None:
    """Print each benchmark as Markdown. Run nothing else meanwhile."""
    print(f"{platform.machine()}, {available_cores()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["RHEME_CACHE_DIR"] = cache
        for name in names or [*BENCHMARKS, *WITH_PROGRAMS]:
            for table in BENCHMARKS[name](data) if name in BENCHMARKS else WITH_PROGRAMS[name](data, programs):
                print(f"\n{table}", flush=True)


main()
