"""Renders the chart with Helm, and reads its objects."""

import subprocess
from functools import cache

import yaml

from kozel_cli import programs
from tests.k8s.cluster import CHART

IMAGE = ("--set", "image.repository=example.test/kozel")


# Finding a program runs it.
_find = cache(programs.find)


def helm(*args):
    return subprocess.run([_find("helm"), *args], capture_output=True, text=True, check=False)


@cache
def render(*args):
    """Returns the chart's objects by kind, and then by name without the release's prefix."""
    done = helm("template", "kozel", str(CHART), "--namespace", "games", *IMAGE, *args)
    assert done.returncode == 0, done.stderr
    found = {}
    for manifest in filter(None, yaml.load_all(done.stdout, yaml.CSafeLoader)):
        found.setdefault(manifest["kind"], {})[manifest["metadata"]["name"].removeprefix("kozel-")] = manifest
    return found


def pod_of(manifest):
    return manifest["spec"] if manifest["kind"] == "Pod" else manifest["spec"]["template"]["spec"]


def env_of(manifest):
    return {
        entry["name"]: entry.get("value", entry.get("valueFrom"))
        for entry in pod_of(manifest)["containers"][0]["env"]
    }


def allowed_calls():
    """Returns each (caller, callee) that the NetworkPolicies let through."""
    return {
        (peer["podSelector"]["matchLabels"]["app.kubernetes.io/component"], callee)
        for callee, policy in render()["NetworkPolicy"].items()
        for rule in policy["spec"]["ingress"]
        for peer in rule.get("from", ())
        if "podSelector" in peer
    }
