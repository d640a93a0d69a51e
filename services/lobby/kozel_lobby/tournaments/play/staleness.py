"""Two organisers may have the same form open. The second must see what the first has saved."""

from kozel.v1 import tournament_pb2 as pb
from kozel_api.refusal import stale
from kozel_lobby.tournaments.play import typed_results
from kozel_lobby.tournaments.play.event import Event


def check(event: Event, deed: pb.Deed, seen: pb.Seen) -> None:
    """Raises STALE if what the action would change is no longer as the organiser saw it."""
    match seen.WhichOneof("what"):
        case "game":
            game = typed_results.game_of(event, deed.reopen if deed.HasField("reopen") else deed.result)
            if _result(game) != _result(seen.game):
                raise stale("the game's result has changed", reason="result_changed")
        case "entry":
            if _entry(event.entry(seen.entry.number)) != _entry(seen.entry):
                raise stale("the entry has changed", reason="entry_changed")
        case "settings":
            # It cannot change, and is hidden from some.
            seen.settings.club_id = event.settings.club_id
            if seen.settings != event.settings:
                raise stale("the settings have changed", reason="settings_changed")
        case "draw":
            count = len(event.tournament.rounds)
            is_redrawn = count and event.round.times_paired != seen.draw.times_paired
            if seen.draw.round != count or (is_redrawn and deed.HasField("pair_again")):
                raise stale("the round has changed", reason="round_changed")


def _result(game: pb.Game) -> object:
    """Returns the game's result in a form to compare. The score of a match in play is no result yet."""
    return game.decision and (game.decision, game.winner, list(game.score))


def _entry(entry: pb.Entry) -> object:
    """Returns the entry in a form to compare: by ids where it has them, since those have no stored names."""
    return entry.state, [one.id or one.person_id or one.name for one in entry.pair.players] + [
        entry.pair.id or entry.pair.name
    ]
