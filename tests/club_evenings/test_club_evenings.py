import asyncio
import json
from datetime import UTC, timedelta
from unittest.mock import AsyncMock

import pytest
from icalendar import Calendar

from kozel.v1 import account_pb2, club_pb2, tournament_pb2
from kozel.v1.call_pb2 import CALL_KIND_BOOKED_TIME, CALL_KIND_CLUB
from kozel_api.refusal import unavailable
from kozel_client import RefusedError
from kozel_lobby.club_evenings.week_tournaments import MAX_UNFINISHED
from kozel_lobby.storage.rating_client import RatingClient
from tests.calls.push_service import all_sent
from tests.club_evenings.evening_driver import club_of, starting_in
from tests.community.users import PASSWORD, User, pair_up, sql, sql_transaction
from tests.refusals import reason
from tests.waiting import eventually


def local_start(week, **later):
    return f"{week.starts_at.ToDatetime(UTC) + timedelta(**later):%Y-%m-%dT%H:%M}"


def names_in(tournament):
    entries = (entry for entry in tournament.entries if entry.state == tournament_pb2.ENTRY_STATE_IN)
    return {frozenset(player.name for player in entry.pair.players) for entry in entries}


def each_alone(*people):
    return {frozenset([person.name]) for person in people}


async def has_only(tournament, *people):
    return names_in(await tournament.get()) == each_alone(*people)


async def test_members_say_that_they_will_come_and_find_it_on_their_first_page(site):
    async with club_of(site, 3) as (club, [owner, keen, leaver]):
        assert not (await club.get(keen)).HasField("settings")
        assert await reason(club.set(starting_in(50), keen)) == "not_officer"
        week, later, *_ = (await club.set(starting_in(50), seen={})).weeks
        assert await reason(club.set(starting_in(51), seen={})) == "club_evening_changed"

        await club.attend(week, keen, keen, leaver, owner)
        await club.attend(later, leaver)
        await club.attend(week, owner, coming=False)
        assert [player.id for player in (await club.get()).weeks[0].coming] == [keen.id, leaver.id]
        await leaver.call(club_pb2.LeaveClubRequest(club_id=club.club_id))
        assert not (await leaver.inbox()).club_evenings
        await eventually(
            lambda: not sql(site, "SELECT 1 FROM lobby.attendance WHERE player_id = :id", id=leaver.id)
        )
        [line] = (await keen.inbox()).club_evenings
        assert (line.starts_at, line.coming, line.you_are_coming) == (week.starts_at, 1, True)
        export = json.loads((await keen.call(account_pb2.ExportMyDataRequest())).file)
        assert [promise["week"] for promise in export["clubEvenings"]] == [week.week]

        await club.change(week, skipped=True)
        assert (await keen.inbox()).club_evenings[0].skipped
        assert await reason(club.attend(week, owner)) == await reason(club.make(week)) == "evening_skipped"
        assert (await club.change(week)).weeks[0].coming_count == 1

        await site.run_lobby_jobs()
        assert (await club.get()).weeks[0].coming_count == 1
        await club.set(None)
        assert not (await keen.inbox()).club_evenings
        assert await reason(club.attend(week, keen)) == "club_evening_over"
        assert (await club.set(starting_in(50))).weeks[0].coming_count == 0


async def test_each_reminder_comes_once_and_none_for_a_skipped_moved_or_past_evening(site, push_service):
    async with club_of(site, 2) as (club, [owner, keen]):
        phones = [await push_service.subscribe(person) for person in (owner, keen)]

        async def heard():
            await all_sent(site)
            calls = [[" ".join(call.body.split()[:3]) for call in phone.calls] for phone in phones]
            for phone in phones:
                phone.calls.clear()
            return calls

        week = (await club.set(starting_in(23, place="Шайхана"))).weeks[0]
        await club.attend(week, keen)
        await club.remind(hours_since=2)
        await club.remind()
        await all_sent(site)
        [invitation] = phones[0].calls
        assert (invitation.kind, invitation.title) == (CALL_KIND_CLUB, "Кеш · Орбита")
        assert invitation.body.endswith(f"at {week.local_start[-5:]}. Will you come?\nWhere: Шайхана")
        assert await heard() == [["We meet on"], []]

        await club.change(week, local_start=local_start(week, hours=-22))
        assert await heard() == [["The evening is"]] * 2
        await club.remind(hours_since=2)
        await club.remind()
        await all_sent(site)
        assert [call.kind for call in phones[1].calls] == [CALL_KIND_BOOKED_TIME]
        assert await heard() == [[], ["See you on"]]

        for _ in range(2):
            await club.change(week, skipped=True)
        await club.remind(hours_since=48)
        assert await heard() == [["We do not"]] * 2

        await club.change(week, local_start=local_start(week, hours=48))
        assert await heard() == [["We meet after"]] * 2
        await club.remind(hours_since=48)
        assert await heard() == [[], []]

        # The site was down until the evening had begun.
        began = "UPDATE lobby.evening_weeks SET moved_to = now() - interval '1 minute' WHERE club_id = :id"
        sql(site, began, id=club.club_id)
        await club.remind(hours_since=48)
        assert await heard() == [[], []]
        assert (await club.get()).weeks[0].is_on


