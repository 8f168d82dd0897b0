"""The commands that make sentences."""

import gc
import json
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from rheme import batch
from rheme.api import Grammar, load
from rheme.engines.failure import failure_from
from rheme.errors import RhemeError

from .display import Output, inert
from .options import grammar_option, input_option, items_of, jobs_option, json_option
from .streams import Items, Page, make_page, write_pages

if TYPE_CHECKING:
    from rheme.engines.generation.enumerator import Sample


@click.command("generate")
@click.argument("meanings", nargs=-1, metavar="[MEANING]...")
@grammar_option
@input_option
@click.option("--best", type=click.IntRange(min=1), metavar="N", help="Show the best N sentences.  [default: 10]")
@click.option("--all", "everything", is_flag=True, help="Show every sentence.")
@json_option
@jobs_option
def generate_command(
    meanings: tuple[str, ...],
    path: str,
    file: BinaryIO | None,
    best: int | None,
    everything: bool,
    json_lines: bool,
    jobs: int | None,
) -> int:
    """Say each MEANING, or each line of the input: what `parse` shows as a meaning, or writes with --json."""
    if everything and best:
        raise click.UsageError("Give only one of --best and --all.")
    items = items_of(meanings, file)
    grammar = load(path, warn=False)
    grammar._generator  # noqa: B018 - built once, before the workers fork
    gc.freeze()

    def work(lines: list[str]) -> tuple[int, Page]:
        return len(lines), make_page(
            _say(grammar, line, None if everything else best or 10, json_lines) for line in lines
        )

    return 0 if write_pages(batch.in_order(work, items, jobs, batch.processes), items, progress=True) else 1


def _say(grammar: Grammar, line: str, best: int | None, json_lines: bool) -> Output:
    sentences: list[Any] = []
    failure = None
    try:
        sentences = grammar.generate(_meaning_in(line), best)
    except RhemeError as error:
        failure = failure_from(error)
    if json_lines:
        return (
            json.dumps({"sentences": sentences, "error": failure and failure.as_data()}, ensure_ascii=False) + "\n",
            "",
            not failure,
        )
    return (
        inert("".join(f"{text}\n" for text in sentences)) + "\n",
        inert(f"{failure}\n") if failure else "",
        not failure,
    )


def _meaning_in(line: str) -> Any:
    """From a line of `parse --json`, that of the best reading; a reading or its features will also do."""
    if not line.lstrip().startswith("{"):
        return line
    try:
        data = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise _UnreadableError(f"this line is not JSON: {error}. Give one object a line.") from None
    match data:
        case (
            {"readings": [{"features": {"meaning": meaning}}, *_]}
            | {"features": {"meaning": meaning}}
            | {"meaning": meaning}
        ):
            return meaning
        case {"readings": _} | {"features": _}:
            raise _UnreadableError(f"there is no reading with a meaning to generate from, for {data.get('text')!r}.")
    return data


class _UnreadableError(RhemeError):
    code = "no-meaning"


@click.command("enumerate")
@grammar_option
@click.option("-n", "number", type=click.IntRange(min=0), default=10, metavar="N", help="How many.  [default: 10]")
@click.option("--seed", type=int, default=0, metavar="S", help="The same seed gives the same corpus.  [default: 0]")
@click.option("--class", "classes", multiple=True, metavar="CONCEPT", help="Take words from under this concept.")
@json_option
@jobs_option
def enumerate_command(
    path: str, number: int, seed: int, classes: tuple[str, ...], json_lines: bool, jobs: int | None
) -> int:
    """Write random sentences that the grammar accepts."""
    from rheme.engines.generation.enumerator import Enumerator

    enumerator = Enumerator(load(path, warn=False)._runtime, classes)
    render = _sample_as_json if json_lines else _sample_as_text
    gc.freeze()

    def work(numbers: list[int]) -> tuple[int, Page]:
        return len(numbers), make_page(map(render, enumerator.samples(seed, numbers)))

    pages = batch.in_order(work, range(number), jobs, batch.processes)
    return 0 if write_pages(pages, Items((), None), progress=False) else 1


def _sample_as_text(sample: "Sample") -> Output:
    return inert(sample) + "\n", "", True


def _sample_as_json(sample: "Sample") -> Output:
    try:
        features, failure = sample.reading.features.to_json(), None
    except RhemeError as error:
        features, failure = "null", failure_from(error).as_data()
    text = json.dumps(sample, ensure_ascii=False)
    return f'{{"text": {text}, "features": {features}, "error": {json.dumps(failure)}}}\n', "", not failure
