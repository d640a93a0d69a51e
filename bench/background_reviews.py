"""Measures what reviews in the background do to a bot's turns, and how large a review is.

The same turns come at the same random times, first to an idle bot and then to one that is reviewing.
"""

import argparse
import asyncio
import itertools
import random
import statistics
import time
import zlib
from collections.abc import Iterator

from bench.summaries import print_header
from kozel.internal.v1.events_pb2 import RoundToReview
from kozel.v1.review_pb2 import RoundReview
from kozel.v1.round_pb2 import MOVER_PLAYER
from kozel_api.rounds import revealed_round_to_proto
from kozel_api.rules import rules_to_proto
from kozel_bot.knowledge import SeatKnowledge
from kozel_bot.review import review_round
from kozel_bot.simple_players import courtyard
from kozel_bot.spare_cpu import Throttle
from kozel_bot.worker import Priority, SearchWorker
from kozel_engine import Deal, Match, Move
from kozel_runtime.tasks import cancel_all

SECONDS_BETWEEN_TURNS = 0.25
SECONDS_TO_THINK = 0.5


class FullShareThrottle(Throttle):
    def note_job(self, began: float, ended: float, cpu_seconds: float) -> None:
        super().note_job(ended - cpu_seconds, ended, cpu_seconds)


class TimedWorker(SearchWorker):
    began = 0.0

    def _search(self, knowledge: SeatKnowledge, deadline: float) -> Move:
        self.began = time.monotonic()
        return super()._search(knowledge, deadline)


def played(generator: random.Random) -> tuple[list[RoundToReview], list[SeatKnowledge]]:
    """Returns a match's rounds as a bot is asked for them, and its turns with a choice."""
    match, rounds, turns = Match(), [], []
    while not match.is_over:
        round_ = match.deal(Deal.random(match.rules, generator))
        while not round_.is_over:
            knowledge, legal = SeatKnowledge.in_match(match), round_.legal_moves
            if len(legal) > 1:
                turns.append(knowledge)
            match.play(courtyard(knowledge, legal, generator))
        rounds.append(revealed_round_to_proto(match, len(match.rounds), itertools.repeat(MOVER_PLAYER)))
    rules = rules_to_proto(match.rules)
    requests = [
        RoundToReview(rules=rules, rounds=rounds[max(0, at - 5) : at + 1]) for at in range(len(rounds))
    ]
    return requests, turns


def timed(steps: Iterator[None], seconds: list[float]) -> Iterator[None]:
    while True:
        began = time.thread_time()
        is_over = next(steps, True)
        seconds.append(time.thread_time() - began)
        if is_over:
            return
        yield


async def time_turns(worker: TimedWorker, turns: list[SeatKnowledge], name: str) -> None:
    waits, totals, generator = [], [], random.Random(1)
    for knowledge in turns:
        await asyncio.sleep(generator.expovariate(1 / SECONDS_BETWEEN_TURNS))
        came = time.monotonic()
        await worker.choose(knowledge, SECONDS_TO_THINK)
        waits.append(1000 * (worker.began - came))
        totals.append(1000 * (time.monotonic() - came))
    figures = (f"{statistics.mean(each):.1f} / {max(each):.1f}" for each in (waits, totals))
    print(f"| {name} | {' | '.join(figures)} |")


async def measure(count: int) -> None:
    generator = random.Random(1)
    matches = [played(generator) for _ in range(10)]
    rounds = [each for of_match, _ in matches for each in of_match]
    turns = generator.sample([each for _, of_match in matches for each in of_match], count)
    # It never backs off for the machine's load or for stalls, which is the worst case for turns.
    worker = TimedWorker(is_machine_busy=lambda: False)
    await worker.warm_up(0)
    reviews: list[bytes] = []
    steps: list[float] = []
    cpu: list[float] = []

    async def review_for_ever() -> None:
        for request in itertools.cycle(rounds):
            review, before = RoundReview(), len(steps)
            await worker.run_steps(timed(review_round(request, review), steps), Priority.BACKGROUND)
            reviews.append(review.SerializeToString())
            cpu.append(sum(steps[before:]))

    print_header(
        "the bot is", "ms until its search begins, mean / most", "ms until it has a move, mean / most"
    )
    await time_turns(worker, turns, "idle")
    worker.throttle = FullShareThrottle()
    reviewing = asyncio.create_task(review_for_ever())
    await time_turns(worker, turns, "reviewing")
    while not reviews and not reviewing.done():
        await asyncio.sleep(0.1)
    await cancel_all(reviewing)
    sent, stored = (statistics.mean(map(len, each)) for each in (reviews, map(zlib.compress, reviews)))
    print(f"{len(reviews)} rounds were reviewed meanwhile, in steps of at most {1000 * max(steps):.1f} ms.")
    print(f"A round took {statistics.mean(cpu):.2f} s of CPU.")
    print(f"It has {sent:.0f} bytes, or {stored:.0f} as stored.")
    print(f"A match has {len(rounds) / len(matches):.1f} rounds.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=60)
    asyncio.run(measure(parser.parse_args().turns))
