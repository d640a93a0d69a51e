"""Runs the consumer of results on a real NATS."""

from types import SimpleNamespace

from kozel.internal.v1.events_pb2 import MatchResult
from kozel.internal.v1.table_pb2 import ConfirmResultResponse
from kozel_api.refusal import unavailable
from kozel_runtime.contracts.results import ResultConsumer
from kozel_runtime.contracts.subjects import RESULTS, RESULTS_STREAM
from tests.waiting import eventually


class ConsumerHarness:
    """Stands for the consumer's store and for the table service."""

    stub = SimpleNamespace(ConfirmResult=None)

    def __init__(self, service, nats):
        self.service, self.nats = service, nats
        self.stored, self.confirmed = [], []
        self.is_old_table = False
        self.refusals = {"rated": 0, "confirmation": 0}

    async def store(self, batch):
        ids = [result.summary.match_id for result in batch]
        if "bad" in ids:
            raise ValueError("a bug")
        if "rated" in ids:
            self._refuse("rated")
        self.stored.append(ids)

    async def call(self, _method, request):
        self._refuse("confirmation")
        self.confirmed.append([request.match_id, *([] if self.is_old_table else request.more_match_ids)])
        return ConfirmResultResponse(confirmed_all=not self.is_old_table)

    def _refuse(self, what):
        if self.refusals[what]:
            self.refusals[what] -= 1
            raise unavailable(what)

    def start(self):
        self.service.spawn(ResultConsumer("rating", self.nats, self, self.store).run())

    async def consume(self, *backlog):
        """Returns once all of it is acknowledged. A match's id stands for its result."""
        jetstream = self.nats.jetstream
        for each in backlog:
            summary = {"match_id": each, "rated": each == "rated"}
            data = each if isinstance(each, bytes) else MatchResult(summary=summary).SerializeToString()
            await jetstream.publish(RESULTS, data)
        self.start()

        async def is_done():
            infos = await jetstream.consumers_info(RESULTS_STREAM.name)
            return [info.ack_floor.stream_seq for info in infos] == [len(backlog)]

        await eventually(is_done)
