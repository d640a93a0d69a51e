import signal

from redis import Redis

from tests.metrics import metric
from tests.system.playing import live_match
from tests.waiting import eventually


async def test_a_match_is_finished_elsewhere_while_its_replica_is_frozen_and_the_woken_one_stores_nothing(
    replicated_stack,
):
    stack = replicated_stack

    def owner_of(table):
        with Redis.from_url(stack.redis_url) as redis:
            owner = redis.hget(f"kozel:table:{table.id}", "owner").decode()
            address = redis.get(f"kozel:lease:{owner}").decode()
        child = next(name for name in ("table-0", "table-1") if address.endswith(f":{stack.port(name)}"))
        return child, owner

    def holds_only_its_own(child, replica):
        """Other tests' tables stay with it, unless they were taken while it was frozen."""
        with Redis.from_url(stack.redis_url) as redis:
            return metric(stack, child, "kozel_live_tables") == redis.scard(f"kozel:owned:{replica}")

    async with live_match(stack.url, turn_seconds=120) as table:
        owner, replica = owner_of(table)
        moves = metric(stack, owner, "kozel_moves_total")
        stack.send_signal(owner, signal.SIGSTOP)
        try:
            # The first move is sent to the frozen replica too, which finds it in its socket when it wakes.
            await table.finish()
        finally:
            stack.send_signal(owner, signal.SIGCONT)
        await eventually(lambda: holds_only_its_own(owner, replica))
        assert metric(stack, owner, "kozel_moves_total") == moves
