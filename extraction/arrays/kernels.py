"""How this package compiles a function, and where it keeps the machine code."""

import fcntl
import hashlib
import os
import pickle
import subprocess
import sys
import uuid
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps
from numba.extending import register_jitable

_Function = TypeVar("_Function", bound=Callable[..., Any])

COMPILING = "TERMLOOM_COMPILING"  # Set in the environment of the processes that compile.
KERNELS: list[Any] = []
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Compile with numba: cached on disk, and releasing the GIL so that it can run on several threads.

    There is no fastmath, because sums must come out the same on every worker's processor.
    """
    compiled = numba.njit(**_OPTIONS)(function)
    compiled._cache = _Cache(function)
    KERNELS.append(compiled)
    return cast(_Function, compiled)


def inner_kernel(function: _Function) -> _Function:
    """Compiled into the kernels that call it. It makes no arrays, so numba need not count references to any."""
    return register_jitable(error_model="numpy", _nrt=False)(function)


class _Cache(FunctionCache):
    def __init__(self, function: Any) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._cache_file = cast(Any, _Files(Path(self.cache_path), function))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """numba's own first imports all that it can compile, and SciPy. Compiled code needs only the runtime."""
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]


class _Files:
    """A file for each signature. numba's own index misses a change in a called function, and can mix up two
    processes' files."""

    def __init__(self, folder: Path, function: FunctionType) -> None:
        self._folder, self._function = folder, function
        self._name = f"{function.__module__}.{function.__name__}.{sys.implementation.cache_tag}"

    @cached_property
    def _version(self) -> str:
        return f"{self._name}.{_digest([numba.__version__, *_ingredients(self._function, set())])}"

    def _path(self, key: Any) -> Path:
        signature, processor, _ = key
        return self._folder / f"{self._version}.{_digest(processor)}.{_digest(signature)}.nbc"

    def load(self, key: Any) -> Any:
        path = self._path(key)
        if not path.exists() and not any(self._folder.glob(f"{self._version}.{_digest(key[1])}.*.nbc")):
            _compile_all_once()
        return pickle.loads(path.read_bytes()) if path.exists() else None

    def save(self, key: Any, code: Any) -> None:
        for old in self._folder.glob(f"{self._name}.*.nbc"):
            if not old.name.startswith(self._version):
                old.unlink(missing_ok=True)
        draft = self._folder / f"{uuid.uuid4().hex}.tmp"
        draft.write_bytes(dumps(code))
        draft.replace(self._path(key))


def _ingredients(function: FunctionType, seen: set[FunctionType]) -> Iterator[object]:
    """Its source file, and the constants and functions that are compiled into it."""
    seen.add(function)
    yield _file_digest(function.__code__.co_filename)
    for name in function.__code__.co_names:
        value = function.__globals__.get(name)
        value = getattr(value, "py_func", value)
        if isinstance(value, FunctionType) and value not in seen:
            yield from _ingredients(value, seen)
        elif isinstance(value, int | float | tuple | np.ndarray | np.generic):
            yield np.asarray(value).tolist()


@cache
def _file_digest(path: str) -> str:
    return _digest(Path(path).read_bytes())


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


@cache
def _compile_all_once() -> None:
    """Left to itself, numba would compile each kernel at its first call, on one core and without a word."""
    if COMPILING in os.environ:
        return
    with Path(__file__).open("rb") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:  # Another process is at it.
            fcntl.flock(lock, fcntl.LOCK_EX)
            return
        print("Compiling the mining code. This happens once, and takes up to a minute.", file=sys.stderr, flush=True)
        subprocess.run(compiling_command(), env=compiling_environment(), stdin=subprocess.DEVNULL, check=False)


def compiling_command(*parts: str) -> list[str]:
    return [sys.executable, "-P", "-m", "extraction.compiling", *parts]


def compiling_environment() -> dict[str, str]:
    return os.environ | {COMPILING: "1", "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
