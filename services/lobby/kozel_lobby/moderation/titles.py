"""Changes the texts of clubs, seasons and tournaments that anybody can read."""

from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import moderation_pb2 as pb
from kozel.v1.club_pb2 import ROLE_OWNER
from kozel_api.refusal import bad_request
from kozel_lobby.accounts.names import clean_title
from kozel_lobby.clubs import store as clubs
from kozel_lobby.moderation.terms import check_unchanged
from kozel_lobby.seasons import store as seasons
from kozel_lobby.storage.stores import Change
from kozel_lobby.tournaments.updater import TournamentUpdater


async def edit(
    change: Change, updater: TournamentUpdater, request: pb.ModerateRequest, measure: pb.Measure
) -> str:
    """Makes the change, notes it in `measure`, and returns the id of the club's owner or the organiser."""
    db, whom, is_about = change.db, request.WhichOneof("whom"), request.kind == pb.MEASURE_KIND_REMOVE_ABOUT
    if whom not in (["club_id"] if is_about else ["club_id", "season_id", "tournament_id"]):
        raise bad_request("a club, a season or a tournament has a title, and only a club has an about")

    def replacing(old: str) -> str:
        check_unchanged(request, pb.PlayerStatus(name=old))
        measure.old_name, measure.new_name = old, "" if is_about else clean_title(request.new_name)
        return measure.new_name

    if whom == "tournament_id":
        async with updater.changing_in(change, request.tournament_id) as (_, event):
            event.settings.name = replacing(event.settings.name)
        return event.tournament.organiser.id
    if whom == "season_id":
        await clubs.lock_club(db, (await seasons.get_season(db, request.season_id)).club_id)
        season = await seasons.get_season(db, request.season_id)
        season.settings.name = replacing(season.settings.name)
        await seasons.save(db, season)
        return await _owner_of(db, season.club_id)
    club = await clubs.get_club(db, request.club_id, "", lock=True)
    if is_about:
        club.settings.about = replacing(club.settings.about)
    else:
        club.settings.name = replacing(club.settings.name)
    await clubs.save_settings(db, club.id, club.settings)
    change.notice.changed_pages.append(club.id)
    return await _owner_of(db, club.id)


async def _owner_of(db: AsyncConnection, club_id: str) -> str:
    return (await clubs.members_of(db, club_id, ROLE_OWNER))[0].player.id
