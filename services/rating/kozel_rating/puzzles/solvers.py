"""Solvers' ratings and first attempts."""

import hashlib
import zlib
from typing import Any

from sqlalchemy import Row, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from kozel.v1.puzzle_pb2 import PuzzleAttempt, Solver
from kozel_api.times import timestamp
from kozel_rating.puzzles import store
from kozel_rating.puzzles.schema import attempts, solvers
from kozel_rating.ratings.skill import Skill, after_match

# No player's id has a colon.
DEVICE_PREFIX = "device:"


def device_id(device_key: str) -> str:
    """Returns the id of the solver who has this key. It does not reveal the key."""
    return DEVICE_PREFIX + hashlib.sha256(device_key.encode()).hexdigest()[:32]


async def take_over(db: AsyncConnection, player_id: str, device_key: str) -> None:
    """Gives a player who has attempted nothing all that was solved with the key."""
    await _lock(db, player_id)
    own = solvers.alias()
    is_new = ~exists().where(own.c.id == player_id)
    await db.execute(
        update(solvers).where(solvers.c.id == device_id(device_key), is_new).values(id=player_id)
    )


async def solver_of(db: AsyncConnection, solver_id: str) -> Solver:
    row = (await db.execute(select(solvers).where(solvers.c.id == solver_id))).first()
    skill = _skill_of(row) if row else Skill()
    return Solver(
        rating=skill.points,
        provisional=skill.provisional,
        attempted=skill.matches,
        solved=row.solved if row else 0,
    )


async def first_attempt(db: AsyncConnection, solver_id: str, puzzle_id: str) -> PuzzleAttempt | None:
    row = await _find_attempt(db, solver_id, puzzle_id)
    return _attempt_of(row) if row else None


async def attempts_of(db: AsyncConnection, solver_id: str) -> list[PuzzleAttempt]:
    query = select(attempts).where(attempts.c.solver_id == solver_id).order_by(attempts.c.at)
    return [_attempt_of(row) for row in await db.execute(query)]


async def record_attempt(
    db: AsyncConnection, solver_id: str, puzzle_id: str, request_id: str, *, solved: bool, rates_puzzle: bool
) -> tuple[PuzzleAttempt, bool]:
    """Rates an attempt if it is the first. Returns the first attempt, and whether it is this request's."""
    await _lock(db, solver_id)
    start = {"mu": Skill().mu, "sigma": Skill().sigma, "attempted": 0, "solved": 0}
    touch = {"attempted_at": func.now()}
    # It also locks the row, against a player who is taking it over.
    upsert = insert(solvers).values(id=solver_id, **start, **touch)
    upsert = upsert.on_conflict_do_update(index_elements=["id"], set_=touch)
    before = _skill_of((await db.execute(upsert.returning(solvers))).one())
    if first := await _find_attempt(db, solver_id, puzzle_id):
        return _attempt_of(first), bool(request_id) and first.request_id == request_id

    puzzle = await store.lock_skill(db, puzzle_id)
    [after] = after_match((before,), (puzzle,), won=solved)
    if rates_puzzle:
        await store.store_skill(db, puzzle_id, *after_match((puzzle,), (before,), won=not solved))
    change = update(solvers).where(solvers.c.id == solver_id)
    await db.execute(
        change.values(
            mu=after.mu, sigma=after.sigma, attempted=after.matches, solved=solvers.c.solved + int(solved)
        )
    )
    row = (solver_id, puzzle_id, request_id, func.now(), solved, before.points, after.points)
    return _attempt_of((await db.execute(insert(attempts).values(row).returning(attempts))).one()), True


async def _lock(db: AsyncConnection, solver_id: str) -> None:
    """Makes a solver's calls take turns, even before the solver has a row to lock."""
    await db.execute(select(func.pg_advisory_xact_lock(zlib.crc32(f"kozel/solver/{solver_id}".encode()))))


async def _find_attempt(db: AsyncConnection, solver_id: str, puzzle_id: str) -> Row[*tuple[Any, ...]] | None:
    query = select(attempts).where(attempts.c.solver_id == solver_id, attempts.c.puzzle_id == puzzle_id)
    return (await db.execute(query)).first()


def _skill_of(row: Row[*tuple[Any, ...]]) -> Skill:
    return Skill(row.mu, row.sigma, row.attempted)


def _attempt_of(row: Row[*tuple[Any, ...]]) -> PuzzleAttempt:
    return PuzzleAttempt(
        puzzle_id=row.puzzle_id,
        at=timestamp(row.at),
        solved=row.solved,
        rating_before=row.before,
        rating_after=row.after,
    )
