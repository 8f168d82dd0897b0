"""`rheme translate`."""

import sys
from collections.abc import Generator
from pathlib import Path
from typing import BinaryIO, get_args

import click

from rheme.files import write_atomically
from rheme.translation import Translation, Translator
from rheme.translation.discourse import Address
from rheme.translation.translator import MOST_ALTERNATIVES

from .display import Output, inert
from .options import input_option, items_of, jobs_option, json_option
from .streams import Page, make_page, write_pages

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("translate")
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@click.option("--from", "source", required=True, metavar="L", help="A language's code, or its grammar.")
@click.option("--to", "target", required=True, metavar="L", help="Likewise.")
@input_option
@click.option("--address", type=click.Choice(get_args(Address)), default="auto", show_default=True, help='For "you".')
@click.option("--glossary", type=FILE, help="A CSV file whose terms override the lexicon.")
@click.option("--alternatives", type=click.IntRange(0, MOST_ALTERNATIVES), default=0, metavar="N", help="List N more.")
@click.option("--explain", is_flag=True, help="Show the interlingua and the choices.")
@click.option("--document", is_flag=True, help="Read each item in the context of those before it.")
@click.option("--po", "catalogue", type=FILE, help="Fill in the missing translations of this PO or POT file.")
@click.option("-o", "--output", type=FILE, help="Where the PO file goes.  [default: standard output]")
@json_option
@jobs_option
def translate_command(
    texts: tuple[str, ...],
    source: str,
    target: str,
    file: BinaryIO | None,
    address: Address,
    glossary: Path | None,
    alternatives: int,
    explain: bool,
    document: bool,
    catalogue: Path | None,
    output: Path | None,
    json_lines: bool,
    jobs: int | None,
) -> int:
    """Translate each word, sentence or paragraph. What could only be translated in parts is noted on standard error."""
    if (catalogue and (texts or file or json_lines)) or (output and not catalogue):
        raise click.UsageError("--po takes no other text and no --json, and -o goes only with it.")
    translator = Translator(
        source, target, address=address, glossary=glossary, alternatives=alternatives, explain=explain
    )
    if catalogue:
        content = translator.translate_catalogue(catalogue, jobs).encode(errors="replace")
        write_atomically(output, content) if output else sys.stdout.buffer.write(content)
        return 0

    def shown(translation: Translation) -> Output:
        return (translation.to_json() + "\n", "", True) if json_lines else _as_text(translation)

    items = items_of(texts, file)
    given = (item for item in items if isinstance(item, str))

    def pages() -> Generator[Page, None, None]:
        if document:
            yield from (make_page([shown(one)]) for one in translator.translate_document(given))
        elif len(texts) == 1:
            yield from (make_page([shown(translator.translate(text, jobs))]) for text in given)
        else:
            yield from map(make_page, translator.map(shown, items, jobs))

    return int(not write_pages(pages(), items, progress=True))


def _as_text(translation: Translation) -> Output:
    lines = [*translation.split("\n"), *(f"  or: {one}" for one in translation.alternatives)]
    lines += (f"  {line}" for line in translation.explanation)
    notes = ["translated in fragments"] * (translation.method == "fragments")
    notes += [f"copied {', '.join(translation.unknown_words)}"] * bool(translation.unknown_words)
    opening = translation.source if len(translation.source) <= 40 else f"{translation.source[:39]}…"
    message = inert(f"note: `{opening}`: {'; '.join(notes)}") + "\n" if notes else ""
    return "".join([f"{inert(line)}\n" for line in lines]), message, True
