"""Scenario 8: what a seat is sent does not depend on where the tiles that it cannot see are."""

import random

import pytest

from kozel_api.moves import move_to_proto
from kozel_engine import DRAW, KNOCK, TILES, Deal, End, IllegalMoveError, Match, Move, Placement, Rules
from kozel_table.play import game as game_module
from tests.table.harness import TableHarness

WATCHER = 0
RULES = [Rules(), Rules(players=3), Rules(variant="osel"), Rules(variant="sea", players=2)]


def twin_deals(rules, generator):
    """Two deals with two hidden tiles swapped, and moves that are legal in both and end neither."""
    while True:
        deal, match = Deal.random(rules, generator), Match(rules)
        round_ = match.deal(deal)
        for _ in range(generator.randint(3, 14)):
            if not round_.is_over:
                match.play(generator.choice(round_.legal_moves))
        hidden = [tiles for tiles in (*round_.hands[1:], round_.boneyard) if tiles]
        if round_.is_over or len(hidden) < 2:
            continue
        one, other = map(generator.choice, generator.sample(hidden, 2))
        tiles = [{one: other, other: one}.get(tile, tile) for tile in (*sum(deal.hands, ()), *deal.boneyard)]
        twin, twin_match = Deal.cut(tiles, rules.players), Match(rules)
        if twin.must_be_redealt(rules):
            continue
        twin_match.deal(twin)
        try:
            for seat, move in round_.plays:
                twin_match.play(move, seat)
        except IllegalMoveError:
            continue
        if not twin_match.round.is_over:
            return deal, twin, [play.move for play in round_.plays]


def probe(harness):
    """Sends everything that the watching seat can send without moving."""
    for move in (KNOCK, DRAW, *(Move.lay(Placement(tile, end)) for tile in TILES for end in (None, End.L))):
        if harness.mover != WATCHER or move not in harness.game.match.round.legal_moves:
            assert harness.play(move, seat=WATCHER).HasField("error")
    stale = harness.new_command(play=move_to_proto(KNOCK))
    stale.version.step = 0
    harness.send(WATCHER, stale)
    for kind in (
        {"pause": True},
        {"pause": False},
        {"resign": False},
        {"ready": 1},
        {"entropy": b"x"},
        {"leave": {}},
        {"take_back": {}},
    ):
        harness.command(WATCHER, **kind)
    harness.detach(WATCHER)
    harness.wait(1)
    harness.attach(WATCHER)


def all_that_is_seen(rules, deal, moves, monkeypatch):
    monkeypatch.setattr(game_module, "deal_round", lambda *_: deal)
    harness = TableHarness.dealt(rules)
    for move in (*moves, None):
        harness.apply(harness.table.watch("spectator", harness.now))
        probe(harness)
        if move:
            assert not harness.play(move).HasField("error")
    assert sum(frame.update.HasField("move") for frame in harness.frames["spectator"]) >= len(moves)
    return harness, (harness.frames[WATCHER], harness.frames["spectator"], harness.bot_turns)


@pytest.mark.parametrize("seed", range(24))
def test_swapping_hidden_tiles_changes_nothing_that_a_third_seat_a_spectator_or_its_bot_is_sent(
    seed, monkeypatch
):
    rules = RULES[seed % len(RULES)]
    deal, twin, moves = twin_deals(rules, random.Random(seed))
    harness, seen = all_that_is_seen(rules, deal, moves, monkeypatch)
    twin_harness, twin_seen = all_that_is_seen(rules, twin, moves, monkeypatch)
    assert seen == twin_seen
    assert any(harness.frames[seat] != twin_harness.frames[seat] for seat in range(1, rules.players))


def test_a_link_of_the_shuffle_leaves_only_when_its_round_has_ended():
    harness = TableHarness.dealt(bots=(3,))
    links = [harness.game.chain.link(number) for number in range(1, 1025)]
    for ended in range(3):
        harness.play_until(
            lambda ended=ended: len(harness.game.match.rounds) > ended and len(harness.game.movers[-1]) > 5
        )
        harness.attach(0)
        sent = b"".join(
            message.SerializeToString()
            for each in (*harness.frames.values(), harness.bot_turns)
            for message in each
        )
        assert [link for link in links if link in sent] == links[:ended]
