"""The decorators that compile the search with numba, and the cache of compiled code."""

import hashlib
import os
import platform
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import UserProvidedCacheLocator

from kozel_runtime.cache_folder import cache_folder

F = TypeVar("F", bound=Callable[..., Any])
# An element of a numpy array with named fields. Compiled code takes it by reference, which is quick, but does
# not keep its array alive: so make one with `new_struct`, in Python.
Struct = Any

# An image's folder. It is filled on one machine, and read on others from a read-only root.
_PORTABLE_FOLDER = os.environ.get("KOZEL_COMPILED_SEARCH")
_SEAL = "sealed"


def new_struct(kind: np.dtype[np.void]) -> Struct:
    """Returns a zeroed struct of this type."""
    return np.zeros(1, kind)[0]


class SharedLocator(UserProvidedCacheLocator):
    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        """Leaves out where the code is installed, so that a new checkout or install compiles nothing."""
        return Path(py_file).parent.name


class SealedLocator(SharedLocator):
    def ensure_cache_path(self) -> None:
        """Does nothing. numba's own refuses a folder that it cannot write to, even for reading."""


def _configure(**options: str) -> None:
    for name, value in options.items():
        setattr(numba.config, name, value)


def _set_up_cache() -> Path | None:
    """Chooses numba's cache folder. Returns None if it is neither sealed nor can be written to.

    numba notices a change only in a function's own file, so the folder is named by a hash of all the files.
    It has numba's version in it too, or two installs would overwrite each other's code.
    """
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    if _PORTABLE_FOLDER:
        # numba takes only code compiled for the very same CPU. This level has the bit count that we need.
        _configure(CPU_NAME="x86-64-v2" if platform.machine() == "x86_64" else "generic", CPU_FEATURES="")
    try:
        root = Path(_PORTABLE_FOLDER) if _PORTABLE_FOLDER else cache_folder() / "search"
        folder = root / hashlib.sha256(sources + numba.__version__.encode()).hexdigest()[:16]
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    is_sealed = (folder / _SEAL).exists()
    locator = SealedLocator if is_sealed else SharedLocator
    _configure(CACHE_DIR=str(folder), CACHE_LOCATOR_CLASSES=f"{__name__}.{locator.__name__}")
    return folder if is_sealed or os.access(folder, os.W_OK) else None


_CACHE = _set_up_cache()
_IS_SEALED = _CACHE is not None and (_CACHE / _SEAL).exists()
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
_INNER_OPTIONS: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}


def seal_portable_cache() -> None:
    """Marks the folder in KOZEL_COMPILED_SEARCH, if that is set, as complete. It is only read afterwards."""
    if not _PORTABLE_FOLDER or _IS_SEALED:
        return
    if _CACHE is None:
        raise SystemExit(f"KOZEL_COMPILED_SEARCH is wrong: {_PORTABLE_FOLDER} cannot be written to")
    (_CACHE / _SEAL).touch()


def compiled(function: F) -> F:
    """Compiles a function that only compiled code calls."""
    return cast(F, numba.njit(**_INNER_OPTIONS)(function))


def entry_point(function: F) -> F:
    """Compiles a function that Python calls. It releases the GIL, and is cached on disk if possible."""
    dispatcher: Any = numba.njit(nogil=True, cache=_CACHE is not None, **_OPTIONS)(function)
    if _IS_SEALED:
        # What the folder lacks is compiled and used. numba would raise when it could not be saved.
        dispatcher._cache.save_overload = lambda *_: None
    return cast(F, dispatcher)
