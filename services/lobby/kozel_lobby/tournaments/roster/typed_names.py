"""Names that are stored as they were typed: linking them to a roster, and erasing them. Pure."""

from collections.abc import Iterator, Sequence

from google.protobuf.message import Message

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.player_pb2 import Pair, Player
from kozel_api.people import players_and_pairs_in
from kozel_lobby.clubs.roster.editing import Newcomers
from kozel_lobby.clubs.roster.people import WORD, Roster, key_of, words_of
from kozel_lobby.tournaments.play.entries import LIVE
from kozel_lobby.tournaments.play.games import pair_in_round

_ERASED = "…"
# A shorter word is not looked for with an ending, as «Ержан» is in «команда Ержана».
_SHORTEST_STEM = 4


def players_to_link(tournament: pb.Tournament) -> Iterator[tuple[pb.Entry, Player]]:
    """Yields the typed names of those who are entered or have played, but not mistakes since corrected."""
    for entry in tournament.entries:
        for pair in (entry.pair, *(lineup.pair for lineup in entry.earlier if lineup.last_round)):
            yield from ((entry, player) for player in pair.players if _is_typed(player))


def link(tournament: pb.Tournament, lines: Sequence[pb.LogLine], newcomers: Newcomers) -> None:
    """Replaces the typed names by people. The same name in two places at once is two people's."""
    present = [
        (entry, one) for entry in tournament.entries if entry.state in LIVE for one in entry.pair.players
    ]
    taken = {newcomers.roster.id_of(player.person_id) for _, player in present}
    # The keys are a name's key and an entry's number, or 0 for any entry.
    ids: dict[tuple[str, int], str] = {}

    def replace(player: Player, number: int, person_id: str) -> None:
        for place in (number, 0):
            ids.setdefault((key_of(player.name), place), person_id)
        player.CopyFrom(Player(person_id=person_id))

    for entry, player in present:
        if _is_typed(player):
            replace(player, entry.number, newcomers.id_for(player.name, but=taken))
            taken.add(player.person_id)
    for entry, player in players_to_link(tournament):
        replace(
            player,
            entry.number,
            ids.get((key_of(player.name), entry.number)) or newcomers.id_for(player.name),
        )
    parts: list[tuple[Message, int]] = [(entry, entry.number) for entry in tournament.entries]
    for line in lines:
        parts += [(entry, entry.number) for entry in line.entries]
        parts.append((line, line.deed.substitute.entry or line.deed.rename.entry))
    for part, number in parts:
        for player in _typed_in(part):
            key = key_of(player.name)
            if person_id := ids.get((key, number)) or ids.get((key, 0)):
                replace(player, number, person_id)


def erase(tournament: pb.Tournament, lines: Sequence[pb.LogLine], roster: Roster) -> None:
    """Takes out the names that the roster's removed people still have. `lines` are newest first.

    A name that somebody else on the roster goes by is taken to be theirs, and stays.
    """
    names = {
        person.id: {name for record in person.records for name in record.names} for person in roster.removed
    }
    ids = {key_of(name): one for one, theirs in names.items() for name in theirs if not roster.named(name)}
    entered = {key_of(player.name) for _, player in players_to_link(tournament)}
    # A name that was corrected to theirs is a spelling of it.
    for line in lines:
        for entry in line.entries[:1]:
            for was, now in zip(entry.pair.players, line.deed.rename.pair.players, strict=False):
                person_id = roster.id_of(now.person_id) or ids.get(key_of(now.name), "")
                is_anothers = key_of(was.name) in entered or roster.named(was.name)
                if names.get(person_id) and _is_typed(was) and not is_anothers:
                    ids[key_of(was.name)] = person_id
                    names[person_id].add(was.name)
    everybody = [one for part in (tournament, *lines) for one in players_and_pairs_in(part)]
    for player in everybody:
        if isinstance(player, Player) and _is_typed(player) and (found := ids.get(key_of(player.name))):
            player.CopyFrom(Player(person_id=found))
    named = [pair for pair in everybody if isinstance(pair, Pair) and pair.name]
    # A deleted account's name is gone, and cannot be looked for. So its pairs lose theirs, as they do online.
    deleted = {record.id for person in roster.removed if person.account for record in person.records}
    lost = {pair.name for pair in named if any(one.person_id in deleted for one in pair.players)}
    for pair in named:
        if pair.players and pair.name in lost:
            pair.name = ""
        else:
            own = [name for one in pair.players for name in names.get(roster.id_of(one.person_id), ())]
            _erase_from_name(pair, own, list(ids), roster)


def erase_former(tournament: pb.Tournament, lines: Sequence[pb.LogLine]) -> None:
    """Erases each name that no entry has now, and under which none has played a round."""
    rounds = range(1, len(tournament.rounds) + 1)
    shown = {
        one.name
        for entry in tournament.entries
        for pair in (entry.pair, *(pair_in_round(entry, number) for number in rounds if entry.earlier))
        for one in players_and_pairs_in(pair)
    }
    for one in (one for part in (tournament, *lines) for one in players_and_pairs_in(part)):
        if one.name and one.name not in shown:
            one.name = _ERASED


def _erase_from_name(pair: Pair, own_names: list[str], keys: list[str], roster: Roster) -> None:
    """Erases any word of its own players' removed names, and any other removed name that is there whole."""
    words = set(words_of(pair.name))
    own = {word for name in own_names for word in words_of(name)}
    erased = {word for word in words if any(_is_form_of(word, one) for one in own)}
    erased.update(word for key in keys if words.issuperset(key.split()) for word in key.split())
    if erased:
        for player in pair.players:
            person = roster.find(player.person_id)
            erased.difference_update(words_of(person.name if person else player.name))
        for person in roster.people:
            if words.issuperset(theirs := words_of(person.name)) and not own.issuperset(theirs):
                erased.difference_update(theirs)
        pair.name = WORD.sub(lambda word: _ERASED if key_of(word[0]) in erased else word[0], pair.name)


def _is_form_of(word: str, of: str) -> bool:
    return word == of or (len(of) >= _SHORTEST_STEM and word.startswith(of.rstrip("аяйь")))


def _typed_in(message: Message) -> list[Player]:
    return [one for one in players_and_pairs_in(message) if isinstance(one, Player) and _is_typed(one)]


def _is_typed(player: Player) -> bool:
    return bool(player.name) and not (player.id or player.person_id)
