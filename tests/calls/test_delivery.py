"""From a transaction to the stand-in push service, through either of two lobbies."""

import asyncio
import json
from collections import defaultdict
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest
from prometheus_client import REGISTRY
from sqlalchemy import make_url, text
from sqlalchemy.ext.asyncio import create_async_engine
from structlog.testing import capture_logs

from kozel.v1 import account_pb2
from kozel.v1 import call_pb2 as pb
from kozel_lobby.calls import addresses, delivery_store, outbox, personal_data
from kozel_lobby.calls.call import Call, Text
from kozel_lobby.calls.delivery import BATCH
from kozel_lobby.push.keys import PushKeys, SigningKey
from kozel_lobby.storage.stores import Change
from tests.calls.browser_keys import BrowserKeys
from tests.calls.push_service import HANG, all_sent
from tests.community.users import PASSWORD, User, ban, fresh_name, sql, users
from tests.refusals import reason, refusal
from tests.waiting import eventually

CLUB = pb.CALL_KIND_CLUB
CALL = Call(CLUB, "club:1", Text("Аула", "Двор", "Club"), Text("Кел", "Иди", "<b>Come"), "/clubs/1", 600)


@pytest.fixture
async def change(site):
    """Opens a transaction of no lobby's, so that the lobbies must find its calls by themselves."""
    engine = create_async_engine(make_url(site.postgres_url).set(drivername="postgresql+psycopg"))

    @asynccontextmanager
    async def opened(*, commit=True):
        async with engine.connect() as db, db.begin() as transaction:
            yield Change(db, defaultdict(list))
            if not commit:
                await transaction.rollback()

    yield opened
    await engine.dispose()


async def addresses_of(user):
    return [address.id for address in (await user.call(pb.GetCallSettingsRequest())).addresses]


def sends(outcome):
    return REGISTRY.get_sample_value("kozel_call_sends_total", {"channel": "push", "outcome": outcome})


async def test_what_is_committed_and_still_true_is_sent_once_in_each_phones_language(
    site, change, push_service
):
    async with users(site, 3, guests=True) as [one, other, phoneless]:
        kazakh, english = await push_service.subscribe(one, "kk"), await push_service.subscribe(other)
        everybody = [one.id, other.id, phoneless.id]
        async with change(commit=False) as undone:
            await outbox.place(undone, CALL._replace(topic="undone"), everybody)
        async with change() as done:
            for call in (
                CALL._replace(path="/replaced"),
                CALL._replace(topic="a"),
                CALL._replace(topic="b"),
                CALL,
            ):
                assert await outbox.place(done, call, everybody) == {one.id, other.id}
            await outbox.withdraw(done.db, "a")
            await outbox.withdraw(done.db, "b", [one.id])
        await all_sent(site)
    assert [call[:5] for call in kazakh.calls] == [("Аула", "Кел", "/clubs/1", "club:1", CLUB)]
    assert [(call.topic, call.body) for call in english.calls] == [("b", "<b>Come"), ("club:1", "<b>Come")]
    assert 500 < kazakh.calls[0].ttl <= 600


async def test_kinds_quiet_hours_the_cap_and_pestering(site, change, push_service):
    async def is_called(call=CALL):
        async with change() as placing:
            said = await outbox.callable_among(placing.db, call.kind, [me.id], asked_for=call.asked_for)
            called = await outbox.place(placing, call, [me.id])
        assert said == called or call.cause
        return bool(called)

    async def choose(**settings):
        return (await me.call(pb.ChangeCallSettingsRequest(**settings))).settings

    asked_for, pestering = CALL._replace(asked_for=True), CALL._replace(cause="him", seconds_between=60)
    async with users(site, 1, guests=True) as [me]:
        await push_service.subscribe(me, time_zone="Etc/GMT-12")
        await choose(turn_off=[CLUB], daily_cap=2)
        assert (await choose(turn_off=[pb.CALL_KIND_PARTNER])).kinds_off == [pb.CALL_KIND_PARTNER, CLUB]
        assert not await is_called(asked_for)

        hour = datetime.now(UTC).hour + 12
        await choose(turn_on=[CLUB], quiet_hours={"from_hour": hour % 24, "until_hour": (hour + 2) % 24})
        assert [await is_called(), await is_called(asked_for)] == [False, True]
        await me.call(pb.SetCallLocaleRequest(locale={"time_zone": "UTC"}))

        calls = (pestering, pestering, CALL, CALL, asked_for)
        assert [await is_called(call) for call in calls] == [True, False, True, False, True]
        sql(
            site,
            "UPDATE lobby.counted_calls SET created_at = now() - interval '25 h' WHERE player_id = :id",
            id=me.id,
        )
        assert await is_called(pestering)
        assert await refusal(choose(daily_cap=0)) == "bad_request"
        assert await refusal(choose(quiet_hours={"from_hour": 24})) == "bad_request"


