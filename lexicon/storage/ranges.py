"""Reads an object in ranges. django-storages would download all of it, to memory, each time it is opened."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

FIRST_RANGE = 256 * 2**10
_LONGEST_RANGE = 8 * 2**20


@dataclass
class Ranges:
    """What has been fetched of one version of an object: its head, and the latest range."""

    key: str
    tag: str
    size: int
    head: bytes
    fetch: Callable[[int, int], bytes]
    _latest: tuple[int, bytes] = field(default=(0, b""), init=False)

    def at(self, position: int, *, to_end: bool = False) -> memoryview:
        """Some bytes from there on. Ranges grow while the reader goes straight on."""
        start, data = self._latest
        if position < len(self.head):
            start, data = 0, self.head
        elif to_end and not start <= position < start + len(data):
            start, data = position, self.fetch(position, self.size)
        elif not start <= position < start + len(data):
            length = min(2 * len(data), _LONGEST_RANGE) if position == start + len(data) else 0
            # An archive's directory is read backwards from its end.
            start = min(position, self.size - FIRST_RANGE)
            data = self.fetch(start, min(position + max(length, FIRST_RANGE), self.size))
            self._latest = start, data
        return memoryview(data)[position - start :]


class RangeReader(io.RawIOBase):
    def __init__(self, ranges: Ranges) -> None:
        self._ranges, self._position = ranges, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self._position, self._ranges.size)[whence]
        if position < 0:
            raise OSError(22, "Invalid argument")
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._ranges.size:
            return 0
        data = self._ranges.at(self._position)[: len(buffer)]
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def readall(self) -> bytes:
        parts = []
        while self._position < self._ranges.size:
            parts.append(self._ranges.at(self._position, to_end=True))
            self._position += len(parts[-1])
        return b"".join(parts)
