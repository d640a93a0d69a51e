import json
import random

import pytest

from kozel_engine import Deal, Match, Record, RecordedRound, Rules, lay_line
from tests.command import invoke_kozel

NAMES = ["Әлия", "Пётр", "Айгүл", "Olga"]


def played(seed, rules=None):
    """A match in which seats 0 and 2 open to suit each other's tiles."""
    generator, match = random.Random(seed), Match(rules)

    def suits_partner(move):
        ends = lay_line(match.rules, [*(play.move for play in round_.plays), move]).ends.values()
        return sum(any(map(tile.has, ends)) for tile in round_.hands[round_.turn ^ 2])

    while not match.is_over:
        round_ = match.deal(Deal.random(match.rules, generator))
        while not round_.is_over:
            legal, peeks = round_.legal_moves, round_.turn % 2 == 0 and len(round_.plays) < 2
            match.play(max(legal, key=suits_partner) if peeks else generator.choice(legal))
    record = Record(match.rules, tuple(RecordedRound(r.deal, tuple(r.plays)) for r in match.rounds))
    return record.as_dict() | {"players": [{"name": name} for name in NAMES]}


@pytest.fixture(scope="module")
def matches():
    return [played(seed) for seed in range(15)]


@pytest.fixture
def fairplay(tmp_path):
    def run(files, *options):
        paths = [tmp_path / f"{number}.json" for number in range(len(files))]
        for path, file in zip(paths, files, strict=True):
            path.write_bytes(file if isinstance(file, bytes) else json.dumps(file).encode())
        return invoke_kozel("fairplay", *paths, *options)

    return run


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def counts(result):
    return sorted((line["players"], line["matches"]) for line in lines(result))


def test_cheats_are_flagged_and_their_victims_are_not_in_any_order_of_files(fairplay, matches):
    result = fairplay(matches, "--json")
    cheats, victims = lines(result)
    assert cheats == {
        "players": ["Айгүл", "Әлия"],
        "ids": [None, None],
        "matches": 15,
        "p": cheats["p"],
        "flagged": True,
    }
    assert (victims["players"], victims["flagged"]) == (["Olga", "Пётр"], False)
    assert 0 < cheats["p"] < 1e-4 < 0.05 < victims["p"] <= 1
    assert (result.exit_code, result.stderr) == (0, "")
    assert fairplay(matches[::-1], "--json").stdout == result.stdout


def test_a_person_reads_plain_words(fairplay, matches):
    _, cheats, victims, _, *advice = fairplay(matches).stdout.splitlines()
    assert cheats.startswith("Айгүл and Әлия")
    assert "FLAGGED: at most 1 honest pair in " in cheats
    assert victims.endswith("too few matches to say")
    assert "well shuffled" in " ".join(advice)


def test_a_file_that_does_not_verify_is_named_and_left_out(fairplay, matches):
    wrong = matches[1] | {"rules": {"first_lead": "6-6", "direction": "counterclockwise"}}
    result = fairplay([matches[0], wrong, b"{"], "--json")
    assert result.stdout == fairplay(matches[:1], "--json").stdout
    first, second = result.stderr.splitlines()
    assert "1.json: left out, as it does not verify" in first
    assert "2.json: left out, as it does not verify (bad_record)" in second
    assert (result.exit_code, fairplay([wrong]).exit_code) == (1, 1)


def test_a_match_counts_once_however_it_was_saved(fairplay, matches):
    text = json.dumps(matches[0], ensure_ascii=False, indent=1)
    half = matches[0] | {"rounds": matches[0]["rounds"][:1]}
    result = fairplay([half, text.encode("utf-16"), text.encode("utf-8-sig"), half], "--json")
    assert result.stdout == fairplay(matches[:1], "--json").stdout
    assert result.stderr.count("counts once") == 3


def test_names_are_compared_as_people_type_them_at_any_seats(fairplay, matches):
    retyped = matches[2] | {"players": ["olga ", " АИ\u0306ГҮЛ", "Петр", "әлия\u200b"]}
    assert counts(fairplay([*matches[:2], retyped], "--json")) == [
        (["Olga", "Пётр"], 3),
        (["Айгүл", "Әлия"], 3),
    ]


def test_an_id_outlasts_a_change_of_name_and_tells_namesakes_apart(fairplay, matches):
    def seated(match, ids, names):
        return match | {"players": [{"id": i, "name": name} for i, name in zip(ids, names, strict=True)]}

    files = [
        seated(matches[0], [0, 1, 2, 3], "ABCD"),
        seated(matches[1], "0123", "ABCD"),
        seated(matches[2], "0527", "ZBCD"),
    ]
    assert counts(fairplay(files, "--json")) == [(["A", "C"], 3), (["B", "D"], 1), (["B", "D"], 2)]


def test_a_person_can_tell_namesakes_apart(fairplay, matches):
    firsts = [{"name": "A", "id": 1}, {"name": "A", "id": 2}, {"name": "a"}]
    files = [match | {"players": [first, *"BCD"]} for match, first in zip(matches, firsts, strict=False)]
    rows = {row.split("  ")[0] for row in fairplay(files).stdout.splitlines()[1:5]}
    assert rows == {"A (id 1) and C", "A (id 2) and C", "C and a (no id)", "B and D"}
    ids = {tuple(line["ids"]) for line in lines(fairplay(files, "--json")) if "C" in line["players"]}
    assert ids == {("1", None), ("2", None), (None, None)}


def test_many_matches_with_no_chosen_move_are_not_called_too_few(fairplay):
    files = [played(seed, Rules(target=25)) for seed in range(20)]
    for round_ in (round_ for file in files for round_ in file["rounds"]):
        round_["by"] = ["timeout"] * len(round_["moves"])
    row = " ".join(fairplay(files).stdout.splitlines()[1].split())
    assert row.endswith(" 20 0 too few moves tested to say")


@pytest.mark.parametrize(
    "third",
    [{"name": "Bot", "bot": "practice"}, {"name": "Bot", "bot": True}, {}, None, {"name": ["A"]}, "a"],
)
def test_a_side_without_two_known_people_is_left_out(fairplay, matches, third):
    result = fairplay([matches[0] | {"players": ["A", "B", third, "D"]}], "--json")
    assert counts(result) == [(["B", "D"], 1)]
    assert "seats 0 and 2 are left out" in result.stderr


def test_a_match_without_partners_is_named(fairplay, matches):
    result = fairplay([played(1, Rules(pairs=False)), matches[0] | {"players": None}], "--json")
    assert result.stdout == ""
    assert "0.json: left out: the match was not played in pairs" in result.stderr
    assert '1.json: left out: "players" must list' in result.stderr


def test_names_stay_text_on_a_terminal(fairplay, matches):
    result = fairplay([matches[0] | {"players": ["\x1b[2JA", "B\nFLAGGED", "[red]", "\ud800D"]}])
    assert "[2JA and [red]" in result.stdout
    assert "B FLAGGED and D" in result.stdout
