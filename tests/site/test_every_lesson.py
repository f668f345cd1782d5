"""Every solved lesson runs in the browser, with every other host blocked."""

import re

import pytest
from playwright.sync_api import expect

from autograder.shipped import masters
from autograder.site.build import build_site
from tests.support.labs import STROKES, Workbench
from tests.support.site import LessonPage, static_host, visitor

pytestmark = pytest.mark.full
DIGITS = "09_digits"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    root = tmp_path_factory.mktemp("whole")
    build_site(root / "course", masters.lesson_names())
    with static_host(root) as host:
        yield host


def solve_and_run(page, host, name):
    page.goto(f"{host.url}course/")
    page.locator(f'[id="{name}"]').click()
    lesson = LessonPage(page).wait(name)
    lesson.solve(name)
    printed = {cell_id: lesson.printed(cell_id) for cell_id in lesson.run_all()}

    for exercise in masters.load(name).answers:
        assert re.match(f"✓ `?{exercise}`? passed", printed[f"test_{exercise}"])
    for cell_id, cell in lesson.cells().items():
        for output in cell.get("outputs", ()):
            assert output["output_type"] != "error", printed[cell_id]
            assert output.get("name") != "stderr", printed[cell_id]
        assert "Not yet" not in printed.get(cell_id, "")
        if re.search(r"^(?!#).*\blabs\.\w+\(", cell["source"], re.M) and cell_id in printed:
            expect(lesson.cell(cell_id).locator(".nn-stage svg").first).to_be_visible()
    return lesson, "\n".join(printed.values())


@pytest.mark.parametrize("name", [name for name in masters.lesson_names() if name != DIGITS])
def test_a_solved_lesson_passes_all_its_checks(browser, host, name):
    with visitor(browser, host) as page:
        solve_and_run(page, host, name)
        page.get_by_role("link", name="All lessons").click()
        count = len(masters.load(name).answers)
        expect(page.locator(f'[id="{name}"]')).to_contain_text(f"{count} of {count} passed")


def test_the_digit_reader_is_trained_in_the_tab_and_reads_a_drawn_digit(browser, host):
    with visitor(browser, host) as page:
        lesson, printed = solve_and_run(page, host, DIGITS)
        assert float(re.search(r"Test accuracy: ([\d.]+)%", printed)[1]) >= 95

        cells = lesson.cells()
        pad = next(id for id, cell in cells.items() if "labs.draw_digit(" in cell["source"])
        bench = Workbench(page, server=None)
        bench.stage = lesson.cell(pad).locator(".nn-stage")
        bench.stage.scroll_into_view_if_needed()
        bench.draw(STROKES[3])
        expect(bench.stage).to_contain_text("It reads 3")
