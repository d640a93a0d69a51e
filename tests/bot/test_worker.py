import asyncio
import random
import threading

from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.move_search import MoveSearch
from kozel_bot.worker import SearchWorker
from kozel_engine import Deal, Match


def knowledge_with_a_choice():
    match = Match(leader=0)
    match.deal(Deal.random(match.rules, random.Random(1)))
    return SeatKnowledge.in_match(match)


async def test_a_turn_goes_before_reviews_and_with_no_time_left_is_played_by_instinct():
    worker, knowledge = SearchWorker(), knowledge_with_a_choice()
    assert await worker.choose(knowledge, 1) is None
    await worker.warm_up(0)

    began, gate = threading.Event(), threading.Event()
    blocking = asyncio.create_task(worker.run_when_idle(lambda: (began.set(), gate.wait())))
    await asyncio.to_thread(began.wait)
    review = asyncio.create_task(worker.run_when_idle(lambda: None))
    turn = asyncio.create_task(worker.choose(knowledge, 0))
    finished = []
    for task in (review, turn):
        task.add_done_callback(finished.append)
    await asyncio.sleep(0)
    gate.set()
    await asyncio.gather(blocking, review, turn)
    assert finished == [turn, review]
    assert turn.result() == MoveSearch(knowledge, random.Random()).moves[0]
