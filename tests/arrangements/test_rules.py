"""An arrangement's rules, and the limits of challenges. Pure."""

import random
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from kozel.v1 import arrangement_pb2 as pb
from kozel.v1.lobby_pb2 import TABLE_STATE_GATHERING, TABLE_STATE_PLAYING, TABLE_STATE_STARTING
from kozel_api.refusal import RefusedError
from kozel_api.times import timestamp
from kozel_lobby.arrangements import challenge_limits
from kozel_lobby.arrangements.arrangement import MAX_PROPOSALS, Arrangement
from tests.tournaments.harness import copy_of, refused

NOON = datetime(2026, 12, 21, 12, tzinfo=UTC)
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


class Game:
    """Pair `a` against pair `b`, read afresh for each change, as from the store."""

    def __init__(self, ours="a", theirs="b", deadline=None, players=None):
        self.now = self.advanced_at = NOON
        self.table_state, self.came, self.called = TABLE_STATE_GATHERING, [], []
        ids = players or [f"{ours}1", f"{ours}2", f"{theirs}1", f"{theirs}2"]
        self.record = pb.Arrangement(
            state=pb.ARRANGEMENT_STATE_OPEN,
            pairs=[
                {"id": ours, "players": [{"id": one} for one in ids[:2]]},
                {"id": theirs, "players": [{"id": one} for one in ids[2:]]},
            ],
            wait_minutes=15,
            league=deadline and {"deadline": timestamp(deadline)},
        )

    def read(self):
        return Arrangement(copy_of(self.record), self.now, self.advanced_at, self.table_state, self.came)

    def change(self, act=lambda _: None, *, after_outage=False):
        arrangement = self.read()
        act(arrangement)
        arrangement.advance(None if after_outage else self.now)
        self.called += ["soon"] * arrangement.is_time_to_remind + ["sit"] * arrangement.is_time_to_call_absent
        self.record, self.advanced_at = arrangement.record, self.now

    def propose(self, by, when=None, seen=None):
        self.change(lambda it: it.propose(by, timestamp(when), self._seen(seen)))

    def answer(self, by, accept=True, seen=None):
        self.change(lambda it: it.answer(by, self._seen(seen), accept=accept))

    def call_off(self, by, seen=None):
        self.change(lambda it: it.call_off(by, self._seen(seen)))

    def run_until(self, time):
        while (due := self.read().next_due()) and due <= time:
            self.now = due
            self.change()
        self.now = time

    def _seen(self, seen):
        return len(self.record.steps) if seen is None else seen

    @property
    def state(self):
        return pb.ArrangementState.Name(self.read().record.state).removeprefix("ARRANGEMENT_STATE_")

    @property
    def steps(self):
        return [pb.StepKind.Name(step.kind).removeprefix("STEP_KIND_") for step in self.record.steps]


def agreed(when=NOON + DAY, **options):
    game = Game(**options)
    game.propose("a1", when)
    game.answer("b2")
    return game


def test_a_counter_proposal_is_accepted_and_the_four_are_reminded_and_called_once():
    game = Game()
    game.propose("a1", NOON + DAY)
    assert [game.read().plan_for(one).your_turn for one in ("a2", "b1")] == [False, True]
    with refused("forbidden", "own_proposal"):
        game.answer("a2")
    with refused("forbidden", "arrangement_not_yours"):
        game.answer("stranger")
    game.propose("b1", NOON + 2 * DAY)
    game.answer("a2")
    game.run_until(NOON + 2 * DAY - MINUTE)
    assert (game.state, game.called) == ("AGREED", ["soon"])
    game.run_until(NOON + 2 * DAY + MINUTE)
    assert (game.state, game.called) == ("AT_TABLE", ["soon", "sit"])
    game.table_state = TABLE_STATE_PLAYING
    assert (game.state, game.read().next_due()) == ("PLAYED", None)
    with refused("already_started"):
        game.call_off("a1")


def test_a_time_agreed_at_short_notice_has_no_reminder():
    game = agreed(NOON + 10 * MINUTE)
    game.run_until(NOON + 11 * MINUTE)
    assert game.called == ["sit"]


def test_now_opens_the_table_if_it_is_accepted_within_ten_minutes():
    game = Game()
    game.propose("a1")
    assert game.read().plan_for("b1").wants_now
    game.now += 10 * MINUTE
    with refused("too_late", "proposal_gone"):
        game.answer("b1")
    game.propose("b1")
    game.propose("a2")
    assert (game.state, game.steps) == ("AT_TABLE", ["PROPOSED", "PROPOSED", "ACCEPTED"])
    with refused("too_late", "arrangement_at_table"):
        game.propose("b1")


