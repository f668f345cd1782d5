"""Lessons 09 and 11: draw a digit, and watch the learner's network read it."""

from collections.abc import Sequence

import numpy as np

from helpers.drawing import bitmap, palette, svg
from helpers.drawing.svg import Box, Point
from helpers.labs import handwriting
from helpers.labs.answers import Answer, arrays
from helpers.labs.live import controls
from helpers.labs.live.lab import WIDTH, Lab, on_answers

PAD = Box(4, 34, 280, 280)
SEEN = Box(304, 118, 112, 112)
HIDDEN = Box(440, 34, 200, 280)
SCORES = Box(700, 34, 180, 280)
MOST_CIRCLES = 200


@on_answers
def lab(forward: Answer, thetas: Sequence[np.ndarray], prepare_images: Answer) -> Lab:
    """Read a drawn digit with `forward(thetas, prepare_images(image))`."""
    view = Lab()
    normalise = controls.tick_box("Scale and centre", True)

    def clear() -> None:
        view.stage.strokes = []

    def draw() -> str:
        image = handwriting.to_image(view.stage.strokes, normalise.value)
        _, *hidden, scores = (A[0] for A in arrays(forward(thetas, prepare_images(image[None]))))
        blank = not view.stage.strokes
        if blank:
            hidden, scores = [0 * a for a in hidden], 0 * scores
        parts = [
            _pad(blank),
            svg.heading(SEEN.x, 16, "It sees"),
            bitmap.ink(SEEN, image / 255),
            svg.note(SEEN.centre[0], SEEN.bottom + 14, "28 × 28 pixels", "middle"),
            svg.arrow((SEEN.right + 5, 174), (SEEN.right + 19, 174), svg.GREY),
            _hidden_layers(hidden, np.asarray(thetas[-1])[scores.argmax(), 1:], scores.argmax()),
            _scores(scores, blank),
        ]
        return svg.picture(WIDTH, 352, parts, "A pad to draw a digit on, and the network's reading")

    return view.start(draw, [controls.button("Clear", clear, main=True), normalise])


def _pad(blank: bool) -> str:
    """Draw the empty pad. pointer.js puts the ink and the keyboard's pen on it."""
    label = "Drawing pad. The arrow keys move the pen, and Space lowers or lifts it."
    overlay = [
        svg.path("", palette.WHITE, handwriting.PEN_WIDTH / handwriting.SIDE * 0.7, class_="ink"),
        svg.circle((0, 0), 0.025, palette.ORANGE, class_="pen", visibility="hidden"),
    ]
    return svg.group(
        [
            svg.heading(PAD.x, 16, "You draw"),
            svg.rect(
                PAD,
                palette.BLACK,
                8,
                stroke=svg.RULE,
                data_pad="",
                tabindex=0,
                role="application",
                aria_label=label,
            ),
            svg.element(
                "svg", "".join(overlay), viewBox="0 0 1 1", pointer_events="none", **PAD._asdict()
            ),
            svg.text(
                *PAD.centre, "Draw a digit here" * blank, "#aab3bf", size=17, pointer_events="none"
            ),
            svg.note(PAD.x, PAD.bottom + 20, "Mouse, finger, or the arrow keys and Space."),
        ]
    )


def _score_place(digit: int) -> Point:
    return SCORES.x, SCORES.y + SCORES.height * (digit + 0.5) / 10


def _hidden_layers(hidden: list[np.ndarray], weights: np.ndarray, winner: int) -> str:
    """Draw every hidden unit, and lines from those that do most for or against the winner."""
    if not hidden:
        return ""
    parts = [svg.heading(HIDDEN.x, 16, "Hidden units")]
    width = (HIDDEN.width + 10) / len(hidden) - 10
    for layer, a in enumerate(hidden):
        columns = int(np.ceil(np.sqrt(len(a) * width / HIDDEN.height)))
        rows = -(-len(a) // columns)
        pitch = min(width / columns, HIDDEN.height / rows)
        left = HIDDEN.x + layer * (width + 10) + (width - pitch * columns) / 2
        box = Box(left, HIDDEN.centre[1] - pitch * rows / 2, pitch * columns, pitch * rows)
        row, column = np.divmod(np.arange(len(a)), columns)
        centres = np.column_stack([box.x + pitch * (column + 0.5), box.y + pitch * (row + 0.5)])
        # ReLU units have no ceiling.
        levels = a / max(1, np.quantile(a, 0.98))
        if len(a) > MOST_CIRCLES:
            image = np.pad(levels, (0, rows * columns - len(a))).reshape(rows, columns)
            parts += [svg.rect(box, svg.CARD), bitmap.signed(box, image)]
        else:
            parts += [
                svg.circle(centre, 0.4 * pitch, svg.BLUE, fill_opacity=level, stroke=svg.RULE)
                for centre, level in zip(centres, levels, strict=True)
            ]
        parts.append(svg.note(box.centre[0], HIDDEN.bottom + 20, f"{len(a)} units", "middle"))
    votes = hidden[-1] * weights
    for unit in np.argsort(-np.abs(votes))[:10] if votes.any() else []:
        vote = votes[unit] / np.abs(votes).max()
        colour = svg.sign_colour(vote)
        wire = svg.wire(centres[unit], _score_place(winner))
        parts.append(svg.path(wire, colour, 0.4 + 2 * abs(vote), stroke_opacity=0.6))
        parts.append(svg.circle(centres[unit], 0.4 * pitch, "none", stroke=svg.INK))
    return svg.group(parts, data_name="hidden")


def _scores(scores: np.ndarray, blank: bool) -> str:
    parts = [svg.heading(SCORES.x - 12, 16, "Scores")]
    for digit, score in enumerate(scores):
        (x, y), wins = _score_place(digit), digit == scores.argmax() and not blank
        track = Box(x + 22, y - 8, 112, 16)
        parts += [
            svg.circle((x, y), 12, svg.BLUE if wins else svg.CARD, stroke=svg.RULE),
            svg.text(x, y, str(digit), svg.PAPER if wins else None, size=14, bold=True),
            svg.rect(track, svg.CARD, 3),
            svg.rect(track._replace(width=track.width * score), svg.BLUE if wins else svg.GREY, 3),
            svg.text(
                track.right + 8, y, svg.fixed(score), anchor="start", size=12, bold=bool(wins)
            ),
        ]
    reading = "" if blank else f"It reads {scores.argmax()}"
    verdict = svg.text(
        SCORES.x - 12, 336, reading, anchor="start", size=20, bold=True, name="reading"
    )
    return svg.group([*parts, verdict])
