"""A player's chat: linking it, signing in from it, and losing it."""

import json

import pytest

from kozel.v1 import account_pb2, call_pb2
from kozel.v1 import telegram_pb2 as pb
from tests.community.users import PASSWORD, User, ban, sql, users
from tests.refusals import reason, refusal
from tests.telegram.linking import code_in, link_of, linked_chat, nothing_unsent, sign_in, start_url

pytestmark = pytest.mark.usefixtures("no_gaps")

NEW_PASSWORD = "дубль шесть"


@pytest.fixture
async def new_phone(site):
    """A browser in which nobody is signed in."""
    async with User(site.url) as user:
        yield user


def set_password(user, code):
    return user.call(pb.SetPasswordWithTelegramRequest(code=code, new_password=NEW_PASSWORD))


async def test_a_guest_is_called_and_the_button_signs_them_in_once(site, telegram, new_phone):
    async with users(site, 2, guests=True) as [guest, other]:
        chat = await linked_chat(telegram, guest, "kk")
        assert chat.messages[0].text.startswith("Дайын!")
        assert (await link_of(guest)).label == "Гү…"
        await guest.call(call_pb2.SendTestCallRequest())
        call = await chat.next_message()
        code = code_in(call)
        assert call.url == f"{site.url}/telegram#{code}/calls"
        assert code not in str(sql(site, "SELECT * FROM lobby.telegram_sign_in_codes"))

        assert await reason(sign_in(other, code)) == "another_signed_in"
        assert (await new_phone.call(pb.CheckTelegramSignInRequest(code=code))).player.id == guest.id
        # The first answer is lost.
        await new_phone.call(pb.SignInWithTelegramRequest(code=code, request_id="once"))
        await sign_in(new_phone, code, request_id="once")
        assert (await new_phone.me()).id == guest.id
        for request_id in ("", "another"):
            late = sign_in(other, code, replace_session=True, request_id=request_id)
            assert await reason(late) == "telegram_link_expired"

        assert "ажыратылды" in (await chat.ask("/stop")).text
        assert await link_of(guest) is None
        assert (await guest.call(call_pb2.SendTestCallRequest())).addresses == 0
        assert (await chat.ask("/signin")).url == ""


async def test_codes_expire_and_a_linking_code_works_once(site, telegram, new_phone):
    async with users(site, 1, guests=True) as [guest]:
        chat, late, second = telegram.chat(), telegram.chat(language="ru"), telegram.chat()
        old = await start_url(guest)
        sql(site, "UPDATE lobby.telegram_link_codes SET created_at = now() - interval '11 minutes'")
        late.open(old)
        assert "устарела" in (await late.next_message()).text
        chat.open(url := await start_url(guest))
        second.open(url)
        assert "expired" in (await second.next_message()).text
        await chat.next_message()
        code = code_in(await chat.ask("/start signin"))
        sql(site, "UPDATE lobby.telegram_sign_in_codes SET expires_at = expires_at - interval '10 minutes'")
        assert await reason(sign_in(new_phone, code)) == "telegram_link_expired"


async def test_somebody_elses_link_takes_a_chat_only_when_its_user_says_so(site, telegram):
    async with users(site, 2, guests=True) as [owner, stranger]:
        chat = await linked_chat(telegram, owner)
        chat.open(await start_url(stranger))
        assert "/switch" in (await chat.next_message()).text
        assert (bool(await link_of(owner)), await link_of(stranger)) == (True, None)
        assert stranger.name in (await chat.ask("/switch")).text
        assert (await link_of(owner), bool(await link_of(stranger))) == (None, True)
        await stranger.call(pb.UnlinkTelegramRequest())
        assert (await chat.next_message()).text == "Telegram was unlinked on the site."


async def test_a_guest_who_has_registered_replaces_a_lost_password(site, telegram, new_phone):
    async with users(site, 1, guests=True) as [owner]:
        chat = await linked_chat(telegram, owner)
        await owner.register(owner.name, PASSWORD)
        # The chat may be that of whoever had the browser before.
        link = await link_of(owner)
        assert not link.confirmed
        await owner.call(pb.ConfirmTelegramLinkRequest(password=PASSWORD, linked_at=link.linked_at))
        await owner.call(call_pb2.SendTestCallRequest())
        await sign_in(owner, of_call := code_in(await chat.next_message()))
        assert await reason(set_password(owner, of_call)) == "telegram_not_confirmed"

        code = code_in(await chat.ask("/signin"))
        assert await reason(set_password(owner, code)) == "telegram_not_confirmed"
        await sign_in(new_phone, code)
        await set_password(new_phone, code)
        assert "password is changed" in (await chat.next_message()).text
        assert (await new_phone.me()).id == owner.id
        assert sql(site, "SELECT count(*) FROM lobby.sessions WHERE player_id = :id", id=owner.id) == [(1,)]
        await owner.sign_in(owner.name, NEW_PASSWORD)
        assert await link_of(owner)


