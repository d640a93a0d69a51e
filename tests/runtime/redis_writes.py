"""Writes to Redis as a service makes them, noting which could have been told."""

import asyncio
import itertools
from contextlib import asynccontextmanager, suppress

from kozel_api.refusal import RefusedError
from kozel_runtime.stores.redis import ScriptConnection, reaching_redis, run_script
from kozel_runtime.tasks import cancel_all
from tests.waiting import eventually

ADD = "return redis.call('SADD', 'told', ARGV[1])"
READ = "return redis.call('SISMEMBER', 'told', ARGV[1])"


async def attempt(redis, source, *args, **options):
    """Returns the script's reply, or else the refusal's text."""
    try:
        with reaching_redis():
            return await run_script(redis, redis.register_script(source), *args, **options)
    except RefusedError as refusal:
        return str(refusal)


async def succeeds(redis, value):
    return isinstance(await attempt(redis, ADD, value), int)


@asynccontextmanager
async def running(work):
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        await cancel_all(task)
        assert task.cancelled(), task.exception()


async def keep_writing(redis, told):
    connection, script = ScriptConnection(redis), redis.register_script(ADD)
    for number in map(str, itertools.count()):
        with suppress(RefusedError), reaching_redis():
            await connection.run(script, number)
            told.append(number)
        await asyncio.sleep(0.002)


async def goes_on(told):
    before = len(told)
    await eventually(lambda: len(told) > before + 10)
