"""A real Prometheus on loopback."""

import json
import subprocess
from contextlib import contextmanager
from functools import cache

import httpx

from kozel_cli.programs import find
from kozel_cli.programs.process import spawn
from kozel_cli.stack.ports import LOOPBACK, Ports
from tests.waiting import wait_until

# Finding a program runs it.
_find = cache(find)


def promtool(*arguments):
    done = subprocess.run(
        [_find("prometheus").with_name("promtool"), *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


class Prometheus:
    def __init__(self, web):
        self._web = web

    def query(self, query):
        """Returns the labels and the value of each series."""
        result = self._get("query", query=query)["result"]
        return [(series["metric"], float(series["value"][1])) for series in result]

    def series(self, selector):
        return self._get("series", **{"match[]": selector})

    def is_ready(self):
        try:
            return self._web.get("/-/ready").is_success
        except httpx.TransportError:
            return False

    def _get(self, path, **parameters):
        answer = self._web.get(f"/api/v1/{path}", params=parameters).json()
        assert answer["status"] == "success", f"{answer['error']} in {parameters}"
        return answer["data"]


@contextmanager
def scraping(folder, targets):
    """Yields a Prometheus that scrapes `targets`, which gives the labels of each address."""
    static = [{"targets": [address], "labels": labels} for address, labels in targets.items()]
    job = {"job_name": "pods", "scrape_interval": "1s", "static_configs": static}
    (folder / "prometheus.yaml").write_text(json.dumps({"scrape_configs": [job]}))
    with Ports() as ports:
        address = f"{LOOPBACK}:{ports.take()}"
        command = [_find("prometheus"), "--config.file=prometheus.yaml", "--storage.tsdb.path=data"]
        with (
            spawn([*command, f"--web.listen-address={address}", "--log.level=warn"], cwd=folder) as process,
            httpx.Client(base_url=f"http://{address}", trust_env=False, timeout=60) as web,
        ):
            try:
                prometheus = Prometheus(web)
                wait_until(lambda: process.poll() is not None or prometheus.is_ready(), "Prometheus")
                assert process.poll() is None, "Prometheus has ended"
                yield prometheus
            finally:
                process.kill()
