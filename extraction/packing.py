"""Dataclasses of arrays and strings to bytes and back: compressed .npz, never a pickle."""

import dataclasses
import io
import json
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, get_type_hints

import numpy as np
import zstandard

from extraction.hashing import Array

_Packed = TypeVar("_Packed")


def pack(value: object) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **dict(_arrays(value, "")))
    return zstandard.ZstdCompressor(level=1, write_checksum=True).compress(buffer.getbuffer())


def unpack(kind: type[_Packed], data: bytes | memoryview) -> _Packed:
    with np.load(io.BytesIO(zstandard.decompress(data))) as arrays:
        value: _Packed = _build(kind, arrays, "")
    return value


def _arrays(value: Any, path: str) -> Iterator[tuple[str, Array]]:
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from _arrays(getattr(value, field.name), f"{path}.{field.name}")
    elif isinstance(value, list):
        yield path, np.frombuffer(json.dumps(value, ensure_ascii=False).encode(), np.uint8)
    else:
        yield path, value


def _build(kind: Any, arrays: Mapping[str, Array], path: str) -> Any:
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return kind(**{name: _build(hint, arrays, f"{path}.{name}") for name, hint in get_type_hints(kind).items()})
    return json.loads(arrays[path].tobytes()) if kind == list[str] else arrays[path]
