"""What users of the bot commonly do."""

from urllib.parse import urlsplit

from kozel.v1 import telegram_pb2 as pb
from tests.community.users import sql
from tests.waiting import eventually


async def link_of(user):
    answer = await user.call(pb.GetTelegramRequest())
    return answer.link if answer.HasField("link") else None


async def start_url(user, language="en"):
    async def has_bot():
        return (await user.call(pb.GetTelegramRequest())).bot_name

    await eventually(has_bot)
    return (await user.call(pb.StartTelegramLinkRequest(language=language))).url


async def linked_chat(telegram, user, language="en"):
    """Links a new chat, and reads the bot's greeting."""
    chat = telegram.chat()
    chat.open(await start_url(user, language))
    assert user.name in (await chat.next_message()).text
    return chat


def code_in(message):
    return urlsplit(message.url).fragment.partition("/")[0]


async def sign_in(browser, code, **options):
    answer = await browser.call(pb.SignInWithTelegramRequest(code=code, **options))
    browser._transport.token = answer.token or browser.token
    return answer.player


async def nothing_unsent(site, telegram, chat):
    await telegram.all_confirmed()
    query = "SELECT 1 FROM lobby.calls JOIN lobby.call_addresses ON id = address_id WHERE target = :chat"
    await eventually(lambda: not sql(site, query, chat=str(chat.id)))
