"""All that the site keeps about one player, as a file for them.

It is written a part at a time, so that no history is too long for it: the short lists, and then the remarks,
the accuracies and the matches, each by pages.
"""

import asyncio
from collections.abc import Iterable, Sequence
from functools import partial

from google.protobuf.message import Message
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.errors_pb2 import ERROR_CODE_TOO_LARGE
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.people import people_in
from kozel_api.refusal import RefusedError
from kozel_lobby.accounts import store
from kozel_lobby.accounts.person import Person
from kozel_lobby.arrangements import personal_data as arrangement_data
from kozel_lobby.calls import personal_data as call_data
from kozel_lobby.chat import store as chat
from kozel_lobby.club_evenings import personal_data as evening_data
from kozel_lobby.clubs import personal_data as club_data
from kozel_lobby.clubs.roster import personal_data as roster_data
from kozel_lobby.meetings import personal_data as meeting_data
from kozel_lobby.moderation import personal_data as moderation_data
from kozel_lobby.people import pairs
from kozel_lobby.people import personal_data as people_data
from kozel_lobby.privacy.export_text import as_json, items_of, plain
from kozel_lobby.queue import personal_data as queue_data
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables import personal_data as table_data
from kozel_lobby.telegram import personal_data as telegram_data
from kozel_lobby.tournaments import personal_data as tournament_data
from kozel_runtime.workers import Workers

FORMAT = "kozel-export/1"
EXPORTS = RateLimit("exports", 5, 3600, reason="too_many_exports")
# It leaves room for one more part within a message between services.
MAX_ANSWER_BYTES = 12_000_000
_REMARKS_A_PART = 2000
_STATEMENT_SECONDS = 15
# Up to this many are converted on the event loop, which takes a few milliseconds.
_FEW_MESSAGES = 20
_REMARKS, _ACCURACIES, _MATCHES = "remarks/", "accuracies/", "matches/"

# Each returns lists of messages, by their names in the file.
_STEPS = (
    people_data.export,
    club_data.export,
    roster_data.export,
    tournament_data.export,
    meeting_data.export,
    evening_data.export,
    arrangement_data.export,
    moderation_data.export,
    table_data.export,
    queue_data.export,
    call_data.export,
    telegram_data.export,
)


class Export:
    def __init__(self, stores: Stores, rating: RatingClient, workers: Workers) -> None:
        self._stores = stores
        self._rating = rating
        self._workers = workers
        self._building_whole = asyncio.Lock()

    async def begin(self, me: Person) -> None:
        """Counts an export. If its download would fail, this raises now, while the player can be told why."""
        await self._rating.profile(me.id)
        await self._rating.puzzles(me.id)
        await self._stores.rate_limits.spend(EXPORTS, me.id)

    async def whole(self, me: Person) -> bytes:
        """Returns the export in one piece, with fewer matches if need be. Raises TOO_LARGE."""
        await self.begin(me)
        async with self._building_whole:
            first, cursor = await self.part(me, "")
            parts = [first]
            while cursor and sum(map(len, parts)) < MAX_ANSWER_BYTES:
                part, cursor = await self.part(me, cursor)
                parts.append(part)
        if cursor.startswith((_REMARKS, _ACCURACIES)):
            raise RefusedError(ERROR_CODE_TOO_LARGE, "this export is too large: use PrepareDownload")
        if cursor:
            parts.append(_end(cursor.removeprefix(_MATCHES)).encode())
        return b"".join(parts)

    async def part(self, me: Person, cursor: str) -> tuple[bytes, str]:
        """Returns one part, and the cursor of the next.

        The cursor is empty before the first and after the last.
        """
        if cursor.startswith(_MATCHES):
            text, cursor = await self._matches(me, cursor.removeprefix(_MATCHES))
        elif cursor.startswith(_ACCURACIES):
            text, cursor = await self._accuracies(me, cursor.removeprefix(_ACCURACIES))
        elif cursor.startswith(_REMARKS):
            text, cursor = await self._remarks(me, int(cursor.removeprefix(_REMARKS)))
        else:
            text, cursor = await self._head(me), f"{_REMARKS}0"
        return text.encode(), cursor

    async def _head(self, me: Person) -> str:
        profile = await self._rating.profile(me.id)
        puzzles = await self._rating.puzzles(me.id)
        lists: dict[str, Sequence[Message]] = {"puzzleAttempts": puzzles.attempts}
        async with self._stores.transaction(seconds=_STATEMENT_SECONDS) as db:
            for step in _STEPS:
                lists.update(await step(db, me.id))
            await _fill_in_names(db, [profile])
        head = {
            "format": FORMAT,
            "player": plain(me.player),
            "since": me.created_at.isoformat(timespec="seconds"),
            "profile": plain(profile),
            "showsProgress": await self._rating.shows_progress(me.id),
            "puzzleRating": plain(puzzles.solver),
        }
        text = as_json(head).removesuffix("}")
        for name, messages in lists.items():
            text += f', "{name}": [{await self._items(messages)}]'
        return text + ', "remarks": ['

    async def _remarks(self, me: Person, after: int) -> tuple[str, str]:
        async with self._stores.transaction() as db:
            remarks = await chat.remarks_by(db, me.id, after, _REMARKS_A_PART)
        text = await self._items(remarks, is_continued=after > 0)
        if len(remarks) == _REMARKS_A_PART:
            return text, f"{_REMARKS}{remarks[-1].number}"
        return text + '], "accuracies": [', _ACCURACIES

    async def _accuracies(self, me: Person, page_token: str) -> tuple[str, str]:
        page = await self._rating.accuracy_page(me.id, page_token)
        text = await self._items(page.accuracies, is_continued=bool(page_token))
        if page.next_page_token:
            return text, _ACCURACIES + page.next_page_token
        return text + '], "matches": [', _MATCHES

    async def _matches(self, me: Person, page_token: str) -> tuple[str, str]:
        page = await self._rating.match_page(me.id, page_token)
        async with self._stores.transaction() as db:
            await _fill_in_names(db, page.matches)
        text = await self._items(page.matches, is_continued=bool(page_token))
        if page.next_page_token:
            return text, _MATCHES + page.next_page_token
        return text + _end(""), ""

    async def _items(self, messages: Sequence[Message], *, is_continued: bool = False) -> str:
        text = await self._workers.run(
            partial(items_of, list(messages)), is_small=len(messages) <= _FEW_MESSAGES
        )
        return f", {text}" if is_continued and text else text


async def _fill_in_names(db: AsyncConnection, messages: Iterable[Message]) -> None:
    nameless = await asyncio.to_thread(lambda: [one for message in messages for one in people_in(message)])
    ids = {one.id for one in nameless}
    named: dict[str, Player | Pair] = {**await store.find_players(db, ids), **await pairs.find_pairs(db, ids)}
    for one in nameless:
        if one.id in named:
            one.ParseFromString(named[one.id].SerializeToString())


def _end(next_page_token: str) -> str:
    return f'], "nextPageToken": {as_json(next_page_token)}}}'
