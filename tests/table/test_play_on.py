"""A practice table that begins with rounds of another match: from the archive's replay to the new file."""

import json
import random
from dataclasses import replace
from itertools import count

import pytest

from kozel.v1.archive_pb2 import MatchSummary
from kozel.v1.round_pb2 import MOVER_COPIED
from kozel.v1.table_pb2 import ENDING_RESIGNED, PHASE_BETWEEN_ROUNDS, CopiedPart, Shuffle, TableView
from kozel_api.refusal import RefusedError
from kozel_api.rounds import outcome_of
from kozel_client.deal_check import DealChecker, DealVerdict
from kozel_engine import Match, Rules, verify
from kozel_lobby.tables.copied_rounds import MAX_COPIED_ROUNDS, copied_rounds
from kozel_rating.archive.replay import replay_of
from tests.seeded import random_match
from tests.table.harness import TableHarness

SEA = Rules(variant="sea")


def archived(rules, seed=1):
    match, record = random_match(rules, random.Random(seed))
    text = replace(record, notes={"clock": {}}).to_json()
    return match, replay_of(MatchSummary(outcome=outcome_of(match)), text, "")


def played_on(rules, replay, *position):
    return TableHarness(rules, bots=range(1, rules.players), turn=0, copied=copied_rounds(replay, *position))


def as_it_stood(whole, number, moves):
    match = Match(whole.rules)
    for at, round_ in enumerate(whole.rounds[:number], 1):
        match.deal(round_.deal)
        for seat, move in round_.plays[: moves if at == number else None]:
            match.play(move, seat)
    return match


def seen_from(match, seat):
    """Returns all that decides how the match goes on, with seats and sides counted from `seat`."""
    rules, round_, standing = match.rules, match.round, match.standing
    side = rules.side_of(seat)
    return (
        [set(round_.hands[(seat + step) % rules.players]) for step in range(rules.players)],
        list(round_.boneyard),
        (round_.turn - seat) % rules.players,
        set(round_.legal_moves),
        [(*by_side[side:], *by_side[:side]) for by_side in (standing.score, standing.hanging)],
        standing.eggs,
        {(staked - side) % rules.sides for staked in match.on_stake},
    )


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        SEA,
        Rules(variant="osel"),
        Rules(players=2, next_lead="first_lead"),
        Rules(players=3, direction="counterclockwise"),
    ],
)
def test_the_player_has_the_chosen_seats_tiles_turn_and_score(rules):
    whole, replay = archived(rules)
    for number, round_ in enumerate(whole.rounds[:4], 1):
        for moves in (0, 1, len(round_.plays) - 1):
            for seat in range(rules.players):
                copy = played_on(rules, replay, number, moves, seat).game.match
                assert seen_from(copy, 0) == seen_from(as_it_stood(whole, number, moves), seat)


def test_a_side_on_the_stake_stays_on_it():
    replay, number, side = next(
        (replay, number, line.before.on_stake[0])
        for whole, replay in (archived(SEA, seed) for seed in count())
        for number, line in enumerate(whole.score_sheet, 1)
        if line.before.on_stake
    )
    assert played_on(SEA, replay, number, 0, side).view(0).status.on_stake == [0]
    assert played_on(SEA, replay, number, 0, side + 1).view(0).status.on_stake == [1]


def test_the_first_rounds_lead_stays_forced():
    whole, replay = archived(Rules())
    view = played_on(Rules(), replay, 1, 0, whole.rounds[0].leader).view(0)
    assert [action.placements[0].tile for action in view.hand.legal] == ["1-1"]


def test_neither_the_player_nor_a_bot_is_shown_another_hand_or_a_later_move():
    whole, replay = archived(Rules())
    seat = whole.rounds[1].plays[1].seat
    harness = played_on(Rules(), replay, 2, 0, seat)
    harness.attach(0)
    for view in (harness.view(0), harness.bot_turns[0].view):
        last = view.rounds[-1]
        assert (last.number, len(last.moves), last.HasField("showdown")) == (2, 0, False)
        assert view.hand.tiles == replay.rounds[1].showdown.dealt[(seat + view.your_seat) % 4].tiles


