"""Makes the release's Secret if there is none. It never changes a password.

The chart passes this to the image's Python, so it works with the image of any release.
"""

import json
import os
import secrets
import ssl
import string
import sys
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import httpx

KEYS = ("secret", "operator-token", "redis-password", "nats-password", "postgres-password")
KEEP = {
    "helm.sh/resource-policy": "keep",
    "argocd.argoproj.io/sync-options": "Prune=false,Delete=false",
    "argocd.argoproj.io/compare-options": "IgnoreExtraneous",
}
# `helm template | kubectl apply` makes the volume and this Job in one go.
SAME_INSTALL = timedelta(minutes=1)


class Namespace:
    def __init__(self, account: Path) -> None:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.load_verify_locations(account / "ca.crt")
        host, port = os.environ["KUBERNETES_SERVICE_HOST"], int(os.environ["KUBERNETES_SERVICE_PORT"])
        self._name = (account / "namespace").read_text()
        self._http = httpx.Client(
            base_url=httpx.URL(scheme="https", host=host, port=port),
            headers={"Authorization": f"Bearer {(account / 'token').read_text()}"},
            verify=tls,
            timeout=15,
            trust_env=False,
        )

    def call(self, method: str, path: str, body: Any = None, api: str = "api/v1") -> Any:
        """Returns the object's metadata, or None if there is no such object."""
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        url = f"/{api}/namespaces/{self._name}/{path}"
        response = self._http.request(method, url, json=body, headers={"Content-Type": kind})
        if response.status_code == 404 and method != "POST":
            return None
        return response.raise_for_status().json()["metadata"]


def protect(namespace: Namespace, name: str) -> bool:
    """Keeps a Secret that an earlier chart rendered from being pruned. Returns whether there is one."""
    # `kubectl apply --prune` leaves alone what lacks this annotation.
    annotations = KEEP | {"kubectl.kubernetes.io/last-applied-configuration": None}
    found = namespace.call("PATCH", f"secrets/{name}", {"metadata": {"annotations": annotations}})
    # Rendered without Helm's look at the cluster, the earlier chart would write new passwords at a rollback.
    if found and "meta.helm.sh/release-name" not in found["annotations"]:
        namespace.call("PATCH", f"secrets/{name}", {"immutable": True})
    return bool(found)


def has_earlier_data(namespace: Namespace, claim: str, job: str) -> bool:
    volume = namespace.call("GET", f"persistentvolumeclaims/{claim}")
    if not volume:
        return False
    began = namespace.call("GET", f"jobs/{job}", api="apis/batch/v1")["creationTimestamp"]
    return datetime.fromisoformat(began) - datetime.fromisoformat(volume["creationTimestamp"]) > SAME_INSTALL


def main(account: str, name: str, labels: str, job: str, claim: str = "") -> None:
    namespace = Namespace(Path(account))
    if protect(namespace, name):
        print(f"The Secret {name} keeps its passwords.")
        return
    if claim and has_earlier_data(namespace, claim, job):
        sys.exit(
            f"There is no Secret {name}, and a new password would not open the database on {claim}. "
            'Put the Secret back, or set existingSecret: see "Passwords" in docs/kubernetes.md.'
        )
    # Letters only: they stand in URLs, and NATS reads a password that begins with a digit as a number.
    passwords = {key: "".join(secrets.choice(string.ascii_letters) for _ in range(48)) for key in KEYS}
    metadata = {"name": name, "labels": json.loads(labels), "annotations": KEEP}
    namespace.call("POST", "secrets", {"metadata": metadata, "immutable": True, "stringData": passwords})
    print(f"The Secret {name} is made.")


if __name__ == "__main__":
    main(*sys.argv[1:])
