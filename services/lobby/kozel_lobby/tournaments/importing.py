"""Entering a list of pairs at once."""

import asyncio

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import bad_request
from kozel_lobby import requests
from kozel_lobby.allowances import Allowance
from kozel_lobby.ids import RequestIds
from kozel_lobby.stores import Stores
from kozel_lobby.tournaments import organisers
from kozel_lobby.tournaments.director import Director
from kozel_lobby.tournaments.entry_list import read_entry_list
from kozel_lobby.tournaments.play import deeds, entries

LISTS = Allowance("entry lists", 60, 60)


class Importing:
    def __init__(self, stores: Stores, director: Director, ids: RequestIds) -> None:
        self._stores = stores
        self._director = director
        self._ids = ids

    async def read(self, player_id: str, request: pb.ImportEntriesRequest) -> pb.ImportEntriesResponse:
        async with self._stores.transaction() as db:
            tournament = await organisers.organised_by(db, request.tournament_id, player_id)
        if not tournament.settings.in_person:
            raise bad_request("a list is for an in-person tournament")
        await self._stores.allowances.spend(LISTS, player_id)
        entered = [entry.pair for entry in tournament.entries if entry.state in entries.LIVE]
        rows = await asyncio.to_thread(
            read_entry_list, request.file, entered, leave=set(request.leave_rows), take=set(request.take_rows)
        )
        if request.save:
            async with self._director.changing(request.tournament_id) as (db, event):
                if await requests.spend(db, self._ids.of("deed", player_id, request.request_id)):
                    # A deputy may have saved the same list meanwhile.
                    since = {
                        entries.identity_of(entry.pair)
                        for entry in event.tournament.entries[len(tournament.entries) :]
                    }
                    new = [
                        row.pair
                        for row in rows
                        if not row.fault and entries.identity_of(row.pair) not in since
                    ]
                    deeds.enter_list(event, new, player_id)
        return pb.ImportEntriesResponse(rows=rows)
