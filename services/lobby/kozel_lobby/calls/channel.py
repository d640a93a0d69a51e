"""The interface between the delivery job and a way of calling, such as Web Push or Telegram."""

from dataclasses import dataclass, field
from typing import Protocol

from kozel.v1.call_pb2 import CallKind

# A send that takes longer is cancelled, and counts as `Failed`.
SEND_SECONDS = 12


@dataclass(frozen=True)
class Message:
    """One call to one address, in its language."""

    address_id: str
    target: str = field(repr=False)
    details: bytes = field(repr=False)
    # None for a group.
    player_id: str | None
    language: str
    kind: CallKind.ValueType
    topic: str
    title: str
    body: str
    path: str = field(repr=False)
    # After this time it is stale.
    seconds_left: float


@dataclass(frozen=True)
class Sent:
    # How long no replica may send to this address again.
    pause_seconds: float = 0


@dataclass(frozen=True)
class Limited:
    """It is too soon. The call waits, with all others to this address."""

    retry_after_seconds: float


@dataclass(frozen=True)
class Failed:
    """The provider could not be reached, or is in trouble. The call is retried with backoff."""

    # It is logged, so it holds no address, token or text of a message.
    reason: str


@dataclass(frozen=True)
class Refused:
    """The provider will never take this call, and it is dropped."""

    # It is logged, so it holds no address, token or text of a message.
    reason: str


@dataclass(frozen=True)
class Gone:
    """The address no longer exists, and is deleted with its calls."""


Outcome = Sent | Limited | Failed | Refused | Gone


class Channel(Protocol):
    @property
    def name(self) -> str:
        """The `channel` of its addresses."""

    async def send(self, message: Message) -> Outcome:
        """Makes one attempt. No database connection is held, and no other send to the address is under way.

        A message whose answer was lost is sent again.
        """
