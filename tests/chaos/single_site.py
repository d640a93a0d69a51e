"""The plain trial's site: `kozel up`, with one of each store and two replicas of each service."""

import math

from redis import Redis

from tests.chaos.faults import FAULTS
from tests.metrics import metric
from tests.stack import Stack


class SingleSite(Stack):
    # Some of its faults stop play for as long as they last.
    longest_stall = math.inf

    def __init__(self, folder):
        super().__init__(folder, replicas=2)

    def inject(self, kind, generator, waits):
        FAULTS[kind](self, generator)
        self.wait_ready()

    def connect_redis(self):
        return Redis.from_url(self.redis_url)

    def total(self, service, name):
        return sum(metric(self, f"{service}-{number}", name) for number in range(self.replicas))
