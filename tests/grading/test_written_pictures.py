"""A written answer's pictures: however they came, drawn anew, or else a note in their place."""

import json
import subprocess
import sys
import textwrap

import pytest
from PIL import Image

from autograder.grading import limits
from autograder.grading.pictures import NAMED
from autograder.grading.program.choosing import take_in
from autograder.shipped.lessons import built
from tests.support.pictures import encoded, file_of, noise, opened, picture, uri
from tests.support.submissions import (
    FILE,
    LESSON,
    SECRET,
    blank,
    cell,
    code,
    insert,
    job_for,
    saved,
    solved,
    zipped,
)

RED = picture()
SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>go()</script></svg>'


def answered(source, **fields):
    notebook = solved()
    cell(notebook, "written_answer").update(source=source, **fields)
    return notebook


def read(notebook=None, files=None):
    """Return the answer with `@` for each picture, and those pictures."""
    job = job_for(({FILE: notebook} if notebook else {}) | (files or {}))
    copy = take_in(job.files, job.lesson).copies[LESSON]
    answer = copy.answers.get("written_answer", "")
    return NAMED.sub("@", answer), [opened(copy.pictures[name]) for name in NAMED.findall(answer)]


def attachment(name, data=RED, kind="image/png"):
    return {name: {kind: encoded(data)}}


@pytest.mark.parametrize(
    ("reference", "attachments", "files"),
    [
        ("![image.png](attachment:image.png)", attachment("image.png"), {}),
        ("![a (1).png](attachment:a%20(1).png)", attachment("a (1).png"), {}),
        ('<img src="attachment:a.png" width=300>', attachment("a.png"), {}),
        (f"![image.png]({uri(RED)})", {}, {}),
        (f"<IMG width='9' SRC='{uri(RED)}'/>", {}, {}),
        ('<img src="data:image/png;base64,' + textwrap.fill(encoded(RED), 64) + '">', {}, {}),
        (uri(RED), {}, {}),
        ("![](figures/My%20Plot.PNG)", {}, {"figures/My Plot.PNG": RED}),
        (r"![](C:\Users\ada\plot.png)", {}, {"Plot.png": RED}),
        ("![](plot.png)", {}, {"more.zip": zipped({"plot.png": RED})}),
    ],
    ids=range(10),
)
def test_a_picture_stays_between_its_words(reference, attachments, files):
    text, [shown] = read(answered(f"Before {reference} after.", attachments=attachments), files)
    assert text == "Before @ after."
    assert (shown.size, shown.getpixel((0, 0))) == ((40, 30), (255, 0, 0))


@pytest.mark.parametrize("kind", ["markdown", "code"])
def test_words_after_a_picture_longer_than_a_cell_may_be(kind):
    pasted = uri(noise())
    assert len(pasted) > limits.CELL_CHARACTERS
    text, [shown] = read(answered(f"![]({pasted})\n\nSo they shrink.", cell_type=kind))
    assert (text, shown.size) == ("@\n\nSo they shrink.", (300, 300))


def test_a_picture_alone_is_an_answer():
    untouched = cell(blank(), "written_answer")["source"]
    assert read(answered(untouched, attachments=attachment("a.png")))[0] == "@"
    whole = zipped({f"work/{FILE}": answered(untouched), "work/IMG_1.JPG": picture("JPEG")})
    assert read(files={"all.zip": whole})[0] == "[Also handed in: “all.zip/work/IMG_1.JPG”]\n\n@"
    displays = code("from IPython.display import Image\nImage(filename='page.png')")
    notebook = insert(answered(untouched), displays, after="written_answer")
    assert read(notebook, {"page.png": RED})[0] == "@"
    displays["outputs"] = [{"data": {"text/plain": "<Image>", "image/png": encoded(RED)}}]
    assert read(notebook)[0] == read(insert(answered(untouched), displays))[0] == "@"


