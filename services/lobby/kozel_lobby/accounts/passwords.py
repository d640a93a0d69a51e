"""Checking and hashing passwords and recovery codes."""

import asyncio
import hashlib
import hmac
import secrets
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from kozel.v1.errors_pb2 import ERROR_CODE_BAD_PASSWORD, ERROR_CODE_RATE_LIMITED, ERROR_CODE_WRONG_PASSWORD
from kozel_api.refusal import RefusedError

T = TypeVar("T")

SHORTEST, LONGEST = 8, 128
MAX_WAITING = 64
_RUNS = (
    "01234567890123456789",
    "abcdefghijkl",
    "qwertyuiop",
    "йцукенгшщз",
    "password123",
    "пароль123",
    "1q2w3e4r5t",
)
# No letter that can be taken for another, or for a digit, in handwriting. Sixteen of them are 77 bits.
_CODE_LETTERS = "234679ACDEFGHJKMNPQRTUVWXY58"
_CYRILLIC_LOOKALIKES = str.maketrans("АСЕНКМРТУХ", "ACEHKMPTYX")


def check_new_password(password: str, name: str) -> None:
    """Raises BAD_PASSWORD if the password is too short, too long or obvious."""
    plain = _normalise(password).casefold()
    is_obvious = (
        len(set(plain)) < 3
        or plain == name.casefold()
        or any(plain in run or plain in run[::-1] for run in _RUNS)
    )
    if is_obvious or not SHORTEST <= len(_normalise(password)) <= LONGEST:
        message = (
            f"a password has {SHORTEST} to {LONGEST} characters, and is not the name or a run like 12345678"
        )
        raise RefusedError(ERROR_CODE_BAD_PASSWORD, message)


def new_recovery_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(4))


def recovery_hash(code: str) -> str:
    """Hashes a recovery code. It is too random to guess, so a quick hash will do."""
    letters = "".join(filter(str.isalnum, code.upper().translate(_CYRILLIC_LOOKALIKES)))
    return hashlib.sha256(letters.encode()).hexdigest()


def is_recovery_code(code: str, stored: str | None) -> bool:
    return hmac.compare_digest(recovery_hash(code), stored or "")


def wrong_password() -> RefusedError:
    return RefusedError(ERROR_CODE_WRONG_PASSWORD, "the name, the password or the recovery code is wrong")


class Passwords:
    """Hashes with Argon2id, one at a time and off the event loop, since each takes 19 MiB."""

    def __init__(self) -> None:
        self._hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        self._thread = ThreadPoolExecutor(1)
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._in_turn(lambda: self._hasher.hash(_normalise(password)))

    async def matches(self, password: str, stored: str | None) -> bool:
        try:
            return stored is not None and await self._in_turn(
                lambda: self._hasher.verify(stored, _normalise(password))
            )
        except VerifyMismatchError:
            return False

    async def _in_turn(self, work: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING:
            raise RefusedError(
                ERROR_CODE_RATE_LIMITED,
                "many are signing in: try again in a moment",
                reason="many_signing_in",
                wait_seconds=1,
            )
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._waiting -= 1


def _normalise(password: str) -> str:
    """Normalises a password, since keyboards differ in how they compose «й»."""
    return unicodedata.normalize("NFKC", password)
