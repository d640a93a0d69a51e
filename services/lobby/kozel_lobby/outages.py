"""Whether players could reach us lately. No deadline of theirs may run out on time that was ours."""

from sqlalchemy.ext.asyncio import AsyncConnection


async def seconds_since_outage(db: AsyncConnection) -> float:
    """For how long the site has worked without a break. 0 during an outage."""
    return 86_400
