"""The commands that turn structures into structures."""

import json
import sys
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from rheme import batch
from rheme.api import load
from rheme.errors import RhemeError

from .display import Output, inert
from .options import Settings, grammar_option, input_option, items_of, jobs_option, json_option, set_option
from .streams import Page, make_page, write_pages

if TYPE_CHECKING:
    from rheme.engines.transfer import Transfer


@click.command("transfer")
@click.argument("texts", nargs=-1, metavar="[JSON]...")
@grammar_option
@set_option
@input_option
@json_option
@jobs_option
@click.option("-q", "--quiet", is_flag=True, help="Show no progress bar.")
def transfer_command(
    texts: tuple[str, ...],
    path: str,
    settings: Settings,
    file: BinaryIO | None,
    json_lines: bool,
    jobs: int | None,
    quiet: bool,
) -> int:
    """Transfer each feature structure in JSON, or each line that `parse --json` wrote, and say what served."""
    from rheme.engines.transfer import transfer_line
    from rheme.engines.transformations import rules_of

    items = items_of(texts, file)
    runtime = load(path, settings=settings, warn=False)._typed()
    rules_of(runtime, "transfer")
    render = _as_json if json_lines else _as_text

    def work(lines: list[str]) -> tuple[int, Page]:
        return len(lines), make_page(render(*transfer_line(runtime, line)) for line in lines)

    return int(not write_pages(batch.in_order(work, items, jobs, batch.processes), items, progress=not quiet))


def _as_json(text: str, outcome: "Transfer | RhemeError") -> Output:
    fields: dict[str, Any]
    if isinstance(outcome, RhemeError):
        fields = {"features": None, "steps": [], "error": {"code": outcome.code, "message": str(outcome)}}
    else:
        fields = {**outcome.as_data(), "error": None}
    return (json.dumps({"text": text, **fields}, ensure_ascii=False) + "\n"), "", not fields["error"]


def _as_text(text: str, outcome: "Transfer | RhemeError") -> Output:
    if isinstance(outcome, RhemeError):
        return (inert(f"{text}\n\n")), (inert(f"error[{outcome.code}]: {outcome}\n")), False
    lines = [text, str(outcome.features)]
    for step in outcome.steps:
        examples = "".join(f", by {match.example} at distance {match.distance}" for match in step.examples)
        lines.append(f"{'  ' * (step.depth + 1)}{step.rule}{examples}")
    return (inert("\n".join(lines) + "\n\n")), "", True


@click.command("rewrite")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@grammar_option
@set_option
@click.option("--write", is_flag=True, help="Change the files, rather than show a diff.")
@click.option("--json", "json_lines", is_flag=True, help="Write one JSON object for each file.")
def rewrite_command(files: tuple[str, ...], path: str, settings: Settings, write: bool, json_lines: bool) -> int:
    """Apply the rewrite rules to every entry in .rheme, .csv and .tsv files."""
    for file in load(path, settings=settings, warn=False).rewrite(*files, write=write):
        if json_lines:
            fields = {"file": file.path, "entries": file.entries, "changed": file.changed, "diff": file.diff}
            click.echo(json.dumps({**fields, "error": None}))
        elif not write:
            diff = inert(file.diff.replace("\r\n", "\n")) if sys.stdout.isatty() else file.diff
            click.echo(diff.encode(errors="surrogateescape"), nl=False)
        outcome = "changed" if write else "would change"
        click.echo(f"{file.path}: {file.changed:,} of {file.entries:,} entries {outcome}", err=True)
    return 0
