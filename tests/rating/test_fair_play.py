"""The stored evidence: each match counted once, and what a moderator is shown of it."""

import asyncio
from unittest.mock import patch

import pytest
from prometheus_client import REGISTRY

from kozel.v1.review_pb2 import RoundReview
from kozel.v1.round_pb2 import MOVER_PLAYER
from kozel_api.moves import move_to_proto
from kozel_api.refusal import RefusedError
from kozel_engine import Match, lay_line, verify
from kozel_rating.fair_play import feeder_store
from kozel_rating.fair_play.evidence import spread
from kozel_rating.fair_play.examining import examine_matches
from kozel_rating.fair_play.match_files import MatchFiles
from kozel_rating.reviews.store import add_round
from kozel_rating.voiding.steps import excuse_counted, take_voiding_step
from tests.fair_play.archived import InPlace, examine, played, resignations, results
from tests.fair_play.evidence import CHEATS, add, ask

FLAGGING = 25
TABLES = ("partnerships", "partnership_points", "newcomers")


async def flagged(rating, **fields):
    listed = (await ask(rating, "ListFlaggedPartners", **fields)).partnerships
    return ["".join(each.player.id for each in two.partners) for two in listed]


async def feeders(rating, **fields):
    return [each.account.player.id for each in (await ask(rating, "ListFeeders", **fields)).feeders]


async def stored(rating):
    return [await rating.sql(f"SELECT * FROM rating.{table}") for table in TABLES]


def awaiting(kind):
    return REGISTRY.get_sample_value("kozel_suspects_waiting", {"kind": kind})


async def test_cheating_partners_are_flagged_stay_until_seen_and_return_on_new_evidence(rating):
    given = results("abcd", FLAGGING)
    await add(rating, given)
    assert (await flagged(rating), await flagged(rating, moderator="a"), awaiting("partners")) == (
        ["ac"],
        [],
        1,
    )

    evidence = await ask(rating, "GetPartnerEvidence", **CHEATS)
    two, series = evidence.partnership, evidence.series
    assert [point.matches for point in series] == [*range(1, FLAGGING + 1)]
    assert (series[-1].p, series[-1].z) == (two.p, two.z)
    assert two.flagged_at == next(point.at for point in series if point.p < 1e-4)
    gains = [position.partner_fits - position.others_fit for position in evidence.positions]
    assert (len(gains), min(gains) > 1) == (10, True)
    ids = [result.summary.match_id for result in given]
    for position in evidence.positions:
        seat, move = played(ids.index(position.match_id))[0].rounds[position.round - 1].plays[position.move]
        assert (seat, "abcd"[seat], str(move.tiles[0])) == (position.seat, position.player_id, position.tile)

    number = ids.index(evidence.positions[0].match_id) + 1
    await rating.sql(f"INSERT INTO rating.voided_matches VALUES ({number}, 'one'), ({number}, 'another')")
    evidence = await ask(rating, "GetPartnerEvidence", **CHEATS)
    assert (evidence.voided_matches, evidence.positions[0].voided) == (1, True)

    await add(rating, results("abcd", 10, cheating=False))
    assert await flagged(rating) == ["ac"]
    for moderator in "mn":
        await ask(rating, "MarkPartnersSeen", moderator, **CHEATS)
    await add(rating, results("abcd", 2))
    assert (await flagged(rating), await flagged(rating, seen=True), awaiting("partners")) == ([], ["ac"], 0)
    assert (await ask(rating, "GetPartnerEvidence", **CHEATS)).partnership.seen.moderator.id == "m"

    await add(rating, results("cbad", FLAGGING))
    [back] = (await ask(rating, "ListFlaggedPartners")).partnerships
    assert (back.returned, back.HasField("seen"), back.flagged_at) == (True, False, two.flagged_at)
    await ask(rating, "MarkPartnersSeen", **CHEATS)
    await ask(rating, "MarkPartnersSeen", **CHEATS, undo=True)
    assert await flagged(rating) == ["ac"]
    with pytest.raises(RefusedError, match="no such flagged"):
        await ask(rating, "MarkPartnersSeen", player_id="b", partner_id="d")


