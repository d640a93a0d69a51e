"""Starts the lobby."""

from kozel_lobby.settings import Settings
from kozel_lobby.wiring.features import Features
from kozel_lobby.wiring.handlers import register_handlers
from kozel_lobby.wiring.jobs import start_jobs
from kozel_lobby.wiring.servicers import GRPC_SERVICES, build_methods
from kozel_runtime.rpc.server import serving_rpc
from kozel_runtime.service import Service


async def start(service: Service, settings: Settings) -> None:
    features = Features(service, settings)
    register_handlers(features)
    start_jobs(service, settings, features)
    service.health.needs("redis", features.notice_streams.is_ready)
    methods = build_methods(service, settings, features)
    await service.enter(serving_rpc(settings, service.health, *((add, methods) for add in GRPC_SERVICES)))
    service.on_stop(features.notice_streams.close)
