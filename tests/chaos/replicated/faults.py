"""The faults of the replicated trial, each of one node or one machine.

A fault lasts until the stores have failed over and the site plays, starts and archives matches without what
it has lost. One that leaves no such trace raises TimeoutError.
"""

import time
from functools import partial

from tests.chaos.replicated import network
from tests.chaos.replicated.node import wait_for

RECOVERY_SECONDS = 60
# Long enough for our clients' time-outs to run out.
SHORTEST_CUT_SECONDS = 3


def leader(store, site, generator):
    return [wait_for(site.stores[store].leader, f"the leader of {store}")]


def follower(store, site, generator):
    return [wait_for(partial(site.stores[store].follower, generator), f"a follower of {store}")]


def sentinel(site, generator):
    return [generator.choice(site.redis.sentinels)]


def machine_of(store, site, generator):
    (victim,) = leader(store, site, generator)
    return [node for node in site.nodes if node.machine == victim.machine]


def wipe(choose, site, generator, waits):
    """Kills the nodes with their disks, and later brings up empty ones in their place."""
    down = choose(site, generator)
    # A machine that loses its power closes no connection, and refuses none.
    if len(down) > 1:
        _cut_off(site, down)
    for node in down:
        _destroy(node)
    _wait_for_recovery(site, down, waits)
    network.heal()
    for group in site.groups.values():
        for node in group.nodes:
            if node in down:
                group.replace(node, down)


def restart_empty(site, generator, waits):
    """Wipes Redis's primary and starts it again before anybody has missed it, as a supervisor would."""
    (node,) = leader("redis", site, generator)
    _destroy(node)
    site.redis.replace(node, [node])
    wait_for(lambda: site.redis.leader() not in (None, node), f"redis to leave {node}", RECOVERY_SECONDS)
    _wait_for_service(waits, f"after {node}")


def cut(choose, site, generator, waits):
    down = choose(site, generator)
    _cut_off(site, down)
    time.sleep(SHORTEST_CUT_SECONDS)
    _wait_for_recovery(site, down, waits)
    _heal_cut()


def isolate(store, site, generator, waits):
    """Cuts a leader off from its store's other nodes alone, so that it takes writes they will never have."""
    down = leader(store, site, generator)
    network.cut([down[0].address], [node.address for node in site.stores[store].nodes if node not in down])
    _wait_for_recovery(site, down, waits)
    _heal_cut()


def switch_over(store, site, generator, waits):
    (old,), nodes = leader(store, site, generator), site.stores[store]
    wait_for(nodes.switch_over, f"{store} to begin a switchover", RECOVERY_SECONDS)
    wait_for(lambda: nodes.leader() not in (None, old), f"{store} to leave {old}", RECOVERY_SECONDS)
    _wait_for_service(waits, f"after {old}")


def _destroy(node):
    if not node.destroy():
        raise TimeoutError(f"nothing was running on {node}")


def _cut_off(site, down):
    others = [node.address for node in site.nodes if node not in down]
    network.cut([node.address for node in down], [network.HUB, *others])


def _heal_cut():
    if not network.heal():
        raise TimeoutError("the cut dropped no packet")


def _wait_for_recovery(site, down, waits):
    for name, store in site.stores.items():
        if any(node in down for node in store.nodes):
            wait_for(
                lambda store=store: store.leader(down) not in (None, *down) and store.has_noticed(down),
                f"{name} to do without {down}",
                RECOVERY_SECONDS,
            )
    _wait_for_service(waits, f"without {down}")


def _wait_for_service(waits, when):
    served = partial(waits.all_served_since, time.monotonic())
    wait_for(served, f"moves, new matches and results {when}", RECOVERY_SECONDS)


_STORES = ("redis", "nats", "postgres")
_TARGETS = {
    "redis primary": partial(leader, "redis"),
    "redis replica": partial(follower, "redis"),
    "sentinel": sentinel,
    "nats leader": partial(leader, "nats"),
    "nats follower": partial(follower, "nats"),
    "postgres primary": partial(leader, "postgres"),
    "postgres standby": partial(follower, "postgres"),
    **{f"machine of {store}": partial(machine_of, store) for store in _STORES},
}
FAULTS = {
    **{f"wipe {target}": partial(wipe, choose) for target, choose in _TARGETS.items()},
    **{f"cut {target}": partial(cut, choose) for target, choose in _TARGETS.items()},
    "restart redis empty": restart_empty,
    **{f"isolate {store}": partial(isolate, store) for store in _STORES},
    **{f"switch {store}": partial(switch_over, store) for store in _STORES},
}


def schedule(count, generator):
    """Returns the faults in order. Every kind comes once before any comes again."""
    planned = []
    while len(planned) < count:
        planned += generator.sample(list(FAULTS), len(FAULTS))
    return planned[:count]
