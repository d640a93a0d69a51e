"""What one result costs in a large tournament that many follow."""

import time

from bench.live.comparison import Figures, compare
from bench.live.cost import cost_of
from bench.live.followers import crowd_on
from bench.live.options import Options
from bench.live.releases import Release
from kozel.v1 import tournament_pb2 as pb

_ROUND, _SECONDS_APART = 5, 2


def run(options: Options) -> None:
    pairs, followers = options.size(240, 24), options.size(1000, 50)
    # The period of all that is done on a timer, such as the old client's poll.
    period = options.duration(20, 4)
    title = f"One result in round {_ROUND} of {pairs} pairs, with {followers:,} followers"
    compare(title, options, lambda release: _measure(release, pairs, followers, period))


def _measure(release: Release, pairs: int, followers: int, period: float) -> Figures:
    with crowd_on(release) as crowd:
        [organiser] = crowd.accounts(1)
        page_id = crowd.tournament(organiser, crowd.accounts(2 * pairs), _ROUND - 1)
        begun = crowd.call(organiser, pb.OrganiseRequest(tournament_id=page_id, deed={"start": True}))
        games = begun.tournament.rounds[-1].games
        games = games[:: len(games) // min(max(int(period / _SECONDS_APART) - 1, 1), len(games) // 2)]
        crowd.follow(crowd.accounts(followers), "TournamentService/GetTournament", page_id)
        background, stale, waits = crowd.background(period), 0, []
        crowd.take_refusals()
        with cost_of(crowd.server, crowd.generator.bytes_received) as cost:
            began = time.monotonic()
            for game in games:
                result = {"round": _ROUND, "entries": game.entries, "score": [40, 101]}
                typed_at = time.monotonic()
                crowd.call(organiser, pb.OrganiseRequest(tournament_id=page_id, deed={"result": result}))
                stale += crowd.generator.order("awaitFresh", seconds=20)
                waits.append(time.monotonic() - typed_at)
                time.sleep(max(_SECONDS_APART - waits[-1], 0))
            time.sleep((began - time.monotonic()) % period)
        own = cost.less(background)
        return {
            **own.cpu_figures("CPU a result, s", 1 / len(games)),
            "MB a result": own.bytes_received / len(games) / 1e6,
            "until all have it, s": sum(waits) / len(games),
            "cores between results": background.cores,
            "followers left behind": stale,
            "refusals": crowd.take_refusals(),
        }
