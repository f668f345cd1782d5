"""JupyterHub for one nncourse class, on one Linux machine with a system account for each person.

Students share the environment in venv/, which has no solutions in it. The instructor has an
environment and the course folder in their own home, which nobody else can enter.
"""

import json
import os
import pwd
import shutil
from pathlib import Path
from typing import Any

c = get_config()  # type: ignore[name-defined]  # noqa: F821

HERE = Path(__file__).resolve().parent
SETTINGS = json.loads((HERE / "hub.json").read_text())
if SETTINGS["format"] != 1:
    raise SystemExit(f"hub.json has format {SETTINGS['format']}, and this file reads format 1.")
INSTRUCTOR = SETTINGS["instructor"]
HOME = Path(pwd.getpwnam(INSTRUCTOR).pw_dir)
COURSE = HOME / "course"
INSTRUCTORS_ENVIRONMENT = HOME / "venv"
STUDENTS_ENVIRONMENT = HERE / "venv"

if any(STUDENTS_ENVIRONMENT.glob("lib/*/site-packages/nncourse-*")):
    # Not an Exception, after which JupyterHub would start with its default settings.
    raise SystemExit(f"{STUDENTS_ENVIRONMENT} has nncourse in it, with every solution. Remove it.")

HOME.chmod(0o700)
STATE, EXCHANGE = HERE / "state", HERE / "exchange"
for folder, mode in {STATE: 0o700, EXCHANGE: 0o1777, EXCHANGE / SETTINGS["course"]: 0o755}.items():
    folder.mkdir(exist_ok=True)
    folder.chmod(mode)
shutil.chown(EXCHANGE / SETTINGS["course"], INSTRUCTOR)

# Reachable from this machine alone. Put a web server with HTTPS in front of it.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.JupyterHub.db_url = f"sqlite:///{STATE / 'jupyterhub.sqlite'}"
c.JupyterHub.cookie_secret_file = str(STATE / "cookie_secret")
c.ConfigurableHTTPProxy.pid_file = str(STATE / "proxy.pid")

c.Authenticator.allowed_users = {INSTRUCTOR}
c.LocalAuthenticator.allowed_groups = {SETTINGS["students"]}
# Otherwise someone who has left the group could go on logging in.
c.Authenticator.allow_existing_users = False


def prepare(spawner: Any) -> None:
    """Give each person a private home, and the environment of their role."""
    Path(pwd.getpwnam(spawner.user.name).pw_dir).chmod(0o700)
    teaches = spawner.user.name == INSTRUCTOR
    programs = (INSTRUCTORS_ENVIRONMENT if teaches else STUDENTS_ENVIRONMENT) / "bin"
    own_config = COURSE if teaches else HERE / "config" / "students"
    spawner.cmd = [str(programs / "jupyterhub-singleuser")]
    spawner.notebook_dir = str(COURSE) if teaches else "~"
    spawner.environment = {
        "PATH": f"{programs}{os.pathsep}{os.defpath}",
        "JUPYTER_CONFIG_PATH": f"{own_config}{os.pathsep}{HERE / 'config'}",
        "OPENBLAS_NUM_THREADS": "1",  # a class shares the cores
    }


c.Spawner.pre_spawn_hook = prepare
c.Spawner.http_timeout = 180
