"""Adds up the evidence in match files, which anybody may have typed, for each two partners."""

import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from kozel_engine import Match, Record, Tile
from kozel_rating.fair_play.observations import observe, sums_of
from kozel_rating.fair_play.sums import Sums


class NoPartnersError(ValueError):
    """A match in which no two partners can be told."""


@dataclass(frozen=True, slots=True)
class Partners:
    names: tuple[str, ...]
    # In the order of the names. It is empty for a player who is known only by name.
    ids: tuple[str, ...]
    matches: int
    sums: Sums


class _Player(NamedTuple):
    # ("id", the id), or else ("name", the name in the form in which names are compared).
    key: tuple[str, str]
    name: str
    is_named: bool


class _Played(NamedTuple):
    length: int
    sums: Sums
    players: tuple[_Player, ...]


class MatchFiles:
    """The result does not depend on the order in which matches are added."""

    def __init__(self) -> None:
        # A match is known by its first deal, so a copy counts once even if it was retyped or saved half way.
        self._played: dict[frozenset[tuple[str, str]], dict[frozenset[frozenset[Tile]], _Played]]
        self._played = defaultdict(dict)

    def add(self, record: Record, match: Match) -> list[str]:
        """Adds a verified match, and returns remarks on what of it does not count. Raises NoPartnersError."""
        if not record.rules.pairs:
            raise NoPartnersError("the match was not played in pairs")
        if not record.rounds:
            raise NoPartnersError("the match has no rounds")
        entries = record.notes.get("players")
        if not isinstance(entries, list) or len(entries) != 4:
            raise NoPartnersError('"players" must list the four players by seat, each with a name or an id')
        players = [_player(entry) for entry in entries]
        seats_taken = Counter(player.key for player in players if player)
        observations = observe(record, match)
        first_deal = frozenset(map(frozenset, record.rounds[0].deal.hands))
        length = sum(len(round_.plays) for round_ in record.rounds)
        remarks = []
        for side in (0, 1):
            two = tuple(player for player in players[side::2] if player)
            left_out = f"seats {side} and {side + 2} are left out"
            if len(two) < 2:
                remarks.append(f"{left_out}: one of them is a bot, or has no name or id")
            elif any(seats_taken[player.key] > 1 for player in two):
                remarks.append(f"{left_out}: two seats have the same name or id, so give each its own id")
            else:
                played = _Played(length, sums_of(observations, side), two)
                matches = self._played[frozenset(player.key for player in two)]
                if first_deal in matches:
                    remarks.append("the same match is in another file, and counts once")
                matches[first_deal] = max(played, matches.get(first_deal, played), key=_fullness)
        return list(dict.fromkeys(remarks))

    def partners(self) -> list[Partners]:
        """Returns every two partners, the least likely record first."""
        spellings: dict[tuple[str, str], Counter[_Player]] = defaultdict(Counter)
        for matches in self._played.values():
            for played in matches.values():
                for player in played.players:
                    spellings[player.key][player] += 1
        names = {key: _usual_name(counts) for key, counts in spellings.items()}
        found = []
        for two, matches in self._played.items():
            keys = sorted(two, key=lambda key: (names[key], key))
            ids = tuple(value if kind == "id" else "" for kind, value in keys)
            sums = Sums.total(played.sums for played in matches.values())
            found.append(Partners(tuple(names[key] for key in keys), ids, len(matches), sums))
        return sorted(found, key=lambda two: (-two.sums.log_evidence, two.names, two.ids))


def _player(entry: object) -> _Player | None:
    entry = entry if isinstance(entry, dict) else {"name": entry}
    # Any other reason is that of a bot which took over from a person.
    if entry.get("bot") in ("practice", True):
        return None
    player_id, name = _text(entry.get("id")), _text(entry.get("name"))
    if player_id:
        return _Player(("id", player_id), name or player_id, bool(name))
    return _Player(("name", folded(name)), name, is_named=True) if name else None


def folded(name: str) -> str:
    """Returns the form in which names are compared."""
    return unicodedata.normalize("NFKC", name).casefold().replace("ё", "е")


def _text(value: object) -> str:
    """Returns a name or an id with single spaces, and with nothing that a terminal would act on."""
    words = str(value).split() if type(value) in (str, int) else []
    printable = "".join(filter(str.isprintable, " ".join(words)))
    return unicodedata.normalize("NFC", " ".join(printable.split()))


def _usual_name(counts: Counter[_Player]) -> str:
    return min(counts, key=lambda player: (not player.is_named, -counts[player], player.name)).name


def _fullness(played: _Played) -> tuple[object, ...]:
    """Prefers the longer copy, and then the one that says which moves its players did not choose."""
    return played.length, -played.sums.moves, -played.sums.log_evidence, played.players
