import asyncio

from kozel.v1.review_pb2 import GetReviewRequest
from tests.refusals import refusal
from tests.stack import down
from tests.system.playing import SHORT, live_match
from tests.waiting import eventually


async def test_a_review_waits_for_the_match_and_for_a_bot_and_is_then_kept(quick_stack):
    async with live_match(quick_stack.url, SHORT, turn_seconds=0) as table:
        client, asking = table.clients[0], GetReviewRequest(match_id=table.id)
        assert await refusal(client.call(asking)) == "not_found"
        await table.finish()
        await client.download(table.id, wait=True)
        rounds = len(table.seats[0].view.rounds)

        async def finished():
            await asyncio.sleep(0.2)
            answers = await asyncio.gather(*(client.call(asking) for _ in range(2)))
            return not answers[-1].rounds_left and answers[-1]

        async with down(quick_stack, "bot-0"):
            assert (await client.call(asking)).rounds_left == rounds
        answer = await eventually(finished)
        assert [round_.number for round_ in answer.review.rounds] == list(range(1, rounds + 1))
        async with down(quick_stack, "bot-0"):
            assert await client.call(asking) == answer
