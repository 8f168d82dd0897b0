"""`rheme schedule`."""

import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path

import click

from rheme.files import write_atomically
from rheme.schedule import Outcome, read_dialogs, schedule_many, to_ics

from .display import Output, inert
from .options import jobs_option, json_option
from .streams import Items, Page, make_page, write_pages

READABLE = click.Path(exists=True, dir_okay=False, allow_dash=True)


@click.command("schedule")
@click.argument("paths", nargs=-1, type=READABLE, metavar="[FILE]...")
@click.option("-i", "--input", "inputs", multiple=True, type=READABLE, metavar="FILE", help="The same as FILE.")
@click.option("--lang", default="en", show_default=True, metavar="L", help="en or es, or a locale like en-GB.")
@click.option("--now", metavar="TIME", help="When the dialog takes place, like 2027-01-04T09:00.  [default: now]")
@click.option("--zone", metavar="ZONE", help="Its time zone, like Europe/Madrid.")
@click.option("--ics", type=click.Path(dir_okay=False, path_type=Path), help="Write what was agreed as a calendar.")
@click.option("--explain", is_flag=True, help="Show each turn's readings, and name the rules that fired.")
@json_option
@jobs_option
def schedule_command(
    paths: tuple[str, ...],
    inputs: tuple[str, ...],
    lang: str,
    now: str | None,
    zone: str | None,
    ics: Path | None,
    explain: bool,
    json_lines: bool,
    jobs: int | None,
) -> int:
    """Say what each turn of a chat does, which times it means, and what was agreed.

    A FILE has `Name: text` lines, a chat export, or dialogs in JSON; - is standard input.
    What a dialog says about its own language, time and zone outranks the options.
    """
    paths += inputs
    if not paths and sys.stdin.isatty():
        raise click.UsageError("Give a file with a dialog, or - to type one as `Name: text` lines.")
    if ics and ics.exists() and any(path != "-" and ics.samefile(path) for path in paths):
        raise click.UsageError("--ics names a file that is being read. Give another.")
    files = (sys.stdin.buffer if path == "-" else path for path in paths or ["-"])
    dialogs = (dialog for file in files for dialog in read_dialogs(file))
    outcomes = schedule_many(dialogs, jobs, lang=lang, now=now, zone=zone, explain=explain)
    agreements: list[Outcome] = []

    def pages() -> Generator[Page, None, None]:
        with closing(outcomes):
            for number, outcome in enumerate(outcomes):
                if ics and outcome.agreed:
                    agreements.append(outcome)
                output = (outcome.to_json() + "\n", "", not outcome.error) if json_lines else _as_text(outcome, number)
                yield make_page([output])

    all_well = write_pages(pages(), Items((), None), progress=bool(paths) and "-" not in paths)
    if ics:
        _write_calendar(ics, agreements)
    return int(not all_well)


def _write_calendar(path: Path, agreements: list[Outcome]) -> None:
    if not agreements:
        click.echo(f"Nothing was agreed, so {inert(click.format_filename(path))} was not written.", err=True)
    elif path.exists() and not path.is_file():  # a pipe or a device
        path.write_bytes(to_ics(*agreements))
    else:
        write_atomically(path.resolve(), to_ics(*agreements))


def _as_text(outcome: Outcome, number: int) -> Output:
    if outcome.error:
        return "", f"error: {inert(outcome.error.message)}\n", False
    return "\n" * bool(number) + "".join(f"{line}\n" for line in _lines(outcome)), "", True


def _lines(outcome: Outcome) -> Iterator[str]:
    if outcome.id is not None:
        yield _styled(str(outcome.id), bold=True)
    for number, turn in enumerate(outcome.turns, 1):
        said = " ".join(f"{turn.speaker}: {turn.text}".split()) if turn.speaker else " ".join(turn.text.split())
        yield f"{number:>3} {inert(said)}"
        yield f"      {_styled(', '.join(turn.acts), fg='cyan')}  {'; '.join(map(str, turn.times))}".rstrip()
        readings = [f"{'reading' if reading.chosen else 'not'}: {reading}" for reading in turn.readings]
        yield from (f"        {_styled(line, dim=True)}" for line in [*readings, *(turn.explanation or ())])
    yield _styled(f"Agreed: {outcome.agreed}", fg="green") if outcome.agreed else "Nothing was agreed."


def _styled(text: str, fg: str | None = None, bold: bool | None = None, dim: bool | None = None) -> str:
    return click.style(inert(text), fg=fg, bold=bold, dim=dim) if sys.stdout.isatty() else inert(text)
