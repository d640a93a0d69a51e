"""Which of a tournament's players, organisers and pairs can still take part, and whether its club is open."""

from collections.abc import Collection
from datetime import UTC, datetime

from sqlalchemy import bindparam, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.club_pb2 import ROLE_MEMBER, ROLE_OWNER
from kozel_lobby.accounts.schema import players
from kozel_lobby.accounts.store import IS_BANNED, IS_DELETED
from kozel_lobby.clubs.roles import LONG_BAN
from kozel_lobby.clubs.schema import members
from kozel_lobby.people.schema import pairs
from kozel_lobby.storage.queries import among_many, many
from kozel_lobby.tournaments.play.event import Gone, organiser_ids
from kozel_lobby.tournaments.schema import tournament_people, tournaments
from kozel_runtime.stores.statements import Statement

_IS_DELETED_OR_BANNED = IS_DELETED | IS_BANNED

_ONE, _OTHER = tournament_people.alias(), tournament_people.alias()
_IS_IN_IT = _ONE.c.tournament_id == tournaments.c.id
_IS_MEMBER = (
    exists()
    .where(members.c.club_id == tournaments.c.club_id, members.c.player_id == _ONE.c.player_id)
    .where(members.c.role >= ROLE_MEMBER)
    .correlate_except(members)
)
# A condition on a row of `tournaments`. It stays true after the tournament has been updated.
SOMEBODY_HAS_GONE = (
    exists().where(_IS_IN_IT, players.c.id == _ONE.c.player_id, _IS_DELETED_OR_BANNED)
    | exists().where(_IS_IN_IT, tournaments.c.club_id.is_not(None), ~_IS_MEMBER)
    | exists().where(
        _IS_IN_IT,
        _OTHER.c.tournament_id == tournaments.c.id,
        pairs.c.first_id == _ONE.c.player_id,
        pairs.c.second_id == _OTHER.c.player_id,
        pairs.c.parted,
    )
)
_AWAY = Statement(
    select(*players.c["id", "name", "banned_until"]).where(among_many(players.c.id), _IS_DELETED_OR_BANNED)
)
# It returns the roles of those of `ids` who are members, and of the club's owner.
_ROLES = Statement(
    select(members.c.player_id, members.c.role).where(
        members.c.club_id == bindparam("club"),
        members.c.role >= ROLE_MEMBER,
        among_many(members.c.player_id) | (members.c.role == ROLE_OWNER),
    )
)
_PARTED = Statement(
    select(*pairs.c["id", "first_id", "second_id"]).where(among_many(pairs.c.id), pairs.c.parted)
)


async def gone_from(db: AsyncConnection, tournament: pb.Tournament) -> Gone:
    entrants = {player.id for entry in tournament.entries for player in entry.pair.players} - {""}
    organisers = set(organiser_ids(tournament))
    rows = await _AWAY.rows(db, ids=many(entrants | organisers))

    def away_until(time: datetime) -> set[str]:
        return {row.id for row in rows if not row.name or row.banned_until > time}

    now = datetime.now(UTC)
    is_to_start = tournament.state == pb.TOURNAMENT_STATE_ENTERING and tournament.HasField("starts_at")
    away = away_until(tournament.starts_at.ToDatetime(UTC) if is_to_start else now)
    long_away, roles = away_until(now + LONG_BAN), dict[str, int]()
    if club_id := tournament.settings.club_id:
        roles = dict(await _ROLES.rows(db, club=club_id, ids=many(entrants | organisers)))
        long_away |= (entrants | organisers) - roles.keys()
        away |= entrants - roles.keys()
    return Gone(
        players=frozenset(away & entrants),
        organisers=frozenset(long_away & organisers),
        pairs=await _parted(db, {entry.pair.id for entry in tournament.entries} - {""}),
        # A club has an owner for as long as it is open.
        club=bool(club_id) and not roles,
        club_owner_id=next(
            (one for one, role in roles.items() if role == ROLE_OWNER and one not in long_away), ""
        ),
    )


async def _parted(db: AsyncConnection, ids: Collection[str]) -> frozenset[frozenset[str]]:
    if not ids:
        return frozenset()
    return frozenset(map(frozenset, await _PARTED.rows(db, ids=many(ids))))
