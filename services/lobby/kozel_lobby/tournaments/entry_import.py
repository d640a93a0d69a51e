"""Entering a list of pairs at once."""

from functools import partial

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import bad_request
from kozel_lobby.accounts import store as accounts
from kozel_lobby.storage import requests
from kozel_lobby.storage.ids import RequestIds
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tournaments import organisers
from kozel_lobby.tournaments.lists.preview import preview
from kozel_lobby.tournaments.play import entries, organiser_actions
from kozel_lobby.tournaments.play.solo.lists import one_by_one, with_partners
from kozel_lobby.tournaments.roster import naming
from kozel_lobby.tournaments.updater import TournamentUpdater
from kozel_lobby.tournaments.views import fill_in_names
from kozel_runtime.workers import Workers

LISTS = RateLimit("entry lists", 60, 60)
GRIDS = RateLimit("edited entry lists", 120, 60)


class EntryImport:
    def __init__(self, stores: Stores, updater: TournamentUpdater, ids: RequestIds, workers: Workers) -> None:
        self._stores = stores
        self._updater = updater
        self._ids = ids
        self._workers = workers

    async def read(self, player_id: str, request: pb.ImportEntriesRequest) -> pb.ImportEntriesResponse:
        """Returns how a file or an edited grid reads as pairs, and with `save` enters them."""
        async with self._stores.transaction() as db:
            tournament = await organisers.organised_by(db, request.tournament_id, player_id)
            (await accounts.get_caller(db, player_id)).check_not_muted()
            await fill_in_names(db, tournament.entries)
        if not tournament.settings.in_person:
            raise bad_request("a list is for an in-person tournament")
        await self._stores.rate_limits.spend(GRIDS if request.HasField("grid") else LISTS, player_id)
        answer = await self._workers.run(partial(preview, request, tournament), caller=player_id)
        new = [row.pair for row in answer.rows if not row.fault]
        as_people = tournament.settings.partners or request.draw_partners
        new = one_by_one(new) if as_people else new
        if tournament.settings.partners or not as_people:
            answer.waiting = entries.would_wait(tournament, len(new))
        if request.save:
            async with (
                self._stores.change() as change,
                self._updater.changing_in(change, request.tournament_id) as (db, event),
            ):
                if await requests.spend(db, self._ids.of("deed", player_id, request.request_id)):
                    # A deputy may have saved the same list meanwhile.
                    later = pb.Tournament(entries=event.tournament.entries[len(tournament.entries) :])
                    await fill_in_names(db, later.entries)
                    saved = [entry.pair for entry in later.entries]
                    since = set(map(entries.identity_of, one_by_one(saved) if as_people else saved))
                    new = [pair for pair in new if entries.identity_of(pair) not in since]
                    new = with_partners(event, new, player_id) if request.draw_partners else new
                    answer.waiting = entries.would_wait(event.tournament, len(new))
                    organiser_actions.enter_list(
                        event, await naming.resolve_list(change, event, new), player_id
                    )
        return answer
