import signal

from tests.stack import Stack
from tests.system.playing import eventually, live_match, metric


async def test_a_match_is_finished_elsewhere_while_its_replica_is_frozen_and_the_woken_one_stores_nothing(
    tmp_path,
):
    with Stack(tmp_path, replicas=2) as stack:
        async with live_match(stack.url) as table:
            owner = next(name for name in ("table-0", "table-1") if metric(stack, name, "kozel_live_tables"))
            stack.send_signal(owner, signal.SIGSTOP)
            # The first move is sent to the frozen replica too, which finds it in its socket when it wakes.
            await table.finish()
            stack.send_signal(owner, signal.SIGCONT)
            await eventually(lambda: not metric(stack, owner, "kozel_live_tables"))
            assert metric(stack, owner, "kozel_moves_total") == 0