def test_it_goes_on_with_hints_through_a_reload_to_a_file_that_claims_no_shuffle():
    _, replay = archived(Rules())
    harness = played_on(Rules(), replay, 2, 3, 1)
    harness.attach(0)
    harness.play_until_choice_of(0)
    harness.command(0, ask_hint={})
    assert harness.bot_turns[-1].hint

    before = harness.view(0)
    harness.restore()
    harness.attach(0)
    after = harness.view(0)
    assert (after.rounds, after.hand, after.version.step) == (before.rounds, before.hand, before.version.step)
    harness.play_until(lambda: harness.result)

    verdict, file = verify(harness.result.record), json.loads(harness.result.record)
    assert [verdict.as_dict()[key] for key in ("ok", "shuffle", "finished")] == [True, "absent", True]
    assert (file["copied"], file["practice"], file["rated"]) == ({"round": 2, "moves": 3}, True, False)
    assert not any("reveal" in round_ for round_ in file["rounds"])
    by = [word for round_ in file["rounds"] for word in round_["by"]]
    copied = len(replay.rounds[0].moves) + 3
    assert [word == "copied" for word in by] == [True] * copied + [False] * (len(by) - copied)

    for view in (harness.view(0), replay_of(harness.result.summary, harness.result.record, "")):
        assert (view.copied, view.HasField("shuffle")) == (CopiedPart(round=2, moves=3), False)
        assert not any(round_.showdown.reveal for round_ in view.rounds)
        assert {move.by for move in view.rounds[0].moves} == {MOVER_COPIED}


def test_copied_moves_are_nobodys_conduct():
    whole, replay = archived(Rules())
    harness = played_on(Rules(), replay, len(whole.rounds), 5, 0)
    harness.attach(0)
    harness.command(0, resign=True)
    assert [(one.moves, one.fish) for one in harness.result.summary.conduct] == [(0, 0)] * 4


def test_after_a_rounds_last_move_the_next_is_dealt_afresh():
    whole, replay = archived(Rules())
    harness = played_on(Rules(), replay, 1, len(whole.rounds[0].plays), 0)
    harness.attach(0)
    assert harness.view(0).status.phase == PHASE_BETWEEN_ROUNDS
    harness.command(0, ready=1)
    assert harness.game.match.round.leader == whole.rounds[1].leader
    assert not harness.game.match.round.deal.is_same(whole.rounds[1].deal)


def test_the_python_client_checks_no_deal_unless_it_was_shown_a_commitment():
    view = played_on(Rules(), archived(Rules())[1], 2, 0, 0).view(0)
    trusting, promised = DealChecker(), DealChecker()
    promised.observe(TableView(rules=view.rules, shuffle=Shuffle(commitment=bytes(32))))
    for checker in (trusting, promised):
        checker.observe(view)
    assert (trusting.checks, [check.verdict for check in promised.checks]) == ([], [DealVerdict.WRONG])


def test_a_position_that_the_match_lacks_or_that_decides_it_is_refused():
    _, replay = archived(Rules())
    last = (len(replay.rounds), len(replay.rounds[-1].moves), 0)
    for position, cause in {
        (0, 0, 0): "counts from 1",
        (last[0] + 1, 0, 0): "counts from 1",
        (1, len(replay.rounds[0].moves) + 1, 0): "round 1 has",
        (1, 0, 4): "seats are 0 to 3",
        last: "decided",
    }.items():
        with pytest.raises(RefusedError, match=cause):
            copied_rounds(replay, *position)

    replay.outcome.ending = ENDING_RESIGNED
    assert len(copied_rounds(replay, *last)) == last[0]
    replay.rounds.extend([replay.rounds[0]] * MAX_COPIED_ROUNDS)
    with pytest.raises(RefusedError, match="first 200 rounds"):
        copied_rounds(replay, MAX_COPIED_ROUNDS + 1, 0, 0)
