"""How soon a city's players are back in their seats when their gateway is killed."""

import signal
import time

from bench.live import servers
from bench.live.city import rate_of, seated
from bench.live.comparison import Figures, compare
from bench.live.options import Options
from bench.live.releases import Release
from tests.waiting import wait_until

_PATIENCE_SECONDS = 120


def run(options: Options) -> None:
    # Long enough for a bot to take the seat of anybody whom the table still thinks away.
    players, seconds = options.players or options.size(10_000, 200), options.duration(70, 5)
    compare(f"{players:,} lose their gateway", options, lambda release: _measure(release, players, seconds))


def _measure(release: Release, players: int, seconds: float) -> Figures:
    with servers.kozel(release) as server, seated(server, players, 0) as generator:
        generator.play(rate_of(players), 5)
        began = time.monotonic()
        server.stack.send_signal("gateway-0", signal.SIGKILL)
        wait_until(lambda: generator.order("seated") < players, "the sockets to close")
        while (back := generator.order("seated")) < players and time.monotonic() - began < _PATIENCE_SECONDS:
            time.sleep(0.25)
        taken = time.monotonic() - began
        generator.order("takeErrors")
        afterwards = generator.play(rate_of(players), seconds, settle=0)
    return {
        "back in their own seats": back,
        "after, s": taken,
        "then, p99, ms": afterwards.p99_ms,
        "then, errors": afterwards.errors,
    }
