"""Lists of people who came alone."""

import pytest

from kozel.v1 import tournament_pb2 as pb
from kozel_lobby.tournaments.lists.preview import preview
from tests.lists.samples import NINE

ALONE = pb.Tournament(settings={"partners": "PARTNERS_CHANGING"})


def read(text, tournament=ALONE, **request):
    return preview(pb.ImportEntriesRequest(file=text.encode(), **request), tournament)


def names(answer):
    return [player.name for row in answer.rows if not row.fault for player in row.pair.players]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(NINE),
        "Домино - суббота 19:00\n" + "\n".join(f"{number}. {name}" for number, name in enumerate(NINE, 1)),
        "№;Имя;Телефон\n" + "\n".join(f"{number};{name};87000000002" for number, name in enumerate(NINE, 1)),
    ],
)
def test_nine_names_are_nine_people(text):
    assert names(read(text)) == NINE
    assert read(text, pb.Tournament()).has_single_names
    assert names(read(text, pb.Tournament(), draw_partners=True)) == NINE


def test_free_places_in_a_list_to_sign_up_in_are_no_rows():
    assert [(row.row, row.fault) for row in read("1. Айдар\n2.\n3. Марат\n4. \n5)").rows] == [(1, 0), (3, 0)]


def test_two_on_one_line_are_two_people():
    assert names(read("Айдар и Марат\nОльга\nСерік Ким")) == ["Айдар", "Марат", "Ольга", "Серік Ким"]


def test_a_name_that_is_there_already_is_marked():
    tournament = pb.Tournament(
        settings=ALONE.settings,
        entries=[{"pair": {"players": [{"name": "Дана"}]}, "state": "ENTRY_STATE_IN"}],
    )
    faults = [row.fault for row in read("Айдар\nДана\nМарат\nАйдар", tournament).rows]
    assert faults == [0, pb.ROW_FAULT_REPEAT, 0, pb.ROW_FAULT_REPEAT]


@pytest.mark.parametrize(
    "text",
    [
        "Айдар и Марат\nОльга и Серік",
        "Команда\nТузы\nБарыс",
        "Барыс;Айдар\nБарыс;Марат\nТузы;Ольга\nТузы;Серік",
    ],
)
def test_a_list_that_says_who_the_pairs_are_is_not_offered_a_draw(text):
    assert not read(text, pb.Tournament()).has_single_names
