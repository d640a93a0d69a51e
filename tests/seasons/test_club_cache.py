from kozel_lobby.storage.club_cache import MAX_ROWS, club_cache


def test_a_club_larger_than_the_cache_is_kept_whole_beside_small_ones():
    cache = club_cache(len)
    cache.update(small=range(100), huge=range(3 * MAX_ROWS), another=range(100))
    assert set(cache) == {"small", "huge", "another"}
    cache["second huge"] = range(3 * MAX_ROWS)
    assert "huge" not in cache
