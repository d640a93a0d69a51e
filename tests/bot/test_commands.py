import json
import random
from dataclasses import replace

import pytest

from kozel_engine import MAX_FILE_BYTES, Rules, verify
from tests.command import invoke_kozel
from tests.seeded import random_match

_, RECORD = random_match(Rules(), random.Random(5))


def cut_after(moves):
    first, second = RECORD.rounds[:2]
    return replace(RECORD, rounds=(first, replace(second, plays=second.plays[:moves])))


def test_a_hint_is_a_line_that_the_file_can_take_as_its_next_move(tmp_path):
    (tmp_path / "match.json").write_text(cut_after(2).to_json())
    file = cut_after(2).as_dict()
    file["rounds"][-1]["moves"].append(invoke_kozel("hint", tmp_path / "match.json").stdout.strip())
    assert verify(json.dumps(file)).ok


def test_each_line_gets_its_answer_whatever_came_before_it():
    questions = [cut_after(moves).to_json() for moves in range(6)]
    faults = ["{", RECORD.to_json(), "x" * 2 * MAX_FILE_BYTES]
    result = invoke_kozel(
        "hint", "-", "--seed", 1, input="\n".join([*questions, *faults, *reversed(questions)])
    )
    answers = result.stdout.splitlines()
    assert [answer.startswith("error: ") for answer in answers] == [False] * 6 + [True] * 3 + [False] * 6
    assert (answers[:6], result.exit_code) == (answers[:8:-1], 1)


def test_the_bot_beats_the_heaviest_tile_in_the_arena():
    short = '{"target": 40}'
    figures = json.loads(
        invoke_kozel("arena", "bot", "heaviest", "--matches", 10, "--rules", short, "--json").stdout
    )
    low, high = figures["interval"]
    assert (figures["wins"] >= 8, low < figures["share"] <= high) == (True, True)


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (("arena", "bot", "expert"), "'expert' cannot play here"),
        (("arena", "bot+random", "bot", "--rules", '{"players": 2}'), "'bot+random' cannot play here"),
        (("arena", "bot", "bot", "--rules", '{"players": 5}'), "--rules: "),
        (("hint", "no-such-file.json"), "cannot read the file"),
    ],
)
def test_bad_input_is_refused_in_words(args, complaint):
    result = invoke_kozel(*args)
    assert (result.exit_code, complaint in result.stderr) == (2, True)
