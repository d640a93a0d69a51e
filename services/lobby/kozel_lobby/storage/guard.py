"""Keeps calls to other services out of database transactions.

A slow service would otherwise hold rows locked, and use up the few connections that all requests share.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from kozel_runtime.stores.redis import reaching_redis

_in_transaction = ContextVar("in_transaction", default=False)


@contextmanager
def marking_transaction() -> Iterator[None]:
    """Marks the current task as holding a database connection."""
    token = _in_transaction.set(True)
    try:
        yield
    finally:
        _in_transaction.reset(token)


def check_outside_transaction(service: str) -> None:
    """Raises RuntimeError if the current task holds a database connection."""
    if _in_transaction.get():
        raise RuntimeError(f"{service} is called inside a transaction: call it before, or use the outbox")


@contextmanager
def calling_redis() -> Iterator[None]:
    """Checks that no database connection is held, and turns a failure of Redis into UNAVAILABLE."""
    check_outside_transaction("Redis")
    with reaching_redis():
        yield
