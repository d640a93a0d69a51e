"""The lobby's jobs that delete or close data: what goes, and what must stay."""

import secrets

import pytest

from kozel.v1 import lobby_pb2
from kozel_engine import Rules
from tests.community.users import (
    ban,
    long_after_any_outage,
    pair_up,
    resign,
    sit_down,
    sql,
    sql_transaction,
    users,
)
from tests.refusals import refusal
from tests.waiting import eventually

TWO = Rules(players=2)
# For each table: how long a row is kept, and the columns of a row that belongs to a player.
RETAINED = {
    "spent_requests": ("1 day", "(id) VALUES (:player)"),
    "ended_sessions": ("12 hours", "(id) VALUES (:player)"),
    "leavings": ("7 days", "(player_id, table_id) VALUES (:player, :table)"),
    "remarks": (
        "30 days",
        "(table_id, speaker_id, phrase, text, request_id) VALUES (:table, :player, 1, '', :player)",
    ),
    "reports": ("90 days", "(id, reporter_id, player_id, report) VALUES (:player, :player, :player, '')"),
    "known_addresses": ("90 days", "(player_id, address_hash) VALUES (:player, '')"),
    "replaced_secrets": ("10 minutes", "(player_id) VALUES (:player)"),
    "downloads": ("1 hour", "(id, session) SELECT :player, id FROM lobby.sessions WHERE player_id = :player"),
    "invitations": ("30 days", "(id, kind, sender_id, pair_name) VALUES (:player, 1, :player, '')"),
}
# Rows are made this much older or younger than a limit. No test lasts as long.
OVER, UNDER = "1 second", "-5 minutes"


def mentioning(name):
    return f"{name}::text LIKE '%' || :key || '%'"


def has_row(site, name, key):
    return bool(sql(site, f"SELECT FROM lobby.{name} WHERE {mentioning(name)}", key=key))


def set_age(site, name, key, limit, margin, column="created_at"):
    moment = f"now() - interval '{limit}' - interval '{margin}'"
    assert sql(
        site, f"UPDATE lobby.{name} SET {column} = {moment} WHERE {mentioning(name)} RETURNING 1", key=key
    )


def state_of(site, table):
    """Returns None for a table that has been deleted."""
    for [state] in sql(site, "SELECT state FROM lobby.tables WHERE id = :id", id=table.id):
        return lobby_pb2.TableState.Name(state).removeprefix("TABLE_STATE_")
    return None


async def run_jobs_until(site, condition):
    """On a busy machine a late pulse can count as an outage, and then the jobs close nothing."""

    async def holds():
        long_after_any_outage(site)
        await site.run_lobby_jobs()
        return condition()

    await eventually(holds, 20)


@pytest.mark.parametrize("name", RETAINED)
async def test_a_row_is_deleted_after_its_time_and_not_before(site, name):
    life, row = RETAINED[name]
    async with users(site, 3, guests=True) as [host, old, young]:
        table = await host.open_table()
        for user, margin in ((old, OVER), (young, UNDER)):
            insert = f"INSERT INTO lobby.{name} {row}".replace(":player", "CAST(:player AS text)")
            sql(site, insert, player=user.id, table=table.id)
            set_age(site, name, user.id, life, margin)
        await site.run_lobby_jobs()
        assert [has_row(site, name, user.id) for user in (old, young)] == [False, True]
        # The row is a stub, which other tests of this site could not read.
        sql(site, f"DELETE FROM lobby.{name} WHERE {mentioning(name)}", key=young.id)


async def test_a_finished_table_is_deleted_after_30_days_and_its_match_stays_in_the_archive(site):
    async with users(site, 2, guests=True) as two:
        tables = []
        for margin in (OVER, UNDER):
            tables.append(table := await sit_down(two, rules=TWO))
            await resign(table.id, two[:1])
            set_age(site, "tables", table.id, "30 days", margin)
        tables.append(live := await sit_down(two, rules=TWO, turn_seconds=0))
        set_age(site, "tables", live.id, "30 days", OVER)
        await site.run_lobby_jobs()
        assert [state_of(site, table) for table in tables] == [None, "FINISHED", "PLAYING"]
        assert [has_row(site, "places", table.id) for table in tables] == [False, True, True]
        assert (await two[0].replay(tables[0].id)).table_id == tables[0].id


