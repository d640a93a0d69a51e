"""A club's roster, through the public API."""

import json

import pytest

from kozel.v1 import account_pb2, club_pb2, tournament_pb2
from kozel.v1 import roster_pb2 as pb
from kozel_client import RefusedError
from tests.community.tournament_driver import organise
from tests.community.users import PASSWORD, ban, make_moderator, sql, users
from tests.refusals import reason
from tests.roster.roster_driver import attendees, by_id, found, mark, names_in, play_round, typed
from tests.seasons.season_driver import start_season


def stored_about(site, club):
    """Returns all that the database has of the club's roster and tournaments."""
    rows = sql(
        site,
        "SELECT tournament || summary FROM lobby.tournaments WHERE club_id = :club UNION ALL"
        " SELECT line FROM lobby.tournament_log JOIN lobby.tournaments ON id = tournament_id"
        " WHERE club_id = :club UNION ALL"
        " SELECT convert_to(names::text, 'UTF8') FROM lobby.roster_people WHERE club_id = :club",
        club=club.id,
    )
    return b" ".join(row[0] for row in rows).decode(errors="ignore")


async def test_names_are_added_once_and_a_new_name_shows_in_every_tournament(site):
    async with users(site, 2) as [owner, member]:
        club = await found(owner, member)
        erzhan, _, again = await club.add("Ержан Ахметов", "Сәуле", "ахметов, ержан")
        assert again == erzhan
        assert await reason(member.call(pb.AddPeopleRequest(club_id=club.id, names=["Я"]))) == "not_officer"
        evening = await club.evening(("ержан ахметов", member.name))
        imported = tournament_pb2.ImportEntriesRequest(
            tournament_id=evening.id, file="Сәуле и Болат\nЕржан Ахметов и Марат".encode(), save=True
        )
        assert [row.fault for row in (await owner.call(imported)).rows] == [
            0,
            tournament_pb2.ROW_FAULT_REPEAT,
        ]
        assert list(await club.people()) == [owner.name, member.name, "Ержан Ахметов", "Сәуле", "Болат"]

        seen = (await evening.get()).entries[0]
        assert (
            await reason(owner.call(pb.RenamePersonRequest(person_id=erzhan, name="болат")))
            == "name_on_roster"
        )
        await owner.call(pb.RenamePersonRequest(person_id=erzhan, name="Ереке"))
        assert await names_in(evening) == [["Ереке", member.name], ["Сәуле", "Болат"]]
        assert (await evening.log(member))[0].deed.add.players[0].name == "Ереке"

        # What an organiser saw is compared by who it was, and not by how they were written.
        def replace(by):
            deed = {"substitute": {"entry": 1, "partner": 1, "player": {"name": by}}}
            return owner.call(
                tournament_pb2.OrganiseRequest(tournament_id=evening.id, deed=deed, seen={"entry": seen})
            )

        await replace("Дана")
        assert await reason(replace("Олег")) == "entry_changed"
        assert "Олег" not in await club.people()

        # A correction renames somebody whom only this tournament knows, and replaces anybody else.
        await evening.do(rename={"entry": 2, "pair": typed("Сания", "Болат Ким")})
        assert list(await club.people())[2:] == ["Ереке", "Сәуле", "Болат Ким", "Дана", "Сания"]
        # Somebody who is entered already cannot be meant, so this is a namesake.
        await evening.do(add=typed("Дана", "Сәуле"))
        assert [one.player.name for one in (await club.roster()).people].count("Дана") == 2
        with pytest.raises(RefusedError, match="already_entered"):
            await evening.do(add={"players": [*by_id(erzhan), {"name": "Олег"}]})


