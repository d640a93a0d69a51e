"""The bot's own messages to a chat.

They go through the outbox of calls under an address of their own, since the chat may have no link.
"""

from sqlalchemy import delete, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.call_pb2 import CALL_KIND_UNSPECIFIED
from kozel_lobby.calls import outbox
from kozel_lobby.calls.addresses import Address, add_address
from kozel_lobby.calls.call import NO_TEXT, Call, Text
from kozel_lobby.calls.schema import call_addresses, calls
from kozel_lobby.storage.stores import Change
from kozel_lobby.telegram.schema import CHANNEL

REPLY_CHANNEL = "telegram_replies"
# As a reply's path, it asks for a sign-in link, which is made only as the reply is sent.
SIGN_IN_PATH = "/telegram"
_SECONDS_GOOD = 3600


async def reply(
    change: Change, chat_id: int, language: str, text: Text, *, topic: str = "answer", path: str = ""
) -> None:
    """Stores a message, in place of any unsent one on the topic.

    Commands in it can be tapped. So it may quote a player's name, which has no slash, but no other typed
    text.
    """
    address_id = await add_address(change.db, Address(REPLY_CHANNEL, CHANNEL, str(chat_id), language))
    call = Call(CALL_KIND_UNSPECIFIED, f"telegram:{topic}", NO_TEXT, text, path, _SECONDS_GOOD)
    await outbox.place_at(change, call, [address_id])


async def delete_idle_addresses(db: AsyncConnection) -> None:
    idle = select(call_addresses.c.id).where(
        call_addresses.c.channel == REPLY_CHANNEL, ~exists().where(calls.c.address_id == call_addresses.c.id)
    )
    await db.execute(
        delete(call_addresses).where(
            call_addresses.c.id.in_(idle.with_for_update(skip_locked=True).correlate(None))
        )
    )
