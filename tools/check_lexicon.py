"""Report how far outside sources agree with the translator's lexicon, as a Markdown table.

    sudo apt install trans-de-en apertium-eng-spa
    uv run --group lexicon python -m tools.check_lexicon [--list] [forms] [meanings] [order]

The sources have errors and gaps of their own, so a disagreement is something to read, not yet a fault.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path

import click

from .lexicon_check.agreement import Agreement

NAMES = {"en": "English", "es": "Spanish", "de": "German"}
ASPECTS = ("forms", "meanings", "order")


def installed(path: Path, package: str, option: str) -> Path:
    if not path.exists():
        raise click.ClickException(f"there is no {path}. Install Debian's {package}, or give its place with {option}.")
    return path


def apertium_data(path: Path) -> Path:
    if not shutil.which("lt-proc"):
        raise click.ClickException("there is no `lt-proc`. Install Debian's apertium-eng-spa.")
    return installed(path / "spa-eng.automorf.bin", "apertium-eng-spa", "--apertium").parent


def check(aspect: str, code: str, ding: Path, apertium: Path) -> Iterator[Agreement]:
    """Each aspect imports only the packages that it needs."""
    name = NAMES[code]
    if aspect == "forms":
        from .lexicon_check import forms

        if code == "es":
            yield from forms.spanish(apertium_data(apertium))
        else:
            yield from forms.english() if code == "en" else forms.german()
    elif aspect == "meanings":
        from .lexicon_check import meanings

        if code == "es":
            yield from meanings.paired(name, code, "apertium-eng-spa", meanings.apertium_pairs(apertium_data(apertium)))
        elif code == "de":
            dictionary = meanings.ding(installed(ding, "trans-de-en", "--ding"))
            yield from meanings.paired(name, code, "trans-de-en", dictionary)
    else:
        from .lexicon_check import order

        yield from order.coverage(name, code)
        yield order.bands(name, code)


@click.command()
@click.argument("aspects", nargs=-1, type=click.Choice(ASPECTS))
@click.option("--language", "codes", multiple=True, type=click.Choice(list(NAMES)), help="Check only this language.")
@click.option("--list", "listing", is_flag=True, help="List the disagreements too, the commonest words first.")
@click.option("--ding", type=Path, default="/usr/share/trans/de-en", help="The dictionary of trans-de-en.")
@click.option("--apertium", type=Path, default="/usr/share/apertium/apertium-eng-spa", help="The data of that pair.")
def main(aspects: tuple[str, ...], codes: tuple[str, ...], listing: bool, ding: Path, apertium: Path) -> None:
    """Compare the shipped lexicon with outside sources, in all aspects or in those named."""
    try:
        rows = [
            row
            for aspect in aspects or ASPECTS
            for code in codes or NAMES
            for row in check(aspect, code, ding, apertium)
        ]
    except ModuleNotFoundError as error:
        raise click.ClickException(f"there is no `{error.name}`. Install the dependency group `lexicon`.") from None
    click.echo("| Check | Source | Agreement | Counts |\n| --- | --- | --- | --- |")
    for row in rows:
        click.echo(f"| {row.subject} | {row.source} | {row.figure} | {row.counts} |")
    for row in rows:
        if listing and row.disagreements:
            click.echo("\n".join([f"\n## {row.subject}\n", *row.disagreements]))


if __name__ == "__main__":
    main()