async def test_every_variant_counts_and_casual_matches_and_the_bots_moves_do_not(rating):
    casual = results("abcd", 1)
    casual[0].summary.rated = False
    await add(rating, casual + results("abcd", 1, by="bot"))
    counts = []
    for variant in ("kozel", "sea", "osel"):
        two = (await ask(rating, "GetPartnerEvidence", **CHEATS)).partnership
        counts.append((two.matches, two.moves))
        await add(rating, results("abcd", 1, variant=variant))
    [two] = (await ask(rating, "ListPartnerships", player_id="c")).partnerships
    matches, moves = zip(*counts, (two.matches, two.moves), strict=True)
    assert (matches, moves[0], sorted(set(moves))) == ((1, 2, 3, 4), 0, list(moves))


async def test_the_command_gives_the_same_p_for_the_same_matches(rating):
    given, files = results("abcd", 5) + results("cbad", 3, variant="osel"), MatchFiles()
    await add(rating, given)
    for result in reversed(given):
        verdict = verify(result.record)
        assert not list(files.add(verdict.record, verdict.match))
    offline = min(two.sums.p for two in files.partners())
    online = (await ask(rating, "GetPartnerEvidence", **CHEATS)).partnership.p
    assert (online, online < 0.5) == (pytest.approx(offline, rel=1e-9, abs=0), True)


async def test_two_replicas_and_a_crash_count_each_match_once(rating):
    await add(rating, results("abcd", 6))
    right = await stored(rating)
    # As an older release leaves them.
    await rating.sql("UPDATE rating.matches SET examined = DEFAULT")
    await rating.sql(f"TRUNCATE {', '.join(f'rating.{table}' for table in TABLES)}")
    with (
        patch.object(feeder_store, "add_results", side_effect=ZeroDivisionError),
        pytest.raises(ZeroDivisionError),
    ):
        await examine(rating)
    assert await stored(rating) == [[], [], []]
    await asyncio.gather(
        *(examine_matches(rating.database, InPlace(), excuse_counted, batch) for batch in (1, 2, 4))
    )
    await examine(rating)
    assert await stored(rating) == right


async def test_a_match_that_cannot_be_read_is_left_out_and_holds_up_no_other(rating):
    def unreadable():
        return REGISTRY.get_sample_value("kozel_fair_play_matches_total", {"outcome": "unreadable"})

    before = unreadable()
    await rating.archive.add(results("abcd", 4))
    await rating.sql("UPDATE rating.matches SET record = '{' WHERE number = 1")
    await rating.sql("UPDATE rating.matches SET summary = 'junk' WHERE number = 3")
    assert (await ask(rating, "ListFlaggedPartners")).matches_waiting == 4
    await examine(rating)
    evidence = await ask(rating, "GetPartnerEvidence", **CHEATS)
    assert (evidence.partnership.matches, evidence.matches_waiting, unreadable() - before) == (2, 0, 2)


async def test_feeders_are_listed_until_seen_and_return_after_three_more_losses(rating):
    await add(rating, resignations("abcd", 2))
    assert await feeders(rating) == []
    await add(rating, resignations("abcd", 1))
    assert (await feeders(rating), awaiting("feeders")) == (["b", "d"], 2)
    assert (await feeders(rating, moderator="b"), await feeders(rating, moderator="a")) == (["d"], [])
    with pytest.raises(RefusedError, match="no such listed"):
        await ask(rating, "MarkFeederSeen", "a", player_id="b")
    await ask(rating, "MarkFeederSeen", player_id="b")
    await add(rating, resignations("abcd", 2))
    assert (await feeders(rating), await feeders(rating, seen=True)) == (["d"], ["b"])
    await add(rating, resignations("abcd", 1))
    assert await feeders(rating) == ["b", "d"]


async def test_an_account_that_is_no_longer_new_is_not_a_feeder(rating):
    await add(rating, resignations("abcd", 1))
    await rating.sql("UPDATE rating.newcomers SET matches = 49 WHERE player_id = 'b'")
    await add(rating, resignations("abcd", 3))
    assert await feeders(rating) == ["d"]
    assert await rating.sql("SELECT matches, results FROM rating.newcomers WHERE player_id = 'b'") == [
        (50, [])
    ]


