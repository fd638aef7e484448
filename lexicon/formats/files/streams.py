"""Random access to part of a file, and to the inside of a gzip file."""

import io
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from lexicon.formats.files import limits
from lexicon.formats.files.inputs import Input
from lexicon.messages import message

_GZIP = 16 + zlib.MAX_WBITS
_BLOCK_BYTES = 4 * limits.MEGABYTE


class Window(io.RawIOBase):
    """A stream of `size` bytes, which `read_at(offset, length)` supplies."""

    def __init__(self, read_at: Callable[[int, int], bytes], size: int) -> None:
        self._read_at = read_at
        self._size = size
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max((0, self._position, self._size)[whence] + offset, 0)
        return self._position

    def readinto(self, buffer: Any) -> int:
        length = min(len(buffer), self._size - self._position)
        data = self._read_at(self._position, length) if length > 0 else b""
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


class _Checkpoint(NamedTuple):
    offset: int
    packed_offset: int
    state: "zlib._Decompress"


class GzipBlocks:
    """Keeps the decompressor's state every few megabytes, so that a read need not start from the beginning."""

    def __init__(self, file: Input) -> None:
        self._file = file
        self._checkpoints = [_Checkpoint(0, 0, zlib.decompressobj(_GZIP))]
        self._cached = -1, b""

    @property
    def size(self) -> int:
        return self._checkpoints[-1].offset

    def scan(self) -> Iterator[int]:
        """Unpack the file once, yielding the size so far."""
        while True:
            data, following = self._block(self._checkpoints[-1])
            if not data:
                return
            self._checkpoints.append(following)
            yield self.size

    def read_at(self, offset: int, length: int) -> bytes:
        index = bisect_right(self._checkpoints, offset, key=lambda checkpoint: checkpoint.offset) - 1
        cached = self._cached
        if cached[0] != index:
            self._cached = cached = index, self._block(self._checkpoints[index])[0]
        start = offset - self._checkpoints[index].offset
        return cached[1][start : start + length]

    def _block(self, start: _Checkpoint) -> tuple[bytes, _Checkpoint]:
        position, state, data = start.packed_offset, start.state.copy(), bytearray()
        with self._file.open() as stream:
            while len(data) < _BLOCK_BYTES:
                stream.seek(position)
                packed = stream.read(64 * 1024)
                if state.eof:
                    # Another gzip stream may follow, or padding.
                    if not packed.startswith(b"\x1f\x8b"):
                        break
                    state = zlib.decompressobj(_GZIP)
                more = state.decompress(packed, _BLOCK_BYTES - len(data))
                if not (packed or more or state.eof):
                    raise EOFError(message("its end is missing"))
                data += more
                position += len(packed) - len(state.unused_data if state.eof else state.unconsumed_tail)
        return bytes(data), _Checkpoint(start.offset + len(data), position, state)
