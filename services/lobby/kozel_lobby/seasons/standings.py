"""A season's page, from its evenings and who their people are now. Pure."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kozel.v1 import season_pb2 as pb
from kozel.v1.player_pb2 import Pair
from kozel.v1.tournament_pb2 import TOURNAMENT_STATE_FINISHED, TOURNAMENT_STATE_RUNNING
from kozel_lobby.clubs.sides import Entrant, Identity, partnerships_of
from kozel_lobby.seasons.rules import StoredSeason
from kozel_lobby.seasons.table import Score, table_of
from kozel_lobby.tournaments.play.outcome import Outcome

MAX_ROWS = 2000


class SeasonInputs(NamedTuple):
    """All that a season's tables depend on."""

    season: StoredSeason
    evenings: Sequence[Outcome]
    people: Mapping[Entrant, Identity]


class SeasonSnapshot(NamedTuple):
    """A season as it was last added up. All readers share it, so copy a part before changing it."""

    summary: pb.Season
    inputs: SeasonInputs
    # It has only the evenings and the two tables.
    tables: pb.GetSeasonResponse


def evenings_of(season: StoredSeason, outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Returns the season's evenings without their ladder records, which change with every result."""
    played = (TOURNAMENT_STATE_RUNNING, TOURNAMENT_STATE_FINISHED)
    return [one._replace(records=()) for one in outcomes if one.state in played and season.covers(one.day)]


def entrants_of(evenings: Sequence[Outcome]) -> set[Entrant]:
    return {entrant for evening in evenings for entrant, _ in evening.people} | {
        entrant for evening in evenings for side, _ in evening.pairs for entrant in side.players
    }


def state_of(season: StoredSeason, evening: Outcome) -> pb.SeasonEveningState.ValueType:
    if evening.id in season.left_out:
        return pb.SEASON_EVENING_STATE_LEFT_OUT
    is_over = evening.state == TOURNAMENT_STATE_FINISHED
    return pb.SEASON_EVENING_STATE_COUNTED if is_over else pb.SEASON_EVENING_STATE_IN_PLAY


def page_of(inputs: SeasonInputs) -> pb.GetSeasonResponse:
    """Returns a page with only the evenings and the two tables."""
    season, evenings, people = inputs
    page, counted = pb.GetSeasonResponse(), {}
    for number, evening in enumerate(evenings):
        state = state_of(season, evening)
        page.evenings.add(
            tournament_id=evening.id,
            name=evening.name,
            day=evening.day,
            in_person=evening.in_person,
            state=state,
        )
        if state == pb.SEASON_EVENING_STATE_COUNTED:
            counted[number] = evening
    points, best_of = list(season.settings.points), season.settings.best_of

    alone = [(number, people[who], place) for number, one in counted.items() for who, place in one.people]
    # A name that is on no roster may have been typed in several ways, and goes by the last.
    by_key = {person.key: person for _, person, _ in alone}
    finishes = [(number, person.key, place) for number, person, place in alone]
    for place, key, total, scores in table_of(finishes, points, best_of)[:MAX_ROWS]:
        page.people.append(_row(place, Pair(players=[by_key[key].player]), total, scores))

    sides = [(number, side, place) for number, one in counted.items() for side, place in one.pairs]
    pairs = partnerships_of((side for _, side, _ in sides), people)
    paired = [(number, pairs[side], place) for number, side, place in sides if side in pairs]
    for place, partnership, total, scores in table_of(paired, points, best_of)[:MAX_ROWS]:
        page.pairs.append(_row(place, partnership.pair, total, scores))
    return page


def leading(rows: Iterable[pb.SeasonRow]) -> list[Pair]:
    return [row.who for row in rows if row.place == 1 and row.points]


def _row(place: int, who: Pair, points: int, scores: Iterable[Score]) -> pb.SeasonRow:
    return pb.SeasonRow(
        place=place, who=who, points=points, scores=[pb.SeasonScore(**one._asdict()) for one in scores]
    )
