import signal
from collections.abc import Generator, Iterator

import pytest

from kozel_cli.stack.logs import tail
from tests.stack import Stack

LOG_LINES = 25
SHARING = ("community", "rating")

# Under nohup or in the background these are ignored. Stacks would inherit that, but not a handler.
for signum in (signal.SIGHUP, signal.SIGINT):
    if signal.getsignal(signum) == signal.SIG_IGN:
        signal.signal(signum, lambda *_: None)


@pytest.fixture(scope="session")
def stack(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Stack]:
    """One replica at the default time scale, shared by all tests that do it no harm."""
    with Stack(tmp_path_factory.mktemp("stack")) as shared:
        yield shared


@pytest.fixture(scope="module")
def quick_stack(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Stack]:
    """Pauses and timers at a twentieth: away is 3 s, and abandoned 15 s. It is too busy to be kept idle."""
    with Stack(tmp_path_factory.mktemp("quick"), time_scale=0.05) as shared:
        yield shared


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Tests that share servers go to one worker, so that the servers start once."""
    for item in items:
        folder = item.path.parent.name
        item.add_marker(
            pytest.mark.xdist_group(folder if folder in SHARING else f"{folder}-{item.path.stem}")
        )


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup() -> None:
    Stack.launched[:] = [stack for stack in Stack.launched if stack.running]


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
