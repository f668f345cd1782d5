"""The lesson's own code, compiled once by the grader and not again by every child."""

import marshal
from base64 import b64decode, b64encode
from functools import lru_cache
from importlib.util import MAGIC_NUMBER
from types import CodeType

from helpers.checking.run.calling import compile_remembering, remember_lines

Packed = tuple[str, str]  # The source, and its code in base 64.


@lru_cache(maxsize=256)
def pack(source: str) -> Packed:
    try:
        code = marshal.dumps(compile_remembering(source, "lesson"))
    except SyntaxError:  # The child may have a newer Python.
        return source, ""
    return source, b64encode(MAGIC_NUMBER + code).decode()


def unpack(source: str, packed: str) -> CodeType:
    if not (content := b64decode(packed)).startswith(MAGIC_NUMBER):
        return compile_remembering(source, "lesson")
    code: CodeType = marshal.loads(content[len(MAGIC_NUMBER) :])
    remember_lines(code.co_filename, source)
    return code
