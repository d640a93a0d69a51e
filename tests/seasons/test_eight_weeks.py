"""A club's whole season through the public API, against the same season worked out on paper."""

import asyncio
import csv
import random
import secrets
import signal

import pytest

from kozel.v1 import club_pb2, roster_pb2, season_pb2
from kozel.v1 import tournament_pb2 as pb
from tests.community.club_driver import Club
from tests.community.tournament_driver import organise
from tests.community.users import User, users
from tests.seasons import paper_season
from tests.seasons.season_driver import days_ago, start_season, titles

REGULARS = [
    "Айгүл",
    "Асқар",
    "Бақыт",
    "Берік",
    "Виктор",
    "Галина",
    "Дәурен",
    "Елена",
    "Ерлан",
    "Жанар",
    "Зарина",
    "Иван",
    "Қайрат",
    "Лидия",
    "Мақсат",
    "Нина",
    "Олжас",
    "Пётр",
    "Рауан",
    "Сәуле",
    "Тимур",
    "Ұлан",
]
NEWCOMER, CLAIMED, BEST_OF = "Шолпан", "Бақыт", 6
# How many come each week, and what they play.
WEEKS = (
    (14, "changing"),
    (17, "changing"),
    (16, "swiss"),
    (19, "changing"),
    (23, "changing"),
    (20, "drawn"),
    (16, "swiss"),
    (22, "changing"),
)
PARTNERS = {"changing": "PARTNERS_CHANGING", "drawn": "PARTNERS_DRAWN", "swiss": "PARTNERS_UNSPECIFIED"}


def sides_of(tournament, game):
    entries = [[game.entries[side], *game.partners[side : side + 1]] for side in (0, 1)]
    return [
        frozenset(player.name for number in side for player in tournament.entries[number - 1].pair.players)
        for side in entries
    ]


def rows_of(rows, key):
    return {
        key(player.name for player in row.who.players): (
            row.place,
            row.points,
            [(score.evening, score.place, score.points, score.dropped) for score in row.scores],
        )
        for row in rows
    }


class Organiser:
    """Runs the evenings, and writes every result on paper as well as typing it in."""

    def __init__(self, user, club_id, ids):
        self.user, self.club_id, self.ids = user, club_id, ids
        self.random = random.Random(8)
        self.paper, self.tournaments = [], []

    async def open_evening(self, kind, names):
        week = len(self.paper) + 1
        settings = {"name": f"Week {week}", "partners": PARTNERS[kind], "rounds": 3, "break_seconds": 0}
        tournament = await organise(self.user, club_id=self.club_id, in_person=True, **settings)
        await tournament.do(held_on=days_ago(7 * (len(WEEKS) - week)))
        came = [{"person_id": self.ids[name]} if name in self.ids else {"name": name} for name in names]
        pairs = [{"players": came[first : first + 2]} for first in range(0, len(came), 2)]
        ticked = {"pairs": pairs} if kind == "swiss" else {"people": came}
        await self.user.call(roster_pb2.MarkAttendanceRequest(tournament_id=tournament.id, **ticked))
        await tournament.do(start=True)
        self.paper.append(paper_season.Evening(kind, names))
        self.tournaments.append(tournament)

    async def play_round(self, meanwhile=None):
        tournament = self.tournaments[-1]
        now, written, typing = await tournament.get(), [], []
        for game in (game for game in now.rounds[-1].games if all(game.entries)):
            # Few different margins, so that places are shared.
            score = self.random.sample([self.random.choice([0, 40, 80]), 101], 2)
            written.append(dict(zip(sides_of(now, game), score, strict=True)))
            result = {"round": len(now.rounds), "entries": game.entries, "score": score}
            typing.append(tournament.do(result=result, request_id=secrets.token_hex()))
        await asyncio.gather(*typing, *([meanwhile] if meanwhile else []))
        self.paper[-1].rounds.append(written)

    async def correct(self, week):
        """Finds that the scores of the week's first game were written in each other's columns."""
        tournament, written = self.tournaments[week - 1], self.paper[week - 1].rounds[0][0]
        now = await tournament.get()
        game = next(game for game in now.rounds[0].games if all(game.entries))
        one, other = sides_of(now, game)
        written[one], written[other] = written[other], written[one]
        await tournament.do(
            result={"round": 1, "entries": game.entries, "score": [written[one], written[other]]}
        )

    def tables_on_paper(self):
        return (
            paper_season.table([evening.places_of_people() for evening in self.paper], BEST_OF),
            paper_season.table([evening.places_of_pairs() for evening in self.paper], BEST_OF),
        )


