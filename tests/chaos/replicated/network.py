"""One bridge, with a namespace for each node on it, and a filter that drops packets silently."""

import re
import subprocess
from pathlib import Path

from tests.chaos.replicated import sandbox
from tests.chaos.replicated.programs import program

# The trial itself, with its players and their load balancer, is on the bridge.
HUB = "10.77.0.1"
DISKS = Path("/run/disks")

_FILTER = """
table bridge faults {
    set cut { type ipv4_addr . ipv4_addr; }
    counter dropped {}
    chain check { ip saddr . ip daddr @cut counter name dropped drop; }
    chain arriving { type filter hook prerouting priority 0; jump check; }
    chain from_hub { type filter hook output priority 0; jump check; }
}
"""


def create():
    assert sandbox.is_inside(), "The trial must not change the machine's own network"
    # The namespaces' names and the nodes' disks are kept here, where nobody outside sees them.
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4g", "tmpfs", "/run"], check=True)
    _ip(
        "link set lo up", "link add name hub type bridge", f"addr add {HUB}/16 dev hub", "link set dev hub up"
    )
    # Otherwise a bridge takes the lowest address among its ports, and changes it as they come.
    _ip("link set dev hub address 02:00:00:00:00:01")
    _nft(_FILTER)


def add_host(name, address):
    _ip(
        f"netns add {name}",
        f"link add name {name} type veth peer name eth0 netns {name}",
        f"link set dev {name} master hub up",
    )
    _ip("link set lo up", f"addr add {address}/16 dev eth0", "link set eth0 up", flags=("-netns", name))


def on_host(name, command):
    return [program("ip"), "netns", "exec", name, *command]


def processes_on(name):
    return [int(pid) for pid in subprocess.check_output([program("ip"), "netns", "pids", name]).split()]


def cut(some, others):
    """Drops all packets between two sets of addresses."""
    pairs = ", ".join(f"{one} . {other}, {other} . {one}" for one in some for other in others)
    _nft(f"add element bridge faults cut {{ {pairs} }}")


def heal():
    """Lets all packets through again, and returns how many were dropped."""
    _nft("flush set bridge faults cut")
    return int(re.search(r"packets (\d+)", _nft("reset counter bridge faults dropped"))[1])


def _ip(*commands, flags=()):
    subprocess.run([program("ip"), *flags, "-batch", "-"], input="\n".join(commands), text=True, check=True)


def _nft(script):
    return subprocess.check_output([program("nft"), "--file", "-"], input=script, text=True)
