"""Keeps the slow parts of a build between builds, named by what they were made from."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from autograder.cache import filled_once


def fingerprint(*inputs: str | Path) -> str:
    """Return a short hash of these texts and of the contents of these files."""
    digest = hashlib.sha256()
    for item in inputs:
        content = item.read_bytes() if isinstance(item, Path) else item.encode()
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:16]


def is_cached(kind: str, key: str) -> bool:
    return _folder(kind, key).exists()


def cached(kind: str, key: str, fill: Callable[[Path], None]) -> Path:
    """Return the folder that `fill` filled for this key, calling it only the first time."""
    return filled_once(_folder(kind, key), fill)


def _folder(kind: str, key: str) -> Path:
    return user_cache_path("nncourse") / "site" / kind / key
