"""The notebooks that the formgrader shows: the release, with the student's answers and verdicts.

They hold no hidden test and no solution, and no output but plain text and PNG figures.
A written answer's pictures are inline, as we drew them anew.
"""

import json
import re
from typing import Any

from autograder.content.cells import LessonNotebook
from autograder.content.lesson import Lesson
from autograder.content.questions import answer_key
from autograder.grading.pictures import Pictures, with_pictures
from autograder.grading.results import ExerciseResult, Output, Result

NOTES_ID, TASK_WORK = "grader_notes", "work_for_task_"
# The places where a tag, a link, or a MathJax command that makes a link or a style, would begin.
_LIVE = re.compile(
    r"(?<=<)(?=[a-zA-Z/!?])|(?<=\])(?=[(:])"
    r"|(?<=\\)(?=href|url|style|class|cssId|data|require|unicode|mmlToken|bbox)"
)
Json = dict[str, Any]


def autograded_notebooks(lesson: Lesson, result: Result, pictures: Pictures) -> dict[str, bytes]:
    return {each.name: _autograded(lesson, each, result, pictures) for each in lesson.notebooks}


def stamp(lesson: Lesson, result: Result) -> str:
    """Return the text by which a notebook shows which result and wording it was written for."""
    return f"{result.work_digest}/{result.tests_digest}/{lesson.edition}"


def inert(markdown: str) -> str:
    """Return Markdown in which nothing can load or run. A space does it, and maths still reads."""
    return _LIVE.sub(" ", markdown)


def _autograded(
    lesson: Lesson, notebook: LessonNotebook, result: Result, pictures: Pictures
) -> bytes:
    document, cells = notebook.document(), []
    names = {q.cell: q.name for q in lesson.questions if q.notebook == notebook.name}
    for stored, cell in zip(document["cells"], notebook.cells, strict=True):
        cells.append(stored)
        key = answer_key(notebook.name, cell.id)
        answer, output = result.answers.get(key), result.outputs.get(key, Output())
        if cell.role == "test":
            stored["outputs"] = _verdict_outputs(result.exercises.get(names[cell.id]))
        elif cell.role == "written" and answer:
            stored["source"] = with_pictures(answer, pictures, inert)
        elif cell.role == "answer" and answer:
            exercise = result.exercises.get(cell.id)
            output = Output(output.text or (exercise.output if exercise else ""), output.figures)
            stored.update(source=answer, outputs=_shown(output))
        elif cell.role == "task":
            stored["source"] = cell.full  # With its mark scheme, for the marker.
            work = with_pictures(answer or "", pictures, inert)
            cells += _task_work(f"{TASK_WORK}{len(cells)}", work, output)
    if result.notes:
        heading = "Notes from the grader" if result.status == "graded" else "Not graded"
        source = f"**{heading}**\n\n" + inert("\n".join(f"- {note}" for note in result.notes))
        cells.insert(0, _text_cell(NOTES_ID, source))
    document["metadata"]["nncourse_graded"] = stamp(lesson, result)
    return json.dumps(document | {"cells": cells}).encode()


def _task_work(cell_id: str, answer: str, output: Output) -> list[Json]:
    cells = [_text_cell(cell_id, answer)] if answer else []
    if outputs := _shown(output):
        code = {"cell_type": "code", "execution_count": None, "outputs": outputs}
        cells.append(_text_cell(f"{cell_id}_output", "# What that code shows") | code)
    return cells


def _text_cell(cell_id: str, source: str) -> Json:
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": source}


def _shown(output: Output) -> list[Json]:
    figure = {"output_type": "display_data", "metadata": {}}
    figures = [figure | {"data": {"image/png": picture}} for picture in output.figures]
    return [_stream(output.text), *figures] if output.text else [*figures]


def _verdict_outputs(exercise: ExerciseResult | None) -> list[Json]:
    """The last value is the score, which is how nbgrader itself reads a test cell."""
    if exercise is None:
        return [_stream("Not graded: see the note at the top.\n", "stderr")]
    status = exercise.status.replace("_", " ").capitalize()
    lines = [f"{status}: {exercise.score:g} of {exercise.max_score:g} points.", exercise.message]
    if exercise.status != "not_attempted":
        lines += [
            f"  {'passed' if ok else 'FAILED'}: {name}" for name, ok in exercise.groups.items()
        ]
    if exercise.held:
        lines.append(f"Give this one its mark by hand: {exercise.held}.")
    value = {"data": {"text/plain": repr(exercise.score)}, "execution_count": None, "metadata": {}}
    return [_stream("\n".join(lines) + "\n"), {"output_type": "execute_result", **value}]


def _stream(text: str, name: str = "stdout") -> Json:
    return {"output_type": "stream", "name": name, "text": text}
