from kozel.v1 import queue_pb2 as pb
from kozel.v1.queue_pb2_grpc import QueueServiceServicer
from kozel_lobby.queue.confirming import QueueConfirmations
from kozel_lobby.queue.joining import QueueJoins
from kozel_lobby.queue.status import QueueStatus
from kozel_runtime.rpc.metadata import Context, signed_in


class QueueService(QueueServiceServicer):
    def __init__(self, joins: QueueJoins, confirmations: QueueConfirmations, status: QueueStatus) -> None:
        self._joins = joins
        self._confirmations = confirmations
        self._status = status

    async def JoinQueue(self, request: pb.JoinQueueRequest, context: Context) -> pb.JoinQueueResponse:
        player_id = signed_in(context).player_id
        await self._joins.join(player_id, request)
        return pb.JoinQueueResponse(place=await self._status.place_of(player_id))

    async def LeaveQueue(self, request: pb.LeaveQueueRequest, context: Context) -> pb.LeaveQueueResponse:
        player_id = signed_in(context).player_id
        await self._joins.leave(player_id, request.request_id)
        return pb.LeaveQueueResponse(place=await self._status.place_of(player_id))

    async def ConfirmMatch(
        self, request: pb.ConfirmMatchRequest, context: Context
    ) -> pb.ConfirmMatchResponse:
        player_id = signed_in(context).player_id
        await self._confirmations.confirm(player_id, request.ready_check_id)
        return pb.ConfirmMatchResponse(place=await self._status.place_of(player_id))
