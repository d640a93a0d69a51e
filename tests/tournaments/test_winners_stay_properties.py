"""Seeded random evenings of winners-stay, for 4 to 128 people."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from kozel_api.refusal import RefusedError
from kozel_lobby.tournaments.play import lifecycle
from kozel_lobby.tournaments.play.formats import standings_of
from kozel_lobby.tournaments.play.games import counts, entries_of, side_of
from kozel_lobby.tournaments.play.results import TableStatus
from tests.tournaments.harness import PLAYING, copy_of, ended
from tests.tournaments.line_harness import LineHarness

PEOPLE = [*range(4, 14), 17, 23, 40, 128]
PARTNERS = ["PARTNERS_UNSPECIFIED", "PARTNERS_DRAWN", "PARTNERS_CHANGING"]


def evenings(partners):
    for people in PEOPLE:
        random, is_in_pairs = Random(f"{people}/{partners}"), partners == PARTNERS[0]
        tables = random.choice([1, max(1, people // 6), people // 4, people // 4 + 1])
        entries = people // 2 if is_in_pairs else people
        yield random, LineHarness(entries, partners=partners, tables=tables, in_person=random.random() < 0.5)


def check_everybody_is_in_one_place(evening):
    games = evening.event.open_games()
    assert len({game.table for game in games}) == len(games)
    assert sorted(map(entries_of, games)) == sorted(
        list(table.seats) for table in evening.tournament.line.tables if table.game
    )
    places = Counter([*evening.waiting, *(entry for seats in evening.seats for entry in seats if entry)])
    assert set(places.values()) <= {1}
    playing = {entry.number for entry in evening.event.entries_in()}
    finishing = {entry for game in games if game.started or game.erased for entry in entries_of(game)}
    assert playing <= set(places) <= playing | finishing


def check_no_table_is_idle(evening):
    """The one exception is a table at which only those who have just met could play, while others do."""
    free = [one for one in evening.tournament.line.tables[: evening.event.settings.tables] if not one.game]
    idle = {*evening.waiting, *(entry for table in free for entry in table.seats)} - {0}
    if free and not evening.tournament.paused and len(idle) >= len(free[0].seats):
        assert evening.event.open_games()
        games = evening.event.round.games
        assert idle in [set(entries_of(games[table.last_game - 1])) for table in free if table.last_game]


def check_nobody_is_skipped(before, evening):
    """Those who still wait are the end of the line as it was, with newcomers and losers behind them."""
    waited = [entry for entry in before.line.waiting if evening.is_in(entry)]
    losers = {
        entry
        for was, game in zip(before.rounds[0].games, evening.games, strict=False)
        if game.winner != was.winner
        for entry in side_of(game, game.entries[0] == game.winner)
    }
    still = [entry for entry in evening.waiting if entry in waited]
    assert still == waited[len(waited) - len(still) :]
    if still:
        had_a_place = {*waited, *(entry for table in before.line.tables for entry in table.seats)}
        newcomers = {entry.number for entry in evening.event.entries_in()} - had_a_place
        assert set(evening.waiting[evening.waiting.index(still[-1]) + 1 :]) == losers | newcomers


def play_a_game(random, evening):
    if games := evening.event.open_games():
        game, side = random.choice(games), random.randrange(2)
        if game.table_id:
            evening.report(game.table, ended("PLAYED_OUT", goats=[side], score=[101, 101]), after=1)
        else:
            evening.win(game.entries[side])


def come_or_go(random, evening):
    entry = random.choice(evening.tournament.entries)
    if random.random() < 0.3 and len(evening.tournament.entries) < 128:
        evening.join()
    elif evening.is_in(entry.number):
        evening.leave(entry.pair.players[0].id)
    elif evening.event.settings.in_person:
        evening.do(admit=entry.number)
    else:
        evening.enter(*(player.id for player in entry.pair.players))


def mishap(random, evening):
    place = max(1, len(evening.games) - random.randrange(2 * len(evening.seats) + 1))
    game, online = evening.games[place - 1], [game for game in evening.event.open_games() if game.table_id]
    match random.randrange(7):
        case 0 if all(game.entries):
            evening.win(random.choice(game.entries), place)
        case 1:
            with suppress(RefusedError):
                evening.erase(place)
        case 2:
            evening.set(tables=max(1, evening.event.settings.tables + random.choice([-2, -1, 1])))
        case 3:
            evening.do(pause=random.random() < 0.3)
        case 4 if online:
            evening.report(random.choice(online).table, PLAYING._replace(lost=random.random() < 0.3))
        case 5 if online:
            missing = TableStatus(False, {random.randrange(4)}, (), None)
            evening.report(random.choice(online).table, missing, after=180)
        case 6 if all(game.entries):
            evening.do(result={"round": 1, "game": place, "entries": game.entries})


@pytest.mark.parametrize("partners", PARTNERS)
def test_the_line_is_served_in_order_while_people_come_and_go(partners):
    for random, evening in evenings(partners):
        for _ in range(40):
            before = copy_of(evening.tournament)
            (come_or_go if random.random() < 0.3 else play_a_game)(random, evening)
            check_everybody_is_in_one_place(evening)
            check_no_table_is_idle(evening)
            check_nobody_is_skipped(before, evening)


@pytest.mark.parametrize("partners", PARTNERS)
def test_no_mishap_loses_anybody_or_leaves_a_table_idle(partners):
    for random, evening in evenings(partners):
        for _ in range(40):
            random.choice([play_a_game, come_or_go, mishap, mishap])(random, evening)
            check_everybody_is_in_one_place(evening)
            check_no_table_is_idle(evening)
        before = copy_of(evening.tournament)
        lifecycle.advance(evening.event)
        assert evening.tournament == before
        results = Counter(entry for game in evening.games if counts(game) for entry in entries_of(game))
        rows = standings_of(evening.tournament)
        assert results == Counter({row.entry: row.wins + row.losses for row in rows})


@pytest.mark.parametrize("partners", PARTNERS)
@pytest.mark.parametrize("tables", [2, 3, 5, 32])
def test_with_full_tables_and_no_line_nobody_meets_the_same_opponents_twice_running(partners, tables):
    random = Random(tables)
    entries = tables * (2 if partners == PARTNERS[0] else 4)
    evening = LineHarness(entries, partners=partners, tables=tables, in_person=True)
    for _ in range(60):
        play_a_game(random, evening)
    latest = {}
    for game in evening.games:
        four = set(entries_of(game))
        assert any(latest.get(entry) != four for entry in four)
        latest |= dict.fromkeys(four, four)
    assert len(evening.games) >= 60
