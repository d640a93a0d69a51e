import pytest

from kozel.v1.score_sheet_pb2 import SheetRound
from kozel_engine import Rules
from kozel_lobby.score_sheets.scoring import tally_of
from tests.score_sheets.engine_matches import as_told, conformance_cases
from tests.tournaments.harness import refused


def test_a_sheet_agrees_with_the_engine_on_every_conformance_file():
    matches = [match for _, match in conformance_cases() if match and match.score_sheet]
    assert len(matches) > 85
    for match in matches:
        rounds, start = [SheetRound(**told) for told in as_told(match)], match.score_sheet[0].before
        for count, line in enumerate(match.score_sheet, 1):
            assert tally_of(match.rules, rounds[:count], start).standing == line.after
        assert tally_of(match.rules, rounds, start).goats == match.goats


OUT = {"went_out": 0, "held": [{}, {"pips": 20}]}


@pytest.mark.parametrize(
    "rounds",
    [
        [{"went_out": 2, "held": [{"pips": 1}, {"pips": 1}]}],
        [OUT | {"chose_six": 2}],
        [{"held": [{"pips": 1}]}],
        [{"went_out": 0, "held": [{}, {}]}],
        [{"went_out": 0, "held": [{"pips": 1}, {"pips": 1}]}],
        [{"held": [{"pips": 100}, {"pips": 69}]}],
        [{"held": [{"lone_six": True}, {"lone_six": True}]}],
        [{"held": [{"pips": 1}, {"pips": 2}], "out_with_blank": True}],
        [OUT] * 7,
        [{"went_out": 0, "held": [{}, {"pips": 1}]}] * 501,
    ],
)
def test_a_round_that_cannot_have_been_is_refused(rounds):
    with refused("bad_request"):
        tally_of(Rules(), [SheetRound(**one) for one in rounds])
