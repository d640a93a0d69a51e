"""The lobby and the services that it talks to, in the tests' own process, on real stores."""

import asyncio
import importlib
import inspect
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import structlog
import uvloop
from argon2 import PasswordHasher, profiles
from prometheus_client import REGISTRY

from kozel_cli.stack.ports import LOOPBACK, Ports
from kozel_cli.stack.stores import Nats, Redis
from kozel_runtime.service import Service
from kozel_runtime.tasks import periodic
from tests.calls.trust import push_settings
from tests.servers import running_store
from tests.waiting import eventually

_GRPC_SERVICES = ("table", "rating", "lobby")
_REPLICAS = (0, 1)
_RARE_JOB_SECONDS = 600


class _ObservedService(Service):
    """Notes the jobs that run too seldom for a test to wait for."""

    def __init__(self, name, closing):
        super().__init__(name, closing)
        self.rare_jobs = []

    def spawn(self, work):
        if work.cr_code is periodic.__code__:
            arguments = inspect.getcoroutinelocals(work)
            if arguments["seconds"] >= _RARE_JOB_SECONDS:
                self.rare_jobs.append(arguments["job"])
        super().spawn(work)


class InProcessSite:
    """Two replicas of each service but the bot, each started by its own `main.start`.

    It has the addresses that a `Stack` has, and no process to kill. The services run in a thread of their
    own, so that a test may block on a row that the lobby has locked.
    """

    def __init__(self, ports: Ports, loop: asyncio.AbstractEventLoop, **settings: object) -> None:
        self._loop = loop
        self._services: dict[str, _ObservedService] = {}
        self._closing = AsyncExitStack()
        self._public_port = ports.take()
        self._ports = {f"{kind}-{replica}": ports.take() for kind in _GRPC_SERVICES for replica in _REPLICAS}
        self._settings = settings | {
            "secret": secrets.token_hex(24),
            "practice_tables": True,
            "background_reviews": "none",
            "trusted_proxies": LOOPBACK,
            "loopback_limits": False,
            "public_origin": f"http://{LOOPBACK}:{self._public_port}",
            **push_settings(),
        }
        for kind in _GRPC_SERVICES:
            addresses = (f"{LOOPBACK}:{self.port(f'{kind}-{replica}')}" for replica in _REPLICAS)
            self._settings[f"{kind}_target"] = "ipv4:" + ",".join(addresses)
        self.url = f"http://{LOOPBACK}:{self._public_port}"
        self.secret = self._settings["secret"]
        self.redis_url = self._settings["redis_url"]
        self.postgres_url = self._settings["postgres_url"]
        self.environment = {f"KOZEL_{name.upper()}": str(value) for name, value in self._settings.items()}

    def port(self, name: str) -> int:
        return self._ports[name]

    async def run_lobby_jobs(self) -> None:
        """Runs to their end the jobs that a lobby runs at its start and then every ten minutes."""
        for job in self._services["lobby-0"].rare_jobs:
            await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(job(), self._loop))

    async def start(self) -> None:
        for name, port in self._ports.items():
            await self._start_service(name, port=port)
        for replica in _REPLICAS:
            # The kernel shares connections out between the two.
            listener = socket.create_server((LOOPBACK, self._public_port), reuse_port=True)
            await self._start_service(f"gateway-{replica}", listen_fd=listener.detach())

    async def stop(self) -> None:
        """Raises AssertionError if a service's task has crashed."""
        await self._closing.aclose()
        assert [name for name, service in self._services.items() if service.failed] == []

    async def _start_service(self, name: str, **own_settings: object) -> None:
        kind = name.partition("-")[0]
        start = importlib.import_module(f"kozel_{kind}.main").start
        settings = importlib.import_module(f"kozel_{kind}.settings").Settings
        known = {key: value for key, value in self._settings.items() if key in settings.model_fields}
        self._services[name] = service = _ObservedService(kind, self._closing)
        await start(service, settings(**known, **own_settings))

        async def is_ready() -> bool:
            return not await service.health.missing()

        # One at a time, since Alembic can run only one migration in a process.
        await eventually(is_ready)


@contextmanager
def running_site(folder: Path, **settings: object) -> Iterator[InProcessSite]:
    """Starts Redis, NATS and the services. The settings must have a `postgres_url`."""
    with ExitStack() as stopping:
        # Left to itself, structlog takes seconds to draw a traceback with every local variable.
        structlog.configure([structlog.processors.format_exc_info, structlog.processors.KeyValueRenderer()])
        stopping.callback(structlog.reset_defaults)
        # Tests make thousands of accounts here. A `Stack` hashes their passwords at the full cost.
        cheap = PasswordHasher.from_parameters(profiles.CHEAPEST)
        stopping.enter_context(patch("kozel_lobby.accounts.passwords.PasswordHasher", return_value=cheap))
        for kind in (Redis, Nats):
            store = stopping.enter_context(running_store(kind, folder / kind.kind))
            settings[f"{kind.kind}_url"] = store.url
        loop = stopping.enter_context(_loop_in_thread())
        site = InProcessSite(stopping.enter_context(Ports()), loop, **settings)
        stopping.callback(lambda: asyncio.run_coroutine_threadsafe(site.stop(), loop).result())
        asyncio.run_coroutine_threadsafe(site.start(), loop).result()
        yield site


@contextmanager
def _loop_in_thread() -> Iterator[asyncio.AbstractEventLoop]:
    loop, done = uvloop.new_event_loop(), asyncio.Event()

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(done.wait())

    thread = threading.Thread(target=run, name="site", daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(done.set)
        thread.join()


async def passes_go_by():
    """Waits until the lobbies in this process have made three more matching passes."""

    def passes():
        return REGISTRY.get_sample_value("kozel_matching_pass_seconds_count")

    before = passes()
    await eventually(lambda: passes() >= before + 3)
