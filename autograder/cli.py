"""The `nncourse` command. Each command imports what it needs, so that `--help` is quick."""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from autograder.commands import classroom as classroom_commands
from autograder.commands import grading as grading_commands
from autograder.commands import lessons as lesson_commands
from autograder.commands import site as site_commands
from autograder.errors import UserError

app = typer.Typer(
    help="Learn how a neural network works by building one in NumPy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.command()
def learn(
    folder: Annotated[Path, typer.Argument(help="Where your notebooks live.")] = Path("my-course"),
    launch: Annotated[bool, typer.Option(help="Open JupyterLab.")] = True,
) -> None:
    """Make or update a self-study folder, and open the first unfinished lesson."""
    from autograder import study

    for line in study.update_folder(folder):
        print(line)
    notebook = study.first_unfinished(folder)
    print(f"Next: {folder / notebook}", flush=True)
    if launch:
        study.launch(folder, notebook)


@app.command()
def pretrain() -> None:
    """For authors: train the small digit reader that lesson 03 loads."""
    from autograder.shipped.pretrain import write_pretrained

    path, accuracy = write_pretrained()
    print(f"Wrote {path}; validation accuracy {accuracy:.1%}")


for commands in (grading_commands, classroom_commands, lesson_commands, site_commands):
    app.add_typer(commands.app)


def main() -> None:
    gc.set_threshold(50_000)  # By default it looks for garbage hundreds of times just to start.
    # jsonschema, under nbformat, would spend a second or two building this optional URL grammar.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # A name in another script must not crash a command whose output cannot spell it.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="nncourse")
    except Exception as error:
        if (cause := _cause(error)) is None:
            raise
        print(f"Error: {cause}", file=sys.stderr)
        sys.exit(2)


def _cause(error: Exception) -> str | None:
    """Return what to say of an error that the user can put right."""
    from helpers.formats import NewerFormat

    if isinstance(error, OSError) and error.filename:
        return f"{error.strerror}: {error.filename}"
    return str(error) if isinstance(error, UserError | NewerFormat) else None
