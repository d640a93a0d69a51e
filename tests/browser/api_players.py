"""Players with no browser, who make up a four."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from kozel.v1.lobby_pb2 import GetInboxRequest
from kozel.v1.people_pb2 import INVITATION_KIND_PAIR, AnswerInvitationRequest, InviteRequest
from kozel.v1.queue_pb2 import ConfirmMatchRequest
from kozel_client import Client
from tests.browser.person import PASSWORD
from tests.system.playing import play_on
from tests.waiting import eventually


@asynccontextmanager
async def api_players(url: str, *names: str) -> AsyncIterator[list[Client]]:
    async with AsyncExitStack() as closing:
        clients = [await closing.enter_async_context(Client(url)) for _ in names]
        for client, name in zip(clients, names, strict=True):
            await client.register(name, PASSWORD)
        yield clients


async def pair_up(first: Client, second: Client, name: str) -> str:
    sent = await first.call(InviteRequest(kind=INVITATION_KIND_PAIR, pair_name=name))
    answer = await second.call(AnswerInvitationRequest(invitation_id=sent.invitation.id, accept=True))
    return answer.pair.id


async def confirm(*clients: Client) -> str:
    """Keeps them online until a match is found, and returns the id that its table will have."""

    async def one(client: Client) -> str:
        async def check_id() -> str:
            return (await client.call(GetInboxRequest())).queue.ready_check.id

        found = await eventually(check_id)
        await client.call(ConfirmMatchRequest(ready_check_id=found))
        return found

    return (await asyncio.gather(*map(one, clients)))[0]


async def play(client: Client, table_id: str) -> None:
    async with client.join(table_id) as seat:
        await play_on(seat)
