import json
import random
import socket

import pytest

from kozel_cli.load.load_match import LoadMatch
from kozel_cli.load.tally import Tally
from kozel_engine import KNOCK, Play, Rules, read_record
from tests.command import invoke_kozel, run_kozel
from tests.seeded import random_match

SIZES = [{"players": 2}, {"players": 3}, {"pairs": False}, {}]
EVERY_TABLE = [{"variant": variant} | size for variant in ("kozel", "osel") for size in SIZES]
EVERY_TABLE += [{"variant": "sea", "players": 2}, {"variant": "sea"}]


def load(stack, folder, *args):
    done = run_kozel("load", "--url", stack.url, "--records", folder, "--json", *args)
    assert done.returncode == 0, done.stderr
    assert invoke_kozel("verify", *folder.iterdir()).exit_code == 0
    return json.loads(done.stdout.splitlines()[-1])


def test_fifty_tables_play_with_no_error_and_every_file_verifies(stack, tmp_path):
    figures = load(stack, tmp_path, "--tables", 50, "--rules", '{"target": 40}')
    by_players = sum(
        round_.notes["by"].count("player")
        for file in tmp_path.iterdir()
        for round_ in read_record(file.read_bytes()).rounds
    )
    assert [figures[name] for name in ("matches", "moves", "errors", "lost_moves")] == [50, by_players, 0, 0]
    assert 0 < figures["p50_ms"] <= figures["p99_ms"] <= 1000 * figures["longest_stall_s"] + 1


@pytest.mark.parametrize("rules", EVERY_TABLE, ids=lambda rules: "-".join(map(str, rules.values())))
def test_each_variant_plays_at_each_table_size(stack, tmp_path, rules):
    rules = rules | {"target": 30}
    load(stack, tmp_path, "--tables", 1, "--matches", 2, "--rules", json.dumps(rules))
    assert [read_record(file.read_bytes()).rules for file in tmp_path.iterdir()] == [Rules(**rules)] * 2


def test_the_audit_counts_a_move_that_the_file_lacks_and_one_that_nobody_made():
    record = random_match(Rules(), random.Random(1))[1].as_dict()
    match = LoadMatch("table", [], 0, tally := Tally())
    for number, round_ in enumerate(record["rounds"], 1):
        round_["by"] = ["player"] * len(round_["moves"])
        match._acknowledged |= {(number, at): Play.parse(move) for at, move in enumerate(round_["moves"])}
    match._acknowledged[1, 99] = Play(0, KNOCK)
    del match._acknowledged[1, 0], match._acknowledged[1, 1]
    match.audit(json.dumps(record).encode())
    assert (tally.lost_moves, tally.doubled_moves, tally.is_clean) == (1, 2, False)


def test_bad_input_gets_a_plain_message():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        for args, message in (
            (["--url", url], "cannot be reached"),
            (["--url", "127.0.0.1"], "must begin with http"),
            (["--url", url + "a"], "is no address"),
            (["--url", url, "--rules", '{"players": 5}'], "'players' must be"),
        ):
            done = run_kozel("load", "--tables", 1, *args)
            assert (done.returncode, message in done.stderr, done.stderr.count("\n")) == (2, True, 1)
