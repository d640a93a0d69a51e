"""The titles that a club's finished seasons give. Pure."""

from collections.abc import Iterable, Iterator, Set

from kozel.v1 import season_pb2 as pb
from kozel_lobby.seasons.standings import SeasonSnapshot, leading


def titles_of(
    player_ids: Set[str], seasons: Iterable[SeasonSnapshot], club_name: str
) -> Iterator[pb.SeasonTitle]:
    """Yields the first places of a person or a pair that has all these accounts in it."""
    for summary, _, tables in seasons:
        if summary.state != pb.SEASON_STATE_FINISHED:
            continue
        for champions, are_pairs in ((leading(tables.people), False), (leading(tables.pairs), True)):
            for who in champions:
                if player_ids <= {player.id for player in who.players}:
                    yield pb.SeasonTitle(
                        season_id=summary.id,
                        season_name=summary.settings.name,
                        club_name=club_name,
                        day=summary.settings.last_day,
                        pair=who if are_pairs else None,
                        shared=len(champions) > 1,
                    )
