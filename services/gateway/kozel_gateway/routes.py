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
from kozel_gateway.api import Api, error_response
from kozel_gateway.cross_origin import sharing_with_other_sites
from kozel_gateway.directory import Directory
from kozel_gateway.downloads import match_file
from kozel_gateway.every_response import EveryResponse
from kozel_gateway.own_files import own_file
from kozel_gateway.pages import Pages
from kozel_gateway.rates import AddressRates
from kozel_gateway.settings import Settings
from kozel_gateway.sockets import Sockets
from kozel_gateway.standings_file import standings_file
from kozel_gateway.visitor import address_of
from kozel_runtime import tracing
from kozel_runtime.ops import Health
from kozel_runtime.rpc_client import Peer
from kozel_runtime.tables import Tables


def public_app(
    settings: Settings,
    health: Health,
    api: Api,
    sockets: Sockets,
    directory: Directory,
    rating: Peer[RecordServiceStub],
    tables: Tables,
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
