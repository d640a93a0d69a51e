"""How a file or an edited grid reads as pairs. It runs in a worker process, so it imports no store."""

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.entry_list_pb2 import LIST_COLUMN_ONE_PLAYER, LIST_COLUMN_PAIR_NAME
from kozel_lobby.tournaments.lists.layout import grid_of
from kozel_lobby.tournaments.lists.reading import has_single_names, read_grid
from kozel_lobby.tournaments.play.entries import LIVE


def preview(request: pb.ImportEntriesRequest, tournament: pb.Tournament) -> pb.ImportEntriesResponse:
    entered = [entry.pair for entry in tournament.entries if entry.state in LIVE]
    grid = request.grid if request.HasField("grid") else grid_of(request.file)
    as_people = bool(tournament.settings.partners or request.draw_partners)
    if as_people and not request.HasField("grid") and grid.columns == [LIST_COLUMN_PAIR_NAME]:
        grid.columns[0] = LIST_COLUMN_ONE_PLAYER
    leave, take = set(request.leave_rows), set(request.take_rows)
    rows = read_grid(grid, entered, leave=leave, take=take, as_people=as_people)
    return pb.ImportEntriesResponse(rows=rows, grid=grid, has_single_names=has_single_names(grid))
