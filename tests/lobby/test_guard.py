"""No other service is called inside a transaction, and calls made without a lock still end up in order."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from kozel_lobby.storage.notices import Notice
from kozel_lobby.storage.rate_limits import RateLimit
from kozel_lobby.storage.rating_client import FOREVER, Hiding, RatingClient
from kozel_lobby.storage.stores import Stores
from kozel_lobby.tables.table_service import TableService

CALLS = {
    "rating": lambda stores: RatingClient(None).points("player", "kozel"),
    "table": lambda stores: TableService(None).check_seat("player"),
    "presence": lambda stores: stores.presence.online(["player"]),
    "rate limit": lambda stores: stores.rate_limits.spend(RateLimit("tries", 1, 1), "player"),
    "notice": lambda stores: stores.notices.publish(Notice(changed_inboxes=["player"])),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
async def test_a_call_inside_a_transaction_is_an_error(call):
    stores = Stores(SimpleNamespace(transaction=lambda **_: nullcontext()), redis=None)
    async with stores.change():
        with pytest.raises(RuntimeError, match="inside a transaction"):
            await call(stores)


async def test_a_hiding_that_overtakes_a_newer_one_is_put_right():
    class Rating(RatingClient):
        async def hide(self, subject_ids, reason, until):
            sent.append(until)
            # The pair is formed again while the first call is on its way.
            stored.until = None

    async def read():
        return Hiding(frozenset(["pair"]), stored.until)

    sent, stored = [], SimpleNamespace(until=FOREVER)
    await Rating(None).sync_hiding("parted", read)
    assert sent == [FOREVER, None]
