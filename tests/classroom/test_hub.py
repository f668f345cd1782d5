"""docs/jupyterhub.md, followed on a real hub on loopback with throwaway system accounts."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect

from autograder.shipped.masters import load
from tests.support.classroom import LESSON, NOTEBOOK, notebook, read_csv
from tests.support.environments import CHECKOUT, make_environment, run

pytestmark = pytest.mark.full
# The accounts cannot use a Python that lives in someone's home.
SYSTEM_PYTHON = "/usr/bin/python3"
IN_A_KERNEL = """async code => {
  const {baseUrl, token} = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const post = {method: "POST", body: '{"path": ""}', headers: {Authorization: `token ${token}`}};
  window.kernel ??= await (await fetch(`${baseUrl}api/kernels`, post)).json();
  const address = `ws://${location.host}${baseUrl}api/kernels/${kernel.id}/channels?token=${token}`;
  const socket = new WebSocket(address), id = crypto.randomUUID();
  const header = {msg_id: id, msg_type: "execute_request", session: id, version: "5.3"};
  const request = {header, parent_header: {}, metadata: {}, content: {code, silent: false}};
  socket.onopen = () => socket.send(JSON.stringify({...request, channel: "shell"}));
  let printed = "";
  return new Promise((resolve, reject) => {
    socket.onerror = reject;
    socket.onmessage = ({data}) => {
      const {channel, parent_header, content} = JSON.parse(data);
      if (channel !== "iopub" || parent_header.msg_id !== id) return;
      printed += content.text ?? content.ename ?? "";
      if (content.execution_state === "idle") resolve(printed);
    };
  });
}"""


@dataclass
class Hub:
    url: str
    folder: Path
    names: dict
    password: str

    def home(self, role):
        return self.folder.parent / self.names[role]

    def log_in(self, browser, role):
        page = browser.new_context().new_page()
        page.set_default_timeout(300_000)
        page.goto(f"{self.url}/hub/login")
        page.fill("#username_input", self.names[role])
        page.fill("#password_input", self.password)
        page.click("#login_submit")
        return page


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def hub():
    if sys.platform != "linux" or os.geteuid() != 0:
        pytest.skip("The hub test makes system accounts, so it needs root on Linux.")
    if missing := [tool for tool in ("npm", "useradd", SYSTEM_PYTHON) if not shutil.which(tool)]:
        pytest.skip(f"The hub test needs {', '.join(missing)}.")
    with ExitStack() as cleanup:
        top = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="hub")))
        top.chmod(0o755)
        group = f"nn{secrets.token_hex(3)}"
        names = {role: f"{group}-{role}" for role in ("teacher", "one", "two", "outsider")}
        hub = Hub(f"http://127.0.0.1:{free_port()}", top / "srv", names, secrets.token_hex(12))
        run("groupadd", group)
        cleanup.callback(run, "groupdel", group)
        for role, name in names.items():
            member = ["--groups", group] if role in ("one", "two") else []
            run("useradd", "--create-home", "--home-dir", hub.home(role), *member, name)
            cleanup.callback(run, "userdel", "--force", name)
            hub.home(role).chmod(0o755)
            run("chpasswd", input=f"{name}:{hub.password}")
        install(hub, group)
        cleanup.callback(stop, start(hub))
        yield hub


def install(hub, group):
    teacher, home = hub.names["teacher"], hub.home("teacher")
    python = make_environment(home / "venv", CHECKOUT, "jupyterhub", python=SYSTEM_PYTHON)
    nncourse = python.with_name("nncourse")
    run(nncourse, "init", home / "course")
    run(nncourse, "hub", hub.folder, "--instructor", teacher, "--group", group)
    run("chown", "-R", f"{teacher}:", home)
    tools = ("jupyterhub", "jupyterlab", "nbgrader", *hub.folder.glob("*.whl"))
    python = make_environment(hub.folder / "venv", *tools, python=SYSTEM_PYTHON)
    # Students cannot write bytecode there, and would compile these at every start.
    run(python, "-c", "import jupyterlab.labapp, nbgrader.apps, ipykernel.kernelapp, helpers")
    run("npm", "install", "--prefix", hub.folder, "configurable-http-proxy")


def start(hub):
    options = {
        "JupyterHub.bind_url": hub.url,
        "JupyterHub.hub_bind_url": f"http://127.0.0.1:{free_port()}",
        "ConfigurableHTTPProxy.api_url": f"http://127.0.0.1:{free_port()}",
    }
    path = f"{hub.folder / 'node_modules' / '.bin'}{os.pathsep}{os.environ['PATH']}"
    log = hub.folder / "hub.log"
    with log.open("w") as file:
        process = subprocess.Popen(
            [hub.folder / "venv/bin/jupyterhub", *(f"--{k}={v}" for k, v in options.items())],
            cwd=hub.folder,
            env=os.environ | {"PATH": path},
            stdout=file,
            stderr=file,
        )
    deadline = time.monotonic() + 300
    while "JupyterHub is now running" not in log.read_text():
        if process.poll() is not None or time.monotonic() > deadline:
            process.kill()
            pytest.fail(log.read_text())
        time.sleep(0.2)
    return process, log


def stop(started):
    process, log = started
    process.terminate()  # the hub then stops its proxy and everyone's server
    process.wait(timeout=180)
    print(log.read_text())


def test_a_class_on_a_hub(hub, browser):
    expect(hub.log_in(browser, "outsider").locator(".login_error")).to_be_visible()
    pages = {role: hub.log_in(browser, role) for role in ("teacher", "one", "two")}
    for role, page in pages.items():
        page.wait_for_url(re.compile(f"/user/{hub.names[role]}/lab"))

    def does(role, code):
        return pages[role].evaluate(IN_A_KERNEL, code)

    assert "still open" in does("teacher", f"!nbgrader release_assignment {LESSON}")
    assert "Released as" in does("teacher", f"!nncourse handout {LESSON} --exchange --reveal")
    wrong = notebook(penalty="def penalty(thetas, lam, m):\n    return -1.0")
    for role, work in {"one": notebook(), "two": wrong}.items():
        assert "Fetched as" in does(role, f"!nbgrader fetch_assignment {LESSON}")
        does(role, f"open('{LESSON}/{NOTEBOOK}', 'wb').write({work!r})")
        assert "Submitted as" in does(role, f"!nbgrader submit {LESSON}")
    assert "Success!" in does("one", f"!nbgrader validate {LESSON}/{NOTEBOOK}")

    course = hub.home("teacher") / "course"
    inbound = hub.folder / "exchange" / "nncourse" / "inbound"
    (shipped,) = hub.home("teacher").glob(f"venv/lib/*/site-packages/autograder/lessons/{LESSON}")
    private = [
        hub.home("one") / LESSON / NOTEBOOK,
        course / "source" / LESSON / NOTEBOOK,
        course / "secret_seed",
        course / "editions" / LESSON / "built.json",
        course / "exercises" / LESSON / "right_answers.py",
        shipped / "lesson.py",
        shipped / "source.ipynb",
        hub.folder / "state" / "cookie_secret",
    ]
    for path in private:
        assert path.is_file() and does("two", f"open({str(path)!r})") == "PermissionError"
    assert does("two", f"import os; os.listdir({str(inbound)!r})") == "PermissionError"
    installed = "from helpers.checking import catalogue; print(catalogue.installed())"
    assert does("two", installed) == "{}\n"
    assert does("two", "import autograder") == "ModuleNotFoundError"
    for role in ("one", "teacher"):
        files = f"{hub.url}/user/{hub.names[role]}/api/contents"
        assert pages[role].request.get(files, headers=token_of(pages[role])).ok
        assert pages["two"].request.get(files, headers=token_of(pages["two"])).status == 403

    does("teacher", f"!nbgrader collect {LESSON} --update && nncourse grade {LESSON}")
    pages["teacher"].goto(
        f"{hub.url}/user/{hub.names['teacher']}/formgrader/gradebook/{LESSON}/{LESSON}"
    )
    pages["teacher"].locator("td.name a.name-hidden").first.click()
    expect(
        pages["teacher"].locator(".nbgrader_cell").first.locator("#written_answer")
    ).to_be_visible()
    pages["teacher"].goto(f"{hub.url}/user/{hub.names['teacher']}/lab")
    does("teacher", f"!nncourse feedback {LESSON} && nbgrader release_feedback {LESSON}")
    does("teacher", f"!nncourse export {LESSON} --to grades.csv --no-written")
    rows, points = read_csv(course / "grades.csv", "student"), load(LESSON).points
    assert float(rows[hub.names["one"]]["total"]) == sum(points.values())
    assert float(rows[hub.names["two"]]["penalty"]) == 0

    does("two", f"!nbgrader fetch_feedback {LESSON}")
    (fetched,) = hub.home("two").glob(f"{LESSON}/feedback/*/{LESSON}.html")
    assert hub.names["two"] in fetched.read_text() and "Wrong result" in fetched.read_text()


def token_of(page):
    token = json.loads(page.locator("#jupyter-config-data").text_content())["token"]
    return {"Authorization": f"token {token}"}