async def test_a_reminder_that_is_not_sent_yet_gives_way_to_the_news(site, push_service):
    async with club_of(site, 1) as (club, [owner]):
        phone = await push_service.subscribe(owner)
        slow = "UPDATE lobby.call_addresses SET free_at = now() + interval '1 hour' WHERE id = :id"
        sql(site, slow, id=phone.address_id)

        def unsent():
            rows = sql(site, "SELECT body FROM lobby.calls WHERE address_id = :id", id=phone.address_id)
            return [body[:9] for (body,) in rows]

        week = (await club.set(starting_in(1))).weeks[0]
        await club.attend(week, owner)
        await club.remind(hours_since=2)
        assert unsent() == ["See you o"]
        await club.change(week, skipped=True)
        assert unsent() == ["We do not"]
        await owner.call(club_pb2.LeaveClubRequest(club_id=club.club_id))
        await eventually(lambda: not unsent())


async def test_week_two_is_one_call_with_last_weeks_settings_and_deputies(site):
    async with club_of(site, 4) as (club, [owner, deputy, keen, late]):
        first, second, *_ = (await club.set(starting_in(50))).weeks
        assert await reason(club.make(first, deputy)) == "not_officer"
        chosen = {"name": "Бірінші", "partners": "PARTNERS_CHANGING", "rounds": 5, "rules": {"target": 51}}
        last = await (await club.make(first, settings=chosen)).do(appoint={"id": deputy.id})

        await club.attend(second, keen, deputy)
        made = await asyncio.gather(*(club.make(second, by) for by in (deputy, owner, deputy, owner)))
        assert len({one.id for one in made}) == 1
        tournament = await made[0].get()
        last.settings.name = "Кеш"
        assert (tournament.settings, tournament.deputies) == (last.settings, last.deputies)
        assert (tournament.organiser.id, tournament.held_on) == (owner.id, second.local_start[:10])
        assert names_in(tournament) == each_alone(keen, deputy)

        assert (await club.get(keen)).last.pair_count == 2

        await club.attend(second, late)
        await club.attend(second, keen, coming=False)
        moved = (await club.change(second, local_start=local_start(second, days=1))).weeks[1]
        tournament = await made[0].get()
        assert (names_in(tournament), tournament.held_on) == (
            each_alone(late, deputy),
            moved.local_start[:10],
        )

        await club.change(second, skipped=True)
        assert (await made[0].get()).state == tournament_pb2.TOURNAMENT_STATE_CANCELLED
        await club.change(second)
        again = await (await club.make(second)).get()
        assert (again.id != tournament.id, names_in(again)) == (True, each_alone(late, deputy))

        again = await club.make(second)
        await late.call(club_pb2.LeaveClubRequest(club_id=club.club_id))
        await eventually(lambda: has_only(again, deputy))
        assert not (await club.set(starting_in(50, in_person=False))).weeks[1].tournament_id
        assert (await again.get()).state == tournament_pb2.TOURNAMENT_STATE_CANCELLED


async def test_a_tournament_is_made_while_its_organiser_is_being_deleted(site):
    async with club_of(site, 2) as (club, [owner, officer]):
        await owner.call(
            club_pb2.SetRoleRequest(club_id=club.club_id, player_id=officer.id, role="ROLE_OFFICER")
        )
        week = (await club.set(starting_in(50))).weeks[0]
        with sql_transaction(
            site, "SELECT FROM lobby.clubs WHERE id = :id FOR NO KEY UPDATE", id=club.club_id
        ):
            making = asyncio.create_task(club.make(week, officer))
            await eventually(lambda: sql(site, "SELECT 1 FROM pg_locks WHERE NOT granted"))
            # What a deletion does next, with the club's lock in hand.
            sql(site, "SELECT FROM lobby.players WHERE id = :id FOR UPDATE NOWAIT", id=officer.id)
        assert (await (await making).get()).organiser.id == officer.id


