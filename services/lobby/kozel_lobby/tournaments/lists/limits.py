"""How large an entry list may be."""

from kozel.v1.errors_pb2 import ERROR_CODE_TOO_LARGE
from kozel_api.refusal import RefusedError, too_many
from kozel_lobby.tournaments.play.entries import MAX_ENTRIES

MAX_BYTES = 256 * 1024
# A grid has to fit in the request that brings it back.
MAX_GRID_BYTES = 380_000
MAX_ROWS, MAX_COLUMNS, LONGEST_CELL = MAX_ENTRIES, 30, 200


def check_size(size: int, most: int) -> None:
    if size > most:
        raise RefusedError(ERROR_CODE_TOO_LARGE, f"the list is over {most} bytes", reason="list_too_large")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise too_many(MAX_ROWS, "rows", reason="list_too_long")
