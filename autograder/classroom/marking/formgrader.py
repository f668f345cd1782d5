"""Starts a Jupyter server on a course, at nbgrader's formgrader."""

import os
from urllib.parse import quote

from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

from autograder.classroom.course.current import open_lesson
from autograder.classroom.folder import Course


def open_formgrader(course: Course, lesson: str | None, browser: bool, port: int) -> None:
    os.chdir(course.root)  # where the formgrader looks for nbgrader_config.py
    page = "/formgrader/gradebook"
    if lesson:
        names = [notebook.name for notebook in open_lesson(course, lesson).lesson.notebooks]
        page += quote(f"/{lesson}/{names[0]}" if len(names) == 1 else f"/{lesson}")
    config = Config()
    config.ServerApp.update(
        default_url=page,
        root_dir=str(course.root),
        open_browser=browser,
        port=port,
        allow_root=True,
    )
    # Left to the formgrader, the login cookie would hold only for the first page's own folder.
    config.IdentityProvider.cookie_options = {"path": "/"}
    server = ServerApp.instance(config=config)
    # nbgrader looks for its exchange at every request. Marking needs none.
    server.log.addFilter(lambda record: not str(record.msg).startswith("Unwritable directory"))
    server.initialize([])
    server.start()
