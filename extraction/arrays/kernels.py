"""How this package compiles a function."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Compile with numba: cached on disk, and releasing the GIL so that steps can run on threads.

    There is no fastmath, because sums must come out the same on every worker's processor.
    """
    return _compiled(function)


def inner_kernel(function: _Function) -> _Function:
    """A kernel that makes no arrays, so that numba need not count references to any, which it does atomically."""
    return _compiled(function, _nrt=False)


def _compiled(function: _Function, **options: Any) -> _Function:
    return cast(_Function, numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function))