# It makes hundreds of calls, which on a busy machine takes minutes.
@pytest.mark.timeout(600)
async def test_eight_weeks_come_to_the_table_worked_out_on_paper(replicated_stack):
    stack = replicated_stack
    async with users(stack, 2) as [owner, member], User(stack.url) as visitor:
        club = await Club.found(owner)
        added = await owner.call(roster_pb2.AddPeopleRequest(club_id=club.id, names=REGULARS))
        organiser = Organiser(owner, club.id, {person.name: person.person_id for person in added.people})
        season = await start_season(owner, club.id, best_of=BEST_OF)

        async def check():
            # More than once, so that each lobby answers.
            for _ in range(3):
                page = await season.page(visitor)
                tables = rows_of(page.people, "".join), rows_of(page.pairs, frozenset)
                assert tables == organiser.tables_on_paper()
            return page

        for week, (count, kind) in enumerate(WEEKS, 1):
            always = [CLAIMED, NEWCOMER] if week >= 5 else [CLAIMED]
            others = organiser.random.sample(
                [name for name in REGULARS if name != CLAIMED], count - len(always)
            )
            await organiser.open_evening(kind, always + others)
            await organiser.play_round()
            if week == 4:
                # It dies while a round's results are being typed in, and the other lobby takes them.
                killed = stack.pid("lobby-0")
                await organiser.play_round(asyncio.to_thread(stack.send_signal, "lobby-0", signal.SIGKILL))
            else:
                await organiser.play_round()
            await organiser.play_round()
            await check()
            if week == 3:
                await club.join(member)
                person = {"person_id": organiser.ids[CLAIMED]}
                await member.call(roster_pb2.ClaimPersonRequest(**person))
                assert not any(row.who.players[0].id for row in (await check()).people)
                await owner.call(roster_pb2.AnswerClaimRequest(**person, player_id=member.id, grant=True))
            if week == 6:
                before = organiser.tables_on_paper()
                await organiser.correct(week=2)
                assert organiser.tables_on_paper() != before
                await check()

        await asyncio.to_thread(stack.wait_ready, "lobby-0")
        assert stack.pid("lobby-0") != killed
        await season.edit(end=True)
        page, (people, pairs) = await check(), organiser.tables_on_paper()
        assert [len(evening.names) for evening in organiser.paper] == [count for count, _ in WEEKS]
        assert (len(people), page.season.evening_count) == (23, 8)
        assert [week for week, *_ in people[NEWCOMER][2]] == [4, 5, 6, 7]
        assert [dropped for *_, dropped in people[CLAIMED][2]].count(True) == 2
        assert [(one.name, one.id) for row in page.people for one in row.who.players if one.id] == [
            (CLAIMED, member.id)
        ]

        champions = {name for name, (place, *_) in people.items() if place == 1}
        assert page.season.state == season_pb2.SEASON_STATE_FINISHED
        assert {player.name for player in page.season.leaders} == champions
        won = (CLAIMED in champions) + sum(CLAIMED in pair and row[0] == 1 for pair, row in pairs.items())
        assert len(await titles(visitor, player_id=member.id)) == won

        file = await visitor.fetch_text(f"/seasons/{season.id}/people.csv?lang=en")
        _, *rows = csv.reader(file.splitlines())
        assert {row[1]: (int(row[0]), int(row[2])) for row in rows} == {
            name: row[:2] for name, row in people.items()
        }

        records = paper_season.ladder(organiser.paper)
        rungs = (await owner.call(club_pb2.GetClubRequest(club_id=club.id))).ladder
        shown = {frozenset(one.name for one in rung.pair.players): (rung.wins, rung.losses) for rung in rungs}
        assert shown.items() <= records.items()
        leads = sorted((wins - losses for wins, losses in records.values()), reverse=True)
        assert [rung.wins - rung.losses for rung in rungs] == leads[:100]
        assert {(await one.get()).state for one in organiser.tournaments} == {pb.TOURNAMENT_STATE_FINISHED}
