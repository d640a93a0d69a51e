"""A player who has used the whole site is exported, and then deleted."""

import asyncio
import json

import pytest

from kozel.v1 import (
    account_pb2,
    club_pb2,
    meeting_pb2,
    moderation_pb2,
    pool_pb2,
    progress_pb2,
    roster_pb2,
    talk_pb2,
    telegram_pb2,
)
from tests.arrangements.driver import challenge
from tests.club_evenings.evening_driver import club_of, starting_in
from tests.community.stored_data import IMPERSONAL, PERSONAL, tables_with
from tests.community.tournament_driver import organise
from tests.community.users import (
    PASSWORD,
    fresh_name,
    make_moderator,
    pair_up,
    resign,
    sit_down,
    sql,
    sql_transaction,
    users,
)
from tests.meetings.booking_driver import book
from tests.puzzles.solving import attempt, shipped
from tests.refusals import refusal
from tests.roster.roster_driver import play_round, typed
from tests.telegram.linking import linked_chat
from tests.waiting import eventually

# These are empty for the player below, and have tests beside their features.
NOT_REACHED = {"waitNotes", "ratingNotices", "accuracies"}


def test_every_table_has_a_place(site):
    listing = "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname IN ('lobby', 'rating')"
    assert {name for [name] in sql(site, listing)} == PERSONAL.keys() | IMPERSONAL
    assert [name for name, place in PERSONAL.items() if bool(place.exported_as) == bool(place.left_out)] == []


async def play_and_meet(site, me, others, words):
    pair, opponents = await pair_up(me, others[1], words), await pair_up(others[0], others[2])
    table = await sit_down([me, *others], rated=True)
    await resign(table.id, others[0::2])
    await me.call(talk_pb2.SayRequest(table_id=table.id, text=words))
    await me.call(moderation_pb2.ReportPlayerRequest(player_id=others[0].id, reason=1))
    await me.call(progress_pb2.ShowProgressRequest(shown=True))
    await me.call(attempt(shipped()[0]))
    await me.invite("PAIR", pair_name=words)
    await (await organise(others[0])).enter(me, pair)
    await (await book(site, me)).come(others[0])
    await challenge(site, me, pair, opponents, seconds_ahead=7200)
    evening = (await me.call(meeting_pb2.GetEveningRequest())).evening
    await me.call(meeting_pb2.AttendEveningRequest(starts_at=evening.starts_at, coming=True))
    await me.queue()
    await me.call(pool_pb2.CallMeRequest(seconds=3600))


async def run_a_club(evening, me, words, telegram):
    await evening.attend((await evening.set(starting_in(50))).weeks[0], me)
    await me.call(club_pb2.AnnounceRequest(club_id=evening.club_id, text=words))
    added = await me.call(roster_pb2.AddPeopleRequest(club_id=evening.club_id, names=["Ержан"]))
    await me.call(roster_pb2.ClaimPersonRequest(person_id=added.people[0].person_id))
    in_person = await organise(me, in_person=True, club_id=evening.club_id)
    await in_person.do(add={"name": words, "players": [{"name": me.name}, {"name": "Олег"}]})
    group = telegram.chat(title="Наш двор")
    group.open((await me.call(telegram_pb2.StartTelegramGroupLinkRequest(club_id=evening.club_id))).url)
    await group.next_message()


