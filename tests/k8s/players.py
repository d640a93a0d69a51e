"""Players in pods. They reach the site through Traefik, and trust only the throwaway authority."""

import json
from contextlib import contextmanager

from tests.k8s.cluster import SECONDS
from tests.k8s.traefik import CA_SECRET, host_of

POD = "players"


def client_pod(name, image, command, env=()):
    container = {
        "name": "client",
        "image": image,
        "imagePullPolicy": "IfNotPresent",
        "command": command,
        "env": [{"name": "SSL_CERT_FILE", "value": "/etc/site/ca.crt"}, *env],
        # With no request, a busy node would starve the players, and their waits would be counted as stalls.
        "resources": {"requests": {"cpu": "100m"}},
        "volumeMounts": [{"name": "ca", "mountPath": "/etc/site"}],
        "securityContext": {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        },
    }
    spec = {
        "restartPolicy": "Never",
        "terminationGracePeriodSeconds": 1,
        "enableServiceLinks": False,
        "automountServiceAccountToken": False,
        "securityContext": {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}},
        "containers": [container],
        "volumes": [{"name": "ca", "secret": {"secretName": CA_SECRET}}],
    }
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}


@contextmanager
def playing(release, image, tables):
    """Plays matches throughout the block, and then plays them out. Yields a dict that gets the figures."""
    command = ["kozel", "load", f"--url=https://{host_of(release)}", "--json", f"--tables={tables}"]
    command += ["--matches=1000", "--think=0.4", '--rules={"target": 51}']
    token = {"secretKeyRef": {"name": "kozel", "key": "operator-token"}}
    release.create(client_pod(POD, image, command, [{"name": "KOZEL_OPERATOR_TOKEN", "valueFrom": token}]))
    release.kubectl("wait", f"pod/{POD}", "--for=condition=Ready", f"--timeout={SECONDS}s")

    def phase():
        return release.get("pod", POD)["status"]["phase"]

    def are_full():
        assert phase() == "Running", release.kubectl("logs", POD)
        return release.total("table", "kozel_live_tables") >= 0.9 * tables

    release.wait_until(are_full, "the tables to fill")
    figures = {}

    yield figures

    assert phase() == "Running", release.kubectl("logs", POD)
    release.kubectl("exec", POD, "--", "sh", "-c", "kill -USR1 1")
    release.wait_until(lambda: phase() != "Running", "the last matches to end")
    output = release.kubectl("logs", POD)
    assert phase() == "Succeeded", output
    figures.update(json.loads(next(line for line in output.splitlines() if line.startswith("{"))))
    print(f"       {figures}", flush=True)
    assert figures["matches"] >= tables, figures
    assert figures["errors"] == figures["lost_moves"] == figures["doubled_moves"] == 0, figures
    release.kubectl("delete", "pod", POD)
