"""Keeps the followers of one page up to date: one read for them all, and one frame for all who are alike."""

import asyncio
import time
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from google.protobuf.timestamp_pb2 import Timestamp

from kozel.internal.v1.lobby_pb2 import PageView, ReadPageRequest
from kozel.v1.club_pb2 import GetClubResponse
from kozel.v1.tournament_pb2 import GetTournamentResponse
from kozel_api.refusal import RefusedError
from kozel_gateway.backends.lobby import LobbyClient
from kozel_gateway.sockets.client_socket import ClientSocket
from kozel_gateway.sockets.page_frames import Snapshot, hint_frame, update_frame
from kozel_runtime.pacing import Pace
from kozel_runtime.tasks import BackgroundTasks, wait_at_most

MAX_READS_AT_ONCE = 4
UPDATE_SECONDS = 1
# Names, ratings and who is online change without a notice.
REREAD_SECONDS = 20
# Sockets that ask for a page within this time share a read.
_ANSWER_SECONDS = 0.25
# The event loop runs after each batch of sockets, so that moves are not held up.
_SEND_BATCH = 200
# A round's start changes every game, and sends every player to a table. Telling them all of each other's
# tables would cost the square of their number, so a large update waits until they have had time to go.
CALLED_SECONDS, LARGE_FRAME_BYTES = 10, 1000


class _Views(NamedTuple):
    public: Snapshot
    by_session: dict[str, Snapshot]
    by_version: dict[bytes, Snapshot]
    now: Timestamp | None


@dataclass(slots=True)
class _Follower:
    # The page as it was last sent. Until then there is only the version that the client says it has.
    snapshot: Snapshot | None = None
    claimed_version: bytes = b""
    # It has been passed over, or told to fetch the page, so it is sent the next read even if nothing is new.
    needs_update: bool = False
    may_leave_until: float = 0


class PageReader:
    """Reads pages from the lobby for all of a gateway's feeds, a few at a time."""

    def __init__(self, lobby: LobbyClient) -> None:
        self.tasks = BackgroundTasks()
        self._lobby = lobby
        self._turns = asyncio.Semaphore(MAX_READS_AT_ONCE)

    async def read(self, page_id: str, sessions: Collection[str], known: dict[bytes, Snapshot]) -> _Views:
        request = ReadPageRequest(page_id=page_id, sessions=sessions, known_versions=known)
        async with self._turns:
            response = await self._lobby.call(self._lobby.stub.ReadPage, request)
        views = [(view, known.get(view.version) or _snapshot_of(view)) for view in response.views]
        return _Views(
            public=views[0][1],
            by_session={session: snapshot for view, snapshot in views for session in view.sessions},
            by_version={snapshot.version: snapshot for _, snapshot in views},
            now=response.now if response.HasField("now") else None,
        )


class PageFeed:
    """Updates one page's followers. The lobby says at every read what each session may see."""

    def __init__(self, page_id: str, reader: PageReader) -> None:
        self.page_id = page_id
        self._reader = reader
        self._followers: dict[ClientSocket, _Follower] = {}
        # The sockets that wait for the answer to a Listen.
        self._asking: set[ClientSocket] = set()
        self._latest: dict[bytes, Snapshot] = {}
        # When all followers were last updated, and when they next will be.
        self._updated_at = time.monotonic() - UPDATE_SECONDS
        self._due_at = time.monotonic() + REREAD_SECONDS
        self._has_failed = False
        self._wakeup = asyncio.Event()
        self._task = reader.tasks.start(self._run())

    def __contains__(self, socket: ClientSocket) -> bool:
        return socket in self._followers

    @property
    def is_empty(self) -> bool:
        return not self._followers

    def add(self, socket: ClientSocket, version: bytes) -> None:
        """Answers the socket from a read that begins after now, so that it sees what it has just written."""
        # If it follows already, an update may be on its way, and then `version` is behind what it will have.
        if not version or socket not in self._followers:
            self._followers[socket] = _Follower(self._latest.get(version), claimed_version=version)
        self._asking.add(socket)
        self._wakeup.set()

    def remove(self, socket: ClientSocket) -> None:
        del self._followers[socket]
        self._asking.discard(socket)

    def note_change(self) -> None:
        self._due_at = min(self._due_at, self._updated_at + UPDATE_SECONDS)
        self._wakeup.set()

    def note_called(self, socket: ClientSocket) -> None:
        """Notes that the socket's inbox has changed together with the page."""
        self._followers[socket].may_leave_until = time.monotonic() + CALLED_SECONDS

    def stop(self) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        pace = Pace(_ANSWER_SECONDS)
        while True:
            while not self._asking and (seconds := self._due_at - time.monotonic()) > 0:
                self._wakeup.clear()
                await wait_at_most(self._wakeup, seconds)
            await pace.wait()
            asking, self._asking = self._asking, set()
            sockets = asking
            if (now := time.monotonic()) >= self._due_at:
                self._updated_at, self._due_at = now, now + REREAD_SECONDS
                sockets = set(self._followers)
            await self._update(sockets, asking)

    async def _update(self, sockets: set[ClientSocket], asking: set[ClientSocket]) -> None:
        sessions = {socket.session for socket in sockets if socket.session}
        try:
            views = await self._reader.read(self.page_id, sessions, self._latest)
        except RefusedError as refusal:
            self._on_failure(refusal, sockets, asking)
            return
        self._latest, self._has_failed = views.by_version, False
        frame_between = cache(partial(update_frame, self.page_id, now=views.now))
        for count, socket in enumerate(sockets, 1):
            if count % _SEND_BATCH == 0:
                await asyncio.sleep(0)
            follower, new = self._followers.get(socket), views.by_session.get(socket.session, views.public)
            # One that has asked again meanwhile waits for the next read.
            if follower is None or socket in self._asking:
                continue
            old = follower.snapshot or (new if follower.claimed_version == new.version else None)
            if old and old.version == new.version and not (socket in asking or follower.needs_update):
                continue
            frame = frame_between(old, new)
            is_large = isinstance(new.page, GetTournamentResponse) and len(frame) > LARGE_FRAME_BYTES
            may_leave = socket not in asking and time.monotonic() < follower.may_leave_until
            if (is_large and may_leave) or socket.protocol.transport.get_write_buffer_size():
                # It is sent all that it has missed as one update, so nothing piles up for a slow reader.
                follower.needs_update = True
                self.note_change()
            else:
                socket.send(frame)
                follower.snapshot, follower.needs_update = new, False

    def _on_failure(
        self, refusal: RefusedError, sockets: set[ClientSocket], asking: set[ClientSocket]
    ) -> None:
        """Tells the followers to fetch the page, which works with an older lobby too.

        It first tries once more, since a crowd of calls would not help a lobby that is busy.
        """
        if refusal.is_passing and not self._has_failed:
            self._has_failed = True
            self._asking |= asking & self._followers.keys()
            if sockets is not asking:
                self.note_change()
            return
        frame = hint_frame(self.page_id)
        for socket in sockets & self._followers.keys():
            self._followers[socket].needs_update = True
            socket.send(frame)


def _snapshot_of(view: PageView) -> Snapshot:
    if view.HasField("club"):
        return Snapshot(view.version, GetClubResponse.FromString(view.club))
    return Snapshot(view.version, GetTournamentResponse.FromString(view.tournament))
