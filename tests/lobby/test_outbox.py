"""An event whose handler fails."""

from prometheus_client import REGISTRY

from kozel_api.refusal import unavailable
from kozel_lobby.storage.outbox import ClubClosed, Outbox, PersonRemoved


async def test_a_fault_is_counted_and_an_outage_is_not():
    def failures():
        return REGISTRY.get_sample_value("kozel_lobby_failures_total", {"work": "event"})

    async def fail(event):
        raise ValueError if isinstance(event, PersonRemoved) else unavailable("the rating service")

    # With no database, since neither event may be deleted.
    outbox, before = Outbox(None), failures()
    for kind in (ClubClosed, PersonRemoved):
        outbox.on(kind, fail)
    await outbox.handle({1: ClubClosed("club"), 2: PersonRemoved("club")})
    assert failures() == before + 1
