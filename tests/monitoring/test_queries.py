"""Every query that the chart ships, run by a real Prometheus that has scraped a real stack under load."""

import asyncio
import json
import re
import sys
import time
from urllib.parse import urlsplit

import httpx
import pytest

from kozel.v1.errors_pb2 import ErrorCode
from kozel_api.refusal import RefusedError
from kozel_cli.load.run import LoadRun
from kozel_cli.programs.process import spawn
from kozel_cli.serve import ServiceName
from kozel_cli.stack.ports import LOOPBACK, Ports
from kozel_gateway.visitors.rate_limits import FRAME_BURST
from tests.json_frames import json_socket
from tests.k8s.cluster import ROOT
from tests.metrics import metric
from tests.monitoring.chart import ALERTS, DASHBOARDS, NAMESPACE, panels, pods, rendered, rules_of
from tests.monitoring.prometheus import scraping
from tests.monitoring.promql import grouping_labels, selectors
from tests.system.playing import SHORT, guests, play_on
from tests.waiting import wait_until

VARIABLES = {"$namespace": NAMESPACE, "$__rate_interval": "5m", "$__range": "3h"}
# Values that a stack in good health does not show.
IN_TROUBLE = {
    ("kozel_rpc_calls_total", "status"): {RefusedError(code, "").status for code in ErrorCode.values()},
    ("kozel_http_requests_total", "status"): {"500"},
    ("kozel_limit_refusals_total", "limit"): {"sockets"},
}
PANELS = {f"{name}: {panel['title']}": panel for name, each in DASHBOARDS.items() for panel in panels(each)}


def target_labels(service):
    """What the PodMonitor gives. Scraping by annotation gives these and more."""
    labels = pods()[service]["metadata"]["labels"]
    copied = rendered("podMonitor")["spec"]["podTargetLabels"]
    return {"namespace": NAMESPACE, "pod": f"{service}-0"} | {
        re.sub(r"\W", "_", label): labels[label] for label in copied
    }


async def play_with_bots(stack):
    counters = ("kozel_bot_turns_total", "kozel_bot_matches_total")
    async with guests(stack.url, 1) as [client]:
        # On a busy machine the bot can be too late for a whole match.
        while not all(metric(stack, "bot-0", counter) for counter in counters):
            table = await client.open_table(SHORT, practice=True, turn_seconds=0)
            async with client.join(table.id) as seat:
                await play_on(seat)
            await client.replay(table.id, wait=True)


async def pass_a_limit(stack):
    # Too few for the gateway to close the socket. On a busy machine they can also come too slowly.
    frames = range(FRAME_BURST + 40)
    while not metric(stack, "gateway-0", "kozel_limit_refusals_total"):
        async with json_socket(stack.url) as socket:
            for _ in frames:
                await socket.send(json.dumps({"ping": {}}))
            for _ in frames:
                await socket.recv()


async def use_everything(stack):
    load = LoadRun(stack.url, SHORT)
    await pass_a_limit(stack)
    await asyncio.gather(load.play(tables=4, matches=1), play_with_bots(stack))
    assert load.tally.matches == 4
    async with httpx.AsyncClient(base_url=stack.url) as web:
        await asyncio.gather(web.get("/healthz"), web.get("/readyz"))


@pytest.fixture(scope="module")
def backup_metrics(tmp_path_factory):
    """The address of the program that runs beside the chart's backups."""
    _, *options = pods()["backup"]["spec"]["containers"][-1]["command"]
    with Ports() as ports:
        port = ports.take()
        with spawn(
            [sys.executable, *options, tmp_path_factory.mktemp("backups"), "600", str(port)]
        ) as process:
            yield f"{LOOPBACK}:{port}"
            process.terminate()


