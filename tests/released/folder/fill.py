"""Uses a site for a while, and writes down what it answered. make.py runs this on a release's own code."""

import asyncio
import json
import signal
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

from google.protobuf.json_format import MessageToDict

import kozel_lobby
from kozel.v1 import (
    account_pb2,
    archive_pb2,
    club_pb2,
    moderation_pb2,
    people_pb2,
    rating_pb2,
    talk_pb2,
    tournament_pb2,
)
from tests.community.tournament_driver import answer_call, organise
from tests.community.users import PASSWORD, User, admin, finished, pair_up, resign, seated, sit_down
from tests.stack import Stack
from tests.system.playing import LiveMatch, play_on

ACCOUNTS = ("Әлия", "Нұрлан", "Сергей", "Марат", "Жанна", "Тимур", "Кеткен")
GUESTS = ("Қонақ", "Өткінші")


class KnownAnswers:
    """What the test needs: who is who, and the answers that a later release must give too."""

    def __init__(self):
        self.known = {"answers": [], "matches": {}, "password": PASSWORD}

    async def ask(self, person, request):
        response = await person.call(request)
        self.known["answers"].append(
            {
                "who": person.name,
                "type": request.DESCRIPTOR.full_name,
                "request": MessageToDict(request),
                "response": MessageToDict(response),
            }
        )
        return response


async def arrive(site):
    people = {name: User(site.url) for name in (*ACCOUNTS, *GUESTS)}
    for name, person in people.items():
        person.id, person.name = (await person.sign_in_as_guest(name)).id, name
        if name in ACCOUNTS:
            person.code = await person.register(name, PASSWORD)
    return people


async def play_out(people, **options):
    table = await sit_down(people, turn_seconds=0, **options)
    async with seated(table.id, people) as seats:
        await asyncio.gather(*map(play_on, seats))
    await finished(table.id, people[0])
    return table.id


async def type_in_round(tournament, games=None):
    now = await tournament.get()
    for game in [game for game in now.rounds[-1].games if all(game.entries) and not game.decision][:games]:
        score = [10 + game.entries[0], 30 + game.entries[1]][:: 1 if sum(game.entries) % 3 else -1]
        await tournament.do(result={"round": len(now.rounds), "entries": game.entries, "score": score})


async def in_person(organiser, pairs, **settings):
    tournament = await organise(organiser, in_person=True, rounds=3, **settings)
    for number in range(1, pairs + 1):
        await tournament.do(
            add={"name": f"Жұп {number}", "players": [{"name": f"{who} {number}"} for who in "АБ"]}
        )
    await tournament.do(start=True)
    return tournament


