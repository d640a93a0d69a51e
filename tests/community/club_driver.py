"""A club on a running site."""

from kozel.v1 import club_pb2 as pb
from tests.community.users import fresh_name


class Club:
    @classmethod
    async def found(cls, owner, admission="OPEN", members=(), **settings):
        club, name = cls(), fresh_name("Аула")
        founded = await owner.call(
            pb.FoundClubRequest(settings={"name": name, "admission": f"ADMISSION_{admission}", **settings})
        )
        club.id, club.name = founded.club.id, name
        for member in members:
            await club.join(member)
        return club

    async def page(self, reader):
        return await reader.call(pb.GetClubRequest(club_id=self.id))

    async def join(self, person, code=""):
        return pb.Role.Name((await person.call(pb.JoinClubRequest(club_id=self.id, code=code))).role)

    async def leave(self, person):
        await person.call(pb.LeaveClubRequest(club_id=self.id))

    async def set_role(self, by, person, role, **options):
        await by.call(pb.SetRoleRequest(club_id=self.id, player_id=person.id, role=f"ROLE_{role}", **options))

    async def is_listed_for(self, person):
        listed = await person.call(pb.ListClubsRequest(search=self.name.upper().replace("А", "Ә")))
        return self.id in [club.id for club in listed.others]
