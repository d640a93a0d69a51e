import asyncio
import random
import threading

from kozel_bot.judge import Judge
from kozel_bot.outlook import Outlook
from kozel_bot.thinker import Thinker
from kozel_engine import Deal, Match


def outlook_with_a_choice():
    match = Match(leader=0)
    match.deal(Deal.random(match.rules, random.Random(1)))
    return Outlook.in_match(match)


async def test_a_turn_goes_before_reviews_and_with_no_time_left_is_played_by_instinct():
    thinker, outlook = Thinker(), outlook_with_a_choice()
    assert await thinker.choose(outlook, 1) is None
    await thinker.warm_up(0)

    began, gate = threading.Event(), threading.Event()
    holding = asyncio.create_task(thinker.in_spare_time(lambda: (began.set(), gate.wait())))
    await asyncio.to_thread(began.wait)
    review = asyncio.create_task(thinker.in_spare_time(lambda: None))
    turn = asyncio.create_task(thinker.choose(outlook, 0))
    finished = []
    for task in (review, turn):
        task.add_done_callback(finished.append)
    await asyncio.sleep(0)
    gate.set()
    await asyncio.gather(holding, review, turn)
    assert finished == [turn, review]
    assert turn.result() == Judge(outlook, random.Random()).moves[0]
