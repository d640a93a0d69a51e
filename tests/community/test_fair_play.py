"""The evidence as moderators get it, through the lobby."""

from kozel.v1 import account_pb2
from kozel.v1 import fair_play_pb2 as pb
from kozel.v1.moderation_pb2 import MEASURE_KIND_MARK_SEEN, ListMeasuresRequest, ModerateRequest
from tests.community.users import PASSWORD, make_moderator, resign, sit_down, users
from tests.fair_play.archived import archive_partners
from tests.refusals import reason
from tests.waiting import eventually


async def test_the_evidence_names_the_players_outlasts_them_and_reaches_no_suspect(site):
    async with users(site, 5) as [moderator, *four]:
        cheat, victim, partner, _ = four
        for person in (moderator, cheat, victim):
            make_moderator(site, person)
        two = {"player_id": cheat.id, "partner_id": partner.id}
        asking = pb.GetPartnerEvidenceRequest(**two)

        async def listed(reader, **fields):
            page = await reader.call(pb.ListFlaggedPartnersRequest(**fields))
            return [each for each in page.partnerships if cheat.id in str(each.partners)]

        before = (await moderator.call(asking)).partnership
        assert (before.matches, before.p) == (0, 1)
        assert {each.player.name for each in before.partners} == {cheat.name, partner.name}
        assert await reason(cheat.call(asking)) == "own_evidence"

        await archive_partners(site.postgres_url, [person.id for person in four])
        assert [len(await listed(reader)) for reader in (moderator, victim, cheat)] == [1, 1, 0]
        assert await reason(cheat.call(pb.MarkPartnersSeenRequest(**two))) == "own_evidence"
        assert not (await cheat.call(pb.ListPartnershipsRequest(player_id=partner.id))).partnerships
        exported = str(await partner.call(account_pb2.ExportMyDataRequest())).lower()
        assert [word for word in ("flagged", "evidence", "feeder") if word in exported] == []

        await partner.call(account_pb2.DeleteAccountRequest(password=PASSWORD))
        for reader in (moderator, victim):
            await reader.call(pb.MarkPartnersSeenRequest(**two))

        async def marks(reader):
            log = (await reader.call(ListMeasuresRequest())).measures
            theirs = [one for one in log if one.partner.id == partner.id]
            return [(one.kind, one.moderator.id, one.player.id) for one in theirs]

        assert await marks(victim) == [(MEASURE_KIND_MARK_SEEN, moderator.id, cheat.id)]
        assert await marks(cheat) == []
        [seen] = await listed(moderator, seen=True)
        assert {each.player.id: each.player.name for each in seen.partners} == {
            cheat.id: cheat.name,
            partner.id: "",
        }
        assert (seen.flagged, seen.seen.moderator.name) == (True, moderator.name)


async def test_the_service_finds_feeders_by_itself_and_shows_a_ban(site):
    async with users(site, 5) as [moderator, *four]:
        make_moderator(site, moderator)
        for _ in range(3):
            await resign((await sit_down(four, rated=True)).id, four[1::2])
        await moderator.call(ModerateRequest(kind="MEASURE_KIND_BAN", player_id=four[1].id, hours=1))

        async def listed():
            page = await moderator.call(pb.ListFeedersRequest())
            return [each for each in page.feeders if each.account.player.id == four[1].id]

        [feeder] = await eventually(listed)
        assert feeder.account.status.HasField("banned_until")
        winners = {each.winner.player.name: (each.losses, each.resigned) for each in feeder.winners}
        assert winners == {four[0].name: (3, 3), four[2].name: (3, 3)}

        assert (await moderator.call(pb.MarkFeederSeenRequest(player_id=four[3].id))).changed
        assert "SEEN" not in str(await four[3].call(account_pb2.ExportMyDataRequest()))
