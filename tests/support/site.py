"""A static host for built sites, and a lesson's page as a learner uses it."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page

from autograder.content.code import without_markers
from autograder.shipped import masters
from autograder.site.server import StaticFiles, open_server
from tests.support.browser import PATIENCE

PANEL = "jupyterapp.shell.currentWidget"


@dataclass
class Host:
    """`sent` lists the files sent in full: not those that the browser already had."""

    url: str
    sent: list[Path]


@contextmanager
def static_host(folder):
    sent = []

    class Recording(StaticFiles):
        def copyfile(self, source, target):
            sent.append(Path(source.name))
            super().copyfile(source, target)

    with open_server(folder, 0, Recording) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Host(f"http://127.0.0.1:{server.server_port}/", sent)
        finally:
            server.shutdown()


@contextmanager
def visitor(browser, host, **options):
    """Yield a new visitor's page. Requests to any other host are blocked, and fail the test."""
    outside, errors = [], []

    def is_outside(url):
        return url.startswith(("http", "ws")) and not url.startswith(host.url)

    with browser.new_context(**{"viewport": {"width": 1280, "height": 1000}} | options) as context:
        context.set_default_timeout(PATIENCE)
        context.route(is_outside, lambda route: route.abort())
        context.on("request", lambda sent: is_outside(sent.url) and outside.append(sent.url))
        context.on("weberror", lambda event: errors.append(event.error.stack or ""))
        yield context.new_page()
    assert not outside, f"The site asked other hosts for {outside}"
    assert not [error for error in errors if "/app/course/" in error], errors


@dataclass
class LessonPage:
    page: Page

    def open(self, site_url, lesson):
        self.page.goto(f"{site_url}app/notebooks/index.html?path={lesson}.ipynb")
        return self.wait(lesson)

    def wait(self, lesson):
        """Wait until the lesson is on the page. Its Python may still be starting."""
        self.page.locator(f'body[data-lesson="{lesson}.ipynb"]').wait_for(state="attached")
        return self

    def cell(self, cell_id):
        """Scroll to a cell, select it and return it."""
        self.page.evaluate(
            f"""async (id) => {{
                const notebook = {PANEL}.content;
                const index = notebook.widgets.findIndex((cell) => cell.model.id === id);
                notebook.activeCellIndex = index;
                notebook.widgets[index].node.dataset.id = id;
                await notebook.scrollToItem(index);
            }}""",
            cell_id,
        )
        return self.page.locator(f'.jp-Cell[data-id="{cell_id}"]')

    def type(self, cell_id, source):
        self.cell(cell_id).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def start(self, cell_id):
        """Start a cell, and return its output area."""
        cell = self.cell(cell_id)
        self.page.evaluate(
            "() => { window.running = jupyterapp.commands.execute('notebook:run-cell') }"
        )
        return cell.locator(".jp-OutputArea")

    def run(self, *cell_ids):
        """Run cells to their end, and return the last one's output area."""
        self.page.wait_for_function(f"{PANEL}.sessionContext.session?.kernel")
        for cell_id in cell_ids:
            output = self.start(cell_id)
            self.page.evaluate("window.running.catch(() => {})")
        return output

    def run_all(self):
        """Run every code cell in turn, and return the seconds that each took, by id."""
        self.run("setup")
        return self.page.evaluate(
            f"""async () => {{
                const notebook = {PANEL}.content, seconds = {{}};
                for (const [index, cell] of notebook.widgets.entries()) {{
                    if (cell.model.type !== "code") continue;
                    notebook.activeCellIndex = index;
                    const began = performance.now();
                    await jupyterapp.commands.execute("notebook:run-cell").catch(() => {{}});
                    seconds[cell.model.id] = (performance.now() - began) / 1000;
                }}
                return seconds;
            }}"""
        )

    def solve(self, lesson):
        """Put in our answers, as if the learner had typed them."""
        answers = masters.load(lesson).answers
        self.fill({name: without_markers(source) for name, source in answers.items()})

    def add(self, source):
        """Add a code cell at the end, and return its id."""
        return self.page.evaluate(
            f"(source) => {PANEL}.model.sharedModel.addCell({{cell_type: 'code', source}}).id",
            source,
        )

    def fill(self, sources):
        """Replace the sources of cells, given by id."""
        self.page.evaluate(
            f"""(sources) => {{
                for (const cell of {PANEL}.model.sharedModel.cells)
                    if (cell.id in sources) cell.setSource(sources[cell.id]);
            }}""",
            sources,
        )

    def cells(self):
        """Return the cells as they are now, by id."""
        cells = self.page.evaluate(f"{PANEL}.model.toJSON().cells")
        return {cell["id"]: cell for cell in cells}

    def printed(self, cell_id):
        """Return a cell's outputs as plain text."""
        return "\n".join(map(_plain_text, self.cells()[cell_id]["outputs"]))


def _plain_text(output):
    if output["output_type"] == "error":
        return f"{output['ename']}: {output['evalue']}"
    return output["text"] if "text" in output else output["data"].get("text/plain", "")