async def test_a_claim_needs_an_officer_and_can_be_declined_withdrawn_and_undone(site):
    async with users(site, 3) as [owner, right, wrong]:
        club = await found(owner, right, wrong)
        evening = await club.evening(("Ержан", "Сәуле"), ("Болат", "Дана"), rounds=1)
        await play_round(evening)
        erzhan = (await club.people())["Ержан"].player.person_id
        claim = pb.ClaimPersonRequest(person_id=erzhan)

        async def waiting():
            page = await owner.call(club_pb2.GetClubRequest(club_id=club.id))
            assert sum(one.count for one in (await owner.inbox()).roster_claims) == page.roster.claim_count
            return [claim.claimant.id for claim in (await club.roster()).claims]

        await right.call(claim)
        await right.call(pb.WithdrawClaimRequest(club_id=club.id))
        assert await reason(club.answer(erzhan, right, grant=True)) == "claim_gone"
        await right.call(claim)
        await club.answer(erzhan, right)
        assert await waiting() == []
        assert [one.declined for one in (await club.roster(right)).claims] == [True]

        for claimant in (right, wrong):
            await claimant.call(claim)
        assert await waiting() == [right.id, wrong.id]
        assert [one.claimant.id for one in (await club.roster(wrong)).claims] == [wrong.id]
        own_answer = pb.AnswerClaimRequest(person_id=erzhan, player_id=wrong.id, grant=True)
        assert await reason(wrong.call(own_answer)) == "not_officer"
        for _ in range(2):
            await club.answer(erzhan, wrong, grant=True)
        assert await waiting() == []
        assert await reason(club.answer(erzhan, right, grant=True)) == "name_has_account"
        assert await reason(right.call(claim)) == "name_has_account"
        people = await club.people()
        assert (people["Ержан"].player.id, people["Ержан"].evenings) == (wrong.id, 1)
        assert wrong.name not in people

        undo = pb.SeparatePersonRequest(person_id=people["Ержан"].parts[0].person_id)
        assert await reason(right.call(undo)) == "not_officer"
        await wrong.call(undo)
        await right.call(claim)
        await club.answer(erzhan, right, grant=True)
        people = await club.people()
        assert (people["Ержан"].player.id, people[wrong.name].evenings) == (right.id, 0)
        exported = json.loads((await right.call(account_pb2.ExportMyDataRequest())).file)
        assert [one["player"]["name"] for one in exported["rosterNames"]] == ["Ержан"]


async def test_a_merge_joins_two_histories_and_can_be_undone(site):
    async with users(site, 2) as [owner, member]:
        club = await found(owner, member)
        first = await club.evening(("Ержан", "Сәуле"), ("Болат", "Дана"), rounds=1)
        second = await club.evening(("Ереке", "Сәуле"), ("Болат", "Дана"), rounds=1)
        for evening in (first, second):
            await play_round(evening)
        ids = {name: person.player.person_id for name, person in (await club.people()).items()}
        assert await reason(club.merge(ids[owner.name], ids[member.name])) == "two_accounts"
        await club.merge(ids["Ержан"], ids["Ереке"])
        # From a second tab, the other way round.
        await club.merge(ids["Ереке"], ids["Ержан"])
        assert (await club.people())["Ержан"].evenings == 2
        assert (await second.get()).entries[0].pair.players[0].person_id == ids["Ержан"]
        assert await club.add("Ереке") == [ids["Ержан"]]

        assert await reason(club.merge(ids["Болат"], ids["Ержан"])) == "same_evening"
        await club.merge(ids["Болат"], ids["Ержан"], despite_same_evening=True)
        assert await names_in(second) == [["Болат", "Сәуле"], ["Болат", "Дана"]]
        for undone, name in (("Ержан", "Ержан"), ("Ереке", "Ереке")):
            await owner.call(pb.SeparatePersonRequest(person_id=ids[undone]))
            assert (await names_in(second))[0][0] == name

        # Nobody is left in two entries of a tournament that is still to be played.
        third = await club.evening(("Ержан", "Сәуле"), ("Ереке", "Дана"))
        twice = (ids["Ержан"], ids["Ереке"])
        assert await reason(club.merge(*twice, despite_same_evening=True)) == "both_entered"
        await third.do(withdraw=2)
        await club.merge(*twice)


