"""Puzzles through the public API, on two replicas of each service and with no bot."""

import asyncio
import json
from datetime import datetime
from zoneinfo import ZoneInfo

import httpx
import pytest

from kozel.internal.v1.puzzle_store_pb2 import StoredPuzzle
from kozel.v1.account_pb2 import DeleteAccountRequest, ExportMyDataRequest
from kozel.v1.puzzle_pb2 import AttemptPuzzleRequest, GetPuzzleRequest, GetSolverRequest, Solver
from kozel.v1.review_pb2 import Theme
from kozel_api.puzzles import legal_actions, option_of
from kozel_rating.puzzles.level import level_for
from kozel_rating.puzzles.store import NEAREST
from kozel_rating.puzzles.views import question_of, solution_of
from tests.community.users import PASSWORD, User, fresh_name, preview, sql, users
from tests.puzzles.solving import attempt, new_key, shipped, stored
from tests.refusals import refusal
from tests.waiting import eventually


@pytest.fixture
async def visitor(site):
    async with User(site.url) as nobody:
        yield nobody


async def solver_of(person, key=""):
    return (await person.call(GetSolverRequest(device_key=key))).solver


async def rating_of(person, puzzle):
    return (await person.call(GetPuzzleRequest(puzzle_id=puzzle.id))).puzzle.rating


def middling(count):
    return sorted(shipped(), key=lambda puzzle: abs(puzzle.rating - 1500))[:count]


def test_the_question_is_the_same_whatever_the_answer():
    for puzzle in shipped()[:60]:
        other = StoredPuzzle.FromString(puzzle.SerializeToString())
        other.options.reverse()
        other.ClearField("theme")
        other.ClearField("hands")
        assert question_of(other, 1500, None) == question_of(puzzle, 1500, None)


def test_the_solution_has_every_legal_action_under_its_own_move():
    for puzzle in shipped()[:60]:
        moves = solution_of(puzzle).moves
        for action in legal_actions(puzzle):
            places = [
                at for at, move in enumerate(moves) if action in [move.candidate.action, *move.candidate.same]
            ]
            assert places == [option_of(puzzle, action)]


@pytest.mark.parametrize("which", [{}, {"daily": True}, {"theme": "THEME_FISH"}, {"puzzleId": None}])
async def test_nothing_of_the_answer_is_on_the_wire_before_the_attempt(site, which):
    request = {name: value or shipped()[0].id for name, value in which.items()}
    async with httpx.AsyncClient(base_url=site.url) as http:
        answer = (await http.post("/api/kozel.v1.PuzzleService/GetPuzzle", json=request)).json()
    public = {"id", "rules", "standing", "moves", "hand", "legal", "rating", "day"}
    assert set(answer) <= {"puzzle", "solver", "isDaily"}
    assert {"hand", "legal"} <= set(answer["puzzle"]) <= public


async def test_a_visitor_with_no_name_solves_and_is_rated_once(visitor):
    key = new_key()
    opened = await visitor.call(GetPuzzleRequest(device_key=key))
    puzzle = stored(opened.puzzle.id)
    assert (opened.solver.rating, opened.solver.provisional) == (1500, True)
    request = attempt(puzzle, right=False, device_key=key, request_id="one")
    failed = await visitor.call(request)
    assert (failed.solved, failed.rated, failed.solver.attempted) == (False, True, 1)
    assert failed.solver.rating == failed.first_attempt.rating_after < 1500
    assert failed.solution.moves[0].candidate.action == puzzle.options[0].candidate.action
    assert failed.solution.theme == puzzle.theme

    assert await visitor.call(request) == failed
    again = await visitor.call(attempt(puzzle, device_key=key, request_id="two"))
    assert (again.solved, again.rated, again.solver) == (True, False, failed.solver)
    reopened = await visitor.call(GetPuzzleRequest(device_key=key, puzzle_id=puzzle.id))
    assert reopened.first_attempt == failed.first_attempt
    assert (await solver_of(visitor, new_key())).attempted == 0


async def test_of_attempts_made_at_once_in_several_tabs_one_counts(site):
    async with users(site, 1) as [me]:
        [puzzle], key = middling(1), new_key()
        tabs = (attempt(puzzle, right=bool(tab % 2), request_id=f"{tab}", device_key=key) for tab in range(8))
        answers = await asyncio.gather(*map(me.call, tabs))
        [first] = [answer for answer in answers if answer.rated]
        assert all(answer.first_attempt == first.first_attempt for answer in answers)
        solver = await solver_of(me)
        assert (solver.attempted, solver.rating) == (1, first.first_attempt.rating_after)


async def test_a_bad_request_is_refused_and_is_no_attempt(visitor):
    key, puzzle = new_key(), shipped()[0]
    absent = next(f"{pip}-{pip}" for pip in range(7) if f"{pip}-{pip}" not in puzzle.hand)
    for action in (
        {},
        {"kind": "ACTION_KIND_KNOCK"},
        {"kind": "ACTION_KIND_LAY", "placements": [{"tile": absent, "end": "END_L"}]},
        {"kind": "ACTION_KIND_LAY", "placements": [{"tile": "9-9"}]},
    ):
        request = AttemptPuzzleRequest(device_key=key, puzzle_id=puzzle.id, action=action)
        assert await refusal(visitor.call(request)) == "bad_request"
    for request, refused in (
        (attempt(puzzle), "bad_request"),
        (attempt(puzzle, device_key="short"), "bad_request"),
        (attempt(puzzle, device_key=key, request_id="\0"), "bad_request"),
        (GetPuzzleRequest(skipped_ids=[puzzle.id] * 51), "bad_request"),
        (GetPuzzleRequest(theme=99), "bad_request"),
        (GetPuzzleRequest(puzzle_id="a" * 10), "not_found"),
    ):
        assert await refusal(visitor.call(request)) == refused
    assert (await visitor.call(attempt(puzzle, device_key=key))).rated


