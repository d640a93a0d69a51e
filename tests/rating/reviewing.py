"""A rating replica's reviews on a real NATS, and a bot that answers as a test tells it to."""

import asyncio
import random
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import cache

from kozel.internal.v1.events_pb2 import MatchResult, RoundToReview
from kozel.v1.review_pb2 import THEME_FISH, GetReviewRequest, RoundReview
from kozel.v1.round_pb2 import MOVER_BOT, MOVER_PLAYER, MOVER_TIMEOUT
from kozel_api.accuracy import JUDGE_VERSION
from kozel_engine import Record, Rules
from kozel_rating.main import REVIEW_HANDLERS
from kozel_rating.reviews.background import review_waiting
from kozel_rating.reviews.reviewer import Reviewer
from kozel_rating.reviews.rpc import ReviewService
from kozel_rating.settings import Settings
from kozel_runtime.contracts.subjects import BACKGROUND_REVIEWS, FAILED_HEADER, REVIEWS
from kozel_runtime.service import Service
from kozel_runtime.stores.nats import NatsClient
from kozel_runtime.tasks import BackgroundTasks
from kozel_runtime.workers import Workers
from tests.rating.replica import Replica
from tests.rating.results import summary
from tests.seeded import random_match
from tests.waiting import eventually

ROUNDS = 3
BUSY, FAILS = "busy", "fails"


@cache
def record_of(rounds):
    _, played = random_match(Rules(target=501), random.Random(1))
    return Record(played.rules, played.rounds[:rounds], played.shuffle, notes={"clock": {}}).to_json()


def judged(number, version=JUDGE_VERSION):
    """Seat 0 has an accuracy of 100, and the next ones 87.5, 75 and 62.5, by their own choices alone."""
    review = RoundReview(number=number, version=version)
    for seat in range(4) if version else ():
        review.decisions.add(seat=seat, by=MOVER_PLAYER, theme=THEME_FISH, stake=1, loss=seat / 8)
        for by in (MOVER_BOT, MOVER_TIMEOUT):
            review.decisions.add(seat=seat, by=by, theme=THEME_FISH, stake=1, loss=1, mistake=True)
    return review


class ScriptedBot:
    def __init__(self, client):
        # For whom each round was asked, and its number.
        self.asked = []
        self.answer = lambda asker, number: judged(number)
        # Clear it to keep the background's requests waiting.
        self.has_spare_cpu = asyncio.Event()
        self.has_spare_cpu.set()
        self.tasks = BackgroundTasks()
        self._client = client

    async def subscribe(self):
        async def take(message):
            self.tasks.start(self._reply(message))

        for subject in (REVIEWS, BACKGROUND_REVIEWS):
            await self._client.subscribe(subject, cb=take)

    async def _reply(self, message):
        asker = "reader" if message.subject == REVIEWS else "background"
        number = RoundToReview.FromString(message.data).rounds[-1].number
        self.asked.append((asker, number))
        if asker == "background":
            await self.has_spare_cpu.wait()
        answer = self.answer(asker, number)
        data = b"" if answer in (BUSY, FAILS) else answer.SerializeToString()
        await self._client.publish(
            message.reply, data, headers={FAILED_HEADER: "1"} if answer == FAILS else None
        )


@dataclass
class Reviews:
    rating: Replica
    nats: NatsClient
    reviewer: Reviewer
    service: ReviewService

    async def play(self, *players, rounds=ROUNDS, copied=False, **details):
        made = summary(*players, **details)
        if copied:
            made.copied.round = 1
        await self.rating.archive.add([MatchResult(summary=made, record=record_of(rounds))])
        return made.match_id

    def in_background(self, *, only_rated=False):
        return review_waiting(self.rating.database, self.reviewer, only_rated=only_rated)

    async def ask(self, match_id, **fields):
        """Returns a reader's answer, once the work that the call has started is over."""
        answer = await self.service.GetReview(GetReviewRequest(match_id=match_id, **fields), None)
        await asyncio.gather(*self.service._under_way._tasks)
        return answer

    async def let_leases_end(self):
        await self.rating.sql("UPDATE rating.review_jobs SET taken_until = now()")

    async def reviewed(self):
        return {
            id_ for (id_,) in await self.rating.sql("SELECT id FROM rating.matches WHERE review_version > 0")
        }


@asynccontextmanager
async def running_reviews(rating, nats_url):
    async with AsyncExitStack() as closing:
        settings = Settings(secret="s" * 32, postgres_url="unused", nats_url=nats_url, table_target="unused")
        nats = NatsClient(Service("rating", closing), settings)
        await eventually(nats.is_ready)
        workers = Workers(processes=1)
        closing.push_async_callback(workers.close)
        reviewer = Reviewer(rating.database, rating.archive, nats, workers, REVIEW_HANDLERS)
        yield Reviews(rating, nats, reviewer, ReviewService(rating.database, reviewer))
