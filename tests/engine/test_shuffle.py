import hashlib
import random
from collections import Counter

import pytest

from kozel_engine import TILES, Chain, Rules, deal_round

DEALS = 14_000
ANY_DEAL = Rules(redeal=False)


def chi_square_of_places(deal):
    """Of each tile's place in the deal, scaled to follow chi-square with 27 × 27 degrees of freedom."""
    generator = random.Random(101)
    counts = Counter()
    for _ in range(DEALS):
        counts.update(enumerate(deal(generator)))
    expected = DEALS / 28
    return (
        27
        / 28
        * sum((counts[place, tile] - expected) ** 2 / expected for place in range(28) for tile in TILES)
    )


def is_plausible(chi_square):
    """Between the 0.1% and the 99.9% points for 729 degrees of freedom."""
    return 616 < chi_square < 853


def test_every_tile_is_equally_likely_in_every_place():
    def deal(generator):
        return sum(deal_round(ANY_DEAL, generator.randbytes(32), [b""] * 4).hands, ())

    assert is_plausible(chi_square_of_places(deal))


def test_one_players_bytes_alone_make_the_deal_random():
    def deal(generator):
        return sum(deal_round(ANY_DEAL, bytes(32), [b"", b"", generator.randbytes(32), b""]).hands, ())

    assert is_plausible(chi_square_of_places(deal))


def test_the_same_measure_catches_a_shuffle_that_rejects_no_bytes():
    def deal(generator):
        tiles = list(TILES)
        for last in range(27, 0, -1):
            place = generator.randrange(256) % (last + 1)
            tiles[last], tiles[place] = tiles[place], tiles[last]
        return tiles

    assert not is_plausible(chi_square_of_places(deal))


def test_no_lopsided_hand_is_dealt_unless_the_table_allows_it():
    links = [bytes([number]) * 32 for number in range(256)]
    assert not any(deal_round(Rules(), link, [b""] * 4).must_be_redealt(Rules()) for link in links)
    assert any(deal_round(ANY_DEAL, link, [b""] * 4).must_be_redealt(Rules()) for link in links)


@pytest.mark.parametrize("number", [1, 2, 32, 33, 34, 1024])
def test_each_link_hashes_to_the_one_before(number):
    chain = Chain(b"s" * 32)
    assert hashlib.sha256(chain.link(number)).digest() == chain.link(number - 1)
    assert chain.link(1024) == b"s" * 32
