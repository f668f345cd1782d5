"""A notebook conflicts with another tab's save, and never with one of its own."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.site import PANEL, LessonPage, visitor

LESSON = "02_logic_gates"
STORED = f"jupyterapp.serviceManager.contents.get('{LESSON}.ipynb', {{content: true}})"
# As on a busy machine: the next write is in the database, and the page has yet to hear of it.
HOLD_A_WRITE = """() => {
    const { contents } = jupyterapp.serviceManager;
    contents.save = async (...args) => {
        delete contents.save;
        const written = await contents.save(...args);
        await new Promise((resume) => (window.finishWrite = resume));
        return written;
    };
}"""


@pytest.fixture
def lesson(browser, host, site_url):
    with visitor(browser, host) as page:
        lesson = LessonPage(page).open(site_url, LESSON)
        lesson.run("setup")  # A kernel that is starting changes the notebook too.
        expect(page.locator("#nn-saved")).to_have_text("Saved")
        yield lesson


def sigmoid_in(notebook):
    return next("".join(c["source"]) for c in notebook["cells"] if c["id"] == "sigmoid")


def stored_sigmoid(page):
    return sigmoid_in(page.evaluate(STORED)["content"])


def dialogs_after(command, lesson, source):
    """Run a command while an automatic save is under way, and return the dialogs that it opens."""
    page = lesson.page
    page.evaluate(HOLD_A_WRITE)
    lesson.fill({"sigmoid": "# earlier"})
    page.wait_for_function("() => Boolean(window.finishWrite)")
    lesson.fill({"sigmoid": source})
    page.evaluate(
        f"""async (command) => {{
            window.done = false;
            jupyterapp.commands.execute(command).then(() => (window.done = true));
            await {STORED}, await {STORED}; // Time for the command to look at the stored file.
            finishWrite();
            delete window.finishWrite;
        }}""",
        command,
    )
    page.wait_for_function("window.done || document.querySelector('.jp-Dialog')")
    return page.locator(".jp-Dialog").all_inner_texts()


def test_saving_or_downloading_during_a_slow_save_is_no_conflict(lesson):
    page, downloads = lesson.page, []
    page.on("download", lambda download: downloads.append(download))
    assert dialogs_after("docmanager:download", lesson, "# downloaded") == []
    download = downloads[0] if downloads else page.wait_for_event("download")
    assert sigmoid_in(json.loads(download.path().read_bytes())) == "# downloaded"
    expect(page.locator("#nn-saved")).to_have_text("Saved")

    assert dialogs_after("docmanager:save", lesson, "# saved") == []
    assert stored_sigmoid(page) == "# saved"


def test_another_tabs_save_is_a_conflict_and_saving_goes_on_afterwards(lesson, site_url):
    page = lesson.page
    with page.context.new_page() as tab:
        LessonPage(tab).open(site_url, LESSON).fill({"sigmoid": "# theirs"})
        tab.evaluate(f"{PANEL}.context.save()")

    lesson.fill({"sigmoid": "# mine"})
    dialog = page.locator(".jp-Dialog")
    expect(dialog).to_contain_text("File Changed")
    dialog.get_by_role("button", name="Cancel").click()
    expect(page.locator("#nn-saved")).to_have_text("Not saved")
    assert stored_sigmoid(page) == "# theirs"

    lesson.fill({"sigmoid": "# mine after all"})
    dialog.get_by_role("button", name="Overwrite").click()
    expect(page.locator("#nn-saved")).to_have_text("Saved")
    assert stored_sigmoid(page) == "# mine after all"
