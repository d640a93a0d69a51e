"""The exception that carries an API error, and the commonest errors."""

from kozel.v1 import errors_pb2 as errors
from kozel.v1.errors_pb2 import Error, ErrorCode

# The gRPC status, which is also the Connect code, and the HTTP status of each error.
_FAILED_PRECONDITION = ("failed_precondition", 400)
_STATUS = {
    errors.ERROR_CODE_BAD_REQUEST: ("invalid_argument", 400),
    errors.ERROR_CODE_BAD_RULES: ("invalid_argument", 400),
    errors.ERROR_CODE_BAD_NAME: ("invalid_argument", 400),
    errors.ERROR_CODE_BAD_PASSWORD: ("invalid_argument", 400),
    errors.ERROR_CODE_NOT_SIGNED_IN: ("unauthenticated", 401),
    errors.ERROR_CODE_WRONG_PASSWORD: ("permission_denied", 403),
    errors.ERROR_CODE_FORBIDDEN: ("permission_denied", 403),
    errors.ERROR_CODE_MEMBERS_ONLY: ("permission_denied", 403),
    errors.ERROR_CODE_BANNED: ("permission_denied", 403),
    errors.ERROR_CODE_BAD_ORIGIN: ("permission_denied", 403),
    errors.ERROR_CODE_PRACTICE_OFF: ("permission_denied", 403),
    errors.ERROR_CODE_NOT_FOUND: ("not_found", 404),
    errors.ERROR_CODE_TOO_LARGE: ("resource_exhausted", 413),
    errors.ERROR_CODE_RATE_LIMITED: ("resource_exhausted", 429),
    errors.ERROR_CODE_SERVER_FULL: ("resource_exhausted", 429),
    errors.ERROR_CODE_UNAVAILABLE: ("unavailable", 503),
    errors.ERROR_CODE_INTERNAL: ("internal", 500),
}


class RefusedError(Exception):
    """A `kozel.v1.Error` as an exception, in a service or in a client."""

    # The store or service that this process could not reach, by its name in /readyz.
    dependency = ""

    def __init__(
        self,
        code: ErrorCode.ValueType,
        message: str,
        *,
        reason: str = "",
        setting: str = "",
        table_id: str = "",
        wait_seconds: int = 0,
    ) -> None:
        self.error = Error(
            code=code,
            message=message,
            reason=reason,
            setting=setting,
            table_id=table_id,
            wait_seconds=wait_seconds,
        )
        super().__init__(f"{self.name}: {message}")

    @classmethod
    def of(cls, error: Error) -> "RefusedError":
        refusal = cls(error.code, error.message)
        refusal.error.CopyFrom(error)
        return refusal

    def __reduce__(self) -> tuple[object, ...]:
        return RefusedError.of, (self.error,)

    @property
    def code(self) -> ErrorCode.ValueType:
        return self.error.code

    @property
    def name(self) -> str:
        """The code's short name, as in `not_your_turn`."""
        if self.code not in ErrorCode.values():
            return f"code_{self.code}"
        return ErrorCode.Name(self.code).removeprefix("ERROR_CODE_").lower()

    @property
    def is_passing(self) -> bool:
        """Whether the error is temporary, so that the call should be retried."""
        return self.code == errors.ERROR_CODE_UNAVAILABLE

    @property
    def status(self) -> str:
        return _STATUS.get(self.code, _FAILED_PRECONDITION)[0]

    @property
    def http_status(self) -> int:
        return _STATUS.get(self.code, _FAILED_PRECONDITION)[1]


def unavailable(what: str, *, dependency: str = "") -> RefusedError:
    refusal = RefusedError(errors.ERROR_CODE_UNAVAILABLE, f"{what} cannot be reached just now")
    refusal.dependency = dependency
    return refusal


def overloaded(wait_seconds: int) -> RefusedError:
    message = f"the server has too much to do: try again in {wait_seconds} s"
    return RefusedError(errors.ERROR_CODE_UNAVAILABLE, message, wait_seconds=wait_seconds)


def bad_request(message: str, *, reason: str = "") -> RefusedError:
    return RefusedError(errors.ERROR_CODE_BAD_REQUEST, message, reason=reason)


def not_found(what: str, *, reason: str = "") -> RefusedError:
    return RefusedError(errors.ERROR_CODE_NOT_FOUND, f"there is no such {what}", reason=reason)


def forbidden(message: str, *, reason: str) -> RefusedError:
    return RefusedError(errors.ERROR_CODE_FORBIDDEN, message, reason=reason)


def stale(message: str, *, reason: str) -> RefusedError:
    return RefusedError(errors.ERROR_CODE_STALE, message, reason=reason)


def too_many(most: int, what: str, *, reason: str) -> RefusedError:
    return RefusedError(errors.ERROR_CODE_TOO_MANY, f"the limit is {most} {what}", reason=reason)


def too_late(message: str, *, reason: str) -> RefusedError:
    return RefusedError(errors.ERROR_CODE_TOO_LATE, message, reason=reason)
