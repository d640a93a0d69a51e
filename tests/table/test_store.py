"""The scripts, on a real Redis of their own."""

import pytest

from kozel.v1.round_pb2 import Round
from kozel_api.refusal import RefusedError
from kozel_table.play.effects import Claim
from kozel_table.play.game import FORMAT
from kozel_table.store import LEASE_SECONDS, Adopted, Store, Write
from tests.table.harness import opening
from tests.waiting import eventually

TABLE = "tabletable22"


@pytest.fixture
async def store(redis):
    """Replicas `a` and `b` have leases, and `a` has a table."""
    store = Store(redis, max_tables=2)
    for replica in "ab":
        await store.renew(replica, f"{replica}:1")
        await redis.persist(f"kozel:lease:{replica}")
    assert (await store.create("a", opening())).is_new
    return store


async def adopt(store, replica):
    return await store.adopt(replica, f"{replica}:1", TABLE)


async def is_stored(store, replica, epoch, position, **more):
    return not await store.append(replica, [Write(TABLE, epoch, position, [b"entry"], **more)])


async def test_only_the_owner_writes_and_only_at_the_version_that_it_expects(store, redis):
    assert [await is_stored(store, *fence) for fence in (("b", 1, 1), ("a", 2, 1), ("a", 1, 2))] == [
        False
    ] * 3
    assert await is_stored(store, "a", 1, 1)
    assert await store.append("a", [Write(TABLE, 1, 1, [b"another entry"])]) == [TABLE]
    assert await redis.llen(f"kozel:log:{TABLE}") == 2


async def test_a_write_whose_reply_was_lost_may_be_repeated(store, redis):
    for _ in range(2):
        assert await is_stored(store, "a", 1, 1)
    assert await redis.llen(f"kozel:log:{TABLE}") == 2
    for _ in range(2):
        assert await is_stored(store, "a", 1, 2, result=b"result")
    assert not await is_stored(store, "a", 1, 2, result=b"another result")
    assert not await is_stored(store, "a", 1, 2)


async def test_a_table_with_damaged_keys_fails_no_other_in_its_batch(store, redis):
    await redis.set("kozel:table:damaged", "not a hash")
    writes = [Write(table_id, 1, 1, [b"entry"]) for table_id in ("damaged", TABLE)]
    assert await store.append("a", writes) == ["damaged"]


async def test_appending_goes_on_after_redis_has_lost_its_scripts_and_closed_the_connection(store, redis):
    assert await is_stored(store, "a", 1, 1)
    await redis.script_flush()
    assert await redis.client_kill_filter(_type="normal", skipme=True)
    # A round trip, by whose end the closing has been read.
    await redis.ping()
    assert await is_stored(store, "a", 1, 2)
    assert await redis.llen(f"kozel:log:{TABLE}") == 3


async def test_a_replica_that_wakes_after_its_table_was_adopted_cannot_write(store):
    assert await adopt(store, "b") == "a:1"
    await store.release("a")
    assert (await store.renew("b", "b:1")).orphans == [TABLE]
    adopted = await adopt(store, "b")
    assert adopted.log == [opening().SerializeToString()]
    assert await is_stored(store, "b", adopted.epoch, 1)
    assert (await store.renew("a", "a:1")).was_broken
    assert not await is_stored(store, "a", 1, 2)
    assert not await is_stored(store, "a", adopted.epoch, 2)


async def test_a_lapsed_lease_that_nobody_has_acted_on_costs_no_table(store, redis):
    await redis.delete("kozel:lease:a")
    assert await is_stored(store, "a", 1, 1)
    assert [(await store.renew("a", "a:1")).was_broken for _ in range(2)] == [True, False]
    await redis.persist("kozel:lease:a")
    assert await adopt(store, "b") == "a:1"


async def test_storing_a_move_renews_the_lease(store, redis):
    await redis.expire("kozel:lease:a", 600)
    assert await is_stored(store, "a", 1, 1)
    assert await redis.ttl("kozel:lease:a") <= LEASE_SECONDS


async def test_a_closed_connection_cuts_a_lease_short_and_an_open_one_does_not(store, redis):
    async with redis.pubsub() as subscription:
        await subscription.subscribe("kozel:alive:a")
        await subscription.get_message(timeout=60)
        assert (await store.renew("a", "a:1")).is_subscribed
        await redis.set("kozel:lease:a", "a:1", ex=600)
        assert await adopt(store, "b") == "a:1"
    await redis.hdel("kozel:replicas:b", "renewed_at")

    async def is_adopted():
        return isinstance(await adopt(store, "b"), Adopted)

    await eventually(is_adopted)


@pytest.mark.parametrize("sign", ["failed call", "late renewal", "lost connection"])
async def test_a_replica_that_has_been_kept_from_redis_gives_the_others_time_to_return(store, redis, sign):
    await redis.delete("kozel:lease:a")
    if sign == "late renewal":
        await redis.hincrby("kozel:replicas:b", "renewed_at", -5000)
    elif sign == "lost connection":
        await redis.hset("kozel:replicas:b", "subscribed", 1)
    assert (await store.renew("b", "b:1", has_failed=sign == "failed call")).orphans == []
    await redis.hincrby("kozel:replicas:b", "patient_until", 600_000)
    await redis.hincrby("kozel:replicas:a", "missed_at", 600_000)
    assert await adopt(store, "b") is None
    # Nobody waits for the process that it has replaced.
    assert (await store.renew("c", "a:1", has_failed=True)).orphans == [TABLE]
    await redis.hincrby("kozel:replicas:a", "missed_at", -700_000)
    assert (await store.renew("b", "b:1")).orphans == [TABLE]