async def test_older_tournaments_are_linked_and_a_removal_leaves_the_name_nowhere(site):
    async with users(site, 1) as [owner]:
        club = await found(owner)

        async def older_evening():
            evening = await organise(owner, in_person=True, rounds=1, break_seconds=600)
            await evening.do(add=typed("Ержн", "Сәуле", "Команда Ержана"))
            await evening.do(add=typed("Болат", "Дана"))
            await evening.do(rename={"entry": 1, "pair": typed("Ержан", "Сәуле", "Команда Ержана")})
            await evening.do(add={"name": "Ержан и Олег"})
            await play_round(evening)
            club.adopt(site, evening)
            return evening

        [erzhan] = await club.add("Ержан")
        linked = await older_evening()
        roster = await club.roster()
        assert {one.name: one.person.person_id for one in roster.typed_names} == {
            "Ержан": erzhan,
            "Сәуле": "",
            "Болат": "",
            "Дана": "",
        }
        link = pb.LinkTypedNamesRequest(club_id=club.id)
        assert [(await owner.call(link)).linked for _ in range(2)] == [1, 0]
        assert [one.evenings for one in (await club.roster()).people] == [0, 1, 1, 1, 1]

        unlinked, new = await older_evening(), await club.evening(("Ержан", "Болат"))
        standings, season = (await linked.get()).standings, await start_season(owner, club.id)

        async def season_texts():
            files = [await owner.fetch_text(f"/seasons/{season.id}/{of}.csv") for of in ("people", "pairs")]
            return [*files, str(await season.page())]

        assert all("Ержан" in text for text in await season_texts())
        await owner.call(pb.RenamePersonRequest(person_id=erzhan, name="Ереке"))
        assert "Ерж" in stored_about(site, club)
        for _ in range(2):
            await owner.call(pb.RemovePersonRequest(person_id=erzhan))

        shown = [stored_about(site, club), str(await club.roster()), str(await attendees(new))]
        shown += await season_texts()
        for evening in (linked, unlinked, new):
            shown += [str(await evening.get()), str(await evening.log(owner))]
            shown.append(await owner.fetch_text(f"/tournaments/{evening.id}/standings.csv"))
        assert all("Сәуле" in text for text in shown[:4])
        assert [text for text in shown if "Ерж" in text or "Ереке" in text] == []
        assert all("Удалённый игрок" in text for text in (*shown[3:5], shown[8]))
        assert (await linked.get()).standings == standings
        assert [entry.pair.name for entry in (await unlinked.get()).entries] == ["Команда …", "", "… и Олег"]
        assert await reason(mark(new, people=by_id(erzhan))) == "person_gone"


async def test_somebody_who_leaves_keeps_their_history_and_a_deleted_account_loses_its_name(site):
    async with users(site, 4) as [owner, leaver, deleter, banned]:
        club = await found(owner, leaver, deleter, banned)
        evening = await club.evening(("Ержан", leaver.name), ("Болат", "Дана"), rounds=1)
        await play_round(evening)
        ids = {name: person.player.person_id for name, person in (await club.people()).items()}
        for person, name in ((deleter, "Ержан"), (leaver, "Болат"), (banned, "Дана")):
            await person.call(pb.ClaimPersonRequest(person_id=ids[name]))
        await club.answer(ids["Ержан"], deleter, grant=True)
        assert await reason(owner.call(pb.RemovePersonRequest(person_id=ids["Ержан"]))) == "person_is_member"

        await ban(site, banned)
        await leaver.call(club_pb2.LeaveClubRequest(club_id=club.id))
        assert not (await club.roster()).claims
        assert not (await owner.inbox()).roster_claims
        assert await reason(club.answer(ids["Дана"], banned, grant=True)) == "claim_gone"
        assert not (await club.people())[leaver.name].is_member
        await club.join(leaver)
        back = (await club.people())[leaver.name]
        assert (back.player.person_id, back.evenings) == (ids[leaver.name], 1)

        await deleter.call(account_pb2.DeleteAccountRequest(password=PASSWORD))
        assert (await names_in(evening))[0] == ["", leaver.name]
        assert "Ержан" not in stored_about(site, club)

        # A closed club's tournaments keep their names, which a moderator can still remove.
        await leaver.call(club_pb2.LeaveClubRequest(club_id=club.id))
        await owner.call(club_pb2.SetRoleRequest(club_id=club.id, player_id=banned.id, role="ROLE_REMOVED"))
        await owner.call(club_pb2.LeaveClubRequest(club_id=club.id))
        make_moderator(site, leaver)
        await leaver.call(pb.RemovePersonRequest(person_id=ids["Дана"]))
        assert (await names_in(evening))[1] == ["Болат", ""]


