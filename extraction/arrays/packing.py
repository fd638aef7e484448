"""Dataclasses and named tuples of arrays and strings to bytes and back, never by pickle.

The format is one zstd stream of .npy arrays, in the order of the fields. A list of strings is two arrays: its UTF-8
bytes, and the offset at which each string starts.
"""

import dataclasses
import io
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import Any, TypeVar, cast, get_type_hints

import numpy as np
import zstandard

from extraction.arrays.hashing import Array

_Packed = TypeVar("_Packed")
_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


class _Strings(Sequence[str]):
    def __init__(self, encoded: Array, offsets: Array) -> None:
        self._encoded, self._offsets = encoded.tobytes(), offsets

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __iter__(self) -> Iterator[str]:
        return iter([self._encoded[start:end].decode() for start, end in pairwise(self._offsets.tolist())])

    def __getitem__(self, row: Any) -> Any:
        if isinstance(row := range(len(self))[row], range):
            return [self[one] for one in row]
        return self._encoded[self._offsets[row] : self._offsets[row + 1]].decode()


def pack(value: object) -> bytes:
    buffer = io.BytesIO()
    for array in _arrays(value):
        np.save(buffer, array, allow_pickle=False)
    return zstandard.ZstdCompressor(level=1, write_checksum=True).compress(buffer.getbuffer())


def unpack(kind: type[_Packed], data: bytes | memoryview, *, lazily: bool = False) -> _Packed:
    """`lazily` is for a reader that needs few of the strings: lists come as sequences that decode what is asked for."""
    with zstandard.ZstdDecompressor().stream_reader(data) as stream:
        value = _build(kind, partial(np.lib.format.read_array, stream), lazily)
        if stream.read():  # This also reaches the checksum.
            raise ValueError(f"The data holds more than a {kind.__name__}.")
    return cast(_Packed, value)


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and (dataclasses.is_dataclass(kind) or issubclass(kind, tuple))


def _arrays(value: Any) -> Iterator[Array]:
    if _is_record(type(value)):
        for name in _hints(type(value)):
            yield from _arrays(getattr(value, name))
    elif isinstance(value, list | _Strings):
        encoded = [text.encode() for text in value]
        yield np.frombuffer(b"".join(encoded), np.uint8)
        yield np.cumsum([0, *map(len, encoded)], dtype=np.uint32)
    else:
        yield value


def _build(kind: Any, read: Callable[[], Array], lazily: bool) -> Any:
    if _is_record(kind):
        return kind(**{name: _build(hint, read, lazily) for name, hint in _hints(kind).items()})
    if kind == list[str]:
        strings = _Strings(read(), read())
        return strings if lazily else list(strings)
    return read()
