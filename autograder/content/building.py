"""Builds a lesson from its source notebooks, its exercises and a secret seed."""

import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from traitlets.config import Config

from autograder.content.cases import VISIBLE_SEED, draw_cases, make_checks
from autograder.content.cells import LessonNotebook, given_code, id_of_test
from autograder.content.definitions import Definitions, load_definitions, located
from autograder.content.leaks import prove_other_files, prove_release
from autograder.content.lesson import Lesson, digest, write_cases
from autograder.content.questions import exercises_in, questions_in, scores_hidden_cases
from autograder.content.reference import Reference
from autograder.content.release import make_release
from autograder.content.scoring_rules import score_alike
from autograder.content.sources import Sources
from autograder.errors import UserError
from autograder.files import write_all
from helpers.checking import checks_file
from helpers.checking.checks_file import LessonEntry


@dataclass(frozen=True)
class Built:
    """`problems` do not stop a lesson from being used, but its author should hear of them."""

    lesson: Lesson
    problems: list[str]


def build_lesson(
    sources: Sources,
    seed: int,
    config: Config | None = None,
    previous: Lesson | None = None,
    known_checks: Sequence[str] = (),
) -> Built:
    """Raise `UserError`, with the cause, for a lesson that cannot be handed out.

    What still holds of `previous` is kept. Trying the mistakes takes seconds, so a file among
    `known_checks` is used if it was made from the same exercises and solutions.
    """
    notebooks = [
        replace(
            make_release(name, content, config or Config(), sources.folder),
            own_helpers=sources.has_own_helpers,
        )
        for name, content in sources.notebooks.items()
    ]
    with _unpacked(sources) as folder:
        draft = _Draft(sources, notebooks, load_definitions(folder), folder)
        questions = questions_in(notebooks, draft.definitions.exercises)
        for notebook in notebooks:
            prove_release(notebook, draft.homes)
        prove_other_files(notebooks, sources.data)
        checks = draft.checks([*known_checks, *([previous.checks_text] if previous else [])])
        drawn_from = digest([draft.made_from, draft.seeds(seed)])
        unchanged = previous and previous.drawn_from == drawn_from
        hidden = previous.hidden if previous and unchanged else draft.hidden(seed)
    lesson = Lesson(
        sources.name,
        [_remembering(notebook, previous) for notebook in notebooks],
        questions,
        checks,
        hidden,
        files={name: digest(content) for name, content in sources.data.items()},
        drawn_from=drawn_from,
    )
    alike = previous and score_alike(lesson, previous)
    scoring = previous.scoring if previous and alike else digest(lesson.stored)
    return Built(replace(lesson, scoring=scoring), draft.problems)


@dataclass
class _Draft:
    sources: Sources
    notebooks: list[LessonNotebook]
    definitions: Definitions
    folder: Path
    problems: list[str] = field(default_factory=list)
    _references: dict[str, Reference] = field(default_factory=dict)

    @cached_property
    def homes(self) -> dict[str, LessonNotebook]:
        """The notebook of each exercise that has generated cases, in order."""
        homes: dict[str, LessonNotebook] = {}
        for notebook in self.notebooks:
            for name in exercises_in(notebook, self.definitions.exercises):
                if homes.setdefault(name, notebook) is not notebook:
                    raise UserError(f"Two notebooks have the exercise {name}. Rename one.")
        return homes

    @cached_property
    def made_from(self) -> str:
        code = {nb.name: _solved_code(nb) for nb in self.homes.values()}
        return digest([self.sources.name, self.sources.exercises, self.sources.data, code])

    def seeds(self, secret: int) -> dict[str, int]:
        """A test cell with no `score` in it gives its points for the visible cases."""
        tests = {name: {c.id: c.full for c in nb.cells} for name, nb in self.homes.items()}
        hidden = [n for n in tests if scores_hidden_cases(tests[n].get(id_of_test(n), ""))]
        return {name: secret if name in hidden else VISIBLE_SEED for name in tests}

    def checks(self, known: list[str]) -> str:
        title = self.notebooks[0].title if len(self.notebooks) == 1 else self.sources.name
        entry = LessonEntry(self.sources.name, title, tuple(self.homes), self.made_from)
        for text in known:
            if replace(checks_file.read_entry(text), title=title) == entry:
                return checks_file.with_entry(text, entry)
        made = []
        for name in self.homes:
            with self._running(name) as reference:
                others = self.definitions.right_answers.get(name, ())
                exercise = self.definitions.exercises[name]
                checks, problems = make_checks(entry.name, exercise, reference, others)
                # Read back at once: judges.py must also work with no folder around it.
                alone = replace(entry, exercises=(name,))
                text = checks_file.write(alone, self.definitions.judges, [checks])
                checks_file.read_checks(text, name)
            made.append(checks)
            self.problems += problems
        return checks_file.write(entry, self.definitions.judges, made)

    def hidden(self, secret: int) -> dict[str, str]:
        hidden = {}
        for name, seed in self.seeds(secret).items():
            with self._running(name) as reference:
                cases = draw_cases(self.definitions.exercises[name], reference, seed)
                hidden[name] = write_cases(cases)
        return hidden

    @contextlib.contextmanager
    def _running(self, name: str) -> Iterator[Reference]:
        """Yield the solutions of an exercise's notebook, and blame it for whatever goes wrong."""
        notebook = self.homes[name]
        if notebook.name not in self._references:
            answers = {cell.id: cell.full for cell in notebook.cells if cell.role == "answer"}
            self._references[notebook.name] = Reference(_solved_code(notebook), answers)
        reference = self._references[notebook.name]
        try:
            with contextlib.redirect_stdout(None):
                yield reference
        except UserError:
            raise
        except Exception as error:
            cause = located(error, self.folder) if name in reference.names else "it is not defined"
            faults = "".join(f"\nA cell failed with {fault}" for fault in reference.faults)
            raise UserError(f"`{name}` and its cases do not run: {cause}{faults}") from error


def _solved_code(notebook: LessonNotebook) -> list[str]:
    return [given_code(c) for c in notebook.cells if c.role in ("given", "free", "answer")]


@contextlib.contextmanager
def _unpacked(sources: Sources) -> Iterator[Path]:
    """Work among copies, so that a file which a solution writes is not handed out."""
    with TemporaryDirectory() as scratch:
        exercises, data = Path(scratch, "exercises"), Path(scratch, "data")
        write_all(exercises, sources.exercises)
        write_all(data, sources.data)
        sys.path.append(str(data))
        try:
            # With a window for its figures, a cell that plots would wait for it to be closed.
            with contextlib.chdir(data), patch.dict(os.environ, MPLBACKEND="agg"):
                yield exercises
        finally:
            sys.path.remove(str(data))
            for name, module in list(sys.modules.items()):
                if str(getattr(module, "__dict__", {}).get("__file__")).startswith(scratch):
                    del sys.modules[name]


def _remembering(notebook: LessonNotebook, previous: Lesson | None) -> LessonNotebook:
    """Return the notebook with what its cells used to say."""
    before = [nb for nb in (previous.notebooks if previous else []) if nb.name == notebook.name]
    return notebook.after(before[0]) if before else notebook
