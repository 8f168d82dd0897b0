"""The commands for people who write grammars."""

import json
from pathlib import Path

import click

from rheme.api import emit, load

from .display import inert

MOST_LISTED = 10


@click.command("compile")
@click.argument("path", metavar="GRAMMAR")
@click.option(
    "--emit-c",
    "c_file",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Write the C of the bodies; - for standard output.",
)
@click.option(
    "--emit-ir",
    "ir_file",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Write the rules and bodies as the compiler sees them.",
)
def compile_command(path: str, c_file: str | None, ir_file: str | None) -> int:
    """Check and compile a grammar, and show all its errors and warnings."""
    if c_file or ir_file:
        listing = emit(path)
        for file, text in ((c_file, listing.c), (ir_file, listing.ir)):
            if file and file != "-" and Path(file).suffix.lower() in (".rheme", ".corpus", ".csv", ".tsv"):
                raise click.UsageError(f"{file} looks like a part of a grammar, so it is not overwritten.")
            if file:
                with click.open_file(file, "w", encoding="utf-8", atomic=True) as stream:
                    stream.write(text)
        return 0
    grammar = load(path, warn=False)
    for warning in grammar.warnings:
        click.echo(warning, err=True)
    counts = f"{len(grammar.rules):,} rules, {len(grammar.words):,} words, {len(grammar.warnings):,} warnings"
    click.echo(f"{grammar.name}: {counts}")
    return 0


@click.command("test")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("-g", "--grammar", metavar="GRAMMAR", help="Test this grammar, rather than the one beside each corpus.")
@click.option("--save-baseline", is_flag=True, help="Keep today's results, to compare later runs with.")
@click.option("--coverage", is_flag=True, help="List every rule that no sentence uses.")
@click.option("--json", "json_lines", is_flag=True, help="Write one JSON object for each sentence.")
def test_command(
    paths: tuple[str, ...], grammar: str | None, save_baseline: bool, coverage: bool, json_lines: bool
) -> int:
    """Run the corpus files of each PATH: a corpus, a grammar or a folder. Without one, all that is shipped."""
    from rheme.testing.runner import run_corpora

    failed = False
    for run in run_corpora(*paths, grammar=grammar):
        failed |= bool(run.failures)
        lines = [f"{outcome.file}:{outcome.line}: {outcome.text}\n  {outcome.problem}" for outcome in run.failures]
        lines += [
            f"changed: {text}\n  {field} was {before}\n  {field} is  {after}"
            for text, field, before, after in run.changes or ()
        ]
        summary = f"{run.grammar}: {len(run.outcomes) - len(run.failures)} passed, {len(run.failures)} failed"
        changes = (
            ""
            if run.changes is None
            else f", {len({change.text for change in run.changes})} changed since the baseline"
        )
        lines.append(f"{summary}{changes}; {run.rules - len(run.unused_rules)} of {run.rules} rules used")
        if coverage or len(run.unused_rules) <= MOST_LISTED:
            lines += [f"  unused: {rule}" for rule in run.unused_rules]
        for outcome in run.outcomes if json_lines else ():
            fields = outcome._asdict()
            error = fields.pop("problem") and {"code": "test-failed", "message": outcome.problem}
            click.echo(json.dumps({**fields, "error": error}, ensure_ascii=False))
        click.echo(inert("\n".join(lines)), err=json_lines)
        if save_baseline:
            run.save_baseline()
    return int(failed)