async def fill(site, people, notes):
    aliya, nurlan, sergey, marat, zhanna, timur, gone, guest, gone_guest = people.values()
    four, known, matches = [aliya, sergey, nurlan, marat], notes.known, notes.known["matches"]

    await zhanna.answer(await aliya.invite("FRIEND", name=zhanna.name))
    await marat.invite("FRIEND", name=aliya.name)
    pairs = [await pair_up(aliya, nurlan, "Барыс"), await pair_up(sergey, marat)]
    settings = {"name": "Аула", "about": "Сенбі сайын", "admission": "ADMISSION_OPEN"}
    club = (await aliya.call(club_pb2.FoundClubRequest(settings=settings))).club
    for member in (nurlan, sergey, marat):
        await member.call(club_pb2.JoinClubRequest(club_id=club.id))
    await aliya.call(club_pb2.SetRoleRequest(club_id=club.id, player_id=nurlan.id, role="ROLE_OFFICER"))
    await aliya.call(club_pb2.AnnounceRequest(club_id=club.id, text="Сенбіде, сағат 19:00"))

    matches["private"] = await play_out([aliya, guest], rules={"players": 2, "target": 25, "threshold": 0})
    await guest.call(talk_pb2.SayRequest(table_id=matches["private"], text="Рақмет!"))
    matches["public"] = (await sit_down([aliya, gone_guest], rules={"players": 2}, public=True)).id
    await resign(matches["public"], [gone_guest])
    matches["rated"] = (await sit_down(four, rated=True)).id
    await resign(matches["rated"], [sergey, marat])
    # Won by the side of a leaver.
    matches["left"] = (await sit_down([zhanna, timur, marat, gone], rated=True)).id
    await resign(matches["left"], [timur, gone], leavers=[zhanna])
    await gone.call(account_pb2.DeleteAccountRequest(password=PASSWORD))
    await gone_guest.call(account_pb2.DeleteAccountRequest())

    await admin(site, "moderator", zhanna.name, "on")
    for reporter, player in ((marat, timur), (guest, aliya)):
        report = {"player_id": player.id, "reason": "REPORT_REASON_ABUSE", "text": "Дөрекі сөйледі"}
        await reporter.call(moderation_pb2.ReportPlayerRequest(**report))
    reports = (await zhanna.call(moderation_pb2.ListReportsRequest())).reports
    [report_id] = [report.id for report in reports if report.player.id == timur.id]
    ban = {"kind": "MEASURE_KIND_BAN", "player_id": timur.id, "hours": 720, "note": "Балағат"}
    await zhanna.call(moderation_pb2.ModerateRequest(**ban, report_id=report_id))

    # With five pairs there are byes, on which a change to the tie-breaks would show.
    over = await in_person(aliya, 5, name="Өткен апта")
    for _ in range(3):
        await type_in_round(over)
    running = await in_person(aliya, 4, name="Осы апта", club_id=club.id)
    await type_in_round(running)
    await type_in_round(running, games=1)
    online = await organise(aliya, name="Желіде", rounds=1, rules={"target": 60, "threshold": 0}, clock={})
    for person, pair in zip(four, pairs, strict=False):
        await online.enter(person, pair)
    known["tournaments"] = {"over": over.id, "running": running.id, "online": online.id}

    for person in (aliya, zhanna, guest):
        await notes.ask(person, account_pb2.GetMeRequest())
    for person in (aliya, nurlan, zhanna):
        await notes.ask(person, people_pb2.ListMyPeopleRequest())
    await notes.ask(nurlan, people_pb2.GetPairRequest(pair_id=pairs[0].id))
    await notes.ask(aliya, club_pb2.GetClubRequest(club_id=club.id))
    await notes.ask(guest, talk_pb2.ListRemarksRequest(table_id=matches["private"]))
    await notes.ask(zhanna, moderation_pb2.ListReportsRequest())
    await notes.ask(zhanna, moderation_pb2.ListMeasuresRequest())
    await notes.ask(guest, rating_pb2.GetLeaderboardRequest())
    await notes.ask(aliya, archive_pb2.ListMatchesRequest())
    for kind in ("private", "public", "rated"):
        await notes.ask(aliya, archive_pb2.GetMatchRequest(match_id=matches[kind]))
    for tournament in (over, running):
        await notes.ask(aliya, tournament_pb2.GetTournamentRequest(tournament_id=tournament.id))
        await notes.ask(aliya, tournament_pb2.ListTournamentLogRequest(tournament_id=tournament.id))

    await online.do(start=True)
    await online.round(1)
    for person in four:
        matches["live"] = (await answer_call(person)).id
    # This result is left waiting in Redis and in the stream.
    site.data.joinpath("run", "rating-0.hold").touch()
    await asyncio.to_thread(site.send_signal, "rating-0", signal.SIGKILL)
    matches["waiting"] = (await sit_down([guest, zhanna], rules={"players": 2})).id
    async with zhanna.join(matches["waiting"]) as seat:
        await seat.resign()

    async with seated(matches["live"], four) as seats:
        live = LiveMatch(matches["live"], four, seats)
        while len(seats[0].view.rounds) < 2 or len(seats[0].view.rounds[-1].moves) < 6:
            await live.move()
        # A knock would play itself.
        while not (await live.mover()).legal_moves[0].placements:
            await live.move()
        known["views"] = {
            person.name: MessageToDict(seat.view) for person, seat in zip(four, seats, strict=True)
        }
        known["made_at"] = datetime.now(UTC).isoformat()
        dump = ["pg_dump", "--no-owner", "--inserts", site.postgres_url]
        return subprocess.run(dump, check=True, capture_output=True, text=True).stdout


async def main(site):
    people, notes = await arrive(site), KnownAnswers()
    dump = await fill(site, people, notes)
    notes.known["people"] = {name: {"id": one.id, "token": one.token} for name, one in people.items()}
    (site.folder / "known.json").write_text(json.dumps(notes.known, ensure_ascii=False, indent=1))
    (site.folder / "postgres.sql").write_text(dump)


if __name__ == "__main__":
    assert Path(kozel_lobby.__file__).is_relative_to(Path.cwd()), "this is not the release's code"
    with Stack(Path(sys.argv[1])) as stack:
        asyncio.run(main(stack))
