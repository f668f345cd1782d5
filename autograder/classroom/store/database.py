"""Opens and creates the gradebook."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager

from autograder.classroom.folder import Course
from autograder.errors import UserError

# Marks and comments on cells that a lesson no longer has. They return if the cell does.
SHELF = """
    CREATE TABLE IF NOT EXISTS nncourse_shelf (
        submission_id, notebook, cell, manual_score, extra_credit, outdated, manual_comment
    )
"""


@contextmanager
def connect(course: Course) -> Iterator[sqlite3.Connection]:
    try:
        with closing(open_database(course)) as database, database:
            yield database
    except sqlite3.Error as error:
        raise unusable(course, error) from error


def open_database(course: Course) -> sqlite3.Connection:
    return sqlite3.connect(f"{course.gradebook_file.as_uri()}?mode=rw", uri=True, timeout=600)


def unusable(course: Course, error: Exception) -> UserError:
    return UserError(
        f"Cannot use the gradebook {course.gradebook_file}: {error}. Restore it, or delete it and "
        "run `nncourse init` for an empty one, which has none of the manual marks."
    )


def create_gradebook(course: Course) -> None:
    from alembic.script import ScriptDirectory
    from nbgrader import api, dbutil

    # nbgrader would start a process to find the schema's version, which takes seconds.
    version = ScriptDirectory(dbutil.ALEMBIC_DIR).get_current_head()
    course.gradebook_file.touch()
    with connect(course) as database:
        database.execute("BEGIN")
        database.execute("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)")
        database.execute("INSERT INTO alembic_version VALUES (?)", [version])
    api.Gradebook(course.db_url, course.course_id).close()


def row_id(database: sqlite3.Connection, table: str, keys: dict[str, str], **others: object) -> str:
    """Return the id of the row with these keys, which is added with `others` if there is none."""
    where = " AND ".join(f"{column} = :{column}" for column in keys)
    if found := database.execute(f"SELECT id FROM {table} WHERE {where}", keys).fetchone():
        return str(found[0])
    row = {"id": uuid.uuid4().hex, **keys, **others}
    values = ", ".join(f":{column}" for column in row)
    database.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({values})", row)
    return str(row["id"])
