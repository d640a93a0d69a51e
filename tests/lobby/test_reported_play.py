"""Which reports fit a finished match, and what they tell the moderator of it."""

import pytest

from kozel.v1 import moderation_pb2 as pb
from kozel.v1.table_pb2 import TableView
from kozel_api.refusal import RefusedError
from kozel_lobby.moderation.reported_play import report_of_match

MOVERS = ("PLAYER", "PLAYER", "BOT", "TIMEOUT", "FORCED", "FALLBACK")


def match(*, pairs=True, **options):
    moves = [
        {"seat": index % 4, "by": f"MOVER_{by}", "action": {"placements": [{"tile": f"0-{index}"}]}}
        for index, by in enumerate(MOVERS)
    ]
    return TableView(
        table_id="match",
        rules={"players": 4, "pairs": pairs},
        seats=[{"player": {"id": name}} for name in "abcd"],
        rounds=[{"moves": moves}],
        **options,
    )


def reported(view, by="a", reason=pb.REPORT_REASON_CHEATING, **request):
    return report_of_match(view, pb.ReportMatchRequest(reason=reason, **request), by)


def test_a_reported_move_names_its_maker_their_partner_and_the_tile():
    report = reported(match(rated=True), seat=1, round=1, move=2)
    play = report.play
    assert (report.reporter.id, report.player.id, play.partner.id) == ("a", "b", "d")
    assert (play.round, play.move, play.action.placements[0].tile) == (1, 2, "0-1")
    assert (play.rated, play.reporter_played, play.from_replay) == (True, True, True)


def test_an_onlooker_reports_a_whole_match_without_pairs():
    play = reported(match(pairs=False), by="onlooker", seat=2).play
    assert play == pb.ReportedPlay(seat=2, from_replay=True)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"seat": 4}, "seat"),
        ({"seat": 0}, "another player"),
        ({"seat": 1, "round": 2, "move": 1}, "round"),
        ({"seat": 1, "move": 2}, "round"),
        ({"seat": 1, "round": 1}, "move"),
        ({"seat": 1, "round": 1, "move": 7}, "move"),
        ({"seat": 1, "round": 1, "move": 1}, "another seat"),
        ({"seat": 1, "reason": pb.REPORT_REASON_NAME}, "for cheating"),
        *(({"by": "x", "seat": n % 4, "round": 1, "move": n + 1}, "did not choose") for n in range(2, 6)),
    ],
)
def test_a_report_that_does_not_fit_the_match_is_refused(request_, cause):
    with pytest.raises(RefusedError, match=cause):
        reported(match(), **request_)


def test_a_match_against_bots_is_not_reported():
    with pytest.raises(RefusedError, match="against bots"):
        reported(match(practice=True), seat=1)
