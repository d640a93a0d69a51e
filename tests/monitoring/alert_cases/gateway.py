"""The alerts about the public port."""

from tests.monitoring.alert_cases.figures import OPEN_TABLE, Case, burst, series, steady


def sockets(*, in_all, busiest):
    return [
        series("kozel_open_sockets", f"{in_all}x60", "gateway-0"),
        series("kozel_busiest_address_sockets", f"{busiest}x60", "gateway-0"),
    ]


def proxy_refusals(values):
    return [series("kozel_proxy_refusals_total", values, "gateway-0", reason="untrusted")]


def requests(route, statuses):
    return [
        series("kozel_http_requests_total", values, "gateway-0", route=route, status=status)
        for status, values in statuses.items()
    ]


def refusals(values, limit):
    return [series("kozel_limit_refusals_total", values, "gateway-0", limit=limit)]


CASES = [
    Case(
        "KozelHttpErrors",
        "a route fails",
        requests(f"/api{OPEN_TABLE}", {200: steady(8), 500: steady(1), 503: steady(1)}),
        f"20% of the requests for /api{OPEN_TABLE} fail.",
        {"route": f"/api{OPEN_TABLE}"},
    ),
    Case("KozelHttpErrors", "requests are refused", requests("other", {404: steady(9), 429: steady(9)})),
    Case("KozelHttpErrors", "a caller is impatient", requests(f"/api{OPEN_TABLE}", {504: steady(9)})),
    Case("KozelHttpErrors", "the site is in maintenance", requests("/readyz", {503: steady(6)})),
    Case(
        "KozelGatewayFull",
        "sockets are refused for want of room",
        refusals(burst(3), "sockets"),
        "Players are turned away, as gateway-0 has all the sockets it may.",
        {"pod": "gateway-0"},
    ),
    Case("KozelGatewayFull", "one address has too many", refusals(steady(9), "address_sockets")),
    Case(
        "KozelProxyRefused",
        "the controller has moved",
        proxy_refusals(steady(30)),
        "The gateway refuses what a proxy forwards: untrusted.",
        {"reason": "untrusted"},
    ),
    Case("KozelProxyRefused", "somebody tries it once", proxy_refusals(burst(3))),
    Case(
        "KozelPlayersShareAddress",
        "a load balancer hides the players",
        sockets(in_all=80, busiest=80),
        "100% of the sockets count as one address.",
    ),
    Case("KozelPlayersShareAddress", "three tables share a room", sockets(in_all=12, busiest=12)),
    Case("KozelPlayersShareAddress", "they come from all over", sockets(in_all=800, busiest=30)),
]
