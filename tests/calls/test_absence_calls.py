"""The lobbies' part in calling a player back to their match. The test speaks for the table."""

import nats

from kozel.internal.v1.events_pb2 import Absence
from kozel_runtime.contracts.subjects import ABSENCES
from tests.calls.push_service import all_sent
from tests.community.users import users


async def test_a_call_is_placed_once_however_often_either_lobby_hears_of_it(site, push_service):
    async with (
        users(site, 1, guests=True) as [player],
        await nats.connect(site.environment["KOZEL_NATS_URL"]) as events,
    ):
        phone = await push_service.subscribe(player)

        async def repeat(table_id, called_at_ms):
            absence = Absence(table_id=table_id, player_id=player.id, called_at_ms=called_at_ms)
            # Each goes to either lobby, by chance.
            for _ in range(20):
                await events.publish(ABSENCES, absence.SerializeToString())

        await repeat("tabletable22", 1)
        await phone.next_call()
        await repeat("tabletable22", 1)
        await repeat("tabletable33", 1)
        await phone.next_call()
        await all_sent(site)
        assert [call.path for call in phone.calls] == ["/t/tabletable22", "/t/tabletable33"]
        await repeat("tabletable22", 2)
        assert (await phone.next_call()).path == "/t/tabletable22"
