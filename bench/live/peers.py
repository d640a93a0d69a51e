"""CPU a move at 250 tables: Colyseus, boardgame.io and Kozel in turn, each started afresh in every round."""

from collections import defaultdict

from bench.live import servers
from bench.live.comparison import Figures, print_table
from bench.live.generator import MICROS_A_MOVE, Measurement, generator_for
from bench.live.options import Options
from bench.live.releases import Release

# This is more moves than any match has.
_WHOLE_MATCH = 1000


def run(options: Options) -> None:
    tables, rate = options.size(250, 20), options.size(3000, 300)
    paced, saturated, whole = (
        f"In mid-match, at {rate:,} moves a second",
        "In mid-match, saturated",
        "Match after match, saturated. The peer's games never end.",
    )
    rows: dict[str, dict[str, list[Figures]]] = {row: defaultdict(list) for row in (paced, saturated, whole)}
    seconds = options.duration(10, 3)
    for _ in range(options.rounds):
        with servers.peer("colyseus") as server, generator_for(server) as generator:
            generator.order("open", count=tables)
            rows[saturated]["Colyseus"].append(generator.play("max", seconds, settle=5).figures())
            rows[paced]["Colyseus"].append(generator.play(rate, seconds).figures())
        with servers.peer("boardgameio") as server, generator_for(server) as generator:
            generator.order("open", count=tables)
            rows[whole]["boardgame.io"].append(generator.play("max", seconds, settle=5).figures())
        for release in options.releases:
            with servers.kozel(release) as server, generator_for(server) as generator:
                generator.order("open", count=tables)
                mid_match = generator.play("max", seconds)
                rows[saturated][release.name].append(mid_match.figures())
                rows[paced][release.name].append(generator.play(rate, seconds).figures())
            rows[whole][release.name].append(_whole_matches(release, tables, 3 * seconds, mid_match))
    for title, columns in rows.items():
        print(f"\n{title}")
        print_table(columns)


def _whole_matches(release: Release, tables: int, seconds: float, mid_match: Measurement) -> Figures:
    with servers.kozel(release) as server, generator_for(server) as generator:
        # Twice as many are opened, so that `tables` are playing while the others are between matches.
        generator.order("open", count=2 * tables, horizon=_WHOLE_MATCH)
        # Seating four people takes 8 s, so after 12 s as many matches start as end.
        measured = generator.play("max", seconds, settle=12, at_once=tables)
    beyond_moves = measured.cost.cpu_seconds - measured.moves * mid_match.figures()[MICROS_A_MOVE] / 1e6
    matches = max(measured.matches, 1)
    return {
        **measured.figures(),
        # About 150 in a steady state. With fewer, the run was too short, and overstates the CPU a move.
        "moves for each match ended": measured.moves / matches,
        "CPU a match, less its moves at the mid-match cost, ms": beyond_moves / matches * 1e3,
    }
