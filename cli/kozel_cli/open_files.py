"""The process's limit on open files."""

import resource
from contextlib import suppress


def raise_open_files_limit() -> None:
    """Raises the soft limit, usually 1,024, to the hard one, since every player needs a socket."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
