"""Partners for a list of people that is brought to a tournament of pairs."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from random import Random

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.player_pb2 import Pair
from kozel_api.refusal import bad_request
from kozel_lobby.tournaments.play import organiser_actions
from kozel_lobby.tournaments.play.entries import MAX_PEOPLE
from kozel_lobby.tournaments.play.event import Event


def one_by_one(pairs: Iterable[Pair]) -> list[Pair]:
    return [Pair(players=[player]) for pair in pairs for player in pair.players]


def with_partners(event: Event, people: Sequence[Pair], by: str) -> list[Pair]:
    """Returns what to enter: the people, once the tournament has been made one for them, or else pairs."""
    if event.is_solo or not people:
        return list(people)
    settings = deepcopy(event.settings)
    is_empty = all(entry.state == pb.ENTRY_STATE_DELETED for entry in event.tournament.entries)
    needs_pairs = settings.format in (pb.FORMAT_ROUND_ROBIN, pb.FORMAT_KNOCKOUT)
    if is_empty and len(people) <= MAX_PEOPLE and (len(people) % 2 or not needs_pairs):
        settings.partners = pb.PARTNERS_DRAWN
        settings.format = pb.FORMAT_SWISS if needs_pairs else settings.format
        settings.max_pairs = min(MAX_PEOPLE, max(2 * settings.max_pairs, len(people)))
        organiser_actions.apply(event, pb.Deed(settings=settings), by, authority=pb.AUTHORITY_DEPUTY)
        return list(people)
    if len(people) % 2:
        raise bad_request("an odd number of people cannot be drawn into pairs", reason="odd_number_of_people")
    drawn = Random(f"{event.tournament.id}/{event.now}").sample(people, len(people))
    return [
        Pair(players=[*one.players, *other.players])
        for one, other in zip(drawn[::2], drawn[1::2], strict=True)
    ]
