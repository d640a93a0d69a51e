"""Two lobbies and one bot, while Telegram refuses, limits and hangs."""

import asyncio
import time
import traceback

import pytest
from prometheus_client import REGISTRY
from pydantic import SecretStr
from redis import Redis
from structlog.testing import capture_logs

from kozel.v1 import call_pb2
from kozel.v1 import telegram_pb2 as pb
from kozel_cli.stack.ports import LOOPBACK, Ports
from kozel_lobby.telegram.bot_api import BotApi, TelegramError
from tests.community.users import users
from tests.refusals import reason
from tests.telegram.linking import link_of, linked_chat, nothing_unsent, start_url
from tests.telegram.stand_in import HANG, TOKEN, ApiError, too_many_requests
from tests.waiting import eventually


def polls(outcome):
    return REGISTRY.get_sample_value("kozel_telegram_polls_total", {"outcome": outcome})


async def test_an_update_that_comes_twice_is_handled_once_and_a_bad_one_stops_no_other(site, telegram):
    async with users(site, 1, guests=True) as [guest]:
        chat = await linked_chat(telegram, guest)
        stop = chat.send("/stop")
        await chat.next_message()
        chat.open(await start_url(guest))
        await chat.next_message()
        await telegram.all_confirmed()
        telegram.deliver(stop)
        telegram.add_update(message={"chat": "unreadable"})
        telegram.add_update(message={"chat": {"id": 10**30, "type": "private"}})
        await nothing_unsent(site, telegram, chat)
        assert (len(chat.messages), bool(await link_of(guest))) == (3, True)
    assert telegram.menus == {language: ["signin", "stop"] for language in ("kk", "", "en")}


async def test_one_replica_polls_and_another_takes_over(site, telegram):
    await eventually(lambda: telegram.is_polled)
    before, counted = telegram.conflicts, polls("conflict")
    # Another program polls once.
    await asyncio.to_thread(telegram.getUpdates)
    await eventually(lambda: polls("conflict") == counted + 1)
    await telegram.chat().ask("Hello")
    assert telegram.conflicts == before + 1

    with Redis.from_url(site.redis_url) as redis:
        key = "kozel:lobby:telegram:poller"
        redis.set(key, "a replica that has died", px=500)
        await eventually(lambda: redis.get(key) not in (None, b"a replica that has died"))
    assert "Kozel" in (await telegram.chat().ask("Hello")).text


async def test_all_replicas_together_keep_to_the_limits(site, telegram):
    chats, group, began = [telegram.chat() for _ in range(32)], telegram.chat(title="Двор"), time.monotonic()
    for chat in chats:
        chat.send("Hello")
    await asyncio.gather(*(chat.next_message() for chat in chats))
    assert max(chat.messages[0].at for chat in chats) - began > 31 / 30
    for chat, gap in ((chats[1], 1), (group, 3)):
        began = time.monotonic()
        await chat.ask("/start a")
        assert (await chat.ask("/start b")).at - began > gap


async def test_retry_after_holds_back_the_whole_bot(site, telegram):
    limited, other = telegram.chat(), telegram.chat()
    limited.answers.append(too_many_requests(2))
    limited.send("Hello")
    with Redis.from_url(site.redis_url) as redis:
        await eventually(lambda: limited.messages or redis.pttl("kozel:lobby:telegram:busy") > 1100)
    for message in (await other.ask("Hello"), await limited.next_message()):
        assert message.at - limited.attempts[0] >= 2


async def test_a_call_outlasts_a_hang_and_an_error_and_holds_up_nobody(site, telegram, monkeypatch):
    async with users(site, 1, guests=True) as [guest]:
        chat = await linked_chat(telegram, guest)
        monkeypatch.setattr("kozel_lobby.telegram.channel._REQUEST_SECONDS", 3)
        chat.answers += [HANG, ApiError(502, "Bad Gateway")]
        await guest.call(call_pb2.SendTestCallRequest())
        await eventually(lambda: len(chat.attempts) == 2)
        await telegram.chat().ask("Hello")
        await chat.next_message()
        assert len(chat.attempts) >= 4

        chat.answers.append(ApiError(400, "Bad Request: BUTTON_URL_INVALID"))
        await nothing_unsent(site, telegram, chat)
        sent = len(chat.messages)
        await guest.call(call_pb2.SendTestCallRequest())
        await nothing_unsent(site, telegram, chat)
        assert (len(chat.messages), (await link_of(guest)).blocked) == (sent, False)


async def test_a_wrong_token_is_said_and_counted_and_the_site_goes_on(site, telegram):
    async with users(site, 1, guests=True) as [guest]:
        await start_url(guest)
        counted = polls("token_refused")
        with capture_logs() as logs:
            telegram.revoke_token()
            try:
                await eventually(lambda: polls("token_refused") > counted)
                assert (await guest.call(pb.GetTelegramRequest())).bot_name == ""
                assert await reason(guest.call(pb.StartTelegramLinkRequest())) == "telegram_off"
                await guest.open_table()
            finally:
                telegram.token = TOKEN
        assert "KOZEL_TELEGRAM_TOKEN is wrong" in str(logs)
        assert TOKEN not in str(logs)
        await linked_chat(telegram, guest)


async def test_no_error_quotes_the_token_or_a_sign_in_link(telegram):
    chat, code = telegram.chat(), "the-code"
    chat.has_bot = True
    button = {"inline_keyboard": [[{"text": "Open", "url": f"http://localhost/#{code}"}]]}
    with Ports() as ports:
        closed = f"http://{LOOPBACK}:{ports.take()}"
        for url, token in ((telegram.url, TOKEN), (telegram.url, "a b/c"), (closed, TOKEN)):
            api = BotApi(url, SecretStr(token))
            with pytest.raises(TelegramError) as raised:
                await api.call(
                    "sendMessage", {"chat_id": chat.id, "text": "Hi", "reply_markup": button}, seconds=9
                )
            await api.close()
            told = "".join(traceback.format_exception(raised.value))
            assert [secret for secret in (token, code) if secret in told] == []
