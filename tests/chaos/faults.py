"""The faults of the plain trial. The supervisor restarts whatever a fault has ended."""

import shutil
import signal
import time
from functools import partial

from tests.metrics import metric
from tests.waiting import wait_until

SERVICES = ("table", "gateway", "lobby", "rating", "bot")
# Long enough to show that play has gone on without the frozen replica.
FREEZE_SECONDS = 10


def victim(stack, service, generator):
    """Picks the replica to fail: the busiest one for tables and gateways, and otherwise any."""
    replicas = [f"{service}-{number}" for number in range(stack.replicas)]
    gauge = {"table": "kozel_live_tables", "gateway": "kozel_open_sockets"}.get(service)
    return max(replicas, key=lambda name: metric(stack, name, gauge)) if gauge else generator.choice(replicas)


def end_replica(service, signum, stack, generator):
    name = victim(stack, service, generator)
    pid = stack.pid(name)
    stack.send_signal(name, signum)
    wait_until(lambda: stack.pid(name) != pid, f"{name} to end")


def freeze_replica(service, stack, generator):
    name = victim(stack, service, generator)
    stack.send_signal(name, signal.SIGSTOP)
    time.sleep(FREEZE_SECONDS)
    stack.send_signal(name, signal.SIGCONT)


def kill_store(name, stack, generator):
    with stack.down(f"{name}-0"):
        time.sleep(1)


def wipe_nats(stack, generator):
    with stack.down("nats-0"):
        shutil.rmtree(stack.data / "nats")


def kill_everything(stack, generator):
    stack.stop(signal.SIGKILL)
    stack.start()


FAULTS = {
    **{f"kill -9 {service}": partial(end_replica, service, signal.SIGKILL) for service in SERVICES},
    **{f"SIGTERM {service}": partial(end_replica, service, signal.SIGTERM) for service in SERVICES},
    **{f"freeze {service}": partial(freeze_replica, service) for service in SERVICES},
    **{f"kill -9 {store}": partial(kill_store, store) for store in ("redis", "nats", "postgres")},
    "wipe nats": wipe_nats,
    "kill -9 everything": kill_everything,
}


def schedule(count, generator):
    """Returns the faults in order. Each kind comes once, and then the table's come twice as often."""
    kinds = [*FAULTS, *(kind for kind in FAULTS if kind.endswith("table"))]
    planned = generator.sample(list(FAULTS), len(FAULTS))
    while len(planned) < count:
        planned += generator.sample(kinds, len(kinds))
    return planned[:count]
