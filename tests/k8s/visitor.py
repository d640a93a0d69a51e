"""A pod that sends single requests, and so a visitor with an address of their own."""

import json
from typing import NamedTuple

from tests.k8s.cluster import SECONDS
from tests.k8s.players import client_pod
from tests.k8s.traefik import host_of

_POST = """
import httpx, json, sys
url, body, headers = json.load(sys.stdin)
answer = httpx.post(url, json=body, headers=headers, timeout=120)
print(json.dumps([answer.status_code, dict(answer.headers), answer.text]))
"""


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


class Visitor:
    def __init__(self, release, name, image):
        self._release, self._name = release, name
        release.create(client_pod(name, image, ["sleep", "infinity"]))
        release.kubectl("wait", f"pod/{name}", "--for=condition=Ready", f"--timeout={SECONDS}s")
        self.address = release.get("pod", name)["status"]["podIP"]
        self.site = f"https://{host_of(release)}"

    def __str__(self):
        return self.address

    def run(self, *command, input=""):
        return self._release.kubectl("exec", "-i", self._name, "--", *command, input=input)

    def call(self, method, body, headers=None, site=None):
        request = json.dumps([f"{site or self.site}/api/kozel.v1.{method}", body, headers or {}])
        return Answer(*json.loads(self.run("python", "-c", _POST, input=request)))

    def sign_in(self, headers=None, site=None):
        return self.call("AccountService/SignInAsGuest", {"name": "Aliya"}, headers, site)
