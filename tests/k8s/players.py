"""`kozel load` in a pod, so that it reaches the gateways through their Service as players do."""

import json
from contextlib import contextmanager

import yaml

POD = "kozel-load"


@contextmanager
def playing(release, tables, figures):
    """Matches go on throughout the block, and are then played out. `figures` gets the run's."""
    # The chart's own test pod has the image, the token, and the label that the NetworkPolicy admits.
    pod = next(yaml.safe_load_all(release.helm("get", "hooks", "kozel")))
    pod["metadata"] = {"name": POD, "labels": pod["metadata"]["labels"]}
    container = pod["spec"]["containers"][0]
    container["args"] += [f"--tables={tables}", "--matches=1000", "--think=0.4", '--rules={"target": 51}']
    release.kubectl("create", "-f", "-", input=json.dumps(pod))
    release.wait_until(
        lambda: release.total("table", "kozel_live_tables") >= 0.9 * tables, "the tables to fill"
    )

    yield

    release.kubectl("exec", POD, "--", "sh", "-c", "kill -USR1 1")

    def phase():
        return release.kubectl("get", "pod", POD, "-o", "jsonpath={.status.phase}")

    release.wait_until(lambda: phase() != "Running", "the last matches to end")
    output = release.kubectl("logs", POD)
    assert phase() == "Succeeded", output
    figures.update(json.loads(next(line for line in output.splitlines() if line.startswith("{"))))
    assert figures["matches"] >= tables, figures
    assert figures["errors"] == figures["lost_moves"] == figures["doubled_moves"] == 0, figures
    release.kubectl("delete", "pod", POD)
