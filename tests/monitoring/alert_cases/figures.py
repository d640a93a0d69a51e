"""Builds the series that alerts are tested on, in promtool's notation, with a sample a minute."""

from typing import NamedTuple

from tests.monitoring.chart import NAMESPACE

SERVICES = ("gateway", "lobby", "table", "rating", "bot")
COMPONENT = "app_kubernetes_io_component"
OPEN_TABLE = "/kozel.v1.LobbyService/OpenTable"


class Case(NamedTuple):
    alert: str
    when: str
    figures: list[dict[str, str]]
    summary: str = ""
    """Empty if it must not fire."""
    labels: dict[str, str] | None = None
    minute: int = 20


def series(metric, values, pod="table-0", **labels):
    target = {"namespace": NAMESPACE, "pod": pod, COMPONENT: pod.split("-")[0]}
    labels = target | {"app_kubernetes_io_name": "kozel"} | labels
    inside = ", ".join(f'{label}="{value}"' for label, value in labels.items())
    return {"series": f"{metric}{{{inside}}}", "values": values}


def steady(a_minute):
    return f"0+{a_minute}x60"


def burst(size):
    """Returns a counter that jumps once, three minutes before most cases look."""
    return f"0x16 {size}x40"


def up_but(service):
    return [series("up", "1x60", f"{other}-0") for other in SERVICES if other != service]


def timings(metric, bound, *, within, beyond, pod):
    """Returns a histogram with so many samples a minute on either side of a bucket's bound."""
    buckets = {bound: within, "5.0": within + beyond, "+Inf": within + beyond}
    return [series(f"{metric}_bucket", steady(count), pod, le=le) for le, count in buckets.items()]


def calls(method, **statuses):
    return [
        series("kozel_rpc_calls_total", values, method=method, status=status)
        for status, values in statuses.items()
    ]


def waiting(values):
    return [series("kozel_results_waiting", values, pod) for pod in ("table-0", "table-1")]
