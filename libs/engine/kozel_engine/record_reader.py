"""Reads a match file. Checking that the match was played by the rules is left to `referee`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from kozel_engine.deal import Deal
from kozel_engine.errors import NotationError, quoted
from kozel_engine.move import Play
from kozel_engine.record import FORMAT, Record, RecordedRound
from kozel_engine.record_text import load_json
from kozel_engine.rules import Rules
from kozel_engine.score_sheet import Standing
from kozel_engine.shuffle import LINK_BYTES, MAX_ENTROPY_BYTES, Shuffle
from kozel_engine.tile import Tile

T = TypeVar("T")

_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "text in quotes", int: "a whole number"}
_MOST_POINTS = 1_000_000


def read_record(file: bytes | str) -> Record:
    """Reads a match file from text or Unicode bytes. Raises NotationError, with the place, or RulesError."""
    return record_from_json(load_json(file))


def record_from_json(value: Any) -> Record:
    top = _expect(value, dict, "the file")
    written_format = top.pop("format", None)
    if not isinstance(written_format, str) or written_format.strip().lower() != FORMAT:
        found = "missing" if written_format is None else quoted(written_format)
        raise NotationError(f'"format" must be "{FORMAT}", and is {found}')
    rules = _rules(_optional(top.pop("rules", None), dict, '"rules"'))
    standing, leader = _start(_optional(top.pop("start", None), dict, '"start"'), rules)
    shuffle = top.pop("shuffle", None)
    rounds = _expect(top.pop("rounds", None), list, '"rounds"')
    return Record(
        rules,
        shuffle=None if shuffle is None else _shuffle(_expect(shuffle, dict, '"shuffle"'), rules),
        rounds=tuple(_round(round_, f"round {number}") for number, round_ in enumerate(rounds, 1)),
        standing=standing,
        leader=leader,
        notes=top,
    )


def _rules(settings: dict[str, Any]) -> Rules:
    if isinstance(lead := settings.get("first_lead"), str):
        # This setting is a tile, so it may be written in any way that a tile may.
        with suppress(NotationError):
            settings["first_lead"] = str(Tile.parse(lead))
    return Rules.from_dict(settings)


def _start(start: dict[str, Any], rules: Rules) -> tuple[Standing | None, int | None]:
    if unknown := start.keys() - {"leader", "score", "hanging", "eggs"}:
        raise NotationError(
            f'"start" has no key {quoted(min(unknown))}: it has leader, score, hanging and eggs'
        )
    leader = start.pop("leader", None)
    if leader is not None:
        _number(leader, rules.players - 1, "start: leader")
    if not start:
        return None, leader

    def by_side(key: str, most: int) -> tuple[int, ...]:
        points = _expect(start.get(key, [0] * rules.sides), list, f"start: {key}")
        if len(points) != rules.sides:
            raise NotationError(f"start: {key} needs a number for each of the {rules.sides} sides")
        return tuple(_number(number, most, f"start: {key}") for number in points)

    eggs = _number(start.get("eggs", 0), _MOST_POINTS, "start: eggs")
    return Standing(by_side("score", rules.target - 1), by_side("hanging", _MOST_POINTS), eggs), leader


def _shuffle(shuffle: dict[str, Any], rules: Rules) -> Shuffle:
    commitment = _hex(shuffle.get("commitment"), "shuffle: commitment")
    if len(commitment) != LINK_BYTES:
        raise NotationError(f"shuffle: commitment must be {LINK_BYTES} bytes, not {len(commitment)}")
    shares = _expect(shuffle.get("entropy"), list, "shuffle: entropy")
    if len(shares) != rules.players:
        raise NotationError(f"shuffle: entropy needs an entry for each of the {rules.players} seats")
    entropy = tuple(_hex(share, f"shuffle: entropy of seat {seat}") for seat, share in enumerate(shares))
    if max(map(len, entropy)) > MAX_ENTROPY_BYTES:
        raise NotationError(f"shuffle: a seat's entropy is at most {MAX_ENTROPY_BYTES} bytes")
    return Shuffle(commitment, entropy)


def _round(value: Any, place: str) -> RecordedRound:
    round_ = _expect(value, dict, place)
    reveal = round_.pop("reveal", None)
    hands = _expect(round_.pop("hands", None), list, f"{place}: hands")
    boneyard = _optional(round_.pop("boneyard", None), list, f"{place}: boneyard")
    moves = _expect(round_.pop("moves", None), list, f"{place}: moves")
    return RecordedRound(
        Deal(
            tuple(
                _each(Tile.parse, hand, f"{place}, hand of seat {seat}", "tile")
                for seat, hand in enumerate(hands)
            ),
            _each(Tile.parse, boneyard, f"{place}, boneyard", "tile"),
        ),
        _each(Play.parse, moves, place, "move"),
        None if reveal is None else _hex(reveal, f"{place}: reveal"),
        notes=round_,
    )


def _each(parse: Callable[[str], T], texts: Any, place: str, noun: str) -> tuple[T, ...]:
    # A file may repeat one text a million times: read each once.
    known: dict[str, T] = {}
    for number, text in enumerate(_expect(texts, list, place), 1):
        if type(text) is not str or text not in known:
            here = f"{place}, {noun} {number}"
            _expect(text, str, here)
            try:
                known[text] = parse(text)
            except NotationError as error:
                raise NotationError(f"{here}: {error}") from None
    return tuple(known[text] for text in texts)


def _hex(value: Any, place: str) -> bytes:
    text = _expect(value, str, place)
    try:
        return bytes.fromhex(text)
    except ValueError:
        raise NotationError(f"{place} must be bytes in hex, not {quoted(text)}") from None


def _number(value: Any, most: int, place: str) -> int:
    number = _expect(value, int, place)
    if not 0 <= number <= most:
        raise NotationError(f"{place} must be from 0 to {most}, not {quoted(number)}")
    return number


def _optional(value: Any, kind: type[T], place: str) -> T:
    return kind() if value is None else _expect(value, kind, place)


def _expect(value: Any, kind: type[T], place: str) -> T:
    if type(value) is not kind:
        raise NotationError(
            f"{place} must be {_KINDS[kind]}, and is {'missing' if value is None else quoted(value)}"
        )
    return value
