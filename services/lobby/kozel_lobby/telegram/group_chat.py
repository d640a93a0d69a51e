"""What the bot does in a group. It answers only a /start that has a link code."""

from kozel.v1.club_pb2 import ROLE_OFFICER
from kozel_lobby.accounts import store as accounts
from kozel_lobby.clubs import store as clubs
from kozel_lobby.storage.stores import Change
from kozel_lobby.telegram import club_news, groups, link_codes, words
from kozel_lobby.telegram.link_codes import LinkCode
from kozel_lobby.telegram.replies import reply
from kozel_lobby.telegram.updates import Command, Membership, Message


async def follow_membership(change: Change, membership: Membership) -> None:
    if membership.is_out and (group := await groups.of_chat(change.db, membership.chat.id)):
        await groups.remove(change, group, None)


async def read_message(change: Change, message: Message, command: Command) -> None:
    db, chat = change.db, message.chat
    if message.migrate_to_chat_id:
        await groups.move(change, chat.id, message.migrate_to_chat_id)
    elif message.new_chat_title:
        if group := await groups.of_chat(db, chat.id):
            await groups.rename(db, group, message.new_chat_title)
    elif command.name == "start" and command.argument:
        code = await link_codes.find(db, command.argument)
        if code and (club_id := await _spend(change, code)):
            await _link(change, message, code, club_id)
        else:
            await reply(change, chat.id, message.sender.language, words.CODE_EXPIRED)


async def _spend(change: Change, code: LinkCode) -> str | None:
    """Spends the code, and returns its club if the code's player is still an officer there.

    The code is spent whatever the outcome, since the whole group has seen it. The club is left locked.
    """
    db = change.db
    await accounts.lock_players(db, code.player_id)
    if not await link_codes.spend(db, code) or not code.club_id:
        return None
    await clubs.lock_club(db, code.club_id)
    return code.club_id if await clubs.role_of(db, code.club_id, code.player_id) >= ROLE_OFFICER else None


async def _link(change: Change, message: Message, code: LinkCode, club_id: str) -> None:
    db, chat = change.db, message.chat
    present = await groups.of_chat(db, chat.id)
    if present and present.shown.club_id != club_id:
        await reply(change, chat.id, code.language, words.GROUP_TAKEN)
        return
    if former := await groups.of_club(db, club_id):
        await groups.remove(change, former, None if present else words.GROUP_UNLINKED)
    address_id = await groups.add(db, club_id, code.player_id, chat, code.language)
    await club_news.greet(change, club_id, address_id)
    change.notice.changed_inboxes.append(code.player_id)
