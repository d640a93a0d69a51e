"""Applies a table's updates to a client's view."""

from kozel.v1.table_pb2 import TableView, Update


def follows(view: TableView, update: Update) -> bool:
    """Returns whether the update is the next one after this view."""
    return update.version.epoch == view.version.epoch and update.version.revision == view.version.revision + 1


def apply_update(view: TableView, update: Update) -> None:
    """Brings a view that the update `follows` up to date."""
    view.version.CopyFrom(update.version)
    if update.HasField("shuffle"):
        view.shuffle.CopyFrom(update.shuffle)
    if update.HasField("new_round"):
        view.rounds.append(update.new_round)
    if update.HasField("move"):
        view.rounds[-1].moves.append(update.move)
    if update.HasField("showdown"):
        view.rounds[-1].showdown.CopyFrom(update.showdown)
        if update.showdown.HasField("line"):
            view.standing.CopyFrom(update.showdown.line.after)
    if update.HasField("outcome"):
        view.outcome.CopyFrom(update.outcome)
    if update.HasField("status"):
        view.status.CopyFrom(update.status)
    if update.seats:
        del view.seats[:]
        view.seats.extend(update.seats)
    if update.HasField("hand"):
        view.hand.CopyFrom(update.hand)
