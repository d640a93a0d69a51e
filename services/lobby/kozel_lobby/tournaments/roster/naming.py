"""Turns the people that an organiser names into the roster's ids, which are all that a tournament stores.

The tournament's lock is held. The club's is taken after it.
"""

from collections.abc import Iterable, Sequence
from copy import deepcopy

from google.protobuf.message import Message
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.people import players_and_pairs_in
from kozel_lobby.clubs.roster import editing
from kozel_lobby.clubs.roster import store as rosters
from kozel_lobby.clubs.roster.editing import Newcomers
from kozel_lobby.clubs.roster.people import Roster, key_of
from kozel_lobby.clubs.store import lock_club
from kozel_lobby.storage.stores import Change
from kozel_lobby.tournaments.play import entries
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.roster import history
from kozel_lobby.tournaments.roster.typed_names import players_to_link


def uses_roster(settings: pb.TournamentSettings) -> bool:
    return settings.in_person and bool(settings.club_id)


async def newcomers_for(db: AsyncConnection, tournament: pb.Tournament) -> Newcomers:
    club_id = tournament.settings.club_id
    await lock_club(db, club_id)
    await rosters.enrol_members(db, club_id)
    return Newcomers(await rosters.people_of(db, club_id), tournament.id)


def id_of(roster: Roster, stored: Player) -> str:
    """Returns who an entry's player is now, or "". A name that is not linked yet is matched."""
    if stored.person_id:
        return roster.id_of(stored.person_id)
    return person.id if stored.name and (person := roster.named(stored.name)) else ""


def entered_ids(roster: Roster, tournament: pb.Tournament, *, but: int = 0) -> set[str]:
    live = (entry for entry in tournament.entries if entry.state in entries.LIVE and entry.number != but)
    return {id_of(roster, player) for entry in live for player in entry.pair.players} - {""}


async def resolve_deed(change: Change, event: Event, deed: pb.Deed, seen: pb.Seen) -> None:
    """Rewrites the action, and what its organiser saw, in the terms that the tournament stores."""
    kind, tournament = deed.WhichOneof("kind"), event.tournament
    names_people = kind in ("add", "admit", "substitute", "rename")
    if not uses_roster(event.settings) or not (names_people or seen.HasField("entry")):
        return
    if _stays_typed(tournament, [deed]):
        return
    newcomers = await newcomers_for(change.db, tournament)
    roster = newcomers.roster
    if seen.HasField("entry"):
        _as_stored(roster, seen.entry.pair, event.entry(seen.entry.number).pair)
    match kind:
        case "add":
            _resolve(newcomers, deed.add.players, entered_ids(roster, tournament))
            # Somebody who entered alone and comes back has one row in the standings.
            if len(deed.add.players) == 1 and (number := _entry_of(roster, tournament, deed.add.players[0])):
                deed.admit = number
        case "admit" if (entry := event.entry(deed.admit)).state not in entries.LIVE:
            own = {roster.id_of(player.person_id) for player in entry.pair.players}
            if own & entered_ids(roster, tournament):
                raise entries.already_entered()
        case "substitute" if event.is_solo:
            # The substitute may be entered already, and sitting out.
            if not deed.substitute.by_entry:
                _resolve(newcomers, [deed.substitute.player], set())
                deed.substitute.by_entry = _entry_of(roster, tournament, deed.substitute.player)
        case "substitute":
            entry, place = event.entry(deed.substitute.entry), deed.substitute.partner
            staying = {id_of(roster, one) for index, one in enumerate(entry.pair.players) if index != place}
            _resolve(
                newcomers,
                [deed.substitute.player],
                entered_ids(roster, tournament, but=entry.number) | staying,
            )
        case "rename":
            await _correct(change, event, deed.rename, newcomers)
    await newcomers.save(change, event.settings.club_id)


async def resolve_list(change: Change, event: Event, pairs: Sequence[Pair]) -> list[Pair]:
    """Returns copies of an imported list's pairs, as the tournament stores them."""
    copies = [deepcopy(pair) for pair in pairs]
    if uses_roster(event.settings) and not _stays_typed(event.tournament, copies):
        newcomers = await newcomers_for(change.db, event.tournament)
        taken = entered_ids(newcomers.roster, event.tournament)
        _resolve(newcomers, [player for pair in copies for player in pair.players], taken)
        await newcomers.save(change, event.settings.club_id)
    return copies


def _stays_typed(tournament: pb.Tournament, asked: Iterable[Message]) -> bool:
    """Returns whether it is an unlinked tournament, which keeps typed names so that a rollback opens it."""
    everybody = (one for part in (*asked, *tournament.entries) for one in players_and_pairs_in(part))
    return any(players_to_link(tournament)) and not any(
        isinstance(one, Player) and one.person_id for one in everybody
    )


def _entry_of(roster: Roster, tournament: pb.Tournament, player: Player) -> int:
    """Returns the number of the entry that the person has alone, or 0."""
    for entry in tournament.entries:
        if [id_of(roster, one) for one in entry.pair.players] == [player.person_id]:
            return entry.number
    return 0


def _resolve(newcomers: Newcomers, players: Iterable[Player], taken: set[str]) -> None:
    """Gives players their roster ids. A `taken` name means a namesake, and a taken id is ALREADY_ENTERED."""
    roster = newcomers.roster
    for player in players:
        if player.person_id and (roster.find(player.person_id) or not player.name):
            person_id = roster.get(player.person_id).id
            if person_id in taken:
                raise entries.already_entered()
        elif player.name:
            person_id = newcomers.id_for(player.name, but=taken)
        else:
            continue
        player.CopyFrom(Player(person_id=person_id))
        taken.add(person_id)


async def _correct(change: Change, event: Event, renaming: pb.Renaming, newcomers: Newcomers) -> None:
    """Renames somebody whom only this tournament knows. Any other corrected name means somebody else."""
    roster, entry, club_id = newcomers.roster, event.entry(renaming.entry), event.settings.club_id
    taken = entered_ids(roster, event.tournament, but=entry.number)
    changed = list(renaming.pair.players[len(entry.pair.players) :])
    for was, right in zip(entry.pair.players, renaming.pair.players, strict=False):
        person = roster.find(was.person_id)
        if right.person_id and not right.name:
            changed.append(right)
            continue
        is_same = person and key_of(right.name) == key_of(person.name)
        is_misspelt = (
            person
            and right.name
            and not (is_same or person.is_removed or person.account or roster.named(right.name))
            and [record.typed_in for record in person.records] == [event.tournament.id]
            and not await _is_elsewhere(change.db, event, person.id)
        )
        if person and (is_same or is_misspelt):
            await editing.rename(change, club_id, roster, person, right.name)
            right.CopyFrom(was)
            taken.add(person.id)
        else:
            changed.append(right)
    _resolve(newcomers, changed, taken)


async def _is_elsewhere(db: AsyncConnection, event: Event, person_id: str) -> bool:
    evenings = await history.of_club(db, event.settings.club_id)
    return any(person_id in one.played | one.entered for one in evenings if one.id != event.tournament.id)


def _as_stored(roster: Roster, seen: Pair, stored: Pair) -> None:
    """Puts the stored player in place of each seen one who is that same person."""
    for one, other in zip(seen.players, stored.players, strict=False):
        person = roster.find(other.person_id)
        if person and (roster.find(one.person_id) is person if one.person_id else one.name == person.name):
            one.CopyFrom(other)