async def test_a_session_alone_cannot_make_a_chat_that_sets_the_password(site, telegram, new_phone):
    async with users(site, 1) as [owner]:
        own = await linked_chat(telegram, owner)
        seen = await link_of(owner)
        assert "confirm Telegram" in (await own.next_message()).text
        thiefs = await linked_chat(telegram, owner)
        await thiefs.next_message()
        assert "in place of this one. If that was not you" in (await own.next_message()).text
        await sign_in(new_phone, code := code_in(await thiefs.ask("/signin")))
        assert await reason(set_password(new_phone, code)) == "telegram_not_confirmed"

        confirmation = pb.ConfirmTelegramLinkRequest(password=PASSWORD, linked_at=seen.linked_at)
        assert await reason(owner.call(confirmation)) == "telegram_link_changed"
        confirmation.linked_at.CopyFrom((await link_of(owner)).linked_at)
        await owner.call(confirmation)
        await set_password(new_phone, code)


@pytest.mark.parametrize(
    "request_of",
    [
        lambda _: account_pb2.ChangePasswordRequest(password=PASSWORD, new_password=NEW_PASSWORD),
        lambda me: account_pb2.RecoverRequest(name=me.name, recovery_code=me.code, new_password=NEW_PASSWORD),
        lambda _: account_pb2.SignOutRequest(everywhere=True),
        lambda _: account_pb2.DeleteAccountRequest(password=PASSWORD),
        lambda _: pb.UnlinkTelegramRequest(),
    ],
    ids=["password", "recovery", "everywhere", "deletion", "unlinking"],
)
async def test_shutting_others_out_unlinks_the_chat_and_voids_its_codes(site, telegram, request_of):
    async with users(site, 1, guests=True) as [owner]:
        chat = await linked_chat(telegram, owner)
        owner.code = await owner.register(owner.name, PASSWORD)
        await start_url(owner)
        chat.send("/signin")
        await chat.next_message()
        await owner.call(request_of(owner))
        assert "unlinked" in (await chat.next_message()).text
    for table in ("telegram_links", "telegram_link_codes", "telegram_sign_in_codes", "call_addresses"):
        assert sql(site, f"SELECT 1 FROM lobby.{table} WHERE player_id = :id", id=owner.id) == []


async def test_a_plain_sign_out_unlinks_only_a_guest_and_a_ban_only_suspends(site, telegram, new_phone):
    async with users(site, 2, guests=True) as [guest, account]:
        guests, accounts = await linked_chat(telegram, guest), await linked_chat(telegram, account)
        await account.register(account.name, PASSWORD)
        exported = (await account.call(account_pb2.ExportMyDataRequest())).file.decode()
        assert [link["label"] for link in json.loads(exported)["telegramLinks"]] == ["Гү…"]
        assert str(accounts.id) not in exported
        for user in (guest, account):
            await user.call(account_pb2.SignOutRequest())
        assert "unlinked" in (await guests.next_message()).text

        code = code_in(await accounts.ask("/signin"))
        await ban(site, account)
        assert await refusal(sign_in(new_phone, code)) == "banned"
        sql(site, "UPDATE lobby.players SET banned_until = NULL WHERE id = :id", id=account.id)
        assert (await sign_in(new_phone, code)).id == account.id


@pytest.mark.parametrize("silently", [False, True], ids=["told", "refused"])
async def test_a_blocked_bot_calls_no_more_until_it_is_unblocked(site, telegram, silently):
    async with users(site, 1, guests=True) as [guest]:
        chat = await linked_chat(telegram, guest)
        chat.set_bot("kicked", silently=silently)
        await telegram.all_confirmed()
        await guest.call(call_pb2.SendTestCallRequest())
        await nothing_unsent(site, telegram, chat)
        assert (len(chat.attempts), (await link_of(guest)).blocked) == (1 + silently, True)
        assert not (await guest.call(call_pb2.GetCallSettingsRequest())).addresses

        chat.set_bot("member")
        await telegram.all_confirmed()
        await guest.call(call_pb2.SendTestCallRequest())
        assert code_in(await chat.next_message())
