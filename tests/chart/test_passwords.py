"""The Job that makes the Secret, as rendered, against a stand-in for Kubernetes's API on loopback."""

import json
import ssl
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from tests.calls.trust import authority
from tests.chart.render import IMAGE, helm, pod_of, render
from tests.k8s.cluster import CHART

SECRET, CLAIM = "secrets/kozel", "persistentvolumeclaims/data-kozel-postgres-0"


def made_at(time):
    return {"metadata": {"creationTimestamp": f"2026-01-01T{time}Z"}}


def merged(old, patch):
    if not isinstance(patch, dict):
        return patch
    both = (old or {}) | {key: merged((old or {}).get(key), value) for key, value in patch.items()}
    return {key: value for key, value in both.items() if value is not None}


class Api(BaseHTTPRequestHandler):
    """Allows only what the chart's Role does."""

    def answer(self):
        objects, path = self.server.objects, self.path.partition("/namespaces/games/")[2]
        kind, _, name = path.partition("/")
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        verb = {"POST": "create"}.get(self.command, self.command.lower())
        is_allowed = any(
            kind in rule["resources"] and verb in rule["verbs"] and name in rule.get("resourceNames", [name])
            for rule in render()["Role"]["secrets"]["rules"]
        )
        status = self.server.failure or (200 if is_allowed else 403)
        if status == 200 and verb == "create":
            path = f"{kind}/{body['metadata']['name']}"
            status = 200 if objects.setdefault(path, body) is body else 409
        elif status == 200 and path not in objects:
            status = 404
        elif status == 200 and verb == "patch":
            objects[path] = merged(objects[path], body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(objects.get(path)).encode())

    do_GET = do_POST = do_PATCH = answer


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority().issue_cert("127.0.0.1").configure_cert(tls)
    authority().cert_pem.write_to_path(tmp_path / "ca.crt")
    (tmp_path / "namespace").write_text("games")
    (tmp_path / "token").write_text("token")
    [container] = pod_of(render()["Job"]["secrets"])["containers"]
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.objects, server.failure = {"jobs/kozel-secrets": made_at("12:00:00")}, None
        server.run_job = lambda: exec(container["command"][-1], {"__name__": "__main__"})
        monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
        monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(server.server_port))
        monkeypatch.setattr(sys, "argv", ["-c", str(tmp_path), *container["args"][1:]])
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("args", [(), ("--values", str(CHART / "values-prod.yaml"))])
def test_rendering_gives_the_same_output_every_time_and_has_no_password(args):
    first, second = (helm("template", "kozel", str(CHART), *IMAGE, *args).stdout for _ in range(2))
    assert first == second
    assert ("kind: Deployment" in first, "kind: Secret\n" in first) == (True, False)


def test_passwords_are_made_once_at_random_for_every_key_that_a_pod_reads(cluster, capsys):
    cluster.run_job()
    first = cluster.objects[SECRET]["stringData"]
    cluster.run_job()
    assert cluster.objects.pop(SECRET)["stringData"] == first
    cluster.run_job()
    assert len({*first.values(), *cluster.objects[SECRET]["stringData"].values()}) == 2 * len(first)
    assert {
        entry["valueFrom"]["secretKeyRef"]["key"]
        for deployment in render()["Deployment"].values()
        for entry in pod_of(deployment)["containers"][0]["env"]
        if "secretKeyRef" in entry.get("valueFrom", {})
    } == first.keys()
    assert first["secret"] not in str(capsys.readouterr())


@pytest.mark.parametrize(
    ("annotation", "is_sealed"),
    [("meta.helm.sh/release-name", None), ("kubectl.kubernetes.io/last-applied-configuration", True)],
)
def test_an_earlier_charts_secret_is_kept_from_pruning_and_from_new_passwords(cluster, annotation, is_sealed):
    cluster.objects[SECRET] = {"metadata": {"annotations": {annotation: "kozel"}}, "data": {"secret": "old"}}
    cluster.run_job()
    secret = cluster.objects[SECRET]
    assert (secret["data"], secret.get("immutable")) == ({"secret": "old"}, is_sealed)
    assert "Prune=false" in secret["metadata"]["annotations"]["argocd.argoproj.io/sync-options"]
    assert "last-applied" not in str(secret)


def test_no_password_is_made_for_a_database_that_has_one(cluster):
    cluster.objects[CLAIM] = made_at("11:00:00")
    with pytest.raises(SystemExit, match="existingSecret"):
        cluster.run_job()
    assert SECRET not in cluster.objects
    cluster.objects[CLAIM] = made_at("11:59:58")
    cluster.run_job()
    assert SECRET in cluster.objects


def test_an_error_of_the_api_is_not_taken_for_a_missing_secret(cluster):
    cluster.failure = 500
    with pytest.raises(httpx.HTTPStatusError) as raised:
        cluster.run_job()
    assert raised.value.request.method == "PATCH"


def test_with_a_secret_of_ones_own_the_chart_asks_for_no_rights():
    assert not {"Job", "Role", "ServiceAccount"} & render("--set", "existingSecret=mine").keys()
