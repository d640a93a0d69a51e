"""Accounts on a running site, and what they commonly do."""

import asyncio
import html
import re
import secrets
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import cache

from redis import Redis
from sqlalchemy import create_engine, make_url, text

from kozel.v1 import lobby_pb2, people_pb2, queue_pb2
from kozel.v1.moderation_pb2 import ModerateRequest
from kozel_client import Client, RefusedError
from tests.command import clean_environment, run_kozel
from tests.waiting import eventually

PASSWORD = "рыба на столе"


def fresh_name(stem="Әлия"):
    return f"{stem} {secrets.randbelow(10**12)}"


class User(Client):
    id = name = code = pair_id = ""

    async def fetch_text(self, path):
        return (await self._transport.fetch("GET", path)).decode("utf-8-sig")

    async def inbox(self):
        return await self.call(lobby_pb2.GetInboxRequest())

    async def people(self):
        return await self.call(people_pb2.ListMyPeopleRequest())

    async def queue(self, **options):
        return (await self.call(queue_pb2.JoinQueueRequest(**options))).place

    async def ready_check(self):
        async def offered():
            check = (await self.inbox()).queue.ready_check
            return check.id and check

        return await eventually(offered)

    async def confirm(self):
        check = await self.ready_check()
        await self.call(queue_pb2.ConfirmMatchRequest(ready_check_id=check.id))
        return check.id

    async def invite(self, kind, **options):
        return (
            await self.call(people_pb2.InviteRequest(kind=f"INVITATION_KIND_{kind}", **options))
        ).invitation

    async def answer(self, invitation, accept=True):
        return await self.call(people_pb2.AnswerInvitationRequest(invitation_id=invitation.id, accept=accept))

    async def regard(self, other, regard):
        await self.call(people_pb2.SetRegardRequest(player_id=other.id, regard=f"REGARD_{regard}"))


@asynccontextmanager
async def users(site, count, *, guests=False):
    """Yields new accounts or guests. Afterwards they leave the pool, which a site's tests share."""

    async def arrive(person):
        player = await person.sign_in_as_guest(fresh_name())
        person.id, person.name = player.id, player.name
        if not guests:
            person.code = await person.register(person.name, PASSWORD)

    async def leave(person):
        with suppress(RefusedError):
            await person.call(queue_pb2.LeaveQueueRequest())

    async with AsyncExitStack() as closing:
        people = [await closing.enter_async_context(User(site.url)) for _ in range(count)]
        await asyncio.gather(*map(arrive, people))
        try:
            yield people
        finally:
            await asyncio.gather(*map(leave, people))
            # Their public tables then draw nobody.
            go_offline(site, *people)


async def pair_up(one, other, name=""):
    return (await other.answer(await one.invite("PAIR", name=other.name, pair_name=name))).pair


async def sit_down(people, **options):
    table = await people[0].open_table(**options)
    for seat, person in enumerate(people[1:], 1):
        table = await person.take_seat(table.id, seat)
    return table


@asynccontextmanager
async def seated(table_id, people):
    async with AsyncExitStack() as closing:
        yield await asyncio.gather(*(closing.enter_async_context(person.join(table_id)) for person in people))


async def resign(table_id, losers, leavers=()):
    """Returns once both the lobby and the archive have the result."""
    async with seated(table_id, [*losers, *leavers]) as seats:
        for seat in seats[len(losers) :]:
            await seat.leave()
        # An offer lapses when anything else happens, such as somebody's part of the shuffle.
        while not any(seat.view.HasField("outcome") for seat in seats):
            for seat in seats[: len(losers)]:
                with suppress(RefusedError):
                    await seat.resign()
    await finished(table_id, losers[0])


async def finished(table_id, person):
    async def is_finished():
        return (await person.table(table_id)).state == lobby_pb2.TABLE_STATE_FINISHED

    await eventually(is_finished)
    await person.replay(table_id, wait=True)


async def admin(site, *words):
    return await asyncio.to_thread(run_kozel, "admin", *words, env=clean_environment() | site.environment)


@cache
def _engine(postgres_url):
    """Connecting costs several times as much as a query."""
    return create_engine(make_url(postgres_url).set(drivername="postgresql+psycopg"), pool_pre_ping=True)


@contextmanager
def sql_transaction(site, statement, **values):
    with _engine(site.postgres_url).begin() as connection:
        yield connection.execute(text(statement), values)


def sql(site, statement, **values):
    with sql_transaction(site, statement, **values) as result:
        return result.all() if result.returns_rows else None


def go_offline(site, *people):
    """Makes users offline at once, without the wait of 45 s."""
    with Redis.from_url(site.redis_url) as redis:
        redis.zrem("kozel:lobby:online", *(person.id for person in people))


def long_after_any_outage(site):
    """Records an hour of uptime, which spares a test the wait for deadlines to count."""
    sql(site, "UPDATE lobby.uptime SET first_pulse_at = now() - interval '1 hour'")


def make_moderator(site, person):
    """Does what `kozel admin moderator` does, without the seconds that a process takes to start."""
    sql(site, "UPDATE lobby.players SET moderator = true WHERE id = :id", id=person.id)


async def ban(site, person):
    """Bans a user for an hour, through a moderator who is made for the purpose."""
    async with users(site, 1) as [moderator]:
        make_moderator(site, moderator)
        await moderator.call(ModerateRequest(kind="MEASURE_KIND_BAN", player_id=person.id, hours=1))


async def preview(reader, path):
    page = await reader.fetch_text(path)
    return tuple(
        html.unescape(re.search(f'"og:{name}" content="([^"]*)"', page)[1])
        for name in ("title", "description")
    )


async def places(person, table):
    return [place.player.id or place.kept_for.id for place in (await person.table(table.id)).places]
