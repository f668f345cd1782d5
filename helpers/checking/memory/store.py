"""Keeps a learner's progress beside the notebooks.

There is one small file per exercise, so two open notebooks never overwrite each other's results.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from helpers.formats import require_format

FOLDER = Path(".nncourse")
FORMAT = 2


@dataclass(frozen=True)
class Record:
    """The latest status of an exercise, and the latest answer that passed.

    `packed` is the answer, and `source` its definition for people to read. Format 1 has no
    `packed`, and there `source` is a program. `uses` names the other exercises that it calls.
    """

    status: str = "not_attempted"
    source: str = ""
    uses: list[str] = field(default_factory=list)
    packed: str = ""


def read(name: str, home: Path = Path()) -> Record:
    """Return an exercise's record. A missing or damaged one is rebuilt by the next check."""
    try:
        stored = json.loads((home / FOLDER / f"{name}.json").read_bytes())
        require_format(stored.get("format"), FORMAT, home / FOLDER / f"{name}.json")
        uses, packed = list(map(str, stored["uses"])), str(stored.get("packed", ""))
        return Record(str(stored["status"]), str(stored["source"]), uses, packed)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return Record()


def write(name: str, record: Record) -> None:
    if record != read(name):
        FOLDER.mkdir(exist_ok=True)
        text = json.dumps({"format": FORMAT, **asdict(record)}, indent=1)
        (FOLDER / f"{name}.json").write_text(text, encoding="utf-8")
