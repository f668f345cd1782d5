"""Works every lab in real JupyterLab, on one kernel, and reads the picture that comes back."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.browser import PATIENCE
from tests.support.labs import STROKES, to_number, workbench

pytestmark = pytest.mark.xdist_group("labs")


@pytest.fixture(scope="module")
def bench(browser, tmp_path_factory):
    with browser.new_context(viewport={"width": 1100, "height": 1100}, has_touch=True) as context:
        context.set_default_timeout(PATIENCE)
        with workbench(context.new_page(), tmp_path_factory.mktemp("labs")) as opened:
            yield opened


def test_polynomials(bench):
    bench.open("polynomials")
    assert bench.number("training points") > 30
    bench.key("Degree", "ArrowRight")
    sensible = bench.number("unseen points")
    assert sensible < 20
    assert bench.number("100 features") == 100 + 5050
    bench.slide("Degree", 9)
    assert bench.number("training points") == 0
    assert bench.number("unseen points") > sensible


def test_neuron(bench):
    bench.open("neuron")
    surface = bench.stage.locator("image").get_attribute("href")
    for label, weight in [("θ₀ (bias)", -10), ("θ₁", 20), ("θ₂", 20)]:
        bench.slide(label, weight)
    assert bench.stage.locator("image").get_attribute("href") != surface
    expect(bench.stage).to_contain_text("2 of 4 rows right")
    bench.choose("Target", "OR")
    expect(bench.stage).to_contain_text("4 of 4 rows right")


def test_the_keyboard_reaches_the_controls_and_shift_enter_still_runs_the_cell(bench):
    bench.open("forward_pass")
    for key in ("Enter", "Space"):
        with bench.redrawn():
            bench.button("Next").press(key)
    with bench.redrawn():
        bench.page.keyboard.press("Tab")
        bench.page.keyboard.press("ArrowRight")
    expect(bench.page.get_by_role("slider", name="Step")).to_have_attribute("aria-valuenow", "3.0")
    with bench.redrawn():
        bench.button("Unit 1 of layer 3").press("Enter")
    expect(bench.handle("Step")).to_have_attribute("aria-valuenow", "4.0")
    bench.handle("Step").press("Control+Enter")
    expect(bench.handle("Step")).to_have_attribute("aria-valuenow", "0.0")


def test_xnor(bench):
    bench.open("xnor")
    places = bench.part("places").locator("text")
    expect(places).to_have_count(4)
    bench.slide("Move the points", 0.8)
    bench.button("Play").click()
    expect(bench.control("Move the points")).to_contain_text("1.00")
    expect(places).to_have_text(["(0, 0)", "(0, 1) (1, 0)", "(1, 1)"])
    expect(bench.button("Play")).to_be_visible()


def test_forward_pass(bench):
    bench.open("forward_pass")
    unit = bench.button("Unit 2 of layer 2")
    expect(unit).to_contain_text("a(2)2")
    with bench.redrawn():
        unit.click()
    expect(bench.part("caption")).to_contain_text("−1.7 × 1 − 0.6 × 1 + 1.1 × 0 = −2.30")
    expect(unit).to_have_text(f"{1 / (1 + np.exp(2.3)):.2f}")


def test_cost_surface(bench):
    bench.open("cost_surface")
    assert bench.number("slope", 0) > 10 * bench.number("slope", 1)
    wrong = bench.number("cost")
    star = bench.stage.locator("[data-drag]").first.get_by_text("★")
    with bench.redrawn():
        star.click()
    assert bench.number("cost") < wrong / 5
    assert bench.number("slope") < 0.02
    before = float(star.get_attribute("y"))
    bench.slide("λ", 3)
    assert float(star.get_attribute("y")) > before


def test_nudge(bench):
    bench.open("nudge")
    assert [bench.number("move", k) for k in (0, 1)] == [0.5, 0.75]
    assert bench.number("gap") > 20
    bench.slide("Neurons", 3)
    bench.choose("Parameter", "bias of neuron 2")
    bench.slide("Nudge", 0.01)
    expect(bench.part("move")).to_have_count(6)
    assert bench.number("gap") < 1


def test_backward_pass(bench):
    bench.open("backward_pass")
    for deltas in (2, 2, 5):
        bench.press("Next")
        expect(bench.part("δ")).to_have_count(deltas)
    with bench.redrawn():
        bench.stage.locator('[data-key="0 2 1"]').first.click()
    expect(bench.control("Weight").locator("select")).to_have_value("Θ⁽¹⁾₃₁")
    factors = map(bench.number, ["what it carries", "the unit's slope", "every path onwards"])
    assert np.prod([*factors]) == pytest.approx(bench.number("your gradient"), abs=3e-4)
    assert bench.number("found by nudging") == bench.number("your gradient") != 0


def test_secant(bench):
    bench.open("secant")
    assert bench.number("your estimate") == pytest.approx(np.sin(2) / 2)
    for _ in range(10):
        bench.key("ε", "ArrowLeft")
    expect(bench.control("ε")).to_contain_text("0.0003")
    assert bench.number("your error") < 1e-8 and bench.number("one-sided error") > 1e-4
    bench.key("ε", "Home")
    assert bench.number("your error") > 1e-6


def test_gradient_map(bench):
    bench.open("gradient_map")
    wrong = bench.stage.locator("[data-name^='entry ']")
    bench.choose("Backprop", "B")
    expect(wrong).to_have_text(["✗ 5"] * 26)
    bench.choose("Backprop", "A")
    expect(wrong).to_have_count(0)
    bench.slide("λ", 1)
    assert [mark.get_attribute("data-name")[-1] for mark in wrong.all()] == ["0"] * 6


def test_playground(bench):
    bench.open("playground")
    untrained = bench.part("boundary").get_attribute("d")
    assert bench.number("training, right") < 70
    bench.press("Step")
    assert bench.number("epoch") == 1
    bench.button("Play").click()
    expect(bench.part("training, right")).to_have_text(re.compile(r"9\d%|100%"))
    bench.button("Pause").click()
    expect(bench.button("Play")).to_be_visible()
    expect(bench.handle("Epoch")).not_to_have_attribute("aria-valuenow", "1.0")
    bench.handle("Epoch").press("Home")
    expect(bench.part("epoch")).to_have_text("0")
    bench.press("Step")
    bench.button("Rewind").click()
    expect(bench.part("epoch")).to_have_text("0")
    assert bench.part("boundary").get_attribute("d") == untrained
    bench.press("Unit 2 of layer 2")
    expect(bench.part("run A")).to_contain_text("Unit 2 of layer 2")
    bench.choose("Preset", "No hidden layer")
    expect(bench.part("run A").get_by_role("button")).to_have_count(2)
    expect(bench.part("run B").get_by_role("button")).to_have_count(6)


def test_play_outlives_lost_requests(bench):
    bench.open("playground")
    bench.run(
        "lost, deliver = [], shown._receive\n"
        "shown.stage.on_msg(deliver, remove=True)\n"
        "shown.stage.on_msg(lambda *m: deliver(*m) if len(lost) == 2 else lost.append(m))\n"
        "shown"
    )
    bench.button("Play").click()
    expect(bench.part("epoch")).not_to_have_text("0")


def test_running_the_cell_again_leaves_nothing_running(bench):
    bench.open("playground")
    bench.press("Play")

    def frames_made():
        bench.page.wait_for_timeout(500)
        bench.run("print(shown.stage.frame, shown.stage.playing)")
        expect(bench.output).to_have_text(re.compile(r"^\s*\d+ (True|False)\s*$"))
        return bench.output.inner_text().split()

    frames_made()
    assert frames_made() == frames_made()
    assert frames_made()[1] == "True"


def test_draw_digit(bench):
    bench.open("draw_digit")
    reading = bench.part("reading")
    bench.draw(STROKES[4], size=0.3, corner=(0.65, 0.05))
    expect(reading).to_have_text("It reads 4")
    bench.tick("Scale and centre")
    expect(reading).not_to_have_text("It reads 4")
    bench.tick("Scale and centre")
    bench.press("Clear")
    expect(reading).to_have_text("")
    expect(bench.stage.locator(".ink")).to_have_attribute("d", "")


def test_a_digit_can_be_drawn_with_a_finger_or_the_keyboard(bench):
    bench.open("draw_digit")
    pad, reading = bench.stage.locator("[data-pad]"), bench.part("reading")
    box, screen = pad.bounding_box(), bench.page.context.new_cdp_session(bench.page)
    for k, (x, y) in enumerate(STROKES[7][0]):
        finger = {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
        kind = "touchMove" if k else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(reading).to_have_text("It reads 7")
    bench.button("Clear").click()
    expect(reading).to_have_text("")
    for key in ["Space", *["ArrowDown"] * 4]:
        pad.press(key)
    expect(reading).to_have_text("It reads 1")


def test_confusion(bench):
    bench.open("confusion")
    cell = bench.stage.locator('[data-key="7 2"]')
    with bench.redrawn():
        cell.click()
    expect(bench.part("cell")).to_contain_text("True 7, read as 2")
    expect(bench.part("digits").locator("image")).to_have_count(int(cell.text_content()))
    bench.choose("Read as", "7")
    bench.press("More")
    expect(bench.part("span")).to_have_text("Showing 31 to 60.")


def test_vanishing(bench):
    bench.open("vanishing")
    shallower = bench.number("sigmoid: first ÷ last")
    bench.slide("Hidden layers", 12)
    assert bench.number("sigmoid: first ÷ last") < shallower / 1000
    assert 0.05 < bench.number("ReLU: first ÷ last") < 20


def test_distortions(bench):
    bench.open("distortions")
    bench.slide("Elastic strength", 0)
    original, copy = bench.button("Enlarge the 6").locator("image").all()
    assert copy.get_attribute("href") == original.get_attribute("href")
    bench.slide("Shift right", 3)
    assert copy.get_attribute("href") != original.get_attribute("href")
    assert to_number(bench.part("and at most").text_content().split()[0]) == 3


def test_sliders_that_appear_cause_no_redraw(bench):
    bench.open("neuron")
    bench.slide("θ₁", 2)
    expect(bench.stage).to_have_attribute("data-frame", "2")


def test_an_unwritten_function_gives_a_message(bench):
    bench.open("neuron", first="def neuron(theta, X): raise NotImplementedError")
    expect(bench.stage).to_contain_text("This needs neuron, which is not written yet.")
    expect(bench.output.get_by_text("If the lab is not showing")).to_have_count(1)
    expect(bench.output.get_by_text("If the lab is not showing")).to_be_hidden()


def test_pictures_follow_the_theme(bench):
    bench.open("secant")
    picture = bench.stage.locator(".nn-picture")
    expect(picture).to_have_css("background-color", "rgb(255, 255, 255)")
    bench.server.command(bench.page, "apputils:change-theme", {"theme": "JupyterLab Dark"})
    expect(picture).to_have_css("background-color", "rgb(17, 17, 17)")