async def test_a_held_name_is_let_go_when_its_time_is_up_and_one_taken_away_never(site):
    async with users(site, 3, guests=True) as three:
        for user, until in zip(three, ("now()", "now() + interval '5 minutes'", "NULL"), strict=True):
            hold = f"(player_id, name_hash, shape_hash, until) VALUES (:id, :hash, :hash, {until})"
            sql(site, f"INSERT INTO lobby.held_names {hold}", id=user.id, hash=secrets.token_hex())
        await site.run_lobby_jobs()
        assert [has_row(site, "held_names", user.id) for user in three] == [False, True, True]


async def test_a_banned_session_is_kept_only_while_the_ban_lasts(site):
    async with users(site, 2) as [served, serving]:
        for user in (served, serving):
            await ban(site, user)
        assert has_row(site, "banned_sessions", served.id)
        sql(site, "UPDATE lobby.players SET banned_until = now() WHERE id = :id", id=served.id)
        await site.run_lobby_jobs()
        assert [has_row(site, "banned_sessions", user.id) for user in (served, serving)] == [False, True]


async def test_a_table_that_has_not_filled_in_a_day_is_closed_and_no_other(site):
    async with users(site, 6, guests=True) as [host, patient, *four]:
        stale, recent = await host.open_table(), await patient.open_table()
        playing = await sit_down(four[:2], rules=TWO, turn_seconds=0)
        finished = await sit_down(four[2:], rules=TWO)
        await resign(finished.id, four[2:3])
        tables = (stale, recent, playing, finished)
        for table in tables:
            set_age(site, "tables", table.id, "24 hours", UNDER if table is recent else OVER)
        await run_jobs_until(site, lambda: state_of(site, stale) is None)
        assert [state_of(site, table) for table in tables] == [None, "GATHERING", "PLAYING", "FINISHED"]
        assert (await refusal(host.table(stale.id)), await host.my_tables()) == ("not_found", [])


async def test_no_table_is_closed_just_after_an_outage(site):
    async with users(site, 1, guests=True) as [host]:
        stale = await host.open_table()
        sql(site, "UPDATE lobby.uptime SET first_pulse_at = now()")
        set_age(site, "tables", stale.id, "2 days", OVER)
        await site.run_lobby_jobs()
        assert state_of(site, stale) == "GATHERING"
        await run_jobs_until(site, lambda: state_of(site, stale) is None)


async def test_idle_guests_are_erased_with_what_was_theirs_and_the_others_match_stays(site):
    async with users(site, 3, guests=True) as [idle, also_idle, recent], users(site, 2) as accounts:
        played = await sit_down([idle, recent], rules=TWO)
        await resign(played.id, [idle])
        await idle.regard(recent, "MUTED")
        waiting, pair = await also_idle.open_table(), await pair_up(*accounts)
        # A visit is noted once a day, so the limit of 365 days has a day added.
        for user in (idle, also_idle, recent, *accounts):
            set_age(site, "players", user.id, "366 days", UNDER if user is recent else OVER, "seen_at")
        await site.run_lobby_jobs()

        for user in (idle, also_idle):
            assert sql(site, "SELECT name FROM lobby.players WHERE id = :id", id=user.id) == [("",)]
            assert [has_row(site, name, user.id) for name in ("sessions", "regards")] == [False, False]
        assert state_of(site, waiting) is None
        assert [(await user.me()).name for user in (recent, *accounts)] == [
            user.name for user in (recent, *accounts)
        ]
        assert [mine.pair.id for mine in (await accounts[0].people()).pairs] == [pair.id]
        assert [seat.player.name for seat in (await recent.replay(played.id)).seats] == ["", recent.name]


async def test_an_idle_guest_who_is_just_coming_back_or_is_in_a_match_stays_and_holds_up_nobody(site):
    async with users(site, 3, guests=True) as [returning, playing, idle]:
        table = await playing.open_table(practice=True)
        visit = "UPDATE lobby.players SET seen_at = now() WHERE id = :id"
        for user in (returning, playing, idle):
            set_age(site, "players", user.id, "366 days", OVER, "seen_at")
        with sql_transaction(site, visit, id=returning.id):
            await site.run_lobby_jobs()

        name = "SELECT name FROM lobby.players WHERE id = :id"
        names = [sql(site, name, id=user.id)[0][0] for user in (returning, playing, idle)]
        assert names == [returning.name, playing.name, ""]
        sql(site, visit, id=playing.id)
        await resign(table.id, [playing])
