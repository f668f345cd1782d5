"""Site updates, neighbouring courses, forced reloads, failed downloads and stubborn loops."""

import shutil

import pytest
from playwright.sync_api import expect

from autograder.shipped import masters
from autograder.site.build import build_site
from tests.support.site import LessonPage, static_host, visitor

pytestmark = pytest.mark.full
LESSON = "02_logic_gates"
MY_SIGMOID = "def sigmoid(z):\n    return (1 + np.tanh(z / 2)) / 2"


@pytest.fixture
def site(small_site, tmp_path):
    return shutil.copytree(small_site, tmp_path / "a")


@pytest.fixture
def host(site):
    with static_host(site.parent) as host:
        yield host


@pytest.fixture
def lesson(browser, host):
    with visitor(browser, host) as page:
        yield LessonPage(page).open(f"{host.url}a/", LESSON)


def pass_sigmoid(lesson):
    lesson.type("sigmoid", MY_SIGMOID)
    expect(lesson.run("setup", "sigmoid", "test_sigmoid")).to_contain_text("passed")
    expect(lesson.page.locator("#nn-saved")).to_have_text("Saved")


def test_work_survives_an_update_and_moves_into_the_revised_lesson(lesson, site, monkeypatch):
    page = lesson.page
    note = lesson.add("# my own cell")
    pass_sigmoid(lesson)
    revised = masters.source_document(LESSON)
    revised["cells"][0]["source"] += "\n\nNewly written."
    monkeypatch.setattr(
        "autograder.shipped.notebooks.source_document",
        lambda name: revised if name == LESSON else masters.source_document(name),
    )
    build_site(site, [LESSON])

    page.reload()
    cells = lesson.wait(LESSON).cells()
    assert cells["sigmoid"]["source"] == MY_SIGMOID
    assert "Newly written." not in cells["prose"]["source"]
    page.get_by_role("button", name="Update it").click()
    expect(page.locator(".nn-notice")).to_contain_text(f"{LESSON} (copy).ipynb")

    page.reload()
    cells = lesson.wait(LESSON).cells()
    assert "Newly written." in cells["prose"]["source"]
    assert (cells["sigmoid"]["source"], cells[note]["source"]) == (MY_SIGMOID, "# my own cell")
    expect(page.locator(".nn-notice")).to_have_count(0)
    page.get_by_role("link", name="All lessons").click()
    expect(page.locator("#total")).to_have_text("1 of 6 exercises passed")


def test_two_courses_on_one_host_share_nothing(lesson, site, host):
    shutil.copytree(site, site.with_name("b"))
    pass_sigmoid(lesson)
    lesson.open(f"{host.url}b/", LESSON)
    assert "NotImplementedError" in lesson.cells()["sigmoid"]["source"]
    expect(lesson.run("setup", lesson.add("progress()"))).to_contain_text("The course, 0 of")
    lesson.page.goto(f"{host.url}a/")
    expect(lesson.page.locator("#total")).to_contain_text("1 of")


def test_progress_is_still_saved_after_a_forced_reload(lesson):
    page = lesson.page
    with page.expect_navigation():
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    pass_sigmoid(lesson.wait(LESSON))
    page.get_by_role("link", name="All lessons").click()
    expect(page.locator("#total")).to_contain_text("1 of")


def test_a_loop_that_ignores_the_stop_button_has_a_way_out(lesson):
    stubborn = """
import signal
signal.signal(signal.SIGINT, lambda *_: None)
print("looping")
while True: pass"""
    lesson.run("setup")
    expect(lesson.start(lesson.add(stubborn))).to_contain_text("looping")
    lesson.page.locator('[data-command="notebook:interrupt-kernel"]').click()
    lesson.page.get_by_role("button", name="Restart Python").click()
    expect(lesson.page.locator("#nn-python")).to_have_text("Starting Python…")
    expect(lesson.page.locator("#nn-python")).to_have_text("")
    pass_sigmoid(lesson)


def test_failed_downloads_are_explained_and_can_be_tried_again(lesson, site):
    page, aside = lesson.page, site / "aside"
    lesson.run("setup")
    packages = next(site.rglob("packages.zip.xz"))
    packages.rename(aside)
    page.reload()
    expect(page.locator(".nn-notice")).to_contain_text("Python could not start")
    aside.rename(packages)
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()

    mnist = site / "app" / "data" / "mnist.npz"
    mnist.rename(aside)
    cell = lesson.wait(LESSON).add("datasets.mnist('test')[0].shape")
    expect(lesson.run("setup", cell)).to_contain_text("Could not download mnist.npz (error 404)")
    aside.rename(mnist)
    expect(lesson.run(cell)).to_contain_text("(10000, 28, 28)")


def test_with_no_service_worker_the_learner_is_told_and_checks_still_run(browser, host):
    with visitor(browser, host) as page:
        page.add_init_script("delete Navigator.prototype.serviceWorker")  # As on plain http.
        lesson = LessonPage(page).open(f"{host.url}a/", LESSON)
        expect(page.locator(".nn-notice")).to_contain_text("needs https")
        pass_sigmoid(lesson)


def test_a_draft_from_a_newer_site_is_named_and_left_alone(lesson):
    page = lesson.page
    key = f"`nncourse draft ${{location.pathname}} {LESSON}.ipynb`"
    page.evaluate(f"localStorage.setItem({key}, JSON.stringify({{format: 2}}))")
    page.reload()
    expect(page.locator(".nn-notice")).to_contain_text("newer edition", timeout=60_000)
    lesson.type("sigmoid", MY_SIGMOID)
    expect(page.locator("#nn-saved")).to_have_text("Saved")
    assert page.evaluate(f"localStorage.getItem({key})") == '{"format":2}'
