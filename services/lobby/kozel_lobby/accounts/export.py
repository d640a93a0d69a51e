"""All that the site keeps about one player, as a file for them."""

import asyncio
import json
from collections.abc import Sequence

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from kozel.v1.people_pb2 import Acquaintance
from kozel_lobby.accounts.person import Person
from kozel_lobby.allowances import Allowance
from kozel_lobby.clubs import store as clubs
from kozel_lobby.ledger import Ledger
from kozel_lobby.moderation import store as moderation_store
from kozel_lobby.people import invitations, pairs, regards
from kozel_lobby.stores import Stores
from kozel_lobby.talk import store as talk_store
from kozel_lobby.tournaments import store as tournaments
from kozel_runtime.rpc_metadata import Caller

FORMAT = "kozel-export/1"
EXPORTS = Allowance("exports", 5, 3600)
MOST_OF_EACH = 5000


class Export:
    def __init__(self, stores: Stores, ledger: Ledger) -> None:
        self._stores = stores
        self._ledger = ledger
        self._writing = asyncio.Lock()

    async def of(self, me: Person, caller: Caller) -> bytes:
        await self._stores.allowances.spend(EXPORTS, me.id)
        parts: dict[str, Sequence[Message]] = {}
        async with self._stores.transaction() as db:
            parts["pairs"] = await pairs.pairs_of(db, me.id)
            parts["people"] = [
                Acquaintance(player=player, regard=regard)
                for player, regard in await regards.regards_of(db, me.id)
            ]
            parts["invitations"] = [
                *await invitations.sent_by(db, me.id),
                *await invitations.sent_to(db, me.id),
            ]
            parts["clubs"] = await clubs.clubs_of(db, me.id)
            parts["tournaments"] = await tournaments.summaries_of(db, me.id, most=MOST_OF_EACH)
            parts["remarks"] = await talk_store.remarks_by(db, me.id, MOST_OF_EACH)
            parts["reports"] = await moderation_store.reports_by(db, me.id, MOST_OF_EACH)
            parts["measures"] = await moderation_store.measures_against(db, me.id, MOST_OF_EACH)
        async with self._writing:
            profile = await self._ledger.profile(me.id)
            parts["matches"], more = await self._ledger.matches(caller, MOST_OF_EACH)
            return await asyncio.to_thread(_file, me, profile, parts, more)


def _file(me: Person, profile: Message, parts: dict[str, Sequence[Message]], more: str) -> bytes:
    whole = {
        "format": FORMAT,
        "player": _plain(me.player),
        "since": me.created_at.isoformat(timespec="seconds"),
        "profile": _plain(profile),
        **{name: list(map(_plain, messages)) for name, messages in parts.items()},
        "nextPageToken": more,
    }
    return json.dumps(whole, ensure_ascii=False).encode()


def _plain(message: Message) -> object:
    return MessageToDict(message, always_print_fields_with_no_presence=True)
