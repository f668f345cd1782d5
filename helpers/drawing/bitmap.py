"""Arrays as small PNG images inside a picture."""

import struct
import zlib
from base64 import b64encode

import numpy as np

from helpers.drawing import palette
from helpers.drawing.svg import Box, element

# Few shades keep the palette small, which is most of the bytes of a thumbnail.
_RAMP = np.linspace(0, 1, 65)


def _rgb(colour: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(colour[1:])))


def signed(box: Box, values: np.ndarray, strength: float = 1, smooth: bool = False) -> str:
    """Draw −1 as orange and +1 as blue. Zero is clear, so the page shows through in any theme."""
    colours = np.where(_RAMP[:, None] < 0.5, _rgb(palette.ORANGE), _rgb(palette.BLUE))
    opacity = 255 * strength * np.abs(2 * _RAMP - 1)
    return _image(box, (values + 1) / 2, colours, opacity, smooth)


def ink(box: Box, values: np.ndarray) -> str:
    """Draw 0 as black and 1 as white, as MNIST's digits are usually shown."""
    black, white = _rgb(palette.BLACK), _rgb(palette.WHITE)
    return _image(
        box, values, black + _RAMP[:, None] * (white - black), np.full(len(_RAMP), 255), False
    )


def height_colours(heights: np.ndarray) -> np.ndarray:
    """Return red, green and blue in a new last axis, from dark at 0 to pale at 1."""
    stops = np.array([_rgb(colour) for colour in palette.HEIGHTS])
    places = np.linspace(0, 1, len(stops))
    return np.stack([np.interp(heights, places, channel) for channel in stops.T], axis=-1)


def relief(box: Box, heights: np.ndarray) -> str:
    return _image(box, heights, height_colours(_RAMP), np.full(len(_RAMP), 255), True)


def _image(
    box: Box, shades: np.ndarray, colours: np.ndarray, opacity: np.ndarray, smooth: bool
) -> str:
    # Pillow is not in the browser edition, and a PNG with a palette is five chunks.
    top = len(_RAMP) - 1
    levels = np.rint(top * np.clip(np.nan_to_num(shades, nan=0.5), 0, 1)).astype(np.uint8)
    height, width = levels.shape
    rows = np.hstack([np.zeros((height, 1), np.uint8), levels])  # each starts with its filter, 0
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),
        b"PLTE" + colours.astype(np.uint8).tobytes(),
        b"tRNS" + opacity.astype(np.uint8).tobytes(),
        b"IDAT" + zlib.compress(rows.tobytes(), 1),
        b"IEND",
    ]
    png = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
    return element(
        "image",
        href="data:image/png;base64," + b64encode(png).decode(),
        preserveAspectRatio="none",
        class_=None if smooth else "pixels",
        **box._asdict(),
    )
