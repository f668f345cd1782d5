"""Starts a Jupyter server on a course, at nbgrader's formgrader."""

import os

from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

from autograder.classroom.folder import Course


def open_formgrader(course: Course, lesson: str | None, browser: bool, port: int) -> None:
    os.chdir(course.root)  # where the formgrader looks for nbgrader_config.py
    config = Config()
    config.ServerApp.update(
        default_url="/formgrader/gradebook" + (f"/{lesson}/{lesson}" if lesson else ""),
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
