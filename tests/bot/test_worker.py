import asyncio
import random
import threading

import pytest

from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.move_search import MoveSearch
from kozel_bot.spare_cpu import LEAST_SHARE, MOST_SHARE, Throttle
from kozel_bot.worker import Priority, SearchWorker
from kozel_engine import Deal, Match


def knowledge_with_a_choice():
    match = Match(leader=0)
    match.deal(Deal.random(match.rules, random.Random(1)))
    return SeatKnowledge.in_match(match)


async def warm_worker(is_machine_busy=lambda: False):
    worker = SearchWorker(is_machine_busy)
    await worker.warm_up(0)
    # Loading the search has earned it a long rest.
    worker.throttle = Throttle()
    return worker


def noting(done, name, steps=2):
    for _ in range(steps):
        done.append(name)
        yield


async def test_a_bot_that_has_not_loaded_its_search_has_no_move_and_nothing_to_spare():
    worker = SearchWorker(lambda: False)
    assert not worker.can_spare(Priority.BACKGROUND)
    assert await worker.choose(knowledge_with_a_choice(), 1) is None


async def test_work_under_way_gives_way_to_a_turn_then_a_reader_and_puzzles_come_last():
    worker, done = await warm_worker(), []
    began, gate = threading.Event(), threading.Event()
    worker._search = lambda *_: done.append("turn")

    def background():
        began.set()
        gate.wait()
        yield
        yield from noting(done, "background")

    under_way = asyncio.create_task(worker.run_steps(background(), Priority.BACKGROUND))
    await asyncio.to_thread(began.wait)
    later = asyncio.gather(
        worker.run_steps(noting(done, "puzzles"), Priority.PUZZLES),
        worker.run_steps(noting(done, "reader"), Priority.READER),
        worker.choose(knowledge_with_a_choice(), 1),
    )
    await asyncio.sleep(0)
    assert not worker.can_spare(Priority.BACKGROUND)
    gate.set()
    await asyncio.gather(under_way, later)
    assert done == ["turn", "reader", "reader", "background", "background", "puzzles", "puzzles"]


async def test_a_turn_with_no_time_left_is_played_by_instinct():
    worker, knowledge = await warm_worker(), knowledge_with_a_choice()
    assert await worker.choose(knowledge, 0) == MoveSearch(knowledge, random.Random()).moves[0]


async def test_a_busy_machine_stops_background_work_between_two_steps_but_not_a_reader():
    done, is_over, has_looked = [], False, asyncio.Event()

    def is_busy():
        if done:
            has_looked.set()
        return bool(done) and not is_over

    worker = await warm_worker(is_busy)
    background = asyncio.create_task(worker.run_steps(noting(done, "background"), Priority.BACKGROUND))
    await has_looked.wait()
    await worker.run_steps(noting(done, "reader"), Priority.READER)
    assert done == ["background", "reader", "reader"]
    is_over = True
    await background
    assert done[3:] == ["background"]


def test_the_thread_rests_as_long_as_it_has_worked_and_turns_add_to_the_rest():
    throttle = Throttle()
    throttle.note_job(10, 10.004, 0.004)
    assert throttle.paused_until == pytest.approx(10.008)
    throttle.note_job(10.004, 10.084, 0.08)
    assert throttle.paused_until == pytest.approx(10.164)
    throttle.note_job(11, 31, 20)
    assert throttle.paused_until == 36


def test_stalls_halve_the_share_and_a_quiet_minute_gives_it_back():
    throttle = Throttle()
    throttle.note_job(0, 0.09, 0.08)
    assert throttle.share == MOST_SHARE
    throttle.note_job(0, 0.05, 0.004)
    assert throttle.share == MOST_SHARE / 2
    for _ in range(10):
        throttle.note_job(0, 0.05, 0.004)
    assert throttle.share == LEAST_SHARE
    while (now := throttle.paused_until) < 60:
        throttle.note_job(now, now + 0.004, 0.004)
    assert throttle.share == MOST_SHARE


@pytest.mark.parametrize("limit", [0.1, 0.25, 0.4])
def test_under_a_cpu_limit_work_goes_on_and_is_seldom_stopped(limit):
    """Linux gives a limited pod its share of each 100 ms, and stops it for the rest."""
    throttle, step, periods = Throttle(), 0.002, 3000
    used, stopped = [0.0] * (periods + 100), 0
    while (now := throttle.paused_until) < periods / 10:
        period, ended = int(now * 10), now + step
        if used[period] + step > limit / 10 + 1e-9:
            period += 1
            stopped, ended = stopped + period / 10 - now, period / 10 + step
        used[period] += step
        throttle.note_job(now, ended, step)
    assert stopped < 0.01 * periods / 10
    assert sum(used) > 0.5 * limit * periods / 10
