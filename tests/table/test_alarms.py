"""The one timer for the deadlines of all a replica's tables."""

import asyncio

from kozel_table.alarms import Alarms
from kozel_table.wall_clock import now


async def test_due_alarms_ring_once_and_in_order_and_none_is_put_off():
    fired = []
    alarms = Alarms(fired.append, slack=1000)
    for table_id, seconds in (("a", -1), ("a", 500), ("b", 500), ("b", -2), ("c", -3), ("d", 500)):
        alarms.set(table_id, now() + seconds)
    alarms.cancel("c")
    alarms.fire_due()
    alarms.fire_due()
    assert fired == ["b", "a"]


async def test_without_commands_the_timer_rings_each_alarm():
    fired = asyncio.Queue()
    alarms = Alarms(fired.put_nowait, slack=0)
    for table_id, seconds in (("late", 500), ("second", 0.01), ("cancelled", 0), ("first", 0.001)):
        alarms.set(table_id, now() + seconds)
    alarms.cancel("cancelled")
    assert {await fired.get(), await fired.get()} == {"first", "second"}
    assert fired.empty()


async def test_the_alarms_of_finished_tables_do_not_pile_up():
    fired = []
    alarms = Alarms(fired.append, slack=1000)
    alarms.set("kept", now() - 1)
    for number in range(1000):
        alarms.set(str(number), now() + 500)
        alarms.cancel(str(number))
    assert len(alarms._heap) < 110
    alarms.fire_due()
    assert fired == ["kept"]
