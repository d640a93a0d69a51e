"""A release of the chart in a namespace of its own, on whatever cluster kubectl is pointed at."""

import json
import secrets
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.metrics import total_in
from tests.waiting import wait_until

ROOT = Path(__file__).parents[2]
CHART = ROOT / "deploy/helm/kozel"
SERVICES = ("gateway", "lobby", "table", "rating", "bot")
STORES = ("redis", "nats", "postgres")
SECONDS = 600
WAIT = ("--wait", f"--timeout={SECONDS}s")


def run(*command, input=None):
    done = subprocess.run(
        command, input=input, capture_output=True, text=True, timeout=SECONDS + 60, check=False
    )
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)[:300]}\n{done.stdout}{done.stderr}")
    return done.stdout


class Release:
    def __init__(self, helm, namespace, values):
        self.namespace = namespace
        # What any install needs on this cluster.
        self.values = [f"--values={file}" for file in values]
        self._helm = helm

    def kubectl(self, *args, input=None):
        return run("kubectl", "--namespace", self.namespace, *args, input=input)

    def helm(self, *args):
        return run(self._helm, "--namespace", self.namespace, *args)

    def create(self, *objects):
        self.kubectl(
            "create", "-f", "-", input=json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})
        )

    def get(self, *args):
        return json.loads(self.kubectl("get", *args, "-o", "json"))

    def install(self, *args, chart=CHART):
        self.helm("install", "kozel", str(chart), *self.values, *WAIT, *args)
        self.settle()

    def upgrade(self, *args):
        self.helm("upgrade", "kozel", str(CHART), "--reset-then-reuse-values", *WAIT, *args)
        self.settle()

    def pods(self, component=None):
        components = component or ",".join((*SERVICES, *STORES, "backup"))
        found = self.get(
            "pods", "-l", f"app.kubernetes.io/name=kozel,app.kubernetes.io/component in ({components})"
        )
        return {pod["metadata"]["name"]: pod for pod in found["items"]}

    def settle(self):
        """Waits until every old pod is gone and every new one is ready."""
        for kind in ("deployments", "statefulsets"):
            self.kubectl("rollout", "status", kind, f"--timeout={SECONDS}s")
        self.wait_until(lambda: all(map(is_ready, self.pods().values())), "the pods to settle")

    def wait_until(self, condition, what):
        # Each look costs the cluster something, so they are a second apart.
        wait_until(lambda: condition() or time.sleep(1), what, SECONDS)

    def force_delete(self, *pods):
        self.kubectl("delete", "pod", *pods, "--force", "--grace-period=0")

    def total(self, component, name, **labels):
        # It asks from inside the pod, since the NetworkPolicies need not admit the API server.
        fetch = (
            "import urllib.request as r; print(r.urlopen('http://127.0.0.1:9090/metrics').read().decode())"
        )
        pods = [pod_name for pod_name, pod in self.pods(component).items() if is_ready(pod)]
        return total_in(
            (self.kubectl("exec", pod, "--", "python", "-c", fetch) for pod in pods), name, **labels
        )

    def sql(self, query):
        return self.kubectl(
            "exec", "kozel-postgres-0", "--", "psql", "-U", "kozel", "-At", "-c", query
        ).strip()

    def admin(self, *args):
        return self.kubectl("exec", "deployment/kozel-gateway", "--", "kozel", "admin", *args)


def image_values(image):
    repository, _, tag = image.rpartition(":")
    return "--set-string", f"image.repository={repository},image.tag={tag}"


def is_ready(pod):
    ready = any(c["type"] == "Ready" and c["status"] == "True" for c in pod["status"].get("conditions", ()))
    return ready and "deletionTimestamp" not in pod["metadata"]


@contextmanager
def restricted_namespace(helm, values, keep):
    release = Release(helm, f"kozel-test-{secrets.token_hex(3)}", values)
    labels = {"pod-security.kubernetes.io/enforce": "restricted"}
    namespace = {
        "apiVersion": "v1",
        "kind": "Namespace",
        "metadata": {"name": release.namespace, "labels": labels},
    }
    run("kubectl", "create", "-f", "-", input=json.dumps(namespace))
    try:
        yield release
    except BaseException:
        print(release.kubectl("get", "pods"), release.kubectl("events", "--types=Warning"), sep="\n")
        raise
    finally:
        if not keep:
            # The next trial's pods may need the room.
            run("kubectl", "delete", "namespace", release.namespace, f"--timeout={SECONDS}s")
