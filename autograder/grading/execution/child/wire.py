"""Frames between a child and the grader: a kind, a length, and that many bytes of JSON."""

import struct
from typing import BinaryIO

# The grader sends a REQUEST and gets a REPLY. Meanwhile it may pass RELAY frames between children.
REQUEST, REPLY, RELAY = b"Q", b"R", b"X"
_HEADER = struct.Struct("<cQ")


class Garbled(Exception):
    """The other side does not speak this format."""


class Wire:
    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self.incoming, self.outgoing = incoming, outgoing

    def send(self, kind: bytes, body: bytes) -> None:
        self.outgoing.write(_HEADER.pack(kind, len(body)))
        self.outgoing.write(body)
        self.outgoing.flush()

    def receive(self, most_bytes: int | None = None) -> tuple[bytes, bytes]:
        kind, size = _HEADER.unpack(self._read(_HEADER.size))
        if kind not in (REQUEST, REPLY, RELAY):
            raise Garbled("it wrote to the grader's own connection")
        if most_bytes is not None and size > most_bytes:
            raise Garbled(f"its result is larger than the limit of {most_bytes / 1e6:g} MB")
        return kind, self._read(size)

    def _read(self, size: int) -> bytes:
        data = self.incoming.read(size)
        if len(data) < size:
            raise EOFError
        return data
