"""Turns whom a request names into what a tournament stores: accounts' ids, or in person plain names."""

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.club_pb2 import ROLE_MEMBER
from kozel.v1.errors_pb2 import ERROR_CODE_MEMBERS_ONLY
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.refusal import RefusedError, bad_request, forbidden
from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.names import clean_title
from kozel_lobby.clubs import store as clubs
from kozel_lobby.people import pairs


async def resolve(db: AsyncConnection, deed: pb.Deed, settings: pb.TournamentSettings) -> None:
    """Replaces the people that an organiser's action names by what the tournament stores for them."""
    match deed.WhichOneof("kind"):
        case "add":
            deed.add.CopyFrom(await stored_pair(db, deed.add, settings))
        case "substitute" if settings.partners and deed.substitute.by_entry:
            deed.substitute.ClearField("player")
        case "substitute":
            deed.substitute.player.CopyFrom(await _entrant(db, deed.substitute.player, settings))
        case "rename" if settings.in_person and settings.partners:
            deed.rename.pair.CopyFrom(await stored_pair(db, deed.rename.pair, settings))
        case "rename" if settings.in_person:
            deed.rename.pair.CopyFrom(_corrected(deed.rename.pair))
        case "appoint":
            deed.appoint.CopyFrom(await _member(db, deed.appoint, settings))
        case "dismiss" if deed.dismiss.id:
            # They may have deleted their account since.
            known = await accounts.find_players(db, [deed.dismiss.id.replace("\0", "")])
            deed.dismiss.CopyFrom(
                Player(id=deed.dismiss.id) if deed.dismiss.id in known else await _account(db, deed.dismiss)
            )
        case "dismiss":
            deed.dismiss.CopyFrom(await _account(db, deed.dismiss))


async def stored_pair(db: AsyncConnection, named: Pair, settings: pb.TournamentSettings) -> Pair:
    if settings.partners:
        if len(named.players) != 1 or named.name:
            raise bad_request("an entry here is one person, with no pair's name", reason="entry_is_one")
        return Pair(players=[await _entrant(db, named.players[0], settings)])
    if settings.in_person and named.name.strip() and not any(map(_is_written, named.players)):
        return Pair(name=clean_title(named.name))
    if len(named.players) != 2 or not all(player.id or _is_written(player) for player in named.players):
        raise bad_request("a pair is two players", reason="pair_is_two")
    one, other = [await _entrant(db, player, settings) for player in named.players]
    if settings.in_person:
        return Pair(name=named.name.strip() and clean_title(named.name), players=[one, other])
    if one == other:
        raise bad_request("a pair is two players", reason="pair_is_two")
    standing = await pairs.pair_between(db, one.id, other.id)
    return Pair(id=standing.id if standing else "", players=[one, other])


def _corrected(named: Pair) -> Pair:
    """Cleans an in-person pair's new names. One player may be blank, as a list can leave a pair."""
    name, *players = (
        text.strip() and clean_title(text) for text in (named.name, *(one.name for one in named.players[:3]))
    )
    if len(players) > 2 or not (name or any(players)):
        raise bad_request("a pair is a name, or two players, or both", reason="pair_is_two")
    return Pair(name=name, players=[Player(name=player) for player in players] if any(players) else [])


def _is_written(player: Player) -> bool:
    return bool(player.person_id or player.name.strip())


async def _entrant(db: AsyncConnection, named: Player, settings: pb.TournamentSettings) -> Player:
    if settings.in_person and settings.club_id and named.person_id:
        # It is looked up on the roster once the tournament is locked.
        return Player(person_id=named.person_id, name=named.name.strip() and clean_title(named.name))
    if settings.in_person:
        return Player(name=clean_title(named.name))
    return await _member(db, named, settings)


async def _member(db: AsyncConnection, named: Player, settings: pb.TournamentSettings) -> Player:
    """Returns the named account. Raises a refusal if it is banned, or not in the tournament's club."""
    player = await _account(db, named)
    if settings.club_id and await clubs.role_of(db, settings.club_id, player.id) < ROLE_MEMBER:
        raise RefusedError(
            ERROR_CODE_MEMBERS_ONLY, "this is for the club's members", reason="tournament_for_members"
        )
    if (await accounts.get_person(db, player.id)).banned_until:
        raise forbidden("this player cannot take part just now", reason="player_cannot_take_part")
    return player


async def _account(db: AsyncConnection, named: Player) -> Player:
    person = await (accounts.get_person(db, named.id) if named.id else accounts.get_account(db, named.name))
    person.check_account()
    return Player(id=person.id)
