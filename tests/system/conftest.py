import pytest

from tests.stack import Stack


@pytest.fixture(scope="package")
def quick_stack(tmp_path_factory):
    """Pauses and timers at a twentieth: away is 3 s, and abandoned 15 s."""
    with Stack(tmp_path_factory.mktemp("quick"), time_scale=0.05) as stack:
        yield stack