async def test_only_accounts_move_a_puzzles_rating(site, visitor):
    [puzzle] = middling(1)
    async with users(site, 1, guests=True) as [guest], users(site, 2) as [failing, solving]:
        before = await rating_of(visitor, puzzle)
        assert (await visitor.call(attempt(puzzle, right=False, device_key=new_key()))).rated
        assert (await guest.call(attempt(puzzle, right=False))).rated
        assert await rating_of(visitor, puzzle) == before
        await failing.call(attempt(puzzle, right=False))
        assert (harder := await rating_of(visitor, puzzle)) > before
        await failing.call(attempt(puzzle, right=False))
        assert await rating_of(visitor, puzzle) == harder
        await solving.call(attempt(puzzle))
        assert await rating_of(visitor, puzzle) < harder


async def test_the_next_puzzle_is_near_the_rating_and_of_the_theme(site, visitor):
    key = new_key()
    await visitor.call(attempt(shipped()[0], device_key=key))
    for rating in (900, 2100):
        newest = "SELECT id FROM rating.solvers ORDER BY attempted_at DESC LIMIT 1"
        sql(site, f"UPDATE rating.solvers SET mu = :mu WHERE id = ({newest})", mu=rating)
        gaps = sorted(abs(mu - rating) for (mu,) in sql(site, "SELECT mu FROM rating.puzzles"))
        given = (await visitor.call(GetPuzzleRequest(device_key=key))).puzzle
        assert abs(given.rating - rating) <= gaps[NEAREST] + 1
    for theme in {puzzle.theme for puzzle in shipped()}:
        given = (await visitor.call(GetPuzzleRequest(device_key=key, theme=theme))).puzzle
        assert Theme.Name(stored(given.id).theme) == Theme.Name(theme)


async def test_a_rating_follows_a_visitor_to_a_guest_and_an_account_but_joins_no_other(site, visitor):
    key, [one, two] = new_key(), middling(2)
    earned = (await visitor.call(attempt(one, device_key=key))).solver
    async with users(site, 1) as [other]:
        own = (await other.call(attempt(two, right=False))).solver
        assert await solver_of(other, key) == own
    await visitor.sign_in_as_guest("Әлия")
    assert await solver_of(visitor, key) == earned
    await visitor.register(name := fresh_name(), PASSWORD)
    async with User(site.url) as elsewhere:
        assert (await solver_of(elsewhere, key)).attempted == 0
        await elsewhere.sign_in(name, PASSWORD)
        assert await solver_of(elsewhere, new_key()) == earned
        assert not (await elsewhere.call(attempt(one))).rated


async def test_attempts_are_exported_and_erased(site):
    async with users(site, 1) as [me]:
        answer = await me.call(attempt(puzzle := shipped()[1]))
        file = json.loads((await me.call(ExportMyDataRequest())).file)
        assert file["puzzleRating"]["rating"] == answer.solver.rating
        assert [(one["puzzleId"], one["solved"]) for one in file["puzzleAttempts"]] == [(puzzle.id, True)]
        await me.call(DeleteAccountRequest(password=PASSWORD))

        async def is_erased():
            return not sql(site, "SELECT FROM rating.solvers WHERE id = :id", id=me.id)

        await eventually(is_erased)
        assert sql(site, "SELECT FROM rating.puzzle_attempts WHERE solver_id = :id", id=me.id) == []


async def test_the_days_puzzle_is_everybodys_and_its_link_outlasts_the_day(site, visitor):
    await visitor.call(GetPuzzleRequest())
    sql(site, "DELETE FROM rating.daily_puzzles")
    asked = (visitor.call(GetPuzzleRequest(daily=True, device_key=new_key())) for _ in range(6))
    answers = await asyncio.gather(*asked)
    [puzzle_id] = {answer.puzzle.id for answer in answers}
    today = datetime.now(ZoneInfo("Asia/Almaty"))
    assert (answers[0].is_daily, answers[0].puzzle.day) == (True, f"{today:%Y-%m-%d}")

    sql(site, "UPDATE rating.daily_puzzles SET day = '2026-03-08'")
    assert (await visitor.call(GetPuzzleRequest(daily=True))).puzzle.id != puzzle_id
    old = await visitor.call(GetPuzzleRequest(puzzle_id=puzzle_id))
    assert (old.is_daily, old.puzzle.day, old.puzzle.moves) == (False, "2026-03-08", answers[0].puzzle.moves)
    assert await preview(visitor, f"/puzzles/{puzzle_id}") == (
        "Задача дня · Күн тапсырмасы, 08.03",
        f"На руках · Қолда: {', '.join(sorted(old.puzzle.hand))}. Какой ход лучший? · Қай жүріс ең жақсы?",
    )


async def test_a_beginner_gets_the_easiest_puzzles_first(visitor):
    ratings = sorted(puzzle.rating for puzzle in shipped())
    offered = (await visitor.call(GetPuzzleRequest(device_key=new_key(), beginner=True))).puzzle
    # Other tests' attempts may have moved a few puzzles.
    assert offered.rating <= ratings[2 * NEAREST]


@pytest.mark.parametrize(
    ("rating", "solved", "level"), [(1500, 0, 800), (1540, 5, 1000), (1600, 50, 1600), (700, 1, 700)]
)
def test_a_beginner_climbs_to_their_own_rating_and_no_higher(rating, solved, level):
    solver = Solver(rating=rating, solved=solved)
    assert (level_for(solver, is_beginner=True), level_for(solver, is_beginner=False)) == (level, rating)
