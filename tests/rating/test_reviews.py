import asyncio

import pytest

from kozel.v1.review_pb2 import Review
from kozel_api.accuracy import JUDGE_VERSION
from kozel_bot.review_requests import ReviewResponder
from kozel_bot.worker import SearchWorker
from kozel_rating import metrics
from kozel_runtime.contracts.subjects import BACKGROUND_REVIEWS, FAILED_HEADER
from tests.rating.reviewing import BUSY, FAILS, ROUNDS, judged
from tests.refusals import refusal
from tests.waiting import eventually


def versions(answer):
    return [round_.version for round_ in answer.review.rounds], answer.rounds_left, answer.rounds_outdated


async def test_the_background_takes_rated_matches_newest_first_and_then_the_rest(reviews, bot):
    old, casual, new, newest_casual = [
        await reviews.play(rounds=1, rated=rated) for rated in (True, False, True, False)
    ]
    order = []
    for _ in range(4):
        answers = iter([judged(1), BUSY])
        bot.answer = lambda *_, answers=answers: next(answers)
        await reviews.in_background()
        order += await reviews.reviewed() - set(order)
    assert order == [new, old, newest_casual, casual]


async def test_the_background_can_be_kept_to_rated_matches_and_counts_those_that_wait(reviews, bot):
    rated, empty = await reviews.play(), await reviews.play(rounds=0)
    await reviews.play(rated=False)
    bot.answer = lambda *_: BUSY
    await reviews.in_background(only_rated=True)
    assert (await reviews.reviewed(), metrics.REVIEWS_WAITING._value.get()) == ({empty}, 1)
    bot.answer = lambda _, number: judged(number)
    await reviews.in_background(only_rated=True)
    assert (await reviews.reviewed(), metrics.REVIEWS_WAITING._value.get()) == ({empty, rated}, 0)


async def test_a_reader_takes_over_the_match_that_the_background_is_waiting_on(reviews, bot):
    match_id = await reviews.play()

    def answer(asker, number):
        bot.has_spare_cpu.clear()
        return judged(number)

    bot.answer = answer
    background = asyncio.create_task(reviews.in_background())

    async def is_waiting():
        return ("background", 2) in bot.asked

    await eventually(is_waiting)
    assert versions(await reviews.ask(match_id)) == ([JUDGE_VERSION], 2, 0)
    whole = await reviews.ask(match_id)
    assert (versions(whole), background.done()) == (([JUDGE_VERSION] * ROUNDS, 0, 0), False)
    bot.has_spare_cpu.set()
    await background
    assert bot.asked == [("background", 1), ("background", 2), ("reader", 2), ("reader", 3)]
    assert await reviews.ask(match_id) == whole


async def test_a_poll_brings_only_the_rounds_that_the_reader_lacks(reviews, bot):
    match_id = await reviews.play()
    await reviews.ask(match_id)
    for after, numbers in ((0, [1, 2, 3]), (2, [3]), (3, []), (2**32 - 1, [])):
        answer = await reviews.ask(match_id, after_round=after)
        assert [round_.number for round_ in answer.review.rounds] == numbers


@pytest.mark.parametrize("fault", ["bot", "file"])
async def test_a_match_that_cannot_be_reviewed_blocks_no_other_and_is_tried_later(reviews, bot, fault):
    sound, broken = await reviews.play(rounds=1), await reviews.play()
    if fault == "bot":
        bot.answer = lambda _, number: FAILS if number == 2 else judged(number)
    else:
        await reviews.rating.sql(f"UPDATE rating.matches SET record = '!' || record WHERE id = '{broken}'")
    await reviews.in_background()
    await reviews.in_background()
    assert await reviews.reviewed() == {sound}
    assert await reviews.rating.sql("SELECT failures FROM rating.review_jobs") == [(1,)]

    bot.answer = lambda _, number: judged(number)
    await reviews.rating.sql("UPDATE rating.matches SET record = ltrim(record, '!')")
    await reviews.rating.sql("UPDATE rating.review_jobs SET put_off_until = now()")
    await reviews.in_background()
    assert await reviews.reviewed() == {sound, broken}
    assert await reviews.rating.sql("SELECT * FROM rating.review_jobs") == []


