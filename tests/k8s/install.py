"""The trial `install`: today's chart as it comes, then published through Traefik, backed up and restored."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from http.cookies import SimpleCookie

from tests.k8s import backups, checks
from tests.k8s.cluster import image_values
from tests.k8s.traefik import CA_SECRET, host_of, ingress_values, start_traefik
from tests.k8s.visitor import Visitor

# A gateway does not say whose address it sees, but its limit on guests shows it.
GUESTS = 3
COUNT_COMPILATIONS = """
from kozel_bot.warming import warm_up
from numba.core.event import install_recorder
with install_recorder("numba:compile") as recorder:
    warm_up()
print(len(recorder.buffer))
"""


def trial(release, options, step):
    step(install_bare, options.image)
    step(checks.helm_test)
    step(start_traefik, options.traefik_image)
    step(publish)
    first, second = (Visitor(release, name, options.image) for name in ("first", "second"))
    step(check_that_bots_are_warm, first)
    step(check_addresses, first, second)
    step(check_the_cookie, second)
    step(check_that_plain_http_is_not_served, second)
    step(give_the_workers_work, second)
    step(helm_test_through_traefik)
    step(backups.wait_for_a_scheduled_backup)
    step(backups.restore_a_backup)


def install_bare(release, image):
    release.install(*image_values(image))


def publish(release):
    release.upgrade(
        *ingress_values(release),
        f"--set=test.caSecret={CA_SECRET}",
        f"--set=gateway.env.KOZEL_ADDRESS_GUESTS_PER_HOUR={GUESTS}",
    )


def check_that_bots_are_warm(release, visitor):
    for name, pod in release.pods("bot").items():
        lines = release.kubectl("logs", name, "--timestamps").splitlines()
        [warm] = [datetime.fromisoformat(line.split()[0]) for line in lines if "ready to search" in line]
        [ready] = [c["lastTransitionTime"] for c in pod["status"]["conditions"] if c["type"] == "Ready"]
        # A condition's time is in whole seconds.
        assert warm.replace(microsecond=0) <= datetime.fromisoformat(ready), (warm, ready)
        started = datetime.fromisoformat(
            pod["status"]["containerStatuses"][0]["state"]["running"]["startedAt"]
        )
        print(f"       {name} was warm after {(warm - started).total_seconds():.1f} s")
    # The visitor has the same image, and a read-only root too.
    assert visitor.run("python", "-c", COUNT_COMPILATIONS).strip() == "0"


def check_addresses(release, first, second):
    """Forged headers neither lift the first visitor's limit nor spend the second's."""
    gateways = [f"http://{pod['status']['podIP']}:8080" for pod in release.pods("gateway").values()]
    # Each gateway counts for itself, and Traefik takes them in turn.
    allowed = GUESTS * len(gateways)
    forged = [second.address] * allowed + [f"203.0.113.{number}" for number in range(1, allowed + 1)]
    statuses = [first.sign_in({"X-Forwarded-For": address}).status for address in forged]
    assert statuses == [200] * allowed + [429] * allowed, statuses
    assert second.sign_in().status == 200
    # Traefik drops a forged header, so this one goes past Traefik.
    for gateway in gateways:
        assert first.sign_in({"X-Forwarded-For": "203.0.113.99"}, gateway).status in (429, 503)


def check_the_cookie(_release, visitor):
    answer = visitor.sign_in({"Origin": visitor.site})
    cookie = SimpleCookie(answer.headers["set-cookie"])["kozel_session"]
    assert cookie["secure"], answer
    assert cookie["httponly"], answer


def check_that_plain_http_is_not_served(release, visitor):
    plain = f"http://{host_of(release)}"
    assert visitor.sign_in(site=plain).status == 403
    redirect = f"import httpx; print(httpx.get('{plain}/rules').headers['location'])"
    assert visitor.run("python", "-c", redirect).strip() == f"{visitor.site}/rules"


def give_the_workers_work(release, visitor):
    """Child processes must start on a read-only root, and fit in their containers' memory."""

    def call(method, body, headers=None):
        answer = visitor.call(method, body, headers)
        assert answer.status == 200, answer
        return json.loads(answer.text)

    # Just inside the limits on a match file's size and number of values.
    file = json.dumps({"rounds": [{"a": "x" * 9}] * 240_000}).encode()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(call, ["ArchiveService/CheckRecord"] * 4, [{"file": _encoded(file)}] * 4))

    token = call("AccountService/SignUp", {"name": "Organiser", "password": "a long password"})["token"]
    organiser = {"Authorization": f"Bearer {token}"}
    settings = {"name": "Evening", "inPerson": True}
    created = call("TournamentService/CreateTournament", {"settings": settings}, organiser)
    pairs = "".join(f"Aliya {number}, Marat {number}\n" for number in range(500)).encode()
    request = {"tournamentId": created["tournament"]["id"], "file": _encoded(pairs)}
    assert len(call("TournamentService/ImportEntries", request, organiser)["rows"]) == 500

    for service in ("gateway", "rating", "lobby"):
        assert release.total(service, "kozel_worker_jobs_total", outcome="done") > 0, service
        assert release.total(service, "kozel_worker_jobs_total", outcome="failed") == 0, service


def helm_test_through_traefik(release):
    checks.helm_test(release)
    assert f"https://{host_of(release)}" in release.kubectl(
        "get", "pod", "kozel-test", "-o", "jsonpath={..args}"
    )


def _encoded(file):
    return base64.b64encode(file).decode()
