"""What a release has named is still there, and what it has stored still opens."""

import base64
import json
import re
import tomllib
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from kozel.internal.v1.events_pb2 import MatchResult
from kozel_cli.main import app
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


def test_the_command_the_chart_and_the_manual_have_the_projects_version():
    root = Path(__file__).parents[2]
    version = tomllib.loads((root / "pyproject.toml").read_text())["project"]["version"]
    chart = yaml.safe_load((root / "deploy/helm/kozel/Chart.yaml").read_text())
    tags = re.findall(r"(?:/kozel:|image\.tag=)(\d\S*)", (root / "docs/kubernetes.md").read_text())
    assert {chart["version"], chart["appVersion"], *tags} == {version}
    assert CliRunner().invoke(app, ["--version"]).stdout == f"kozel {version}\n"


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