async def test_an_online_evening_enters_the_pairs_that_will_come_and_starts_at_its_time(site):
    async with club_of(site, 4) as (club, people):
        pairs = [await pair_up(*people[:2]), await pair_up(*people[2:])]
        week = (await club.set(starting_in(50, in_person=False))).weeks[0]
        await club.attend(week, *people[:3])
        made = await club.make(week)
        assert (await club.owner.inbox()).club_evenings[0].tournament_id == made.id
        tournament = await made.get()
        assert ([entry.pair.id for entry in tournament.entries], tournament.starts_at) == (
            [pairs[0].id],
            week.starts_at,
        )

        await club.attend(week, people[3])
        await club.attend(week, people[0], coming=False)
        moved = (await club.change(week, local_start=local_start(week, hours=1))).weeks[0]
        tournament = await made.get()
        assert names_in(tournament) == {frozenset(person.name for person in people[2:])}
        assert tournament.starts_at == moved.starts_at != week.starts_at

        await people[2].call(tournament_pb2.WithdrawEntryRequest(tournament_id=made.id))
        assert [one.id for one in (await club.get()).weeks[0].coming] == [people[1].id, people[3].id]
        await people[2].call(
            tournament_pb2.EnterTournamentRequest(tournament_id=made.id, pair_id=pairs[1].id)
        )
        assert (await club.get(people[2])).weeks[0].you_are_coming

        await club.attend(week, people[0])
        await made.do(start=True)
        assert await reason(club.change(week, skipped=True)) == "evening_has_started"
        assert not (await club.get()).weeks[0].skipped
        await made.do(cancel=True)


async def test_a_promise_is_entered_even_if_the_lobby_fails_just_after_storing_it(site, monkeypatch):
    async with club_of(site, 2) as (club, people):
        pair = await pair_up(*people)
        week = (await club.set(starting_in(50, in_person=False))).weeks[0]
        made = await club.make(week)
        with monkeypatch.context() as failing:
            failing.setattr(RatingClient, "points_of", AsyncMock(side_effect=unavailable("this lobby")))
            await club.attend(week, *people)
            assert not (await made.get()).entries
        sql(site, "UPDATE lobby.departures SET retry_at = now() WHERE kind = 'PromisesToEnter'")
        await eventually(
            lambda: not sql(site, "SELECT 1 FROM lobby.departures WHERE :id = ANY(ids)", id=made.id)
        )
        assert [entry.pair.id for entry in (await made.get()).entries] == [pair.id]
        await made.do(cancel=True)


async def test_evenings_that_came_to_nothing_make_room_for_the_next(site):
    async with club_of(site, 1) as (club, _):
        weeks = (await club.set(starting_in(50))).weeks
        made = [await club.make(week) for week in weeks[:MAX_UNFINISHED]]
        assert await reason(club.make(weeks[MAX_UNFINISHED])) == "too_many_evenings"
        await made[0].do(held_on="2020-01-01")
        long_ago = "UPDATE lobby.evening_weeks SET week = week - 28 WHERE tournament_id = :id"
        sql(site, long_ago, id=made[0].id)
        await club.make(weeks[MAX_UNFINISHED])
        cancelled = [(await one.get()).state == tournament_pb2.TOURNAMENT_STATE_CANCELLED for one in made[:2]]
        assert cancelled == [True, False]


async def test_a_members_calendar_follows_the_evening_for_as_long_as_they_are_one(site):
    async with club_of(site, 2) as (club, [_, member]), User(site.url) as calendar_app:
        weeks = (await club.set(starting_in(50, place="Абая, 5; во дворе"))).weeks
        path = f"/calendar/club-{(await club.get(member)).calendar_key}.ics"

        async def entries():
            return Calendar.from_ical(await calendar_app.fetch_text(path)).walk("VEVENT")

        with pytest.raises(RefusedError, match="calendar"):
            await calendar_app.fetch_text(f"/calendar/club-{club.club_id}-{member.id}-guess.ics")
        before = await entries()
        assert [one["dtstart"].dt for one in before] == [week.starts_at.ToDatetime(UTC) for week in weeks]
        assert before[0]["location"] == "Абая, 5; во дворе"
        await club.change(weeks[1], skipped=True)
        after = await entries()
        assert [one["status"] for one in after[:3]] == ["CONFIRMED", "CANCELLED", "CONFIRMED"]
        assert (after[1]["uid"], after[1]["sequence"]) == (before[1]["uid"], before[1]["sequence"] + 1)
        await club.set(None)
        assert {one["status"] for one in await entries()} == {"CANCELLED"}

        ban = "UPDATE lobby.players SET banned_until = now() + :hours * interval '1 hour' WHERE id = :id"
        sql(site, ban, hours=1, id=member.id)
        with pytest.raises(RefusedError, match="calendar"):
            await entries()
        sql(site, ban, hours=0, id=member.id)
        assert await entries()

        await club.set(starting_in(50))
        await member.call(account_pb2.ChangePasswordRequest(password=PASSWORD, new_password=f"{PASSWORD} 2"))
        with pytest.raises(RefusedError, match="calendar"):
            await entries()
        path = f"/calendar/club-{(await club.get(member)).calendar_key}.ics"
        assert await entries()

        await member.call(club_pb2.LeaveClubRequest(club_id=club.club_id))
        with pytest.raises(RefusedError, match="calendar"):
            await entries()
