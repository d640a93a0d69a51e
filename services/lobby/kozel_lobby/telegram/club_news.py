"""What a club's group is told. Not all who read it are members, so it never gets the club's invitation."""

from kozel.v1.call_pb2 import CALL_KIND_CLUB, CALL_KIND_UNSPECIFIED
from kozel.v1.club_pb2 import ADMISSION_BY_LINK
from kozel.v1.player_pb2 import Pair
from kozel.v1.tournament_pb2 import TOURNAMENT_STATE_FINISHED, Tournament
from kozel_lobby.calls import outbox
from kozel_lobby.calls.call import NO_TEXT, Call, Text
from kozel_lobby.club_evenings.events import EveningNews
from kozel_lobby.clubs import store as clubs
from kozel_lobby.clubs.events import Announced, AnnouncementDeleted, ClubCalled
from kozel_lobby.storage.stores import Change
from kozel_lobby.tables import seating
from kozel_lobby.tables.events import MatchesEnded, SeatsChanged
from kozel_lobby.telegram import groups, results, words
from kozel_lobby.tournaments.events import TournamentChanged
from kozel_lobby.tournaments.views import fill_in_names

_CALL_SECONDS, _NEWS_SECONDS = 300, 6 * 3600


async def greet(change: Change, club_id: str, address_id: str) -> None:
    text = words.GROUP_LINKED.format(club=await clubs.name_of(change.db, club_id))
    await _post(change, address_id, "linked", NO_TEXT, text, await _club_path(change, club_id))


async def post_call(change: Change, event: ClubCalled) -> None:
    table = event.table
    free = sum(map(seating.is_free, table.places))
    if free and (address_id := await groups.address_of(change.db, table.club_id)):
        name = next(place.player.name for place in table.places if place.player.id == event.caller_id)
        call = Call(
            CALL_KIND_CLUB,
            _call_topic(table.id),
            words.CLUB_CALL.format(name=name),
            words.SEATS_FREE.format(count=free),
            f"/t/{table.id}",
            _CALL_SECONDS,
        )
        await outbox.place_at(change, call, [address_id])


async def withdraw_call(change: Change, event: SeatsChanged) -> None:
    table = event.table
    if table.club_id and not (any(map(seating.is_free, table.places)) and seating.seated_ids(table)):
        await outbox.withdraw(change.db, _call_topic(table.id))


async def post_announcement(change: Change, event: Announced) -> None:
    club_id, announcement = event
    if address_id := await groups.address_of(change.db, club_id):
        # An officer may have pasted the invitation for members to pass on.
        text = announcement.text.replace(await clubs.code_of(change.db, club_id), "…")
        await _post(
            change,
            address_id,
            f"announcement:{club_id}:{announcement.id}",
            words.ANNOUNCEMENT.format(name=announcement.author.name),
            Text.same(text),
            await _club_path(change, club_id),
        )


async def withdraw_announcement(change: Change, event: AnnouncementDeleted) -> None:
    await outbox.withdraw(change.db, f"telegram:announcement:{event.club_id}:{event.announcement_id}")


async def post_evening(change: Change, event: EveningNews) -> None:
    club_id, call = event
    if address_id := await groups.address_of(change.db, club_id):
        # The evening's address has the club's id. A member finds it on the first page too.
        is_hidden = club_id not in await _club_path(change, club_id)
        await outbox.place_at(change, call._replace(path="/") if is_hidden else call, [address_id])


async def post_matches(change: Change, event: MatchesEnded) -> None:
    """Posts the decided matches at a club's own tables. A tournament's would flood the group."""
    for match in sorted(event.matches, key=lambda match: match.table.club_id):
        table = match.table
        is_news = table.club_id and not table.tournament_id and match.summary.outcome.goats
        if is_news and (address_id := await groups.address_for_match(change.db, table.club_id)):
            text = results.match_text(table, match.summary)
            await _post(
                change, address_id, f"match:{table.id}", words.MATCH_OVER, text, f"/matches/{table.id}"
            )


async def post_podium(change: Change, event: TournamentChanged) -> None:
    """Posts the podium when a club's tournament ends, and again if a correction changes it."""
    tournament, settings = event.tournament, event.tournament.settings
    if not settings.club_id or not (address_id := await groups.address_of(change.db, settings.club_id)):
        return
    before = Tournament.FromString(event.before)
    podium, topic = results.podium_of(tournament), f"podium:{tournament.id}"
    if podium == results.podium_of(before):
        return
    if not podium:
        await outbox.withdraw(change.db, f"telegram:{topic}")
        return
    # Names are filled in on copies, since the tournament is stored without them.
    pairs = [
        (place, Pair.FromString(tournament.entries[entry - 1].pair.SerializeToString()))
        for place, entry in podium
    ]
    await fill_in_names(change.db, [pair for _, pair in pairs])
    title = words.PODIUM_CORRECTED if before.state == TOURNAMENT_STATE_FINISHED else words.PODIUM
    path = f"/tournaments/{tournament.id}"
    await _post(change, address_id, topic, title.format(name=settings.name), results.podium_text(pairs), path)


async def _post(change: Change, address_id: str, topic: str, title: Text, body: Text, path: str) -> None:
    call = Call(CALL_KIND_UNSPECIFIED, f"telegram:{topic}", title, body, path, _NEWS_SECONDS)
    await outbox.place_at(change, call, [address_id])


def _call_topic(table_id: str) -> str:
    return f"telegram:call:{table_id}"


async def _club_path(change: Change, club_id: str) -> str:
    """Returns the club's page, or the reader's own clubs if outsiders are not to find that page."""
    club = await clubs.get_club(change.db, club_id, "")
    return "/clubs" if club.settings.admission == ADMISSION_BY_LINK else f"/clubs/{club_id}"
