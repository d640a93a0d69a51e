"""Ticking who has come to a club's in-person tournament."""

from collections.abc import Collection, Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.roster_pb2 import Attendee, MarkAttendanceRequest
from kozel_api.refusal import RefusedError, bad_request
from kozel_lobby.accounts.names import clean_title
from kozel_lobby.clubs.roster import store as rosters
from kozel_lobby.clubs.roster.editing import Newcomers
from kozel_lobby.clubs.roster.people import Participants, Roster
from kozel_lobby.storage.stores import Change
from kozel_lobby.tournaments.play import entries, organiser_actions
from kozel_lobby.tournaments.play.event import Event
from kozel_lobby.tournaments.roster import history, naming
from kozel_lobby.tournaments.roster.history import participants_of


async def attendees(db: AsyncConnection, tournament: pb.Tournament) -> list[Attendee]:
    club_id = tournament.settings.club_id
    await rosters.enrol_members(db, club_id)
    roster, evenings = await rosters.people_of(db, club_id), await history.of_club(db, club_id)
    earlier = [evening for evening in evenings if evening.id != tournament.id and evening.played]
    here, unpaired = _who_is_here(roster, tournament), await _unpaired(db, roster, tournament)
    partners = _last_partners(roster, [participants_of(tournament), *earlier])
    known = {roster.id_of(one) for evening in evenings for one in evening.played}.union(here, unpaired)
    last_time = {roster.id_of(one) for evening in earlier[:1] for one in evening.played}
    return [
        Attendee(
            person=Player(person_id=person.id, name=person.name),
            entry=here[person.id].number if person.id in here else 0,
            unpaired=person.id in unpaired,
            last_partner_id=partners.get(person.id, ""),
            came_last_time=person.id in last_time,
        )
        for person in roster.people
        # An account that joined and left without ever coming is left out.
        if person.is_member or person.id in known or any(record.names for record in person.records)
    ]


async def tick(change: Change, event: Event, players: Sequence[Player], by: str) -> None:
    """Ticks people, by `person_id` or by account, and pairs those who were each other's last partners.

    It passes over anybody who is not on the roster. The caller stores the event.
    """
    newcomers = await naming.newcomers_for(change.db, event.tournament)
    roster = newcomers.roster
    here = _who_is_here(roster, event.tournament)
    found = (roster.person_of(player) for player in players)
    ids = list(
        dict.fromkeys(one.person_id for one in found if one and one.name and one.person_id not in here)
    )
    request = MarkAttendanceRequest(people=(Player(person_id=one) for one in ids))
    if not event.settings.partners:
        ready = {*ids, *await _unpaired(change.db, roster, event.tournament)}
        partners = _last_partners(roster, await history.of_club(change.db, event.settings.club_id))
        for one in ids:
            if (other := partners.get(one, "")) in ready and one in ready and partners[other] == one:
                request.pairs.add(players=[Player(person_id=one), Player(person_id=other)])
                ready -= {one, other}
    await mark(change, event, request, by, newcomers)


async def mark(
    change: Change, event: Event, request: MarkAttendanceRequest, by: str, newcomers: Newcomers
) -> None:
    """Carries out the request. The caller has checked that `by` may."""
    event.check_not_over()
    roster, tournament = newcomers.roster, event.tournament
    absent, here = set(map(roster.id_of, request.absent_person_ids)), _who_is_here(roster, tournament)
    pairs = [_ids_of(newcomers, pair.players) for pair in request.pairs]
    if any(len(pair) != 2 for pair in pairs) or (pairs and event.settings.partners):
        raise bad_request("a pair is two players, in a tournament of pairs", reason="pair_is_two")
    people = [_ids_of(newcomers, [player])[0] for player in request.people]
    arriving = [[one] for one in dict.fromkeys(people)] if event.settings.partners else pairs
    placed = {one for ids in arriving for one in ids}
    if len(placed) < sum(map(len, arriving)):
        raise entries.already_entered()
    unpaired = await _unpaired(change.db, roster, tournament)

    wanted, by_people = {frozenset(ids) for ids in arriving}, {}
    leaving = []
    for entry in sorted(tournament.entries, key=lambda entry: entry.state in entries.LIVE):
        ids = frozenset(naming.id_of(roster, player) for player in entry.pair.players)
        by_people[ids] = entry
        if entry.state in entries.LIVE and ids not in wanted and ids & (absent | placed):
            if not ids & absent and _is_here(tournament, entry):
                # Another organiser has paired one of them meanwhile.
                raise entries.already_entered()
            leaving.append(entry)
            unpaired.update(one for one in ids if one in here)

    # Those who come are let in first, so that the tournament does not end for lack of players meanwhile.
    new = []
    for group in arriving:
        if (known := by_people.get(frozenset(group))) is None:
            new.append(Pair(players=(Player(person_id=one) for one in group)))
        elif not _is_here(tournament, known):
            _act(event, pb.Deed(admit=known.number), by)
    organiser_actions.add_all(event, new, by)
    for entry in leaving:
        _take_out(event, entry, by, ask_first=request.ask_first)

    await newcomers.save(change, event.settings.club_id)
    unpaired = (unpaired - absent).union(people).difference(_who_is_here(roster, tournament))
    await rosters.set_unpaired(change.db, tournament.id, () if event.settings.partners else unpaired)


def _take_out(event: Event, entry: pb.Entry, by: str, *, ask_first: bool) -> None:
    try:
        _act(event, pb.Deed(delete=entry.number), by, ask_first=ask_first)
    except RefusedError as refusal:
        if refusal.error.reason != "entry_has_played":
            raise
        if not event.is_over:
            _act(event, pb.Deed(withdraw=entry.number), by, ask_first=ask_first)


def _act(event: Event, deed: pb.Deed, by: str, *, ask_first: bool = False) -> None:
    organiser_actions.apply(event, deed, by, authority=pb.AUTHORITY_DEPUTY, ask_first=ask_first)


def _ids_of(newcomers: Newcomers, players: Collection[Player]) -> list[str]:
    ids: list[str] = []
    for player in players:
        if player.person_id:
            ids.append(newcomers.roster.get(player.person_id).id)
        else:
            ids.append(newcomers.id_for(clean_title(player.name), but=ids))
    return ids


def _is_here(tournament: pb.Tournament, entry: pb.Entry) -> bool:
    """Returns whether the entry would play as things stand."""
    must_check_in = tournament.settings.check_in_minutes and tournament.state == pb.TOURNAMENT_STATE_ENTERING
    return entry.state == pb.ENTRY_STATE_IN and (entry.checked_in or not must_check_in)


def _who_is_here(roster: Roster, tournament: pb.Tournament) -> dict[str, pb.Entry]:
    return {
        person_id: entry
        for entry in tournament.entries
        if _is_here(tournament, entry)
        for player in entry.pair.players
        if (person_id := naming.id_of(roster, player))
    }


async def _unpaired(db: AsyncConnection, roster: Roster, tournament: pb.Tournament) -> set[str]:
    found = map(roster.find, await rosters.unpaired_in(db, tournament.id))
    return {one.id for one in found if one and not one.is_removed}.difference(
        _who_is_here(roster, tournament)
    )


def _last_partners(roster: Roster, newest_first: Sequence[Participants]) -> dict[str, str]:
    partners: dict[str, str] = {}
    for evening in newest_first:
        for pair in evening.pairs:
            one, other = map(roster.id_of, pair)
            if one != other:
                partners.setdefault(one, other)
                partners.setdefault(other, one)
    return partners
