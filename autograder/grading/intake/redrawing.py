"""Draw a student's picture anew, so that nothing but its pixels reaches a browser.

Import this only for a submission that has a picture: Pillow is slow to load.
"""

import io
import warnings

from PIL import Image, ImageOps, ImageStat

from autograder.grading import limits
from autograder.grading.intake.submission import Unreadable

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_OTHER_FORMATS = {b"<svg": "SVG", b"ftypavi": "AVIF", b"ftyp": "HEIC", b"%PDF": "PDF"}
_LARGEST_PNG = 400_000  # bytes. A larger one is a photograph, which JPEG suits better.
_TOO_MANY_PIXELS = f"has more than the limit of {limits.PICTURE_PIXELS:,} pixels"
_LIGHT_INK = 200


def redrawn(data: bytes) -> bytes:
    """Return a PNG or JPEG file: upright, opaque and of a size to fit a page."""
    if len(data) > limits.PICTURE_BYTES:
        raise Unreadable(f"is past the limit of {limits.PICTURE_BYTES // limits.MB} MB")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = _decoded(data)
    except Unreadable:
        raise
    except Image.DecompressionBombError as error:
        raise Unreadable(_TOO_MANY_PIXELS) from error
    except Exception as error:  # Pillow's decoders raise many kinds.
        kind = next((name for sign, name in _OTHER_FORMATS.items() if sign in data[:1024]), "")
        cause = f"is in {kind} format" if kind else "is damaged, or is not PNG, JPEG, GIF or WebP"
        raise Unreadable(cause) from error
    if not data.startswith(b"\xff\xd8") and len(png := _saved(picture, "PNG")) <= _LARGEST_PNG:
        return png
    return _saved(picture, "JPEG")


def _decoded(data: bytes) -> Image.Image:
    box = (limits.PICTURE_SIDE, limits.PICTURE_SIDE)
    picture: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
    if picture.width * picture.height <= limits.JPEG_PIXELS:
        picture.draft(None, box)
    if picture.width * picture.height > limits.PICTURE_PIXELS:
        raise Unreadable(_TOO_MANY_PIXELS)
    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        picture = picture.point(lambda value: value / 256).convert("L")
    if picture.mode not in ("RGB", "RGBA"):
        picture = picture.convert("RGBA")
    picture.thumbnail(box)
    picture = ImageOps.exif_transpose(picture).convert("RGBA")
    # A drawing made in a dark theme has light ink on nothing.
    ink = ImageStat.Stat(picture.convert("L"), picture.getchannel("A"))
    is_light = ink.sum[0] > _LIGHT_INK * ink.count[0]
    paper = Image.new("RGB", picture.size, "#333" if is_light else "white")
    paper.paste(picture, mask=picture)
    return paper


def _saved(picture: Image.Image, kind: str) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, quality=85)
    return file.getvalue()
