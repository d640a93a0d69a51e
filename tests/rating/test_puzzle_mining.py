"""Asking the bots for puzzles in public matches, over a real NATS."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from kozel.internal.v1.puzzle_store_pb2 import MinedRound, RoundToMine
from kozel.v1.review_pb2 import RoundReview
from kozel_api.accuracy import JUDGE_VERSION
from kozel_rating.puzzles import store
from kozel_rating.puzzles.mining import PuzzleMining
from kozel_runtime.contracts.subjects import PUZZLE_SEARCHES
from kozel_runtime.workers import Workers
from tests.puzzles.solving import shipped
from tests.rating.results import NOW

EARLIER = NOW - timedelta(hours=1)


def with_a_clear_choice_in_odd_rounds(asker, number):
    candidates = [{"chance": 0.5 + number % 2 / 4}, {"chance": 0.5}]
    return RoundReview(number=number, version=JUDGE_VERSION, decisions=[{"candidates": candidates}])


class Searches:
    """A bot that finds a new puzzle in every round, and the rating replicas that ask it."""

    def __init__(self, reviews):
        self.reviews, self.asked, self.is_busy = reviews, [], False

    async def answer(self, message):
        self.asked.append(RoundToMine.FromString(message.data))
        found = MinedRound(done=True, puzzles=[shipped()[len(self.asked)]])
        await message.respond(b"" if self.is_busy else found.SerializeToString())

    async def play(self, *, public=True, at=EARLIER, **details):
        await self.reviews.play(public=public, at=at, **details)
        await self.reviews.in_background()

    async def run(self, most=100):
        rating = self.reviews.rating
        mining = PuzzleMining(rating.database, rating.archive, self.reviews.nats, Workers(processes=1), most)
        await mining.search_for_puzzles()
        return [[played.number for played in asked.rounds] for asked in self.asked]


@pytest.fixture
async def searches(reviews, bot):
    bot.answer = with_a_clear_choice_in_odd_rounds
    made = Searches(reviews)
    await reviews.nats.client.subscribe(PUZZLE_SEARCHES, cb=made.answer)
    return made


async def test_each_promising_round_is_searched_once_by_one_replica_and_its_puzzle_served(searches, rating):
    await searches.play()
    assert await searches.run() == [[1]]
    await asyncio.gather(searches.run(), searches.run())
    assert await searches.run() == [[1], [2, 3]]
    assert [asked.review.number for asked in searches.asked] == [1, 3]
    async with rating.database.transaction() as db:
        assert await store.choose_next(db, "a", 1500, 0, [shipped()[1].id]) == shipped()[2].id


async def test_private_fresh_unreviewed_and_house_rules_matches_are_not_searched(searches):
    await searches.play(public=False)
    await searches.play(at=datetime.now(UTC))
    await searches.play(rated=False, target=125)
    await searches.reviews.play(public=True, at=EARLIER)
    assert await searches.run() == []


async def test_a_round_is_asked_for_again_after_a_busy_bot_and_the_search_stops_at_the_limit(
    searches, rating
):
    await searches.play()
    searches.is_busy = True
    await searches.run()
    assert await searches.run() == [[1]]
    searches.is_busy = False
    await rating.sql("UPDATE rating.puzzle_searches SET taken_until = now()")
    assert await searches.run(most=1) == [[1], [1]]
    assert await searches.run(most=1) == [[1], [1]]
    assert await searches.run(most=2) == [[1], [1], [2, 3]]
