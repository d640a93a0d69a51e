"""What a release has named is still there, and what it has stored still opens."""

import base64
import json
from pathlib import Path

import pytest

from kozel.internal.v1.events_pb2 import MatchResult
from kozel_engine import verify
from kozel_table.play.game import FORMAT, Game
from tests.released.names import present_names, released_names

# For each format: a match's log part of the way through, and the result that the same match came to.
STORED = {
    int(path.stem.removeprefix("match-")): json.loads(path.read_text())
    for path in Path(__file__).parent.glob("match-*.json")
}


def test_no_released_name_is_gone():
    assert released_names()
    assert sorted(released_names() - present_names()) == []


@pytest.mark.parametrize("format_", range(1, FORMAT + 1))
def test_a_stored_match_opens_as_it_was_left(format_):
    stored = STORED[format_]
    game = Game.restore([base64.b64decode(entry) for entry in stored["log"]])
    assert (game.step, list(game.match.standing.score)) == (stored["step"], stored["score"])
    assert [" ".join(map(str, hand)) for hand in game.match.round.hands] == stored["hands"]

    result = MatchResult.FromString(base64.b64decode(stored["result"]))
    match = verify(result.record).match
    assert (match.is_over, match.goats) == (True, tuple(result.summary.outcome.goats))
    assert list(match.standing.score) == list(result.summary.score)