@pytest.fixture(scope="module")
def prometheus(quick_stack, backup_metrics, tmp_path_factory):
    targets = {
        urlsplit(quick_stack.ops_url(f"{service}-0")).netloc: target_labels(service.value)
        for service in ServiceName
    }
    backup = {backup_metrics: target_labels("backup")}
    with scraping(tmp_path_factory.mktemp("prometheus"), targets | backup) as prometheus:
        asyncio.run(use_everything(quick_stack))

        def wait_for_every_target(query):
            wait_until(lambda: len(prometheus.query(query)) == len(targets), query)

        wait_for_every_target("count by (pod) (kozel_dependency_up)")
        # A rate needs two samples, and some series are born only with the load's last step.
        for _ in range(2):
            started = 'process_start_time_seconds{pod!="backup-0"}'
            wait_for_every_target(f"timestamp({started}) > {time.time()}")
        wait_until(lambda: prometheus.query("kozel_backup_timestamp_seconds"), "the backups' metrics")
        yield prometheus


def unknown_names(prometheus, query):
    """Its metrics, labels and labels' values that the stack does not have."""
    unknown, labels = set(), set()
    for name, matchers in selectors(query):
        series = prometheus.series(name)
        if not series:
            unknown.add(name)
            continue
        labels.update(*series)
        for label, operator, value in matchers:
            values = {each[label] for each in series if label in each}
            if not values:
                unknown.add(label)
                continue
            values |= IN_TROUBLE.get((name, label), set())
            for pattern in value.split("|") if "~" in operator else [re.escape(value)]:
                if not any(re.fullmatch(pattern, each) for each in values):
                    unknown.add(pattern)
    return unknown | (grouping_labels(query) - labels)


@pytest.mark.parametrize("title", PANELS)
def test_a_panel_has_something_to_show(prometheus, title):
    for target in PANELS[title]["targets"]:
        query = re.sub(r"\$\w+", lambda variable: VARIABLES[variable[0]], target["expr"])
        assert unknown_names(prometheus, query) == set()
        result = prometheus.query(query)
        assert result, query
        # Otherwise the legend has a blank, or two lines of one name.
        legend = set(re.findall(r"\{\{(\w+)\}\}", target.get("legendFormat", "")))
        assert [set(labels) for labels, _ in result] == [legend] * len(result)


@pytest.mark.parametrize("name", DASHBOARDS)
def test_a_dashboard_offers_the_namespace(prometheus, name):
    offered = {}
    for variable in DASHBOARDS[name]["templating"]["list"]:
        if variable["type"] == "query":
            selector, label = re.fullmatch(r"label_values\((.+), (\w+)\)", variable["query"]).groups()
            offered[variable["name"]] = {series[label] for series in prometheus.series(selector)}
    assert offered == {"namespace": {NAMESPACE}}


@pytest.mark.parametrize("alert", ALERTS)
def test_an_alert_asks_about_what_exists(prometheus, alert):
    for rule in (ALERTS[alert], rules_of(rendered("alerts")["spec"])[alert]):
        assert unknown_names(prometheus, rule["expr"]) == set()
        prometheus.query(rule["expr"])


def test_a_sound_stack_has_all_that_it_needs(prometheus):
    def present():
        series = prometheus.query("kozel_dependency_up == 1")
        return {labels["dependency"] for labels, _ in series}

    wait_until(lambda: present() == {"redis", "nats", "postgres", "lobby", "table"}, "every dependency")


@pytest.mark.parametrize(
    ("query", "misspelt"),
    [
        ('sum(kozel_live_table{namespace="games"})', "kozel_live_table"),
        ("kozel_live_tables or rate(kozel_moves[5m] offset 1m)", "kozel_moves"),
        ('kozel_moves_total{mover!="bot"}', "mover"),
        ('kozel_moves_total{by=~"bot|fall_back"}', "fall_back"),
        ("sum by (service) (kozel_moves_total)", "service"),
    ],
)
def test_a_misspelling_is_noticed(prometheus, query, misspelt):
    assert unknown_names(prometheus, query) == {misspelt}


def test_the_docs_list_the_metrics_that_exist(prometheus):
    names = {series["__name__"] for series in prometheus.series('{__name__=~"kozel_.+"}')}
    existing = {re.sub(r"_(bucket|count|sum)$", "", name) for name in names if not name.endswith("_created")}
    assert set(re.findall(r"`(kozel_\w+)`", (ROOT / "docs/monitoring.md").read_text())) == existing
