"""Traefik as the namespace's Ingress controller, with a certificate from a throwaway authority."""

import json
from pathlib import Path
from string import Template

import trustme

from tests.k8s.cluster import SECONDS

TLS_SECRET, CA_SECRET = "site-tls", "site-ca"


def host_of(release):
    """Returns the site's public name, which is that of Traefik's Service so that the cluster resolves it."""
    return f"site.{release.namespace}.svc"


def start_traefik(release, image):
    authority = trustme.CA()
    certificate = authority.issue_cert(host_of(release))
    pair = {"tls.crt": certificate.cert_chain_pems[0], "tls.key": certificate.private_key_pem}
    release.create(
        _secret(TLS_SECRET, "kubernetes.io/tls", pair),
        _secret(CA_SECRET, "Opaque", {"ca.crt": authority.cert_pem}),
    )
    uid = release.get("namespace", release.namespace)["metadata"]["uid"]
    owner = {"apiVersion": "v1", "kind": "Namespace", "name": release.namespace, "uid": uid}
    manifests = Template(Path(__file__).with_suffix(".yaml").read_text()).substitute(
        namespace=release.namespace, owner=json.dumps(owner), image=image
    )
    release.kubectl("create", "-f", "-", input=manifests)
    release.kubectl("wait", "pod/traefik", "--for=condition=Ready", f"--timeout={SECONDS}s")


def ingress_values(release):
    """Returns the values that publish the site. Only Traefik's address is trusted, and so no player's."""
    ingress = {
        "enabled": True,
        "className": release.namespace,
        "host": host_of(release),
        "tlsSecret": TLS_SECRET,
    }
    proxies = [release.get("pod", "traefik")["status"]["podIP"]]
    return (
        *(f"--set-json=ingress.{name}={json.dumps(value)}" for name, value in ingress.items()),
        f"--set-json=gateway.trustedProxies={json.dumps(proxies)}",
    )


def _secret(name, kind, files):
    data = {key: pem.bytes().decode() for key, pem in files.items()}
    return {
        "apiVersion": "v1",
        "kind": "Secret",
        "type": kind,
        "metadata": {"name": name},
        "stringData": data,
    }
