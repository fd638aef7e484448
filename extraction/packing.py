"""Dataclasses of arrays and strings to bytes and back: compressed .npz, never a pickle."""

import dataclasses
import io
import json
import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast, get_type_hints

import numpy as np
import zstandard

from extraction.hashing import Array

_Packed = TypeVar("_Packed")
_ZIP_MEMBER = struct.Struct("<26xHH")  # The header before each array: at its end, the sizes of two fields that follow.


def pack(value: object) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **dict(_arrays(value, "")))
    return zstandard.ZstdCompressor(level=1, write_checksum=True).compress(buffer.getbuffer())


def unpack(kind: type[_Packed], data: bytes | memoryview) -> _Packed:
    return cast(_Packed, _build(kind, dict(_stored_arrays(data)), "", json.loads))


def unpack_lazily(kind: type[_Packed], data: bytes | memoryview) -> _Packed:
    """For a reader that needs few of the strings. Lists come as read-only sequences, which decode what is asked for."""
    return cast(_Packed, _build(kind, dict(_stored_arrays(data)), "", _LazyStrings))


class _LazyStrings(Sequence[str]):
    def __init__(self, encoded: bytes) -> None:
        self._encoded = encoded

    @cached_property
    def _quotes(self) -> Array:
        unescaped = self._encoded.replace(rb"\\", b"__").replace(rb"\"", b"__")
        return np.flatnonzero(np.frombuffer(unescaped, np.uint8) == ord('"')).reshape(-1, 2)

    def __len__(self) -> int:
        return len(self._quotes)

    def __getitem__(self, row: Any) -> Any:
        if isinstance(row, slice):
            return [self[one] for one in range(len(self))[row]]
        opening, closing = self._quotes[row].tolist()
        return json.loads(self._encoded[opening : closing + 1].decode())


def _stored_arrays(data: bytes | memoryview) -> Iterator[tuple[str, Array]]:
    """Straight from the stream. np.load must seek, and a copy of the whole archive for it doubles the time."""
    with zstandard.ZstdDecompressor().stream_reader(data) as stream:
        while (header := stream.read(_ZIP_MEMBER.size)).startswith(b"PK\3\4"):
            name_size, extra_size = _ZIP_MEMBER.unpack(header)
            name = stream.read(name_size + extra_size)[:name_size].decode().removesuffix(".npy")
            yield name, np.lib.format.read_array(stream)
        stream.read()  # Reaches the checksum.


def _arrays(value: Any, path: str) -> Iterator[tuple[str, Array]]:
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from _arrays(getattr(value, field.name), f"{path}.{field.name}")
    elif isinstance(value, list | _LazyStrings):
        yield path, np.frombuffer(json.dumps(list(value), ensure_ascii=False).encode(), np.uint8)
    else:
        yield path, value


def _build(kind: Any, arrays: Mapping[str, Array], path: str, decode: Callable[[bytes], Sequence[str]]) -> Any:
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        hints = get_type_hints(kind).items()
        return kind(**{name: _build(hint, arrays, f"{path}.{name}", decode) for name, hint in hints})
    return decode(arrays[path].tobytes()) if kind == list[str] else arrays[path]
