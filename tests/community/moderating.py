"""Reports about a player on a running site, and what a moderator does about them."""

from datetime import UTC, datetime, timedelta

from kozel.v1 import moderation_pb2 as pb
from kozel.v1 import people_pb2
from tests.community.users import make_moderator


class ModeratorView:
    """A moderator's view of one player."""

    def __init__(self, site, moderator, player):
        make_moderator(site, moderator)
        self._moderator, self._player = moderator, player

    async def reports(self):
        listed = (await self._moderator.call(pb.ListReportsRequest())).reports
        return [report for report in listed if report.player.id == self._player.id]

    def take(self, kind, **options):
        whom = {} if "pair_id" in options else {"player_id": self._player.id}
        return self._moderator.call(pb.ModerateRequest(kind=f"MEASURE_KIND_{kind}", **whom, **options))

    async def days_left(self, field):
        found = await self._moderator.call(people_pb2.GetPlayerRequest(player_id=self._player.id))
        return round((getattr(found, field).ToDatetime(UTC) - datetime.now(UTC)) / timedelta(days=1))


def report(reporter, player, reason="ABUSE", **options):
    request = pb.ReportPlayerRequest(player_id=player.id, reason=f"REPORT_REASON_{reason}", **options)
    return reporter.call(request)