async def test_the_roster_catches_up_with_what_an_older_release_has_done(site):
    async with users(site, 3) as [owner, joiner, deleter]:
        club = await found(owner, deleter)
        [erzhan] = await club.add("Ержан")
        await club.evening((deleter.name, "Олег", f"{deleter.name} и Олег"))
        await club.merge(erzhan, (await club.people())[deleter.name].player.person_id)
        sql(site, "INSERT INTO lobby.members VALUES (:club, :id, 3)", club=club.id, id=joiner.id)
        sql(site, "DELETE FROM lobby.members WHERE player_id = :id", id=deleter.id)
        sql(site, "UPDATE lobby.players SET name = '', name_key = NULL WHERE id = :id", id=deleter.id)
        assert list(await club.people()) == [owner.name, "Олег", joiner.name]
        await site.run_lobby_jobs()
        assert [name for name in ("Ержан", deleter.name) if name in stored_about(site, club)] == []


async def test_a_deleted_account_is_in_no_name_of_its_pairs(site):
    async with users(site, 2) as [owner, deleter]:
        club = await found(owner, deleter)
        evening = await club.evening((deleter.name, "Олег", f"{deleter.name} и Олег"), ("А", "Б", "Барыс"))
        await evening.do(substitute={"entry": 1, "player": {"name": "Дана"}})
        await deleter.call(account_pb2.DeleteAccountRequest(password=PASSWORD))
        assert [entry.pair.name for entry in (await evening.get()).entries] == ["", "Барыс"]
        assert deleter.name not in stored_about(site, club)
        assert not sql(site, "SELECT id FROM lobby.roster_people WHERE player_id = :id", id=deleter.id)


async def test_a_tournament_from_before_the_roster_keeps_its_format_until_it_is_linked(site):
    async with users(site, 1) as [owner]:
        club, evening = await found(owner), await organise(owner, in_person=True)
        await evening.do(add=typed("Ержан", "Сәуле"))
        club.adopt(site, evening)

        def stored_format():
            return sql(site, "SELECT format FROM lobby.tournaments WHERE id = :id", id=evening.id)[0].format

        await evening.do(add=typed("Болат", "Дана"))
        await evening.do(substitute={"entry": 1, "player": {"name": "Ереке"}})
        await evening.do(rename={"entry": 2, "pair": typed("Болат", "Дина")})
        listed = "Олег и Марат".encode()
        await owner.call(
            tournament_pb2.ImportEntriesRequest(tournament_id=evening.id, file=listed, save=True)
        )
        names = [["Ереке", "Сәуле"], ["Болат", "Дина"], ["Олег", "Марат"]]
        assert (await names_in(evening), stored_format()) == (names, 1)
        await owner.call(pb.LinkTypedNamesRequest(club_id=club.id))
        assert (await names_in(evening), stored_format()) == (names, 2)