def test_a_repeat_does_nothing_and_nobody_accepts_a_time_that_they_have_not_seen():
    game = Game()
    game.propose("a1", NOON + DAY, seen=0)
    game.propose("a2", NOON + DAY, seen=0)
    game.propose("a1", NOON + 2 * DAY)
    with refused("stale", "arrangement_changed"):
        game.answer("b1", seen=1)
    game.answer("b1", seen=2)
    game.answer("b2", seen=2)
    game.propose("a1", NOON + DAY, seen=0)
    with refused("stale"):
        game.answer("b2", accept=False, seen=2)
    assert game.steps == ["PROPOSED", "PROPOSED", "ACCEPTED"]
    assert game.read().starts_at == NOON + 2 * DAY


def test_the_agreed_time_stands_until_a_move_is_accepted():
    game = agreed()
    with refused("bad_request", "time_is_agreed"):
        game.propose("b1", NOON + DAY)
    for by in ("a1", "b2"):
        game.propose("b1", NOON + 3 * DAY)
        assert game.read().plan_for("a1").moved
        game.answer(by, accept=False)
    assert (game.steps[-3::2], game.read().starts_at) == (["DECLINED", "TAKEN_BACK"], NOON + DAY)
    game.propose("b1", NOON + 3 * DAY)
    game.run_until(NOON + DAY + MINUTE)
    game.came = ["a1"]
    game.answer("a1")
    assert (game.state, game.record.table_id, game.read().starts_at) == ("AGREED", "", NOON + 3 * DAY)


def test_a_table_that_never_fills_closes_with_who_came_and_they_can_arrange_again():
    game = agreed()
    game.run_until(NOON + DAY + MINUTE)
    first_table, game.came = game.record.table_id, ["b1", "a1", "a2"]
    game.run_until(NOON + DAY + 15 * MINUTE)
    assert (game.state, game.steps[-1]) == ("OPEN", "MISSED")
    assert {one.id for one in game.record.steps[-1].came} == {"a1", "a2", "b1"}
    game.propose("b2")
    game.answer("a1")
    assert game.record.table_id not in ("", first_table)


def test_an_outage_makes_nobody_a_no_show():
    game = agreed()
    game.now = NOON + DAY + 29 * MINUTE
    game.change(after_outage=True)
    game.now += HOUR
    game.change(after_outage=True)
    assert (game.state, game.read().next_due()) == ("AT_TABLE", game.now + timedelta(seconds=15))

    game = agreed()
    game.now = NOON + DAY + 31 * MINUTE
    game.change(after_outage=True)
    assert (game.state, game.steps[-1], game.called) == ("OPEN", "SITE_DOWN", [])


def test_a_match_that_is_starting_is_neither_missed_nor_called_off():
    game = agreed()
    game.run_until(NOON + DAY + MINUTE)
    game.table_state = TABLE_STATE_STARTING
    game.run_until(NOON + DAY + 20 * MINUTE)
    with refused("already_started"):
        game.call_off("b1")
    assert game.state == "AT_TABLE"


@pytest.mark.parametrize(("by", "state"), [("a2", "WITHDRAWN"), ("b1", "DECLINED")])
def test_either_pair_ends_a_challenge(by, state):
    game = agreed()
    game.call_off(by, seen=0)
    game.call_off("b2")
    assert (game.state, game.steps.count("CALLED_OFF")) == (state, 1)
    with refused("too_late", "arrangement_ended"):
        game.propose("a1", NOON + HOUR)


def test_an_unanswered_challenge_expires_and_a_leagues_game_does_not():
    for deadline, state in ((None, "EXPIRED"), (NOON + 2 * DAY, "OPEN")):
        game = Game(deadline=deadline)
        game.propose("a1", NOON + DAY)
        game.run_until(NOON + 2 * DAY - MINUTE)
        assert (game.state, game.read().proposal) == ("OPEN", None)
        game.run_until(NOON + 30 * DAY)
        assert (game.state, game.read().next_due()) == (state, None)


