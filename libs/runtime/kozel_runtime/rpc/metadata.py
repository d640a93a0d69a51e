"""The metadata of an internal call: the shared secret, the caller, and a refusal's details."""

from typing import Any, NamedTuple, TypeAlias

import grpc

from kozel.v1.errors_pb2 import ERROR_CODE_NOT_SIGNED_IN
from kozel_api.refusal import RefusedError
from kozel_runtime import tracing

Context: TypeAlias = "grpc.aio.ServicerContext[Any, Any]"

SECRET = "kozel-secret"
ERROR = "kozel-error-bin"
_PLAYER = "kozel-player"
_SESSION = "kozel-session"
_ADDRESS = "kozel-address"
_ACCOUNT = "kozel-account"
# A match file of 5 MB, or the view of a match of 1,024 rounds, with room to spare.
MAX_MESSAGE_BYTES = 16 << 20


class Caller(NamedTuple):
    """Who made a public call, as the gateway found it. The first two are empty for somebody not signed in."""

    player_id: str = ""
    session: str = ""
    # Empty where the gateway cannot tell its visitors' addresses apart.
    address: str = ""
    # The player is no guest. The gateway finds this out only for the methods that need it.
    is_account: bool = False

    def as_metadata(self) -> tuple[tuple[str, str], ...]:
        always = ((_PLAYER, self.player_id), (_SESSION, self.session), (_ADDRESS, self.address))
        return (*always, (_ACCOUNT, "yes")) if self.is_account else always


def metadata_for(caller: Caller | None) -> tuple[tuple[str, str], ...]:
    """Returns what a call carries besides the secret."""
    parent = tracing.traceparent()
    return (*(caller.as_metadata() if caller else ()), *([(tracing.HEADER, parent)] if parent else ()))


def metadata_of(context: Context) -> dict[str, Any]:
    pairs: Any = context.invocation_metadata() or ()
    return dict(iter(pairs))


def caller_of(context: Context) -> Caller:
    metadata = metadata_of(context)
    return Caller(
        metadata.get(_PLAYER, ""),
        metadata.get(_SESSION, ""),
        metadata.get(_ADDRESS, ""),
        _ACCOUNT in metadata,
    )


def signed_in(context: Context) -> Caller:
    """Returns the caller, or raises NOT_SIGNED_IN."""
    caller = caller_of(context)
    if not caller.player_id:
        raise RefusedError(ERROR_CODE_NOT_SIGNED_IN, "sign in first")
    return caller
