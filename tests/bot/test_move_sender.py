"""Where the bot's moves go. The table replicas are stubs here."""

from unittest.mock import AsyncMock, Mock

from kozel.internal.v1.table_pb2 import LocateResponse, PlayForBotRequest
from kozel_bot.move_sender import MoveSender
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.settings import CallsTable


async def test_a_move_under_a_new_epoch_is_not_first_tried_on_the_former_owner():
    replicas = {address: Mock(call=AsyncMock()) for address in "ab"}
    async with TableClient(Mock(), CallsTable(secret="s" * 32, table_target="127.0.0.1:1")) as tables:
        tables.call = AsyncMock(side_effect=[LocateResponse(address=address) for address in replicas])
        tables.replica_at = replicas.get
        sender = MoveSender(tables)
        for epoch in (1, 1, 7, 7, 7):
            await sender.play(PlayForBotRequest(table_id="table", command={"version": {"epoch": epoch}}))
    assert [replica.call.await_count for replica in replicas.values()] == [2, 3]
