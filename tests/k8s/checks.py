"""What several trials check."""

import json

from tests.k8s.cluster import SECONDS, SERVICES, STORES


def check_image(release, image):
    pods = [pod for service in SERVICES for pod in release.pods(service).values()]
    assert {pod["spec"]["containers"][0]["image"] for pod in pods} == {image}


def passwords(release):
    return release.get("secret", "kozel")["data"]


def store_pods(release):
    return {pod["metadata"]["uid"] for store in STORES for pod in release.pods(store).values()}


def helm_test(release):
    output = release.helm("test", "kozel", "--logs", f"--timeout={SECONDS}s")
    assert '"matches": 1,' in output, output


def archived(release):
    return int(release.sql("SELECT count(*) FROM rating.matches"))


def wait_for_a_result(release):
    before = archived(release)
    release.wait_until(lambda: archived(release) > before, "a match to be archived")


def wait_for_moves(release):
    before = release.total("table", "kozel_moves_total")
    release.wait_until(
        lambda: release.total("table", "kozel_moves_total") > before + 20, "the tables to move"
    )


def check_archive(release, matches):
    assert archived(release) == matches
    assert json.loads(release.admin("tables", "--json")) == []


def check_no_restarts(release):
    restarted = [
        name
        for name, pod in release.pods().items()
        if any(status["restartCount"] for status in pod["status"].get("containerStatuses", ()))
    ]
    assert not restarted, f"restarted: {restarted}"
