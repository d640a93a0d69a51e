import pytest

from bench.ratings import SEEDS, TARGET, calibrated_strengths, play_season, top_beats_bottom


def test_ratings_rank_pairs_of_known_strength_after_100_matches_each():
    assert top_beats_bottom(calibrated_strengths()) == pytest.approx(0.9, abs=1e-4)
    assert play_season(SEEDS[0], near=True, pairs=80).spearman >= TARGET
