"""The group of commands. Each is imported only when it is used, to keep start-up short."""

import sys
from importlib import import_module

import click

from rheme.errors import GrammarError, RhemeError

UNUSABLE = 2

MODULES = {
    "check": "check_command",
    "compile": "grammar_commands",
    "enumerate": "generation_commands",
    "fit": "ranking_commands",
    "formalize": "formalize_command",
    "generate": "generation_commands",
    "lattice": "ranking_commands",
    "parse": "parse_command",
    "prolog": "prolog_command",
    "rewrite": "structure_commands",
    "schedule": "schedule_command",
    "test": "grammar_commands",
    "transfer": "structure_commands",
    "translate": "translate_command",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name in [cmd_name] if cmd_name in MODULES else MODULES:  # all, for click to suggest one
            self.add_command(getattr(import_module(f".{MODULES[name]}", __package__), f"{name}_command"))
        return super().get_command(ctx, cmd_name)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="rheme")
def rheme() -> None:
    """Exact, self-explaining, offline language understanding."""


def run() -> int:
    # Not `rheme.main()`, which would turn Ctrl-C and a closed pipe into the status of a failed item.
    try:
        with rheme.make_context("rheme", sys.argv[1:]) as context:
            status: int = rheme.invoke(context)
            return status
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
    except GrammarError as error:
        click.echo(error if error.diagnostics else f"error: {error}", err=True)
    except RhemeError as error:
        click.echo(f"error: {error}", err=True)
    except MemoryError:
        click.echo("error: out of memory. Try fewer --jobs or a lower --max-memory.", err=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        click.echo(f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}.", err=True)
    return UNUSABLE
