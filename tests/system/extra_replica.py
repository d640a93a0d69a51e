"""One more replica beside a stack's own, run by `kozel serve` as an operator would."""

import asyncio
import socket
from contextlib import asynccontextmanager
from typing import NamedTuple

from kozel_cli.stack.readiness import service_ready
from tests.command import KOZEL, clean_environment
from tests.waiting import eventually


class Replica(NamedTuple):
    process: asyncio.subprocess.Process
    port: int
    ops_port: int


@asynccontextmanager
async def extra_replica(stack, service):
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        port, ops_port = one.getsockname()[1], other.getsockname()[1]
    environment = stack.environment | clean_environment(port=port, ops_port=ops_port)
    process = await asyncio.create_subprocess_exec(*KOZEL, "serve", service, env=environment)
    try:
        await eventually(lambda: asyncio.to_thread(service_ready, "127.0.0.1", ops_port))
        yield Replica(process, port, ops_port)
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
