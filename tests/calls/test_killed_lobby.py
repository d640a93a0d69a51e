import asyncio
import signal

from kozel.v1.call_pb2 import SendTestCallRequest
from tests.calls.push_service import HANG
from tests.community.users import sql, users
from tests.waiting import eventually


async def test_a_lobby_killed_before_or_during_the_sending_still_calls(outage_stack, push_service):
    def free(phone, after):
        statement = f"UPDATE lobby.call_addresses SET free_at = now() + interval '{after}' WHERE id = :id"
        sql(outage_stack, statement, id=phone.address_id)

    async with users(outage_stack, 2, guests=True) as people:
        unsent, in_flight = [await push_service.subscribe(person) for person in people]
        # This holds the lobby between the commit and the sending.
        free(unsent, "1 hour")
        in_flight.answers.append(HANG)
        for person in people:
            await person.call(SendTestCallRequest())
        await eventually(lambda: in_flight.attempts)
        await asyncio.to_thread(outage_stack.send_signal, "lobby-0", signal.SIGKILL)
        assert unsent.attempts == []
        for phone in (unsent, in_flight):
            free(phone, "0 s")
        # The stand-in takes them only if the new process signs with the same key.
        assert [(await phone.next_call()).topic for phone in (unsent, in_flight)] == ["test", "test"]
        await asyncio.to_thread(outage_stack.wait_ready, "lobby-0")