async def test_each_answer_of_a_push_service_is_followed(site, change, push_service):
    elsewhere = push_service.new_phone(b"")
    answers = [404, 410, 413, 403, (307, {"Location": elsewhere.endpoint}), 500, (429, {"Retry-After": "2"})]
    async with users(site, len(answers), guests=True) as people:
        phones = await asyncio.gather(*map(push_service.subscribe, people))
        for phone, answer in zip(phones, answers, strict=True):
            phone.answers.append(answer)
        with capture_logs() as logged:
            async with change() as placing:
                await outbox.place(placing, CALL, [person.id for person in people])
            await all_sent(site)
        assert [len(await addresses_of(person)) for person in people] == [0, 0, 1, 1, 1, 1, 1]
    assert [(len(phone.attempts), len(phone.calls)) for phone in phones] == [(1, 0)] * 5 + [(2, 1)] * 2
    assert phones[-1].attempts[1] - phones[-1].attempts[0] >= 2
    assert elsewhere.attempts == []
    assert "/push/" not in str(logged)


async def test_a_call_that_goes_stale_while_it_waits_is_dropped(site, change, push_service):
    async with users(site, 1, guests=True) as [me]:
        phone, before = await push_service.subscribe(me), sends("stale")
        phone.answers.append((429, {"Retry-After": "600"}))
        await me.call(pb.SendTestCallRequest())
        await eventually(lambda: phone.attempts)
        sql(site, "UPDATE lobby.calls SET stale_at = now() WHERE address_id = :id", id=phone.address_id)
        await eventually(lambda: sends("stale") > before)
        await all_sent(site)
    assert (len(phone.attempts), phone.calls) == (1, [])


async def test_a_provider_that_hangs_holds_up_no_request_and_no_other_provider(site, change, push_service):
    # More than two lobbies would send at once to one provider, and than they have connections to PostgreSQL.
    crowd = 4 * BATCH
    async with users(site, 1, guests=True) as [me]:
        mine = await push_service.subscribe(me)
        hanging = [push_service.new_phone(mine.push_key) for _ in range(crowd)]
        [[details]] = sql(site, "SELECT details FROM lobby.call_addresses WHERE id = :id", id=mine.address_id)
        async with change() as placing:
            for phone in hanging:
                phone.keys, phone.answers = mine.keys, [HANG]
                address = addresses.Address("push", "hanging", phone.endpoint, "en", details=details)
                phone.address_id = await addresses.add_address(placing.db, address)
            urgent = CALL._replace(seconds_good=100)
            await outbox.place_at(placing, urgent, [phone.address_id for phone in hanging])
        await eventually(lambda: sum(len(phone.attempts) for phone in hanging) >= 2 * BATCH)
        await me.call(pb.SendTestCallRequest())
        assert (await mine.next_call()).title == "Notifications work"
        assert sum(len(phone.attempts) for phone in hanging) < crowd
        sql(site, "DELETE FROM lobby.call_addresses WHERE provider = 'hanging'")


async def test_a_call_that_replaces_one_in_flight_is_sent_after_it(site, change, push_service):
    async with users(site, 1, guests=True) as [me]:
        phone = await push_service.subscribe(me)
        phone.answers.append(HANG)
        for path in ("/first", "/second"):
            async with change() as placing:
                await outbox.place(placing, CALL._replace(path=path), [me.id])
            await eventually(lambda: phone.attempts)
        push_service.let_go.set()
        await all_sent(site)
    assert [call.path for call in phone.calls] == ["/second"]


async def test_a_sign_out_at_the_same_moment_does_not_fail_the_transaction(site, change, push_service):
    async with users(site, 1, guests=True) as [me]:
        await push_service.subscribe(me)
        async with change() as signing_out, change() as placing:
            await signing_out.db.execute(
                text("DELETE FROM lobby.sessions WHERE player_id = :id"), {"id": me.id}
            )
            assert await outbox.place(placing, CALL, [me.id]) == set()


