"""A match's result and a tournament's podium, in words. Pure."""

from collections.abc import Iterable, Sequence

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.lobby_pb2 import Table
from kozel.v1.player_pb2 import Pair, Player
from kozel.v1.tournament_pb2 import TOURNAMENT_STATE_FINISHED, Placing, Tournament
from kozel_lobby.calls.call import LANGUAGES, Text
from kozel_lobby.telegram import words
from kozel_lobby.tournaments.play.formats import standings_of

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
# Any number of pairs may share a place.
MAX_ON_PODIUM = 8


def match_text(table: Table, summary: MatchSummary) -> Text:
    """Returns each side's score, and the goats, of a match that has any."""
    count = len(summary.score)
    sides = [[place.player for place in table.places[side::count]] for side in range(count)]
    scores = [
        Text.same("{names} — {score}").format(names=_names(side), score=score)
        for side, score in zip(sides, summary.score, strict=True)
    ]
    goats = [player for side in summary.outcome.goats for player in sides[side]]
    verdict = (words.GOATS if len(goats) > 1 else words.GOAT).format(names=_names(goats))
    return _joined("\n", [verdict, *scores])


def podium_of(tournament: Tournament) -> list[tuple[int, int]]:
    """Returns places and entries' numbers. It is empty unless the tournament has finished with a game won."""
    standings: list[Placing] = (
        standings_of(tournament) if tournament.state == TOURNAMENT_STATE_FINISHED else []
    )
    if not any(row.wins for row in standings):
        return []
    return [(row.place, row.entry) for row in standings if row.place in _MEDALS][:MAX_ON_PODIUM]


def podium_text(podium: Iterable[tuple[int, Pair]]) -> Text:
    line = Text.same("{medal} {pair}")
    return _joined(
        "\n",
        [line.format(medal=_MEDALS[place], pair=pair.name or _names(pair.players)) for place, pair in podium],
    )


def _names(players: Sequence[Player]) -> Text:
    return _joined(
        ", ", [Text.same(player.name) if player.name else words.DELETED_PLAYER for player in players]
    )


def _joined(separator: str, texts: Sequence[Text]) -> Text:
    return Text(*(separator.join(getattr(text, language) for text in texts) for language in LANGUAGES))
