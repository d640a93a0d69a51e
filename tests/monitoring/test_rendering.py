import json

import pytest

from kozel_cli.serve import ServiceName
from tests.chart.render import render
from tests.monitoring.chart import ALERTS, DASHBOARDS, NAMESPACE, PARTS, panels, pods, rendered, rules_of
from tests.monitoring.promql import selectors


@pytest.mark.parametrize("part", PARTS)
def test_each_part_is_off_until_asked_for_and_takes_the_operators_labels(part):
    kind, name = PARTS[part]
    assert name not in render().get(kind, {})
    asked = render("--set", f"monitoring.{part}.enabled=true,monitoring.{part}.labels.release=watch")
    metadata = asked[kind][name]["metadata"]
    assert (metadata["namespace"], metadata["labels"]["release"]) == (NAMESPACE, "watch")


def test_the_pod_monitor_scrapes_the_services_and_the_backups_on_the_port_that_their_annotations_name():
    spec = rendered("podMonitor")["spec"]
    [among], [endpoint] = spec["selector"]["matchExpressions"], spec["podMetricsEndpoints"]
    assert among["operator"] == "In"
    scraped = set()
    for component, pod in pods().items():
        labels = pod["metadata"]["labels"]
        if (
            spec["selector"]["matchLabels"].items() <= labels.items()
            and labels[among["key"]] in among["values"]
        ):
            ports = {port["name"]: port["containerPort"] for port in pod["spec"]["containers"][-1]["ports"]}
            assert str(ports[endpoint["port"]]) == pod["metadata"]["annotations"]["prometheus.io/port"]
            scraped.add(component)
    assert scraped == {*ServiceName, "backup"}


def test_the_rules_look_only_at_the_releases_namespace():
    rules = rules_of(rendered("alerts")["spec"])
    assert rules.keys() == ALERTS.keys()
    for rule in rules.values():
        for selector in selectors(rule["expr"]):
            assert ("namespace", "=", NAMESPACE) in selector.matchers, rule["alert"]


def test_the_dashboards_reach_grafanas_sidecar_unchanged():
    config_map = rendered("dashboards")
    assert config_map["metadata"]["labels"]["grafana_dashboard"] == "1"
    assert {name: json.loads(text) for name, text in config_map["data"].items()} == DASHBOARDS


@pytest.mark.parametrize("name", DASHBOARDS)
def test_every_panel_follows_the_variables_and_explains_itself(name):
    for panel in panels(DASHBOARDS[name]):
        assert panel["datasource"]["uid"] == "${datasource}", panel["title"]
        assert panel["description"], panel["title"]
        assert panel["fieldConfig"]["defaults"]["unit"], panel["title"]
        for selector in (each for target in panel["targets"] for each in selectors(target["expr"])):
            assert ("namespace", "=", "$namespace") in selector.matchers, panel["title"]
