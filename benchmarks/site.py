"""The browser edition: bytes and seconds from the landing page to the first passing check."""

import argparse
import gzip
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Page, Playwright, expect, sync_playwright

from autograder.content.code import without_markers
from autograder.shipped import masters
from autograder.site.build import build_site
from benchmarks.report import report
from tests.support.browser import PATIENCE
from tests.support.chromium import FLAGS, find_chromium, launch
from tests.support.site import Host, LessonPage, static_host


class Visit(NamedTuple):
    files: int
    megabytes: float
    gzipped_megabytes: float
    seconds_to_read: float
    seconds: float


def first_passing_check(page: Page, host: Host, lesson_name: str) -> Visit:
    """Open the landing page, start the lesson, answer its first exercise and check it."""
    name, answer = next(iter(masters.load(lesson_name).answers.items()))
    host.sent.clear()
    began = time.perf_counter()
    page.goto(host.url)
    page.click("#start")
    lesson = LessonPage(page).wait(lesson_name)
    readable = time.perf_counter() - began
    lesson.fill({name: without_markers(answer)})
    expect(lesson.run("setup", name, f"test_{name}")).to_contain_text(f"{name} passed")
    seconds = time.perf_counter() - began
    sent = [file.read_bytes() for file in host.sent]
    gzipped = sum(min(len(content), len(gzip.compress(content, 6))) for content in sent)
    return Visit(len(sent), sum(map(len, sent)) / 1e6, gzipped / 1e6, readable, seconds)


def cold_and_warm(playwright: Playwright, host: Host, lesson: str) -> list[Visit]:
    """Visit with a new profile, close the browser, and visit again with the same one."""
    visits = []
    with TemporaryDirectory() as profile:
        for _ in range(2):
            with playwright.chromium.launch_persistent_context(
                profile, executable_path=find_chromium(playwright), args=FLAGS
            ) as context:
                context.set_default_timeout(PATIENCE)
                visits.append(first_passing_check(context.new_page(), host, lesson))
    return visits


def time_first_check(playwright: Playwright, host: Host, lesson: str, runs: int) -> None:
    pairs = [cold_and_warm(playwright, host, lesson) for _ in range(runs)]
    cold, warm = (
        Visit._make(map(statistics.median, zip(*visits, strict=True)))
        for visits in zip(*pairs, strict=True)
    )
    report(
        f"From the landing page to the first passing check, on loopback (median of {runs})",
        ["Visit", "Files", "MB", "MB if the host gzips", "Lesson shown, s", "Check passed, s"],
        [("Cold", *cold), ("Warm", *warm)],
        {
            "cold_seconds": round(cold.seconds, 2),
            "warm_seconds": round(warm.seconds, 2),
            "cold_bytes": round(cold.megabytes * 1e6),
            "cold_bytes_gzipped": round(cold.gzipped_megabytes * 1e6),
            "warm_bytes": round(warm.megabytes * 1e6),
        },
    )


def time_lessons(playwright: Playwright, host: Host, lessons: list[str]) -> None:
    rows = []
    with launch(playwright) as browser:
        for name in lessons:
            with browser.new_context() as context:
                context.set_default_timeout(PATIENCE)
                lesson = LessonPage(context.new_page()).open(host.url, name)
                lesson.solve(name)
                seconds = lesson.run_all()
            slowest = max(seconds, key=seconds.__getitem__)
            rows.append((name, sum(seconds.values()), slowest, seconds[slowest]))
    report(
        "Every cell of each solved lesson, in the browser",
        ["Lesson", "All cells, s", "Slowest cell", "Its time, s"],
        rows,
        {"slowest_cell_seconds": round(max(row[-1] for row in rows), 1)},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one run, on a site of one lesson")
    parser.add_argument(
        "--cells", nargs="*", metavar="LESSON", help="time these lessons' cells instead, or all"
    )
    options = parser.parse_args()
    lessons = masters.lesson_names()[: 1 if options.quick else None]
    lessons = [masters.find_lesson(lesson) for lesson in options.cells or lessons]
    with TemporaryDirectory() as folder:
        build_site(Path(folder), lessons)
        with static_host(Path(folder)) as host, sync_playwright() as playwright:
            if options.cells is not None:
                time_lessons(playwright, host, lessons)
            else:
                time_first_check(playwright, host, lessons[0], 1 if options.quick else 3)


if __name__ == "__main__":
    main()
