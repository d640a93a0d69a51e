"""Random things that happen to a tournament, and what must hold after any of them."""

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.play import lifecycle
from kozel_lobby.tournaments.play.entries import LIVE
from kozel_lobby.tournaments.play.formats import standings_of
from kozel_lobby.tournaments.play.results import TableStatus
from tests.tournaments.harness import ended, pair, waiting_for

NEWS = [
    ended("PLAYED_OUT", [0]),
    ended("PLAYED_OUT", [1]),
    ended("ABANDONED"),
    waiting_for(0),
    waiting_for(0, 1),
    TableStatus(True, set(), (), None),
]


def any_deed(harness, generator):
    entry, player = generator.randint(1, 9), f"{generator.randint(1, 9)}{generator.choice('ab')}"
    numbered = [
        (number, game) for number, round_ in enumerate(harness.tournament.rounds, 1) for game in round_.games
    ]
    number, game = generator.choice(numbered[-8:] or [(0, pb.Game(entries=[1, 2]))])
    named = {"round": number, "entries": game.entries}
    deeds = [
        {"start": True},
        {"pause": generator.random() < 0.3},
        {"add": pair(f"{entry}a", f"{entry}b")},
        {"admit": entry},
        {"withdraw": entry},
        {"substitute": {"entry": entry, "player": {"id": player}}},
        {"result": named | {"winner": generator.choice([0, *game.entries])}},
        {"result": named | {"score": [generator.randrange(120), 101]}},
        {"reopen": named},
        {"pair_again": number},
        {"settings": {"name": "Evening", "rounds": generator.randint(1, 5), "round_minutes": 20}},
        {"rename": {"entry": entry, "pair": {"name": player}}},
        {"delete": entry},
        {"add_round": len(harness.tournament.rounds) + 1},
    ]
    return generator.choice(deeds)


def check_sound(harness):
    before = harness.tournament.SerializeToString()
    lifecycle.advance(harness.event)
    assert harness.tournament.SerializeToString() == before
    assert all(game.table_id or harness.event.settings.in_person for game in harness.event.open_games())
    assert all(game.decision for round_ in harness.tournament.rounds[:-1] for game in round_.games)
    for round_ in harness.tournament.rounds:
        seated = [entry for game in round_.games for entry in game.entries if entry]
        assert len(seated) == len(set(seated))
    players = [
        one.id for entry in harness.tournament.entries if entry.state in LIVE for one in entry.pair.players
    ]
    assert len(players) == len(set(players))
    for row in standings_of(harness.tournament):
        if harness.event.is_knockout and harness.tournament.state == pb.TOURNAMENT_STATE_FINISHED:
            own = [game for game in harness.games if row.entry in game.entries]
            came = any(game.started or game.score for game in own if game.decision) or row.wins > 0
            stayed = harness.states[row.entry - 1] == "IN" and all(game.winner == row.entry for game in own)
            assert bool(row.place) == (came or stayed)
        else:
            assert bool(row.place) == (row.wins + row.losses > 0 if harness.event.is_solo else not row.apart)
