"""What the engine raises. Text that cannot be read and a move that may not be made are different errors."""

from enum import StrEnum


class Code(StrEnum):
    ROUND_OVER = "round_over"
    NOT_YOUR_TURN = "not_your_turn"
    MUST_PLAY = "must_play"
    MUST_DRAW = "must_draw"
    NOTHING_TO_DRAW = "nothing_to_draw"
    NOT_ALLOWED = "not_allowed"
    NOT_IN_HAND = "not_in_hand"
    WRONG_LEAD = "wrong_lead"
    DOES_NOT_FIT = "does_not_fit"
    MATCH_OVER = "match_over"
    BAD_DEAL = "bad_deal"
    BAD_SHUFFLE = "bad_shuffle"
    ROUND_UNFINISHED = "round_unfinished"
    BAD_RULES = "bad_rules"
    BAD_RECORD = "bad_record"


class KozelError(ValueError):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


class IllegalMoveError(KozelError):
    """A move that the rules refuse. It has changed nothing."""


class IllegalDealError(KozelError):
    """A round that may not begin, or not with these tiles."""


class RulesError(KozelError):
    def __init__(self, setting: str, problem: str) -> None:
        super().__init__(Code.BAD_RULES, f"setting {quoted(setting)} {problem}")
        self.setting = setting


class NotationError(KozelError):
    """A tile, a move or a match file that cannot be read."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.BAD_RECORD, message)


def quoted(value: object, limit: int = 40) -> str:
    """Returns untrusted input made short and safe for a message: repr escapes terminal controls."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"
