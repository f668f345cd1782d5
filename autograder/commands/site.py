"""The `site` command."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the site.")],
    lessons: Annotated[
        list[str] | None,
        typer.Option("--lessons", "--lesson", help="Only these lessons, such as 1-4,9."),
    ] = None,
    solutions: Annotated[
        bool, typer.Option(help="Include the worked solutions and model answers.")
    ] = True,
    serve: Annotated[bool, typer.Option("--serve", help="Then serve it on this machine.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port for --serve.")] = 8000,
) -> None:
    """Build the browser edition: a static site where the course runs with nothing installed."""
    from autograder.site.build import build_site
    from autograder.site.choice import choose_lessons, revealed_by
    from autograder.site.server import open_server

    chosen = choose_lessons(lessons or [])
    server = open_server(folder, port) if serve else None  # A busy port fails before the build.
    build_site(folder, chosen, solutions, report=lambda step: typer.echo(f"{step}...", err=True))
    typer.echo(f"Built {len(chosen)} lesson{'s' * (len(chosen) != 1)} in {folder}.")
    if not solutions and (revealed := revealed_by(chosen)):
        typer.echo(
            f"Later lessons carry the earlier functions that they use, so this site shows answers "
            f"to {', '.join(revealed)}. For a class, add each lesson when those before it close."
        )
    if not server:
        typer.echo("Copy that folder to any static host, or add --serve to try it here.")
        return
    typer.echo(f"Open http://127.0.0.1:{server.server_port}/ in a browser. Ctrl+C stops serving.")
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