async def test_a_subscription_lives_as_long_as_its_session(site, push_service):
    async with users(site, 2, guests=True) as [me, stranger], User(site.url) as laptop:
        phone, name = await push_service.subscribe(me), fresh_name()
        await me.register(name, PASSWORD)
        await laptop.sign_in(name, PASSWORD)
        replaced, second = await push_service.subscribe(laptop), await push_service.subscribe(laptop)
        assert replaced.address_id != second.address_id
        await stranger.call(pb.RemoveCallAddressRequest(address_id=phone.address_id))
        assert await addresses_of(me) == [phone.address_id, second.address_id]

        await laptop.call(pb.SetCallLocaleRequest(locale={"language": "ru"}))
        await me.call(pb.SendTestCallRequest())
        titles = [(await each.next_call()).title for each in (phone, second)]
        assert titles == ["Notifications work", "Уведомления работают"]
        file = (await me.call(account_pb2.ExportMyDataRequest())).file.decode()
        assert [address["language"] for address in json.loads(file)["callAddresses"]] == ["en", "ru"]
        assert [secret for secret in (phone.endpoint, phone.keys.auth.hex()) if secret in file] == []

        await laptop.call(account_pb2.SignOutRequest())
        assert await addresses_of(me) == [phone.address_id]
        # Somebody else has signed in on that phone.
        await stranger.call(phone.request())
        assert (await addresses_of(me), len(await addresses_of(stranger))) == ([], 1)


async def test_nobody_is_callable_once_banned_or_deleted_or_by_a_channel_that_is_off(site, change):
    async def callable_now(db):
        return await outbox.callable_among(db, CLUB, ids, asked_for=True)

    async with users(site, 3, guests=True) as people:
        ids = [person.id for person in people]
        await people[1].call(pb.ChangeCallSettingsRequest(daily_cap=1))
        async with change() as adding:
            for player_id in ids:
                await addresses.add_address(
                    adding.db, addresses.Address("push", "p", player_id, "en", player_id)
                )
        await ban(site, people[0])
        await people[1].call(account_pb2.DeleteAccountRequest())
    async with change(commit=False) as looking:
        assert await callable_now(looking.db) == {ids[2]}
        await delivery_store.mark_channels(looking.db, [])
        assert await callable_now(looking.db) == set()
    for table in ("call_addresses", "call_settings"):
        assert sql(site, f"SELECT 1 FROM lobby.{table} WHERE player_id = :id", id=ids[1]) == []


async def test_the_settings_of_somebody_whom_an_older_release_deleted_are_erased(site, change):
    async with users(site, 2, guests=True) as [gone, staying]:
        for person in (gone, staying):
            await person.call(pb.ChangeCallSettingsRequest(daily_cap=1))
    sql(site, "UPDATE lobby.players SET name = '' WHERE id = :id", id=gone.id)
    async with change() as sweeping:
        await personal_data.delete_expired(sweeping)
    left = "SELECT player_id FROM lobby.call_settings WHERE player_id = ANY(:ids)"
    assert sql(site, left, ids=[gone.id, staying.id]) == [(staying.id,)]


async def test_a_subscription_that_could_not_be_sent_to_is_refused(site, push_service):
    async with users(site, 1, guests=True) as [me]:
        phone = await push_service.subscribe(me)
        for endpoint in (
            phone.endpoint.replace("https", "http"),
            phone.endpoint.replace("127.0.0.1", "localhost"),
        ):
            assert await reason(me.call(phone.request(endpoint=endpoint))) == "push_service_unknown"
        assert await reason(me.call(phone.request(push_key=BrowserKeys().p256dh))) == "push_key_replaced"
        for fields in ({"p256dh": b"\4" * 65}, {"auth": b""}, {"origin": "https://a\r\nb"}):
            assert await refusal(me.call(phone.request(**fields))) == "bad_request"
        assert await addresses_of(me) == [phone.address_id]


async def test_the_stored_key_is_made_once_and_outlives_an_operators_key(site, change):
    class Lending:
        @asynccontextmanager
        async def connection(self):
            async with change() as lent:
                yield lent.db

    async with User(site.url) as visitor:
        [stored] = {(await visitor.call(pb.GetCallSettingsRequest())).push_key for _ in range(4)}
    restarted, operators = PushKeys(Lending(), b"\1" * 32), SigningKey(b"\1" * 32).public
    assert (await restarted.current()).public == operators
    assert (await restarted.find(stored)).public == stored
    assert await PushKeys(Lending(), None).find(operators) is None
