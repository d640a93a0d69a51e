"""Calls that the site must refuse."""

import pytest

from kozel_client import RefusedError


async def refusal(call):
    """Awaits a call that must be refused, and returns the name of the error's code."""
    with pytest.raises(RefusedError) as raised:
        await call
    return raised.value.name


async def reason(call):
    """Awaits a call that must be refused, and returns the refusal's reason."""
    with pytest.raises(RefusedError) as raised:
        await call
    return raised.value.error.reason
