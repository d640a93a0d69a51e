"""The chart's monitoring, as files and as Helm renders it."""

import json

import yaml

from tests.chart.render import render
from tests.k8s.cluster import CHART

RULE_FILE = CHART / "files/alerts.yaml"
DASHBOARDS = {path.name: json.loads(path.read_text()) for path in sorted(CHART.glob("files/dashboards/*"))}
NAMESPACE = "games"
# The kind and name of what each of the `monitoring` values makes.
PARTS = {
    "podMonitor": ("PodMonitor", "metrics"),
    "alerts": ("PrometheusRule", "alerts"),
    "dashboards": ("ConfigMap", "dashboards"),
}


def rules_of(rule_file):
    return {rule["alert"]: rule for group in rule_file["groups"] for rule in group["rules"]}


ALERTS = rules_of(yaml.safe_load(RULE_FILE.read_text()))


def rendered(part):
    kind, name = PARTS[part]
    return render("--set", f"monitoring.{part}.enabled=true")[kind][name]


def pods():
    """Returns the template of each service's and store's pods."""
    workloads = render()["Deployment"] | render()["StatefulSet"]
    return {name: workload["spec"]["template"] for name, workload in workloads.items()}


def panels(dashboard):
    """Returns the panels that have queries, including those inside a collapsed row."""
    for panel in dashboard.get("panels", ()):
        yield from panels(panel) if panel["type"] == "row" else [panel]