def test_a_leagues_game_is_arranged_up_to_the_deadline():
    game = agreed(deadline=NOON + 2 * DAY)
    with refused("bad_request", "time_after_deadline"):
        game.propose("a1", NOON + 2 * DAY + MINUTE)
    game.call_off("b1", seen=2)
    game.call_off("b2", seen=2)
    assert (game.state, game.steps[-2:]) == ("OPEN", ["ACCEPTED", "CALLED_OFF"])
    game.now = NOON + 2 * DAY - MINUTE
    game.propose("a1")
    game.now += MINUTE
    for late in (lambda: game.answer("b1"), lambda: game.propose("b1", game.now + HOUR)):
        with refused("too_late", "round_overdue"):
            late()


def test_proposals_are_limited():
    challenge, in_league = Game(), Game(deadline=NOON + 7 * DAY)
    for hours in (1, 2, 3):
        challenge.propose("a1", NOON + hours * HOUR)
    with refused("too_many", "proposals_unanswered"):
        challenge.propose("a2", NOON + DAY)
    challenge.propose("b1", NOON + 2 * DAY)
    challenge.propose("a2", NOON + DAY)
    for hours in range(1, MAX_PROPOSALS + 1):
        in_league.propose("a1", NOON + hours * HOUR)
    with refused("too_many", "too_many_proposals"):
        in_league.propose("a1", NOON + 5 * DAY)
    in_league.propose("b1", NOON + 5 * DAY)
    in_league.answer("a1")
    assert in_league.state == "AGREED"


def check_challenge(known, at=NOON, **options):
    new = Game(**options)
    new.now = at
    challenge_limits.check(new.read(), "a1", [one.read() for one in known])


def test_a_pair_has_few_challenges_and_one_with_each_other_pair():
    for known, reason in (
        ([Game("a", "b")], "challenge_exists"),
        ([Game("b", "a")], "challenge_exists"),
        ([Game("a", other) for other in "cdefg"], "too_many_challenges"),
        ([Game(other, "b") for other in "cdefghijkl"], "they_have_too_many_challenges"),
    ):
        with refused("too_many", reason):
            check_challenge(known)
        check_challenge(known[1:])
    check_challenge([Game(deadline=NOON + DAY)])


def test_after_a_no_a_player_waits_three_days_even_with_another_partner():
    declined, withdrawn, countered = Game(), Game(), Game()
    for game in (declined, withdrawn, countered):
        game.propose("a1", NOON + DAY)
    countered.propose("b1", NOON + 2 * DAY)
    for game, by in ((declined, "b1"), (withdrawn, "a1"), (countered, "b1")):
        game.call_off(by)
    with refused("too_early", "challenged_lately"):
        check_challenge([declined], NOON + 2 * DAY, ours="c", players=["a1", "c2", "b1", "b2"])
    check_challenge([declined], NOON + 3 * DAY)
    check_challenge([withdrawn, withdrawn, countered])
    with refused("too_early", "challenged_lately"):
        check_challenge([withdrawn] * 3)


@pytest.mark.parametrize("deadline", [None, NOON + 3 * DAY])
def test_whatever_is_done_a_table_opens_only_at_a_time_that_both_pairs_chose(deadline):
    tables = 0
    for seed in range(40):
        generator, game = random.Random(seed), Game(deadline=deadline)
        game.propose("a1", NOON + HOUR)
        for _ in range(40):
            by, seen = generator.choice(game.read().player_ids), generator.choice([None] * 4 + [0, 1, 3])
            when = generator.choice([None, game.now + 10 * MINUTE, game.now + HOUR])
            with suppress(RefusedError):
                match generator.randrange(30):
                    case 0:
                        game.call_off(by, seen)
                    case number if number < 10:
                        game.propose(by, when, seen)
                    case number if number < 20:
                        game.answer(by, number > 12, seen)
                    case _:
                        game.run_until(game.now + generator.choice([1, 10, 60]) * MINUTE)
            assert bool(game.record.table_id) == (game.state == "AT_TABLE")
            if game.state in ("AGREED", "AT_TABLE"):
                tables += game.state == "AT_TABLE"
                last = max(index for index, kind in enumerate(game.steps) if kind == "ACCEPTED")
                accepted = game.record.steps[last]
                proposed = [one for one in game.record.steps[:last] if one.kind == pb.STEP_KIND_PROPOSED][-1]
                assert (proposed.side, proposed.starts_at) == (1 - accepted.side, accepted.starts_at)
                assert game.record.starts_at in (accepted.starts_at, accepted.at)
                assert game.read().next_due() > game.now
    assert tables > 40
