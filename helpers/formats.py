"""Stored files say their format, so that an older nncourse refuses them instead of misreading."""

from typing import Any


class NewerFormat(Exception):
    """A file comes from a later release. The message names the file and both formats."""


def require_format(found: Any, known: int, what: object) -> None:
    """Raise `NewerFormat` if `what` has a format above the one that this release writes."""
    if isinstance(found, int | float) and found > known:
        raise NewerFormat(
            f"{what} has format {found}, and this nncourse reads format {known}. "
            "It was saved by a newer release: upgrade nncourse to open it."
        )
