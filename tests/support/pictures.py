"""Picture files, and the ways in which they get into a notebook."""

import base64
import io
import random

from PIL import Image


def picture(kind="PNG", colour="red", size=(40, 30), mode="RGB", **options):
    return file_of(Image.new(mode, size, colour), kind, **options)


def noise(side=300):
    """Return a PNG that is longer than the limit for a cell."""
    return file_of(Image.frombytes("RGB", (side, side), random.Random(0).randbytes(3 * side**2)))


def file_of(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def encoded(data):
    return base64.b64encode(data).decode()


def uri(data, kind="png"):
    return f"data:image/{kind};base64,{encoded(data)}"
