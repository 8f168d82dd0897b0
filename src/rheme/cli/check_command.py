"""`rheme check`."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click

from rheme.files import write_atomically
from rheme.maths import Report, check_many, html_page
from rheme.maths.proofs.files import submissions

from .commands import UNUSABLE
from .display import inert
from .options import jobs_option, json_option


@click.command("check")
@click.argument("paths", nargs=-1, required=True, metavar="FILE...")
@click.option("--html", "page", type=click.Path(dir_okay=False, path_type=Path), help="Also write a report to FILE.")
@click.option(
    "--export",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write each step's obligations here, as SMT-LIB and TPTP.",
)
@click.option("--summary", is_flag=True, help="Show only the table of verdicts.  [default: for a folder]")
@json_option
@jobs_option
def check_command(
    paths: tuple[str, ...], page: Path | None, folder: Path | None, summary: bool, json_lines: bool, jobs: int | None
) -> int:
    """Check the proofs in each FILE, or in a folder of them, and point to the first step that is wrong."""
    files, reports = submissions(paths), list[Report]()
    summary |= any(Path(path).is_dir() for path in paths)
    with closing(check_many(files, jobs)) as results:
        for number, report in enumerate(results, 1):
            if folder:
                report.export(folder / f"{number}-{Path(report.file).stem}" if len(files) > 1 else folder)
            if json_lines:
                click.echo(report.to_json().encode(errors="backslashreplace"))
            elif report.error:
                click.echo(inert(str(report.error)), err=True)
            elif not summary:
                click.echo("\n".join(_margin(report)) + "\n" * (len(files) > 1))
            reports.append(report._replace(steps=tuple(step._replace(obligations=()) for step in report.steps)))
    if not json_lines and (summary or len(reports) > 1):
        click.echo("\n".join(_table(reports)))
    if page:
        write_atomically(page, html_page(reports).encode(errors="replace"))
    return UNUSABLE if any(report.error for report in reports) else int(not all(report.valid for report in reports))


def _coloured(text: str, is_good: bool) -> str:
    return click.style(inert(text), fg="green" if is_good else "red")


def _name(report: Report) -> str:
    return inert(click.format_filename(report.file))


def _margin(report: Report) -> Iterator[str]:
    for line in report.lines():
        number = click.style(f"{line.number:>4}", dim=True)
        yield f"{number} {_coloured(line.mark or ' ', not line.faults)} {inert(line.text)}".rstrip()
        yield from (f"{'':7}{_coloured(f'└ {step.remark}', False)}" for step in line.faults)
    yield f"{_name(report)}: {_coloured(report.summary, report.valid)}"


def _table(reports: Sequence[Report]) -> Iterator[str]:
    width = max(len(_name(report)) for report in reports)
    yield from (f"{_name(report):{width}}  {_coloured(report.summary, report.valid)}" for report in reports)
    yield f"{sum(report.valid for report in reports)} of {len(reports)} valid"
