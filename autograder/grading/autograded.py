"""The notebook that the formgrader and nbgrader's feedback show: the release, with the answers.

It holds no hidden test, no solution and no output but plain text.
"""

import json
import re
from typing import Any

from autograder.grading.exam import Exam
from autograder.grading.program.template import WRITTEN_ID
from autograder.grading.results import ExerciseResult, Result

# The places where a tag, a link, or a MathJax command that makes a link or a style, would begin.
_LIVE = re.compile(
    r"(?<=<)(?=[a-zA-Z/!?])|(?<=\])(?=[(:])"
    r"|(?<=\\)(?=href|url|style|class|cssId|data|require|unicode|mmlToken|bbox)"
)


def autograded_notebook(exam: Exam, result: Result, answers: dict[str, str]) -> bytes:
    notebook = exam.notebook()
    cells = {
        cell["metadata"].get("nbgrader", {}).get("grade_id"): cell for cell in notebook["cells"]
    }
    for name in exam.points:
        test, exercise = cells[f"test_{name}"], result.exercises.get(name)
        if exercise is None:
            test["outputs"] = [_stream("Not graded: see the note at the top.\n", "stderr")]
            continue
        test["outputs"] = _verdict_outputs(exercise)
        if name in answers:
            cells[name]["source"] = answers[name]
        if exercise.output:
            cells[name]["outputs"] = [_stream(exercise.output)]
    if result.written_answer:
        cells[WRITTEN_ID]["source"] = inert(result.written_answer)
    if result.notes:
        heading = "Notes from the grader" if result.status == "graded" else "Not graded"
        source = f"**{heading}**\n\n" + inert("\n".join(f"- {note}" for note in result.notes))
        note = {"cell_type": "markdown", "id": "grader_notes", "metadata": {}, "source": source}
        notebook["cells"].insert(0, note)
    notebook["metadata"]["nncourse_graded"] = stamp(result)
    return json.dumps(notebook).encode()


def stamp(result: Result) -> str:
    """Return the text by which a notebook shows which result it was written for."""
    return f"{result.work_digest}/{result.tests_digest}"


def inert(markdown: str) -> str:
    """Return Markdown in which nothing can load or run. A space does it, and maths still reads."""
    return _LIVE.sub(" ", markdown)


def _verdict_outputs(exercise: ExerciseResult) -> list[dict[str, Any]]:
    """The last value is the score, which is how nbgrader itself reads a test cell."""
    status = exercise.status.replace("_", " ").capitalize()
    lines = [f"{status}: {exercise.score:g} of {exercise.max_score:g} points.", exercise.message]
    if exercise.status != "not_attempted":
        lines += [
            f"  {'passed' if ok else 'FAILED'}: {name}" for name, ok in exercise.groups.items()
        ]
    value = {"data": {"text/plain": repr(exercise.score)}, "execution_count": None, "metadata": {}}
    return [_stream("\n".join(lines) + "\n"), {"output_type": "execute_result", **value}]


def _stream(text: str, name: str = "stdout") -> dict[str, Any]:
    return {"output_type": "stream", "name": name, "text": text}
