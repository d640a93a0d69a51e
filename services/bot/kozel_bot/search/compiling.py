"""The decorators that compile the search with numba, and the cache of compiled code."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

from kozel_runtime.cache_folder import cache_folder

F = TypeVar("F", bound=Callable[..., Any])
# An element of a numpy array with named fields. Compiled code takes it by reference, which is quick, but does
# not keep its array alive: so make one with `new_struct`, in Python.
Struct = Any


def new_struct(kind: np.dtype[np.void]) -> Struct:
    """Returns a zeroed struct of this type."""
    return np.zeros(1, kind)[0]


def _set_up_cache() -> bool:
    """Chooses numba's cache folder, and returns whether it can be written to.

    numba notices a change only in a function's own file, so the folder is named by a hash of all the files.
    """
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    try:
        folder = cache_folder() / "search" / hashlib.sha256(sources).hexdigest()[:16]
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return False
    setattr(numba.config, "CACHE_DIR", str(folder))  # noqa: B010
    return os.access(folder, os.W_OK)


_CACHE_IS_WRITABLE = _set_up_cache()
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
_INNER_OPTIONS: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}


def compiled(function: F) -> F:
    """Compiles a function that only compiled code calls."""
    return cast(F, numba.njit(**_INNER_OPTIONS)(function))


def entry_point(function: F) -> F:
    """Compiles a function that Python calls. It releases the GIL, and is cached on disk if possible."""
    return cast(F, numba.njit(nogil=True, cache=_CACHE_IS_WRITABLE, **_OPTIONS)(function))
