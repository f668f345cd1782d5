"""nbgrader's exchange, for JupyterHub, with this course's rules."""

import shutil
import stat
from pathlib import Path
from typing import Any

from nbgrader.exchange import default
from traitlets import Bool

from autograder.classroom.folder import Course
from autograder.classroom.handout import note_handout, releasable
from autograder.classroom.lms.download import EXCHANGE_FILES
from autograder.classroom.pages.feedback import address_page
from autograder.errors import UserError
from helpers.formats import NewerFormat


class ReleaseInOrder(default.ExchangeReleaseAssignment):
    """Holds a lesson back while it would give away the solutions of one that is still open."""

    reveal = Bool(False, help="Release even so.").tag(config=True)

    def init_src(self) -> None:
        try:
            course = Course.open(self.coursedir.root)
            name = self.coursedir.assignment_id
            note_handout(course, releasable(course, name, self.reveal, "--exchange ").lesson)
        except (UserError, NewerFormat) as error:
            self.fail(str(error))
        super().init_src()


class CollectOwnWork(default.ExchangeCollect):
    """Students can write to the exchange directly, so neither names nor links there are trusted."""

    def _path_to_record(self, path: str) -> dict[str, Any]:
        record, folder = super()._path_to_record(path), Path(path)
        if folder.is_symlink():
            self.fail(f"{folder} is a link, not a submission. Remove it and collect again.")
        if self.check_owner and folder.owner() != folder.parent.owner():
            record["username"] = folder.owner()
        return record

    def do_copy(self, src: str, dest: str, log: Any = None) -> None:
        def not_plain(folder: str, names: list[str]) -> list[str]:
            kinds = {name: stat.S_IFMT(Path(folder, name).lstat().st_mode) for name in names}
            return [name for name in names if kinds[name] not in (stat.S_IFREG, stat.S_IFDIR)]

        # Following a link would copy in whatever the instructor can read, such as the solutions.
        shutil.copytree(src, dest, symlinks=True, ignore=not_plain)


class ReleaseFeedback(default.ExchangeReleaseFeedback):
    """Passes over work that came from an LMS, on which nbgrader's own would stop."""

    def copy_files(self) -> None:
        course, lesson, others = Course(Path(self.coursedir.root)), self.coursedir.assignment_id, []
        for student in course.students(lesson):
            folder = course.feedback(student, lesson)
            if folder.is_dir() and not (folder / EXCHANGE_FILES[-1]).exists():
                address_page(course, student, lesson)  # `nbgrader generate_feedback` may not have
            if folder.is_dir() and not all((folder / name).exists() for name in EXCHANGE_FILES):
                self.log.warning(f"{student} did not submit through the exchange: no page is sent.")
                others.append(student)
        excluded = self.coursedir.student_id_exclude
        self.coursedir.student_id_exclude = ",".join(filter(None, [excluded, *others]))
        try:
            super().copy_files()
        finally:
            self.coursedir.student_id_exclude = excluded