def test_a_file_that_the_code_writes_is_no_answer():
    notebook = insert(answered(""), code("plt.savefig('curve.png')"))
    assert read(notebook, {"curve.png": RED}) == ("", [])


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_only_the_pixels_of_a_file_are_kept(kind):
    job = job_for({FILE: answered("![](a)"), "a": picture(kind) + b"<script>go()</script>"})
    [data] = take_in(job.files, job.lesson).copies[LESSON].pictures.values()
    assert b"script" not in data and opened(data).getpixel((5, 5))[0] > 240


def test_a_photograph_is_upright_and_fits_a_page():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A phone"
    _, [shown] = read(answered(""), {"a.jpg": picture("JPEG", size=(8000, 6000), exif=exif)})
    assert shown.size == (1200, 1600) and not shown.getexif()


@pytest.mark.parametrize("ink", ["black", "white"])
def test_ink_on_a_clear_ground_can_be_seen(ink):
    drawing = Image.new("RGBA", (9, 9))
    drawing.paste(ink, (0, 0, 3, 3))
    grey = read(answered(""), {"a.png": file_of(drawing)})[1][0].convert("L")
    assert abs(grey.getpixel((1, 1)) - grey.getpixel((8, 8))) > 150


def test_sixteen_bits_of_grey_stay_grey():
    _, [shown] = read(answered(""), {"a.png": picture(mode="I;16", colour=128 * 256)})
    assert shown.getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: SVG, "SVG"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(50), "HEIC"),
        (lambda: noise()[:5000], "damaged"),
        (lambda: picture("TIFF"), "not PNG"),
        (lambda: picture(mode="1", size=(6000, 5000), colour=0), "25,000,000 pixels"),
        (lambda: picture(mode="1", size=(20_000, 20_000), colour=0), "25,000,000 pixels"),
        (lambda: RED + bytes(limits.PICTURE_BYTES), "20 MB"),
    ],
)
def test_the_marker_is_told_of_a_picture_that_cannot_be_shown(make, cause):
    text, shown = read(answered(f"![]({uri(make())}) After."))
    assert not shown and cause in text and text.endswith("After.") and "script" not in text


def test_a_picture_that_is_not_in_the_submission_is_named():
    text, shown = read(answered("![my own sketch](https://example.org/a.png) ![](../../b.png)"))
    assert not shown
    assert "not fetched: “https://example.org/a.png”] my own sketch" in text
    assert "did not come with the notebook: “../../b.png”" in text


def test_there_is_a_limit_to_the_pictures_shown():
    many = "".join(f"![]({uri(picture(size=(n, n)))})" for n in range(1, limits.PICTURES + 3))
    text, shown = read(answered(f"{many} End."))
    assert len(shown) == limits.PICTURES and text.count("limit of 20 pictures") == 2
    text, shown = read(answered("![](a.png)" * 500), {"a.png": RED})
    assert len(shown) == limits.PICTURE_USES


@pytest.mark.parametrize("files", [(RED, picture(colour="blue")), (SVG, SVG + b" ")])
def test_a_changed_picture_is_a_changed_answer(files):
    def answer(data):
        job = job_for({FILE: answered("![](attachment:a)", attachments=attachment("a", data))})
        return take_in(job.files, job.lesson).copies[LESSON].answers["written_answer"]

    assert answer(files[0]) == answer(files[0]) != answer(files[1])


def test_pillow_is_loaded_only_for_a_picture(tmp_path):
    script = """
import json, pathlib, sys
from autograder.content.lesson import Lesson
from autograder.grading import job
lesson, loaded = Lesson.read(sys.stdin.buffer.read()), []
for name in "words.ipynb", "picture.ipynb":
    job.take_in(job.Files({name: pathlib.Path(name).read_bytes()}), lesson)
    loaded.append("PIL" in sys.modules)
print(json.dumps(loaded))
"""
    (tmp_path / "words.ipynb").write_bytes(saved(solved()))
    (tmp_path / "picture.ipynb").write_bytes(saved(answered(f"![]({uri(RED)})")))
    options = {"cwd": tmp_path, "input": built(LESSON, SECRET).stored}
    said = subprocess.check_output([sys.executable, "-c", script], **options)
    assert json.loads(said) == [False, True]
