"""Keeps the entries of a week's tournament in step with who will come, until it starts."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date

from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.roster_pb2 import MarkAttendanceRequest
from kozel.v1.tournament_pb2 import ENTRY_STATE_REMOVED, TOURNAMENT_STATE_ENTERING
from kozel_api.refusal import RefusedError
from kozel_lobby.club_evenings import store
from kozel_lobby.club_evenings.schedule import Occurrence
from kozel_lobby.club_evenings.store import Evening
from kozel_lobby.people import pairs
from kozel_lobby.storage.outbox import PromisesToEnter
from kozel_lobby.storage.rating_client import RatingClient
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tournaments import store as tournaments
from kozel_lobby.tournaments.play import entries, organiser_actions
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.roster import attendance, naming
from kozel_lobby.tournaments.updater import TournamentUpdater


def unambiguous_pairs(standing: Sequence[Pair]) -> list[Pair]:
    """Returns the pairs in which neither has another partner to choose from."""
    partners = Counter(player.id for pair in standing for player in pair.players)
    return [pair for pair in standing if all(partners[player.id] == 1 for player in pair.players)]


async def tick(change: Change, event: Event, player_ids: Sequence[str], by: str) -> None:
    """Ticks as many as the tournament has room for, so that a full one refuses no promise."""
    free = entries.most_pairs(event.settings) - len(event.entries_in())
    # A promise that is taken back leaves a deleted entry, and those must not use up the organiser's room.
    free = max(0, min(free, entries.MAX_ENTRIES // 2 - len(event.tournament.entries)))
    if ticked := player_ids[: free if event.settings.partners else 2 * free]:
        await attendance.tick(change, event, [Player(id=player_id) for player_id in ticked], by)


class EntrySync:
    def __init__(self, stores: Stores, updater: TournamentUpdater, rating: RatingClient) -> None:
        self._stores = stores
        self._updater = updater
        self._rating = rating

    async def follow_promise(
        self, change: Change, evening: Evening, one: Occurrence, player_id: str, *, coming: bool
    ) -> None:
        """Enters or withdraws a player whose promise has changed. The caller holds the evening's lock."""
        tournament = one.tournament
        if tournament is None or tournament.state != TOURNAMENT_STATE_ENTERING:
            return
        in_person = tournament.settings.in_person
        if coming and not in_person:
            self.enter_online(change, evening, one, tournament.id, player_id)
        # Once the evening is on, the ticks say who is there, and are the organiser's.
        elif not in_person or evening.now < one.starts_at:
            async with self._updater.changing_in(change, tournament.id) as (db, event):
                if event.has_started:
                    return
                if not in_person:
                    organiser_actions.leave(event, player_id)
                elif coming:
                    await tick(change, event, [player_id], player_id)
                else:
                    newcomers = await naming.newcomers_for(db, event.tournament)
                    if person := newcomers.roster.of_account(player_id):
                        absence = MarkAttendanceRequest(absent_person_ids=[person.id])
                        await attendance.mark(change, event, absence, player_id, newcomers)

    def enter_online(
        self, change: Change, evening: Evening, one: Occurrence, tournament_id: str, only: str = ""
    ) -> None:
        """Enters those who will come, or `only` one of them: alone, or as standing pairs of two who will.

        It follows the commit, since seeding asks the rating service.
        """
        change.outbox.append(PromisesToEnter(evening.club_id, one.week.isoformat(), tournament_id, only))

    async def enter_promised(self, promises: PromisesToEnter) -> None:
        week = date.fromisoformat(promises.week)
        try:
            await self._enter(promises.club_id, week, promises.tournament_id, promises.player_id)
        except RefusedError as refusal:
            # A tournament that has all the entries that it can hold would refuse every retry.
            if refusal.is_passing:
                raise

    async def _enter(self, club_id: str, week: date, tournament_id: str, only: str) -> None:
        async with self._stores.connection() as db:
            if (evening := await store.find(db, club_id)) is None:
                return
            settings = (await tournaments.get_tournament(db, tournament_id)).tournament.settings
            coming = await store.coming_ids(db, evening, week)
            if settings.partners:
                wanted = [Pair(players=[Player(id=player_id)]) for player_id in coming]
            else:
                wanted = unambiguous_pairs(await pairs.pairs_among(db, coming))
        wanted = [pair for pair in wanted if not only or only in _ids_of(pair)]
        del wanted[entries.most_pairs(settings) :]
        subjects = [pair.id or pair.players[0].id for pair in wanted]
        points = await self._rating.points_of(subjects, settings.rules.variant)
        async with self._updater.changing(tournament_id) as (db, event):
            still_coming = set(await store.coming_ids(db, evening, week))
            # Players who have entered by themselves, or whom an organiser has withdrawn, are left alone.
            taken = {
                player.id
                for entry in event.tournament.entries
                if entry.state in (*entries.LIVE, ENTRY_STATE_REMOVED)
                for player in entry.pair.players
            }
            for pair, subject in zip(wanted, subjects, strict=True):
                ids = _ids_of(pair)
                if not event.has_started and still_coming.issuperset(ids) and taken.isdisjoint(ids):
                    stored = Pair(id=pair.id, players=[Player(id=player_id) for player_id in ids])
                    # A promise that is days old is no check-in.
                    entries.enter(event, stored, points[subject]).checked_in = False


def _ids_of(pair: Pair) -> Collection[str]:
    return [player.id for player in pair.players]
