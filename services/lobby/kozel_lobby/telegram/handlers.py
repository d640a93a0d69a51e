"""Unlinks a chat when its player signs out or changes their password, and posts clubs' news to groups.

These run on a site with no bot too, so that a revoked link does not work again when a bot is added.
"""

from kozel_lobby.accounts import store as accounts
from kozel_lobby.accounts.events import PasswordReplaced, SigningOut
from kozel_lobby.club_evenings.events import EveningNews
from kozel_lobby.clubs.events import Announced, AnnouncementDeleted, ClubCalled
from kozel_lobby.storage.outbox import ClubClosed, LeftClub
from kozel_lobby.storage.stores import Change, Stores
from kozel_lobby.tables.events import MatchesEnded, SeatsChanged
from kozel_lobby.telegram import club_news, groups, links, words
from kozel_lobby.tournaments.events import TournamentChanged


def register(stores: Stores) -> None:
    async def unlink_abandoned_group(event: LeftClub | ClubClosed) -> None:
        async with stores.change() as change:
            await groups.remove_abandoned(change, event.club_id)

    stores.on(SigningOut, _follow_sign_out)
    stores.on(PasswordReplaced, _follow_new_password)
    stores.on(ClubCalled, club_news.post_call)
    stores.on(SeatsChanged, club_news.withdraw_call)
    stores.on(Announced, club_news.post_announcement)
    stores.on(AnnouncementDeleted, club_news.withdraw_announcement)
    stores.on(MatchesEnded, club_news.post_matches)
    stores.on(EveningNews, club_news.post_evening)
    stores.on(TournamentChanged, club_news.post_podium)
    stores.outbox.on(LeftClub, unlink_abandoned_group)
    stores.outbox.on(ClubClosed, unlink_abandoned_group)


async def _follow_sign_out(change: Change, event: SigningOut) -> None:
    """Unlinks the chat of an account that signs out everywhere, or of a guest, whose sign-out is final."""
    player_id = event.player_id
    if event.everywhere or (await accounts.find_players(change.db, [player_id]))[player_id].guest:
        await links.remove(change, player_id, words.SIGNED_OUT)


async def _follow_new_password(change: Change, event: PasswordReplaced) -> None:
    """Unlinks the chat, which may be a thief's. Even a confirmed one was confirmed with the old password."""
    await links.remove(change, event.player_id, words.PASSWORD_REPLACED)