async def test_a_reader_is_told_of_a_failure_and_does_not_repeat_it_each_second(reviews, bot):
    match_id = await reviews.play()
    bot.answer = lambda *_: FAILS
    await reviews.in_background()
    assert [(await reviews.ask(match_id)).failed for _ in range(3)] == [False, True, True]
    assert bot.asked == [("background", 1), ("reader", 1)]
    bot.answer = lambda _, number: judged(number)
    await reviews.let_leases_end()
    assert not (await reviews.ask(match_id)).failed
    assert await reviews.reviewed() == {match_id}


async def test_the_first_judges_review_opens_until_a_new_bot_has_replaced_it(reviews, bot):
    match_id = await reviews.play()
    first = Review(rounds=[judged(number, version=0) for number in range(1, ROUNDS + 1)])
    stored = first.SerializeToString().hex()
    await reviews.rating.sql(f"INSERT INTO rating.reviews VALUES ('{match_id}', '\\x{stored}', 0, now())")

    # During an upgrade, an old bot answers from the second round on.
    bot.answer = lambda _, number: judged(number, JUDGE_VERSION if number == 1 else 0)
    answer = await reviews.ask(match_id)
    assert (answer.review, versions(answer)) == (first, ([0, 0, 0], 0, 3))
    assert versions(await reviews.ask(match_id)) == ([JUDGE_VERSION, 0, 0], 0, 2)
    assert versions(await reviews.ask(match_id, after_round=1)) == ([], 0, 2)
    assert await reviews.rating.sql("SELECT number FROM rating.round_reviews") == [(1,)]

    bot.answer = lambda _, number: judged(number)
    await reviews.let_leases_end()
    await reviews.ask(match_id)
    assert versions(await reviews.ask(match_id)) == ([JUDGE_VERSION] * ROUNDS, 0, 0)
    # A rollback finds its own review.
    assert await reviews.rating.sql("SELECT encode(review, 'hex') FROM rating.reviews") == [(stored,)]


async def test_a_match_that_is_deleted_during_its_review_is_just_gone(reviews, bot):
    match_id = await reviews.play(rated=False)
    bot.has_spare_cpu.clear()
    background = asyncio.create_task(reviews.in_background())

    async def is_waiting():
        return bot.asked

    await eventually(is_waiting)
    await reviews.rating.sql("DELETE FROM rating.matches")
    bot.has_spare_cpu.set()
    await background
    assert bot.asked == [("background", 1)]
    assert await refusal(reviews.ask(match_id)) == "not_found"


async def test_a_real_bot_reviews_in_the_background_only_with_its_search_loaded_and_cpu_to_spare(reviews):
    match_id, is_busy = await reviews.play(rounds=1), False
    worker = SearchWorker(lambda: is_busy)
    responder = ReviewResponder(reviews.nats, worker)
    await responder.subscribe()
    await reviews.in_background()
    assert await reviews.reviewed() == set()
    await worker.warm_up(0)
    is_busy = True
    await reviews.in_background()
    assert await reviews.reviewed() == set()

    is_busy = False
    # Other tests do keep this machine busy, and the stalls would slow it to a crawl.
    worker.throttle.note_job, worker.throttle.paused_until = lambda *_: None, 0
    await reviews.in_background()
    [review] = (await reviews.ask(match_id)).review.rounds
    stored = await reviews.rating.accuracies("a")
    assert stored.accuracies[0].accuracy.choices == review.choices[0] > 0
    reply = await reviews.nats.client.request(BACKGROUND_REVIEWS, b"not a round", 60)
    assert (reply.data, FAILED_HEADER in reply.headers) == (b"", True)
