"""The fixtures that give a test its servers, and the order in which tests run."""

import gc
import os
import signal
import zlib
from collections import defaultdict
from collections.abc import Generator, Iterator
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from kozel_cli.stack.logs import tail
from kozel_cli.stack.postgres import Postgres
from kozel_cli.stack.stores import Store
from tests.calls.push_service import PushService, running_push_service
from tests.in_process_site import InProcessSite, running_site
from tests.servers import SharedServers, create_database, running_store
from tests.stack import COMMON_SETTINGS, Stack
from tests.telegram.stand_in import Telegram, running_telegram

# `make test-browsers` names it.
collect_ignore = ["other_browsers"]
pytest.register_assert_rewrite("tests.tournaments.random_deeds")

LOG_LINES = 25
# A module joins the group of the first of these fixtures that it uses, and a group runs on one worker.
# The number is the group's place in the order of starting. Long groups start early, and those
# that mostly wait run beside the browser's, which would starve the others of the processor.
SHARED_FIXTURES = {
    "replicated_stack": 4,
    "outage_stack": 2,
    "half_time_stack": 3,
    "quick_stack": 6,
    "browser": 1,
    "site": 5,
    "stack": 7,
    "postgres": 8,
}
# The browser tests would take too long as one group.
BROWSER_GROUPS = 2
GROUP = pytest.StashKey[str]()
SERVERS = pytest.StashKey[SharedServers]()

# A process that has run `site` also starts stacks. gRPC's handlers of a fork sometimes abort the child.
os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"

# Under nohup or in the background these are ignored. Stacks would inherit that, but not a handler.
for signum in (signal.SIGHUP, signal.SIGINT):
    if signal.getsignal(signum) == signal.SIG_IGN:
        signal.signal(signum, lambda *_: None)


def _on_the_sites_clock(hours_from_now: float) -> str:
    """Returns a time for the evening, so that no test depends on the hour at which it runs."""
    return f"{datetime.now(ZoneInfo('Asia/Almaty')) + timedelta(hours=hours_from_now):%H:%M}"


@pytest.fixture(scope="session")
def servers(request: pytest.FixtureRequest, tmp_path_factory) -> Iterator[SharedServers]:
    """Every fixture that starts a server uses this one, which is how `make check` tells tests apart."""
    request.config.stash[SERVERS] = shared = SharedServers(tmp_path_factory)
    yield shared
    shared.stop()


@pytest.fixture(scope="module")
def stack(servers: SharedServers) -> Stack:
    """One replica at the default time scale, for tests that do it no harm. Its evening is on."""
    return servers.stack("stack", evening=_on_the_sites_clock(0), warm_after_seconds=15)


@pytest.fixture(scope="module")
def half_time_stack(servers: SharedServers) -> Stack:
    """For browser tests that wait for timers or kill a process. A ready check lasts 10 s, and away 30 s."""
    return servers.stack("half-time", time_scale=0.5)


@pytest.fixture(scope="module")
def quick_stack(servers: SharedServers) -> Stack:
    """Pauses and timers at a twentieth: away is 3 s, and abandoned 15 s."""
    return servers.stack("quick", time_scale=0.05, warm_after_seconds=15)


@pytest.fixture(scope="module")
def replicated_stack(servers: SharedServers) -> Stack:
    """Two of every service, for tests that kill one. A ready check lasts 10 s.

    The space in its folder's name, and the last two settings, are there for the tests of `kozel up`.
    """
    return servers.stack("two replicas", replicas=2, time_scale=0.5, practice_tables=False, port=1)


@pytest.fixture(scope="module")
def outage_stack(servers: SharedServers) -> Stack:
    """For the tests that take each part down in turn, and count what the services did about it."""
    return servers.stack("outage", time_scale=0.2)


@pytest.fixture(scope="module")
def postgres(servers: SharedServers) -> Store:
    """PostgreSQL alone. `create_database(postgres)` gives a database of one's own."""
    return servers.get("postgres", lambda folder: running_store(Postgres, folder))


@pytest.fixture(scope="module")
def telegram(servers: SharedServers) -> Telegram:
    """The stand-in that the bot of `site` talks to. No stack has a bot."""
    return servers.get("telegram", lambda _: running_telegram())


@pytest.fixture(scope="module")
def site(servers: SharedServers, postgres: Store, telegram: Telegram) -> InProcessSite:
    """The services in this process. Successive calls meet different lobbies. A ready check lasts 10 s."""
    return servers.get(
        "site",
        lambda folder: running_site(
            folder,
            postgres_url=create_database(postgres),
            evening=_on_the_sites_clock(6),
            time_scale=0.5,
            **telegram.settings,
        ),
    )


@pytest.fixture
def push_service() -> Iterator[PushService]:
    """The one push service that a `site` or a stack can reach. A malformed push fails the test."""
    with running_push_service() as service:
        yield service


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "server: needs a server or the network, so `make check` leaves it out")
    # Loading the search takes seconds of CPU, and most tests never have a bot play.
    COMMON_SETTINGS["warm_after_seconds"] = 3600


@pytest.hookimpl(wrapper=True)
def pytest_collection() -> Generator[None, object, object]:
    """Nearly all that imports make lives for ever: looking through it would only slow every worker.

    No test minds a long pause, so later collections are rare too.
    """
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Marks the tests that need a server, and puts those that share one together, so that it starts once."""
    modules = defaultdict(list)
    for item in items:
        modules[item.path].append(item)
        if "servers" in item.fixturenames:
            item.add_marker("server")
        if "browser" in item.fixturenames:
            # Playwright is bound to the event loop that started it.
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)
    places = {path: _place_of(tests) for path, tests in modules.items()}
    for item in items:
        _, item.stash[GROUP] = places[item.path]
        item.add_marker(pytest.mark.xdist_group(item.stash[GROUP]))
    items.sort(key=lambda item: places[item.path])


def _place_of(module: list[pytest.Item]) -> tuple[int, str]:
    """Returns the module's rank in the order of running, and its group.

    Tests that need no server come last, where they fill the time that the others spend waiting.
    """
    path, used = module[0].path, {name for item in module for name in item.fixturenames}
    for fixture, rank in SHARED_FIXTURES.items():
        if fixture in used:
            part = zlib.crc32(path.name.encode()) % BROWSER_GROUPS if fixture == "browser" else ""
            return rank, f"{fixture}{part}"
    needs_server = any(item.get_closest_marker("server") for item in module)
    return len(SHARED_FIXTURES) + (1 if needs_server else 2), f"{path.parent.name}-{path.stem}"


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    Stack.may_launch = item.get_closest_marker("server") is not None
    Stack.launched[:] = [stack for stack in Stack.launched if stack.running]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item: pytest.Item, nextitem: pytest.Item | None) -> Generator[None, None, None]:
    """Stops a group's servers after its last test, since even idle ones use the processor."""
    try:
        return (yield)
    finally:
        if SERVERS in item.config.stash and nextitem and nextitem.stash[GROUP] != item.stash[GROUP]:
            item.config.stash[SERVERS].stop()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport() -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Adds to a failure the end of each log of the stacks that were running during the test."""
    report = yield
    if report.failed:
        for stack in Stack.launched:
            for log in (stack.folder / "up.log", *sorted(stack.data.glob("log/*.log"))):
                if text := tail(log, LOG_LINES):
                    report.sections.append((str(log), text))
    return report
