import json
import random

import pytest

from kozel_engine import Rules
from tests.command import invoke_kozel
from tests.seeded import random_match

MATCH, RECORD = random_match(Rules(), random.Random(5))


def verify(*args, **options):
    return invoke_kozel("verify", *args, **options)


def test_for_people_it_prints_the_sheet_and_the_verdict_with_names_as_plain_text(tmp_path):
    names = ["Әлия", "\x1b[2JOlga", "Нұрлан", "[red]"]
    (tmp_path / "match.json").write_text(
        json.dumps(RECORD.as_dict() | {"players": [{"name": name} for name in names]})
    )
    result = verify(tmp_path / "match.json")
    lines = result.output.splitlines()
    assert (result.exit_code, len(lines)) == (0, len(MATCH.rounds) + 3)
    assert "Әлия + Нұрлан  [2JOlga + [red]" in lines[1]
    assert lines[-1].startswith("OK: the moves are legal, and every deal follows from the shuffle. The goat:")


def test_bots_and_unnamed_players_are_numbered_from_one_as_on_the_site():
    players = [{"id": "gone"}, *[{"bot": "practice"}] * 3]
    heading = verify("-", input=json.dumps(RECORD.as_dict() | {"players": players})).output.splitlines()[1]
    assert "Player 1 + Bot 3  Bot 2 + Bot 4" in heading


@pytest.mark.parametrize(
    ("ending", "told"), [("resigned", "resigned"), ("on_time", "lost at the time limit")]
)
def test_a_match_that_stopped_short_says_how(ending, told):
    stopped = RECORD.as_dict() | {"result": {"ending": ending, "goats": [0]}}
    del stopped["rounds"][1:]
    assert verify("-", input=json.dumps(stopped)).output.endswith(
        f"; the file says that Player 1 + Player 3 {told}.\n"
    )


def test_each_file_gets_a_line_in_order_and_one_fault_fails_the_run(tmp_path):
    cheated = RECORD.as_dict()
    cheated["rounds"][1]["moves"][0] = cheated["rounds"][1]["moves"][0][:2] + "knock"
    (tmp_path / "cheated.json").write_text(json.dumps(cheated))
    result = verify(
        "-",
        tmp_path / "cheated.json",
        tmp_path / "missing.json",
        tmp_path,
        "/dev/zero",
        "--json",
        input=RECORD.to_json(),
    )
    good, bad, *unreadable = map(json.loads, result.output.splitlines())
    assert (result.exit_code, good["ok"]) == (1, True)
    assert bad["error"] | {"message": ""} == {"code": "must_play", "round": 2, "move": 1, "message": ""}
    assert [answer["error"]["code"] for answer in unreadable] == ["bad_record"] * 3