async def test_what_is_kept_of_a_player_is_exported_and_then_erased(site, telegram, push_service):
    async with club_of(site, 4) as (evening, [me, *others]):
        words = fresh_name("Сөз")
        await push_service.subscribe(me)
        await linked_chat(telegram, me)
        await play_and_meet(site, me, others, words)
        await run_a_club(evening, me, words, telegram)
        await me.call(account_pb2.ChangePasswordRequest(password=PASSWORD, new_password=PASSWORD))
        await linked_chat(telegram, me)
        make_moderator(site, others[0])
        await others[0].call(
            moderation_pb2.ModerateRequest(kind="MEASURE_KIND_MUTE", player_id=me.id, hours=1)
        )

        export = json.loads((await me.call(account_pb2.ExportMyDataRequest())).file)
        parts = {place.exported_as for place in PERSONAL.values() if place.exported_as}
        assert {part for part in parts if not export[part]} <= NOT_REACHED
        assert tables_with(site, me.id) <= PERSONAL.keys()
        assert {"lobby.announcements", "lobby.tournaments"} <= tables_with(site, words)

        await me.call(account_pb2.DeleteAccountRequest(password=PASSWORD))
        await eventually(lambda: not sql(site, "SELECT FROM lobby.departures WHERE :id = ANY(ids)", id=me.id))
    assert [name for name in tables_with(site, me.id) if not PERSONAL[name].stays] == []
    assert tables_with(site, me.name) | tables_with(site, words) == set()


async def test_a_moderators_correction_erases_the_names_that_a_tournament_no_longer_shows(site):
    async with users(site, 2) as [organiser, moderator]:
        make_moderator(site, moderator)
        asker, misspelt, deleted = (fresh_name() for _ in range(3))
        evening = await organise(organiser, in_person=True)
        await evening.do(add={"players": [{"name": misspelt}, {"name": "Олег"}]})
        await evening.do(add={"name": deleted})
        await evening.do(delete=2)
        await evening.do(rename={"entry": 1, "pair": {"players": [{"name": asker}, {"name": "Олег"}]}})
        await evening.do(cancel=True)
        assert all(tables_with(site, name) for name in (asker, misspelt, deleted))
        await evening.do(
            moderator, rename={"entry": 1, "pair": {"players": [{"name": "Гость"}, {"name": "Олег"}]}}
        )
        added, *_ = await evening.log(organiser)
    assert [one.name for one in added.deed.add.players] == ["…", "Олег"]
    assert [tables_with(site, name) for name in (asker, misspelt, deleted)] == [set()] * 3


async def test_a_moderator_erases_the_name_of_a_player_who_played_and_was_replaced(site):
    async with users(site, 2) as [organiser, moderator]:
        make_moderator(site, moderator)
        asker = fresh_name()
        evening = await organise(organiser, in_person=True, rounds=2, break_seconds=600)
        for pair in (typed(asker, "Олг"), typed("Ким", "Ли")):
            await evening.do(add=pair)
        await play_round(evening)
        await evening.do(substitute={"entry": 1, "player": {"name": "Дана"}})
        renamed = await evening.do(moderator, rename={"entry": 1, "round": 1, "pair": typed("Гость", "Олег")})
    entry = renamed.entries[0]
    lineups = [[one.name for one in pair.players] for pair in (entry.earlier[0].pair, entry.pair)]
    assert lineups == [["Гость", "Олег"], ["Дана", "Олег"]]
    assert tables_with(site, asker) == set()


@pytest.mark.parametrize(
    ("act", "refused_as"),
    [
        (lambda me, _, table: me.call(talk_pb2.SayRequest(table_id=table.id, text="Hi")), "not_signed_in"),
        (lambda me, other, _: me.regard(other, "BLOCKED"), "not_signed_in"),
        (lambda me, other, _: other.regard(me, "BLOCKED"), "not_found"),
    ],
    ids=["remark", "block", "being blocked"],
)
async def test_nothing_is_stored_about_a_player_who_is_being_erased(site, act, refused_as):
    async with users(site, 2, guests=True) as [me, other]:
        table = await me.open_table()
        with sql_transaction(site, "UPDATE lobby.players SET name = '' WHERE id = :id", id=me.id):
            acting = asyncio.create_task(act(me, other, table))
            await eventually(lambda: acting.done() or sql(site, "SELECT 1 FROM pg_locks WHERE NOT granted"))
        assert await refusal(acting) == refused_as
