import pytest

from kozel.v1 import moderation_pb2, people_pb2, rating_pb2
from kozel.v1 import talk_pb2 as pb
from kozel.v1.moderation_pb2 import (
    ListMeasuresRequest,
    ListReportsRequest,
    ModerateRequest,
    ReportPlayerRequest,
)
from kozel_client import RefusedError
from tests.community.users import PASSWORD, admin, fresh_name, pair_up, resign, sit_down, users
from tests.json_frames import ask, json_socket, next_with
from tests.refusals import refusal


def say(person, table, text=None, **options):
    return person.call(
        pb.SayRequest(table_id=table.id, **({"text": text} if text is not None else {}), **options)
    )


async def heard(person, table):
    remarks = (await person.call(pb.ListRemarksRequest(table_id=table.id))).remarks
    return [remark.text or pb.Phrase.Name(remark.phrase) for remark in remarks]


async def test_a_private_table_has_free_chat_for_those_seated(site):
    async with (
        users(site, 3, guests=True) as [one, other, outsider],
        json_socket(site.url, other.token) as socket,
    ):
        table = await sit_down([one, other])
        await ask(socket, {"listen": {"inbox": True}}, "inboxChanged")
        for _ in range(2):
            await say(one, table, "<b>Сәлем</b>\n\u202e!\0", request_id="once")
        assert await next_with(socket, "talkChanged") == {"tableId": table.id}
        assert await heard(other, table) == ["<b>Сәлем</b> !"]
        assert (
            await refusal(say(one, table, "x" * 201)) == await refusal(say(one, table, " ")) == "bad_request"
        )
        assert (
            await refusal(say(outsider, table, "6-6")) == await refusal(heard(outsider, table)) == "forbidden"
        )
        await other.regard(one, "MUTED")
        assert (await heard(other, table), len(await heard(one, table))) == ([], 1)


async def test_rated_play_has_a_few_phrases_and_no_way_round_them(site):
    async with users(site, 5) as [*people, prompter]:
        me = people[0]
        side_table, table = await sit_down(people[0::2]), await sit_down(people, rated=True)
        assert (
            await refusal(say(me, table, "I have 6-6"))
            == await refusal(say(me, side_table, "6-6"))
            == "phrases_only"
        )
        assert await refusal(me.invite("PAIR", name=people[2].name, pair_name="6-6")) == "phrases_only"
        await prompter.take_seat(side_table.id, 3)
        await say(prompter, side_table, "Play the six")
        assert await heard(me, side_table) == []
        assert await refusal(say(me, table, phrase=99)) == "bad_request"
        for _ in range(4):
            await say(me, table, phrase=pb.PHRASE_HELLO)
        assert await refusal(say(me, table, phrase=pb.PHRASE_HELLO)) == "rate_limited"
        await resign(table.id, people[1::2])
        assert await heard(me, side_table) == ["Play the six"]
        await say(me, table, "Тағы ойнайық")
        assert await heard(people[1], table) == ["PHRASE_HELLO"] * 4 + ["Тағы ойнайық"]


async def test_a_moderator_sees_a_report_with_its_match_and_each_measure_works_and_is_logged(site):
    async with users(site, 5) as [moderator, *four]:
        reporter, rude = four[:2]
        pair = await pair_up(rude, four[3], "Rude name")
        table = await sit_down(four, rated=True)
        await resign(table.id, four[0::2])
        await say(rude, table, "Something rude")
        report = ReportPlayerRequest(
            player_id=rude.id, reason="REPORT_REASON_ABUSE", text="See chat", table_id=table.id
        )
        assert await refusal(moderator.call(report)) == "forbidden"
        for _ in range(2):
            await reporter.call(report)

        def moderate(kind, **options):
            return moderator.call(ModerateRequest(kind=f"MEASURE_KIND_{kind}", **options))

        async def reports():
            listed = (await moderator.call(ListReportsRequest())).reports
            return [one for one in listed if one.player.id == rude.id]

        async def is_listed():
            board = await moderator.call(rating_pb2.GetLeaderboardRequest(pairs=True))
            return pair.id in [leader.pair.id for leader in board.leaders]

        for request in (ListReportsRequest(), ListMeasuresRequest(), ModerateRequest()):
            assert await refusal(moderator.call(request)) == "forbidden"
        assert "no such player" in (await admin(site, "moderator", "nobody", "on")).stderr
        assert (
            await admin(site, "moderator", moderator.name, "on")
        ).stdout == f"{moderator.name} is a moderator.\n"
        [seen] = await reports()
        assert (seen.player.name, seen.table_id, [remark.text for remark in seen.remarks]) == (
            rude.name,
            table.id,
            ["Something rude"],
        )

        await moderate("MUTE", player_id=rude.id, hours=1, report_id=seen.id, note="First time")
        assert await reports() == []
        assert await refusal(say(rude, table, "More")) == "muted"
        assert (
            await refusal(rude.call(people_pb2.RenamePairRequest(pair_id=pair.id, name="Ruder"))) == "muted"
        )
        new_name = fresh_name("Player")
        assert await refusal(moderate("RENAME", player_id=rude.id, new_name=reporter.name)) == "name_taken"
        await moderate("RENAME", player_id=rude.id, new_name=new_name)
        await moderate("RENAME", pair_id=pair.id)
        assert (await reporter.call(people_pb2.GetPairRequest(pair_id=pair.id))).pair.name == ""

        async with json_socket(site.url, rude.token) as socket:
            await ask(socket, {"ping": {}}, "heartbeat")
            await moderate("BAN", player_id=rude.id, hours=24)
            assert (await next_with(socket, "error"))["code"] == "ERROR_CODE_NOT_SIGNED_IN"
        with pytest.raises(RefusedError, match="banned") as raised:
            await rude.sign_in(new_name, PASSWORD)
        assert 86_000 < raised.value.error.wait_seconds <= 86_400
        assert not await is_listed()
        await moderate("BAN", player_id=rude.id, hours=0)
        assert (await rude.sign_in(rude.name, PASSWORD)).name == new_name
        assert await is_listed()

        log = (await moderator.call(ListMeasuresRequest())).measures[:6]
    assert [
        (moderation_pb2.MeasureKind.Name(one.kind)[13:], one.moderator.id, one.hours, one.old_name)
        for one in reversed(log)
    ] == [
        ("APPOINT", "", 0, ""),
        ("MUTE", moderator.id, 1, ""),
        ("RENAME", moderator.id, 0, rude.name),
        ("RENAME", moderator.id, 0, "Rude name"),
        ("BAN", moderator.id, 24, ""),
        ("BAN", moderator.id, 0, ""),
    ]


async def test_phrases_for_waiting_are_said_only_until_the_match_starts(site):
    async with users(site, 2, guests=True) as [host, other]:
        table = await host.open_table(rules={"players": 2})
        await say(host, table, phrase="PHRASE_WAIT_FIVE_MINUTES")
        await other.take_seat(table.id, 1)
        assert await refusal(say(host, table, phrase="PHRASE_CALLING_A_FRIEND")) == "already_started"
        assert await heard(other, table) == ["PHRASE_WAIT_FIVE_MINUTES"]
