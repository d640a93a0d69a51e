"""Matching, linking and erasing typed names, with no server."""

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel.v1.player_pb2 import Player
from kozel_lobby.clubs.roster.editing import Newcomers
from kozel_lobby.clubs.roster.people import Record, Roster, key_of
from kozel_lobby.tournaments.roster import typed_names
from tests.roster.roster_driver import typed


def tournament_of(*pairs):
    return pb.Tournament(
        entries=[
            {"number": number, "state": "ENTRY_STATE_IN", "pair": pair}
            for number, pair in enumerate(pairs, 1)
        ]
    )


def test_a_name_is_the_same_in_any_case_and_order_but_kazakh_letters_differ():
    assert key_of("Пётр  Иванов") == key_of("иванов, петр")
    assert len({key_of(name) for name in ("Әлия", "Алия", "Ержан", "Ержан А.", "🙂", "🙃")}) == 6


def test_a_player_is_found_through_merges_or_by_account():
    account = Player(id="account", name="erzhan77", face=3)
    roster = Roster(
        [
            Record("own", account=account, merged_into="second"),
            Record("second", ("Ереке",), merged_into="first"),
            Record("first", ("Ержан",)),
            Record("gone", ("Дана",), removed=True),
        ]
    )
    erzhan = Player(person_id="first", name="Ержан", id="account", face=3)
    assert roster.person_of(Player(id="account")) == roster.person_of(Player(person_id="second")) == erzhan
    assert roster.person_of(Player(person_id="gone")) == Player(person_id="gone")
    assert roster.person_of(Player(name="Ержан")) is roster.person_of(Player(id="stranger")) is None


def test_linking_keeps_namesakes_apart_and_adds_nobody_for_a_mistake():
    tournament = tournament_of(typed("Ержан", "Дана"), typed("Ержан", "Олег"))
    tournament.entries[0].earlier.add(pair=typed("Ержан", "Ошибка"))
    tournament.entries[1].earlier.add(pair=typed("Ержан", "Болат"), last_round=1)
    line = pb.LogLine(deed={"withdraw": 2}, entries=[{"number": 2, "pair": typed("Ержан", "Олег")}])
    newcomers = Newcomers(Roster([Record("known", ("Ержан",))]))
    typed_names.link(tournament, [line], newcomers)
    assert [record.name for record in newcomers.records] == ["Дана", "Ержан", "Олег", "Болат"]
    first, second = tournament.entries
    assert first.pair.players[0] == first.earlier[0].pair.players[0] == Player(person_id="known")
    namesake = Player(person_id=newcomers.records[1].id)
    assert (
        second.pair.players[0]
        == second.earlier[0].pair.players[0]
        == line.entries[0].pair.players[0]
        == namesake
    )


@pytest.mark.parametrize(
    ("pair", "left"),
    [
        (typed("Ержан Ахметов", "Дана", "Ахметов/Ким"), "…/Ким"),
        (typed("Ержан Ахметов", "Ержан Ким", "Ержан и Ахметов"), "Ержан и …"),
        (typed("Олег", "Дана", "Ученики: Ахметов Ержан"), "Ученики: … …"),
        (typed("Олег", "Дана", "Ержан и друзья"), "Ержан и друзья"),
        ({"name": "Ержан Ким и Марат Ахметов"}, "Ержан Ким и Марат Ахметов"),
    ],
)
def test_a_removed_name_leaves_pairs_names_and_other_peoples_stay(pair, left):
    others = [Record(name, (name,)) for name in ("Ержан Ким", "Марат Ахметов")]
    tournament = tournament_of(pair)
    typed_names.erase(tournament, [], Roster([Record("gone", ("Ержан Ахметов",), removed=True), *others]))
    assert tournament.entries[0].pair.name == left


def test_a_name_that_somebody_else_goes_by_is_not_erased():
    tournament = tournament_of(typed("Ержан", "Дана"))
    roster = Roster([Record("gone", ("Дана", "Ержан"), removed=True), Record("here", ("Ержан",))])
    typed_names.erase(tournament, [], roster)
    assert list(tournament.entries[0].pair.players) == [Player(name="Ержан"), Player(person_id="gone")]
