"""Reads an entry list, and puts the result in a form that is short to compare."""

from kozel.v1 import entry_list_pb2 as grids
from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.lists.layout import grid_of
from kozel_lobby.tournaments.lists.reading import read_grid


def as_grid(source):
    if isinstance(source, grids.ListGrid):
        return source
    return grid_of(source if isinstance(source, bytes) else source.encode())


def taken(source, **options):
    """Returns the ticked rows, each as «name = one + other»."""
    pairs = [row.pair for row in read_grid(as_grid(source), **options) if not row.fault]
    return [
        " = ".join(filter(None, (pair.name, " + ".join(player.name for player in pair.players))))
        for pair in pairs
    ]


def marks(source, **options):
    """Returns the fault or the doubt of each row that is not ticked."""
    grid = as_grid(source)
    rows = read_grid(grid, **options)
    doubts = {row.row: grids.ListDoubt.Name(row.doubt).removeprefix("LIST_DOUBT_") for row in grid.rows}
    faults = {row.row: pb.RowFault.Name(row.fault).removeprefix("ROW_FAULT_") for row in rows if row.fault}
    return {row: doubts[row] if fault == "DOUBTFUL" else fault for row, fault in faults.items()}
