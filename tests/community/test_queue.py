import asyncio

import pytest
from redis import Redis

from kozel.v1 import lobby_pb2, queue_pb2, rating_pb2
from kozel.v1.archive_pb2 import GetMatchRequest
from kozel_client import RefusedError
from tests.community.tournament_driver import organise
from tests.community.users import (
    admin,
    finished,
    go_offline,
    long_after_any_outage,
    pair_up,
    resign,
    seated,
    sit_down,
    sql,
    users,
)
from tests.in_process_site import passes_go_by
from tests.refusals import reason, refusal
from tests.system.playing import play_on
from tests.waiting import eventually


async def changes(person, table_id):
    reply = await person.call(GetMatchRequest(match_id=table_id))
    return {
        change.subject_id: (rating_pb2.Verdict.Name(change.verdict), change.after - change.before)
        for change in reply.rating_changes
    }


async def test_two_pairs_meet_play_a_rated_match_and_recomputing_gives_the_same_numbers(site):
    async with users(site, 4) as people:
        pairs = [await pair_up(*people[:2]), await pair_up(*people[2:])]
        tables = await asyncio.gather(
            *(one.quick_match(rated=True, pair_id=pairs[n // 2].id) for n, one in enumerate(people))
        )
        [table_id] = {table.id for table in tables}
        assert [(tables[n].your_seat - tables[n + 1].your_seat) % 4 for n in (0, 2)] == [2, 2]
        assert not any(place.bot for place in tables[0].places)
        async with seated(table_id, people) as seats:
            await asyncio.gather(*map(play_on, seats))
        await finished(table_id, people[0])
        before = await changes(people[0], table_id)
        goats = tables[0].your_seat % 2 not in seats[0].view.outcome.goats
        assert before[pairs[goats].id][1] < 0 < before[pairs[not goats].id][1]
        assert len(before) == 6
        done = await admin(site, "recompute")
        assert (done.returncode, done.stdout.endswith("Changed: 0.\n")) == (0, True)
        assert await changes(people[0], table_id) == before


async def test_the_count_is_of_those_online_and_three_are_not_given_a_bot(site):
    async with users(site, 4, guests=True) as [gone, *three]:
        assert (await gone.queue(variant="osel")).waiting == 1
        go_offline(site, gone)
        for person in three:
            await person.queue(variant="osel")
        await passes_go_by()
        place = (await three[0].inbox()).queue
        assert (place.waiting, place.HasField("ready_check")) == (3, False)
        hall = (await three[0].call(lobby_pb2.GetHallRequest())).hall
        assert [(one.variant, one.rated, one.players) for one in hall.queues] == [("osel", False, 3)]
        assert (await gone.ready_check()).confirmed == 0


async def test_what_cannot_be_queued_for_is_refused(site):
    async with users(site, 3) as people, users(site, 1, guests=True) as [guest]:
        pair = await pair_up(*people[:2])
        assert await refusal(guest.queue(rated=True)) == "account_needed"
        assert await refusal(guest.queue(variant="chess")) == "bad_rules"
        assert await refusal(people[2].queue(pair_id=pair.id)) == "forbidden"
        assert (await people[0].queue(pair_id=pair.id)).partner_offline
        await sit_down([people[1], guest], rules={"players": 2})
        assert not (await people[0].inbox()).HasField("queue")
        assert await refusal(people[0].queue(pair_id=pair.id)) == "partner_busy"
        assert await refusal(people[1].queue()) == "already_seated"


async def test_a_partners_search_is_announced_and_puts_no_third_player_out_of_the_queue(site):
    async with users(site, 3) as [me, partner, third]:
        ours, theirs = await pair_up(me, partner), await pair_up(me, third)
        await me.queue(variant="osel")
        assert not (await partner.queue(pair_id=ours.id)).started_by_partner
        assert (await me.inbox()).queue.started_by_partner
        assert await reason(third.queue(pair_id=theirs.id)) == "partner_in_other_pair"
        assert (await partner.inbox()).queue.pair.id == ours.id


async def test_scenario_10_a_join_repeated_after_a_cancel_or_a_table_changes_nothing(site):
    async with users(site, 4, guests=True) as people:
        me = people[0]
        await me.queue(request_id="first")
        await me.call(queue_pb2.LeaveQueueRequest())
        await me.call(queue_pb2.LeaveQueueRequest(request_id="overtaken"))
        for late in ("first", "overtaken"):
            await me.queue(request_id=late)
            assert not (await me.inbox()).HasField("queue")
        await asyncio.gather(*(one.queue(request_id="second") for one in people * 2))
        await me.call(queue_pb2.LeaveQueueRequest(request_id="overtaken"))
        [check_id] = set(await asyncio.gather(*(one.confirm() for one in people)))
        await me.call(queue_pb2.ConfirmMatchRequest(ready_check_id=check_id))
        await me.queue(request_id="second")
        assert await refusal(me.queue(request_id="third")) == "already_seated"
        inbox = await me.inbox()
        assert (inbox.HasField("queue"), [table.id for table in inbox.tables]) == (False, [check_id])
        await resign(check_id, [one for one in people if (await one.table(check_id)).your_seat % 2])
        await me.queue(request_id="second")
        assert not (await me.inbox()).HasField("queue")
        assert (await me.queue()).waiting == 1


@pytest.mark.parametrize("attempt", range(3))
async def test_scenario_11_queueing_alone_and_as_a_pair_and_being_invited_at_once_gives_one_seat(
    site, attempt
):
    async with users(site, 3) as [me, partner, host], users(site, 5, guests=True) as guests:
        pair = await pair_up(me, partner)
        await me.answer(await host.invite("FRIEND", name=me.name))
        table = await sit_down([host, *guests[:2]])
        invitation = await host.invite("TABLE", player_id=me.id, table_id=table.id)
        await partner.inbox()
        await asyncio.gather(me.queue(), partner.queue(pair_id=pair.id), me.queue(pair_id=pair.id))
        assert len(sql(site, "SELECT 1 FROM lobby.queue WHERE player_id = :id", id=me.id)) == 1
        await me.queue()
        assert not (await partner.inbox()).HasField("queue")
        others = guests[2:]
        await asyncio.gather(*(one.queue() for one in others))
        check = await me.ready_check()
        await asyncio.gather(*(one.confirm() for one in others))
        confirmation = me.call(queue_pb2.ConfirmMatchRequest(ready_check_id=check.id))
        await asyncio.gather(confirmation, me.answer(invitation), return_exceptions=True)

        async def settled():
            inboxes = [await one.inbox() for one in (me, *others)]
            return not any(inbox.queue.HasField("ready_check") for inbox in inboxes) and inboxes

        mine, *theirs = await eventually(settled)
        [playing] = [one.id for one in mine.tables if one.state == lobby_pb2.TABLE_STATE_PLAYING]
        assert not mine.HasField("queue")
        assert [inbox.HasField("queue") for inbox in theirs] == [playing == table.id] * 3


async def test_scenario_11_a_round_that_starts_meanwhile_gives_no_second_seat(site):
    async with users(site, 4) as people, users(site, 3, guests=True) as others:
        me, event = people[0], await organise(people[1], break_seconds=0)
        for pair in (people[:2], people[2:]):
            await event.do(add={"players": [{"id": one.id} for one in pair]})
        await asyncio.gather(*(one.queue() for one in (me, *others)))
        check = await me.ready_check()
        [game] = (await event.do(start=True)).rounds[0].games
        await asyncio.gather(
            *(one.confirm() for one in others), *(one.take_seat(game.table_id, 0) for one in people[1:])
        )
        confirmation = me.call(queue_pb2.ConfirmMatchRequest(ready_check_id=check.id))
        await asyncio.gather(confirmation, me.take_seat(game.table_id, 0), return_exceptions=True)
        assert [table.state for table in await me.my_tables()] == [lobby_pb2.TABLE_STATE_PLAYING]
        await event.do(cancel=True)


async def test_if_one_of_the_four_turns_out_to_be_seated_the_other_three_keep_their_places(site):
    async with users(site, 5, guests=True) as [busy, rival, *others]:
        long_after_any_outage(site)
        await asyncio.gather(*(one.queue() for one in (busy, *others)))
        await busy.confirm()
        # As if the lobby had crashed between starting a match and taking its player out of the queue.
        [row] = sql(
            site, "DELETE FROM lobby.queue WHERE player_id = :id RETURNING to_json(queue)::text", id=busy.id
        )
        await sit_down([busy, rival], rules={"players": 2})
        sql(
            site,
            "INSERT INTO lobby.queue SELECT * FROM json_populate_record(NULL::lobby.queue, :row)",
            row=row[0],
        )
        await asyncio.gather(*(one.confirm() for one in others))
        await eventually(lambda: not sql(site, "SELECT 1 FROM lobby.queue WHERE player_id = :id", id=busy.id))
        for inbox in [await one.inbox() for one in others]:
            assert (inbox.queue.waiting, inbox.queue.HasField("ready_check"), list(inbox.tables)) == (
                3,
                False,
                [],
            )


async def test_scenario_13_a_locked_phone_starts_no_match_and_the_others_keep_their_places(site):
    async with users(site, 5, guests=True) as [locked, *others, newcomer]:
        long_after_any_outage(site)
        await asyncio.gather(*(one.queue() for one in (locked, *others)))
        joined = sql(
            site,
            "SELECT player_id, joined_at FROM lobby.queue WHERE player_id <> :id ORDER BY 1",
            id=locked.id,
        )
        [lapsed] = set(await asyncio.gather(*(one.confirm() for one in others)))
        await eventually(
            lambda: not sql(site, "SELECT 1 FROM lobby.queue WHERE player_id = :id", id=locked.id)
        )
        assert sql(site, "SELECT player_id, joined_at FROM lobby.queue ORDER BY 1") == joined
        await locked.call(queue_pb2.ConfirmMatchRequest(ready_check_id=lapsed))
        assert [await one.my_tables() for one in (locked, *others)] == [[]] * 4
        tables = await asyncio.gather(*(one.quick_match() for one in (*others, newcomer)))
        assert len({table.id for table in tables}) == 1
        assert (await locked.queue()).waiting == 1


async def test_four_who_confirm_as_maintenance_begins_keep_their_places(site):
    async with users(site, 4, guests=True) as people:
        await asyncio.gather(*(one.queue() for one in people))
        await people[0].ready_check()
        redis = Redis.from_url(site.redis_url)
        redis.set("kozel:maintenance", 1)
        try:
            await asyncio.gather(*(one.confirm() for one in people))
            inbox = await people[0].inbox()
        finally:
            redis.delete("kozel:maintenance")
        assert (inbox.queue.waiting, inbox.queue.HasField("ready_check"), list(inbox.tables)) == (
            4,
            False,
            [],
        )


async def test_whoever_is_blocked_is_not_matched_with_the_blocker(site):
    async with users(site, 5, guests=True) as people:
        await people[0].regard(people[1], "BLOCKED")
        for person in people[:4]:
            await person.queue()
        await passes_go_by()
        assert not (await people[2].inbox()).queue.HasField("ready_check")
        await people[4].queue()
        await people[4].ready_check()
        assert sum([(await one.inbox()).queue.HasField("ready_check") for one in people[:2]]) == 1


async def test_a_leaver_loses_a_random_partner_is_spared_and_leaving_again_brings_a_wait(site):
    async with users(site, 4) as people:
        leaver = people[0]
        for _ in range(2):
            tables = await asyncio.gather(*(one.quick_match(rated=True) for one in people))
            [partner] = [
                one
                for one, table in zip(people, tables, strict=True)
                if table.your_seat == (tables[0].your_seat + 2) % 4
            ]
            await resign(tables[0].id, [partner], leavers=[leaver])
            rated = await changes(partner, tables[0].id)
            assert (rated[leaver.id][0], rated[leaver.id][1] < 0, rated[partner.id]) == (
                "VERDICT_LEFT",
                True,
                ("VERDICT_SPARED", 0),
            )
        with pytest.raises(RefusedError, match="left_too_often") as raised:
            await leaver.queue()
        assert 0 < raised.value.error.wait_seconds <= 120 * 0.5
        assert (await people[1].queue()).waiting == 1
