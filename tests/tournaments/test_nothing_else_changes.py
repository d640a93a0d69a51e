"""No run of an organiser's actions changes a result, an entry or a past round that they do not name."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import RefusedError
from kozel_lobby.tournaments.play.games import pair_in_round
from tests.tournaments.harness import TournamentHarness, copy_of
from tests.tournaments.random_deeds import NEWS, any_deed

SEEDS = 25


def results_of(tournament):
    """Returns the games that were played, typed, or called to a table, with who played."""
    return {
        (number, frozenset(game.entries)): (
            (list(game.entries), game.decision, game.winner, list(game.score), game.table_id),
            {entry: pair_in_round(tournament.entries[entry - 1], number) for entry in game.entries},
        )
        for number, round_ in enumerate(tournament.rounds, 1)
        for game in round_.games
        if game.decision == pb.DECISION_TYPED or (game.decision and game.table_id)
    }


def check_results(before, after, deed, named_game, named_entry):
    now = results_of(after)
    for key, (result, pairs) in results_of(before).items():
        if key == named_game or key[0] == deed.pair_again or deed.delete in key[1]:
            continue
        assert now[key][0] == result
        renamed = named_entry if deed.HasField("rename") else None
        assert all(now[key][1][entry] == pair for entry, pair in pairs.items() if entry != renamed)


def check_entries(before, after, deed, named_game, named_entry):
    for was, now in zip(before.entries, after.entries, strict=False):
        if was.number == named_entry or (deed.HasField("add") and was.pair == deed.add):
            continue
        assert now.pair == was.pair
        if now.state != was.state:
            # A no-show is let back in by a new result for the very game that it missed.
            (_, decision, *_), _ = results_of(before)[named_game]
            assert (was.number in named_game[1], decision) == (True, pb.DECISION_FORFEIT)
            assert (was.state, now.state) == (pb.ENTRY_STATE_ABSENT, pb.ENTRY_STATE_IN)


def check_past_rounds(before, after, deed, named_game):
    """Only rounds that followed from an erased or overturned result, and have none of their own, may go."""
    follows_on = deed.HasField("reopen") or before.settings.format == pb.FORMAT_KNOCKOUT
    with_results = max((number for number, _ in results_of(before)), default=0)
    for number, round_ in enumerate(before.rounds, 1):
        if round_.state != pb.ROUND_STATE_DONE or (
            follows_on and number > max(named_game[0] or 99, with_results)
        ):
            continue
        for was, now in zip(round_.games, after.rounds[number - 1].games, strict=True):
            assert now == was or (number, frozenset(was.entries)) == named_game


@pytest.mark.parametrize("in_person", [False, True])
@pytest.mark.parametrize("format_", ["SWISS", "ROUND_ROBIN", "KNOCKOUT"])
def test_a_deed_changes_only_what_it_names(format_, in_person):
    done = Counter()
    for seed in range(SEEDS):
        generator = random.Random(seed)
        harness = TournamentHarness(
            format_, generator.randint(3, 8), in_person=in_person, break_seconds=generator.choice([0, 30])
        )
        harness.do(start=True)
        for _ in range(40):
            if generator.random() < 0.3:
                tables = [game.table_id for game in harness.event.open_games() if game.table_id]
                harness.wait(100, {table: generator.choice(NEWS) for table in tables})
            before, log = copy_of(harness.tournament), list(map(copy_of, harness.event.log))
            asked = any_deed(harness, generator)
            with suppress(RefusedError):
                harness.do(**asked)
                done.update(asked.keys())
            deed = pb.Deed(**asked)
            result = deed.reopen if deed.HasField("reopen") else deed.result
            game = result.round, frozenset(result.entries)
            entry = deed.admit or deed.withdraw or deed.delete or deed.substitute.entry or deed.rename.entry
            check_results(before, harness.tournament, deed, game, entry)
            check_entries(before, harness.tournament, deed, game, entry)
            check_past_rounds(before, harness.tournament, deed, game)
            assert harness.event.log[: len(log)] == log
    assert min(done[kind] for kind in ("result", "reopen", "substitute", "withdraw", "admit", "delete")) > 2
