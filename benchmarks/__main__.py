"""Run benchmarks: `python -m benchmarks [NAME...] --data FOLDER`."""

import os
import platform
import tempfile
from pathlib import Path

import click

from rheme.batch import available_cores

from . import english, examples, language, parsing, scaling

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
}
"""Each takes the data folder, and yields tables."""


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--data", type=click.Path(exists=True, path_type=Path), default="../shared/data", show_default=True)
def main(names: tuple[str, ...], data: Path) -> None:
    """Print each benchmark as Markdown. Run nothing else meanwhile."""
    print(f"{platform.machine()}, {available_cores()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["RHEME_CACHE_DIR"] = cache
        for name in names or BENCHMARKS:
            for table in BENCHMARKS[name](data):
                print(f"\n{table}", flush=True)


main()
