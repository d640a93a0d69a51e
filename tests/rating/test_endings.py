"""Every way in which a match can end has its stated effect on ratings."""

import pytest

from kozel.v1.rating_pb2 import Verdict
from kozel.v1.table_pb2 import ENDING_ABANDONED, ENDING_RESIGNED
from kozel_rating.archive.match_kinds import can_be_rated
from kozel_rating.ratings.calculation import State, rate
from tests.rating.results import MOVES, summary

PAIRS = {"pairs": ("P", "Q")}
ABANDONED = {"ending": ENDING_ABANDONED, "goats": ()}
# `a` and `c` are the pair P, and `b` and `d` the pair Q.
ENDINGS = {
    "played out": (PAIRS, {"won": "acP", "lost": "bdQ"}),
    "resigned": (PAIRS | {"ending": ENDING_RESIGNED, "goats": [0]}, {"won": "bdQ", "lost": "acP"}),
    "a pair beats two who are none": ({"pairs": ("P", "")}, {"won": "acP", "lost": "bd"}),
    "a bot finishes for a loser": (PAIRS | {"left": [1]}, {"won": "acP", "left": "bQ", "lost": "d"}),
    "a bot finishes for a winner": (PAIRS | {"left": [0]}, {"won": "c", "left": "aP", "lost": "bdQ"}),
    "a bot made a third of the moves": ({"bot_moves": (MOVES // 3, 0, 0, 0)}, {"won": "ac", "lost": "bd"}),
    "a bot made over a third": (
        {"bot_moves": (MOVES // 3 + 1, 0, 0, 0)},
        {"won": "c", "left": "a", "lost": "bd"},
    ),
    "a chosen partner leaves": ({"left": [1]}, {"won": "ac", "left": "b", "lost": "d"}),
    "random partners lose": ({"random_partners": True}, {"won": "ac", "lost": "bd"}),
    "a random partner leaves, and the side loses": (
        {"random_partners": True, "left": [1]},
        {"won": "ac", "left": "b", "spared": "d"},
    ),
    "a random partner leaves, and the side resigns": (
        {"random_partners": True, "left": [1], "ending": ENDING_RESIGNED},
        {"won": "ac", "left": "b", "spared": "d"},
    ),
    "a random partner leaves, and the side wins": (
        {"random_partners": True, "left": [0]},
        {"won": "c", "left": "a", "lost": "bd"},
    ),
    "both random partners leave": ({"random_partners": True, "left": [1, 3]}, {"won": "ac", "left": "bd"}),
    "abandoned by all": (PAIRS | ABANDONED | {"left": range(4)}, {"left": "abcdPQ"}),
    "abandoned, with one leaver": (PAIRS | ABANDONED | {"left": [2]}, {"left": "cP"}),
    "undecided after the last round": (PAIRS | ABANDONED, {}),
}


@pytest.mark.parametrize(("details", "expected"), ENDINGS.values(), ids=ENDINGS)
def test_each_ending_has_its_effect(details, expected):
    state = State()
    changes = rate(state, summary(**details))
    verdicts = {subject: word for word, subjects in expected.items() for subject in subjects}
    assert {change.subject_id: change.verdict for change in changes} == {
        subject: Verdict.Value(f"VERDICT_{word.upper()}") for subject, word in verdicts.items()
    }
    step = rate(State(), summary())[0].after - 1500
    assert step > 0
    moves = {"won": step, "lost": -step, "left": -step, "spared": 0}
    assert {change.subject_id: (change.before, change.after) for change in changes} == {
        subject: (1500, 1500 + moves[word]) for subject, word in verdicts.items()
    }
    assert {subject.id: (skill.points, skill.matches) for subject, skill in state.skills.items()} == {
        subject: (1500 + moves[word], 1) for subject, word in verdicts.items() if word != "spared"
    }


@pytest.mark.parametrize("variant", ["kozel", "sea", "osel"])
def test_accounts_on_a_variants_standard_rules_can_be_rated(variant):
    assert can_be_rated(summary(variant=variant))


def test_nothing_else_can():
    with_guest = summary()
    with_guest.seats[2].player.guest = True
    others = [
        with_guest,
        summary(["a", "b", "c", ""]),
        summary("abca"),
        summary("ab"),
        summary(practice=True),
        summary(target=25),
    ]
    assert not any(map(can_be_rated, others))