async def test_pairs_are_ticked_with_last_times_partners_and_a_latecomer(site):
    async with users(site, 1) as [owner]:
        club = await found(owner)
        await play_round(await club.evening(("А", "Б"), ("В", "Г"), rounds=1))
        a, b, v, g, d = await club.add(*"АБВГД")
        typed_in_later = await club.evening(("А", "Д"), ("Б", "Г"), rounds=1)
        await typed_in_later.do(held_on="2020-01-01")
        await play_round(typed_in_later)
        evening = await club.evening(rounds=3)
        rows = await attendees(evening)
        assert (rows["А"].last_partner_id, rows["А"].came_last_time, rows["Д"].came_last_time) == (
            b,
            True,
            False,
        )

        pairs = [{"players": by_id(a, b)}, {"players": [*by_id(v), {"name": "Новичок"}]}]
        for _ in range(2):
            await mark(evening, pairs=pairs, people=by_id(d))
        assert await names_in(evening) == [["А", "Б"], ["В", "Новичок"]]
        assert [name for name, row in (await attendees(evening)).items() if row.unpaired] == ["Д"]
        with pytest.raises(RefusedError, match="already_entered"):
            await mark(evening, pairs=[{"players": by_id(a, d)}])

        await mark(evening, absent_person_ids=[b], pairs=[{"players": by_id(a, d)}])
        assert await names_in(evening) == [["В", "Новичок"], ["А", "Д"]]
        await play_round(evening)
        await mark(evening, pairs=[{"players": by_id(b, g)}])
        tournament = await evening.get()
        assert tournament.entries[-1].number in {
            one for game in tournament.rounds[-1].games for one in game.entries
        }

        await mark(evening, absent_person_ids=[d])
        assert (await evening.get()).entries[2].state == tournament_pb2.ENTRY_STATE_REMOVED
        assert (await attendees(evening))["А"].unpaired
        assert await reason(mark(evening, absent_person_ids=[v], ask_first=True)) == "would_end"
        await mark(evening, pairs=[{"players": by_id(d, a)}])
        assert (await attendees(evening))["А"].entry == 3


async def test_each_tick_is_an_entry_where_people_come_alone(site):
    async with users(site, 2) as [owner, deputy]:
        club = await found(owner, deputy)
        ids = await club.add(*"АБВГД")
        evening = await club.evening(partners="PARTNERS_CHANGING", rounds=3)
        await evening.do(appoint={"id": deputy.id})
        await mark(evening, people=by_id(*ids))
        await mark(evening, deputy, people=[*by_id(ids[0]), {"name": "Е"}], absent_person_ids=ids[4:])
        assert await names_in(evening) == [[name] for name in "АБВГЕ"]
        await play_round(evening)
        await evening.do(add={"players": by_id(ids[4])})
        await mark(evening, absent_person_ids=ids[:1])
        assert await names_in(evening) == [[name] for name in "БВГЕД"]
        await mark(evening, people=by_id(ids[0]))
        assert (await attendees(evening))["А"].entry == 1
        await evening.do(withdraw=2)
        await evening.do(substitute={"entry": 1, "player": {"name": "б"}})
        await evening.do(add={"players": [{"name": "а"}]})
        assert await names_in(evening) == [[name] for name in "АБВГЕД"]
        assert (await attendees(evening))["А"].entry == 1


async def test_ticks_join_and_leave_the_line_in_winners_stay(site):
    async with users(site, 1) as [owner]:
        club = await found(owner)
        ids = await club.add(*"АБВГД")
        evening = await club.evening(format="FORMAT_WINNERS_STAY", partners="PARTNERS_CHANGING")
        await mark(evening, people=by_id(*ids[:4]))
        await evening.do(start=True)
        await mark(evening, people=by_id(ids[4]), absent_person_ids=ids[:1])
        game = (await evening.get()).rounds[0].games[-1]
        assert sorted([*game.entries, *game.partners]) == [2, 3, 4, 5]
