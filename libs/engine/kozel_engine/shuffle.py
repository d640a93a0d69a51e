"""The shuffle that anyone can check. docs/fairness.md explains it."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from kozel_engine.deal import Deal
from kozel_engine.errors import Code, IllegalDealError
from kozel_engine.rules import Rules
from kozel_engine.tile import TILES

MAX_ROUNDS = 1024
LINK_BYTES = 32
MAX_ENTROPY_BYTES = 32


@dataclass(frozen=True, slots=True)
class Shuffle:
    """What every seat is shown before the first deal."""

    commitment: bytes
    entropy: tuple[bytes, ...]


class Chain:
    """The server's secret: a link for each round, each the hash of the next."""

    # Few matches have more rounds than this, so these links are cached and later ones are computed on demand.
    _CACHED_LINKS = 32

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        links = [_hashed(secret, MAX_ROUNDS - self._CACHED_LINKS)]
        for _ in range(self._CACHED_LINKS):
            links.append(_hashed(links[-1]))
        self._first_links = b"".join(reversed(links))

    @property
    def commitment(self) -> bytes:
        return self.link(0)

    def link(self, round_number: int) -> bytes:
        if round_number > self._CACHED_LINKS:
            return _hashed(self._secret, MAX_ROUNDS - round_number)
        return self._first_links[round_number * LINK_BYTES : (round_number + 1) * LINK_BYTES]


def deal_round(rules: Rules, link: bytes, entropy: Sequence[bytes]) -> Deal:
    """Returns the deal that a round's link and the seats' entropy determine."""
    stream = _stream(link, entropy)
    while True:
        tiles = list(TILES)
        for last in range(len(tiles) - 1, 0, -1):
            # Bytes from the bound up would favour the low places.
            bound = 256 - 256 % (last + 1)
            while (byte := next(stream)) >= bound:
                pass
            place = byte % (last + 1)
            tiles[last], tiles[place] = tiles[place], tiles[last]
        deal = Deal.cut(tiles, rules.players)
        if not deal.must_be_redealt(rules):
            return deal


def check_deal(rules: Rules, deal: Deal, reveal: bytes, link_before: bytes, entropy: Sequence[bytes]) -> None:
    """Raises IllegalDealError unless the reveal follows `link_before` and gives this deal."""
    if _hashed(reveal) != link_before:
        raise IllegalDealError(Code.BAD_SHUFFLE, "the reveal does not hash to the link before it")
    if not deal.is_same(deal_round(rules, reveal, entropy)):
        raise IllegalDealError(Code.BAD_SHUFFLE, "these are not the tiles that the shuffle deals")


def _stream(link: bytes, entropy: Sequence[bytes]) -> Iterator[int]:
    mix = hashlib.sha256(b"".join(bytes([len(share)]) + share for share in entropy)).digest()
    for block in count():
        yield from hmac.digest(link, b"kozel-deal/1" + mix + block.to_bytes(4, "big"), "sha256")


def _hashed(link: bytes, times: int = 1) -> bytes:
    sha256 = hashlib.sha256
    for _ in range(times):
        link = sha256(link).digest()
    return link
