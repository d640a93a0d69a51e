"""Everything that the public port answers."""

import asyncio
from functools import partial

from fastapi import FastAPI, Request, Response
from starlette.responses import PlainTextResponse
from starlette.routing import WebSocketRoute
from starlette.types import ASGIApp

from kozel.internal.v1.rating_pb2_grpc import RecordServiceStub
from kozel.internal.v1.table_pb2 import CheckSeatRequest
from kozel.v1.errors_pb2 import ERROR_CODE_NOT_FOUND
from kozel_api.refusal import RefusedError, bad_request
from kozel_gateway.backends.lobby import Directory
from kozel_gateway.http.api import Api, error_response
from kozel_gateway.http.cors import sharing_with_other_sites
from kozel_gateway.http.match_file import match_file
from kozel_gateway.http.middleware import EveryResponse
from kozel_gateway.http.personal_file import own_file
from kozel_gateway.http.standings_file import standings_file
from kozel_gateway.http.static_files import Pages
from kozel_gateway.settings import Settings
from kozel_gateway.sockets.server import Sockets
from kozel_gateway.visitors.identity import address_of
from kozel_gateway.visitors.rate_limits import AddressRates
from kozel_runtime import tracing
from kozel_runtime.contracts.table_client import TableClient
from kozel_runtime.health import Health
from kozel_runtime.rpc.client import RpcClient


def public_app(
    settings: Settings,
    health: Health,
    api: Api,
    sockets: Sockets,
    directory: Directory,
    rating: RpcClient[RecordServiceStub],
    tables: TableClient,
    rates: AddressRates,
) -> ASGIApp:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.router.routes.append(WebSocketRoute("/ws", sockets.serve))
    pages = Pages(settings.public_origin)
    # Monitors and download managers ask with HEAD, which the web client's page would otherwise answer.
    readable = partial(app.api_route, methods=["GET", "HEAD"])

    @app.exception_handler(RefusedError)
    async def refuse(_request: Request, refusal: RefusedError) -> Response:
        return error_response(refusal)

    @app.post("/api/{path:path}")
    async def call(request: Request, path: str) -> Response:
        with tracing.sampled_span("api call"):
            return await api.answer(request, path)

    @readable("/api/{path:path}")
    async def call_by_mistake() -> Response:
        return error_response(bad_request("the API takes POST"), 405)

    @readable("/matches/{match_id}.json")
    async def download(request: Request, match_id: str) -> Response:
        rates.requests.spend(address_of(request, settings))
        return await match_file(match_id, rating, directory)

    @readable("/tournaments/{tournament_id}/standings.{form}")
    async def standings(request: Request, tournament_id: str, form: str, lang: str = "ru") -> Response:
        rates.requests.spend(address_of(request, settings))
        return await asyncio.to_thread(standings_file, await directory.tournament(tournament_id), lang, form)

    @readable("/downloads/{token}/{name}")
    async def download_own(request: Request, token: str) -> Response:
        rates.requests.spend(address_of(request, settings))
        try:
            return await own_file(token, directory.read_download)
        except RefusedError as refusal:
            if refusal.code != ERROR_CODE_NOT_FOUND or "text/html" not in request.headers.get("accept", ""):
                raise
        # A person has opened an old link, and the web client says so in their language.
        page = pages.answer(request, "")
        page.status_code = 404
        return page

    @readable("/healthz")
    async def healthz(request: Request) -> Response:
        return await health.healthz(request)

    @readable("/readyz")
    async def readyz(request: Request) -> Response:
        rates.requests.spend(address_of(request, settings))
        response = await health.readyz(request)
        if response.status_code == 200:
            try:
                await tables.call(tables.stub.CheckSeat, CheckSeatRequest(), seconds=2)
            except RefusedError as refusal:
                return PlainTextResponse(f"not ready: {refusal.name}\n", 503)
        return response

    @readable("/metrics")
    async def metrics() -> Response:
        return PlainTextResponse("metrics are on the operators' port\n", 404)

    @readable("/{path:path}")
    async def page(request: Request, path: str) -> Response:
        return pages.answer(request, path)

    return EveryResponse(sharing_with_other_sites(app))
