"""Makes nbgrader's own commands and its formgrader follow this course's rules."""

from pathlib import Path
from typing import Any

from autograder.classroom.folder import Course

HERE = __name__
TEMPLATES = Path(__file__).parents[1] / "templates"


def configure(c: Any, root: Path) -> None:
    """Fill in nbgrader's configuration. Classes go by name, so each loads only when it is used."""
    course = Course(root.resolve())
    c.CourseDirectory.root = str(course.root)
    c.CourseDirectory.course_id = course.course_id

    c.Autograde.sanitize_preprocessors = ["autograder.classroom.plugins.autograde.GradeSubmission"]
    c.Autograde.autograde_preprocessors = ["nbgrader.preprocessors.CheckCellMetadata"]
    # For `nbgrader validate`: demonstrations are no test, and some train for minutes.
    c.Execute.skip_cells_with_tag = "demo"
    c.Execute.timeout = 300

    c.GenerateAssignment.exporter_class = f"{HERE}.exporters.BuiltRelease"
    c.GenerateFeedback.exporter_class = f"{HERE}.exporters.FeedbackPage"
    c.GenerateFeedback.preprocessors = []
    c.GenerateFeedback.force = True  # or a page would outlive a change of marks
    c.ExportApp.plugin_class = f"{HERE}.exporters.GradeTable"

    c.ExchangeFactory.release_assignment = f"{HERE}.exchange.ReleaseInOrder"
    c.ExchangeFactory.collect = f"{HERE}.exchange.CollectOwnWork"
    c.ExchangeFactory.release_feedback = f"{HERE}.exchange.ReleaseFeedback"

    c.HTMLExporter.template_file = str(TEMPLATES / "formgrader.html.j2")
    c.HTMLExporter.preprocessors = [f"{HERE}.formgrader.ForMarking"]
    c.HTMLExporter.filters = {"markdown2html": "autograder.classroom.pages.rendering.markdown"}
