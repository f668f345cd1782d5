"""The stated limits on a submission's files and on its code."""

import re
from dataclasses import dataclass

MB = 1_000_000

# Files. The first two cover a whole submission, with its archives unpacked.
SUBMISSION_BYTES = 50 * MB
SUBMISSION_FILES = 2_000
FOLDER_DEPTH = 20
ARCHIVE_DEPTH = 3
NOTEBOOKS = 50
COPIES = 10  # of the lesson that is being graded
JSON_DEPTH = 100
JSON_VALUES = 2_000_000
CELLS = 2_000
CELL_CHARACTERS = 100_000
SOURCE_CHARACTERS = 1_000_000
SOURCE_LINES = 20_000
FIGURES_PER_CELL = 6
# An exercise is tried at this many of its checks: in one cell, and in the whole notebook.
CHECKS_PER_CELL, CHECKS_TRIED = 3, 20

# Pictures in written answers.
PICTURES = 20  # in a submission
PICTURE_USES = 3  # of the same one
PICTURE_BYTES = 20 * MB
PICTURE_PIXELS = 25_000_000
JPEG_PIXELS = 65_000_000  # It can be decoded at a reduced size.
PICTURE_SIDE = 1_600  # pixels, as shown

# Each child gets one core, so that its CPU time means the same everywhere.
THREAD_VARIABLES = (
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)

PYTHON_VERSION = re.compile(r"\d{1,3}(\.\d{1,3}){1,2}")  # as `Limits.python` may name one


@dataclass(frozen=True)
class Limits:
    """What a student's code may use. Seconds are CPU time plus time asleep, so load is no matter.

    An exercise that trains a network states its own time for one call, and gets that on top.
    """

    sandbox: bool = True
    python: str = ""  # a version, a command or an absolute path; the grader's own if empty
    packages: tuple[str, ...] = ()  # requirements, as pip takes them
    step_seconds: float = 5.0  # one statement of a cell, or one call of an answer
    cell_seconds: float = 15.0
    whole_cell_seconds: float = 30.0  # one cell that is run whole
    exercise_seconds: float = 20.0
    total_seconds: float = 240.0
    clock_factor: float = 30.0  # whatever the load, the clock may run this many times as long
    memory_bytes: int = 2_000 * MB
    output_characters: int = 10_000  # kept for each exercise
    reply_bytes: int = 64 * MB
    file_bytes: int = 20 * MB
    file_count: int = 100

    @property
    def chosen(self) -> str:
        """What an instructor can set. Work that was graded under other settings is graded again."""
        chosen = f"sandbox={self.sandbox} cell_seconds={self.whole_cell_seconds:g}"
        if self.python:
            chosen += f" python={self.python}"
        if self.packages:
            chosen += f" packages={sorted(self.packages)}"
        return chosen
