import pytest

from tests.stack import Stack


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """Two of every service, so that successive calls meet different lobbies. A ready check lasts 5 s."""
    with Stack(tmp_path_factory.mktemp("site"), replicas=2, time_scale=0.25) as stack:
        yield stack