async def test_the_victims_of_partners_whose_matches_are_voided_are_no_feeders(rating):
    given = resignations("abcd", 3)
    await rating.archive.add(given[:1])
    await examine(rating)
    await rating.sql("UPDATE rating.newcomers SET matches = 48 WHERE player_id = 'b'")
    await add(rating, given[1:])
    listed = await ask(rating, "ListFeeders")

    async def after(voiding_id, **fields):
        match_ids = [one.summary.match_id for one in given]
        await rating.apply_voiding(voiding_id=voiding_id, match_ids=match_ids, **fields)
        await take_voiding_step(rating.database)
        return await ask(rating, "ListFeeders")

    assert len(listed.feeders) == 2
    assert await after("feeder") == listed
    assert not (await after("cheats", of_partners=True)).feeders
    assert await after("cheats", of_partners=True, undo=True) == listed
    await after("again", of_partners=True)
    await add(rating, resignations("abcd", 1))
    assert await feeders(rating) == []


async def test_victims_are_no_feeders_if_the_voiding_came_before_their_matches_were_examined(rating):
    given = resignations("abcd", 3)
    await rating.archive.add(given)
    voiding = {"voiding_id": "cheats", "match_ids": [one.summary.match_id for one in given]}
    await rating.apply_voiding(**voiding, of_partners=True)
    await take_voiding_step(rating.database)
    await examine(rating)
    assert await feeders(rating) == []

    await rating.apply_voiding(**voiding, of_partners=True, undo=True)
    await take_voiding_step(rating.database)
    assert len(await feeders(rating)) == 2


async def test_a_long_list_comes_in_pages(rating):
    await add(rating, [each for n in range(26) for each in resignations(["a", f"b{n}", "c", f"d{n}"], 3)])
    first = await ask(rating, "ListFeeders")
    rest = await feeders(rating, page_token=first.next_page_token)
    assert (len(rest), len({each.account.player.id for each in first.feeders} | set(rest))) == (2, 52)


@pytest.mark.parametrize("count", [1, 2, 200, 201, 5000])
def test_a_chart_has_the_first_match_and_the_last_and_at_most_200(count):
    shown = spread(count)
    assert (shown[0], shown[-1], len(set(shown))) == (1, count, min(count, 200))


def reviews_preferring_the_partners_hand(finished):
    """Of a judge whose best move always leaves the most of the partner's tiles playable."""
    match = Match(finished.rules)
    for number, whole in enumerate(finished.rounds, 1):
        round_, review = match.deal(whole.deal), RoundReview(number=number)
        for place, (seat, move) in enumerate(whole.plays):
            before, hand = [each for _, each in round_.plays], round_.hands[(seat + 2) % 4]
            if seat % 2 == 0 and len(legal := round_.legal_moves) > 1:
                ends = {each: lay_line(match.rules, [*before, each]).ends.values() for each in legal}
                fits = {each: sum(any(map(tile.has, ends[each])) for tile in hand) for each in legal}
                best = {"action": move_to_proto(max(legal, key=fits.get))}
                review.decisions.add(move=place, seat=seat, by=MOVER_PLAYER, candidates=[best])
            match.play(move)
        yield review


async def test_the_models_hint_needs_enough_reviewed_moves_and_changes_nothing_exact(rating):
    await add(rating, results("abcd", 6))
    unreviewed = await ask(rating, "GetPartnerEvidence", **CHEATS, with_model_hint=True)
    async with rating.database.transaction() as db:
        for seed in range(6):
            for review in reviews_preferring_the_partners_hand(played(seed)[0]):
                await add_round(db, seed + 1, review)
    await rating.sql("UPDATE rating.matches SET review_version = 1 WHERE number = 1")
    assert await ask(rating, "GetPartnerEvidence", **CHEATS, with_model_hint=True) == unreviewed
    await rating.sql("UPDATE rating.matches SET review_version = 1")
    evidence = await ask(rating, "GetPartnerEvidence", **CHEATS, with_model_hint=True)
    hint = evidence.model_hint
    assert (hint.matches, hint.better, hint.worse >= 40) == (6, 0, True)
    assert evidence.partnership == unreviewed.partnership
