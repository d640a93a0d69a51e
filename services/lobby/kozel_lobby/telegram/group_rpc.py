from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1 import telegram_pb2 as pb
from kozel.v1.club_pb2 import ROLE_OFFICER
from kozel_lobby.accounts import store as accounts
from kozel_lobby.calls.call import language_or_default
from kozel_lobby.clubs import store as clubs
from kozel_lobby.storage.stores import Stores
from kozel_lobby.telegram import groups, link_codes, words
from kozel_lobby.telegram.bot_name import BotName
from kozel_runtime.rpc.metadata import Context, signed_in


class TelegramGroupService:
    """The methods of TelegramService about a club's group."""

    def __init__(self, stores: Stores, bot_name: BotName) -> None:
        self._stores = stores
        self._bot_name = bot_name

    async def GetTelegramGroup(
        self, request: pb.GetTelegramGroupRequest, context: Context
    ) -> pb.GetTelegramGroupResponse:
        player_id = signed_in(context).player_id
        async with self._stores.connection() as db:
            group = await _group_for_officer(db, request.club_id, player_id)
        return pb.GetTelegramGroupResponse(group=group.shown if group else None)

    async def StartTelegramGroupLink(
        self, request: pb.StartTelegramGroupLinkRequest, context: Context
    ) -> pb.StartTelegramGroupLinkResponse:
        caller, address = signed_in(context), await self._bot_name.address()
        await self._stores.rate_limits.spend(link_codes.NEW_CODES, caller.player_id)
        async with self._stores.transaction() as db:
            await accounts.get_caller(db, caller.player_id, lock=True)
            await clubs.check_member(db, request.club_id, caller.player_id, ROLE_OFFICER)
            code = await link_codes.add(db, caller, request.language, request.club_id)
        return pb.StartTelegramGroupLinkResponse(url=f"{address}?startgroup={code}")

    async def SetTelegramGroupLanguage(
        self, request: pb.SetTelegramGroupLanguageRequest, context: Context
    ) -> pb.SetTelegramGroupLanguageResponse:
        player_id = signed_in(context).player_id
        async with self._stores.transaction() as db:
            if group := await _group_for_officer(db, request.club_id, player_id):
                await groups.set_language(db, group, language_or_default(request.language))
        return pb.SetTelegramGroupLanguageResponse()

    async def UnlinkTelegramGroup(
        self, request: pb.UnlinkTelegramGroupRequest, context: Context
    ) -> pb.UnlinkTelegramGroupResponse:
        player_id = signed_in(context).player_id
        async with self._stores.change() as change:
            if group := await _group_for_officer(change.db, request.club_id, player_id):
                await groups.remove(change, group, words.GROUP_UNLINKED)
        return pb.UnlinkTelegramGroupResponse()


async def _group_for_officer(db: AsyncConnection, club_id: str, player_id: str) -> groups.Group | None:
    await clubs.check_member(db, club_id, player_id, ROLE_OFFICER)
    return await groups.of_club(db, club_id)
