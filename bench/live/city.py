"""A city of players at public tables, each of which makes a move every 5 s."""

import math
import resource
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import httpx

from bench.live import servers
from bench.live.comparison import Figures, compare
from bench.live.cost import background_cost, wait_until_quiet
from bench.live.generator import Generator, generator_for
from bench.live.generator_group import GeneratorGroup
from bench.live.meters import memory_kib
from bench.live.options import Options
from bench.live.releases import Release
from bench.live.replicated import replicated
from bench.live.servers import Server
from tests.metrics import total_in

SECONDS_A_MOVE = 5
# Seating four people takes 8 s, so after this long as many matches start as end.
_SETTLE_SECONDS = 12
# The server knocks for a player who has no move, so a table makes a few more moves than are due.
_MOVES_FOR_EACH_DUE = 1.25
_MAX_GATEWAYS = 8


def run(options: Options) -> None:
    compare_cities(options, options.players or options.size(10_000, 400), options.duration(60, 15))


def compare_cities(options: Options, players: int, seconds: float) -> None:
    compare(
        f"{players:,} players for {seconds:.0f} s",
        options,
        lambda each: _measure(each, players, seconds, options.table_replicas),
    )


def rate_of(players: int) -> float:
    return players / 4 / SECONDS_A_MOVE


@contextmanager
def seated(server: Server, players: int, seconds: float) -> Iterator[Generator]:
    """Seats the players, at tables whose matches will end at their steady rate for `seconds` of play."""
    with ExitStack() as cleanup:
        generator = GeneratorGroup([cleanup.enter_context(generator_for(server)) for _ in server.ports])
        horizon = seconds / SECONDS_A_MOVE * _MOVES_FOR_EACH_DUE
        generator.order("open", count=players // 4, isPublic=True, horizon=horizon)
        wait_until_quiet(server, cores=0.5)
        yield generator


def _stack_for(release: Release, players: int, tables: int) -> AbstractContextManager[Server]:
    # The default allows 5,000 matches, which 20,000 players would fill to the last.
    max_tables = max(5000, players // 2)
    # A gateway keeps a third of its files for connections other than sockets.
    open_files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    gateways = math.ceil(players / (open_files * 2 / 3))
    if gateways == tables == 1:
        return servers.kozel(release, max_tables=max_tables)
    if gateways > 1:
        print(f"  {gateways} gateways and generators, since a process may open only {open_files:,} files")
    if gateways > _MAX_GATEWAYS:
        raise SystemExit("That is too many: raise `ulimit -Hn`, or give fewer --players")
    return replicated(release, gateways=gateways, tables=tables, max_tables=max_tables)


def _takeovers(server: Server) -> Figures:
    """Counts takeovers, and lapses of a lease that cost no table. With no faults, both should be 0."""
    urls = (server.stack.ops_url("table-0"), *server.more_table_ops_urls)
    pages = [httpx.get(f"{url}/metrics", timeout=60).text for url in urls]
    return {
        "tables taken over": total_in(pages, "kozel_table_takeovers_total"),
        "breaks in a lease": total_in(pages, "kozel_table_lease_breaks_total"),
    }


def _measure(release: Release, players: int, seconds: float, tables: int) -> Figures:
    with _stack_for(release, players, tables) as server:
        wait_until_quiet(server, cores=0.08, at_most=5)
        idle = background_cost(server, 3)
        before, began = memory_kib(server.pids()), time.monotonic()
        with seated(server, players, _SETTLE_SECONDS + seconds) as generator:
            print(f"  {release.name}: seated in {time.monotonic() - began:.0f} s", flush=True)
            generator.order("traffic")
            measured = generator.play(rate_of(players), seconds, settle=_SETTLE_SECONDS)
            traffic = generator.order("traffic")
            takeovers = _takeovers(server)
            growth = {name: kib - before[name] for name, kib in memory_kib(server.pids()).items()}
    if traffic["refusals"]:
        print("  Refused calls, by method and error code:", traffic["refusals"])
    return {
        **measured.figures(),
        "refused calls": sum(traffic["refusals"].values()),
        **takeovers,
        "KiB a player": sum(growth.values()) / players,
        **{f"KiB a player: {name}": kib / players for name, kib in growth.items()},
        "idle, % of a core": idle.cores * 100,
        "idle, MiB": sum(before.values()) / 1024,
        **{f"idle, MiB: {name}": kib / 1024 for name, kib in before.items()},
    }