async def test_a_replica_of_an_older_release_keeps_its_tables_for_as_long_as_its_lease(store, redis):
    await redis.delete("kozel:replicas:a")
    assert await adopt(store, "b") == "a:1"
    await redis.delete("kozel:lease:a")
    assert (await store.renew("b", "b:1", has_failed=True)).orphans == [TABLE]


async def test_an_epoch_that_a_failover_has_forgotten_is_not_given_out_again(store, redis):
    lost = (await adopt(store, "a")).epoch
    await redis.hset(f"kozel:table:{TABLE}", "epoch", 1)
    second, _ = await redis.time()

    async def is_later():
        return (await redis.time())[0] > second

    await eventually(is_later)
    again = (await adopt(store, "a")).epoch
    assert lost < again < (await adopt(store, "a")).epoch


async def test_a_replica_without_a_lease_takes_nothing(store):
    await store.release("a")
    with pytest.raises(RefusedError, match="lease"):
        await adopt(store, "c")


async def test_a_table_in_a_later_format_is_left_for_a_replica_that_can_read_it(store, redis):
    await redis.hset(f"kozel:table:{TABLE}", "format", FORMAT + 1)
    await store.release("a")
    assert (await store.renew("b", "b:1")).orphans == []
    with pytest.raises(RefusedError, match="new enough"):
        await adopt(store, "b")


async def test_a_table_with_copied_rounds_is_left_by_older_replicas_which_let_its_player_go(store, redis):
    first = opening(table_id="copiedtable2", player_prefix="other", bots=(1, 2, 3), copied=[Round()])
    assert (await store.create("a", first)).is_new
    formats = [await redis.hget(f"kozel:table:{table_id}", "format") for table_id in (TABLE, "copiedtable2")]
    assert formats == [b"1", b"2"]
    for position, claim in enumerate((Claim.HELD, Claim.LEFT, Claim.HELD), 1):
        write = Write("copiedtable2", 1, position, [b"entry"], claims=["other0", claim])
        assert await store.append("a", [write]) == []
        assert await store.claim_of("other0") == ("copiedtable2", claim)
        # This field is all that an older replica goes by.
        assert await redis.hget("kozel:seat:other0", "claim") == b"left"

    await store.release("a")
    assert (await store.adopt("b", "b:1", "copiedtable2")).log[0] == first.SerializeToString()
    # As an older replica seats the player elsewhere, and they then leave.
    await redis.hset("kozel:seat:other0", mapping={"table": TABLE, "claim": "left"})
    assert await store.claim_of("other0") == (TABLE, Claim.LEFT)


async def test_a_table_takes_all_its_claims_or_none_and_is_made_once(store):
    other = opening(table_id="anothertable", player_prefix="other")
    other.opened.setup.seats[2].player.id = "player1"
    assert await store.create("b", other) == (False, ["player1"])
    assert await store.claim_of("other0") is None
    assert await store.create("b", opening()) == (False, [])


async def test_a_seat_cannot_be_taken_back_in_the_moment_that_its_player_sits_down_elsewhere(store):
    assert await is_stored(store, "a", 1, 1, claims=["player0", "left"])
    assert (await store.create("b", opening(table_id="anothertable", bots=(1, 2, 3)))).is_new
    assert not await is_stored(store, "a", 1, 2, claims=["player0", "held"])


async def test_a_result_replaces_its_table_and_stays_until_both_consumers_have_confirmed(store, redis):
    freed = [part for seat in range(4) for part in (f"player{seat}", "freed")]
    assert await is_stored(store, "a", 1, 1, result=b"result", claims=freed)
    assert await store.create("b", opening()) == (False, [])
    assert await store.take_results(10) == ([(TABLE, 1, b"result", "")], 1)
    assert await store.take_results(10) == ([], 1)
    for consumer, left in (("rating", 1), ("rating", 1), ("lobby", 0), ("lobby", 0)):
        await store.confirm(["nosuchtable", TABLE], consumer)
        assert await store.take_results(0) == ([], left)
    assert {key.split(b":")[1] for key in await redis.keys()} == {b"lease", b"replicas"}


async def test_a_gap_in_the_gateways_check_ins_is_an_outage_whose_length_is_kept(store, redis):
    async def renewal():
        return await store.renew("a", "a:1")

    await store.check_in(lobby_is_down=True)
    before = await renewal()
    assert before.since_lobby_outage == 0

    await redis.delete("kozel:gateway")
    await redis.hincrby("kozel:gateway:outages", "checked_in_at", -600_000)
    during = await renewal()
    assert during.since_outage == 0
    assert during.downtime - before.downtime >= 600

    await store.check_in(lobby_is_down=False)
    for field in ("ended_at", "lobby_ended_at"):
        await redis.hincrby("kozel:gateway:outages", field, -50_000)
    after = await renewal()
    assert min(after.since_outage, after.since_lobby_outage) >= 50
    assert 0 <= after.downtime - during.downtime < 60


async def test_what_is_pending_goes_to_each_next_owner_but_not_past_an_older_release(store, redis):
    assert await store.append("a", [Write(TABLE, 1, 1, pending=b"offers")]) == []
    assert await store.append("b", [Write(TABLE, 1, 1, pending=b"not the owner's")]) == [TABLE]
    assert await is_stored(store, "a", 1, 1)
    assert [(await adopt(store, "a")).pending for _ in range(2)] == [b"offers"] * 2
    # All that an older replica changes when it adopts a table.
    await redis.hincrby(f"kozel:table:{TABLE}", "epoch")
    assert (await adopt(store, "a")).pending == b""
